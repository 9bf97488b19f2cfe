//! Watching a job: stall reports, `tracing` spans, a timeline, and counts of ops.
//!
//! All of it reads the runtime, which knows it only as a [`Monitor`]. None of it touches the direct path. To count ops,
//! the job does without that.

mod counting;
mod describe;
mod pe_sets;
mod stall;
mod stats;
mod timeline;

pub(crate) use counting::{BatchTotals, Counts};
pub use stall::status;
pub(crate) use stall::{JobThreads, StatusPage, WaitLimits, Watchdog};
pub(crate) use timeline::Timeline;

use crate::error::{Error, Result};
use crate::runtime::{Activity, Gather, Monitor, Runtime, WaitPolicy, WaitTarget, WatchedWait};
use std::sync::Arc;
use std::time::{Duration, Instant};
use tracing::Span;

/// One PE's diagnostics.
pub(crate) struct Diagnostics {
    pub(crate) pe: usize,
    pub(crate) watchdog: Arc<Watchdog>,
    pub(crate) timeline: Option<Arc<Timeline>>,
    pub(crate) counts: Option<Arc<Counts>>,
}

impl Diagnostics {
    fn begin(
        &self,
        target: &WaitTarget,
        span: impl FnOnce(&str) -> Span,
        is_entered: bool,
    ) -> Recording {
        let text = describe::text(target, self.watchdog.shows_sites);
        let span = span(&text);
        if is_entered {
            span.with_subscriber(|(id, subscriber)| subscriber.enter(id));
        }
        let (timeline, name) = (self.timeline.clone(), target.call.name);
        Recording { timeline, name, text, start: Instant::now(), span, is_entered }
    }
}

impl Monitor for Diagnostics {
    fn record_collective(&self, target: &WaitTarget, is_blocking: bool) -> Activity {
        let span =
            |call: &str| tracing::debug_span!(target: "isomem", "collective", pe = self.pe, call);
        Box::new(self.begin(target, span, is_blocking))
    }

    fn record_wait(&self, target: Option<&WaitTarget>) -> Activity {
        let span = |call: &str| tracing::trace_span!(target: "isomem", "wait", pe = self.pe, call);
        let recording = target.map(|target| self.begin(target, span, false));
        Box::new((recording, self.counts.clone().map(|counts| WaitTimer(counts, Instant::now()))))
    }

    fn watch(
        &self,
        runtime: Arc<Runtime>,
        target: &WaitTarget,
        policy: WaitPolicy,
        age: Duration,
    ) -> Box<dyn WatchedWait> {
        // The mark shows in the timeline even if the wait never ends.
        if let Some(timeline) = self.timeline.as_ref().filter(|_| !age.is_zero()) {
            let text = describe::text(target, self.watchdog.shows_sites);
            timeline.add("long wait", &text, Instant::now(), None);
        }
        Box::new(self.watchdog.watch(runtime, target, policy, age))
    }

    fn is_watching(&self) -> bool {
        self.watchdog.is_watching()
    }

    #[cfg(feature = "gpu")]
    fn timeout(&self) -> Option<Duration> {
        self.watchdog.limits.timeout
    }

    fn is_only_writer(&self, runtime: &Runtime) -> bool {
        isomem_core::process::thread_id()
            .is_some_and(|me| self.watchdog.are_only_writers(runtime, &[me]))
    }

    fn summarize(&self, runtime: &Runtime, gather: Gather<'_>) -> Result<(), Error> {
        self.counts.as_ref().map_or(Ok(()), |counts| counts.print(runtime, gather))
    }

    fn flush(&self) {
        self.timeline.iter().for_each(|timeline| timeline.flush());
    }

    fn stop(&self) {
        self.watchdog.stop();
        self.flush();
    }
}

/// A collective or a wait, from its start until this is dropped.
struct Recording {
    timeline: Option<Arc<Timeline>>,
    name: &'static str,
    text: String,
    start: Instant,
    span: Span,
    is_entered: bool,
}

impl Drop for Recording {
    fn drop(&mut self) {
        if crate::runtime::is_in_exit() {
            // Its subscriber cannot run on this thread any more.
            std::mem::forget(std::mem::replace(&mut self.span, Span::none()));
        } else if self.is_entered {
            self.span.with_subscriber(|(id, subscriber)| subscriber.exit(id));
        }
        if let Some(timeline) = &self.timeline {
            timeline.add(self.name, &self.text, self.start, Some(self.start.elapsed()));
        }
    }
}

/// Adds the time until it is dropped to the PE's waiting time.
struct WaitTimer(Arc<Counts>, Instant);

impl Drop for WaitTimer {
    fn drop(&mut self) {
        self.0.add_waiting(self.1.elapsed());
    }
}
