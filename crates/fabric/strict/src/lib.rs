//! `strict`, a libfabric provider for tests. It is not hardware.
//!
//! It carries everything over `tcp;ofi_rxm`, but demands what the manual says a NIC's provider may
//! demand, and aborts the process when the application falls short. It also holds work back, and
//! posts and completes it in random order.
//!
//! libfabric loads it as `libstrict-fi.so` from the folder in `FI_PROVIDER_PATH`. `FI_STRICT_MODE`
//! names the mode, and the provider is then called `strict_MODE`.
//!
//! Every function here is called by libfabric or through its tables, so its pointers are what the
//! manual says they are. That is the reason for every `unsafe` operation.

#![allow(unsafe_op_in_unsafe_fn, clippy::undocumented_unsafe_blocks)]

mod hook;
mod memory;
mod objects;
mod traffic;
mod work;

use isomem_fabric::sys::{self, Library};
use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::ptr::{null, null_mut};
use std::sync::LazyLock;

/// Small and odd, so that tests see transfers split.
const MAX_MESSAGE: usize = 300_001;

/// What one real provider asks for, by its manual page.
struct Mode {
    name: &'static str,
    registration: c_int,
    context: u64,
    key_size: usize,
    /// Whether its descriptor is known to become readable when a packet arrives.
    has_descriptor: bool,
    /// What `FI_OPT_MAX_MSG_SIZE` gives, if the provider has that.
    max_send: Option<usize>,
}

const BASIC: c_int = sys::FI_MR_VIRT_ADDR | sys::FI_MR_ALLOCATED | sys::FI_MR_PROV_KEY;

const fn mode(name: &'static str, registration: c_int, context: u64) -> Mode {
    Mode { name, registration, context, key_size: 8, has_descriptor: false, max_send: None }
}

static MODES: [Mode; 5] = [
    Mode { has_descriptor: true, ..mode("verbs", BASIC | sys::FI_MR_LOCAL, 0) },
    // The limit and the context are those of its fabric `efa-direct`, the stricter of its two.
    Mode { max_send: Some(8928), ..mode("efa", BASIC | sys::FI_MR_LOCAL, sys::FI_CONTEXT2) },
    mode("cxi", sys::FI_MR_ENDPOINT | sys::FI_MR_ALLOCATED | sys::FI_MR_PROV_KEY, 0),
    // Its real keys are longer, but some mode must show that ours fit.
    Mode { key_size: 4, ..mode("opx", 0, sys::FI_CONTEXT2) },
    mode("psm3", 0, sys::FI_CONTEXT),
];

static MODE: LazyLock<&Mode> = LazyLock::new(|| {
    let name = std::env::var("FI_STRICT_MODE").unwrap_or_default();
    let found = MODES.iter().find(|mode| mode.name.eq_ignore_ascii_case(name.trim()));
    require(
        found.is_some(),
        &format!("FI_STRICT_MODE is verbs, efa, cxi, opx or psm3, not {name:?}"),
    );
    found.unwrap()
});

impl Mode {
    fn needs(&self, registration: c_int) -> bool {
        self.registration & registration != 0
    }
}

fn require(holds: bool, rule: &str) {
    if !holds {
        eprintln!("strict provider: broken rule: {rule}");
        std::process::abort();
    }
}

fn library() -> &'static Library {
    Library::load().expect("libfabric has loaded this provider")
}

/// libfabric's entry into a provider.
#[unsafe(no_mangle)]
pub extern "C" fn fi_prov_ini() -> *mut sys::fi_provider {
    Box::into_raw(Box::new(sys::fi_provider {
        version: 1,
        fi_version: (library().version)(),
        context: sys::fi_context { internal: [null_mut(); 4] },
        name: CString::new(format!("strict_{}", MODE.name)).unwrap().into_raw(),
        getinfo: Some(getinfo),
        fabric: Some(fabric),
        cleanup: None,
    }))
}

/// The offers of the provider underneath, as a list.
unsafe fn carriers() -> *mut sys::fi_info {
    let hints = (library().dupinfo)(null());
    (*hints).caps = sys::FI_MSG | sys::FI_RMA | sys::FI_ATOMIC;
    (*hints).addr_format = sys::FI_SOCKADDR_IN;
    (*(*hints).ep_attr).type_ = sys::FI_EP_RDM;
    (*(*hints).fabric_attr).prov_name = libc::strdup(c"tcp;ofi_rxm".as_ptr());
    (*(*hints).domain_attr).data_progress = sys::FI_PROGRESS_MANUAL;
    // With this, it checks virtual addresses and picks the keys.
    (*(*hints).domain_attr).mr_mode =
        if MODE.needs(sys::FI_MR_VIRT_ADDR) { sys::FI_MR_BASIC as c_int } else { 0 };
    let mut list = null_mut();
    (library().getinfo)(sys::API_VERSION, null(), null(), 0, hints, &mut list);
    (library().freeinfo)(hints);
    list
}

unsafe fn suits(hints: &sys::fi_info) -> bool {
    let has_context = hints.mode & (MODE.context | sys::FI_CONTEXT2) != 0 || MODE.context == 0;
    !hints.ep_attr.is_null()
        && (*hints.ep_attr).type_ == sys::FI_EP_RDM
        && (*hints.domain_attr).mr_mode & MODE.registration == MODE.registration
        && has_context
        && (MODE.name != "opx" || hints.mode & sys::FI_ASYNC_IOV != 0)
}

unsafe extern "C" fn getinfo(
    version: u32,
    _node: *const c_char,
    _service: *const c_char,
    _flags: u64,
    hints: *const sys::fi_info,
    list: *mut *mut sys::fi_info,
) -> c_int {
    if !hints.as_ref().is_none_or(|hints| suits(hints)) {
        return -sys::FI_ENODATA;
    }
    let has_rdma = version >= (library().version)().min(1 << 16 | 18);
    require(
        MODE.name != "efa" || hints.is_null() || has_rdma,
        "efa uses RDMA on every card only from version 1.18 of the interface",
    );
    *list = carriers();
    let mut next = *list;
    while let Some(offer) = next.as_mut() {
        // libfabric fills in this provider's name.
        libc::free(std::mem::replace(&mut (*offer.fabric_attr).prov_name, null_mut()).cast());
        offer.mode = MODE.context;
        offer.caps |= sys::FI_LOCAL_COMM | sys::FI_REMOTE_COMM;
        (*offer.domain_attr).mr_mode = MODE.registration;
        (*offer.domain_attr).mr_key_size = MODE.key_size;
        (*offer.domain_attr).threading = sys::FI_THREAD_DOMAIN;
        (*offer.ep_attr).max_msg_size = MAX_MESSAGE;
        (*offer.tx_attr).msg_order = 0;
        (*offer.rx_attr).msg_order = 0;
        next = offer.next;
    }
    if (*list).is_null() { -sys::FI_ENODATA } else { 0 }
}

unsafe extern "C" fn fabric(
    wanted: *mut sys::fi_fabric_attr,
    out: *mut *mut sys::fid_fabric,
    context: *mut c_void,
) -> c_int {
    if MODE.name == "opx" {
        // As `fi_opx_fabric.c` does. It must not reach the program's environment.
        libc::setenv(c"FI_OPX_NO_CPUAFFINITY".as_ptr(), c"".as_ptr(), 0);
        let is_set = !libc::getenv(c"FI_OPX_NO_CPUAFFINITY".as_ptr()).is_null();
        require(is_set, "a provider reads the variables that it has set");
    }
    let mut next = carriers();
    while let Some(carrier) = next.as_mut() {
        if CStr::from_ptr((*carrier.fabric_attr).name) == CStr::from_ptr((*wanted).name) {
            let status = (library().fabric)(carrier.fabric_attr, out, context);
            if status == 0 {
                objects::wrap_fabric(*out, carrier);
            }
            return status;
        }
        next = carrier.next;
    }
    -sys::FI_ENODATA
}
