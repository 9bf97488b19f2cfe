//! The words at the start of the shared file: how each PE stands, and its doorbell.

use crate::layout::GRANULE;
use isomem_core::{Alarm, AtomicState, PeState, Segment};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;
use zerocopy::{FromBytes, Immutable, IntoBytes};
#[cfg(all(test, loom))]
use {loom::sync::atomic::AtomicU32, loom_models::futex};
#[cfg(not(all(test, loom)))]
use {rustix::thread::futex, std::sync::atomic::AtomicU32};

/// The most PEs of one machine.
pub(crate) const MAX_LOCAL_PES: usize = 8192;

/// Zero bytes are its initial state.
#[repr(C)]
pub(crate) struct Control {
    pub(crate) alarm: Alarm,
    /// When some PE last looked for dead peers, in ticks of the monotonic clock.
    pub(crate) last_liveness_check: AtomicU64,
    /// The words of a [`FileHeader`].
    pub(crate) header: [AtomicU64; size_of::<FileHeader>() / 8],
    pub(crate) records: [PeRecord; MAX_LOCAL_PES],
}

impl Control {
    /// Gives the member `local_rank` of `pes` a new state, and returns whether it took it.
    pub(crate) fn enter(&self, pes: &[usize], local_rank: usize, state: PeState) -> bool {
        let raise = |local_rank: usize, state: PeState| {
            self.alarm.raise(pes[local_rank], state);
            self.records[local_rank].is_in_alarm.fetch_or(state.is_alarming(), Ordering::Release);
        };
        // The PE that has stored a failure may be held up before its alarm, and this state may follow from that failure.
        for (other, record) in self.records[..pes.len()].iter().enumerate() {
            let known = record.state.get();
            if known.is_alarming() && !record.is_in_alarm.load(Ordering::Acquire) {
                raise(other, known);
            }
        }
        let is_entered = self.records[local_rank].state.enter(state);
        if is_entered {
            raise(local_rank, state);
        }
        is_entered
    }
}

/// What an inspector needs to find its way in the file.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub(crate) struct FileHeader {
    /// Of the first PE's segments.
    pub(crate) starts: [u64; Segment::HEAPS.len()],
    pub(crate) stride: u64,
    /// Whether each PE locks a byte of the file.
    pub(crate) has_locks: u64,
    pub(crate) local_pes: u64,
}

const _: () = assert!(size_of::<Control>() <= GRANULE);

#[repr(C, align(128))]
pub(crate) struct PeRecord {
    pub(crate) state: AtomicState,
    pub(crate) doorbell: Doorbell,
    /// Whether its process belongs to the job, so that a neighbour may end that.
    pub(crate) may_be_killed: AtomicBool,
    /// Whether it is known to reach the file no longer.
    pub(crate) has_ended: AtomicBool,
    /// Whether the alarm has been raised for its failure.
    is_in_alarm: AtomicBool,
}

/// An event count. The low bit says that a thread sleeps or is about to; the rest counts rings.
#[repr(transparent)]
pub(crate) struct Doorbell(AtomicU32);

impl Doorbell {
    pub(crate) fn arm(&self) -> u32 {
        self.0.fetch_or(1, Ordering::SeqCst) | 1
    }

    pub(crate) fn sleep(&self, ticket: u32, timeout: Duration) {
        // A changed word, a signal and the timeout all just mean "look again".
        let _ =
            futex::wait(&self.0, futex::Flags::empty(), ticket, timeout.try_into().ok().as_ref());
    }

    /// With nobody asleep this is one load, and no fence: sleepers bound their sleep instead.
    #[inline]
    pub(crate) fn ring(&self) {
        let word = self.0.load(Ordering::Relaxed);
        if word & 1 == 1
            && self
                .0
                .compare_exchange(word, word.wrapping_add(1), Ordering::Release, Ordering::Relaxed)
                .is_ok()
        {
            let _ = futex::wake(&self.0, futex::Flags::empty(), i32::MAX as u32);
        }
    }
}

#[cfg(all(test, not(loom)))]
mod tests {
    use super::*;

    #[test]
    fn a_failure_is_blamed_before_its_followers_and_not_again_once_cleared() {
        // SAFETY: zero bytes are its initial state.
        let (control, pes) = (unsafe { Box::<Control>::new_zeroed().assume_init() }, [4, 5, 6, 7]);
        // The PE that has found this death gets no further for now.
        control.records[1].state.enter(PeState::Dead);
        control.enter(&pes, 0, PeState::Failed(1));
        assert_eq!(control.alarm.get(), Some((5, PeState::Dead)));

        control.alarm.clear();
        control.enter(&pes, 2, PeState::Left);
        assert_eq!(control.alarm.get(), None);
    }
}

#[cfg(all(test, loom))]
mod loom_models {
    use super::*;
    use loom::{sync::Arc, thread};

    /// `futex(2)` with no timeout, so that loom reports a lost wake as a deadlock.
    pub(super) mod futex {
        use super::{AtomicU32, Ordering};
        use loom::sync::{Condvar, Mutex};
        pub(in super::super) use rustix::thread::futex::{Flags, Timespec};

        loom::lazy_static! {
            static ref QUEUE: (Mutex<()>, Condvar) = Default::default();
        }

        pub(in super::super) fn wait(word: &AtomicU32, _: Flags, due: u32, _: Option<&Timespec>) {
            let guard = QUEUE.0.lock().unwrap();
            if word.load(Ordering::Relaxed) == due {
                drop(QUEUE.1.wait(guard));
            }
        }

        pub(in super::super) fn wake(_: &AtomicU32, _: Flags, count: u32) {
            let _guard = QUEUE.0.lock().unwrap();
            if count == 1 { QUEUE.1.notify_one() } else { QUEUE.1.notify_all() }
        }
    }

    /// It must be joined, since loom frees the futex's queue when the model's own thread ends.
    fn beside(
        bell: &Arc<Doorbell>,
        work: impl FnOnce(&Doorbell) + 'static,
    ) -> thread::JoinHandle<()> {
        let bell = bell.clone();
        thread::spawn(move || work(&bell))
    }

    #[test]
    fn one_ring_ends_every_sleep_that_was_announced() {
        loom::model(|| {
            let bell = Arc::new(Doorbell(AtomicU32::new(0)));
            let (first, second) = (bell.arm(), bell.arm());
            let others = [
                beside(&bell, move |bell| bell.sleep(first, Duration::MAX)),
                beside(&bell, Doorbell::ring),
            ];
            bell.sleep(second, Duration::MAX);
            others.into_iter().for_each(|thread| thread.join().unwrap());
        });
    }

    #[test]
    fn rival_rings_and_a_later_sleeper_revive_no_ticket() {
        loom::model(|| {
            let bell = Arc::new(Doorbell(AtomicU32::new(0)));
            let ticket = bell.arm();
            let rival = beside(&bell, Doorbell::ring);
            let later = beside(&bell, |bell| {
                bell.ring();
                bell.arm();
            });
            bell.sleep(ticket, Duration::MAX);
            [rival, later].into_iter().for_each(|thread| thread.join().unwrap());
        });
    }
}
