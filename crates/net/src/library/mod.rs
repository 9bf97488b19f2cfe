//! Makes a network's C library behave as a guest in the process. The endpoints that load one use this.
//!
//! Such libraries open sockets in the middle of any call, without close-on-exec, and keep to themselves that there was no
//! descriptor left. Some install signal handlers, start threads or set environment variables. They have no setting for any
//! of that, so [`redirect`] points their imports of those C functions at the wrappers in `wrappers`.
//!
//! A wrapper differs from the C function only inside a [`Scope`]. A program that also uses the library, as through MPI,
//! keeps its own descriptors and handlers as they are.

mod frees;
mod imports;
mod leaks;
mod wrappers;

pub use frees::postponing_frees;
pub use imports::{intercept, redirect};
pub use wrappers::set_default;

use isomem_core::process::{BlockedSignals, ReservedStreams};
use leaks::LeakSanitizer;
use std::cell::Cell;
use std::marker::PhantomData;
use std::mem::zeroed;
use std::ptr::{null, null_mut};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

thread_local! {
    /// The flag of the [`Caller`] for which this thread is inside a library, or null.
    static CURRENT: Cell<*const AtomicBool> = const { Cell::new(null()) };
}

/// One user of a library, such as an endpoint.
#[derive(Clone, Default)]
pub struct Caller {
    lacked_descriptors: Arc<AtomicBool>,
    /// It is there if the library is known to leak, and the program checks for leaks.
    sanitizer: Option<&'static LeakSanitizer>,
}

/// While it lives, the calls that this thread makes to a library are isomem's. It must not outlive its [`Caller`].
pub struct Scope {
    outer: *const AtomicBool,
    sanitizer: Option<&'static LeakSanitizer>,
    this_thread_only: PhantomData<*mut ()>,
}

impl Caller {
    /// For a library that loses blocks of its own, which nobody else can free. LeakSanitizer is told not to report what
    /// the library allocates in this caller's scopes, so that a program's check shows the program's leaks.
    pub fn of_leaking_library() -> Self {
        Self { sanitizer: LeakSanitizer::find(), ..Self::default() }
    }

    /// For calls that move data. It makes no system call.
    #[inline]
    pub fn enter(&self) -> Scope {
        let outer = CURRENT.replace(Arc::as_ptr(&self.lacked_descriptors));
        if let Some(sanitizer) = self.sanitizer {
            (sanitizer.disable)();
        }
        Scope { outer, sanitizer: self.sanitizer, this_thread_only: PhantomData }
    }

    /// For calls that open things. It also covers the threads and descriptors of a NIC's own libraries.
    pub fn enter_to_open(&self) -> (Scope, ReservedStreams, BlockedSignals) {
        let signals = BlockedSignals::new();
        (self.enter(), ReservedStreams::new(), signals)
    }

    /// Whether a descriptor could not be opened since the flag was last [taken](Self::take_shortage).
    pub fn has_shortage(&self) -> bool {
        self.lacked_descriptors.load(Relaxed)
    }

    /// The same, and it lowers the flag.
    pub fn take_shortage(&self) -> bool {
        self.lacked_descriptors.swap(false, Relaxed)
    }

    /// The caller in whose scope this thread is.
    fn current() -> Option<Self> {
        let flag = CURRENT.get();
        // SAFETY: the pointer is that of a caller's `Arc`, and the caller outlives its scope.
        (!flag.is_null()).then(|| unsafe {
            Arc::increment_strong_count(flag);
            Self { lacked_descriptors: Arc::from_raw(flag), sanitizer: None }
        })
    }
}

impl Scope {
    /// Whether this thread is in one.
    pub fn is_entered() -> bool {
        !CURRENT.get().is_null()
    }
}

impl Drop for Scope {
    #[inline]
    fn drop(&mut self) {
        if let Some(sanitizer) = self.sanitizer {
            (sanitizer.enable)();
        }
        CURRENT.set(self.outer);
    }
}

/// Runs `load`, and then gives the program its signal handlers and its signal stack back.
///
/// A library's initialiser runs before its imports can be redirected. That of UCX takes over several signals, as does one
/// that Debian's libfabric pulls in.
pub fn keeping_signal_handlers<T>(load: impl FnOnce() -> T) -> T {
    use libc::{SIGABRT, SIGBUS, SIGFPE, SIGHUP, SIGILL, SIGINT, SIGSEGV, SIGTERM};
    // SAFETY: zeros are valid for the structures. The first calls only fill them in, and the last put back what the process had.
    unsafe {
        let saved =
            [SIGHUP, SIGINT, SIGTERM, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT].map(|signal| {
                let mut action = zeroed();
                libc::sigaction(signal, null(), &mut action);
                (signal, action)
            });
        let mut stack = zeroed();
        libc::sigaltstack(null(), &mut stack);
        let loaded = load();
        libc::sigaltstack(&stack, null_mut());
        for (signal, action) in saved {
            libc::sigaction(signal, &action, null_mut());
        }
        loaded
    }
}
