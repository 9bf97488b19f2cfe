//! Checks the pointers that C passes. A symmetric address becomes a `Location`, and a local buffer a `Window`.

use crate::argument::refuse;
use crate::job::{Job, job, running};
use isomem::raw::{Image, Location, Segment, Window};
use isomem::{Error, Result, View};
use std::ffi::{c_int, c_void};

/// The bytes of `count` elements. On overflow it gives `usize::MAX`, which every bounds check refuses.
#[inline(always)]
pub fn bytes<T>(count: usize) -> usize {
    count.saturating_mul(size_of::<T>())
}

/// Whether the `len` bytes at `address` are constants of the executable, which every PE has alike.
pub fn is_constant(address: usize, len: usize) -> bool {
    running().is_some_and(Job::is_one_build)
        && Image::get().is_constant(address..address.saturating_add(len))
}

impl Job {
    /// Whether all PEs run one build of one executable, and so have their globals and constants at the same offsets.
    fn is_one_build(&self) -> bool {
        self.memory.segment(Segment::GLOBALS).is_some()
    }

    /// Where the `len` bytes at `address` are, if all are symmetric.
    #[inline(always)]
    pub fn find(&self, address: usize, len: usize) -> Option<Location> {
        let within = |segment| {
            let extent = self.heap.extent(segment);
            (extent.contains(&address) && len <= extent.end - address)
                .then(|| Location { segment, offset: (address - extent.start) as u64 })
        };
        within(Segment::WORLD).or_else(|| within(Segment::GLOBALS))
    }

    /// Like [`find`](Self::find), with an error that says why not.
    #[inline(always)]
    pub fn locate(&self, address: usize, len: usize) -> Result<Location> {
        self.find(address, len).ok_or_else(|| self.not_symmetric(address, len))
    }

    /// Like [`locate`](Self::locate), for a word that atomics work on.
    #[inline(always)]
    pub fn locate_word<T>(&self, word: *const T) -> Result<Location> {
        if !word.is_aligned() {
            return Err(refuse!(
                Misaligned,
                "address {word:p} is not aligned to {}",
                align_of::<T>()
            ));
        }
        self.locate(word.addr(), size_of::<T>())
    }

    /// This PE's `len` bytes at the symmetric `address`.
    #[inline(always)]
    pub fn view(&self, address: usize, len: usize) -> Result<View<'_, u8>> {
        let Location { segment, offset } = self.locate(address, len)?;
        let all = self.memory.segment(segment).expect("a location lies in a segment");
        all.slice(offset as usize..offset as usize + len)
    }

    /// Where `pe` has `at` in this process, if loads and stores reach it.
    pub fn mapped(&self, at: Location, pe: usize) -> Option<*mut u8> {
        Some(self.memory.segment(at.segment)?.direct_ptr(pe)?.wrapping_add(at.offset as usize))
    }

    #[cold]
    fn not_symmetric(&self, address: usize, len: usize) -> Error {
        if let Some(at) = self.find(address, 1) {
            let room = self.heap.extent(at.segment).end - address;
            return refuse!(
                OutOfBounds,
                "the {len} bytes at {address:#x} leave symmetric memory, which ends after {room} of them"
            );
        }
        let why = if self.heap.reserved.contains(&address) {
            "it lies beyond the last block of the symmetric heap"
        } else if is_constant(address, 1) {
            "it is a constant, which only a get may name"
        } else if Image::get().data().contains(&address)
            || Image::get().is_constant(address..address.saturating_add(1))
        {
            "the PEs run different programs or different builds of one, so they share no globals"
        } else {
            "it is neither in the symmetric heap nor a global or static of the executable"
        };
        refuse!(OutOfBounds, "address {address:#x} is not symmetric: {why}")
    }
}

/// The caller's own `len` bytes at `start`.
#[inline(always)]
pub unsafe fn window<'a, T>(start: *const T, len: usize) -> Result<Window<'a>> {
    if start.is_null() || len > isize::MAX as usize {
        return Err(refuse!(InvalidArgument, "there are no {len} bytes at address {start:p}"));
    }
    // SAFETY: the crate's contract. Nothing writes through a window that came from a source.
    Ok(unsafe { Window::from_raw(start.cast_mut().cast(), len) })
}

pub fn accessible(address: *const c_void, pe: c_int) -> Result<c_int> {
    let job = job()?;
    let is_symmetric = job.find(address.addr(), 1).is_some() || is_constant(address.addr(), 1);
    Ok((is_symmetric && (pe as usize) < job.world.size()).into())
}
