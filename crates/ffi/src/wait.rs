//! Waits and tests on this PE's own words.

use crate::address::{bytes, window};
use crate::argument::refuse;
use crate::atomic;
use crate::context::ContextHandle;
use crate::job::job;
use crate::timeout::wait;
use isomem::raw::Bytes;
use isomem::{Atomic, Compare, Result, Span, Watch};
use std::cell::Cell;
use std::ffi::c_int;
use std::slice;

/// In the order of the `SHMEM_CMP_` constants, which start at 1.
const COMPARISONS: [Compare; 6] =
    [Compare::Eq, Compare::Ne, Compare::Gt, Compare::Ge, Compare::Lt, Compare::Le];
pub const CMP_NE: c_int = 2;

#[inline(always)]
fn comparison(cmp: c_int) -> Result<Compare> {
    let unknown = || refuse!(InvalidArgument, "{cmp} is none of the SHMEM_CMP_ comparisons");
    COMPARISONS.get((cmp as usize).wrapping_sub(1)).copied().ok_or_else(unknown)
}

#[inline(always)]
pub fn words<T: Atomic>(first: *const T, count: usize) -> Result<Span<'static, T>> {
    let job = job()?;
    job.locate_word(first)?;
    Ok(job.view(first.addr(), bytes::<T>(count))?.cast()?.mine())
}

/// Returns what the word then holds.
#[inline(never)]
pub fn until<T: Atomic>(word: *const T, cmp: c_int, value: T) -> Result<T> {
    wait(words(word, 1)?.at(0).until(comparison(cmp)?, value))
}

#[inline(never)]
pub fn test<T: Atomic>(word: *const T, cmp: c_int, value: T) -> Result<c_int> {
    tested(words(word, 1)?.at(0).test(comparison(cmp)?, value)?).map(c_int::from)
}

/// Passes on whether a test found anything.
#[inline(always)]
fn tested(found: bool) -> Result<bool> {
    if !found {
        job()?.memory.pause_if_oversubscribed();
    }
    Ok(found)
}

pub fn signal_fetch(word: *const u64) -> Result<u64> {
    job()?.locate_word(word)?;
    atomic::fetch(ContextHandle::DEFAULT, word, atomic::load(), job()?.world.pe() as c_int)
}

/// What words are compared with.
#[derive(Clone, Copy)]
pub enum Against<T> {
    One(T),
    Each(*const T),
}

/// A condition on many words, and whether to wait for it or only to look.
#[derive(Clone, Copy)]
pub struct Set<T> {
    pub ivars: *const T,
    pub nelems: usize,
    pub status: *const c_int,
    pub cmp: c_int,
    pub against: Against<T>,
    pub block: bool,
}

unsafe fn elements<'a, T>(first: *const T, count: usize) -> Result<&'a [T]> {
    // SAFETY: the crate's contract, and `window` refuses a null pointer.
    unsafe { window(first, bytes::<T>(count)).map(|_| slice::from_raw_parts(first, count)) }
}

impl<T: Atomic> Set<T> {
    /// `None` if there are no words.
    unsafe fn watch(self) -> Result<Option<Watch<'static, T>>> {
        let Self { ivars, nelems, status, cmp, against, .. } = self;
        let compare = job().and_then(|_| comparison(cmp))?;
        if nelems == 0 {
            return Ok(None);
        }
        let words = words(ivars, nelems)?;
        let watch = match against {
            Against::One(value) => words.watch(compare, value),
            // SAFETY: the crate's contract.
            Against::Each(values) => words.watch(compare, unsafe { elements(values, nelems) }?),
        };
        if status.is_null() {
            return Ok(Some(watch));
        }
        // SAFETY: the crate's contract.
        let skipped: Vec<bool> =
            unsafe { elements(status, nelems) }?.iter().map(|&s| s != 0).collect();
        Ok(Some(watch.skipping(&skipped)))
    }

    #[inline(never)]
    pub unsafe fn all(self) -> Result<c_int> {
        // SAFETY: the crate's contract.
        match unsafe { self.watch() }? {
            Some(watch) if self.block => wait(watch.until_all()).map(|()| 1),
            Some(watch) => tested(watch.test_all()?).map(c_int::from),
            None => Ok(1),
        }
    }

    unsafe fn matches(self) -> Result<Vec<usize>> {
        // SAFETY: the crate's contract.
        match unsafe { self.watch() }? {
            Some(watch) if self.block => wait(watch.until_some()),
            Some(watch) => {
                watch.test_some().and_then(|found| tested(!found.is_empty()).and(Ok(found)))
            }
            None => Ok(Vec::new()),
        }
    }

    #[inline(never)]
    pub unsafe fn any(self) -> Result<usize> {
        // SAFETY: the crate's contract.
        Ok(pick(&unsafe { self.matches() }?))
    }

    #[inline(never)]
    pub unsafe fn some(self, indices: *mut usize) -> Result<usize> {
        // SAFETY: the crate's contract: there is room for an index per word.
        unsafe {
            let found = self.matches()?;
            if !found.is_empty() {
                window(indices, size_of_val(&found[..]))?.write(Bytes::of(&found));
            }
            Ok(found.len())
        }
    }
}

/// Any of `indices`, or `SIZE_MAX`. Repeated calls must give each index in the end, in whatever pattern they come.
fn pick(indices: &[usize]) -> usize {
    thread_local!(static STATE: Cell<u64> = const { Cell::new(0) });
    let state = STATE.get();
    STATE.set(state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1));
    indices.get((((state >> 32) * indices.len() as u64) >> 32) as usize).map_or(usize::MAX, |&i| i)
}
