//! Catches the signals that are meant for the job.
//!
//! The supervisor may have other threads, which rules out signalfd, and may run several jobs at once.
//! So a handler counts each signal and writes to an eventfd. Every job polls that eventfd
//! edge-triggered, and none reads it, so that all of them wake.

use std::ffi::c_void;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::{io, mem, ptr};

use libc::c_int;
use rustix::event::{EventfdFlags, eventfd};
use rustix::process::Signal;

const FORWARDED: [Signal; 7] = [
    Signal::INT,
    Signal::TERM,
    Signal::HUP,
    Signal::QUIT,
    Signal::USR1,
    Signal::USR2,
    Signal::TSTP,
];

static COUNTS: [AtomicU32; 32] = [const { AtomicU32::new(0) }; 32];
static FROM_TERMINAL: [AtomicBool; 32] = [const { AtomicBool::new(false) }; 32];
static WAKEUP: OnceLock<OwnedFd> = OnceLock::new();
/// How many catchers exist, and the dispositions to restore after the last.
static INSTALLED: Mutex<(usize, Vec<(c_int, libc::sigaction)>)> = Mutex::new((0, Vec::new()));

/// A signal that arrived.
pub struct Caught {
    pub signal: Signal,
    /// The terminal sent it, so our whole process group has it.
    pub from_terminal: bool,
}

/// While a catcher exists, the forwarded signals are caught.
pub struct SignalCatcher {
    wakeup: &'static OwnedFd,
    seen: [u32; FORWARDED.len()],
    mask: libc::sigset_t,
}

impl SignalCatcher {
    pub fn start() -> io::Result<Self> {
        let fresh = eventfd(0, EventfdFlags::CLOEXEC | EventfdFlags::NONBLOCK)?;
        let wakeup = WAKEUP.get_or_init(|| fresh);
        let seen = FORWARDED.map(|signal| COUNTS[signal.as_raw() as usize].load(SeqCst));
        let (catchers, saved) = &mut *INSTALLED.lock().unwrap_or_else(PoisonError::into_inner);
        if *catchers == 0 {
            *saved = install();
        }
        *catchers += 1;
        Ok(Self { wakeup, seen, mask: change_mask(libc::SIG_UNBLOCK, &set_of(&FORWARDED)) })
    }

    /// Wakes an edge-triggered epoll at each signal.
    pub fn wakeup(&self) -> BorrowedFd<'_> {
        self.wakeup.as_fd()
    }

    /// The signals since the last call.
    pub fn take(&mut self) -> Vec<Caught> {
        let if_caught = |(signal, seen): (Signal, &mut u32)| {
            let index = signal.as_raw() as usize;
            let count = COUNTS[index].load(SeqCst);
            (mem::replace(seen, count) != count)
                .then(|| Caught { signal, from_terminal: FROM_TERMINAL[index].load(SeqCst) })
        };
        FORWARDED.into_iter().zip(&mut self.seen).filter_map(if_caught).collect()
    }
}

impl Drop for SignalCatcher {
    fn drop(&mut self) {
        change_mask(libc::SIG_SETMASK, &self.mask);
        let (catchers, saved) = &mut *INSTALLED.lock().unwrap_or_else(PoisonError::into_inner);
        *catchers -= 1;
        if *catchers == 0 {
            for (signal, action) in saved.drain(..) {
                swap_action(signal, Some(&action));
            }
        }
    }
}

fn install() -> Vec<(c_int, libc::sigaction)> {
    let catch = action(record_signal as *const () as libc::sighandler_t);
    let mut changes: Vec<_> = FORWARDED.iter().map(|signal| (signal.as_raw(), catch)).collect();
    changes.retain(|&(signal, _)| !under_nohup(signal));
    // Ignoring SIGCHLD would have the kernel throw the PEs' statuses away.
    if ignored(libc::SIGCHLD) {
        changes.push((libc::SIGCHLD, action(libc::SIG_DFL)));
    }
    changes.iter().map(|(signal, action)| (*signal, swap_action(*signal, Some(action)))).collect()
}

/// Gives a new PE default dispositions and an empty mask. May be called between `fork` and `exec`.
pub fn reset() {
    for signal in (1..=libc::SIGRTMAX()).filter(|&signal| !under_nohup(signal)) {
        swap_action(signal, Some(&action(libc::SIG_DFL)));
    }
    change_mask(libc::SIG_SETMASK, &set_of(&[]));
}

extern "C" fn record_signal(signal: c_int, info: &libc::siginfo_t, _context: *mut c_void) {
    FROM_TERMINAL[signal as usize]
        .store(info.si_code == libc::SI_KERNEL && signal != libc::SIGHUP, SeqCst);
    COUNTS[signal as usize].fetch_add(1, SeqCst);
    if let Some(wakeup) = WAKEUP.get() {
        // Fails only after 2^64 signals, so `errno` is left alone.
        let _ = rustix::io::write(wakeup, &1u64.to_ne_bytes());
    }
}

fn under_nohup(signal: c_int) -> bool {
    signal == libc::SIGHUP && ignored(signal)
}

fn ignored(signal: c_int) -> bool {
    swap_action(signal, None).sa_sigaction == libc::SIG_IGN
}

fn action(handler: libc::sighandler_t) -> libc::sigaction {
    // SAFETY: all zeroes is a valid `sigaction`, with an empty mask.
    let blank = unsafe { mem::zeroed() };
    libc::sigaction {
        sa_sigaction: handler,
        sa_flags: libc::SA_SIGINFO | libc::SA_RESTART,
        ..blank
    }
}

/// Returns the old disposition. A signal that cannot be changed, such as KILL, stays as it is.
fn swap_action(signal: c_int, new: Option<&libc::sigaction>) -> libc::sigaction {
    let mut old = action(libc::SIG_DFL);
    // SAFETY: the pointers are valid or null. The handler is the default, one that was installed
    // before, or `record_signal`, which only uses atomics and `write`.
    unsafe { libc::sigaction(signal, new.map_or(ptr::null(), ptr::from_ref), &mut old) };
    old
}

fn set_of(signals: &[Signal]) -> libc::sigset_t {
    let mut set = action(libc::SIG_DFL).sa_mask;
    for signal in signals {
        // SAFETY: `set` is an initialised set.
        unsafe { libc::sigaddset(&mut set, signal.as_raw()) };
    }
    set
}

fn change_mask(how: c_int, set: &libc::sigset_t) -> libc::sigset_t {
    let mut old = set_of(&[]);
    // SAFETY: both sets are initialised.
    unsafe { libc::pthread_sigmask(how, set, &mut old) };
    old
}
