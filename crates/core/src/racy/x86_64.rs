//! The instructions on x86-64, where a plain load acquires and a plain store releases.
//!
//! No block says `nomem` or `readonly`, so each is also a barrier to the compiler.

use super::{Logic, Word};
use core::arch::asm;

// `$m` is the template modifier that names a register of the word's width.
macro_rules! word {
    ($ty:ty, $class:ident, $m:literal, $accumulator:tt) => {
        #[allow(clippy::undocumented_unsafe_blocks)] // Each touches only `at`, for which the caller vouches.
        impl Word for $ty {
            #[inline(always)]
            fn truncate(value: u64) -> Self {
                value as Self
            }

            #[inline(always)]
            unsafe fn load(at: *mut Self) -> Self {
                let value;
                unsafe { asm!(concat!("mov {0", $m, "}, [{1}]"), lateout($class) value, in(reg) at, options(nostack, preserves_flags)) };
                value
            }

            #[inline(always)]
            unsafe fn store(at: *mut Self, value: Self) {
                unsafe { asm!(concat!("mov [{1}], {0", $m, "}"), in($class) value, in(reg) at, options(nostack, preserves_flags)) };
            }

            #[inline(always)]
            unsafe fn swap(at: *mut Self, mut value: Self) -> Self {
                unsafe { asm!(concat!("xchg [{1}], {0", $m, "}"), inout($class) value, in(reg) at, options(nostack, preserves_flags)) };
                value
            }

            #[inline(always)]
            unsafe fn compare_exchange(at: *mut Self, mut expected: Self, new: Self) -> Self {
                unsafe { asm!(concat!("lock cmpxchg [{1}], {0", $m, "}"), in($class) new, in(reg) at, inout($accumulator) expected, options(nostack)) };
                expected
            }

            #[inline(always)]
            unsafe fn fetch_add(at: *mut Self, mut value: Self) -> Self {
                unsafe { asm!(concat!("lock xadd [{1}], {0", $m, "}"), inout($class) value, in(reg) at, options(nostack)) };
                value
            }

            #[inline(always)]
            unsafe fn apply(at: *mut Self, logic: Logic, value: Self) {
                match logic {
                    Logic::And => unsafe { asm!(concat!("lock and [{1}], {0", $m, "}"), in($class) value, in(reg) at, options(nostack)) },
                    Logic::Or => unsafe { asm!(concat!("lock or [{1}], {0", $m, "}"), in($class) value, in(reg) at, options(nostack)) },
                    Logic::Xor => unsafe { asm!(concat!("lock xor [{1}], {0", $m, "}"), in($class) value, in(reg) at, options(nostack)) },
                }
            }
        }
    };
}

word!(u8, reg_byte, "", "al");
word!(u16, reg, ":x", "ax");
word!(u32, reg, ":e", "eax");
word!(u64, reg, ":r", "rax");

#[inline(always)]
pub(super) unsafe fn read<W: Word>(at: *mut W) -> W {
    // SAFETY: the caller vouches for `at`, and `mov` takes any alignment.
    unsafe { W::load(at) }
}

#[inline(always)]
pub(super) unsafe fn write<W: Word>(at: *mut W, value: W) {
    // SAFETY: the caller vouches for `at`, and `mov` takes any alignment.
    unsafe { W::store(at, value) }
}

/// Orders all earlier accesses before all later ones, a store before a load included.
#[inline(always)]
pub fn full_fence() {
    // A locked op is several times cheaper than `mfence`. It goes below the stack pointer so that
    // it does not stall on the caller's own spills.
    // SAFETY: the word is part of this thread's stack, and keeps its value.
    unsafe { asm!("lock or dword ptr [rsp - 64], 0") };
}

/// Starts fetching the cache line at `at`. Any address will do.
#[inline(always)]
pub fn prefetch(at: *const u8) {
    // SAFETY: a prefetch never faults and changes no memory.
    unsafe { core::arch::x86_64::_mm_prefetch::<{ core::arch::x86_64::_MM_HINT_T0 }>(at.cast()) };
}

/// Like [`prefetch`], and takes the line away from other CPUs.
#[inline(always)]
pub fn prefetch_for_store(at: *const u8) {
    // SAFETY: a prefetch never faults and changes no memory.
    unsafe { asm!("prefetchw [{0}]", in(reg) at.addr(), options(nomem, nostack, preserves_flags)) };
}
