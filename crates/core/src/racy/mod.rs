//! Access to memory that other PEs and threads may write at the same moment.
//!
//! Rust's memory model forbids two things that symmetric memory needs: a `memcpy` that races with
//! a write, and racing atomics of different widths on the same bytes. CPUs allow both: a copy may
//! tear, and an aligned atomic stays atomic. This module bridges the gap.
//!
//! # Why this is sound
//!
//! Rust code never loads from or stores to shared bytes itself, and makes no reference to them.
//! Each access is either inline assembly, or a call through a function pointer that has passed
//! through inline assembly (see [`opaque`]). The compiler can see into neither. It has to treat
//! both like a foreign function, which may do anything that some Rust code could have done with
//! the same pointers.
//!
//! Such Rust code exists. A copy stands for one relaxed `AtomicU8` load and store per byte. An
//! atomic of any width stands for the same byte accesses, made under one global lock. All accesses
//! of this model are atomic and one byte wide, so there is no data race and no mixing of widths, and
//! every outcome on the CPU is one that the model allows. A torn value is harmless, because every
//! bit pattern is a valid [`Element`].
//!
//! A routine behind [`opaque`] is compiled alone, as the C library's `memmove` is. Its machine code
//! behaves as the model says, provided that no address and no loop bound in it depends on the data.
//!
//! # Ordering
//!
//! An atomic load acquires, a store releases, and a read-modify-write does both. Copies are
//! unordered, except by [`acquire_fence`], [`release_fence`] and [`full_fence`].
//!
//! # What callers promise
//!
//! The memory stays mapped during the call, and no Rust reference to it is in use on any other
//! thread. Where the target has no atomics of some width, nothing else accesses that word meanwhile.

#[cfg(any(not(target_arch = "x86_64"), isomem_tsan))]
mod portable;
#[cfg(all(target_arch = "x86_64", not(isomem_tsan)))]
mod x86_64;

#[cfg(any(not(target_arch = "x86_64"), isomem_tsan))]
use portable as arch;
#[cfg(all(target_arch = "x86_64", not(isomem_tsan)))]
use x86_64 as arch;

use crate::Element;
use core::ffi::c_void;
use core::mem::{MaybeUninit, transmute, transmute_copy};

pub use arch::{full_fence, prefetch, prefetch_for_store};

/// A bitwise op.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub enum Logic {
    And,
    Or,
    Xor,
}

impl Logic {
    #[inline(always)]
    pub(crate) const fn of(self, left: u64, right: u64) -> u64 {
        match self {
            Self::And => left & right,
            Self::Or => left | right,
            Self::Xor => left ^ right,
        }
    }
}

/// The atomic instructions of one width. Each needs an aligned `at` and the module's promise.
#[allow(clippy::missing_safety_doc)]
pub trait Word: Element + Eq + Into<u64> {
    /// The low bits of `value`.
    fn truncate(value: u64) -> Self;
    /// Reads the word.
    unsafe fn load(at: *mut Self) -> Self;
    /// Writes the word.
    unsafe fn store(at: *mut Self, value: Self);
    /// Writes the word, and returns its previous value.
    unsafe fn swap(at: *mut Self, value: Self) -> Self;
    /// Writes `new` if the word is `expected`, and returns its previous value.
    unsafe fn compare_exchange(at: *mut Self, expected: Self, new: Self) -> Self;
    /// Adds with wrapping, and returns the previous value.
    unsafe fn fetch_add(at: *mut Self, value: Self) -> Self;
    /// Applies a bitwise op. Without a result, x86-64 needs no loop for it.
    unsafe fn apply(at: *mut Self, logic: Logic, value: Self);

    /// The value, zero-extended.
    #[inline(always)]
    fn extend(self) -> u64 {
        self.into()
    }

    /// Replaces the word with `map` of it in a compare-exchange loop, and returns its previous value.
    #[inline(always)]
    unsafe fn fetch_map(at: *mut Self, map: impl Fn(Self) -> Self) -> Self {
        // SAFETY: the caller vouches for `at`.
        let mut old = unsafe { Self::load(at) };
        loop {
            // SAFETY: as above.
            let seen = unsafe { Self::compare_exchange(at, old, map(old)) };
            if seen == old {
                return old;
            }
            old = seen;
        }
    }
}

/// Returns `function`, but the compiler no longer knows which function that is.
#[inline(always)]
pub fn opaque(mut function: *const ()) -> *const () {
    #[allow(clippy::pointers_in_nomem_asm_block)] // It points to code, which nothing writes.
    // SAFETY: the assembly is a comment.
    unsafe {
        core::arch::asm!("/* {0} */", inout(reg) function, options(pure, nomem, nostack, preserves_flags));
    }
    function
}

/// Copies `len` bytes. The ranges may overlap, and either may be written by others meanwhile.
///
/// # Safety
/// Both ranges are valid for `len` bytes, under the module's promise.
#[inline(always)]
pub unsafe fn copy(from: *const u8, to: *mut u8, len: usize) {
    // SAFETY: the caller vouches for the ranges.
    unsafe {
        // ThreadSanitizer sees no assembly and minds a racing `memmove`, so it is given the model itself.
        if cfg!(isomem_tsan) {
            return match (from.addr() | to.addr() | len).trailing_zeros() {
                0 => copy_words::<u8>(from.cast(), to.cast(), len),
                1 => copy_words::<u16>(from.cast(), to.cast(), len / 2),
                2 => copy_words::<u32>(from.cast(), to.cast(), len / 4),
                _ => copy_words::<u64>(from.cast(), to.cast(), len / 8),
            };
        }
        // `memmove` stores such a word twice. The second store could undo the target's reset of a flag.
        if len == 8 {
            write(to.cast::<u64>(), read(from.cast::<u64>()));
        } else if len == 4 {
            write(to.cast::<u32>(), read(from.cast::<u32>()));
        } else if len == 2 {
            write(to.cast::<u16>(), read(from.cast::<u16>()));
        } else if cfg!(target_arch = "x86_64") && len > PIECE {
            copy_long(from, to, len);
        } else if len != 0 {
            move_bytes(from, to, len);
        }
    }
}

unsafe fn copy_words<W: Element>(from: *const W, to: *mut W, count: usize) {
    // SAFETY: the promise made to `copy`.
    let word = |index: usize| unsafe { write(to.add(index), read(from.add(index))) };
    if to.cast_const() < from { (0..count).for_each(word) } else { (0..count).rev().for_each(word) }
}

/// The longest copy for which glibc never uses `rep movsb`.
const PIECE: usize = 2048;

/// On AMD's Zen 3, `rep movsb` is 20 times slower when the target lies up to 31 bytes after the source in its page.
/// That is where the allocator puts two large buffers, or one of them and a region.
#[inline(never)]
unsafe fn copy_long(from: *const u8, to: *mut u8, len: usize) {
    let lead = to.addr().wrapping_sub(from.addr());
    // SAFETY: the promise made to `copy`. Pieces go forwards, which is right unless the target starts in the source.
    unsafe {
        if !(1..32).contains(&(lead % 4096)) || lead < len {
            return move_bytes(from, to, len);
        }
        for start in (0..len).step_by(PIECE) {
            move_bytes(from.add(start), to.add(start), PIECE.min(len - start));
        }
    }
}

#[inline(always)]
unsafe fn move_bytes(from: *const u8, to: *mut u8, len: usize) {
    type Memmove = unsafe extern "C" fn(*mut c_void, *const c_void, usize) -> *mut c_void;
    unsafe extern "C" {
        // `core` needs this symbol too, so every target has it.
        fn memmove(to: *mut c_void, from: *const c_void, len: usize) -> *mut c_void;
    }
    // SAFETY: the promise made to `copy`, and `opaque` returns the function that it was given.
    unsafe {
        transmute::<*const (), Memmove>(opaque(memmove as *const ()))(to.cast(), from.cast(), len);
    }
}

/// Reads one element, which need not be aligned.
///
/// # Safety
/// `from` is valid for a `T`, under the module's promise.
#[inline(always)]
pub unsafe fn read<T: Element>(from: *const T) -> T {
    let at = from.cast_mut();
    // SAFETY: each arm reads exactly the bytes of a `T`, and any bytes are a valid `T`.
    unsafe {
        match size_of::<T>() {
            1 => transmute_copy(&arch::read::<u8>(at.cast())),
            2 => transmute_copy(&arch::read::<u16>(at.cast())),
            4 => transmute_copy(&arch::read::<u32>(at.cast())),
            8 => transmute_copy(&arch::read::<u64>(at.cast())),
            len => {
                let mut value = MaybeUninit::<T>::uninit();
                copy(from.cast(), value.as_mut_ptr().cast(), len);
                value.assume_init()
            }
        }
    }
}

/// Writes one element, which need not be aligned.
///
/// # Safety
/// `to` is valid for a `T`, under the module's promise.
#[inline(always)]
pub unsafe fn write<T: Element>(to: *mut T, value: T) {
    // SAFETY: each arm writes exactly the bytes of a `T`, which has no padding.
    unsafe {
        match size_of::<T>() {
            1 => arch::write::<u8>(to.cast(), transmute_copy(&value)),
            2 => arch::write::<u16>(to.cast(), transmute_copy(&value)),
            4 => arch::write::<u32>(to.cast(), transmute_copy(&value)),
            8 => arch::write::<u64>(to.cast(), transmute_copy(&value)),
            len => copy((&raw const value).cast(), to.cast(), len),
        }
    }
}

/// Orders earlier reads before all later accesses.
#[inline(always)]
pub fn acquire_fence() {
    core::sync::atomic::fence(core::sync::atomic::Ordering::Acquire);
}

/// Makes earlier writes visible before later ones.
#[inline(always)]
pub fn release_fence() {
    core::sync::atomic::fence(core::sync::atomic::Ordering::AcqRel);
}

#[cfg(test)]
mod tests {
    #[test]
    fn long_copies_are_right_at_every_distance() {
        let before: [u8; 24_000] = core::array::from_fn(|index| (index % 251) as u8);
        for to in [0, 16, 4112, 8192, 8193, 8208, 12_304, 16_400] {
            let (mut found, mut due) = (before, before);
            due.copy_within(8192..13_001, to);
            let start = found.as_mut_ptr();
            // SAFETY: both ranges lie in `found`.
            unsafe { super::copy(start.add(8192), start.add(to), 4809) };
            assert!(found == due, "to {to}");
        }
    }
}
