//! What the runtime needs to know of its process's way out.

use super::RuntimeId;
use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};

/// How a world acts on the process that it is in.
#[derive(Clone, Copy)]
pub(crate) struct ProcessHooks {
    /// Ends the process with the job. Only the process's own job has that right.
    pub(crate) exit: Option<fn(i32) -> !>,
    /// Says that `exit` will follow, before any peer hears of it.
    pub(crate) prepare_exit: fn(),
    /// Says that a PE has left its job.
    pub(crate) has_left: fn(RuntimeId),
    /// Says that a PE goes on without some that have failed, and whether it is the first of those that do.
    pub(crate) has_lost: fn(RuntimeId, &[usize], bool),
    /// Makes the process leave its jobs at exit before the libraries that it has loaded so far shut down.
    #[cfg(feature = "gpu")]
    pub(crate) leave_first_at_exit: fn(),
}

static ANY_IN_EXIT: AtomicBool = AtomicBool::new(false);

thread_local! {
    static IN_EXIT: Cell<bool> = const { Cell::new(false) };
}

/// Notes that this thread is in `exit`.
pub(crate) fn enter_exit_hook() {
    IN_EXIT.set(true);
    ANY_IN_EXIT.store(true, Ordering::Release);
}

/// Whether this thread is in `exit`, and the library called that or has left its job there.
pub(crate) fn is_in_exit() -> bool {
    IN_EXIT.get()
}

/// Whether another thread is.
pub(crate) fn is_exiting_elsewhere() -> bool {
    ANY_IN_EXIT.load(Ordering::Acquire) && !is_in_exit()
}

/// Ends this process with `status`, also from inside an exit handler.
pub fn exit_once(status: i32) -> ! {
    super::handler_timer::disarm();
    if IN_EXIT.replace(true) {
        // SAFETY: glibc lets an exit handler call `exit`. It goes on with the handlers that are left, and uses the last
        // status (`__run_exit_handlers`). The standard library's own `exit` would abort.
        unsafe { libc::exit(status) }
    }
    std::process::exit(status)
}
