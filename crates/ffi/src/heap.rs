//! Which addresses are symmetric: the blocks of the heap, and the executable's globals.

use crate::{direct, locked};
use isomem::Shared;
use isomem::raw::{Image, Memory, Segment};
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

pub struct Heap {
    pub reserved: Range<usize>,
    /// Up to the end of the last allocation.
    len: AtomicUsize,
    globals: Range<usize>,
    /// By the address that the program has, which lies inside where it asked for a greater alignment.
    blocks: Mutex<BTreeMap<usize, Shared<u8>>>,
}

impl Heap {
    pub fn new(memory: &Memory) -> Self {
        let range =
            |all: isomem::View<'_, u8>| all.as_ptr().addr()..all.as_ptr().addr() + all.len();
        Self {
            reserved: memory.segment(Segment::WORLD).map_or(0..0, range),
            len: AtomicUsize::new(0),
            globals: memory.segment(Segment::GLOBALS).map_or(0..0, |_| Image::get().data()),
            blocks: Mutex::default(),
        }
    }

    /// The addresses of `segment` that are symmetric now.
    #[inline(always)]
    pub fn extent(&self, segment: Segment) -> Range<usize> {
        if segment == Segment::GLOBALS {
            return self.globals.clone();
        }
        self.reserved.start..self.reserved.start + self.len.load(Ordering::Relaxed)
    }

    /// The length of the block that the program has at `address`.
    pub fn block_len(&self, address: usize) -> Option<usize> {
        locked(&self.blocks).get(&address).map(|block| end(block) - address)
    }

    /// Lets `change` add or remove blocks, and moves the end of the heap to match.
    pub fn edit<R>(&self, change: impl FnOnce(&mut BTreeMap<usize, Shared<u8>>) -> R) -> R {
        let mut blocks = locked(&self.blocks);
        let outcome = change(&mut blocks);
        let len = blocks.last_key_value().map_or(0, |(_, last)| end(last) - self.reserved.start);
        self.len.store(len, Ordering::Relaxed);
        direct::set_heap_len(len);
        outcome
    }
}

fn end(block: &Shared<u8>) -> usize {
    block.as_ptr().addr() + block.len()
}
