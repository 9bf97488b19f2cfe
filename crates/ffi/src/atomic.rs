//! Atomic ops.

use crate::address::{is_constant, window};
use crate::context::{By, ContextHandle, Route};
use crate::rma;
use isomem::raw::{AtomicOp, Op, Update, Window};
use isomem::{Atomic, Result};
use std::ffi::c_int;

/// An op with its operand, and what a compare-exchange expects.
#[derive(Clone, Copy)]
pub struct Change<T>(pub AtomicOp, pub T, pub T);

#[inline(always)]
pub fn by<T: Atomic>(op: AtomicOp, operand: T) -> Change<T> {
    Change(op, operand, operand)
}

#[inline(always)]
pub fn load<T: Atomic>() -> Change<T> {
    by(AtomicOp::Load, T::new_zeroed())
}

#[inline(always)]
pub fn exchange<T>(expected: T, new: T) -> Change<T> {
    Change(AtomicOp::CompareExchange, new, expected)
}

impl<T: Atomic> From<Change<T>> for Update {
    #[inline(always)]
    fn from(Change(op, operand, expected): Change<T>) -> Self {
        match op {
            AtomicOp::CompareExchange => Self::compare_exchange(expected, operand),
            _ => Self::new(op, operand),
        }
    }
}

#[inline(always)]
pub fn update<T: Atomic>(
    ctx: ContextHandle,
    dest: *const T,
    Change(op, operand, _): Change<T>,
    pe: c_int,
) -> Result<()> {
    if try_update(ctx, dest, op, operand, pe) {
        Ok(())
    } else {
        run_update(ctx, dest, op, operand, pe)
    }
}

/// An update of a signal word. Unlike other atomics, it wakes the target.
pub fn signal(ctx: ContextHandle, word: *const u64, change: Change<u64>, pe: c_int) -> Result<()> {
    update(ctx, word, change, pe).and_then(|()| wake(ctx, pe))
}

pub fn wake(ctx: ContextHandle, pe: c_int) -> Result<()> {
    ctx.route(pe).map(Route::wake)
}

/// The fast path to the network. It builds no error and ends in a jump, so it need not save any register.
#[inline(never)]
fn try_update<T: Atomic>(
    ctx: ContextHandle,
    dest: *const T,
    op: AtomicOp,
    operand: T,
    pe: c_int,
) -> bool {
    let Some(route) = ctx.find_route(pe).filter(|_| dest.is_aligned()) else { return false };
    let Some(at) = route.job.find(dest.addr(), size_of::<T>()) else { return false };
    route.try_update(at, Update::new(op, operand))
}

#[inline(never)]
fn run_update<T: Atomic>(
    ctx: ContextHandle,
    dest: *const T,
    op: AtomicOp,
    operand: T,
    pe: c_int,
) -> Result<()> {
    let route = ctx.route(pe)?;
    let at = route.job.locate_word(dest)?;
    route.run(&Op::Atomic { at, update: Update::new(op, operand), fetch: false }, Window::EMPTY)
}

#[inline(never)]
pub unsafe fn fetch_into<T: Atomic>(
    ctx: ContextHandle,
    by: By,
    previous: *mut T,
    dest: *const T,
    change: Change<T>,
    pe: c_int,
) -> Result<()> {
    let route = ctx.route(pe)?;
    // SAFETY: the crate's contract.
    unsafe {
        match route.job.locate_word(dest) {
            Ok(at) => {
                let op = Op::Atomic { at, update: change.into(), fetch: true };
                route.send(by, &op, window(previous, size_of::<T>())?)
            }
            Err(_) if change.0 == AtomicOp::Load && is_constant(dest.addr(), size_of::<T>()) => {
                rma::get(ctx, by, rma::transfer(previous, dest, 1), pe)
            }
            Err(error) => Err(error),
        }
    }
}

#[inline(always)]
pub fn fetch<T: Atomic>(
    ctx: ContextHandle,
    dest: *const T,
    change: Change<T>,
    pe: c_int,
) -> Result<T> {
    let mut previous = T::new_zeroed();
    // SAFETY: the value lives until the op returns.
    unsafe { fetch_into(ctx, By::Return, &mut previous, dest, change, pe) }.map(|()| previous)
}
