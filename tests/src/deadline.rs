//! Turns a hang into a failure that says what hung.

use std::io::{self, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::JoinHandle;
use std::time::Duration;

/// Ends the process unless it is dropped in time.
#[must_use = "it only watches until it is dropped"]
pub struct Deadline(Option<(mpsc::Sender<()>, JoinHandle<()>)>);

impl Deadline {
    /// Far longer than anything takes, even on a crowded machine.
    pub const LIMIT: Duration = Duration::from_secs(100);

    /// Starts to watch over `what`.
    pub fn new(what: impl Into<String>) -> Self {
        Self::within(Self::LIMIT, what)
    }

    /// The same with a `limit` of its own.
    pub fn within(limit: Duration, what: impl Into<String>) -> Self {
        let (what, (done, wait)) = (what.into(), mpsc::channel());
        let watch = move || {
            if wait.recv_timeout(limit) == Err(RecvTimeoutError::Timeout) {
                let _ = writeln!(io::stderr(), "HUNG {what}: no end after {limit:?}");
                std::process::abort();
            }
        };
        // As one of the library's own threads, it takes no signal and does not hide a deadlock.
        let thread = isomem_core::process::spawn("deadline", watch);
        Self(Some((done, thread.expect("cannot start a thread"))))
    }
}

impl Drop for Deadline {
    fn drop(&mut self) {
        if let Some((done, thread)) = self.0.take() {
            drop(done);
            thread.join().expect("the watcher does not panic");
        }
    }
}
