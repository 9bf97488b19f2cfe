//! The part of `pmix.h` and `pmix_common.h` that we use, which is the same in every `libpmix.so.2`.

use std::ffi::{CStr, OsStr, c_char, c_int, c_void};
use std::ptr;

use libloading::Library;

pub type Status = c_int;
pub const SUCCESS: Status = 0;
pub const OPERATION_SUCCEEDED: Status = -157;
pub const RANK_WILDCARD: u32 = u32::MAX - 1;
pub const SCOPE_GLOBAL: u8 = 3;
pub const BOOL: u16 = 1;
pub const UINT32: u16 = 14;
pub const BYTE_OBJECT: u16 = 27;
pub const JOB_SIZE: &CStr = c"pmix.job.size";
pub const COLLECT_DATA: &CStr = c"pmix.collect";

/// `pmix_proc_t`
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Proc {
    pub namespace: [u8; 256],
    pub rank: u32,
}

/// `pmix_value_t`
#[repr(C)]
pub struct Value {
    pub kind: u16,
    pub data: Data,
}

#[repr(C)]
pub union Data {
    pub flag: bool,
    pub uint32: u32,
    pub bytes: Bytes,
    /// `pmix_envar_t`, which sets the union's size.
    largest: [usize; 3],
}

/// `pmix_byte_object_t`
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Bytes {
    pub start: *const u8,
    pub length: usize,
}

/// `pmix_info_t`
#[repr(C)]
pub struct Info {
    key: [u8; 512],
    flags: u32,
    value: Value,
}

// SAFETY: an `Info` is only made by `flag`, so it holds no pointer and never changes.
unsafe impl Sync for Info {}

#[cfg(target_pointer_width = "64")]
const _: () =
    assert!(size_of::<Proc>() == 260 && size_of::<Value>() == 32 && size_of::<Info>() == 552);

impl Info {
    /// Sets `key` to true.
    pub const fn flag(key: &CStr) -> Self {
        let mut info = Self {
            key: [0; 512],
            flags: 0,
            value: Value { kind: BOOL, data: Data { flag: true } },
        };
        info.key.split_at_mut(key.count_bytes()).0.copy_from_slice(key.to_bytes());
        info
    }
}

pub type Callback = extern "C" fn(Status, *mut c_void);

pub struct Api {
    pub init: unsafe extern "C" fn(*mut Proc, *mut Info, usize) -> Status,
    pub finalize: unsafe extern "C" fn(*const Info, usize) -> Status,
    pub abort: unsafe extern "C" fn(c_int, *const c_char, *mut Proc, usize) -> Status,
    pub put: unsafe extern "C" fn(u8, *const c_char, *mut Value) -> Status,
    pub commit: unsafe extern "C" fn() -> Status,
    pub fence_nb: unsafe extern "C" fn(
        *const Proc,
        usize,
        *const Info,
        usize,
        Callback,
        *mut c_void,
    ) -> Status,
    pub get: unsafe extern "C" fn(
        *const Proc,
        *const c_char,
        *const Info,
        usize,
        *mut *mut Value,
    ) -> Status,
    pub error_string: unsafe extern "C" fn(Status) -> *const c_char,
}

impl Api {
    /// Loads the library for good: it starts a thread of its own.
    pub fn load(file: &OsStr) -> Result<Self, libloading::Error> {
        use libloading::os::unix::{Library as Unix, RTLD_GLOBAL, RTLD_NOW};
        // SAFETY: the file is libpmix, whose functions have the types of the fields above.
        unsafe {
            // Some builds have plugins that expect libpmix's symbols to be global.
            let library: &Library =
                Box::leak(Box::new(Unix::open(Some(file), RTLD_NOW | RTLD_GLOBAL)?.into()));
            Ok(Self {
                init: *library.get(b"PMIx_Init")?,
                finalize: *library.get(b"PMIx_Finalize")?,
                abort: *library.get(b"PMIx_Abort")?,
                put: *library.get(b"PMIx_Put")?,
                commit: *library.get(b"PMIx_Commit")?,
                fence_nb: *library.get(b"PMIx_Fence_nb")?,
                get: *library.get(b"PMIx_Get")?,
                error_string: *library.get(b"PMIx_Error_string")?,
            })
        }
    }
}

/// A value that `PMIx_Get` allocated.
pub struct OwnedValue(ptr::NonNull<Value>);

impl OwnedValue {
    /// # Safety
    /// `value` is null or came from a successful `PMIx_Get`.
    pub unsafe fn new(value: *mut Value) -> Option<Self> {
        ptr::NonNull::new(value).map(Self)
    }

    pub fn uint32(&self) -> Option<u32> {
        // SAFETY: the value is ours, and its kind says which field is set.
        unsafe {
            let Value { kind: UINT32, data } = self.0.as_ref() else { return None };
            Some(data.uint32)
        }
    }

    pub fn bytes(&self) -> Option<&[u8]> {
        // SAFETY: as above; a byte object points to `length` bytes, or is null.
        unsafe {
            let Value { kind: BYTE_OBJECT, data: Data { bytes } } = self.0.as_ref() else {
                return None;
            };
            ptr::slice_from_raw_parts(bytes.start, bytes.length).as_ref()
        }
    }
}

impl Drop for OwnedValue {
    /// What `PMIX_VALUE_RELEASE` does for these kinds. Older libraries have it only as a macro.
    fn drop(&mut self) {
        let bytes = self.bytes().map_or(ptr::null(), <[u8]>::as_ptr);
        // SAFETY: libpmix allocated both with `malloc`, and left them to us.
        unsafe {
            libc::free(bytes.cast_mut().cast());
            libc::free(self.0.as_ptr().cast());
        }
    }
}
