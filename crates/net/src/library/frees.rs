//! Keeps memory valid that a library frees too early.

use super::imports::{Redirection, apply};
use std::cell::Cell;
use std::ffi::{CStr, c_void};
use std::ptr::null_mut;

type Blocks = Vec<*mut c_void>;

thread_local! {
    /// It has no destructor, since libraries also close while a thread exits.
    static POSTPONED: Cell<*mut Blocks> = const { Cell::new(null_mut()) };
}

/// Runs `work`. What the libraries whose file names contain one of `names` free on this thread meanwhile is freed only afterwards.
pub fn postponing_frees(names: &[&str], work: impl FnOnce()) {
    let replacement = &|name: &CStr| (name == c"free").then_some(free as *const () as usize);
    // SAFETY: the wrapper has the signature of `free`. Loading has shown that the tables can be changed.
    let _ = unsafe { apply(Redirection { names, replacement }) };
    // It is on the heap, so that a panic leaves no dangling pointer behind.
    let outer = POSTPONED.replace(Box::into_raw(Box::default()));
    work();
    // SAFETY: it is the box from above, and the library has given up each of its blocks.
    unsafe { Box::from_raw(POSTPONED.replace(outer)).into_iter().for_each(|it| libc::free(it)) };
}

unsafe extern "C" fn free(block: *mut c_void) {
    // SAFETY: the list is this thread's, and lives while it is set. The library vouches for the block.
    unsafe {
        match POSTPONED.get().as_mut() {
            Some(postponed) => postponed.push(block),
            None => libc::free(block),
        }
    }
}
