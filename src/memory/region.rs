//! A range of a segment on every member of a team, with no element type.

use super::allocations::Allocation;
use super::bases::Bases;
use super::team_state::TeamState;
use crate::error::{Error, ErrorKind, Result};
use crate::runtime::Site;
use isomem_core::{Bytes, Location, Segment, Window};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Holding one keeps the transport, and so every address in `bases`, alive.
pub(crate) struct Region {
    // Dropped before `team`: a team counts as released only after all its regions.
    pub(crate) allocation: Option<Allocation>,
    pub(crate) team: Arc<TeamState>,
    pub(crate) bases: Bases,
    /// In a job whose ops are counted, `bases` is all null, and these serve for raw pointers.
    pub(super) bases_when_counting: Option<Bases>,
    pub(crate) start: Location,
    pub(crate) has_nic_atomics: bool,
    /// Whether a phase change has failed on it. See [`Shared::close`](super::Shared::close).
    pub(crate) is_closed: AtomicBool,
    /// Where it was allocated.
    pub(crate) site: Site,
    /// Where the segment starts on this PE, with or without a direct path. Null on a device.
    local: *mut u8,
}

// SAFETY: `local` is like the addresses in `Bases`.
unsafe impl Send for Region {}
// SAFETY: as above.
unsafe impl Sync for Region {}

impl Region {
    pub(crate) fn new(
        team: &Arc<TeamState>,
        bases: Bases,
        start: Location,
        allocation: Option<(Allocation, Site)>,
        is_offloaded: bool,
    ) -> Arc<Self> {
        let local = match start.segment {
            Segment::DEVICE => std::ptr::null_mut(),
            heap => team.runtime.transport.local(heap).expect("the host has its heaps").as_ptr(),
        };
        let (bases, bases_when_counting) = match team.runtime.config.counts_ops {
            true => (team.no_bases().clone(), Some(bases)),
            false => (bases, None),
        };
        let (allocation, site) = allocation.unzip();
        let site = site.unwrap_or_default();
        Arc::new(Self {
            allocation,
            team: team.clone(),
            bases,
            bases_when_counting,
            start,
            has_nic_atomics: is_offloaded || team.runtime.config.nic_atomics,
            is_closed: false.into(),
            site,
            local,
        })
    }

    /// All that is reserved for `segment` on the members of `team`, and its length. Nothing owns it.
    pub(crate) fn whole_segment(team: &Arc<TeamState>, segment: Segment) -> (Arc<Self>, usize) {
        let transport = &*team.runtime.transport;
        let region = Self::new(
            team,
            Bases::new(&team.runtime, &team.members, segment),
            Location { segment, offset: 0 },
            None,
            false,
        );
        (region, transport.local(segment).map_or(0, Window::len))
    }

    /// Explains why a closed region has no elements.
    #[inline]
    pub(crate) fn check_open(&self) -> Result<()> {
        if self.is_closed.load(Ordering::Relaxed) {
            let message = "the region is closed, since `with_local` has failed or panicked on it";
            return Err(Error::new(ErrorKind::Poisoned, message));
        }
        Ok(())
    }

    /// Whether only ops reach even this PE's part.
    #[inline(always)]
    pub(crate) fn is_on_device(&self) -> bool {
        cfg!(feature = "gpu") && self.start.segment == Segment::DEVICE
    }

    /// This PE's address for an offset in the segment.
    #[inline(always)]
    pub(crate) fn local(&self, offset: usize) -> *mut u8 {
        self.local.wrapping_add(offset)
    }

    #[inline(always)]
    pub(crate) fn location(&self, offset: usize) -> Location {
        Location { segment: self.start.segment, offset: offset as u64 }
    }
}

/// A buffer's memory, and the region that it lies in if peers may reach it.
#[derive(Clone, Copy)]
pub struct Operand<'a, M> {
    pub(crate) memory: M,
    pub(crate) home: Option<(&'a Region, Location)>,
}

impl<'a, M> Operand<'a, M> {
    /// Where the members of `team` may reach it. A PE can reach only the regions of teams that it belongs to.
    #[inline]
    pub(crate) fn home_in(&self, team: &TeamState) -> Option<(&'a Region, Location)> {
        self.home.filter(|(region, _)| team.is_within(&region.team))
    }
}

impl<'a> Operand<'a, Window<'a>> {
    #[inline]
    pub(crate) fn readable(self) -> Operand<'a, Bytes<'a>> {
        Operand { memory: self.memory.bytes(), home: self.home }
    }
}
