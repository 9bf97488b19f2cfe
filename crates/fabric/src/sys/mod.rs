//! Raw bindings to the part of libfabric that isomem and its test provider use. The library is loaded at run time.
//!
//! libfabric exports few functions, which [`Library`] holds. The rest of its interface is tables of
//! function pointers inside its objects, which [`call!`] reaches.

#[allow(missing_docs, non_camel_case_types, non_upper_case_globals, clippy::type_complexity)]
mod bindings;

pub use crate::call;
pub use bindings::*;

use std::ffi::{CStr, c_char, c_int, c_void};
use std::mem::transmute_copy;
use std::sync::OnceLock;

/// The version of the interface that these bindings describe. Later libraries still offer it.
pub const API_VERSION: u32 = 1 << 16 | 17;

/// The latest version with the same structures that a provider treats better: from it on, efa uses RDMA on every card that has it.
const BEST_API_VERSION: u32 = 1 << 16 | 18;

/// `OFI_MR_NOCACHE` of `ofi_util.h`, with which verbs registers memory past its cache. It is the same from 1.17 to 2.6.
pub const MR_NOCACHE: u64 = 1 << 60;

/// The level and name of the option that gives an endpoint's longest message (`fi_endpoint(3)`).
/// It is newer than the bindings, and providers that lack it refuse it.
pub const OPT_MAX_MSG_SIZE: (c_int, c_int) = (0, 12);

/// The flag with which `fi_getinfo` only lists the providers.
pub const PROV_ATTR_ONLY: u64 = 1 << 54;

/// Calls an entry of an object's table: `call!(cq, ops.read(cq, entries, count))`.
///
/// It dereferences the object and the table, so it needs an `unsafe` block.
#[macro_export]
#[doc(hidden)]
macro_rules! call {
    ($object:expr, $table:ident.$entry:ident($($argument:expr),* $(,)?)) => {
        (*(*$object).$table).$entry.expect("the provider fills in its tables")($($argument),*)
    };
}

/// The functions that libfabric exports, under their own names less `fi_`.
#[allow(missing_docs)]
pub struct Library {
    pub version: extern "C" fn() -> u32,
    pub strerror: extern "C" fn(c_int) -> *const c_char,
    pub getinfo: unsafe extern "C" fn(
        u32,
        *const c_char,
        *const c_char,
        u64,
        *const fi_info,
        *mut *mut fi_info,
    ) -> c_int,
    pub dupinfo: unsafe extern "C" fn(*const fi_info) -> *mut fi_info,
    pub freeinfo: unsafe extern "C" fn(*mut fi_info),
    pub fabric:
        unsafe extern "C" fn(*mut fi_fabric_attr, *mut *mut fid_fabric, *mut c_void) -> c_int,
}

impl Library {
    /// Loads `libfabric.so.1`, once and for good. The error is the dynamic loader's message.
    pub fn load() -> Result<&'static Self, &'static str> {
        static LIBRARY: OnceLock<Result<Library, String>> = OnceLock::new();
        LIBRARY.get_or_init(Self::open).as_ref().map_err(String::as_str)
    }

    /// The version of the interface to ask this library for.
    pub fn api_version(&self) -> u32 {
        (self.version)().clamp(API_VERSION, BEST_API_VERSION)
    }

    fn open() -> Result<Self, String> {
        // SAFETY: libfabric's initialisers ask nothing of the caller.
        let handle = unsafe { libc::dlopen(c"libfabric.so.1".as_ptr(), libc::RTLD_NOW) };
        if handle.is_null() {
            return Err(loader_error());
        }
        // SAFETY: each field has the type of that symbol version, which also fixes the layout of
        // the structures that it takes (`fabric(7)`, ABI changes).
        unsafe {
            Ok(Self {
                version: symbol(handle, c"fi_version", c"FABRIC_1.0")?,
                strerror: symbol(handle, c"fi_strerror", c"FABRIC_1.0")?,
                getinfo: symbol(handle, c"fi_getinfo", c"FABRIC_1.3")?,
                dupinfo: symbol(handle, c"fi_dupinfo", c"FABRIC_1.3")?,
                freeinfo: symbol(handle, c"fi_freeinfo", c"FABRIC_1.3")?,
                fabric: symbol(handle, c"fi_fabric", c"FABRIC_1.1")?,
            })
        }
    }
}

/// # Safety
/// `handle` is an open library, and `F` is the function pointer type of the symbol.
unsafe fn symbol<F>(handle: *mut c_void, name: &CStr, version: &CStr) -> Result<F, String> {
    // SAFETY: the caller vouches for the handle and the type.
    unsafe {
        let address = libc::dlvsym(handle, name.as_ptr(), version.as_ptr());
        if address.is_null() { Err(loader_error()) } else { Ok(transmute_copy(&address)) }
    }
}

fn loader_error() -> String {
    // SAFETY: a call to the loader has just failed on this thread, so there is a message.
    unsafe { CStr::from_ptr(libc::dlerror()) }.to_string_lossy().into_owned()
}
