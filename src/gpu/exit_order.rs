//! Makes a PE leave its job before the driver shuts down, since peers need the PE's device until then.
//!
//! Exit handlers run in reverse order, and a driver adds some at any time: the destructor of a C++ static is added when
//! the static is first used. But `exit` destroys the calling thread's local storage before it runs any handler. So a
//! handler that is added from there is the first to run.

use crate::runtime::Runtime;
use std::cell::OnceCell;

struct CallOnDrop(fn());

impl Drop for CallOnDrop {
    fn drop(&mut self) {
        (self.0)();
    }
}

thread_local! {
    static AT_THREAD_END: OnceCell<CallOnDrop> = const { OnceCell::new() };
}

/// If the calling thread is the one that ends the process, the PE will leave before any exit handler of the driver.
pub(super) fn leave_before_the_driver(runtime: &Runtime) {
    let add_handler = runtime.config.process.leave_first_at_exit;
    // This fails only if the thread is ending already.
    let _ = AT_THREAD_END.try_with(|cell| _ = cell.get_or_init(|| CallOnDrop(add_handler)));
}
