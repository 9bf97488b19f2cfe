//! Sharing the engine between callers and the thread that drives it when none of them does.
//!
//! The thread may share a CPU with the caller, so it has two ways to sleep. While callers drive the
//! engine it *stands by*: packets do not wake it, and the callers keep putting off the timer that
//! would. Otherwise it *watches* the endpoint's descriptor.
//!
//! Putting the timer off reprograms the CPU's, which takes up to 20 µs in a virtual machine, so a long stand-by is cheaper. But
//! a caller may leave a wait to compute, or to spin on its own memory, and then nobody serves its peers until the timer fires.
//! So the stand-by after a wait becomes short whenever the thread takes over and finds that it was needed, and grows again while
//! callers keep polling.

use crate::Capabilities;
use crate::engine::Engine;
use crate::heartbeat::Heartbeat;
use crate::host::Host;
use crate::lock::{Guard, Lock};
use isomem_core::process::{ForkGuard, ReservedStreams, try_yield};
use rustix::event::{EventfdFlags, PollFd, PollFlags, Timespec, eventfd, poll};
use rustix::time::{
    Itimerspec, TimerfdClockId, TimerfdFlags, TimerfdTimerFlags, timerfd_create, timerfd_settime,
};
use std::io;
use std::mem::{take, zeroed};
use std::os::fd::{AsFd, OwnedFd};
use std::sync::Arc;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, fence};
use std::time::{Duration, Instant};

/// How long the thread stands by at most while a batch is open. With the batch's linger it is under 1 ms.
const STAND_BY: Duration = Duration::from_micros(700);
const SHORTEST_STAND_BY: Duration = Duration::from_micros(20);
const LONGEST_STAND_BY: Duration = Duration::from_millis(4);
/// A stand-by grows by about what it costs to renew it. That balances those costs against the delay at its end.
const STAND_BY_STEP: Duration = Duration::from_micros(32);

/// How soon the thread polls again when there is work that no event will trigger.
const RETRY: Duration = Duration::from_micros(300);

/// For how long after traffic the thread polls without sleeping, if a caller sleeps and so leaves a CPU free. A caller
/// does not see incoming RMA as work, and a CPU that halts between the pieces of a transfer halves its rate.
const BUSY_POLL_TIME: Duration = Duration::from_micros(200);

/// This many polls since the thread's last poll mean that a caller is spinning.
const SPINNING: u32 = 8;

/// The bounds of a sleep on an endpoint that does not wake the thread.
const SHORTEST_SLEEP: Duration = Duration::from_micros(20);
const LONGEST_SLEEP: Duration = Duration::from_millis(1);

/// The engine behind its lock, with the state by which callers and the progress thread decide who polls it.
pub struct Driver {
    /// These come first, so that they are dropped before what they guard.
    fork_guards: OnceLock<Vec<ForkGuard>>,
    /// This is dropped before the host, whose memory it serves.
    engine: Lock<Engine>,
    pub host: Arc<dyn Host>,
    polls: AtomicU32,
    watching: AtomicBool,
    caller_sleeps: AtomicBool,
    stopping: AtomicBool,
    /// Ends the thread's sleep.
    wakeup: OwnedFd,
    /// Wakes the thread while it stands by.
    timer: OwnedFd,
    /// When the timer fires, in nanoseconds after `origin`.
    stands_by_until: AtomicU64,
    /// For how many nanoseconds it stands by after a poll of a caller that waits.
    patience: AtomicU64,
    origin: Instant,
    /// A duplicate of the endpoint's descriptor, since another thread may close the endpoint while this one sleeps.
    traffic: Option<OwnedFd>,
}

impl Driver {
    pub fn new(engine: Engine, host: Arc<dyn Host>) -> io::Result<Arc<Self>> {
        let _streams = ReservedStreams::new();
        let traffic = engine.resources.endpoint.as_ref().and_then(|it| it.descriptor());
        let driver = Arc::new(Self {
            fork_guards: OnceLock::new(),
            traffic: traffic.map(|it| it.try_clone_to_owned()).transpose()?,
            engine: Lock::new(engine),
            host,
            polls: AtomicU32::new(0),
            watching: AtomicBool::new(false),
            caller_sleeps: AtomicBool::new(false),
            stopping: AtomicBool::new(false),
            wakeup: eventfd(0, EventfdFlags::CLOEXEC | EventfdFlags::NONBLOCK)?,
            timer: timerfd_create(
                TimerfdClockId::Monotonic,
                TimerfdFlags::CLOEXEC | TimerfdFlags::NONBLOCK,
            )?,
            stands_by_until: AtomicU64::new(0),
            patience: AtomicU64::new(LONGEST_STAND_BY.as_nanos() as u64),
            origin: Instant::now(),
        });
        driver.fork_guards.get_or_init(|| driver.guard_against_forks());
        Ok(driver)
    }

    /// In a child the engine stays locked for good. The per-op path then falls through to the one that looks for a
    /// fork, and needs no test of its own.
    fn guard_against_forks(&self) -> Vec<ForkGuard> {
        unsafe fn lock_for_good(engine: usize) {
            // SAFETY: the address is that of the lock, which outlives the guard.
            let engine = unsafe { &*std::ptr::with_exposed_provenance::<Lock<Engine>>(engine) };
            std::mem::forget(engine.try_lock());
        }
        let engine = (&raw const self.engine).expose_provenance();
        let descriptors = [&self.wakeup, &self.timer].into_iter().chain(&self.traffic);
        let guards = descriptors.map(|descriptor| ForkGuard::descriptor(descriptor.as_fd()));
        // SAFETY: the driver is in an `Arc` and does not move, and trying a lock never waits.
        guards.chain([unsafe { ForkGuard::action(lock_for_good, engine) }]).collect()
    }

    /// Locks the engine. A caller that may have left work in it must then call [`unlock`](Self::unlock).
    #[inline(always)]
    pub fn lock(&self) -> Guard<'_, Engine> {
        self.engine.lock()
    }

    /// Like [`lock`](Self::lock), but it fails in a signal handler that has interrupted the lock's holder.
    #[cold]
    pub fn lock_unless_interrupted(&self) -> isomem_core::Result<Guard<'_, Engine>> {
        const LONGEST_HOLD: Duration = Duration::from_secs(3);
        match self.engine.lock_within(LONGEST_HOLD) {
            Some(engine) => Ok(engine),
            None if isomem_core::process::in_signal_handler() => Err(isomem_core::Error::new(
                isomem_core::ErrorKind::Unsupported,
                "a signal handler made this call while the call that it interrupted was using the network",
            )),
            None => Ok(self.lock()),
        }
    }

    #[inline(always)]
    pub fn try_lock(&self) -> Option<Guard<'_, Engine>> {
        self.engine.try_lock()
    }

    /// Unlocks the engine. It sets the progress thread's timer if work is left, and wakes the sleeping callers if
    /// something has happened that they may wait for.
    pub fn unlock(&self, mut engine: Guard<'_, Engine>) {
        let needs_timer = self.needs_timer(&mut engine);
        if take(&mut engine.resources.has_opened_batch) && self.time_left(self.now()) > STAND_BY {
            self.set_timer(self.now(), STAND_BY);
        } else if take(&mut engine.caller_will_poll) {
            self.stand_by(engine.resources.now, STAND_BY);
        } else if needs_timer {
            self.stand_by(self.now(), STAND_BY);
        }
        self.release(engine);
    }

    /// Whether work is left that nothing would wake the thread for. Unless it watches, it is going to poll in any case.
    fn needs_timer(&self, engine: &mut Engine) -> bool {
        take(&mut engine.resources.needs_timer) && self.watching.load(Relaxed)
    }

    fn release(&self, mut engine: Guard<'_, Engine>) {
        let wakes_callers = take(&mut engine.wakes_callers);
        let failures =
            if wakes_callers { take(&mut engine.unreported_failures) } else { Vec::new() };
        drop(engine);
        if wakes_callers {
            failures.into_iter().for_each(|(pe, state)| self.host.note_failure(pe, state));
            // Without the fence, a caller that is about to sleep could miss the work while `wake` misses that caller.
            fence(SeqCst);
            self.host.wake();
        }
    }

    /// One poll for a caller that waits. If another thread has the engine, that thread polls instead.
    #[inline(always)]
    pub fn poll(&self) -> bool {
        let Some(mut engine) = self.try_lock() else { return false };
        let worked = engine.poll_once();
        let polls = self.polls.load(Relaxed).wrapping_add(1);
        self.polls.store(polls, Relaxed);
        if self.needs_timer(&mut engine) || polls.is_multiple_of(SPINNING) {
            engine.set_time(self.now());
            let patience = Duration::from_nanos(self.patience.load(Relaxed));
            if self.stand_by(engine.resources.now, patience) {
                self.set_patience(LONGEST_STAND_BY.min(patience + STAND_BY_STEP));
            }
        }
        self.release(engine);
        worked
    }

    /// The engine's time.
    pub fn now(&self) -> Duration {
        self.origin.elapsed()
    }

    fn time_left(&self, now: Duration) -> Duration {
        Duration::from_nanos(self.stands_by_until.load(Relaxed)).saturating_sub(now)
    }

    fn set_patience(&self, patience: Duration) {
        self.patience.store(patience.as_nanos() as u64, Relaxed);
    }

    /// Makes the thread stand by for `time`, unless it does so for over a quarter of that already. Returns whether it set the timer.
    fn stand_by(&self, now: Duration, time: Duration) -> bool {
        let is_due = self.time_left(now) <= time / 4;
        if is_due {
            self.set_timer(now, time);
        }
        is_due
    }

    fn set_timer(&self, now: Duration, time: Duration) {
        self.stands_by_until.store((now + time).as_nanos() as u64, Relaxed);
        let it_value = Timespec { tv_sec: 0, tv_nsec: time.subsec_nanos().into() };
        let once = Itimerspec { it_value, it_interval: Timespec::default() };
        timerfd_settime(&self.timer, TimerfdTimerFlags::empty(), &once).expect("the time is valid");
        if self.watching.swap(false, Relaxed) {
            self.wake_thread();
        }
    }

    /// Puts the caller to sleep, and makes the thread watch meanwhile.
    pub fn park(&self, ticket: u32, timeout: Duration) {
        self.caller_sleeps.store(true, Relaxed);
        self.hand_over();
        self.host.park(ticket, timeout);
        self.caller_sleeps.store(false, Relaxed);
    }

    fn hand_over(&self) {
        self.polls.store(0, Relaxed);
        if !self.watching.load(Relaxed) {
            self.stands_by_until.store(0, Relaxed);
            self.wake_thread();
        }
    }

    pub fn stop(&self) {
        self.stopping.store(true, Relaxed);
        self.wake_thread();
    }

    fn wake_thread(&self) {
        // It fails only if it is readable already.
        let _ = rustix::io::write(&self.wakeup, &1u64.to_ne_bytes());
    }

    /// The body of the progress thread.
    pub fn run(&self, heartbeat: &mut Heartbeat) {
        shorten_time_slice();
        let (mut backoff, mut busy_poll_until) = (SHORTEST_SLEEP, self.now());
        let mut lock_backoff = SHORTEST_SLEEP;
        while !self.stopping.load(Relaxed) {
            if !self.time_left(self.now()).is_zero() {
                heartbeat.engine_runs();
                self.sleep(Some(&self.timer), None);
                continue;
            }
            // It sleeps instead of yielding, since only a thread that wakes up preempts a caller that goes on to compute.
            let Some(mut engine) = self.engine.try_briefly() else {
                heartbeat.engine_is_held(self.now());
                self.sleep(None, Some(lock_backoff));
                lock_backoff = LONGEST_SLEEP.min(lock_backoff + lock_backoff / 64);
                continue;
            };
            heartbeat.engine_runs();
            lock_backoff = SHORTEST_SLEEP;
            self.polls.store(0, Relaxed);
            // A caller is issuing ops faster than acknowledgements return. Answering each acknowledgement
            // at once would keep its batches tiny.
            let streaming = engine.has_open_batch();
            let has_transfers = engine.has_transfers();
            engine.resources.has_served_user = false;
            let worked = engine.poll(self.now(), Duration::ZERO);
            let takes_over = !self.watching.load(Relaxed) && !self.caller_sleeps.load(Relaxed);
            if takes_over && (has_transfers || engine.resources.has_served_user) && !streaming {
                self.set_patience(SHORTEST_STAND_BY);
            }
            backoff = if worked { SHORTEST_SLEEP } else { LONGEST_SLEEP.min(backoff * 2) };
            self.watching.store(false, Relaxed);
            if streaming {
                self.stand_by(engine.resources.now, STAND_BY);
                self.release(engine);
                continue;
            }
            let timeout = self.watch_timeout(&mut engine, backoff);
            self.stands_by_until.store(0, Relaxed);
            self.watching.store(true, Relaxed);
            self.release(engine);
            let busy_polls = self.caller_sleeps.load(Relaxed) && self.now() < busy_poll_until;
            let sleep = if busy_polls { Duration::ZERO } else { timeout };
            if timeout.is_zero() || self.sleep(self.traffic.as_ref(), Some(sleep)) {
                busy_poll_until = self.now() + BUSY_POLL_TIME;
            } else if busy_polls && !try_yield() {
                busy_poll_until = Duration::ZERO;
            }
        }
    }

    /// How long the thread may watch before it polls again.
    fn watch_timeout(&self, engine: &mut Engine, backoff: Duration) -> Duration {
        let until_tick = engine.next_tick().saturating_sub(engine.resources.now);
        let resources = &mut engine.resources;
        let timeout = if take(&mut resources.needs_timer) { RETRY } else { until_tick };
        if resources.endpoint.as_mut().is_some_and(|endpoint| !endpoint.may_sleep()) {
            Duration::ZERO
        } else if resources.properties.capabilities.contains(Capabilities::WAKES_ON_ARRIVAL) {
            timeout
        } else {
            timeout.min(backoff)
        }
    }

    /// Sleeps until `source` is readable, the thread is woken or `timeout` passes. Returns whether `source` is readable.
    /// The timer need not be read, since setting it again makes it unreadable.
    fn sleep(&self, source: Option<&OwnedFd>, timeout: Option<Duration>) -> bool {
        let sources = [&self.wakeup, source.unwrap_or(&self.wakeup)];
        let mut sources = sources.map(|source| PollFd::new(source, PollFlags::IN));
        // However the sleep ends, the answer is to look again.
        let _ = poll(&mut sources, timeout.and_then(|timeout| timeout.try_into().ok()).as_ref());
        if !sources[0].revents().is_empty() {
            let _ = rustix::io::read(&self.wakeup, &mut [0; 8]);
        }
        source.is_some() && !sources[1].revents().is_empty()
    }
}

/// Asks the scheduler for a short time slice, so that the thread runs soon after it wakes.
fn shorten_time_slice() {
    // SAFETY: zeros are valid for the structure, and the calls change only this thread.
    unsafe {
        // Since Linux 6.12 a thread with a short slice preempts one that computes. Others ignore it.
        let mut scheduling: libc::sched_attr = zeroed();
        let size = size_of_val(&scheduling);
        if libc::syscall(libc::SYS_sched_getattr, 0, &raw mut scheduling, size, 0) == 0 {
            scheduling.sched_runtime = 100_000;
            libc::syscall(libc::SYS_sched_setattr, 0, &raw const scheduling, 0);
        }
    }
}
