//! Keeps a forked child's `exit` out of the driver.
//!
//! Mesa's drivers add an exit handler that joins their threads. A forked child has none of those, and crashes there.
//! No call removes an exit handler, but handlers run in reverse order. So one that is added after the driver's can end
//! the child first.

use super::context::Context;
use isomem_core::process::ForkGeneration;
use std::ffi::{c_int, c_void};
use std::sync::{Arc, Weak};

// These are glibc's. `atexit` files each handler under the first, and the second runs those of one object.
unsafe extern "C" {
    /// Identifies the executable or library that this crate is linked into. It is null in a program that is not PIE.
    static __dso_handle: *mut c_void;
    fn __cxa_finalize(object: *mut c_void);
    fn on_exit(handler: extern "C" fn(c_int, *mut c_void), argument: *mut c_void) -> c_int;
    fn fflush(stream: *mut c_void) -> c_int;
    fn _exit(status: c_int) -> !;
}

type OpenDevice = (ForkGeneration, Weak<Context>);

/// Has each child that is forked while `context` is open skip the driver's exit handlers.
pub(super) fn skip_driver_handlers(context: &Arc<Context>) {
    let device: Box<OpenDevice> = Box::new((ForkGeneration::current(), Arc::downgrade(context)));
    // SAFETY: the handler takes its argument for this box, which is never freed.
    unsafe { on_exit(end_child, Box::into_raw(device).cast()) };
}

extern "C" fn end_child(status: c_int, device: *mut c_void) {
    // SAFETY: the argument is the box from above. `__cxa_finalize` runs the handlers that the program itself added with
    // `atexit`, each once, as `exit` would have. With a null handle it would run the driver's too.
    unsafe {
        let (made_in, context) = &*device.cast::<OpenDevice>();
        if made_in.is_inherited() && context.strong_count() > 0 {
            if !__dso_handle.is_null() {
                __cxa_finalize(__dso_handle);
            }
            fflush(std::ptr::null_mut());
            _exit(status);
        }
    }
}
