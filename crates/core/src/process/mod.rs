//! What a transport needs to behave well inside somebody else's Linux process. It takes the feature `std`.
//!
//! The library's threads take none of the program's signals, its descriptors never stand in for a closed standard
//! stream, and a forked child can change nothing of the PE that it was forked from. A step of start-up that fails
//! in one process fails in all.

mod error;
mod fd_passing;
mod fork;
pub mod procfs;
pub mod settings;
mod share;
mod signals;
mod streams;
mod threads;
mod yielding;

pub use error::{Error, Result};
pub use fd_passing::{FdAddress, FdSocket};
pub use fork::{FileId, ForkGeneration, ForkGuard, GuardedFd, close_foreign, open_foreign};
pub use share::{StepFailure, StepOutcome, share};
pub use signals::{
    BlockedSignals, adopt_handler_of, blocks_a_signal, catches_signals, in_signal_handler,
};
pub use streams::ReservedStreams;
pub use threads::{
    adopt_this_thread, adopt_threads_of, is_library_thread, process_id, spawn, thread_id,
};
pub use yielding::try_yield;

use std::cell::Cell;
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::vec::Vec;
use zerocopy::{FromBytes, IntoBytes};

/// What the library has in this process. One lock covers it all, so that a fork can take that lock.
struct Registry {
    threads: Vec<u32>,
    streams: streams::Placeholders,
    guarded: BTreeMap<u64, fork::Resource>,
    next_guard: u64,
}

static REGISTRY: Mutex<Registry> = Mutex::new(Registry {
    threads: Vec::new(),
    streams: streams::Placeholders::NONE,
    guarded: BTreeMap::new(),
    next_guard: 0,
});

std::thread_local! {
    /// The registry's lock, while this thread forks. It has no destructor, since exit handlers may fork too.
    static FORKING: Cell<Option<core::mem::ManuallyDrop<MutexGuard<'static, Registry>>>> = const { Cell::new(None) };
}

fn registry() -> MutexGuard<'static, Registry> {
    watch_forks();
    REGISTRY.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Installs the fork handlers, once.
fn watch_forks() {
    extern "C" fn before() {
        let registry = REGISTRY.lock().unwrap_or_else(PoisonError::into_inner);
        FORKING.set(Some(core::mem::ManuallyDrop::new(registry)));
    }
    extern "C" fn in_parent() {
        drop(FORKING.take().map(core::mem::ManuallyDrop::into_inner));
    }
    extern "C" fn in_child() {
        if let Some(mut registry) = FORKING.take().map(core::mem::ManuallyDrop::into_inner) {
            registry.threads.clear();
            fork::separate_from_parent(&mut registry.guarded);
        }
    }
    static INSTALLED: Once = Once::new();
    // SAFETY: the handlers are functions of this library, and glibc drops them if that is unloaded.
    INSTALLED.call_once(|| unsafe {
        libc::pthread_atfork(Some(before), Some(in_parent), Some(in_child));
    });
}

/// Opens a descriptor on which reading and writing fail with `EBADF`, as they do on a closed one. It gives -1 on an error.
fn open_placeholder() -> core::ffi::c_int {
    // SAFETY: the path is a C string.
    unsafe { libc::open(c"/".as_ptr(), libc::O_PATH | libc::O_CLOEXEC) }
}

/// A value that nobody else can guess. It has at most 256 bytes, which the kernel gives in one call: `getrandom(2)`.
pub fn random<T: FromBytes + IntoBytes>() -> io::Result<T> {
    const { assert!(size_of::<T>() <= 256) };
    let mut value = T::new_zeroed();
    // SAFETY: the pointer and the length are those of the value, for which any bytes are valid.
    let filled =
        unsafe { libc::getrandom(value.as_mut_bytes().as_mut_ptr().cast(), size_of::<T>(), 0) };
    if filled < 0 { Err(io::Error::last_os_error()) } else { Ok(value) }
}

/// Tells the user something on standard error. The line goes in one write, so that those of several PEs do not mix.
pub fn notify(message: core::fmt::Arguments<'_>) {
    let _ = io::stderr().write_all(std::format!("isomem: {message}\n").as_bytes());
}
