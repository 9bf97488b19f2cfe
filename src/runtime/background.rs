//! Ops that must go on while no thread blocks on them, and the progress thread that sees to it.
//!
//! Those are non-blocking collectives, and ops that are awaited as futures. The thread starts with the first, and ends
//! when it has had none for a while. Callers that wait help it, each time with a few, so that no call costs more when
//! many are outstanding.

use super::task::{AnyTask, Kind};
use super::{Runtime, Sleep, Wait, lock, try_lock};
use crate::error::{Error, ErrorKind, Result};
use std::collections::{BTreeMap, VecDeque};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::task::Poll;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// How long the thread stays awake after its last work.
const ALERT_TIME: Duration = Duration::from_micros(50);
/// How long it outlives its last task. It must end, since it keeps a world alive that its owner may have dropped.
const IDLE_TIME: Duration = Duration::from_secs(1);
/// How long a PE that is leaving tries to end its pending ops in good order.
const LEAVING_TIME: Duration = Duration::from_secs(1);
/// How many backlogs, and how many awaited tasks, one sweep looks at.
const SWEEP_LEN: usize = 16;

/// A team's non-blocking collectives that have not ended. Only the first can run, so only that one is polled.
#[derive(Default)]
pub(crate) struct Backlog(Mutex<BacklogState>);

#[derive(Default)]
struct BacklogState {
    /// By ticket, and then in the order of their arrival: a ticket that is given up passes to a second task.
    tasks: BTreeMap<(usize, u64), Arc<dyn AnyTask>>,
    arrivals: u64,
    is_listed: bool,
}

/// What came of a look at a backlog or a task.
struct Step {
    worked: bool,
    has_ended: bool,
}

impl Backlog {
    pub(crate) fn is_empty(&self) -> bool {
        !lock(&self.0).is_listed
    }

    fn advance(&self) -> Step {
        let mut worked = false;
        loop {
            let mut state = lock(&self.0);
            let Some((&key, first)) = state.tasks.first_key_value() else {
                state.is_listed = false;
                return Step { worked, has_ended: true };
            };
            let first = first.clone();
            drop(state);
            if !first.advance() {
                return Step { worked, has_ended: false };
            }
            lock(&self.0).tasks.remove(&key);
            worked = true;
        }
    }
}

#[derive(Default)]
pub(super) struct Background {
    /// Never held while a task runs, since that may run the user's code.
    state: Mutex<State>,
    has_tasks: AtomicBool,
    changed: Condvar,
    /// Held by the thread that sweeps, which alone takes entries off the lists. Nobody waits for it.
    sweeping: Mutex<()>,
    /// How often every entry has been looked at in turn, with no task ending.
    idle_passes: AtomicU64,
}

#[derive(Default)]
struct State {
    backlogs: VecDeque<Arc<Backlog>>,
    awaited: VecDeque<Arc<dyn AnyTask>>,
    /// How many sweeps of the current pass have ended no task.
    idle_sweeps: usize,
    thread: Option<JoinHandle<()>>,
    is_running: bool,
    is_stopped: bool,
}

impl State {
    fn sweeps_per_pass(&self) -> usize {
        self.backlogs.len().max(self.awaited.len()).div_ceil(SWEEP_LEN)
    }

    fn is_empty(&self) -> bool {
        self.backlogs.is_empty() && self.awaited.is_empty()
    }
}

impl Runtime {
    /// Queues a collective behind those of its team that have earlier tickets.
    pub(super) fn add_collective(
        &self,
        backlog: &Arc<Backlog>,
        ticket: usize,
        task: Arc<dyn AnyTask>,
    ) {
        let mut queued = lock(&backlog.0);
        queued.arrivals += 1;
        let key = (ticket, queued.arrivals);
        queued.tasks.insert(key, task);
        let was_listed = std::mem::replace(&mut queued.is_listed, true);
        drop(queued);
        if !was_listed {
            self.add_entry(|state| state.backlogs.push_back(backlog.clone()));
        }
    }

    pub(super) fn add_awaited(&self, task: Arc<dyn AnyTask>) {
        self.add_entry(|state| state.awaited.push_back(task));
    }

    fn add_entry(&self, add: impl FnOnce(&mut State)) {
        let mut state = lock(&self.background.state);
        let was_empty = state.is_empty();
        add(&mut state);
        state.idle_sweeps = 0;
        self.background.has_tasks.store(true, Ordering::Release);
        drop(state);
        if was_empty {
            self.background.changed.notify_all();
        }
        self.transport.wake(self.transport.pe());
    }

    /// Makes sure that the progress thread runs. The caller has just added a task.
    pub(super) fn start_progress_thread(self: &Arc<Self>) -> Result<()> {
        let mut state = lock(&self.background.state);
        if !state.is_running && !state.is_stopped {
            // An earlier thread has nothing left to do but end.
            let _ = state.thread.take().map(JoinHandle::join);
            let runtime = self.clone();
            state.thread =
                Some(isomem_core::process::spawn("progress", move || runtime.serve_background())?);
            state.is_running = true;
        }
        if state.is_stopped { Err(has_left()) } else { Ok(()) }
    }

    #[inline]
    pub(crate) fn has_background_tasks(&self) -> bool {
        self.background.has_tasks.load(Ordering::Acquire)
    }

    /// Looks at the next few entries, and returns whether any task ended.
    pub(super) fn sweep(&self) -> bool {
        let Some(_sweeping) = try_lock(&self.background.sweeping) else { return false };
        let advance_task = |task: &Arc<dyn AnyTask>| {
            let has_ended = task.advance();
            Step { worked: has_ended, has_ended }
        };
        let worked = self.rotate(|state| &mut state.backlogs, |backlog| backlog.advance())
            | self.rotate(|state| &mut state.awaited, advance_task);

        let mut state = lock(&self.background.state);
        state.idle_sweeps = if worked { 0 } else { state.idle_sweeps + 1 };
        if !worked && state.idle_sweeps >= state.sweeps_per_pass() {
            state.idle_sweeps = 0;
            self.background.idle_passes.fetch_add(1, Ordering::Release);
        }
        self.background.has_tasks.store(!state.is_empty(), Ordering::Release);
        drop(state);
        if worked {
            // Another thread may sleep on one of those tasks.
            self.transport.wake(self.transport.pe());
        }
        worked
    }

    /// Advances the first entries of a list, and moves those that have not ended to its back.
    fn rotate<T: Clone>(
        &self,
        list: fn(&mut State) -> &mut VecDeque<T>,
        advance: impl Fn(&T) -> Step,
    ) -> bool {
        let (mut state, mut worked) = (lock(&self.background.state), false);
        for _ in 0..list(&mut state).len().min(SWEEP_LEN) {
            let entry = list(&mut state)[0].clone();
            drop(state);
            let step = advance(&entry);
            worked |= step.worked;
            state = lock(&self.background.state);
            if step.has_ended {
                list(&mut state).pop_front();
                // This may be the last reference, and dropping a result may run the user's code.
                drop(state);
                drop(entry);
                state = lock(&self.background.state);
            } else {
                list(&mut state).rotate_left(1);
            }
        }
        worked
    }

    /// How often all tasks have been looked at in vain, if there are any.
    pub(crate) fn idle_passes(&self) -> Option<u64> {
        self.has_background_tasks().then(|| self.background.idle_passes.load(Ordering::Acquire))
    }

    fn serve_background(&self) {
        let (mut last_work, mut may_yield) = (Instant::now(), true);
        while let Some(sweeps) = self.await_background() {
            let ticket = (!may_yield || last_work.elapsed() > ALERT_TIME)
                .then(|| self.transport.prepare_park());
            match ((0..sweeps).any(|_| self.drive()), ticket) {
                (true, _) => (last_work, may_yield) = (Instant::now(), true),
                (false, None) => may_yield = isomem_core::process::try_yield(),
                (false, Some(ticket)) => {
                    let is_watch = |task: &Arc<dyn AnyTask>| task.kind() == Kind::Watch;
                    let has_watch = lock(&self.background.state).awaited.iter().any(is_watch);
                    let sleep = if has_watch { Sleep::Briefly } else { Sleep::UntilWoken };
                    self.transport.park(ticket, sleep.length(last_work.elapsed()));
                }
            }
        }
    }

    /// Sleeps until there is a task, and gives the sweeps that it takes to look at all. `None` ends the thread.
    fn await_background(&self) -> Option<usize> {
        let Background { state, changed, .. } = &self.background;
        let is_idle = |state: &mut State| !state.is_stopped && state.is_empty();
        let waited = changed.wait_timeout_while(lock(state), IDLE_TIME, is_idle);
        let mut state = waited.unwrap_or_else(PoisonError::into_inner).0;
        state.is_running = !state.is_stopped && !state.is_empty();
        state.is_running.then(|| state.sweeps_per_pass())
    }

    /// Fails the waits and collectives still pending as this PE goes, and ends the progress thread.
    ///
    /// A collective that ends so abandons its team, which frees the peers that wait in it.
    pub(crate) fn stop_background(&self) {
        let Background { state, changed, .. } = &self.background;
        if self.has_background_tasks() {
            let (backlogs, awaited) = {
                let state = lock(state);
                (state.backlogs.clone(), state.awaited.clone())
            };
            let mut pending: Vec<Arc<dyn AnyTask>> = Vec::new();
            backlogs
                .iter()
                .for_each(|backlog| pending.extend(lock(&backlog.0).tasks.values().cloned()));
            pending.extend(
                awaited
                    .into_iter()
                    .filter(|task| matches!(task.kind(), Kind::Watch | Kind::Receive)),
            );
            let error = has_left();
            let _ = self.block(Wait::of_library(Some(LEAVING_TIME)), &mut || {
                pending.retain(|task| !task.fail(&error));
                let is_over = pending.is_empty() && lock(state).backlogs.is_empty();
                if is_over { Poll::Ready(Ok(())) } else { Poll::Pending }
            });
        }
        let mut stopping = lock(state);
        stopping.is_stopped = true;
        let thread = stopping.thread.take();
        drop(stopping);
        changed.notify_all();
        self.transport.wake(self.transport.pe());
        if let Some(thread) = thread.filter(|thread| thread.thread().id() != thread::current().id())
        {
            let _ = thread.join();
        }
        self.flush_background();
    }

    /// Takes every task that has ended off the lists, where it would keep the runtime alive.
    pub(super) fn flush_background(&self) {
        let sweeps = lock(&self.background.state).sweeps_per_pass();
        (0..sweeps).for_each(|_| _ = self.sweep());
    }
}

fn has_left() -> Error {
    Error::new(ErrorKind::PeerLeft, "this PE has left the job")
}
