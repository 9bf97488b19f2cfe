//! Leaves signals to the program.

use core::ffi::{c_int, c_void};
use core::marker::PhantomData;
use core::mem::zeroed;
use core::ptr::null_mut;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

static ADOPTED_HANDLER: AtomicUsize = AtomicUsize::new(libc::SIG_DFL);

/// The signals that a thread raises by its own instructions. Blocking one of these makes it fatal.
const FAULTS: [c_int; 6] =
    [libc::SIGSEGV, libc::SIGBUS, libc::SIGFPE, libc::SIGILL, libc::SIGTRAP, libc::SIGSYS];

/// While it lives, the calling thread takes no signal but its own faults.
///
/// A new thread inherits that from its first instruction on. So hold one round each call that may start a thread, such as
/// the one that opens a driver. Ctrl-C cannot interrupt that call, so it must not wait for other PEs.
#[must_use = "signals are blocked only until it is dropped"]
pub struct BlockedSignals {
    previous: libc::sigset_t,
    this_thread_only: PhantomData<*mut ()>,
}

impl BlockedSignals {
    /// Blocks them.
    #[allow(clippy::new_without_default)]
    pub fn new() -> Self {
        // SAFETY: zeros are a valid set, and the calls change only these sets and this thread's mask.
        unsafe {
            let (mut signals, mut previous) = zeroed();
            libc::sigfillset(&mut signals);
            for fault in FAULTS {
                libc::sigdelset(&mut signals, fault);
            }
            libc::pthread_sigmask(libc::SIG_BLOCK, &signals, &mut previous);
            Self { previous, this_thread_only: PhantomData }
        }
    }
}

impl Drop for BlockedSignals {
    fn drop(&mut self) {
        // SAFETY: this is the mask that the thread had.
        unsafe { libc::pthread_sigmask(libc::SIG_SETMASK, &self.previous, null_mut()) };
    }
}

/// What the process does on `signal`. For glibc's own signals it is the default action.
fn action(signal: c_int) -> libc::sigaction {
    // SAFETY: zeros are a valid `sigaction`, and the call only fills it in.
    unsafe {
        let mut action = zeroed();
        libc::sigaction(signal, core::ptr::null(), &mut action);
        action
    }
}

/// Takes a handler that `start` installs for `SIGUSR1`, where the program had none, for a library's. MPICH hears of failed ranks so.
pub fn adopt_handler_of<T>(start: impl FnOnce() -> T) -> T {
    let (had_none, started) = (action(libc::SIGUSR1).sa_sigaction == libc::SIG_DFL, start());
    if had_none {
        ADOPTED_HANDLER.store(action(libc::SIGUSR1).sa_sigaction, Relaxed);
    }
    started
}

/// Whether the program has a signal handler, which a timer, a terminal or another process could set off.
pub fn catches_signals() -> bool {
    (1..=libc::SIGRTMAX()).any(|signal| {
        let libc::sigaction { sa_sigaction: handler, sa_flags, .. } = action(signal);
        // Every Rust program has these two, to report a stack overflow.
        let reports_crashes =
            matches!(signal, libc::SIGSEGV | libc::SIGBUS) && sa_flags & libc::SA_ONSTACK != 0;
        ![libc::SIG_DFL, libc::SIG_IGN, ADOPTED_HANDLER.load(Relaxed)].contains(&handler)
            && !reports_crashes
    })
}

/// Whether the calling thread blocks any signal, as it does in a handler that lacks `SA_NODEFER`. It is one system call.
pub fn blocks_a_signal() -> bool {
    // SAFETY: zeros are an empty set, and with no new mask the call only fills in the present one.
    unsafe {
        let mut mask = core::mem::zeroed();
        libc::pthread_sigmask(libc::SIG_BLOCK, core::ptr::null(), &mut mask);
        (1..=libc::SIGRTMAX()).any(|signal| libc::sigismember(&mask, signal) == 1)
    }
}

/// Whether the calling thread is running a signal handler. It walks the stack, which takes microseconds.
///
/// The unwinder marks the frame that a signal interrupted: its address is that of the next instruction, where a
/// caller's is that of the one after the call. A handler that was compiled without unwind tables goes unnoticed.
pub fn in_signal_handler() -> bool {
    type Visit = extern "C" fn(*mut c_void, *mut c_void) -> c_int;
    // The standard library links the unwinder, which `unwind.h` describes.
    unsafe extern "C" {
        fn _Unwind_Backtrace(visit: Visit, argument: *mut c_void) -> c_int;
        fn _Unwind_GetIPInfo(frame: *mut c_void, is_before_instruction: *mut c_int) -> usize;
    }
    const GO_ON: c_int = 0;
    const STOP: c_int = 4;

    extern "C" fn visit(frame: *mut c_void, found: *mut c_void) -> c_int {
        // SAFETY: the unwinder passes a frame, and the `c_int` that it was given below.
        unsafe {
            _Unwind_GetIPInfo(frame, found.cast());
            if *found.cast::<c_int>() == 0 { GO_ON } else { STOP }
        }
    }
    let mut found: c_int = 0;
    // SAFETY: `visit` takes its argument for a `c_int`.
    unsafe { _Unwind_Backtrace(visit, (&raw mut found).cast()) };
    found != 0
}
