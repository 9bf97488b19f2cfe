//! Loads libfabric so that it behaves as a guest in the process.
//!
//! Providers open sockets in the middle of any call, without close-on-exec, and keep to themselves that there was no
//! descriptor left. Some install signal handlers, start threads or set environment variables. libfabric has no
//! setting for any of that, so `table` points its imports of those C functions at the wrappers in `wrappers`.
//!
//! A wrapper differs from the C function only inside a [`Scope`]. A program that also uses libfabric, as through MPI,
//! keeps its own descriptors and handlers as they are.

mod table;
mod wrappers;

use isomem_core::process::{BlockedSignals, ReservedStreams};
use libfabric_sys::{self as sys, Library};
use std::cell::Cell;
use std::marker::PhantomData;
use std::mem::zeroed;
use std::ptr::{null, null_mut};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

thread_local! {
    /// The flag of the [`Caller`] for which this thread is inside libfabric, or null.
    static CURRENT: Cell<*const AtomicBool> = const { Cell::new(null()) };
}

/// One user of libfabric, such as an endpoint.
#[derive(Clone, Default)]
pub struct Caller {
    lacked_descriptors: Arc<AtomicBool>,
}

/// While it lives, the calls that this thread makes to libfabric are isomem's. It must not outlive its [`Caller`].
pub struct Scope {
    outer: *const AtomicBool,
    this_thread_only: PhantomData<*mut ()>,
}

impl Caller {
    /// For calls that move data. It makes no system call.
    #[inline]
    pub fn enter(&self) -> Scope {
        let outer = CURRENT.replace(Arc::as_ptr(&self.lacked_descriptors));
        Scope { outer, this_thread_only: PhantomData }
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

    pub fn take_shortage(&self) -> bool {
        self.lacked_descriptors.swap(false, Relaxed)
    }

    /// The caller in whose scope this thread is.
    fn current() -> Option<Self> {
        let flag = CURRENT.get();
        // SAFETY: the pointer is that of a caller's `Arc`, and the caller outlives its scope.
        (!flag.is_null()).then(|| unsafe {
            Arc::increment_strong_count(flag);
            Self { lacked_descriptors: Arc::from_raw(flag) }
        })
    }
}

impl Drop for Scope {
    #[inline]
    fn drop(&mut self) {
        CURRENT.set(self.outer);
    }
}

/// Loads libfabric and its providers, once and for good.
pub fn load() -> Result<&'static Library, &'static str> {
    static LIBRARY: OnceLock<Result<&'static Library, &'static str>> = OnceLock::new();
    *LIBRARY.get_or_init(|| {
        let caller = Caller::default();
        let _scope = caller.enter_to_open();
        keeping_signal_handlers(|| {
            let library = Library::load()?;
            table::redirect(wrappers::for_symbol)?;
            load_providers(library);
            table::redirect(wrappers::for_symbol).map(|()| library)
        })
    })
}

/// The first `fi_getinfo` loads the providers that are files of their own.
fn load_providers(library: &Library) {
    let mut list = null_mut();
    // SAFETY: every argument but the list may be null, and the list is freed once.
    unsafe {
        (library.getinfo)(sys::API_VERSION, null(), null(), sys::PROV_ATTR_ONLY, null(), &mut list);
        (library.freeinfo)(list);
    }
}

/// A library's initialiser runs before its imports can be redirected. Debian's libfabric pulls in one that takes over
/// these signals.
fn keeping_signal_handlers<T>(load: impl FnOnce() -> T) -> T {
    use libc::{SIGABRT, SIGBUS, SIGILL, SIGINT, SIGSEGV, SIGTERM};
    let saved = [SIGINT, SIGTERM, SIGSEGV, SIGBUS, SIGILL, SIGABRT].map(|signal| {
        // SAFETY: zeros are a valid `sigaction`, and the call only fills it in.
        unsafe {
            let mut action = zeroed();
            libc::sigaction(signal, null(), &mut action);
            (signal, action)
        }
    });
    let loaded = load();
    for (signal, action) in saved {
        // SAFETY: this is the action that the process had.
        unsafe { libc::sigaction(signal, &action, null_mut()) };
    }
    loaded
}
