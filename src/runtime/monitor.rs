//! The one hook by which the runtime knows diagnostics: stall reports, counts, timelines and logs.

use super::{Runtime, WaitTarget};
use crate::error::{Error, Result};
use std::any::Any;
use std::sync::Arc;
use std::time::Duration;
use tracing::{Level, level_filters::LevelFilter};

/// Lasts as long as the collective or the wait that it records.
pub(crate) type Activity = Box<dyn Any>;

/// A collective on the world that lays every PE's first argument end to end in PE 0's second.
pub(crate) type Gather<'a> = &'a dyn Fn(&[u8], &mut [u8]) -> Result<()>;

pub(crate) trait Monitor: Send + Sync {
    /// Records a collective. One that `is_blocking` ends on the calling thread.
    fn record_collective(&self, target: &WaitTarget, is_blocking: bool) -> Activity;

    /// Records a wait, which is one of the library's own if it has no `target`.
    fn record_wait(&self, target: Option<&WaitTarget>) -> Activity;

    /// Begins to watch a wait that has lasted for `age`.
    fn watch(
        &self,
        runtime: Arc<Runtime>,
        target: &WaitTarget,
        policy: WaitPolicy,
        age: Duration,
    ) -> Box<dyn WatchedWait>;

    /// Whether it is watching any wait now.
    fn is_watching(&self) -> bool;

    /// How long any wait may last.
    #[cfg(feature = "gpu")]
    fn timeout(&self) -> Option<Duration>;

    /// Whether nothing in this process but the calling thread could write this PE's memory.
    fn is_only_writer(&self, runtime: &Runtime) -> bool;

    /// Prints what the PEs did, if that was asked for. Every PE calls it, after the final barrier.
    fn summarize(&self, runtime: &Runtime, gather: Gather<'_>) -> Result<()>;

    /// Writes out what has been recorded.
    fn flush(&self);

    /// Flushes, and ends its threads for good.
    fn stop(&self);
}

/// A wait that the monitor watches, until this is dropped.
pub(crate) trait WatchedWait: Send {
    /// Follows a look that found nothing, `age` into the wait. Gives the error that ends the wait, once there is one.
    fn check(&self, age: Duration) -> Option<Error>;

    /// Gives the stall report in place of `error`, if that error only follows from PEs giving up their waits.
    fn explain(&self, error: Error) -> Error;
}

/// How a wait can end.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum WaitPolicy {
    /// Its thread is blocked, with no deadline, until some PE acts. Only such waits can make a deadlock.
    Blocked,
    /// It has a deadline, or waits for the transport, or its thread may do other things.
    Interruptible,
    /// It cannot be ended early, since the transport has its buffers.
    Uninterruptible,
}

/// Hands a wait to the monitor once it has lasted. Until then it costs nothing.
#[derive(Default)]
pub(crate) struct WaitGuard(Option<Box<dyn WatchedWait>>);

impl WaitGuard {
    /// Has the wait watched from now on, as one that makes no looks must be from its start.
    #[cold]
    pub(crate) fn watched(
        runtime: &Runtime,
        target: &WaitTarget,
        policy: WaitPolicy,
        age: Duration,
    ) -> Self {
        Self(runtime.id.find().map(|owner| runtime.monitor.watch(owner, target, policy, age)))
    }

    /// See [`WatchedWait::check`].
    #[inline]
    pub(crate) fn check(
        &mut self,
        runtime: &Runtime,
        age: Duration,
        describe: impl FnOnce() -> (WaitTarget, WaitPolicy),
    ) -> Option<Error> {
        if self.0.is_none() && age >= runtime.config.watch_after {
            let (target, policy) = describe();
            *self = Self::watched(runtime, &target, policy, age);
        }
        self.0.as_ref()?.check(age)
    }

    /// See [`WatchedWait::explain`].
    pub(crate) fn explain(&self, error: Error) -> Error {
        self.0.iter().fold(error, |error, wait| wait.explain(error))
    }
}

impl Runtime {
    /// Whether anybody wants to hear of collectives and waits.
    #[inline(always)]
    pub(crate) fn is_recorded(&self) -> bool {
        self.config.is_recorded || Level::DEBUG <= LevelFilter::current()
    }
}
