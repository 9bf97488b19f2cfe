//! Sharing the engine between callers and the thread that drives it when none of them does.
//!
//! The thread may share a CPU with the caller, so it has two ways to rest. While callers drive the
//! engine it *stands by*: packets do not wake it, and the callers keep putting off the timer that
//! would. Otherwise it *watches* the provider's descriptor.

use crate::engine::{Effort, Engine};
use crate::host::Host;
use crate::lock::{Guard, Lock};
use rustix::event::{EventfdFlags, PollFd, PollFlags, Timespec, eventfd, poll};
use rustix::time::{
    Itimerspec, TimerfdClockId, TimerfdFlags, TimerfdTimerFlags, timerfd_create, timerfd_settime,
};
use std::io;
use std::mem::{take, zeroed};
use std::os::fd::OwnedFd;
use std::ptr::null_mut;
use std::sync::Arc;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, fence};
use std::time::{Duration, Instant};

/// How long the thread stands by after a caller's last turn. With a batch's linger it is under 1 ms.
const STAND_BY: Duration = Duration::from_micros(700);

/// How soon the thread offers again what the provider refused.
const RETRY: Duration = Duration::from_micros(300);

/// For how long after traffic the thread keeps a CPU that a sleeping caller has left it. Incoming RMA is no work that
/// a caller sees, and a CPU that halts between its pieces halves the rate.
const ALERT: Duration = Duration::from_micros(200);

/// This many polls since the thread's last turn mean that a caller is spinning.
const SPINNING: u32 = 8;

/// The bounds of a rest on a provider that can only be polled.
const SHORTEST_NAP: Duration = Duration::from_micros(20);
const LONGEST_NAP: Duration = Duration::from_millis(1);

pub struct Driver {
    /// Before the host, whose memory it serves.
    engine: Lock<Engine>,
    pub host: Arc<dyn Host>,
    polls: AtomicU32,
    watching: AtomicBool,
    caller_sleeps: AtomicBool,
    stopping: AtomicBool,
    /// Ends the thread's rest.
    doorbell: OwnedFd,
    /// Ends its standing by.
    timer: OwnedFd,
    /// When the timer fires, in nanoseconds after `origin`.
    stands_by_until: AtomicU64,
    origin: Instant,
    traffic: Option<OwnedFd>,
}

impl Driver {
    pub fn new(engine: Engine, host: Arc<dyn Host>) -> io::Result<Self> {
        Ok(Self {
            traffic: engine.port.endpoint.as_ref().and_then(|endpoint| endpoint.descriptor()),
            engine: Lock::new(engine),
            host,
            polls: AtomicU32::new(0),
            watching: AtomicBool::new(false),
            caller_sleeps: AtomicBool::new(false),
            stopping: AtomicBool::new(false),
            doorbell: eventfd(0, EventfdFlags::CLOEXEC | EventfdFlags::NONBLOCK)?,
            timer: timerfd_create(
                TimerfdClockId::Monotonic,
                TimerfdFlags::CLOEXEC | TimerfdFlags::NONBLOCK,
            )?,
            stands_by_until: AtomicU64::new(0),
            origin: Instant::now(),
        })
    }

    /// For what leaves no work behind. Anything else ends with [`unlock`](Self::unlock).
    #[inline(always)]
    pub fn lock(&self) -> Guard<'_, Engine> {
        self.engine.lock()
    }

    #[inline(always)]
    pub fn try_lock(&self) -> Option<Guard<'_, Engine>> {
        self.engine.try_lock()
    }

    /// Sees to it that the thread does what the caller leaves, and wakes whom its work concerns.
    pub fn unlock(&self, mut engine: Guard<'_, Engine>) {
        let needs_timer = take(&mut engine.port.needs_timer);
        if take(&mut engine.driven) {
            self.stand_by(engine.port.now, STAND_BY / 2);
        } else if needs_timer {
            self.stand_by(Instant::now(), Duration::ZERO);
        }
        self.release(engine);
    }

    fn release(&self, mut engine: Guard<'_, Engine>) {
        let stirred = take(&mut engine.stirred);
        drop(engine);
        if stirred {
            // Or a caller that is about to sleep could miss the work, while this misses the sleeper.
            fence(SeqCst);
            self.host.wake();
        }
    }

    /// One turn for a caller that waits. Another thread that has the engine does as well.
    pub fn poll(&self) -> bool {
        let Some(mut engine) = self.try_lock() else { return false };
        let worked = engine.glance();
        let polls = self.polls.load(Relaxed).wrapping_add(1);
        self.polls.store(polls, Relaxed);
        if polls.is_multiple_of(SPINNING) {
            engine.keep_time();
            engine.driven = true;
        }
        self.unlock(engine);
        worked
    }

    fn time_left(&self, now: Instant) -> Duration {
        (self.origin + Duration::from_nanos(self.stands_by_until.load(Relaxed)))
            .saturating_duration_since(now)
    }

    /// Makes the thread stand by, unless it does so for more than `enough` already.
    fn stand_by(&self, now: Instant, enough: Duration) {
        if self.time_left(now) > enough {
            return;
        }
        self.stands_by_until.store((now + STAND_BY - self.origin).as_nanos() as u64, Relaxed);
        let it_value = Timespec { tv_sec: 0, tv_nsec: STAND_BY.subsec_nanos().into() };
        let once = Itimerspec { it_value, it_interval: Timespec::default() };
        timerfd_settime(&self.timer, TimerfdTimerFlags::empty(), &once).expect("the time is valid");
        if self.watching.swap(false, Relaxed) {
            self.ring();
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
            self.ring();
        }
    }

    pub fn stop(&self) {
        self.stopping.store(true, Relaxed);
        self.ring();
    }

    fn ring(&self) {
        // It fails only if it has been rung already.
        let _ = rustix::io::write(&self.doorbell, &1u64.to_ne_bytes());
    }

    /// The body of the progress thread.
    pub fn run(&self) {
        become_background_thread();
        let (mut nap, mut alert_until) = (SHORTEST_NAP, Instant::now());
        while !self.stopping.load(Relaxed) {
            if !self.time_left(Instant::now()).is_zero() {
                self.rest(Some(&self.timer), None);
                continue;
            }
            // It rests instead of yielding, since only a thread that wakes preempts a caller that goes on to compute.
            let Some(mut engine) = self.engine.try_briefly() else {
                self.rest(None, Some(SHORTEST_NAP));
                continue;
            };
            self.polls.store(0, Relaxed);
            // A caller is issuing ops faster than the link returns. Answering each acknowledgement
            // at once would keep its batches tiny.
            let streaming = engine.has_open_batch();
            let worked = engine.turn(Effort::THOROUGH);
            nap = if worked { SHORTEST_NAP } else { LONGEST_NAP.min(nap * 2) };
            self.watching.store(false, Relaxed);
            if streaming {
                self.stand_by(engine.port.now, Duration::ZERO);
                self.release(engine);
                continue;
            }
            let timeout = self.plan_watch(&mut engine, nap);
            self.stands_by_until.store(0, Relaxed);
            self.watching.store(true, Relaxed);
            self.release(engine);
            let is_alert = self.caller_sleeps.load(Relaxed) && Instant::now() < alert_until;
            let rest = if is_alert { Duration::ZERO } else { timeout };
            if timeout.is_zero() || self.rest(self.traffic.as_ref(), Some(rest)) {
                alert_until = Instant::now() + ALERT;
            } else if is_alert {
                std::thread::yield_now();
            }
        }
    }

    fn plan_watch(&self, engine: &mut Engine, nap: Duration) -> Duration {
        let timeout =
            if take(&mut engine.port.needs_timer) { RETRY } else { engine.time_to_tick() };
        match (&self.traffic, &engine.port.endpoint) {
            (None, _) => timeout.min(nap),
            (Some(_), Some(endpoint)) if !endpoint.may_sleep() => Duration::ZERO,
            _ => timeout,
        }
    }

    /// Returns whether `source` is readable. The timer is never read: it stays so only until it is next set.
    fn rest(&self, source: Option<&OwnedFd>, timeout: Option<Duration>) -> bool {
        let sources = [&self.doorbell, source.unwrap_or(&self.doorbell)];
        let mut sources = sources.map(|source| PollFd::new(source, PollFlags::IN));
        // However the rest ends, the answer is to look again.
        let _ = poll(&mut sources, timeout.and_then(|timeout| timeout.try_into().ok()).as_ref());
        if !sources[0].revents().is_empty() {
            let _ = rustix::io::read(&self.doorbell, &mut [0; 8]);
        }
        source.is_some() && !sources[1].revents().is_empty()
    }
}

/// Leaves signals to the program's own threads, and asks to run promptly though briefly.
fn become_background_thread() {
    // SAFETY: zeros are valid for both structures, and the calls change only this thread.
    unsafe {
        let mut signals = zeroed();
        libc::sigfillset(&mut signals);
        libc::pthread_sigmask(libc::SIG_BLOCK, &signals, null_mut());

        // Since Linux 6.12 a thread with a short slice preempts one that computes. Others ignore it.
        let mut scheduling: libc::sched_attr = zeroed();
        let size = size_of_val(&scheduling);
        if libc::syscall(libc::SYS_sched_getattr, 0, &raw mut scheduling, size, 0) == 0 {
            scheduling.sched_runtime = 100_000;
            libc::syscall(libc::SYS_sched_setattr, 0, &raw const scheduling, 0);
        }
    }
}
