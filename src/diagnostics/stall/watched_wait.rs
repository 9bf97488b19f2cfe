//! A waiter's side of a wait that the watchdog watches.

use super::report::Finding;
use super::status_page::{NO_PEER, PublishedReport, WRITTEN};
use super::watchdog::{Entry, WaitLimits, Watchdog};
use crate::error::{Error, ErrorKind};
use crate::runtime::{Runtime, WaitPolicy, WatchedWait};
use isomem_core::process::notify;
use std::cell::Cell;
use std::io;
use std::sync::Arc;
use std::time::Duration;

pub(in crate::diagnostics) struct Watched {
    pub(super) runtime: Arc<Runtime>,
    pub(super) watchdog: Arc<Watchdog>,
    pub(super) entry: Arc<Entry>,
    pub(super) unattended: Option<Unattended>,
}

/// A wait for which the watchdog's thread could not start. The waiter keeps the limits itself, with no report.
pub(super) struct Unattended {
    pub(super) text: String,
    pub(super) cause: io::Error,
    pub(super) has_warned: Cell<bool>,
}

impl Watched {
    fn check_unattended(&self, wait: &Unattended, age: Duration) -> Option<Error> {
        let (Unattended { text, cause, has_warned }, WaitLimits { warning, timeout, .. }) =
            (wait, self.watchdog.limits);
        let stalled = || {
            format!("stalled for {} s in {text}, and there is no report: {cause}", age.as_secs())
        };
        let is_past = |limit: Option<Duration>| limit.is_some_and(|limit| age >= limit);
        if is_past(timeout) && self.entry.policy != WaitPolicy::Uninterruptible {
            return Some(Error::new(ErrorKind::Timeout, stalled()));
        }
        if (is_past(warning) || is_past(timeout)) && !has_warned.replace(true) {
            notify(format_args!("PE {}: {}", self.runtime.transport.pe(), stalled()));
        }
        None
    }
}

impl WatchedWait for Watched {
    fn check(&self, age: Duration) -> Option<Error> {
        self.entry.count_look().or_else(|| self.check_unattended(self.unattended.as_ref()?, age))
    }

    fn explain(&self, error: Error) -> Error {
        use ErrorKind::{Mismatch, PeerFailed, PeerLeft, Poisoned, Timeout};
        let page = &self.watchdog.page;
        let has_died = self.runtime.transport.alarm().is_some_and(|(_, state)| state.is_dead());
        let is_new = page.load(WRITTEN) > self.entry.reports_before;
        let report = match error.kind() {
            Mismatch | Poisoned | PeerFailed | PeerLeft if is_new && !has_died => {
                page.report().error()
            }
            Timeout => self.entry.count_look(),
            _ => None,
        };
        report.unwrap_or(error)
    }
}

impl Drop for Watched {
    fn drop(&mut self) {
        self.watchdog.withdraw(&self.runtime, &self.entry);
    }
}

impl PublishedReport {
    /// The error that it stands for, if any. A deadlock has been printed whole, so its error is short.
    pub(super) fn error(&self) -> Option<Error> {
        let text = self.text.get();
        let error = if self.finding == Finding::Deadlock as u32 {
            let (first, cycle) = (text.lines().next()?, text.rsplit_once("cycle: ")?.1);
            Error::new(ErrorKind::Deadlock, format_args!("{first}: {cycle}"))
        } else {
            (self.finding == Finding::Timeout as u32)
                .then(|| Error::new(ErrorKind::Timeout, text))?
        };
        Some(if self.culprit == NO_PEER { error } else { error.about(self.culprit as usize) })
    }
}
