//! Replacing an object's table of functions with one that remembers the original.

use crate::memory::Regions;
use crate::require;
use crate::traffic::Traffic;
use isomem_fabric::sys;
use std::sync::{Mutex, MutexGuard};

/// What the objects of one fabric share. It is never freed.
pub struct Shared {
    pub carrier: *mut sys::fi_info,
    pub state: Mutex<State>,
}

#[derive(Default)]
pub struct State {
    pub regions: Regions,
    pub traffic: Traffic,
}

impl Shared {
    pub fn state(&self) -> MutexGuard<'_, State> {
        let state = self.state.try_lock();
        require(state.is_ok(), "FI_THREAD_DOMAIN: one thread at a time uses a domain");
        state.unwrap()
    }
}

#[repr(C)]
pub struct Hooked<T> {
    table: T,
    pub real: T,
    pub shared: &'static Shared,
}

/// Points `slot` to the table that `replace` makes of the one that is there.
pub unsafe fn hook<T: Copy>(
    slot: &mut *mut T,
    shared: &'static Shared,
    replace: impl FnOnce(T) -> T,
) {
    let real = **slot;
    *slot = Box::into_raw(Box::new(Hooked { table: replace(real), real, shared })).cast();
}

/// What [`hook`] put behind `table`.
pub unsafe fn hooked<T>(table: *mut T) -> &'static Hooked<T> {
    &*table.cast()
}
