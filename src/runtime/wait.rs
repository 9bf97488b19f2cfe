//! The one loop in which every wait happens: spin, then yield where that is quick, then sleep.

use super::{Awaited, HandlerTimer, Runtime, WaitGuard, WaitPolicy, WaitTarget};
use crate::error::{Error, ErrorKind, Result};
use isomem_core::PeState;
use isomem_core::process::try_yield;
use std::cell::Cell;
use std::hint;
use std::sync::OnceLock;
use std::task::Poll;
use std::time::{Duration, Instant};

const SPIN_POLLS: u32 = 256;
const YIELD_TIME: Duration = Duration::from_millis(1);
/// A yield takes about a microsecond, which a peer that waits for an answer would notice.
const YIELD_INTERVAL: Duration = Duration::from_micros(20);
const SHORTEST_SLEEP: Duration = Duration::from_micros(50);
const LONGEST_SLEEP: Duration = Duration::from_millis(20);

/// A wait that ends sooner is not worth interrupting, and asking may take an interpreter's lock.
const INTERRUPT_INTERVAL: Duration = Duration::from_millis(50);
static IS_INTERRUPTED: OnceLock<fn() -> bool> = OnceLock::new();

/// Has long waits call `is_interrupted` now and then, on the waiting thread, and end as by a timeout once it is true.
///
/// It is for an interpreter that handles signals itself. The first function that a process gives stays.
pub fn interrupt_waits_if(is_interrupted: fn() -> bool) {
    IS_INTERRUPTED.get_or_init(|| is_interrupted);
}

/// How a wait sleeps, which depends on whether anything will wake it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sleep {
    /// The transport wakes the waiter. The waiter also wakes now and then to look for dead peers.
    UntilWoken,
    /// The sleeps are short, because the wait may be for a plain put, which wakes nobody.
    Briefly,
}

impl Sleep {
    /// A fraction of the time waited so far, so that oversleeping adds little to it.
    pub(crate) fn length(self, waited: Duration) -> Duration {
        let longest = match self {
            Self::UntilWoken => LONGEST_SLEEP,
            // On a virtual machine, waking every millisecond for ever would take 3% of a CPU.
            Self::Briefly => (waited / 32).clamp(Duration::from_millis(1), LONGEST_SLEEP),
        };
        (waited / 4).clamp(SHORTEST_SLEEP, longest)
    }
}

/// How to wait, and how a stall report describes the wait.
#[derive(Clone, Copy)]
pub(crate) struct Wait<'a> {
    sleep: Sleep,
    timeout: Option<Duration>,
    is_interruptible: bool,
    target: Option<&'a dyn Fn() -> WaitTarget>,
}

impl<'a> Wait<'a> {
    #[inline]
    pub(crate) fn on(target: &'a dyn Fn() -> WaitTarget) -> Self {
        Self { target: Some(target), ..Self::of_library(None) }
    }

    /// A wait of the library's own, which reports do not show. The transport ends it in bounded time.
    #[inline]
    pub(crate) fn of_library(timeout: Option<Duration>) -> Self {
        Self { sleep: Sleep::UntilWoken, timeout, is_interruptible: true, target: None }
    }

    #[inline]
    pub(crate) fn within(self, timeout: Option<Duration>) -> Self {
        Self { timeout, ..self }
    }

    #[inline]
    pub(crate) fn sleeping(self, sleep: Sleep) -> Self {
        Self { sleep, ..self }
    }

    /// It returns only once its poll is ready, whatever `ISOMEM_TIMEOUT` says.
    #[inline]
    pub(crate) fn uninterruptible(self) -> Self {
        Self { is_interruptible: false, ..self }
    }

    fn policy(&self, target: &WaitTarget) -> WaitPolicy {
        match target.awaited {
            _ if !self.is_interruptible => WaitPolicy::Uninterruptible,
            Awaited::Ops(_) => WaitPolicy::Interruptible,
            _ if self.timeout.is_some() => WaitPolicy::Interruptible,
            _ => WaitPolicy::Blocked,
        }
    }
}

impl Runtime {
    /// Drives progress until `poll` is ready, or the wait is to end with an error.
    pub(crate) fn block<T>(
        &self,
        wait: Wait<'_>,
        poll: &mut dyn FnMut() -> Poll<Result<T>>,
    ) -> Result<T> {
        let (mut outcome, mut guard) = (None, WaitGuard::default());
        let ready = &mut || {
            outcome = if let Poll::Ready(outcome) = poll() { Some(outcome) } else { None };
            outcome.is_some()
        };
        let activity = self.is_recorded().then(|| self.record_wait(wait));
        let waited = self.block_until(wait, &mut guard, ready);
        drop(activity);
        outcome.unwrap_or_else(|| Err(waited.expect_err("a wait ends when it is ready"))).map_err(
            |error| {
                self.follow_global_exit();
                guard.explain(error)
            },
        )
    }

    /// Polls the network for about a round trip, and returns whether `is_ready` by then. That is quicker than a [`block`](Self::block).
    #[inline(always)]
    pub(crate) fn poll_briefly(&self, mut is_ready: impl FnMut() -> bool) -> bool {
        for _ in 0..if self.is_recorded() { 0 } else { self.config.tuning.polls } {
            if is_ready() {
                return true;
            }
            self.transport.progress();
        }
        false
    }

    #[cold]
    fn record_wait(&self, wait: Wait<'_>) -> super::Activity {
        // A blocking collective has been recorded from its start.
        let target = wait.target.map(|target| target());
        self.monitor
            .record_wait(target.filter(|it| !matches!(it.awaited, Awaited::Members(..))).as_ref())
    }

    fn block_until(
        &self,
        wait: Wait<'_>,
        guard: &mut WaitGuard,
        ready: &mut dyn FnMut() -> bool,
    ) -> Result<()> {
        let Wait { sleep, timeout, .. } = wait;
        for _ in 0..if self.config.oversubscribed { 1 } else { SPIN_POLLS } {
            if ready() {
                return Ok(());
            }
            self.drive();
            hint::spin_loop();
        }
        let start = Instant::now();
        let (mut last_work, mut next_peer_check) = (Duration::ZERO, Duration::ZERO);
        let (mut next_yield, mut next_interrupt) = (Duration::ZERO, INTERRUPT_INTERVAL);
        while !ready() {
            self.fork_generation.check()?;
            HandlerTimer::show_life();
            self.follow_global_exit();
            let waited = start.elapsed();
            if let Some(timeout) = timeout.filter(|&timeout| waited >= timeout) {
                return Err(Error::new(
                    ErrorKind::Timeout,
                    format_args!("timed out after {timeout:?}"),
                ));
            }
            if let Some(target) = wait.target {
                if wait.is_interruptible && waited >= next_interrupt {
                    next_interrupt = waited + INTERRUPT_INTERVAL;
                    if IS_INTERRUPTED.get().is_some_and(|is_interrupted| is_interrupted()) {
                        return Err(Error::new(ErrorKind::Timeout, "it was interrupted"));
                    }
                }
                let describe = || {
                    let target = target();
                    let policy = wait.policy(&target);
                    (target, policy)
                };
                guard.check(self, waited, describe).map_or(Ok(()), Err)?;
            }
            // Senders need room in their rings, whatever this PE waits for.
            let worked = self.drive() | (!self.has_message_ops() && self.drive_messages());
            if worked {
                (last_work, next_yield) = (waited, waited + YIELD_INTERVAL);
            }
            let mut stays_awake = waited - last_work < YIELD_TIME;
            if stays_awake && (self.config.oversubscribed || waited >= next_yield) {
                next_yield = waited + YIELD_INTERVAL;
                stays_awake = try_yield() || worked;
            }
            if !stays_awake {
                let checks_peers =
                    sleep == Sleep::Briefly && timeout.is_none() && waited >= next_peer_check;
                let last_pe = checks_peers.then(|| self.last_pe_error()).flatten();
                next_peer_check = if checks_peers {
                    waited + Duration::from_millis(100)
                } else {
                    next_peer_check
                };
                let ticket = self.transport.prepare_park();
                if ready() {
                    break;
                }
                last_pe.map_or(Ok(()), Err)?;
                let left = timeout.map_or(Duration::MAX, |timeout| timeout - waited);
                let length = sleep.length(waited - last_work) * self.config.slowdown;
                self.transport.park(ticket, length.min(left));
            }
        }
        Ok(())
    }

    /// Makes progress on the transport, on messages and on background tasks, and returns whether there was any work.
    pub(crate) fn drive(&self) -> bool {
        !self.fork_generation.is_inherited()
            && self.transport.progress()
                | ((self.has_message_ops() || self.has_agreed()) && self.drive_messages())
                | (self.has_background_tasks() && self.sweep())
    }

    /// Gives the CPU away for a moment if the machine's PEs share CPUs. A caller that polls in a loop would otherwise keep the
    /// awaited PE from running.
    #[inline]
    pub(crate) fn pause_if_oversubscribed(&self) {
        if self.config.oversubscribed && !try_yield() {
            self.transport.park(self.transport.prepare_park(), SHORTEST_SLEEP);
        }
    }

    /// Is called when this PE has read its own memory at `address`, in a job with a network. A program that keeps coming back to
    /// one place is waiting for a peer's op, and so serves its peers like any other wait.
    #[inline(never)]
    pub(crate) fn note_own_read(&self, address: usize) {
        /// A poll takes a system call and sends the open batches, so most reads make none.
        const READS_PER_POLL: u32 = 64;
        /// An address that has not come back within this many reads is not being waited on.
        const READS_PER_SAMPLE: u32 = 512;
        thread_local! {
            /// One address that this thread has read, and how many reads ago it was noted.
            static SAMPLE: Cell<(usize, u32)> = const { Cell::new((0, 0)) };
        }
        let (sample, age) = SAMPLE.get();
        let is_waiting = address == sample && age >= READS_PER_POLL;
        SAMPLE.set(if is_waiting || age >= READS_PER_SAMPLE {
            (address, 0)
        } else {
            (sample, age + 1)
        });
        if is_waiting && !self.fork_generation.is_inherited() {
            self.transport.progress();
        }
    }

    /// An error if nobody is left who could write a word: no other PE, nothing else in this process, and no op that
    /// this PE has under way.
    fn last_pe_error(&self) -> Option<Error> {
        let mut others =
            (0..self.transport.size()).filter(|&pe| pe != self.transport.pe()).peekable();
        let first = *others.peek()?;
        if others.any(|pe| self.transport.state(pe) == PeState::Running) {
            return None;
        }
        let message =
            format_args!("PE {first} has left the job, and no other PE remains to end the wait");
        (self.monitor.is_only_writer(self) && self.drain(super::EVERYTHING)().is_ready())
            .then(|| Error::new(ErrorKind::PeerLeft, message).about(first))
    }
}
