//! The whole job, as one PE sees it.

use super::Team;
use super::alloc::PAD;
use super::subset::Subsets;
use crate::error::Result;
use crate::memory::{Heaps, Origin, Region, TeamState, View};
use crate::runtime::Runtime;
use isomem_core::Segment;
use std::any::Any;
use std::ops::Deref;
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// The team of all PEs, from [`init`](crate::init), [`Setup::connect`](crate::Setup::connect) or
/// [`threads`](crate::threads). It derefs to [`Team`].
///
/// Threads may share it, and clones are the same world. Dropping it does not communicate: a PE leaves the job with
/// [`finalize`](Self::finalize), or leaves that of `init` by exiting with status 0.
#[derive(Clone)]
pub struct World {
    team: Team,
    pub(super) state: Arc<WorldState>,
}

pub(super) struct WorldState {
    pub(super) subsets: Subsets,
    own_segment: (Arc<Region>, usize),
    pub(super) services: Mutex<Vec<Arc<dyn Service>>>,
}

/// What a higher layer runs for as long as the PE is in the job, such as the proxy or a GPU.
pub(crate) trait Service: Any + Send + Sync {
    /// Takes no more work. With `drain`, it blocks until the work that it has taken is done.
    fn stop(&self, _world: &World, _drain: bool) {}
}

impl World {
    /// No PE may use the world until every PE has made its own. All allocate the same things in the same order.
    pub(crate) fn new(runtime: Arc<Runtime>, heaps: Arc<Heaps>) -> Result<Self> {
        let pad = heaps.take(PAD, 0)?.location().offset;
        let members = (0..runtime.transport.size() as u32).collect();
        let team = Team::new(TeamState::new(&runtime, &heaps, members, pad, Origin::World));
        let state = WorldState {
            subsets: Subsets::default(),
            own_segment: Region::whole_segment(&team.inner, Segment::OWN),
            services: Mutex::default(),
        };
        Ok(Self { team, state: Arc::new(state) })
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
        Self { team: self.team.with_timeout(timeout), state: self.state.clone() }
    }

    /// This world's service of type `S`, which `make` gives the first time.
    #[cfg(feature = "proxy")]
    pub(crate) fn service<S: Service>(&self, make: impl FnOnce() -> S) -> Arc<S> {
        let mut services = crate::runtime::lock(&self.state.services);
        let as_wanted = |service: &Arc<dyn Service>| {
            (service.clone() as Arc<dyn Any + Send + Sync>).downcast::<S>().ok()
        };
        services.iter().find_map(as_wanted).unwrap_or_else(|| {
            let service = Arc::new(make());
            services.push(service.clone());
            service
        })
    }

    pub(crate) fn own_segment(&self) -> View<'_, u8> {
        let (region, len) = &self.state.own_segment;
        // SAFETY: that is the segment's reservation, no part of which ever becomes a `Local`. `resolve` opens what it
        // gives out of it.
        unsafe { View::new(region, &region.bases, 0, *len) }
    }
}

impl Drop for WorldState {
    fn drop(&mut self) {
        // A forked child has none of the services' threads, and at exit a driver may be gone already.
        if self.own_segment.0.team.runtime.fork_generation.is_inherited()
            || crate::runtime::is_in_exit()
        {
            std::mem::forget(std::mem::take(&mut self.services));
        }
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
