//! What a network's library calls in place of some C functions.
//!
//! Each wrapper passes its arguments on to the function that it stands in for, so its contract is that function's.
//! That is the reason for every `unsafe` operation here.

#![allow(unsafe_op_in_unsafe_fn, clippy::undocumented_unsafe_blocks)]

use super::{Caller, Scope};
use isomem_core::process::{
    BlockedSignals, ReservedStreams, adopt_this_thread, close_foreign, open_foreign,
};
use libc::{__errno_location, mode_t, pthread_attr_t, pthread_t, sockaddr, socklen_t};
use std::cell::Cell;
use std::ffi::{CStr, CString, c_char, c_int, c_uint, c_void};
use std::ptr::null;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

pub fn for_symbol(name: &CStr) -> Option<usize> {
    let wrapper = match name.to_bytes() {
        b"socket" => socket as *const (),
        b"socketpair" => socketpair as _,
        b"accept" => accept as _,
        b"epoll_create" => epoll_create as _,
        b"epoll_create1" => epoll_create1 as _,
        b"eventfd" => eventfd as _,
        b"timerfd_create" => timerfd_create as _,
        b"pipe" => pipe as _,
        b"shm_open" => shm_open as _,
        b"close" => close as _,
        b"pthread_create" => pthread_create as _,
        b"sigaction" => sigaction as _,
        b"setenv" => setenv as _,
        b"getenv" => getenv as _,
        _ => return None,
    };
    Some(wrapper as usize)
}

/// Calls `open` with the flags to add. In a scope, its descriptors are above 2, close on exec and are taken from
/// forked children. `O_CLOEXEC` has the value of `SOCK_CLOEXEC` and the other calls' flags for that.
unsafe fn opening<const N: usize>(open: impl FnOnce(c_int) -> [c_int; N]) -> [c_int; N] {
    let Some(caller) = Caller::current() else { return open(0) };
    let mut errno = 0;
    let opened = {
        // A signal handler that ran here would hold up every other thread that opens a descriptor, or forks.
        let _signals = BlockedSignals::new();
        let _streams = ReservedStreams::new();
        open_foreign(|| {
            let opened = open(libc::O_CLOEXEC);
            errno = *__errno_location();
            opened
        })
    };
    if opened[0] < 0 && matches!(errno, libc::EMFILE | libc::ENFILE) {
        caller.lacked_descriptors.store(true, Relaxed);
    }
    *__errno_location() = errno;
    opened
}

unsafe fn opening_pair(pair: *mut c_int, open: impl FnOnce(c_int) -> c_int) -> c_int {
    let opened = opening(|flags| if open(flags) == 0 { *pair.cast() } else { [-1; 2] });
    opened[0].min(0)
}

unsafe extern "C" fn socket(family: c_int, kind: c_int, protocol: c_int) -> c_int {
    let [opened] = opening(|flags| [libc::socket(family, kind | flags, protocol)]);
    if opened >= 0 && Scope::is_entered() {
        crate::tcp::avoid_pacing(std::os::fd::BorrowedFd::borrow_raw(opened));
    }
    opened
}

unsafe extern "C" fn socketpair(
    family: c_int,
    kind: c_int,
    protocol: c_int,
    pair: *mut c_int,
) -> c_int {
    opening_pair(pair, |flags| libc::socketpair(family, kind | flags, protocol, pair))
}

unsafe extern "C" fn accept(listener: c_int, peer: *mut sockaddr, len: *mut socklen_t) -> c_int {
    // Nobody can fork during `opening`, so a listener that blocks must wait before it.
    if Scope::is_entered() && libc::fcntl(listener, libc::F_GETFL) & libc::O_NONBLOCK == 0 {
        let mut waiting = libc::pollfd { fd: listener, events: libc::POLLIN, revents: 0 };
        if libc::poll(&mut waiting, 1, -1) < 0 {
            return -1;
        }
    }
    let [accepted] = opening(|flags| [libc::accept4(listener, peer, len, flags)]);
    // On any other error, UCX closes its listener for good.
    if accepted < 0
        && Scope::is_entered()
        && matches!(*__errno_location(), libc::EMFILE | libc::ENFILE)
    {
        *__errno_location() = libc::EAGAIN;
    }
    accepted
}

unsafe extern "C" fn epoll_create(_size: c_int) -> c_int {
    opening(|flags| [libc::epoll_create1(flags)])[0]
}

unsafe extern "C" fn epoll_create1(flags: c_int) -> c_int {
    opening(|more| [libc::epoll_create1(flags | more)])[0]
}

unsafe extern "C" fn eventfd(count: c_uint, own_flags: c_int) -> c_int {
    opening(|flags| [libc::eventfd(count, own_flags | flags)])[0]
}

unsafe extern "C" fn timerfd_create(clock: c_int, own_flags: c_int) -> c_int {
    opening(|flags| [libc::timerfd_create(clock, own_flags | flags)])[0]
}

unsafe extern "C" fn pipe(pair: *mut c_int) -> c_int {
    opening_pair(pair, |flags| libc::pipe2(pair, flags))
}

/// It always closes on exec.
unsafe extern "C" fn shm_open(name: *const c_char, flags: c_int, mode: mode_t) -> c_int {
    opening(|_| [libc::shm_open(name, flags, mode)])[0]
}

/// This holds outside a scope too, since the program may get the number next.
unsafe extern "C" fn close(descriptor: c_int) -> c_int {
    let _signals = BlockedSignals::new();
    close_foreign(descriptor, || libc::close(descriptor))
}

type ThreadBody = extern "C" fn(*mut c_void) -> *mut c_void;

/// A thread that starts in a scope takes no signal, stays in that scope, and does not hide a deadlock.
unsafe extern "C" fn pthread_create(
    thread: *mut pthread_t,
    attributes: *const pthread_attr_t,
    body: ThreadBody,
    argument: *mut c_void,
) -> c_int {
    thread_local! {
        /// It is dropped however the thread ends, and the scope before its caller.
        static SCOPE: Cell<Option<(Scope, Caller)>> = const { Cell::new(None) };
    }
    // It holds nothing that needs dropping, since the body may end by `pthread_exit` or be cancelled.
    extern "C" fn in_scope(start: *mut c_void) -> *mut c_void {
        let (caller, body, argument): (Caller, ThreadBody, _) =
            *unsafe { Box::from_raw(start.cast()) };
        SCOPE.set(Some((caller.enter(), caller)));
        adopt_this_thread();
        body(argument)
    }
    let Some(caller) = Caller::current() else {
        return libc::pthread_create(thread, attributes, body, argument);
    };
    let _signals = BlockedSignals::new();
    let start = Box::into_raw(Box::new((caller, body, argument)));
    let status = libc::pthread_create(thread, attributes, in_scope, start.cast());
    if status != 0 {
        drop(Box::from_raw(start));
    }
    status
}

/// In a scope, it only reports the present action.
unsafe extern "C" fn sigaction(
    signal: c_int,
    new: *const libc::sigaction,
    old: *mut libc::sigaction,
) -> c_int {
    libc::sigaction(signal, if Scope::is_entered() { null() } else { new }, old)
}

/// The variables that only the libraries see, latest last. They are never freed, as with `setenv`.
static VARIABLES: Mutex<Vec<(CString, CString)>> = Mutex::new(Vec::new());

/// Gives a variable a value for the libraries' calls inside a scope, unless it has one. The program's environment stays as it is.
pub fn set_default(name: &CStr, value: &CStr) {
    let caller = Caller::default();
    let _scope = caller.enter();
    // SAFETY: both are C strings.
    unsafe { setenv(name.as_ptr(), value.as_ptr(), 0) };
}

unsafe extern "C" fn setenv(name: *const c_char, value: *const c_char, replace: c_int) -> c_int {
    if !Scope::is_entered() {
        return libc::setenv(name, value, replace);
    }
    let (present, value) = (getenv(name), CStr::from_ptr(value));
    if present.is_null() || (replace != 0 && CStr::from_ptr(present) != value) {
        let variable = (CStr::from_ptr(name).into(), value.into());
        VARIABLES.lock().unwrap_or_else(PoisonError::into_inner).push(variable);
    }
    0
}

unsafe extern "C" fn getenv(name: *const c_char) -> *const c_char {
    if Scope::is_entered() {
        let variables = VARIABLES.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, value)) = variables.iter().rfind(|(set, _)| **set == *CStr::from_ptr(name))
        {
            return value.as_ptr();
        }
    }
    libc::getenv(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_socket_that_a_library_opens_for_the_program_is_left_alone() {
        let closes_on_exec = || unsafe {
            let descriptor = socket(libc::AF_UNIX, libc::SOCK_STREAM, 0);
            let flags = libc::fcntl(descriptor, libc::F_GETFD);
            assert_eq!(close(descriptor), 0);
            flags == libc::FD_CLOEXEC
        };
        let caller = Caller::default();
        let scope = caller.enter();
        assert!(closes_on_exec());
        drop(scope);
        assert!(!closes_on_exec());
    }

    #[test]
    fn a_thread_that_a_library_starts_releases_its_caller() {
        extern "C" fn body(_: *mut c_void) -> *mut c_void {
            std::ptr::without_provenance_mut(Scope::is_entered().into())
        }
        let (caller, mut thread, mut was_in_scope) = (Caller::default(), 0, std::ptr::null_mut());
        let _scope = caller.enter();
        unsafe {
            assert_eq!(pthread_create(&mut thread, null(), body, std::ptr::null_mut()), 0);
            assert_eq!(libc::pthread_join(thread, &mut was_in_scope), 0);
        }
        assert_eq!(was_in_scope.addr(), 1);
        assert_eq!(std::sync::Arc::strong_count(&caller.lacked_descriptors), 1);
    }
}
