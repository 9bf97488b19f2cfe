//! The one loop in which every wait happens: spin, then yield, then sleep.

use super::Runtime;
use crate::stall::{Awaited, Manner, Subject, Vigil};
use crate::{Error, ErrorKind, Result};
use isomem_core::PeState;
use std::task::Poll;
use std::time::{Duration, Instant};
use std::{hint, thread};

const SPIN_POLLS: u32 = 256;
const YIELD_TIME: Duration = Duration::from_millis(1);
/// A yield takes about a microsecond, which a peer that waits for an answer would notice.
const YIELD_INTERVAL: Duration = Duration::from_micros(20);
const SHORTEST_SLEEP: Duration = Duration::from_micros(50);
const LONGEST_SLEEP: Duration = Duration::from_millis(20);

/// What ends a sleep.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sleep {
    /// The transport wakes the waiter. It gets up now and then only to look for dead peers.
    UntilWoken,
    /// Nothing does, because a put wakes nobody.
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

/// How to wait, and what to say of it if it lasts.
#[derive(Clone, Copy)]
pub(crate) struct Wait<'a> {
    sleep: Sleep,
    timeout: Option<Duration>,
    is_breakable: bool,
    subject: Option<&'a dyn Fn() -> Subject>,
}

impl<'a> Wait<'a> {
    #[inline]
    pub(crate) fn on(subject: &'a dyn Fn() -> Subject) -> Self {
        Self { subject: Some(subject), ..Self::of_library(None) }
    }

    /// One that the transport ends in bounded time, and that is no call of the user's.
    #[inline]
    pub(crate) fn of_library(timeout: Option<Duration>) -> Self {
        Self { sleep: Sleep::UntilWoken, timeout, is_breakable: true, subject: None }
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
    pub(crate) fn unbreakable(self) -> Self {
        Self { is_breakable: false, ..self }
    }

    fn manner(&self, subject: &Subject) -> Manner {
        match subject.awaited {
            _ if !self.is_breakable => Manner::Unbreakable,
            Awaited::Ops(_) => Manner::Loose,
            _ if self.timeout.is_some() => Manner::Loose,
            _ => Manner::Blocked,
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
        let (mut outcome, mut vigil) = (None, Vigil::default());
        let ready = &mut || {
            outcome = if let Poll::Ready(outcome) = poll() { Some(outcome) } else { None };
            outcome.is_some()
        };
        let waited = if self.observer.is_on() {
            self.block_observed(wait, &mut vigil, ready)
        } else {
            self.block_until(wait, &mut vigil, ready)
        };
        outcome.unwrap_or_else(|| Err(waited.expect_err("a wait ends when it is ready"))).map_err(
            |error| {
                self.follow_global_exit();
                vigil.explain(error)
            },
        )
    }

    #[cold]
    fn block_observed(
        &self,
        wait: Wait<'_>,
        vigil: &mut Vigil,
        ready: &mut dyn FnMut() -> bool,
    ) -> Result<()> {
        let (start, subject) = (Instant::now(), wait.subject.map(|subject| subject()));
        // A blocking collective has been observed from its start.
        let subject = subject.filter(|subject| !matches!(subject.awaited, Awaited::Members(..)));
        let _activity = subject.map(|subject| self.begin(&subject));
        let waited = self.block_until(wait, vigil, ready);
        self.observer.counts().inspect(|counts| counts.add_waiting(start.elapsed()));
        waited
    }

    fn block_until(
        &self,
        wait: Wait<'_>,
        vigil: &mut Vigil,
        ready: &mut dyn FnMut() -> bool,
    ) -> Result<()> {
        let Wait { sleep, timeout, .. } = wait;
        for _ in 0..if self.crowded { 1 } else { SPIN_POLLS } {
            if ready() {
                return Ok(());
            }
            self.drive();
            hint::spin_loop();
        }
        let start = Instant::now();
        let (mut last_work, mut next_look_around) = (Duration::ZERO, Duration::ZERO);
        let mut next_yield = Duration::ZERO;
        while !ready() {
            self.follow_global_exit();
            let waited = start.elapsed();
            if let Some(timeout) = timeout.filter(|&timeout| waited >= timeout) {
                return Err(Error::new(
                    ErrorKind::Timeout,
                    format_args!("timed out after {timeout:?}"),
                ));
            }
            if let Some(subject) = wait.subject {
                let describe = || {
                    let subject = subject();
                    let manner = wait.manner(&subject);
                    (subject, manner)
                };
                vigil.keep(self, waited, describe).map_or(Ok(()), Err)?;
            }
            if self.drive() {
                (last_work, next_yield) = (waited, waited + YIELD_INTERVAL);
                if self.crowded {
                    thread::yield_now();
                }
            } else if waited - last_work < YIELD_TIME {
                if self.crowded || waited >= next_yield {
                    next_yield = waited + YIELD_INTERVAL;
                    thread::yield_now();
                }
            } else {
                let look_around =
                    sleep == Sleep::Briefly && timeout.is_none() && waited >= next_look_around;
                let deserted = look_around.then(|| self.deserted()).flatten();
                next_look_around = if look_around {
                    waited + Duration::from_millis(100)
                } else {
                    next_look_around
                };
                let ticket = self.transport.prepare_park();
                if ready() {
                    break;
                }
                deserted.map_or(Ok(()), Err)?;
                let left = timeout.map_or(Duration::MAX, |timeout| timeout - waited);
                self.transport.park(ticket, sleep.length(waited - last_work).min(left));
            }
        }
        Ok(())
    }

    /// Does what a waiting caller can do for everyone, and returns whether there was anything.
    pub(crate) fn drive(&self) -> bool {
        self.transport.progress() | self.advance_background()
    }

    /// The error for a wait that any PE could end, once one has failed. Or once this one has left, since it
    /// then hears nothing more.
    pub(crate) fn alarm(&self) -> Option<isomem_core::Error> {
        let failure = self.transport.alarm().map(|(pe, state)| state.error(pe));
        failure.or_else(|| self.transport.gone(self.transport.pe()))
    }

    /// Ends this process if another PE has ended the job.
    pub(crate) fn follow_global_exit(&self) {
        if let Some((_, PeState::EndedJob(status))) = self.transport.alarm() {
            // Over a network, others may hear of it only through this PE.
            self.transport.announce(PeState::EndedJob(status));
            crate::job::exit_process(status);
        }
    }
}
