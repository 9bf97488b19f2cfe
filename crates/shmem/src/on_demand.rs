//! Keeps the unallocated parts of the segments inaccessible.
//!
//! The segments are far larger than the machine's memory. `mlockall` commits every accessible page of a process, so
//! it would take them all.

use crate::SharedMemory;
use crate::arena::Arena;
use crate::transport::Placement;
use isomem_core::{Result, Segment};
use std::ops::Range;
use std::sync::Arc;

/// Makes a neighbour's memory accessible in this process. From [`SharedMemory::open_on_demand`].
pub struct OnDemand {
    arena: Arc<Arena>,
    placements: Arc<[Placement]>,
    machine: u32,
}

impl SharedMemory {
    /// Makes the heaps inaccessible until they are needed.
    ///
    /// [`grow`](isomem_core::Transport::grow) then opens that much of the segment of every neighbour, since a symmetric
    /// allocation has one offset on all of them. For [`Segment::OWN`] it opens only this PE's.
    ///
    /// # Safety
    /// Nothing has been allocated yet. No op or window reaches beyond what `grow` and [`OnDemand::open`] have opened.
    pub unsafe fn open_on_demand(&self) -> OnDemand {
        // SAFETY: the caller's promise.
        unsafe { self.arena.protect() };
        let machine = self.placement.machine;
        OnDemand { arena: self.arena.clone(), placements: self.placements.clone(), machine }
    }
}

impl OnDemand {
    /// Opens the first `len` bytes of a segment of `pe`, if that PE is a neighbour.
    #[inline]
    pub fn open(&self, pe: usize, segment: Segment, len: usize) -> Result<()> {
        self.local_rank(pe).map_or(Ok(()), |local_rank| self.arena.open(local_rank, segment, len))
    }

    /// Gives back the pages of a range that is open, if `pe` is a neighbour. It is for a PE that can no longer do so itself.
    pub fn clear(&self, pe: usize, segment: Segment, range: Range<u64>) {
        let all =
            self.local_rank(pe).and_then(|local_rank| self.arena.segment(local_rank, segment));
        let part = all.and_then(|all| all.part(range.start, range.end - range.start).ok());
        part.into_iter().for_each(|part| self.arena.clear(part));
    }

    #[inline]
    fn local_rank(&self, pe: usize) -> Option<usize> {
        let neighbour = self.placements.get(pe).filter(|theirs| theirs.machine == self.machine)?;
        Some(neighbour.local_rank as usize)
    }
}
