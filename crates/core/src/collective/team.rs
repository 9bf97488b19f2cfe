//! One member's state in a team, and what happens when a collective cannot finish.

use super::agree::Explanation;
use super::buffer::Placement;
use super::pad::{PAD_LEN, Proposal};
use super::plan::{FLAT_LIMIT, LEVELS, Plan, Runs};
use super::{Input, Peers, Shortcut, Topology, Tuning};
use crate::{Error, ErrorKind, FailureWatch, Location, Result, Segment, Transport, Window};

/// The ranks at which a stretch of `members` on one machine begins.
pub fn machine_runs<T: Transport + ?Sized>(
    transport: &T,
    members: &[u32],
) -> impl Iterator<Item = u32> {
    let machine = |rank: usize| transport.machine(members[rank] as usize);
    (0..members.len())
        .filter(move |&rank| rank == 0 || machine(rank) != machine(rank - 1))
        .map(|rank| rank as u32)
}

/// One member's state in a team. `S` holds a list of numbers, such as `&[u32]` or `Arc<[u32]>`.
#[derive(Debug)]
pub struct MemberState<S> {
    members: S,
    machines: S,
    state: State,
}

#[derive(Debug)]
pub(super) struct State {
    pub(super) rank: usize,
    pub(super) pad: Location,
    pub(super) tuning: Tuning,
    pub(super) topology: Topology,
    pub(super) plan: Plan,
    /// Whether the members can all address each other's memory.
    pub(super) direct: bool,
    pub(super) has_shortcut: bool,
    /// Whether the final barrier is on this team, so that a leaving PE still answers here.
    pub(super) hosts_final_barrier: bool,
    /// How many agreements have begun.
    pub(super) round: u64,
    /// How many collectives have begun.
    pub(super) calls: u64,
    pub(super) phase: Phase,
    pub(super) handover: Handover,
    /// This member's proposal, into which an agreement merges those of the others.
    pub(super) proposal: Proposal,
    /// A private copy of the proposal that is being merged in.
    pub(super) incoming: Proposal,
    /// This member's proposal, kept aside while those of earlier ranks are merged.
    pub(super) own: Proposal,
    pub(super) explanation: Explanation,
    pub(super) failures: FailureWatch,
}

impl State {
    /// Where this member lets its peers reach `buffer`.
    #[inline]
    pub(super) fn placement(&self, buffer: Input<'_>) -> Placement {
        Placement::of(buffer.home.filter(|_| self.tuning.zero_copy))
    }
}

/// How far a shortcut got before it fell back. The ordinary collective goes on from there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Handover {
    None,
    /// It has posted [`State::own`] for the next round.
    Posted,
    /// It has done the agreement and the sends of an exchange, in which this member receives so many bytes.
    Sent(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    Idle,
    Inside,
    Poisoned(Error),
}

impl<S: AsRef<[u32]>> MemberState<S> {
    /// The state of member `rank`. `members` lists the PE of each rank, and `machines` is what
    /// [`machine_runs`] gives for it.
    ///
    /// The team owns [`PAD_LEN`] bytes at offset `pad` of [`Segment::SYNC`] on every member. They must be
    /// zero and reachable on all members before any starts a collective.
    ///
    /// Panics if `rank` is not this PE's, or if there are over 2^24 members.
    pub fn new<T: Transport + ?Sized>(
        transport: &T,
        members: S,
        machines: S,
        rank: usize,
        pad: u64,
        tuning: Tuning,
    ) -> Self {
        let (pes, starts) = (members.as_ref(), machines.as_ref());
        assert!(
            pes[rank] as usize == transport.pe() && pes.len() <= 1 << LEVELS,
            "not a valid team"
        );
        let one_machine = starts.len() == 1;
        let topology = match tuning.topology.unwrap_or(if one_machine || pes.len() == 2 {
            Topology::Flat
        } else {
            Topology::TwoLevel
        }) {
            Topology::Flat if pes.len() > FLAT_LIMIT => Topology::Doubling,
            topology => topology,
        };
        let direct = pes.iter().all(|&pe| transport.direct(pe as usize, Segment::SYNC).is_some());
        let state = State {
            rank,
            pad: Location { segment: Segment::SYNC, offset: pad },
            tuning: tuning.clamped(),
            topology,
            plan: Plan::new(Runs::new(topology, starts, pes.len()), rank),
            direct,
            has_shortcut: tuning.shortcut
                && (direct || pes.len() == 2)
                && topology == Topology::Flat,
            hosts_final_barrier: false,
            round: 0,
            calls: 0,
            phase: Phase::Idle,
            handover: Handover::None,
            proposal: Proposal::EMPTY,
            incoming: Proposal::EMPTY,
            own: Proposal::EMPTY,
            explanation: Explanation::new(),
            failures: FailureWatch::default(),
        };
        Self { members, machines, state }
    }

    /// Marks the team on which PEs meet as they leave. On any other, a leaving PE counts as gone.
    #[must_use]
    pub fn hosting_final_barrier(mut self) -> Self {
        self.state.hosts_final_barrier = true;
        self
    }

    /// A faster way for the next collective, if the team is small and its members share memory.
    #[inline(always)]
    pub fn shortcut<N: Peers>(&mut self, peers: N) -> Option<Shortcut<'_, N>> {
        Shortcut::new(&mut self.state, self.members.as_ref().len(), peers)
    }

    /// The team's collectives over `transport`, which is the one that it was made for.
    ///
    /// Panics if the pad lies outside the transport's memory.
    #[inline]
    pub fn on<'a, T: Transport + ?Sized>(&'a mut self, transport: &'a T) -> Collectives<'a, T> {
        let segment = transport.local(Segment::SYNC).unwrap_or(Window::EMPTY);
        let pad = segment
            .part(self.state.pad.offset, PAD_LEN as u64)
            .expect("a team's pad lies in the sync segment");
        Collectives {
            transport,
            pad,
            members: self.members.as_ref(),
            machines: self.machines.as_ref(),
            state: &mut self.state,
        }
    }
}

/// Runs one member's collectives on a team, one at a time.
///
/// An error with an [`explanation`](Self::explanation) reached every member before anything was written,
/// and the team goes on. After any other error, or after dropping a collective's future, call
/// [`abandon`](Self::abandon).
pub struct Collectives<'a, T: ?Sized> {
    pub(super) transport: &'a T,
    pub(super) pad: Window<'a>,
    pub(super) members: &'a [u32],
    pub(super) machines: &'a [u32],
    pub(super) state: &'a mut State,
}

impl<'a, T: Transport + ?Sized> Collectives<'a, T> {
    /// This member's number in the team.
    #[inline]
    pub fn rank(&self) -> usize {
        self.state.rank
    }

    /// The number of members.
    #[inline]
    pub fn size(&self) -> usize {
        self.members.len()
    }

    /// Why the last collective was turned down: the two calls that differ, or one PE's bad argument.
    pub fn explanation(&self) -> Option<&str> {
        Some(self.state.explanation.as_str()).filter(|text| !text.is_empty())
    }

    /// Forgets the [`explanation`](Self::explanation). The next collective does so too.
    #[inline]
    pub fn forget_explanation(&mut self) {
        self.state.explanation.clear();
    }

    /// Gives up the team for good, and tells the members who may be waiting for this one.
    ///
    /// The team is poisoned as soon as the future is first polled.
    pub async fn abandon(&mut self, cause: Error) {
        let round = match self.state.phase {
            Phase::Poisoned(_) => return,
            Phase::Inside => self.state.round,
            Phase::Idle => self.state.round + 1,
        };
        self.state.phase = Phase::Poisoned(match cause.kind() {
            ErrorKind::PeerFailed | ErrorKind::PeerLeft | ErrorKind::Poisoned => cause,
            _ => POISONED,
        });
        self.spread_abort(round, cause).await;
    }

    #[inline]
    pub(super) fn begin(&mut self) -> Result<()> {
        self.forget_explanation();
        match self.state.phase {
            Phase::Idle => {
                self.state.phase = Phase::Inside;
                self.state.calls += 1;
                Ok(())
            }
            Phase::Inside => Err(POISONED),
            Phase::Poisoned(cause) => Err(cause),
        }
    }

    #[inline]
    pub(super) fn end(&mut self) -> Result<()> {
        self.state.phase = Phase::Idle;
        Ok(())
    }

    #[inline]
    pub(super) fn pe(&self, rank: usize) -> usize {
        self.members[rank] as usize
    }

    /// The other members, starting with the next, so that not everyone turns to the same one first.
    #[inline]
    pub(super) fn others(&self) -> impl Iterator<Item = usize> + use<T> {
        (self.rank() + 1..self.size()).chain(0..self.rank())
    }

    pub(super) fn runs(&self) -> Runs<'a> {
        Runs::new(self.state.topology, self.machines, self.size())
    }
}

const POISONED: Error =
    Error::new(ErrorKind::Poisoned, "an earlier collective on this team was given up");
