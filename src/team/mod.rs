//! Teams: groups of PEs with their own numbering, synchronisation state and allocations. The world is one.

mod alloc;
mod barrier;
mod bytes;
mod collective_context;
mod collectives;
mod context;
mod eviction;
mod leaving;
mod phases;
mod receive;
mod recovery;
mod send;
mod shortcut;
mod split;
mod subset;
mod turn;
#[cfg(feature = "proxy")]
mod untyped;
mod world;

pub use collectives::Nonblocking;
pub use context::Context;
pub(crate) use leaving::FAILURE;
#[cfg(feature = "proxy")]
pub(crate) use split::strided;
pub(crate) use turn::poll_once;
#[cfg(feature = "proxy")]
pub(crate) use untyped::Untyped;
#[cfg(feature = "proxy")]
pub(crate) use world::Service;
pub use world::World;

use crate::memory::TeamState;
use crate::runtime::{Call, Runtime};
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

/// A group of PEs, numbered from 0. The [`World`](crate::World) is one, and splits make more.
///
/// Every member makes the same collective calls on a team in the same order. If they do not, or if one passes
/// a bad argument, each gets an error that shows why, nothing is written, and the team goes on. Collectives on
/// different teams are independent, and may run on different threads.
///
/// After any other failure, a timeout included, the team is *poisoned*: its collectives fail at once. Other
/// teams, and one-sided ops on any region, still work, and [`shrink`](Self::shrink) makes a new team of its survivors.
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
    pub(crate) inner: Arc<TeamState>,
    // A copy from `inner`, which saves a quiet a load.
    runtime: Arc<Runtime>,
    pub(crate) timeout: Option<Duration>,
    /// The user's call, where the library runs collectives on its behalf.
    pub(crate) on_behalf_of: Option<Call>,
}

impl Team {
    fn new(state: TeamState) -> Self {
        let runtime = state.runtime.clone();
        Self { inner: Arc::new(state), runtime, timeout: None, on_behalf_of: None }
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

    /// The same team, on which a quiet or a blocking collective fails with [`Timeout`](crate::ErrorKind::Timeout) after `timeout`.
    /// Its [contexts](crate::Context) inherit that.
    ///
    /// After a quiet, the ops go on. A collective poisons the team. A slow peer may still reach symmetric buffers of the call, so those are
    /// quarantined: they are never unshared, and are reused only after the team has been shrunk or reclaimed. Plain slices are safe to use at once, though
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
