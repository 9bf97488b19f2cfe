//! libfabric's objects with owners. This is the only module that calls the library.

mod atomic;
mod info;
mod load;
mod objects;
mod region;
mod slots;
mod work;

pub use atomic::NicAtomic;
pub use info::Info;
pub use load::load;
pub use objects::{ADDRESS_LEN, Completion, Objects, READ_AT_ONCE};
pub use region::Region;
pub use slots::Slots;
pub use work::{Local, RemoteAddress, Work};

use crate::sys::{self, call};
use isomem_net::library::Caller;
use std::ffi::{CStr, c_char, c_int};
use std::fmt;
use std::ptr::null_mut;

/// A call that failed, and libfabric's positive error number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Failure {
    pub call: &'static str,
    pub code: i32,
}

impl Failure {
    /// Whether the provider asks for the call to be made again later.
    pub fn is_again(self) -> bool {
        self.code == sys::FI_EAGAIN
    }

    /// Whether posting has failed for this PE's own memory, and so says nothing of the peer.
    pub fn is_about_memory(self) -> bool {
        matches!(self.code, libc::ENOMEM | libc::EFAULT | libc::EACCES | libc::EPERM)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let library = sys::Library::load().map_err(|_| fmt::Error)?;
        // SAFETY: `fi_strerror` returns a string for any number.
        write!(f, "{} failed: {}", self.call, unsafe { text((library.strerror)(self.code)) })
    }
}

fn check(call: &'static str, status: c_int) -> Result<(), Failure> {
    if status < 0 { Err(Failure { call, code: -status }) } else { Ok(()) }
}

/// # Safety
/// `string` is null or a C string.
unsafe fn text(string: *const c_char) -> String {
    // SAFETY: the caller's promise.
    let string = if string.is_null() { c"" } else { unsafe { CStr::from_ptr(string) } };
    string.to_string_lossy().into_owned()
}

/// A libfabric object, which starts with a `fid`. Dropping it closes it.
struct Object<T>(*mut T);

// SAFETY: `FI_THREAD_DOMAIN` lets any thread use the objects, one at a time.
unsafe impl<T> Send for Object<T> {}

impl<T> Object<T> {
    /// # Safety
    /// If `open` succeeds, it has stored a new object.
    unsafe fn open(
        call: &'static str,
        open: impl FnOnce(*mut *mut T) -> c_int,
    ) -> Result<Self, Failure> {
        let mut object = null_mut();
        check(call, open(&mut object)).map(|()| Self(object))
    }

    fn fid(&self) -> *mut sys::fid {
        self.0.cast()
    }

    fn bind<U>(&self, other: &Object<U>, flags: u64) -> Result<(), Failure> {
        // SAFETY: both objects are open.
        check("fi_bind", unsafe { call!(self.fid(), ops.bind(self.fid(), other.fid(), flags)) })
    }

    fn enable(&self) -> Result<(), Failure> {
        let command = sys::FI_ENABLE as c_int;
        // SAFETY: the object is open, and this command takes no argument.
        check("fi_enable", unsafe {
            call!(self.fid(), ops.control(self.fid(), command, null_mut()))
        })
    }
}

impl<T> Drop for Object<T> {
    fn drop(&mut self) {
        // SAFETY: the object is open, and this is its last use.
        unsafe { call!(self.fid(), ops.close(self.fid())) };
    }
}
