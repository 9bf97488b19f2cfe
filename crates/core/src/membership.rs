//! Which PEs are still in a job. Every wait asks, so that none outlasts the PE that it needs.

use crate::{Error, ErrorKind};
#[cfg(all(target_has_atomic = "64", not(all(test, loom))))]
use core::sync::atomic::{AtomicU64, Ordering};
#[cfg(all(test, loom))]
use loom::sync::atomic::{AtomicU64, Ordering};

pub(crate) const OUT_OF_DESCRIPTORS: &str =
    "ran out of file descriptors for its connections; see `ulimit -n`";

/// A state's tag is in the top bits and grows with severity. Its status is in the low 32.
const TAG_SHIFT: u32 = 61;

/// What a PE knows of the others, and tells them of itself. Every [`Transport`](crate::Transport) implements it.
pub trait Membership {
    /// Tells the others this PE's new state. Ops that were quiet before are seen before.
    /// For a state in which the PE has gone, it may wait a bounded time for the news to leave.
    fn announce(&self, state: PeState);

    /// The last that was heard of `pe`.
    fn state(&self, pe: usize) -> PeState;

    /// The PE that ended the job, or else the first that died, or else the first that failed.
    /// It is cheap: the transport's `progress` and `park` do the looking.
    fn alarm(&self) -> Option<(usize, PeState)>;

    /// Counts that change whenever a [`state`](Self::state) or the [`alarm`](Self::alarm) has got worse. It is as cheap.
    fn departures(&self) -> Departures;

    /// Makes way for the next failure in the [`alarm`](Self::alarm), since the job has gone on after those so far.
    fn clear_alarm(&self) {}

    /// Keeps `pe`, which has gone, from changing this PE's memory. Where only the end of its process can, and with `may_kill`,
    /// it ends that process if the process belongs to the job.
    fn isolate(&self, _pe: usize, _may_kill: bool) -> Isolation {
        Isolation::Impossible
    }

    /// Whether `pe` has gone, and can change this PE's memory no more.
    fn is_isolated(&self, pe: usize) -> bool {
        !self.state(pe).is_present() && self.isolate(pe, false) <= Isolation::Excluded
    }

    /// The error for a call that needs `pe`, once that has stopped serving its memory. It names the
    /// job's first failure if there is one, since `pe` may only have followed it.
    fn gone(&self, pe: usize) -> Option<Error> {
        self.state(pe).gone(pe, || self.alarm())
    }
}

/// What [`Membership::departures`] gives. Only a change of a count means anything, and zero means none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Departures {
    /// Of PEs that have stopped running, in any way.
    pub all: u32,
    /// Of those whose state [is alarming](PeState::is_alarming).
    pub failed: u32,
}

/// What a PE that has gone can still do to this PE's memory, from the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Isolation {
    /// It is known to run no longer.
    Ended,
    /// It may still run, but nothing that it does arrives here.
    Excluded,
    /// It may still write, but is not expected to for long.
    Pending,
    /// It may write for as long as it runs.
    Impossible,
}

/// Finds the failures among some PEs. While there is none, it looks at them only when the job has a new one.
#[derive(Debug, Default)]
pub struct FailureWatch(core::sync::atomic::AtomicU32);

impl FailureWatch {
    /// The PE that has ended the job, or else the worst failure among `pes`. Each call passes the same PEs, or fewer.
    #[inline]
    pub fn find(
        &self,
        membership: &(impl Membership + ?Sized),
        pes: impl Iterator<Item = usize>,
    ) -> Option<(usize, PeState)> {
        use core::sync::atomic::Ordering::Relaxed;
        let failed = membership.departures().failed;
        if failed == self.0.load(Relaxed) {
            return None;
        }
        let alarm = membership.alarm();
        if let Some((_, PeState::EndedJob(_))) = alarm {
            return alarm;
        }
        let failures =
            pes.map(|pe| (pe, membership.state(pe))).filter(|(_, state)| state.is_alarming());
        let worst = failures
            .max_by_key(|&failure| (failure.1.to_bits() >> TAG_SHIFT, Some(failure) == alarm));
        if worst.is_none() {
            self.0.store(failed, Relaxed);
        }
        worst
    }
}

/// Whether a PE is in the job, and if not, why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PeState {
    /// As far as anyone knows, it takes part.
    Running,
    /// It waits in the final barrier, and still serves its memory.
    Leaving,
    /// It has shut down in good order.
    Left,
    /// It exited with this status, which is not zero, outside any collective.
    Failed(i32),
    /// It vanished, or cannot be reached.
    Dead,
    /// It could open no descriptor for a connection, and is as good as dead.
    OutOfDescriptors,
    /// It ended the whole job with this status.
    EndedJob(i32),
}

impl PeState {
    /// Whether the PE still serves its memory.
    #[inline]
    pub const fn is_present(self) -> bool {
        matches!(self, Self::Running | Self::Leaving)
    }

    /// The error for a call that needs `pe`, which is in this state.
    pub const fn error(self, pe: usize) -> Error {
        match self {
            Self::Running | Self::Leaving | Self::Left => {
                Error::about(pe, ErrorKind::PeerLeft, "has left the job")
            }
            Self::Failed(status) => {
                Error::about(pe, ErrorKind::PeerFailed, "exited with an error").with_code(status)
            }
            Self::Dead => Error::about(pe, ErrorKind::PeerFailed, "died or cannot be reached"),
            Self::OutOfDescriptors => Error::about(pe, ErrorKind::PeerFailed, OUT_OF_DESCRIPTORS),
            Self::EndedJob(status) => {
                Error::about(pe, ErrorKind::PeerFailed, "ended the job").with_code(status)
            }
        }
    }

    /// The rule of [`Membership::gone`], for the inside of a transport.
    #[inline]
    pub fn gone(self, pe: usize, alarm: impl FnOnce() -> Option<(usize, Self)>) -> Option<Error> {
        (!self.is_present()).then(|| {
            let (pe, state) = alarm().unwrap_or((pe, self));
            state.error(pe)
        })
    }

    /// Whether the PE went without a word, and so perhaps in the middle of a call.
    pub const fn is_dead(self) -> bool {
        matches!(self, Self::Dead | Self::OutOfDescriptors)
    }

    /// Whether the PE has failed, so that what needs it cannot go on.
    pub const fn is_alarming(self) -> bool {
        matches!(self, Self::Failed(_) | Self::Dead | Self::OutOfDescriptors | Self::EndedJob(_))
    }

    /// The state as one word. A more severe state has a greater upper half.
    pub const fn to_bits(self) -> u64 {
        let (tag, status): (u64, i32) = match self {
            Self::Running => (0, 0),
            Self::Leaving => (1, 0),
            Self::Left => (2, 0),
            Self::Failed(status) => (3, status),
            Self::Dead => (4, 0),
            Self::OutOfDescriptors => (4, 1),
            Self::EndedJob(status) => (5, status),
        };
        tag << TAG_SHIFT | status as u32 as u64
    }

    /// The inverse of [`to_bits`](Self::to_bits).
    #[inline]
    pub const fn from_bits(word: u64) -> Self {
        match word >> TAG_SHIFT {
            0 => Self::Running,
            1 => Self::Leaving,
            2 => Self::Left,
            3 => Self::Failed(word as i32),
            4 if word as i32 == 0 => Self::Dead,
            4 => Self::OutOfDescriptors,
            _ => Self::EndedJob(word as i32),
        }
    }
}

/// The state of one PE. Zero bytes mean that it is running. Once the PE has gone, it never changes.
#[cfg(target_has_atomic = "64")]
#[derive(Debug, Default)]
#[repr(transparent)]
pub struct AtomicState(AtomicU64);

#[cfg(target_has_atomic = "64")]
impl AtomicState {
    /// The state.
    #[inline]
    pub fn get(&self) -> PeState {
        PeState::from_bits(self.0.load(Ordering::Acquire))
    }

    /// Moves a PE that is still there to `state`, and returns whether it was still there.
    pub fn enter(&self, state: PeState) -> bool {
        let from_present = |word| PeState::from_bits(word).is_present().then_some(state.to_bits());
        self.0.fetch_update(Ordering::AcqRel, Ordering::Acquire, from_present).is_ok()
    }
}

/// The most severe failure of any PE. Among equally severe ones, it keeps the first. It also counts the departures.
#[cfg(target_has_atomic = "64")]
#[derive(Debug, Default)]
#[repr(C, align(128))]
pub struct Alarm {
    worst: AtomicU64,
    /// [`Departures::failed`] in the upper half, and [`Departures::all`] in the lower.
    departures: AtomicU64,
}

#[cfg(target_has_atomic = "64")]
impl Alarm {
    /// Counts that `pe` has entered `state`, and records it if that is [alarming](PeState::is_alarming).
    pub fn raise(&self, pe: usize, state: PeState) {
        let new = state.to_bits() | (pe as u64) << 32;
        let if_worse = |old: u64| (new >> TAG_SHIFT > old >> TAG_SHIFT).then_some(new);
        if state.is_alarming() {
            let _ = self.worst.fetch_update(Ordering::AcqRel, Ordering::Acquire, if_worse);
        }
        self.departures.fetch_add(u64::from(state.is_alarming()) << 32 | 1, Ordering::AcqRel);
    }

    /// Forgets the failure, unless it has ended the job.
    pub fn clear(&self) {
        let unless_ended =
            |old| (!matches!(PeState::from_bits(old), PeState::EndedJob(_))).then_some(0);
        let _ = self.worst.fetch_update(Ordering::AcqRel, Ordering::Acquire, unless_ended);
    }

    /// How often it has been raised.
    #[inline]
    pub fn departures(&self) -> Departures {
        let both = self.departures.load(Ordering::Acquire);
        Departures { all: both as u32, failed: (both >> 32) as u32 }
    }

    /// The PE and its state.
    #[inline]
    pub fn get(&self) -> Option<(usize, PeState)> {
        let word = self.worst.load(Ordering::Acquire);
        let pe = (word & ((1 << TAG_SHIFT) - 1)) >> 32;
        (word != 0).then(|| (pe as usize, PeState::from_bits(word)))
    }
}

#[cfg(all(test, loom))]
mod loom_models {
    use super::*;
    use loom::{sync::Arc, thread};

    #[test]
    fn a_pe_goes_once_and_stays_gone() {
        loom::model(|| {
            let state = Arc::new(AtomicState::default());
            let watched = state.clone();
            let watcher = thread::spawn(move || watched.enter(PeState::Dead));
            state.enter(PeState::Leaving);
            let (left, died) = (state.enter(PeState::Left), watcher.join().unwrap());
            assert_ne!(left, died);
            assert_eq!(state.get(), if left { PeState::Left } else { PeState::Dead });
        });
    }

    #[test]
    fn news_of_a_failure_follows_the_last_write() {
        loom::model(|| {
            let shared = Arc::new((AtomicU64::new(0), AtomicState::default(), Alarm::default()));
            let failing = shared.clone();
            thread::spawn(move || {
                let (word, state, alarm) = &*failing;
                word.store(1, Ordering::Relaxed);
                state.enter(PeState::Failed(3));
                alarm.raise(1, PeState::Failed(3));
            });
            let (word, state, alarm) = &*shared;
            if alarm.get().is_some() || alarm.departures().failed > 0 || !state.get().is_present() {
                assert_eq!((word.load(Ordering::Relaxed), state.get()), (1, PeState::Failed(3)));
            }
        });
    }

    #[test]
    fn the_alarm_keeps_the_first_of_the_most_severe() {
        loom::model(|| {
            let alarm = Arc::new(Alarm::default());
            let raise = |pe, state| {
                let alarm = alarm.clone();
                thread::spawn(move || {
                    alarm.raise(pe, state);
                    alarm.get()
                })
            };
            let pes =
                [raise(1, PeState::Dead), raise(2, PeState::Dead), raise(3, PeState::Failed(1))];
            let [first, second, _] = pes.map(|pe| pe.join().unwrap());
            assert!(matches!(first, Some((1 | 2, PeState::Dead))));
            assert_eq!([second, alarm.get()], [first; 2]);
        });
    }
}
