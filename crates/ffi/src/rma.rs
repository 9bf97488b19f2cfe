//! Puts and gets: contiguous, strided and with a signal.
//!
//! The entry points in `generated.rs` call these functions. The generic ones only turn elements into bytes, so that all
//! types share one copy of the code.

use crate::address::{bytes, is_constant, window};
use crate::argument::refuse;
use crate::context::{By, ContextHandle, Route};
use isomem::raw::{Op, Window};
use isomem::{Result, Signal};
use std::ffi::c_int;

/// Where a transfer writes, where it reads, and how many bytes.
#[derive(Clone, Copy)]
pub struct Transfer {
    dest: *mut u8,
    source: *const u8,
    len: usize,
}

#[inline(always)]
pub fn transfer<T>(dest: *mut T, source: *const T, count: usize) -> Transfer {
    Transfer { dest: dest.cast(), source: source.cast(), len: bytes::<T>(count) }
}

/// Blocks that lie a stride apart, in bytes.
#[derive(Clone, Copy)]
pub struct Strided {
    first: Transfer,
    strides: [isize; 2],
    blocks: usize,
}

#[inline(always)]
pub fn strided<T>(
    dest: *mut T,
    source: *const T,
    strides: [isize; 2],
    block: usize,
    blocks: usize,
) -> Strided {
    let strides = strides.map(|stride| stride.saturating_mul(size_of::<T>() as isize));
    Strided { first: transfer(dest, source, block), strides, blocks }
}

impl Strided {
    #[inline(always)]
    fn nth(self, index: usize) -> Transfer {
        let Self { first, strides, .. } = self;
        let index = index.min(isize::MAX as usize) as isize;
        let [dest, source] = strides.map(|stride| stride.saturating_mul(index));
        let (dest, source) =
            (first.dest.wrapping_offset(dest), first.source.wrapping_offset(source));
        Transfer { dest, source, ..first }
    }

    /// Checks that the first and last remote blocks are symmetric. `remote` picks a block's remote address.
    /// Returns where the first block is mapped, if loads and stores reach all blocks from there.
    fn mapped_start(
        self,
        route: Route,
        remote: fn(Transfer) -> *const u8,
    ) -> Result<Option<*mut u8>> {
        let locate = |index| route.job.locate(remote(self.nth(index)).addr(), self.first.len);
        let (first, last) = (locate(0)?, locate(self.blocks - 1)?);
        Ok(route.direct(first).filter(|_| first.segment == last.segment))
    }

    /// Copies with loads and stores.
    unsafe fn copy(self) -> Result<()> {
        let Transfer { dest, source, len } = self.first;
        // SAFETY: the crate's contract, and `window` refuses null pointers.
        unsafe {
            window(dest, len).and(window(source, len))?;
            for Transfer { dest, source, len } in (0..self.blocks).map(|index| self.nth(index)) {
                Window::from_raw(dest, len).write(Window::from_raw(source.cast_mut(), len).bytes());
            }
        }
        Ok(())
    }

    fn is_empty(self) -> bool {
        self.blocks == 0 || self.first.len == 0
    }
}

#[inline(always)]
unsafe fn write(route: Route, by: By, Transfer { dest, source, len }: Transfer) -> Result<()> {
    if len == 0 {
        return Ok(());
    }
    let to = route.job.locate(dest.addr(), len)?;
    // SAFETY: the crate's contract.
    unsafe { route.send(by, &Op::Put { to, data: window(source, len)?.bytes() }, Window::EMPTY) }
}

#[inline(always)]
unsafe fn read(route: Route, by: By, Transfer { dest, source, len }: Transfer) -> Result<()> {
    if len == 0 {
        return Ok(());
    }
    // SAFETY: the crate's contract, and constants can be read.
    unsafe {
        match route.job.locate(source.addr(), len) {
            Ok(from) => route.send(by, &Op::Get { from, len: len as u64 }, window(dest, len)?),
            Err(error) if !is_constant(source.addr(), len) => Err(error),
            Err(_) => {
                window(dest, len)?.write(window(source, len)?.bytes());
                Ok(())
            }
        }
    }
}

#[inline(never)]
pub unsafe fn put(ctx: ContextHandle, by: By, transfer: Transfer, pe: c_int) -> Result<()> {
    // SAFETY: the crate's contract.
    unsafe { write(ctx.route(pe)?, by, transfer) }
}

#[inline(never)]
pub unsafe fn get(ctx: ContextHandle, by: By, transfer: Transfer, pe: c_int) -> Result<()> {
    // SAFETY: the crate's contract.
    unsafe { read(ctx.route(pe)?, by, transfer) }
}

#[inline(always)]
pub fn put_one<T>(ctx: ContextHandle, dest: *mut T, value: T, pe: c_int) -> Result<()> {
    // SAFETY: the value lives until the put returns.
    unsafe { put(ctx, By::Return, transfer(dest, &value, 1), pe) }
}

#[inline(always)]
pub fn get_one<T: isomem::Element>(ctx: ContextHandle, source: *const T, pe: c_int) -> Result<T> {
    let mut value = T::new_zeroed();
    // SAFETY: the value lives until the get returns, and any bytes are an element.
    unsafe { get(ctx, By::Return, transfer(&mut value, source, 1), pe) }.map(|()| value)
}

#[inline(never)]
pub unsafe fn put_strided(ctx: ContextHandle, all: Strided, pe: c_int) -> Result<()> {
    let route = ctx.route(pe)?;
    if all.is_empty() {
        return Ok(());
    }
    // SAFETY: the crate's contract, and `mapped_start` has checked the mapped range.
    unsafe {
        match all.mapped_start(route, |block| block.dest)? {
            Some(dest) => Strided { first: Transfer { dest, ..all.first }, ..all }.copy(),
            None => (0..all.blocks).try_for_each(|index| write(route, By::Return, all.nth(index))),
        }
    }
}

#[inline(never)]
pub unsafe fn get_strided(ctx: ContextHandle, all: Strided, pe: c_int) -> Result<()> {
    let route = ctx.route(pe)?;
    if all.is_empty() {
        return Ok(());
    }
    // SAFETY: the crate's contract, `mapped_start` has checked the mapped range, and the quiet ends the gets.
    unsafe {
        // The error may only mean that the source is a constant, which `read` checks.
        if let Ok(Some(source)) = all.mapped_start(route, |block| block.source) {
            return Strided { first: Transfer { source, ..all.first }, ..all }.copy();
        }
        let started = (0..all.blocks).try_for_each(|index| read(route, By::Quiet, all.nth(index)));
        started.and(route.quiet())
    }
}

#[inline(always)]
pub fn signal(word: *mut u64, value: u64, op: c_int) -> (*mut u64, Result<Signal, c_int>) {
    match op {
        0 => (word, Ok(Signal::Set(value))),
        1 => (word, Ok(Signal::Add(value))),
        _ => (word, Err(op)),
    }
}

#[inline(never)]
pub unsafe fn put_signal(
    ctx: ContextHandle,
    by: By,
    Transfer { dest, source, len }: Transfer,
    (word, signal): (*mut u64, Result<Signal, c_int>),
    pe: c_int,
) -> Result<()> {
    let route = ctx.route(pe)?;
    let signal = signal.map_err(|op| {
        refuse!(InvalidArgument, "{op} is neither SHMEM_SIGNAL_SET nor SHMEM_SIGNAL_ADD")
    })?;
    let word = route.job.locate_word(word)?;
    if len == 0 {
        let op = Op::Atomic { at: word, update: signal.into(), fetch: false };
        return route.run(&op, Window::EMPTY).map(|()| route.wake());
    }
    let to = route.job.locate(dest.addr(), len)?;
    // SAFETY: the crate's contract.
    unsafe {
        let data = window(source, len)?.bytes();
        route.send(by, &Op::PutSignal { to, data, word, signal }, Window::EMPTY)
    }
}
