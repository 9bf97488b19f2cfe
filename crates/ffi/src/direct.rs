//! The tables from which the header's inline code finds other PEs' memory. See `isomem/direct.h`.

use crate::locked;
use isomem::World;
use isomem::raw::{Image, Memory, Segment};
use std::ffi::c_int;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::Ordering::{Relaxed, Release};
use std::sync::atomic::{AtomicI32, AtomicPtr, AtomicUsize};

/// `ISOMEM_LAYOUT`. It changes with anything that inline code reads: this table, or the head of a context.
pub const LAYOUT: c_int = 1;

#[repr(C)]
struct Span {
    start: AtomicUsize,
    len: AtomicUsize,
    /// Where the span is mapped for each PE, or 0.
    bases: AtomicPtr<usize>,
}

/// `struct isomem_direct_table`. While the table is closed, `pes` is 0, and so every inline op calls the library.
#[repr(C, align(64))]
struct Table {
    pes: AtomicUsize,
    my_pe: AtomicI32,
    quiet_is_a_fence: AtomicI32,
    heap: Span,
    globals: Span,
}

#[unsafe(export_name = "isomem_direct")]
// SAFETY: it consists of atomic integers and pointers.
static TABLE: Table = unsafe { std::mem::zeroed() };

/// The same for the gets and fetches that wait for their value. In a job with a network it lacks this PE's own memory.
#[unsafe(export_name = "isomem_direct_reads")]
// SAFETY: as above.
static READS: Table = unsafe { std::mem::zeroed() };

/// Owns what the spans point to, until the next job.
static BASES: Mutex<Vec<Vec<usize>>> = Mutex::new(Vec::new());

/// Where each PE has `segment` in this process, or 0. This PE's own globals are where the program has them.
fn base(world: &World, memory: &Memory, segment: Segment, pe: usize) -> usize {
    let mapped = memory.segment(segment).and_then(|all| all.direct_ptr(pe));
    match mapped {
        Some(_) if segment == Segment::GLOBALS && pe == world.pe() => Image::get().data().start,
        _ => mapped.map_or(0, <*mut u8>::expose_provenance),
    }
}

/// Fills the tables. `extent` gives the addresses of a segment that are symmetric now.
pub fn open(world: &World, memory: &Memory, extent: impl Fn(Segment) -> Range<usize>) {
    let mut kept = locked(&BASES);
    kept.clear();
    for (table, is_for_reads) in [(&TABLE, false), (&READS, true)] {
        for (span, segment) in [(&table.heap, Segment::WORLD), (&table.globals, Segment::GLOBALS)] {
            let base = |pe| {
                if is_for_reads && !memory.is_read_direct(pe) {
                    0
                } else {
                    base(world, memory, segment, pe)
                }
            };
            let (mut bases, extent) =
                (Vec::from_iter((0..world.size()).map(base)), extent(segment));
            span.start.store(extent.start, Relaxed);
            span.len.store(extent.len(), Relaxed);
            span.bases.store(bases.as_mut_ptr(), Relaxed);
            kept.push(bases);
        }
        table.my_pe.store(world.pe() as c_int, Relaxed);
        table.quiet_is_a_fence.store(memory.is_all_direct().into(), Relaxed);
        table.pes.store(world.size(), Release);
    }
}

pub fn is_open() -> bool {
    TABLE.pes.load(Relaxed) != 0
}

pub fn set_heap_len(len: usize) {
    [&TABLE, &READS].iter().for_each(|table| table.heap.len.store(len, Relaxed));
}

/// Sends every inline op to the library. It only stores to atomics, so a fork handler may call it.
pub fn close() {
    for table in [&TABLE, &READS] {
        table.pes.store(0, Relaxed);
        table.quiet_is_a_fence.store(0, Relaxed);
    }
}
