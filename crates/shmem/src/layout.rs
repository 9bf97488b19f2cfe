//! Where each PE's segments lie in the shared file, and how much address space they get.

use crate::mapping::Mapping;
use isomem_core::Segment;
use rustix::process::{Resource, getrlimit};
use std::io;
use std::ops::Range;

/// Segments start at multiples of this, which suits huge pages and any alignment that users ask for.
pub(crate) const GRANULE: usize = 2 << 20;

/// Room for a quarter of a million teams.
const SYNC_RESERVATION: usize = 256 << 30;

/// The file is the control block, then each PE's segments in turn.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    /// Where each segment starts within a PE's part, and where the last one ends.
    bounds: [usize; Segment::HEAPS.len() + 1],
}

impl Layout {
    /// Divides `share` bytes of address space per PE, on machines with at most `ram` bytes.
    pub(crate) fn new(share: usize, ram: usize) -> io::Result<Self> {
        let eighth = share.saturating_sub(3 * GRANULE) / 8 / GRANULE * GRANULE;
        if eighth == 0 {
            return Err(io::Error::other(format!(
                "each PE can reserve only {share} bytes for symmetric memory; raise `ulimit -v` and `ulimit -f`, and after `mlockall` also `ulimit -l`"
            )));
        }
        // Twice the RAM leaves room for gaps between allocations.
        let heap = (2 * ram).next_multiple_of(GRANULE);
        let lens = [
            heap.min(5 * eighth),
            heap.min(eighth),
            heap.min(eighth),
            SYNC_RESERVATION.min(eighth),
        ];
        let mut bounds = [0; Segment::HEAPS.len() + 1];
        for (index, len) in lens.into_iter().enumerate() {
            bounds[index + 1] = bounds[index] + len;
        }
        Ok(Self { bounds })
    }

    /// An odd number of granules, so that equal offsets on two PEs differ in more than their top bits.
    /// AMD's L1 caches take such addresses for one another.
    #[inline]
    pub(crate) fn stride(&self) -> usize {
        self.bounds[Segment::HEAPS.len()] | GRANULE
    }

    pub(crate) fn file_len(&self, pes: usize) -> usize {
        GRANULE + pes * self.stride()
    }

    /// The part of the file that holds `segment` of the machine's PE number `local_rank`.
    #[inline]
    pub(crate) fn range(&self, local_rank: usize, segment: Segment) -> Option<Range<usize>> {
        let bounds = self.bounds.get(segment.0 as usize..)?.first_chunk::<2>()?;
        let part = GRANULE + local_rank * self.stride();
        Some(part + bounds[0]..part + bounds[1])
    }
}

/// How many bytes this process can map for a job while leaving as many to the program.
///
/// Trying is the only way to learn it: `RLIMIT_AS`, `mlockall`, a 39-bit CPU and Valgrind each set a bound.
pub(crate) fn address_budget() -> usize {
    let limit =
        |resource: Resource| getrlimit(resource).current.map_or(usize::MAX, |bytes| bytes as usize);
    let mut len = limit(Resource::As).min(32 << 40);
    while len > GRANULE && Mapping::reserve(len).is_err() {
        len -= len / 4;
    }
    (len / 2).min(limit(Resource::Fsize))
}
