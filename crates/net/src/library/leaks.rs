//! LeakSanitizer's switch for one thread, in a program that was built with it (`sanitizer/lsan_interface.h`).

use std::ffi::{CStr, c_void};
use std::mem::transmute;
use std::sync::OnceLock;

/// What a thread allocates between the two calls is never reported. The pairs may nest.
pub struct LeakSanitizer {
    pub disable: extern "C" fn(),
    pub enable: extern "C" fn(),
}

impl LeakSanitizer {
    pub fn find() -> Option<&'static Self> {
        static FOUND: OnceLock<Option<LeakSanitizer>> = OnceLock::new();
        // SAFETY: both functions have this signature, and a null pointer becomes `None`.
        let function = |name: &CStr| unsafe {
            transmute::<*mut c_void, Option<extern "C" fn()>>(libc::dlsym(
                libc::RTLD_DEFAULT,
                name.as_ptr(),
            ))
        };
        let find = || {
            Some(Self {
                disable: function(c"__lsan_disable")?,
                enable: function(c"__lsan_enable")?,
            })
        };
        FOUND.get_or_init(find).as_ref()
    }
}
