//! Ordering and completion: fences, quiets, and contexts that have their own.

use super::Team;
use crate::error::Result;
use crate::runtime::EVERYTHING;
use isomem_core::{ContextId, QuietScope};

/// A stream of ops with its own ordering and completion, so that threads need not wait for each other's.
///
/// [`View::via`](crate::View::via) sends a region's ops through it. Its ops go on when it is dropped.
///
/// One that is made from a team [with a timeout](Team::with_timeout) fails with that timeout wherever it
/// blocks. An op that the transport would not take in time has not started. A quiet, a blocking get, a long put or
/// a [scope](Team::scope) leaves its ops detached. For that, borrowed buffers are copied where there is no direct path.
///
/// ```
/// # isomem::threads(2, |world| {
/// let words = world.alloc::<u64>(2)?;
/// let (context, other) = (world.context(), 1 - world.pe());
/// words.via(&context).at(other, 0).put(42)?;
/// context.fence(); // whoever sees the flag sees the value
/// words.via(&context).at(other, 1).store(1)?;
/// context.quiet()?;
///
/// words.mine().at(1).until(isomem::Compare::Eq, 1).wait()?;
/// assert_eq!(words.mine().at(0).get().wait()?, 42);
/// # Ok(()) }).unwrap();
/// ```
#[derive(Debug)]
pub struct Context {
    team: Team,
    pub(crate) id: ContextId,
}

impl Context {
    /// The team that numbers this context's PEs.
    pub fn team(&self) -> &Team {
        &self.team
    }

    /// At each PE, this context's earlier ops take effect before its later ones.
    #[inline]
    pub fn fence(&self) {
        self.team.runtime().fence(self.id);
    }

    /// Blocks until this context's ops have taken effect. It is also a full memory fence.
    ///
    /// It returns the error of a detached op that failed, such as [`PeerFailed`](crate::ErrorKind::PeerFailed).
    #[inline]
    #[track_caller]
    pub fn quiet(&self) -> Result<()> {
        self.team.quiet_in(QuietScope { context: Some(self.id), pe: None })
    }

    /// Like [`quiet`](Self::quiet), for the ops aimed at one PE.
    #[inline]
    #[track_caller]
    pub fn quiet_pe(&self, pe: usize) -> Result<()> {
        self.team.quiet_at(Some(self.id), pe)
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        self.team.runtime().contexts.give_back(self.id);
    }
}

impl Team {
    /// Makes a context. This is not a collective.
    pub fn context(&self) -> Context {
        Context { team: self.clone(), id: self.runtime().contexts.take(self.timeout) }
    }

    /// At each PE, the earlier ops that named no context take effect before the later ones.
    #[inline]
    pub fn fence(&self) {
        self.runtime().fence(ContextId::DEFAULT);
    }

    /// Blocks until every op that this PE has started has taken effect, on any context and any team.
    ///
    /// It waits for detached collectives too, and returns the error of a detached op that failed. It is
    /// also a full memory fence: a later load is ordered after an earlier put.
    #[inline]
    #[track_caller]
    pub fn quiet(&self) -> Result<()> {
        self.quiet_in(EVERYTHING)
    }

    /// Like [`quiet`](Self::quiet), for the transfers and atomics aimed at one PE.
    #[inline]
    #[track_caller]
    pub fn quiet_pe(&self, pe: usize) -> Result<()> {
        self.quiet_at(None, pe)
    }

    #[inline]
    #[track_caller]
    fn quiet_at(&self, context: Option<ContextId>, pe: usize) -> Result<()> {
        let pe = self.inner.world_pe(pe).map_err(|error| error.during("quiet"))?;
        self.quiet_in(QuietScope { context, pe: Some(pe) })
    }

    #[inline]
    #[track_caller]
    fn quiet_in(&self, scope: QuietScope) -> Result<()> {
        self.runtime().quiet_within(scope, &self.timeout)
    }
}
