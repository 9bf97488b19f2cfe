//! The waits that last, and the thread that keeps their time. It starts with the first, and sleeps while there is none.

use super::deadlock::{Blockage, Inquest, Stillness};
use super::report::Finding;
use super::slate::{NOTICES, Notice, STILLNESS, TOLD};
use super::{Manner, Subject, crew};
use crate::access::Loan;
use crate::runtime::{Runtime, lock};
use crate::{Error, ErrorKind};
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Condvar, Mutex, OnceLock, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// A wait shows on the slate once it has lasted this long, or a quarter of the timeout.
const NOTABLE: Duration = Duration::from_millis(50);
const SHORTEST_TICK: Duration = Duration::from_millis(5);
const LONGEST_TICK: Duration = Duration::from_millis(100);
/// Of a longer gap between ticks no more counts, so that a job can be stopped and resumed.
const LONGEST_GAP: Duration = Duration::from_secs(2);
/// For how long a report serves the waits that time out after it.
const FRESH: Duration = Duration::from_secs(1);
/// How long a PE waits for the report that another has claimed.
const RIVALS_TIME: Duration = Duration::from_secs(5);

/// What becomes of a long wait.
#[derive(Clone, Copy)]
pub(crate) struct Patience {
    pub(crate) warning: Option<Duration>,
    pub(crate) timeout: Option<Duration>,
    /// Whether a timeout or a deadlock ends the job, rather than the waits.
    pub(crate) ends_job: bool,
}

/// What a waiter and the thread share of a wait.
pub(super) struct Entry {
    /// The epoch that it began, which no other has.
    key: u64,
    manner: Manner,
    thread: Option<u32>,
    looks: AtomicU64,
    /// The number of the last report before it.
    pub(super) reports_before: u64,
    verdict: OnceLock<Error>,
}

impl Entry {
    pub(super) fn count_look(&self) -> Option<Error> {
        self.looks.fetch_add(1, Ordering::Release);
        self.verdict.get().cloned()
    }
}

/// An entry, with what only the watchman's thread changes.
struct Record {
    entry: Arc<Entry>,
    notice: Notice,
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
    is_asleep: bool,
}

pub(crate) struct Watchman {
    pub(crate) patience: Patience,
    pub(super) notable: Duration,
    state: Mutex<State>,
    changed: Condvar,
    /// See [`deadlock`](super::deadlock).
    epoch: AtomicU64,
    has_posts: AtomicBool,
    has_devices: AtomicBool,
    is_dismissed: AtomicBool,
    /// The buffers of questions that were given up, until the transport is done with them.
    pub(super) unanswered: Mutex<Vec<Loan<u8>>>,
}

impl Watchman {
    pub(crate) fn new(patience: Patience) -> Self {
        let [has_posts, has_devices, is_dismissed] = Default::default();
        let (state, changed) = Default::default();
        let limits = patience.warning.into_iter().chain(patience.timeout);
        let notable = limits.fold(NOTABLE, |least, limit| least.min(limit / 4));
        Self {
            patience,
            notable,
            state,
            changed,
            epoch: AtomicU64::new(1),
            has_posts,
            has_devices,
            is_dismissed,
            unanswered: Mutex::default(),
        }
    }

    #[inline]
    pub(crate) fn has_posts(&self) -> bool {
        self.has_posts.load(Ordering::Relaxed)
    }

    /// Says that this PE has just done something that could end a wait.
    #[inline]
    pub(crate) fn stir(&self) -> u64 {
        self.epoch.fetch_add(1, Ordering::AcqRel)
    }

    /// A kernel may write memory while every thread is blocked.
    #[cfg(feature = "gpu")]
    pub(crate) fn expect_devices(&self) {
        self.has_devices.store(true, Ordering::Relaxed);
    }

    pub(super) fn has_devices(&self) -> bool {
        self.has_devices.load(Ordering::Relaxed)
    }

    pub(super) fn is_dismissed(&self) -> bool {
        self.is_dismissed.load(Ordering::Relaxed)
    }

    pub(super) fn withdraw(&self, entry: &Entry) {
        let mut state = lock(&self.state);
        self.stir();
        state.records.remove(&entry.key);
        self.has_posts.store(!state.records.is_empty(), Ordering::Relaxed);
    }

    /// Ends the thread for good.
    pub(crate) fn dismiss(&self) {
        let mut state = lock(&self.state);
        self.is_dismissed.store(true, Ordering::Relaxed);
        let thread = state.thread.take();
        drop(state);
        self.changed.notify_all();
        let _ = thread.map(JoinHandle::join);
    }
}

impl Runtime {
    /// `age` is how long the wait has lasted already.
    pub(super) fn post(
        self: Arc<Self>,
        subject: &Subject,
        manner: Manner,
        age: Duration,
    ) -> Arc<Entry> {
        let (watchman, notice) = (&self.watchman, subject.notice(self.slate.shows_sites()));
        let thread = (manner == Manner::Blocked).then(crew::this_thread).flatten();
        let mut state = lock(&watchman.state);
        watchman.has_posts.store(true, Ordering::Relaxed);
        let (key, reports_before) = (watchman.stir(), self.slate.load(TOLD));
        let entry = Arc::new(Entry {
            key,
            manner,
            thread,
            looks: 0.into(),
            reports_before,
            verdict: OnceLock::new(),
        });
        state.records.insert(
            key,
            Record { entry: entry.clone(), notice, age, aged_at: Instant::now(), reported: None },
        );
        if state.thread.is_none() && !watchman.is_dismissed() {
            let (runtime, thread) =
                (self.clone(), thread::Builder::new().name("isomem:watchman".into()));
            // Without it the wait goes on unreported, and the next post tries again.
            state.thread = thread.spawn(move || Rounds::default().run(&runtime)).ok();
        } else if state.is_asleep || manner == Manner::Blocked {
            watchman.changed.notify_all();
        }
        entry
    }
}

impl Record {
    /// Takes in the latest report, and says which one the wait needs now.
    fn need(&mut self, runtime: &Runtime, told: u64) -> Option<Finding> {
        let Patience { warning, timeout, ends_job } = runtime.watchman.patience;
        if told > self.reported.map_or(self.entry.reports_before, |(number, _)| number) {
            self.reported = Some((told, self.age));
        }
        let may_fail = self.entry.manner != Manner::Unbreakable || ends_job;
        let is_overdue = timeout.is_some_and(|timeout| self.age >= timeout);
        let fresh = self.reported.filter(|&(_, then)| self.age - then < FRESH && may_fail);
        match fresh.and_then(|_| runtime.slate.bulletin().error()) {
            _ if self.entry.verdict.get().is_some() => None,
            Some(error) if is_overdue || error.kind() == ErrorKind::Deadlock => {
                let _ = self.entry.verdict.set(error);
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
struct Rounds {
    stillness: Stillness,
    inquest: Inquest,
    /// The number of the report that another PE is making, and since when that is known.
    rival: Option<(u64, Instant)>,
}

impl Rounds {
    fn run(mut self, runtime: &Runtime) {
        let watchman = &runtime.watchman;
        while !watchman.is_dismissed() {
            let pause = self.tick(runtime);
            let mut state = lock(&watchman.state);
            // A pause comes first, so that many short waits do not wake the thread one by one.
            if !watchman.is_dismissed() {
                state = watchman
                    .changed
                    .wait_timeout(state, pause)
                    .unwrap_or_else(PoisonError::into_inner)
                    .0;
            }
            if state.records.is_empty() {
                runtime.slate.show(&[]);
                runtime.slate.store(STILLNESS, 0);
                state.is_asleep = true;
                let idle = |state: &mut State| state.records.is_empty() && !watchman.is_dismissed();
                watchman
                    .changed
                    .wait_while(state, idle)
                    .unwrap_or_else(PoisonError::into_inner)
                    .is_asleep = false;
            }
        }
    }

    /// Returns how long the next can wait.
    fn tick(&mut self, runtime: &Runtime) -> Duration {
        let (watchman, told, now) = (&runtime.watchman, runtime.slate.load(TOLD), Instant::now());
        let mut state = lock(&watchman.state);
        for record in state.records.values_mut() {
            record.age += now
                .saturating_duration_since(std::mem::replace(&mut record.aged_at, now))
                .min(LONGEST_GAP);
            record.notice.milliseconds = record.age.as_millis() as u64;
        }
        let notable =
            state.records.values().filter(|record| record.age >= watchman.notable).take(NOTICES);
        let notices: Vec<Notice> = notable.map(|record| record.notice).collect();
        runtime.slate.show(&notices);
        let needs = state.records.values_mut().filter_map(|record| record.need(runtime, told));
        let mut finding = needs.reduce(|a, b| if b > a { b } else { a });
        let pause = state.records.values().map(|record| record.pause(watchman)).min();
        let blockage = blockage(runtime, &state.records);
        drop(state);

        if !notices.is_empty() {
            runtime.observer.flush();
        }
        if self.stillness.update(runtime, blockage) && self.inquest.finds_deadlock(runtime) {
            finding = Some(Finding::Deadlock);
        }
        finding.into_iter().for_each(|finding| self.report(runtime, finding, told));
        if finding.is_some() { SHORTEST_TICK } else { pause.unwrap_or(LONGEST_TICK) }
    }

    fn report(&mut self, runtime: &Runtime, finding: Finding, told: u64) {
        let last = match self.rival.filter(|&(number, _)| number > told) {
            Some((_, since)) if since.elapsed() < RIVALS_TIME => return,
            rival => rival.map_or(told, |(number, _)| number),
        };
        match runtime.claim_report(last) {
            Ok(()) => runtime.make_report(finding, last + 1),
            Err(taken) => self.rival = Some((taken, Instant::now())),
        }
    }
}

impl Record {
    /// Short while the wait is young, since a deadlock would show then, and no longer than to its next limit.
    fn pause(&self, watchman: &Watchman) -> Duration {
        let limits = watchman.patience.warning.into_iter().chain(watchman.patience.timeout);
        let usual = watchman.notable.checked_sub(self.age).unwrap_or(self.age / 8);
        let pause =
            limits.filter_map(|limit| limit.checked_sub(self.age)).fold(usual, Duration::min);
        pause.clamp(SHORTEST_TICK, LONGEST_TICK)
    }
}

/// The epoch is read last: whatever a look set off has ended the epoch before the look was counted.
fn blockage(runtime: &Runtime, records: &BTreeMap<u64, Record>) -> Blockage {
    let blocked = || {
        records
            .values()
            .map(|record| &record.entry)
            .filter(|entry| entry.thread.is_some() && entry.verdict.get().is_none())
    };
    let looks = blocked()
        .map(|entry| entry.looks.load(Ordering::Acquire))
        .chain(runtime.sweeps())
        .collect();
    let threads = blocked().filter_map(|entry| entry.thread).collect();
    Blockage { threads, looks, epoch: runtime.watchman.epoch.load(Ordering::Acquire) }
}
