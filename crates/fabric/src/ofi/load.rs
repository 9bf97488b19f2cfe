//! Loads libfabric and its providers, with the defaults that a job needs.

use crate::sys::{self, Library};
use isomem_net::library::{Caller, keeping_signal_handlers, redirect, set_default};
use std::ffi::CString;
use std::ptr::{null, null_mut};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

/// Parts of the file names of libfabric, of its providers, and of the libraries whose environment those set.
pub(super) const LIBRARIES: [&str; 3] = ["libfabric.so", "-fi.so", "libpsm"];

/// Loads it once and for good. The first caller's number of `pes` sizes its queues.
pub fn load(pes: usize) -> Result<&'static Library, &'static str> {
    static LIBRARY: OnceLock<Result<&'static Library, &'static str>> = OnceLock::new();
    *LIBRARY.get_or_init(|| {
        set_defaults(pes);
        let caller = Caller::default();
        let _scope = caller.enter_to_open();
        keeping_signal_handlers(|| {
            let library = Library::load()?;
            redirect(&LIBRARIES)?;
            load_providers(library);
            redirect(&LIBRARIES).map(|()| library)
        })
    })
}

/// For listing offers, and for opening and closing objects. psm3 keeps one fabric for the process, with no lock (`psmx3_fabric.c`).
pub(super) fn exclusively() -> MutexGuard<'static, ()> {
    static LOCK: Mutex<()> = Mutex::new(());
    LOCK.lock().unwrap_or_else(PoisonError::into_inner)
}

fn set_defaults(pes: usize) {
    // rxm's completion queue gets 128 entries for each peer, and by default for 1,024 peers, which some devices refuse. The least
    // here still holds all the work that an endpoint can post, so a later and larger world is safe too.
    let peers =
        CString::new(pes.clamp(64, 16 << 10).to_string()).expect("a number has no zero byte");
    set_default(c"FI_UNIVERSE_SIZE", &peers);
    // Without a shared receive queue, rxm posts a buffer to a connection that it has just closed, if a packet was still unread
    // there (`rxm_close_conn`). That queue also keeps pinned memory from growing with the job.
    set_default(c"FI_OFI_RXM_USE_SRX", c"1");
    // On sockets, psm3 looks at them only in every 21st poll, and an idle PE polls once a millisecond.
    set_default(c"PSM3_TCP_SKIPPOLL_COUNT", c"0:0");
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
