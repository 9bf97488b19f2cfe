//! Allocating and freeing blocks of the symmetric heap. Each block is an allocation of the world, or of its survivors.

use crate::argument::refuse;
use crate::job::{Job, job, skips_clean_up};
use crate::locked;
use crate::timeout::with_timeout;
use isomem::{ErrorKind, Max, Result};
use std::ffi::c_void;
use std::ptr::null_mut;

/// The most that an allocation of the world is aligned to.
const WORLD_ALIGNMENT: usize = 2 << 20;

fn not_allocated(block: *mut c_void) -> isomem::Error {
    refuse!(
        InvalidArgument,
        "{block:p} is no block of the symmetric heap: it was freed already, or never allocated"
    )
}

pub fn align(alignment: usize, size: usize) -> Result<*mut c_void> {
    let job = job()?;
    if size == 0 {
        return Ok(null_mut());
    }
    if !alignment.is_power_of_two() {
        return Err(refuse!(InvalidArgument, "the alignment {alignment} is not a power of two"));
    }
    let survivors = locked(&job.survivors).clone();
    let (world, padding) = (
        with_timeout(survivors.as_ref().unwrap_or(&job.world)),
        alignment.saturating_sub(WORLD_ALIGNMENT),
    );
    // The block has one offset on all PEs, so all their heaps must start at such an address.
    if padding > 0 && world.allreduce([job.heap.reserved.start % alignment], Max)? != [0] {
        return Ok(null_mut());
    }
    match world.alloc_aligned::<u8>(size.saturating_add(padding), alignment - padding) {
        Ok(block) => {
            let start = block.as_ptr().map_addr(|start| start.next_multiple_of(alignment));
            job.heap.edit(|blocks| blocks.insert(start.addr(), block));
            Ok(start.cast())
        }
        Err(error) if error.kind() == ErrorKind::OutOfMemory => Ok(null_mut()),
        Err(error) => Err(error),
    }
}

/// Every block is zeroed, and aligned to a cache line.
pub fn malloc(size: usize) -> Result<*mut c_void> {
    align(1, size)
}

pub fn free(block: *mut c_void) -> Result<()> {
    if block.is_null() || skips_clean_up() {
        return Ok(());
    }
    let Job { heap, world, survivors, .. } = job()?;
    let shared =
        heap.edit(|blocks| blocks.remove(&block.addr())).ok_or_else(|| not_allocated(block))?;
    let Some(survivors) = locked(survivors).clone() else {
        return with_timeout(world).free(shared);
    };
    // The block may be an earlier team's, which only a barrier reclaims.
    drop(shared);
    with_timeout(&survivors).barrier()
}

pub fn realloc(old: *mut c_void, size: usize) -> Result<*mut c_void> {
    if old.is_null() {
        return malloc(size);
    }
    let old_size = job()?.heap.block_len(old.addr());
    let kept = size.min(old_size.ok_or_else(|| not_allocated(old))?);
    let new = malloc(size)?;
    if new.is_null() && size > 0 {
        return Ok(new);
    }
    // SAFETY: both are blocks of at least that size. The allocation was a barrier, and so is the free.
    unsafe { new.cast::<u8>().copy_from_nonoverlapping(old.cast(), kept) };
    free(old).map(|()| new)
}
