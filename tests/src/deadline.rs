//! Turns a hang into a failure that says what hung.

use std::io::{self, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::{self, JoinHandle};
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
        // The prefix tells the library that this thread will never end a wait on a word.
        let thread = thread::Builder::new().name("isomem:deadline".into()).spawn(watch);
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
