//! Keeps a PE from hanging when it leaves its job inside a signal handler, as a preempted program does.
//!
//! The code that the signal interrupted may hold a lock that leaving needs, such as the allocator's. Nothing tells
//! which locks it holds, so a timer interrupts the thread in turn. A thread that is waiting for its peers shows that it
//! is alive from the wait loop. One that shows nothing between two ticks is stuck, and exits at once.
//!
//! The timer covers only the library's own steps. The program's exit handlers and its output may take any time.

use std::cell::Cell;
use std::ffi::c_int;
use std::mem::zeroed;
use std::ptr::null_mut;

const TICK_SECONDS: libc::time_t = 3;

thread_local! {
    static IS_ALIVE: Cell<bool> = const { Cell::new(false) };
    static RUNNING: Cell<Option<Running>> = const { Cell::new(None) };
}

#[derive(Clone, Copy)]
struct Running {
    status_if_stuck: i32,
    timer: Option<c_int>,
    previous_action: libc::sigaction,
    previous_mask: libc::sigset_t,
}

/// Watches the calling thread until it is dropped. It makes only system calls.
pub(crate) struct HandlerTimer(());

impl HandlerTimer {
    /// If the thread gets stuck, the process exits with `status`. A thread that has a timer already gets no second.
    pub(crate) fn start(status: i32) -> Option<Self> {
        RUNNING.get().is_none().then(|| {
            arm(status);
            Self(())
        })
    }

    /// Runs `slow_step` with the thread's timer off, if it has one.
    pub(crate) fn pause_during(slow_step: impl FnOnce()) {
        let status = disarm();
        slow_step();
        status.into_iter().for_each(arm);
    }

    /// Says that the calling thread is not stuck.
    #[inline]
    pub(super) fn show_life() {
        IS_ALIVE.set(true);
    }
}

impl Drop for HandlerTimer {
    fn drop(&mut self) {
        disarm();
    }
}

fn arm(status_if_stuck: i32) {
    let period = libc::timespec { tv_sec: TICK_SECONDS, tv_nsec: 0 };
    let schedule = libc::itimerspec { it_interval: period, it_value: period };
    // SAFETY: zeros are valid for these structures, and every pointer outlives its call. The raw system calls are
    // used because older glibc allocates in `timer_create`.
    unsafe {
        let (mut action, mut event): (libc::sigaction, libc::sigevent) = zeroed();
        let (mut previous_action, mut previous_mask, mut signals) = zeroed();
        action.sa_sigaction = on_tick as *const () as usize;
        action.sa_flags = libc::SA_RESTART;
        libc::sigaction(libc::SIGRTMAX() - 1, &action, &mut previous_action);
        libc::sigaddset(&mut signals, libc::SIGRTMAX() - 1);
        libc::pthread_sigmask(libc::SIG_UNBLOCK, &signals, &mut previous_mask);

        (event.sigev_notify, event.sigev_signo) = (libc::SIGEV_THREAD_ID, libc::SIGRTMAX() - 1);
        event.sigev_notify_thread_id = rustix::thread::gettid().as_raw_nonzero().get();
        let mut id: c_int = 0;
        let made = libc::syscall(
            libc::SYS_timer_create,
            libc::CLOCK_MONOTONIC,
            &raw mut event,
            &raw mut id,
        );
        let timer = (made == 0).then_some(id);
        RUNNING.set(Some(Running { status_if_stuck, timer, previous_action, previous_mask }));
        timer.inspect(|&id| {
            _ = libc::syscall(libc::SYS_timer_settime, id, 0, &raw const schedule, 0)
        });
    }
}

/// Stops the calling thread's timer, and returns the status that it was started with.
pub(super) fn disarm() -> Option<i32> {
    let Running { status_if_stuck, timer, previous_action, previous_mask } = RUNNING.take()?;
    // SAFETY: the timer is ours, and the action and the mask are those that the program had.
    unsafe {
        timer.inspect(|&id| _ = libc::syscall(libc::SYS_timer_delete, id));
        libc::pthread_sigmask(libc::SIG_SETMASK, &previous_mask, null_mut());
        libc::sigaction(libc::SIGRTMAX() - 1, &previous_action, null_mut());
    }
    Some(status_if_stuck)
}

unsafe extern "C" {
    /// Flushes every stream without taking its lock, as `exit` does: `fcloseall(3)`.
    fn fcloseall() -> c_int;
}

extern "C" fn on_tick(_: c_int) {
    if !IS_ALIVE.replace(false)
        && let Some(status) = disarm()
    {
        let message = "isomem: a PE cannot leave its job in good order from a signal handler, because the code that \
                       the signal interrupted holds a lock; it exits now, and skips its remaining exit handlers\n";
        // SAFETY: the pointer and the length are those of the message.
        unsafe { libc::write(libc::STDERR_FILENO, message.as_ptr().cast(), message.len()) };
        // The rest of `exit` would wait for the same lock: libfabric's destructor frees memory.
        // SAFETY: this flushes C's streams, and the process then ends.
        unsafe {
            fcloseall();
            libc::_exit(status)
        }
    }
}
