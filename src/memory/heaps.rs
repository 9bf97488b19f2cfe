//! One PE's account of its segments: which ranges are free, and what its allocations take of the machine's memory.

use super::free_list::FreeList;
use super::tables::Tables;
use crate::error::{Error, ErrorKind, Result};
use crate::runtime::{SharedTransport, lock};
use isomem_core::{Location, Segment};
use isomem_shmem::{MemoryBudget, OnDemand};
use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Arc, Mutex};

/// Allocations never share a cache line.
const LINE: usize = 64;
const PAGE: usize = 4 << 10;
/// What transports promise of a segment's start.
const GREATEST_ALIGN: usize = 2 << 20;

/// The pages of small blocks go back to the system in aligned chunks of this length, once all of a chunk is free.
const CHUNK: u64 = 64 << 10;
/// So many free chunks keep their pages, which spares a loop that allocates and frees its page faults.
const CACHED_CHUNKS: usize = 16;

#[derive(Clone, Copy)]
pub(crate) struct Request {
    pub(crate) segment: Segment,
    pub(crate) len: usize,
    pub(crate) element_size: usize,
    pub(crate) align: usize,
    /// How many PEs of this machine allocate as much, and are expected to touch it.
    pub(crate) copies: usize,
    /// Whether this PE takes all those copies from the machine's budget. One PE does, so that two teams that race for
    /// the last of it cannot each get a part, and both fail.
    pub(crate) pays: bool,
    pub(crate) nic_atomics: bool,
    /// How many of the elements are expected to be touched, if not all.
    pub(crate) used: Option<usize>,
}

impl Request {
    /// Part of the sync segment. It does not count against the machine's memory, because most of it is never touched.
    pub(crate) const fn of_library(bytes: usize) -> Self {
        Self {
            segment: Segment::SYNC,
            len: bytes,
            element_size: 1,
            align: 1,
            copies: 0,
            pays: false,
            nic_atomics: false,
            used: None,
        }
    }
}

/// A range that has been taken. Free ranges are always zero.
#[derive(Clone)]
pub(crate) struct Block {
    segment: Segment,
    range: Range<u64>,
    /// What this PE took from the budget for it.
    paid: u64,
    /// What the first member on this machine took for all of them, if the block is known to be at one offset on every member.
    paid_by_first: Option<u64>,
    /// Whether the NIC applies its atomics.
    pub(crate) offloaded: bool,
}

impl Block {
    /// The same block, of which it is not known that the other members have it too.
    pub(crate) fn unconfirmed(self) -> Self {
        Self { paid_by_first: None, ..self }
    }

    pub(crate) fn location(&self) -> Location {
        Location { segment: self.segment, offset: self.range.start }
    }
}

pub(crate) struct Heaps {
    transport: SharedTransport,
    pub(crate) budget: Arc<MemoryBudget>,
    pub(crate) on_demand: OnDemand,
    pub(crate) tables: Tables,
    state: Mutex<State>,
}

struct State {
    free: [FreeList; Segment::HEAPS.len()],
    /// Chunks that became free with their pages in place, the oldest first.
    cached_chunks: VecDeque<Location>,
    /// The blocks of dropped [`Own`](crate::Own) allocations, which peers may still be reading, the oldest first.
    retired: VecDeque<Block>,
    /// How many blocks have ever been retired.
    retirements: u64,
}

impl Heaps {
    pub(crate) fn new(
        transport: SharedTransport,
        budget: Arc<MemoryBudget>,
        on_demand: OnDemand,
    ) -> Self {
        let free = Segment::HEAPS.map(|segment| {
            FreeList::new(transport.local(segment).map_or(0, |all| all.len() as u64))
        });
        let (cached_chunks, retired) = Default::default();
        let state = Mutex::new(State { free, cached_chunks, retired, retirements: 0 });
        Self { transport, budget, on_demand, tables: Tables::default(), state }
    }

    /// Takes the lowest block at or after `floor`, and makes it reachable for peers.
    pub(crate) fn take(&self, request: Request, floor: u64) -> Result<Block> {
        let Request { segment, len, element_size, align, copies, pays, nic_atomics, used } =
            request;
        if !align.is_power_of_two() || align > GREATEST_ALIGN {
            let message =
                format_args!("alignment {align} is not a power of two up to {GREATEST_ALIGN}");
            return Err(Error::new(ErrorKind::InvalidArgument, message));
        }
        let bytes = len as u128 * element_size as u128;
        let refuse = |why: std::fmt::Arguments<'_>| {
            Error::new(ErrorKind::OutOfMemory, format_args!("cannot allocate {bytes} bytes: {why}"))
        };
        if copies > 0 {
            self.free_retired(u64::MAX);
        }

        let touched = used.map_or(bytes, |used| used as u128 * element_size as u128);
        let (cost, limit) = (touched.saturating_mul(copies as u128), self.budget.limit());
        // A PE that does not pay still refuses what can never fit, and `bytes` must fit a word from here on.
        let paid = if used.is_some() && bytes > isize::MAX as u128 {
            bytes.max(cost)
        } else if pays || cost > limit.into() {
            cost
        } else {
            0
        };
        self.budget.take(paid).map_err(|total| {
            refuse(format_args!(
                "the PEs of this machine would hold {total}, and its memory is {limit}"
            ))
        })?;
        let padded = (bytes as usize).max(1).next_multiple_of(LINE);
        let align = align.max(if padded >= 16 * PAGE { PAGE } else { LINE });
        let range =
            lock(&self.state).free[segment.0 as usize].take(floor, padded as u64, align as u64);
        let Some(range) = range else {
            self.budget.give_back(paid as u64);
            return Err(refuse(format_args!(
                "the address space reserved for it is used up (see `ulimit -v`)"
            )));
        };

        let paid_by_first = Some(if used.is_some() { 0 } else { cost as u64 });
        let block = Block { segment, range, paid: paid as u64, paid_by_first, offloaded: false };
        if let Err(cause) = self.transport.grow(segment, block.range.end) {
            self.give_back_untouched(block);
            return Err(refuse(format_args!("{cause}")));
        }
        if nic_atomics { self.offload_atomics(block) } else { Ok(block) }
    }

    /// Gives the atomics on a new block to the NIC, if the job has one. On an error the block is freed.
    fn offload_atomics(&self, block: Block) -> Result<Block> {
        match self.transport.offload_atomics(block.segment, block.range.clone(), true) {
            Ok(offloaded) => Ok(Block { offloaded, ..block }),
            Err(cause) => {
                self.give_back_untouched(block);
                Err(cause.into())
            }
        }
    }

    pub(crate) fn clear(&self, block: &Block) -> Result<()> {
        Ok(self.transport.clear(block.segment, block.range.clone())?)
    }

    /// Frees a block that nobody will write again. One that cannot be zeroed stays out of use.
    pub(crate) fn give_back(&self, block: Block) {
        if self.clear(&block).is_ok() {
            let (segment, range) = (block.segment, block.range.clone());
            self.give_back_untouched(block);
            self.trim(segment, range);
        }
    }

    /// Does for the `lost` among a block's `members` what they can no longer do: gives back their pages, and what they have paid.
    pub(super) fn give_back_for_lost(&self, block: &Block, members: &[u32], lost: &[u32]) {
        let Some(paid) = block.paid_by_first.filter(|_| !lost.is_empty()) else { return };
        let here = members.iter().filter(|&&pe| self.budget.includes(pe as usize));
        let first_survivor = here.clone().enumerate().find(|(_, pe)| !lost.contains(pe));
        let Some((place, _)) =
            first_survivor.filter(|&(_, &pe)| pe as usize == self.transport.pe())
        else {
            return;
        };
        self.budget.give_back(if place > 0 { paid } else { 0 });
        for &pe in here.filter(|pe| lost.contains(pe)) {
            self.on_demand.clear(pe as usize, block.segment, block.range.clone());
        }
    }

    pub(crate) fn give_back_untouched(&self, block: Block) {
        if block.offloaded {
            // Taking a range back cannot fail.
            let _ = self.transport.offload_atomics(block.segment, block.range.clone(), false);
        }
        lock(&self.state).free[block.segment.0 as usize].give_back(block.range);
        self.budget.give_back(block.paid);
    }

    /// Clearing a block frees only pages that it covers whole, and none if it is small. This sees to the others.
    fn trim(&self, segment: Segment, freed: Range<u64>) {
        let State { free, cached_chunks, .. } = &mut *lock(&self.state);
        let is_free = |chunk: Location| {
            free[chunk.segment.0 as usize].contains(&(chunk.offset..chunk.offset + CHUNK))
        };
        for edge in [freed.start, freed.end - 1] {
            let chunk = Location { segment, offset: edge / CHUNK * CHUNK };
            if is_free(chunk) && !cached_chunks.contains(&chunk) {
                cached_chunks.push_back(chunk);
            }
        }
        let surplus = cached_chunks.len().saturating_sub(CACHED_CHUNKS);
        // The lock keeps each chunk free meanwhile.
        for chunk in cached_chunks.drain(..surplus).filter(|&chunk| is_free(chunk)) {
            let _ = self.transport.clear(chunk.segment, chunk.offset..chunk.offset + CHUNK);
        }
    }

    /// Keeps a block as it is until [`free_retired`](Self::free_retired), or this PE's next allocation.
    pub(crate) fn retire(&self, block: Block) {
        let mut state = lock(&self.state);
        state.retired.push_back(block);
        state.retirements += 1;
    }

    /// How many blocks have been retired so far.
    pub(crate) fn retirements(&self) -> u64 {
        lock(&self.state).retirements
    }

    /// Frees what is left of the first `count` blocks to have been retired. Returns whether later ones remain.
    pub(crate) fn free_retired(&self, count: u64) -> bool {
        let mut state = lock(&self.state);
        let later = state.retirements.saturating_sub(count) as usize;
        let due = state.retired.len().saturating_sub(later);
        let (blocks, any_remain) =
            (Vec::from_iter(state.retired.drain(..due)), !state.retired.is_empty());
        drop(state);
        blocks.into_iter().for_each(|block| self.give_back(block));
        any_remain
    }
}
