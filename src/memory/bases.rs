//! The table that decides whether an op takes the direct path.

use crate::runtime::Runtime;
use isomem_core::{Segment, Transport, Window};
use std::sync::Arc;

/// Where a segment starts in this process, for each member of a team. Null if there is no direct path.
#[derive(Clone)]
pub(crate) struct Bases {
    all: Arc<[*mut u8]>,
    /// See [`for_reads`](Self::for_reads).
    for_reads: Arc<[*mut u8]>,
}

// SAFETY: the addresses are those of mappings of the whole process, accessed only through `racy`.
unsafe impl Send for Bases {}
// SAFETY: as above.
unsafe impl Sync for Bases {}

impl Bases {
    pub(crate) fn new(runtime: &Runtime, members: &[u32], segment: Segment) -> Self {
        let transport = &*runtime.transport;
        let table = |left_out: Option<usize>| -> Arc<[*mut u8]> {
            let direct = |pe: usize| transport.direct(pe, segment).filter(|_| Some(pe) != left_out);
            members
                .iter()
                .map(|&pe| direct(pe as usize).map_or(std::ptr::null_mut(), Window::as_ptr))
                .collect()
        };
        let all = table(None);
        Self {
            for_reads: if runtime.has_network { table(Some(transport.pe())) } else { all.clone() },
            all,
        }
    }

    fn uniform(all: Arc<[*mut u8]>) -> Self {
        Self { for_reads: all.clone(), all }
    }

    /// Where `len` bytes at `offset` of the segment start for each member. It is null for a peer that has no direct path.
    pub(super) fn of_part(
        transport: &dyn Transport,
        members: &[u32],
        segment: Segment,
        offset: u64,
        len: usize,
    ) -> Self {
        let part = |&pe: &u32| {
            let is_own = pe as usize == transport.pe();
            let memory = if is_own {
                transport.local(segment)
            } else {
                transport.direct(pe as usize, segment)
            };
            Some(memory?.part(offset, len as u64).ok()?.as_ptr())
        };
        Self::uniform(members.iter().map(|pe| part(pe).unwrap_or_default()).collect())
    }

    /// For a region on which everything must go through the transport.
    pub(super) fn none(members: usize) -> Self {
        Self::uniform(vec![std::ptr::null_mut(); members].into())
    }

    #[inline(always)]
    pub(crate) fn as_slice(&self) -> &[*mut u8] {
        &self.all
    }

    /// The table for gets and fetches, with which a program may poll. It has as many entries. In a job with a network it
    /// lacks this PE, so that a read of its own memory leaves the inlined path and can serve its peers.
    #[inline(always)]
    pub(crate) fn for_reads(&self) -> &[*mut u8] {
        &self.for_reads
    }
}
