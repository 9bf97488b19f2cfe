//! The waits that last, and the thread that keeps their time, shows them to the peers and starts reports.
//!
//! The thread starts with the first such wait, and ends when it has had none for a while.

use super::deadlock::{BlockedWaits, DeadlockDetector, Quiescence};
use super::process_threads::{JobThreads, are_only_writers};
use super::report::Finding;
use super::reporter::Reporter;
use super::status_page::{QUIESCENCE, StatusPage, TOLD, WAITS_SHOWN, WaitRecord};
use super::watched_wait::{Unattended, Watched};
use crate::error::{Error, ErrorKind};
use crate::runtime::{InFlight, Runtime, WaitPolicy, WaitTarget, lock};
use isomem_core::process;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Condvar, Mutex, OnceLock, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

/// A wait shows on the status page once it has lasted this long, or a quarter of the timeout.
const WATCH_AFTER: Duration = Duration::from_millis(50);
const SHORTEST_TICK: Duration = Duration::from_millis(5);
const LONGEST_TICK: Duration = Duration::from_millis(100);
/// Of a longer gap between ticks no more counts, so that a job can be stopped and resumed.
const LONGEST_GAP: Duration = Duration::from_secs(2);
/// For how long a report serves the waits that time out after it.
const FRESH: Duration = Duration::from_secs(1);
/// How long a PE waits for the report that another has claimed.
const CLAIM_TIME: Duration = Duration::from_secs(5);

/// How long the thread outlives its last wait. It must end, since it keeps a world alive that its owner may have dropped.
const IDLE_TIME: Duration = Duration::from_secs(1);

/// What becomes of a long wait.
#[derive(Clone, Copy)]
pub(crate) struct WaitLimits {
    pub(crate) warning: Option<Duration>,
    pub(crate) timeout: Option<Duration>,
    /// Whether a timeout or a deadlock ends the job, rather than the waits.
    pub(crate) ends_job: bool,
}

impl WaitLimits {
    /// How long a wait lasts before it is watched.
    pub(crate) fn watch_after(self) -> Duration {
        let limits = self.warning.into_iter().chain(self.timeout);
        limits.fold(WATCH_AFTER, |least, limit| least.min(limit / 4))
    }
}

/// What a waiter and the thread share of a wait.
pub(super) struct Entry {
    /// No other has it, and later ones have greater keys.
    key: u64,
    pub(super) policy: WaitPolicy,
    thread: Option<u32>,
    looks: AtomicU64,
    /// The number of the last report before it.
    pub(super) reports_before: u64,
    failure: OnceLock<Error>,
}

impl Entry {
    pub(super) fn count_look(&self) -> Option<Error> {
        self.looks.fetch_add(1, Ordering::Release);
        self.failure.get().cloned()
    }
}

/// An entry, with what only the watchdog's thread changes.
struct Record {
    entry: Arc<Entry>,
    wait: WaitRecord,
    age: Duration,
    aged_at: Instant,
    /// The number of the last report that it is in, and its age then.
    reported: Option<(u64, Duration)>,
}

#[derive(Default)]
struct State {
    /// The oldest first.
    records: BTreeMap<u64, Record>,
    thread: Option<JoinHandle<()>>,
    is_running: bool,
    is_asleep: bool,
}

pub(crate) struct Watchdog {
    pub(in crate::diagnostics) limits: WaitLimits,
    pub(in crate::diagnostics) shows_sites: bool,
    pub(super) page: StatusPage,
    job_threads: JobThreads,
    state: Mutex<State>,
    changed: Condvar,
    is_watching: AtomicBool,
    is_stopped: AtomicBool,
    unanswered: Mutex<Vec<InFlight<u8>>>,
}

impl Watchdog {
    pub(crate) fn new(
        page: StatusPage,
        limits: WaitLimits,
        shows_sites: bool,
        job_threads: JobThreads,
    ) -> Self {
        let (state, changed, is_watching, is_stopped, unanswered) = Default::default();
        Self {
            limits,
            shows_sites,
            page,
            job_threads,
            state,
            changed,
            is_watching,
            is_stopped,
            unanswered,
        }
    }

    pub(in crate::diagnostics) fn is_watching(&self) -> bool {
        self.is_watching.load(Ordering::Relaxed)
    }

    fn is_stopped(&self) -> bool {
        self.is_stopped.load(Ordering::Relaxed)
    }

    /// Whether the `blocked` threads are all that could write this PE's memory.
    pub(in crate::diagnostics) fn are_only_writers(
        &self,
        runtime: &Runtime,
        blocked: &[u32],
    ) -> bool {
        are_only_writers(runtime, &self.job_threads, blocked)
    }

    /// Begins to watch a wait that has lasted for `age`.
    pub(in crate::diagnostics) fn watch(
        self: &Arc<Self>,
        runtime: Arc<Runtime>,
        target: &WaitTarget,
        policy: WaitPolicy,
        age: Duration,
    ) -> Watched {
        let wait = WaitRecord::of(target, self.shows_sites);
        let thread = (policy == WaitPolicy::Blocked).then(process::thread_id).flatten();
        let mut state = lock(&self.state);
        self.is_watching.store(true, Ordering::Relaxed);
        let (key, reports_before) = (runtime.end_epoch(), self.page.load(TOLD));
        let (looks, failure) = Default::default();
        let entry = Arc::new(Entry { key, policy, thread, looks, reports_before, failure });
        let record =
            Record { entry: entry.clone(), wait, age, aged_at: Instant::now(), reported: None };
        state.records.insert(key, record);

        let mut unattended = None;
        if !state.is_running && !self.is_stopped() {
            // An earlier thread has nothing left to do but end.
            let _ = state.thread.take().map(JoinHandle::join);
            let (watchdog, runtime) = (self.clone(), runtime.clone());
            match process::spawn("watchdog", move || Ticker::default().run(&watchdog, &runtime)) {
                Ok(thread) => (state.thread, state.is_running) = (Some(thread), true),
                Err(cause) => {
                    unattended =
                        Some(Unattended { text: wait.text.get(), cause, has_warned: false.into() })
                }
            }
        } else if state.is_asleep || policy == WaitPolicy::Blocked {
            self.changed.notify_all();
        }
        Watched { runtime, watchdog: self.clone(), entry, unattended }
    }

    pub(super) fn withdraw(&self, runtime: &Runtime, entry: &Entry) {
        let mut state = lock(&self.state);
        runtime.end_epoch();
        state.records.remove(&entry.key);
        self.is_watching.store(!state.records.is_empty(), Ordering::Relaxed);
    }

    /// Ends the thread for good.
    pub(in crate::diagnostics) fn stop(&self) {
        let mut state = lock(&self.state);
        self.is_stopped.store(true, Ordering::Relaxed);
        let thread = state.thread.take();
        drop(state);
        self.changed.notify_all();
        let _ = thread.map(JoinHandle::join);
    }
}

impl Record {
    /// Takes in the latest report, and says which one the wait needs now.
    fn need(&mut self, watchdog: &Watchdog, runtime: &Runtime, told: u64) -> Option<Finding> {
        let WaitLimits { warning, timeout, ends_job } = watchdog.limits;
        if told > self.reported.map_or(self.entry.reports_before, |(number, _)| number) {
            self.reported = Some((told, self.age));
        }
        let may_fail = self.entry.policy != WaitPolicy::Uninterruptible || ends_job;
        let is_overdue = timeout.is_some_and(|timeout| self.age >= timeout);
        let fresh = self.reported.filter(|&(_, then)| self.age - then < FRESH && may_fail);
        match fresh.and_then(|_| watchdog.page.report().error()) {
            _ if self.entry.failure.get().is_some() => None,
            Some(error) if is_overdue || error.kind() == ErrorKind::Deadlock => {
                let _ = self.entry.failure.set(error);
                runtime.transport.wake(runtime.transport.pe());
                None
            }
            _ if is_overdue && may_fail => Some(Finding::Timeout),
            _ if self.reported.is_some() => None,
            _ if is_overdue => Some(Finding::Warning),
            _ => warning.filter(|&warning| self.age >= warning).map(|_| Finding::Warning),
        }
    }
}

/// What the thread keeps between ticks.
#[derive(Default)]
struct Ticker {
    quiescence: Quiescence,
    detector: DeadlockDetector,
    /// The number of the report that another PE is making, and since when that is known.
    claimed: Option<(u64, Instant)>,
}

impl Ticker {
    fn run(mut self, watchdog: &Watchdog, runtime: &Runtime) {
        while !watchdog.is_stopped() {
            let pause = self.tick(watchdog, runtime);
            let mut state = lock(&watchdog.state);
            // A pause comes first, so that many short waits do not wake the thread one by one.
            if !watchdog.is_stopped() {
                state = watchdog
                    .changed
                    .wait_timeout(state, pause)
                    .unwrap_or_else(PoisonError::into_inner)
                    .0;
            }
            if state.records.is_empty() {
                watchdog.page.show(&[]);
                watchdog.page.store(QUIESCENCE, 0);
                state.is_asleep = true;
                let idle = |state: &mut State| state.records.is_empty() && !watchdog.is_stopped();
                let waited = watchdog.changed.wait_timeout_while(state, IDLE_TIME, idle);
                let mut state = waited.unwrap_or_else(PoisonError::into_inner).0;
                (state.is_asleep, state.is_running) = (false, !state.records.is_empty());
                if !state.is_running {
                    return;
                }
            }
        }
    }

    /// Returns how long the next can wait.
    fn tick(&mut self, watchdog: &Watchdog, runtime: &Runtime) -> Duration {
        let (told, now) = (watchdog.page.load(TOLD), Instant::now());
        let mut state = lock(&watchdog.state);
        for record in state.records.values_mut() {
            record.age += now
                .saturating_duration_since(std::mem::replace(&mut record.aged_at, now))
                .min(LONGEST_GAP);
            record.wait.milliseconds = record.age.as_millis() as u64;
        }
        let lasting = state
            .records
            .values()
            .filter(|record| record.age >= watchdog.limits.watch_after())
            .take(WAITS_SHOWN);
        let shown: Vec<WaitRecord> = lasting.map(|record| record.wait).collect();
        watchdog.page.show(&shown);
        let needs =
            state.records.values_mut().filter_map(|record| record.need(watchdog, runtime, told));
        let mut finding = needs.reduce(|a, b| if b > a { b } else { a });
        let pause = state.records.values().map(|record| record.pause(watchdog)).min();
        let blocked_waits = blocked_waits(runtime, &state.records);
        drop(state);

        if !shown.is_empty() {
            runtime.monitor.flush();
        }
        let Watchdog { is_stopped, unanswered, page, .. } = watchdog;
        let reporter = Reporter { runtime, is_stopped, unanswered };
        let are_alone = |threads: &[u32]| watchdog.are_only_writers(runtime, threads);
        if self.quiescence.update(runtime, page, blocked_waits, are_alone)
            && self.detector.finds_deadlock(&reporter)
        {
            finding = Some(Finding::Deadlock);
        }
        finding
            .into_iter()
            .for_each(|finding| self.report(&reporter, finding, told, watchdog.limits.ends_job));
        if finding.is_some() { SHORTEST_TICK } else { pause.unwrap_or(LONGEST_TICK) }
    }

    fn report(&mut self, reporter: &Reporter<'_>, finding: Finding, told: u64, ends_job: bool) {
        let last = match self.claimed.filter(|&(number, _)| number > told) {
            Some((_, since)) if since.elapsed() < CLAIM_TIME => return,
            claimed => claimed.map_or(told, |(number, _)| number),
        };
        match reporter.claim_report(last) {
            Ok(()) => reporter.make_report(finding, last + 1, ends_job),
            Err(taken) => self.claimed = Some((taken, Instant::now())),
        }
    }
}

impl Record {
    /// Short while the wait is young, since a deadlock would show then, and no longer than to its next limit.
    fn pause(&self, watchdog: &Watchdog) -> Duration {
        let limits = watchdog.limits.warning.into_iter().chain(watchdog.limits.timeout);
        let usual = watchdog.limits.watch_after().checked_sub(self.age).unwrap_or(self.age / 8);
        let pause =
            limits.filter_map(|limit| limit.checked_sub(self.age)).fold(usual, Duration::min);
        pause.clamp(SHORTEST_TICK, LONGEST_TICK)
    }
}

/// The epoch is read last: whatever a look set off has ended the epoch before the look was counted.
fn blocked_waits(runtime: &Runtime, records: &BTreeMap<u64, Record>) -> BlockedWaits {
    let blocked = || {
        records
            .values()
            .map(|record| &record.entry)
            .filter(|entry| entry.thread.is_some() && entry.failure.get().is_none())
    };
    let looks = blocked()
        .map(|entry| entry.looks.load(Ordering::Acquire))
        .chain(runtime.idle_passes())
        .collect();
    let threads = blocked().filter_map(|entry| entry.thread).collect();
    BlockedWaits { threads, looks, epoch: runtime.epoch() }
}
