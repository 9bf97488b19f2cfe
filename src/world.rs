//! The whole job, as one PE sees it.

use crate::memory::Region;
#[cfg(feature = "proxy")]
use crate::proxy::Proxy;
use crate::runtime::Runtime;
use crate::team::Subsets;
use crate::{Result, Team, View};
use isomem_core::{PeState, Segment};
use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// How long a PE that fails waits for its messages to arrive.
const LAST_WORDS: Duration = Duration::from_millis(500);

/// The team of all PEs, from [`init`](crate::init) or [`threads`](crate::threads). It derefs to [`Team`].
///
/// Threads may share it, and clones are the same world. Dropping it does nothing: a PE leaves the job with
/// [`finalize`](Self::finalize), or by exiting with status 0.
#[derive(Clone)]
pub struct World {
    team: Team,
    job: Arc<Job>,
}

struct Job {
    subsets: Subsets,
    #[cfg(feature = "proxy")]
    proxy: Proxy,
    own_segment: (Arc<Region>, usize),
    has_left: AtomicBool,
    /// What peers need of this PE for as long as it is in the job.
    #[cfg(feature = "gpu")]
    services: std::sync::Mutex<Vec<Box<dyn Send>>>,
}

impl World {
    /// No PE may use the world until every PE has made its own.
    pub(crate) fn new(runtime: Runtime) -> Result<Self> {
        let runtime = runtime.register();
        let (team, subsets) = (Team::world(&runtime)?, Subsets::new(&runtime)?);
        let own_segment = Region::whole_segment(&team.inner, Segment::OWN);
        Ok(Self {
            team,
            job: Arc::new(Job {
                subsets,
                #[cfg(feature = "proxy")]
                proxy: Proxy::default(),
                own_segment,
                has_left: AtomicBool::new(false),
                #[cfg(feature = "gpu")]
                services: Default::default(),
            }),
        })
    }

    /// This PE's number, from 0.
    #[inline]
    pub fn pe(&self) -> usize {
        self.team.pe()
    }

    /// The number of PEs.
    #[inline]
    pub fn size(&self) -> usize {
        self.team.size()
    }

    /// See [`Team::barrier`].
    #[inline]
    #[track_caller]
    pub fn barrier(&self) -> Result<()> {
        self.team.barrier()
    }

    /// See [`Team::with_timeout`]. Here it also bounds [`subset`](Self::subset).
    #[must_use]
    pub fn with_timeout(&self, timeout: Duration) -> Self {
        Self { team: self.team.with_timeout(timeout), job: self.job.clone() }
    }

    /// Leaves the job: closes this PE's rings, completes its ops, and waits for the others to leave too. Meanwhile they can
    /// still reach its memory. A peer that is in another collective gets an error, as does this PE.
    ///
    /// [`init`](crate::init) can then start afresh. The old job's memory is gone once its last value is dropped.
    pub fn finalize(self) -> Result<()> {
        if self.job.has_left.swap(true, Ordering::AcqRel) {
            return Ok(());
        }
        #[cfg(feature = "proxy")]
        if let Some(draining) = self.job.proxy.stop() {
            self.runtime().transport.wake(self.pe());
            let _ = draining.join();
        }
        let outcome = self.team.leave();
        self.part(PeState::Left);
        outcome
    }

    /// Ends every PE of the job with `status`. It is not a collective.
    ///
    /// PEs that are waiting in the library exit as by [`std::process::exit`], so their output is flushed. The
    /// launcher soon ends the others.
    pub fn exit(&self, status: i32) -> ! {
        self.runtime().transport.announce(PeState::EndedJob(status));
        crate::job::exit_process(status)
    }

    /// Tells the others that this PE has gone, unless it had left already.
    pub(crate) fn fail(&self, state: PeState) {
        if !self.job.has_left.swap(true, Ordering::AcqRel) {
            // Peers still inside this PE's last collective need its messages before they hear of its end.
            self.runtime().drain_messages(Some(LAST_WORDS));
            self.part(state);
        }
    }

    fn part(&self, state: PeState) {
        let runtime = self.runtime();
        runtime.watchman.dismiss();
        runtime.observer.flush();
        runtime.transport.announce(state);
        tracing::info!(target: "isomem", pe = self.pe(), ?state, "left the job");
        #[cfg(feature = "proxy")]
        self.job.proxy.stop();
        runtime.stop_background();
        crate::job::forget(self);
    }

    #[cfg(feature = "proxy")]
    pub(crate) fn proxy(&self) -> &Proxy {
        &self.job.proxy
    }

    #[cfg(feature = "gpu")]
    pub(crate) fn keep(&self, service: impl Send + 'static) {
        crate::runtime::lock(&self.job.services).push(Box::new(service));
    }

    /// At exit, when parts of a driver may be gone already: they go on, and are never dropped.
    #[cfg(feature = "gpu")]
    pub(crate) fn abandon_services(&self) {
        crate::runtime::lock(&self.job.services).drain(..).for_each(std::mem::forget);
    }

    pub(crate) fn subsets(&self) -> &Subsets {
        &self.job.subsets
    }

    pub(crate) fn own_segment(&self) -> View<'_, u8> {
        let (region, len) = &self.job.own_segment;
        // SAFETY: that is the segment's reservation, no part of which ever becomes a `Local`.
        unsafe { View::new(region, &region.bases, 0, *len) }
    }
}

impl Deref for World {
    type Target = Team;

    #[inline(always)]
    fn deref(&self) -> &Team {
        &self.team
    }
}

impl std::fmt::Debug for World {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("World").field(&self.team).finish()
    }
}
