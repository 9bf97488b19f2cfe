//! The sends and waits that every algorithm is made of, and how they end when a member fails.

use super::pad::{ABORT_WORDS, SCRATCH, SENT_WORD, counter_offset};
use super::{Collectives, Topology};
use crate::executor::execute;
use crate::membership::OUT_OF_DESCRIPTORS;
use crate::{
    Admission, AtomicOp, Bytes, ContextId, Error, ErrorKind, Location, Op, PeState, Result, Signal,
    Transport, Update, Window,
};
use core::future::poll_fn;
use core::ops::Range;
use core::task::Poll;

/// From this length, a send that waits for its data to leave beats one that copies.
const IN_PLACE_FROM: usize = 128 << 10;

/// What an abort word can say of a PE. The word holds the index plus one, and the PE below it.
const ABORTS: [(ErrorKind, &str); 4] = [
    (ErrorKind::Poisoned, "gave up on a collective of this team"),
    (ErrorKind::PeerLeft, "has left the job"),
    (ErrorKind::PeerFailed, "has failed"),
    // The word may arrive before that PE's state does, and only this cause tells the user what to change.
    (ErrorKind::PeerFailed, OUT_OF_DESCRIPTORS),
];

impl<'a, T: Transport + ?Sized> Collectives<'a, T> {
    /// A part of this member's scratch space.
    #[inline]
    pub(super) fn scratch(&self, start: usize, len: usize) -> Window<'a> {
        self.pad.slice(SCRATCH + start..SCRATCH + start + len)
    }

    /// The location of a byte of any member's scratch space.
    #[inline]
    pub(super) fn in_scratch(&self, start: usize) -> Location {
        self.state.pad.plus(SCRATCH + start)
    }

    /// The `len` bytes at `home` in the memory of member `rank`, which this PE can address.
    pub(super) fn peer_window(
        &self,
        rank: usize,
        home: Location,
        len: usize,
    ) -> Result<Window<'a>> {
        let segment = self.transport.direct(self.pe(rank), home.segment).unwrap_or(Window::EMPTY);
        segment.part(home.offset, len as u64)
    }

    /// Whether the members can load and store at each other's `home`.
    pub(super) fn can_reach(&self, home: Location) -> bool {
        self.state.direct && self.transport.direct(self.transport.pe(), home.segment).is_some()
    }

    #[inline]
    pub(super) fn inject(&self, to: usize, op: Op<'_>) -> impl Future<Output = Result<()>> {
        poll_fn(move |_| match self.transport.inject(ContextId::LIBRARY, self.pe(to), &op) {
            Ok(Admission::Accepted) => Poll::Ready(self.count_message()),
            // That member may have gone because another did. The wait that follows finds the first cause.
            _ if !self.transport.state(self.pe(to)).is_present() => Poll::Ready(Ok(())),
            Ok(Admission::Busy) => {
                self.failure(None).map_or(Poll::Pending, |error| Poll::Ready(Err(error)))
            }
            Err(error) => Poll::Ready(Err(error)),
        })
    }

    #[inline]
    fn count_message(&self) -> Result<()> {
        self.pad.store(SENT_WORD as u64, self.pad.load(SENT_WORD as u64)? + 1)
    }

    /// Puts `data` at `target` on member `to`, and adds its length to that member's `counter`.
    pub(super) async fn send(
        &self,
        to: usize,
        target: Location,
        data: Bytes<'_>,
        counter: usize,
    ) -> Result<()> {
        if data.len() >= IN_PLACE_FROM && self.put_in_place(self.pe(to), target, data).await? {
            // The count goes in an op of its own, so that no count follows a put whose source changed after a timeout.
            self.transport.fence(ContextId::LIBRARY);
            let at = self.state.pad.plus(counter_offset(counter));
            let update = Update::new(AtomicOp::Add, data.len() as u64);
            return self.inject(to, Op::Atomic { at, update, fetch: false }).await;
        }
        for piece in pieces(data.len(), self.transport.inject_limit()) {
            let op =
                counted_put(self.state.pad, counter, target.plus(piece.start), data.slice(piece));
            if to == self.rank() {
                execute(&op, |segment| self.transport.local(segment), Window::EMPTY)?;
            } else {
                self.inject(to, op).await?;
            }
        }
        Ok(())
    }

    /// Starts to send `data` with no copy, or returns false if the transport did not take it or `pe` has gone.
    async fn put_in_place(&self, pe: usize, target: Location, data: Bytes<'_>) -> Result<bool> {
        let started = poll_fn(|_| {
            match self.transport.put_in_place(ContextId::LIBRARY, pe, target, data)? {
                None => Poll::Ready(Ok(false)),
                Some(Admission::Accepted) => Poll::Ready(self.count_message().map(|()| true)),
                Some(Admission::Busy) => {
                    self.failure(None).map_or(Poll::Pending, |error| Poll::Ready(Err(error)))
                }
            }
        });
        let gone = |error| {
            if self.transport.state(pe).is_present() { Err(error) } else { Ok(false) }
        };
        started.await.or_else(gone)
    }

    /// Waits until `len` bytes have been sent to `counter`, and resets it for the next pass.
    pub(super) async fn receive(&self, counter: usize, len: usize) -> Result<()> {
        let word = counter_offset(counter);
        self.wait(None, word, len as u64).await?;
        self.pad.store(word as u64, 0)
    }

    /// Waits until the pad's word at `offset` is `expected`. `from` is the member that will write it,
    /// if that one may not have entered the collective yet.
    #[inline]
    pub(super) fn wait(
        &self,
        from: Option<usize>,
        offset: usize,
        expected: u64,
    ) -> impl Future<Output = Result<()>> {
        let (mut spins, mut polls) = (self.state.tuning.spins, self.state.tuning.polls);
        poll_fn(move |_| {
            while self.pad.load(offset as u64)? != expected {
                if spins > 0 {
                    spins -= 1;
                    core::hint::spin_loop();
                    continue;
                }
                if polls > 0 {
                    polls -= 1;
                    self.transport.progress();
                    continue;
                }
                let Some(error) = self.failure(from) else { return Poll::Pending };
                // A member that has gone may have written the word just before.
                if self.pad.load(offset as u64)? != expected {
                    return Poll::Ready(Err(error));
                }
            }
            Poll::Ready(Ok(()))
        })
    }

    /// The failure that makes it pointless to wait any longer, if there is one.
    ///
    /// A member that exited between collectives matters only to those who wait for it: it may have
    /// done its part in this one.
    fn failure(&self, awaited: Option<usize>) -> Option<Error> {
        let departure =
            awaited.map(|rank| self.pe(rank)).and_then(|pe| match self.transport.state(pe) {
                PeState::Running => None,
                PeState::Leaving if self.state.hosts_final_barrier => None,
                state => Some(state.error(pe)),
            });
        // These are read second, since a member may have left because of what they say.
        match (self.worst_failure(), self.received_abort(self.state.round)) {
            (Some((pe, state)), _) if state.is_dead() || matches!(state, PeState::EndedJob(_)) => {
                Some(state.error(pe))
            }
            (_, Some(abort)) => {
                // The word lacks the PE's exit status.
                let own = abort.pe().map(|pe| (pe, self.transport.state(pe)));
                Some(
                    own.filter(|(_, state)| state.is_alarming())
                        .map_or(abort, |(pe, state)| state.error(pe)),
                )
            }
            (_, None) => departure
                .map(|error| self.transport.alarm().map_or(error, |(pe, state)| state.error(pe))),
        }
    }

    /// The end of the job, or else the worst failure of a member. No other PE matters to the team.
    fn worst_failure(&self) -> Option<(usize, PeState)> {
        self.state.failures.find(self.transport, self.members.iter().map(|&pe| pe as usize))
    }

    /// Members are at most one round apart. One that gave up in the next round has done its part in this.
    fn received_abort(&self, round: u64) -> Option<Error> {
        [round.wrapping_sub(1), round].into_iter().find_map(|round| {
            let word = self.pad.load(8 * (round % ABORT_WORDS)).ok()?;
            let &(kind, predicate) = ABORTS.get(((word >> 32) as usize).checked_sub(1)?)?;
            Some(Error::about(word as u32 as usize, kind, predicate))
        })
    }

    /// Tells the other members that this one stopped in `round`, unless they will hear of it anyway.
    ///
    /// Its neighbours are told even then: they may see it exit first, and would take that for the cause.
    pub(super) async fn spread_abort(&self, round: u64, cause: Error) {
        // A member that read the word before the news of a global exit would fail, and not exit with the rest.
        if let Some((_, PeState::EndedJob(_))) = self.transport.alarm() {
            return;
        }
        let all_hear = self.worst_failure().is_some_and(|(_, state)| state.is_dead());
        let is_news = !all_hear && self.received_abort(round).is_none();
        let blamed = cause.pe().and_then(|pe| {
            let same =
                ABORTS.iter().position(|&(kind, text)| Error::about(pe, kind, text) == cause);
            Some((same.or(ABORTS.iter().position(|&(kind, _)| kind == cause.kind()))?, pe))
        });
        let (index, pe) = blamed.unwrap_or((0, self.transport.pe()));
        let at = self.state.pad.plus(8 * (round % ABORT_WORDS) as usize);
        let update = Update::new(AtomicOp::Store, (index as u64 + 1) << 32 | pe as u64);
        let tells_all = is_news || self.state.topology == Topology::Flat;
        let members =
            || self.others().filter(|&rank| tells_all || self.state.plan.is_neighbour(rank));
        // A member that cannot be told has gone itself.
        let tell = |rank| match self.transport.inject(
            ContextId::LIBRARY,
            self.pe(rank),
            &Op::Atomic { at, update, fetch: false },
        ) {
            Ok(Admission::Busy) if self.transport.state(self.pe(rank)).is_present() => {
                Poll::Pending
            }
            _ => Poll::Ready(()),
        };
        // One that is busy must not keep the rest from hearing. Telling a member twice does no harm.
        if members().filter(|&rank| tell(rank).is_pending()).count() > 0 {
            for rank in members() {
                poll_fn(|_| tell(rank)).await;
            }
        }
    }
}

/// The op that puts `data` at `to`, and then adds its length to a counter in the `pad` of the same member.
#[inline(always)]
pub(super) fn counted_put(pad: Location, counter: usize, to: Location, data: Bytes<'_>) -> Op<'_> {
    let word = pad.plus(counter_offset(counter));
    Op::PutSignal { to, data, word, signal: Signal::Add(data.len() as u64) }
}

/// Cuts `0..len` into pieces of at most `step`.
#[inline]
pub(super) fn pieces(len: usize, step: usize) -> impl Iterator<Item = Range<usize>> {
    let piece =
        move |start: usize| (start < len).then(|| start..start.saturating_add(step).min(len));
    core::iter::successors(piece(0), move |previous| piece(previous.end))
}

/// The part of `range` at `piece`, which counts from its start. It is empty if `range` ends before.
#[inline]
pub(super) fn within(range: Range<usize>, piece: &Range<usize>) -> Range<usize> {
    (range.start + piece.start).min(range.end)..(range.start + piece.end).min(range.end)
}
