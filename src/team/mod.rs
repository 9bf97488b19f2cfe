//! Teams: groups of PEs with their own numbering, synchronisation state and allocations.

mod alloc;
mod collectives;
mod postbox;
mod session;
mod shortcut;
mod split;
mod subset;
mod turn;
#[cfg(feature = "proxy")]
mod untyped;

pub use collectives::Nonblocking;
#[cfg(feature = "proxy")]
pub(crate) use split::strided;
pub(crate) use subset::Subsets;
pub(crate) use turn::poll_once;
#[cfg(feature = "proxy")]
pub(crate) use untyped::Untyped;

use crate::memory::{Bases, Lease, Ledger};
use crate::runtime::Runtime;
use crate::stall::{Call, TeamKey};
use crate::{Error, ErrorKind, Result};
use isomem_core::Segment;
use isomem_core::collective::{self, machine_runs};
use shortcut::Pads;
use std::fmt;
use std::sync::{Arc, OnceLock};
use std::time::Duration;
use turn::Turns;

/// A group of PEs, numbered from 0. The [`World`](crate::World) is one, and splits make more.
///
/// Every member makes the same collective calls on a team in the same order. If they do not, or if one passes
/// a bad argument, each gets an error that shows why, nothing is written, and the team goes on. Collectives on
/// different teams are independent, and may run on different threads.
///
/// After any other failure, a timeout included, the team is *poisoned*: its collectives fail at once. Other
/// teams, and one-sided ops on any region, still work.
///
/// Clones are the same team. Dropping the last does not communicate; see [`destroy`](Self::destroy).
///
/// # Errors of collectives
///
/// | Kind | Cause |
/// |---|---|
/// | [`Mismatch`](crate::ErrorKind::Mismatch) | The members made different calls |
/// | [`PeerFailed`](crate::ErrorKind::PeerFailed), [`PeerLeft`](crate::ErrorKind::PeerLeft) | A member died, failed or left |
/// | [`Timeout`](crate::ErrorKind::Timeout) | See [`with_timeout`](Self::with_timeout) |
/// | [`Deadlock`](crate::ErrorKind::Deadlock) | Every PE waits for another |
/// | [`Poisoned`](crate::ErrorKind::Poisoned) | An earlier collective was given up |
///
/// # Example
///
/// ```
/// # isomem::threads(4, |world| {
/// let (row, column) = world.split_2d(2)?;
/// let [first] = row.broadcast([world.pe()], 0)?;
/// assert_eq!(first, 2 * column.pe());
/// # Ok(()) }).unwrap();
/// ```
#[derive(Clone)]
pub struct Team {
    pub(crate) inner: Arc<TeamInner>,
    // A copy from `inner`, which saves a quiet a load.
    runtime: Arc<Runtime>,
    pub(crate) timeout: Option<Duration>,
    /// The user's call, where the library runs collectives on its behalf.
    pub(crate) on_behalf_of: Option<Call>,
}

pub(crate) struct TeamInner {
    pub(crate) runtime: Arc<Runtime>,
    pub(crate) rank: usize,
    /// The world's number for each member.
    pub(crate) members: Arc<[u32]>,
    pub(crate) key: TeamKey,
    turns: Turns,
    /// The offset of its pad.
    pad: u64,
    pads: Pads,
    ledger: Arc<Ledger>,
    segment: Segment,
    bases: OnceLock<Bases>,
    no_bases: OnceLock<Bases>,
    /// The pad, and the team that it was allocated on, which counts as released only after this one.
    _pad: Option<(Lease, Arc<TeamInner>)>,
}

/// Where a team comes from.
enum Origin {
    World,
    Subset,
    Split { ledger: Arc<Ledger>, pad: Lease, parent: Arc<TeamInner> },
}

impl TeamInner {
    /// The bases of a view that has no direct path.
    #[cold]
    pub(crate) fn no_bases(&self) -> &[*mut u8] {
        self.no_bases.get_or_init(|| Bases::none(self.members.len())).as_slice()
    }

    #[inline]
    pub(crate) fn world_pe(&self, pe: usize) -> Result<usize> {
        let size = self.members.len();
        let outside = || {
            Error::new(
                ErrorKind::OutOfBounds,
                format_args!("PE {pe} is out of bounds for {size} PEs"),
            )
        };
        self.members.get(pe).map(|&pe| pe as usize).ok_or_else(outside)
    }
}

impl Team {
    /// `members` includes this PE, and the pad at offset `pad` is ready on all of them.
    fn new(runtime: &Arc<Runtime>, members: Arc<[u32]>, pad: u64, origin: Origin) -> Self {
        let transport = &*runtime.transport;
        let rank = members
            .iter()
            .position(|&pe| pe as usize == transport.pe())
            .expect("this PE is a member");
        let machines = machine_runs(transport, &members).collect();
        let core =
            collective::Team::new(transport, members.clone(), machines, rank, pad, runtime.tuning);
        let pads = Pads::new(runtime, &members, pad);
        let key = if matches!(origin, Origin::World) {
            TeamKey::WORLD
        } else {
            TeamKey::of(&members, pad)
        };
        let (core, segment, ledger, lease) = match origin {
            Origin::World => (core.hosting_final_barrier(), Segment::WORLD, Ledger::new(), None),
            Origin::Subset => (core, Segment::TEAMS, Ledger::new(), None),
            Origin::Split { ledger, pad, parent } => {
                (core, Segment::TEAMS, ledger, Some((pad, parent)))
            }
        };
        let (turns, bases) = (Turns::new(core), OnceLock::new());
        let inner = TeamInner {
            runtime: runtime.clone(),
            rank,
            members,
            key,
            turns,
            pad,
            pads,
            ledger,
            segment,
            bases,
            no_bases: OnceLock::new(),
            _pad: lease,
        };
        Self { inner: Arc::new(inner), runtime: runtime.clone(), timeout: None, on_behalf_of: None }
    }

    /// The team of all PEs. Every PE allocates its pad at the same point of its start-up.
    pub(crate) fn world(runtime: &Arc<Runtime>) -> Result<Self> {
        let pad = runtime.heaps.take(alloc::PAD, 0)?.location().offset;
        Ok(Self::new(runtime, (0..runtime.transport.size() as u32).collect(), pad, Origin::World))
    }

    #[inline(always)]
    pub(crate) fn runtime(&self) -> &Arc<Runtime> {
        &self.runtime
    }

    /// This PE's number in the team.
    #[inline]
    pub fn pe(&self) -> usize {
        self.inner.rank
    }

    /// The number of members.
    #[inline]
    pub fn size(&self) -> usize {
        self.inner.members.len()
    }

    /// The number in `other` of this team's `pe`, if it is a member of both.
    pub fn translate(&self, pe: usize, other: &Self) -> Option<usize> {
        let pe = *self.inner.members.get(pe)?;
        let members = &other.inner.members;
        // In the world, and in many other teams, a PE has its own number.
        if members.get(pe as usize) == Some(&pe) {
            Some(pe as usize)
        } else {
            members.iter().position(|&member| member == pe)
        }
    }

    /// The same team, on which a quiet or a blocking collective fails with [`ErrorKind::Timeout`] after `timeout`.
    /// Its [contexts](crate::Context) inherit that.
    ///
    /// After a quiet, the ops go on. A collective poisons the team. A slow peer may still reach symmetric buffers of the call, so those are
    /// quarantined: they are never unshared, freed or reused. Plain slices are safe to use at once, though
    /// they may be partly written.
    #[must_use]
    pub fn with_timeout(&self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self.clone() }
    }
}

impl fmt::Debug for Team {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Team").field("pe", &self.pe()).field("size", &self.size()).finish()
    }
}
