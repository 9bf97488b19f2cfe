//! The contexts of posted work, and what each one stands for.

use super::NicAtomic;
use crate::sys::fi_context2;
use arrayvec::ArrayVec;
use isomem_core::Window;
use std::cell::UnsafeCell;
use std::ffi::c_void;
use std::mem::MaybeUninit;

/// How much work may be posted at once.
pub const SLOTS: usize = 1024;

/// [`SLOTS`] contexts, each with a `T` while it is in use, and with room for an atomic's operands.
///
/// Some providers keep their own state in the context (`FI_CONTEXT2`), so they never move.
pub struct Slots<T> {
    contexts: Box<[UnsafeCell<MaybeUninit<fi_context2>>]>,
    operands: Box<[UnsafeCell<[u64; NicAtomic::ROOM / 8]>]>,
    values: Box<[Option<T>]>,
    free: ArrayVec<u16, SLOTS>,
}

impl<T> Slots<T> {
    pub fn new() -> Self {
        Self {
            contexts: (0..SLOTS).map(|_| UnsafeCell::new(MaybeUninit::zeroed())).collect(),
            operands: (0..SLOTS).map(|_| UnsafeCell::default()).collect(),
            values: (0..SLOTS).map(|_| None).collect(),
            free: (0..SLOTS as u16).rev().collect(),
        }
    }

    /// The slot that [`occupy`](Self::occupy) would take.
    pub fn vacant(&self) -> Option<usize> {
        self.free.last().map(|&slot| slot.into())
    }

    pub fn context(&self, slot: usize) -> *mut fi_context2 {
        self.contexts[slot].get().cast()
    }

    /// [`NicAtomic::ROOM`] bytes for each slot.
    pub fn operands(&self) -> Window<'_> {
        // SAFETY: the bytes are all inside cells, and nothing makes a reference to them.
        unsafe {
            Window::from_raw(self.operands.as_ptr().cast_mut().cast(), SLOTS * NicAtomic::ROOM)
        }
    }

    pub fn occupy(&mut self, value: T) {
        self.values[usize::from(self.free.pop().expect("a slot is vacant"))] = Some(value);
    }

    /// Frees the slot of `context`. Providers also report errors with contexts of their own, or none.
    pub fn vacate(&mut self, context: *mut c_void) -> Option<(usize, T)> {
        let offset = context.addr().wrapping_sub(self.contexts.as_ptr().addr());
        let slot = offset / size_of::<fi_context2>();
        let value = self.values.get_mut(slot)?.take()?;
        self.free.push(slot as u16);
        Some((slot, value))
    }
}
