//! The table that decides whether an op takes the direct path.

use isomem_core::{Segment, Transport, Window};
use std::sync::Arc;

/// Where a segment starts in this process, for each member of a team. Null if there is no direct path.
#[derive(Clone)]
pub(crate) struct Bases(Arc<[*mut u8]>);

// SAFETY: the addresses are those of mappings of the whole process, accessed only through `racy`.
unsafe impl Send for Bases {}
// SAFETY: as above.
unsafe impl Sync for Bases {}

impl Bases {
    pub(crate) fn new(transport: &dyn Transport, members: &[u32], segment: Segment) -> Self {
        let base = |&pe: &u32| {
            transport.direct(pe as usize, segment).map_or(std::ptr::null_mut(), Window::as_ptr)
        };
        Self(members.iter().map(base).collect())
    }

    /// Where `len` bytes at `offset` of the segment start for each member. It is empty unless all have a direct path.
    pub(super) fn of_part(
        transport: &dyn Transport,
        members: &[u32],
        segment: Segment,
        offset: u64,
        len: usize,
    ) -> Self {
        let part = |&pe: &u32| {
            Some(transport.direct(pe as usize, segment)?.part(offset, len as u64).ok()?.as_ptr())
        };
        Self(members.iter().map(part).collect::<Option<_>>().unwrap_or_default())
    }

    /// For a region on which everything must go through the transport.
    pub(super) fn none(members: usize) -> Self {
        Self(vec![std::ptr::null_mut(); members].into())
    }

    #[inline(always)]
    pub(crate) fn as_slice(&self) -> &[*mut u8] {
        &self.0
    }
}
