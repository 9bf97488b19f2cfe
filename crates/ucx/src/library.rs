//! Loads UCX, and keeps what it logs during isomem's calls off the program's standard output.

use crate::bindings::{UCP_API_MAJOR, UCP_API_MINOR, UCS_OK, Ucp, ucs_status_t};
use isomem_core::ErrorKind;
use isomem_core::process::{Error, Result};
use isomem_net::library::{Caller, Scope, keeping_signal_handlers, redirect, set_default};
use isomem_net::rdma;
use libloading::os::unix::{Library, RTLD_NOW};
use std::ffi::{CStr, c_char, c_int, c_uint, c_void};
use std::sync::{LazyLock, Mutex, OnceLock, PoisonError};

/// All endpoints are one caller, since UCX accepts the connections of all on one thread.
pub static CALLER: LazyLock<Caller> = LazyLock::new(Caller::default);

/// The last warning or error, which says more than a status does.
static LAST_LOGGED: Mutex<String> = Mutex::new(String::new());

/// Loads it once and for good.
pub fn load() -> Result<&'static Ucp> {
    static LIBRARY: OnceLock<std::result::Result<Ucp, String>> = OnceLock::new();
    let open = || {
        let _scope = CALLER.enter_to_open();
        keeping_signal_handlers(open)
    };
    LIBRARY.get_or_init(open).as_ref().map_err(|cause| {
        let advice =
            "install UCX 1.13 or later (Debian: libucx0), or add its folder to LD_LIBRARY_PATH";
        Error::new(ErrorKind::Unsupported, format_args!("{cause}; {advice}"))
    })
}

fn open() -> std::result::Result<Ucp, String> {
    let cause =
        |error: libloading::Error| std::error::Error::source(&error).unwrap_or(&error).to_string();
    // SAFETY: UCX's initialisers ask nothing of the caller. Each function has had its signature since UCX 1.13.
    unsafe {
        let library =
            Library::open(Some("libucp.so.0"), RTLD_NOW | libc::RTLD_NODELETE).map_err(cause)?;
        let (major, minor) = version(*library.get("ucp_get_version").map_err(cause)?);
        if (major, minor) < (UCP_API_MAJOR, UCP_API_MINOR) {
            return Err(format!("UCX {major}.{minor} is too old"));
        }
        redirect(&["libucp.so", "libuct.so", "libucs.so"])?;
        library.get::<unsafe extern "C" fn(LogHandler)>("ucs_log_push_handler").map_err(cause)?(
            log,
        );
        // A peer's late put through one of these would reach this process even after its worker had closed.
        set_default(c"UCX_TLS", c"^sm");
        // No packet is a rendezvous. While one could be, UCX does real RMA only on NICs that can revoke a key (`select.c`).
        set_default(c"UCX_RNDV_THRESH", c"inf");
        // A piece of a transfer then arrives whole, which saves a copy.
        set_default(c"UCX_TCP_RX_SEG_SIZE", c"264k");
        if rdma::has_soft_roce() {
            // Its datagrams fail this check, and every connection would time out.
            set_default(c"UCX_UD_VERBS_ETH_DGID_CHECK", c"n");
        }
        Ucp::from_library(library).map_err(cause)
    }
}

/// The major and minor version.
pub fn version(
    get_version: unsafe extern "C" fn(*mut c_uint, *mut c_uint, *mut c_uint),
) -> (u32, u32) {
    let (mut major, mut minor) = (0, 0);
    // SAFETY: the function is `ucp_get_version`, which only fills in the numbers.
    unsafe { get_version(&mut major, &mut minor, &mut 0) };
    (major, minor)
}

/// On both x86-64 and AArch64, a `va_list` is passed as a pointer.
type VaList = *mut c_void;
/// `ucs_log_func_t` of `ucs/debug/log_def.h`.
type LogHandler = unsafe extern "C" fn(
    *const c_char,
    c_uint,
    *const c_char,
    c_int,
    *const c_void,
    *const c_char,
    VaList,
) -> c_int;

unsafe extern "C" fn log(
    _file: *const c_char,
    _line: c_uint,
    _function: *const c_char,
    level: c_int,
    _component: *const c_void,
    format: *const c_char,
    arguments: VaList,
) -> c_int {
    unsafe extern "C" {
        fn vsnprintf(
            text: *mut c_char,
            room: usize,
            format: *const c_char,
            arguments: VaList,
        ) -> c_int;
    }
    const ERROR: c_int = 1;
    const WARNING: c_int = 2;
    const STOP: c_int = 0;
    const CONTINUE: c_int = 1;
    // Whoever raises `UCX_LOG_LEVEL` wants all of UCX's own output.
    static IS_VERBOSE: LazyLock<bool> =
        LazyLock::new(|| std::env::var_os("UCX_LOG_LEVEL").is_some());
    if !Scope::is_entered() || !(ERROR..=WARNING).contains(&level) || *IS_VERBOSE {
        return CONTINUE;
    }
    let mut text = [0; 400];
    // SAFETY: UCX passes a format with its arguments, and the text always ends in a zero.
    let text = unsafe {
        vsnprintf(text.as_mut_ptr(), text.len(), format, arguments);
        CStr::from_ptr(text.as_ptr()).to_string_lossy()
    };
    tracing::warn!(target: "isomem", "UCX: {text}");
    *LAST_LOGGED.lock().unwrap_or_else(PoisonError::into_inner) = format!(" ({text})");
    STOP
}

/// What UCX has last logged, in brackets after a space, or nothing.
pub fn take_logged() -> String {
    std::mem::take(&mut LAST_LOGGED.lock().unwrap_or_else(PoisonError::into_inner))
}

impl Ucp {
    /// Turns the `status` of a `call` during set-up into an error.
    pub fn check(&self, call: &str, status: ucs_status_t) -> Result<()> {
        if status == UCS_OK {
            return Ok(());
        }
        // SAFETY: it returns a string for any number.
        let cause = unsafe { CStr::from_ptr(self.ucs_status_string(status)) }.to_string_lossy();
        Err(Error::new(ErrorKind::System, format_args!("{call} failed: {cause}{}", take_logged())))
    }
}
