//! Tells a waiting thread whether to give its CPU away by yielding or by sleeping.
//!
//! A yield is the quickest way to let a peer on the same CPU run. But where a busy process shares the CPU, a yield hands
//! that process a whole time slice, whereas a sleeper that is woken preempts it. So a thread times its yields, and
//! stops yielding for a while when they have been slow.

use core::cell::Cell;
use std::time::{Duration, Instant};

/// A yield that takes this long has let another thread use up its time slice.
const SLOW: Duration = Duration::from_micros(700);
/// Two slow yields with fewer than this many quick ones between them start a pause.
const QUICK_YIELDS: u32 = 16;
/// Each try after a pause may cost a time slice, so the pauses grow while the tries fail.
const SHORTEST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_millis(1600);

#[derive(Clone, Copy)]
struct Record {
    /// Since the last slow one.
    quick_yields: u32,
    next_pause: Duration,
    paused_until: Option<Instant>,
}

impl Record {
    const CLEAN: Self =
        Self { quick_yields: QUICK_YIELDS, next_pause: SHORTEST_PAUSE, paused_until: None };

    fn is_paused(&self, now: Instant) -> bool {
        self.paused_until.is_some_and(|end| now < end)
    }

    fn after_yield(self, start: Instant, end: Instant) -> Self {
        match (end - start < SLOW, self.quick_yields < QUICK_YIELDS) {
            (true, true) => Self { quick_yields: self.quick_yields + 1, ..self },
            (true, false) => Self::CLEAN,
            (false, false) => Self { quick_yields: 0, ..Self::CLEAN },
            (false, true) => Self {
                quick_yields: 0,
                next_pause: LONGEST_PAUSE.min(2 * self.next_pause),
                paused_until: Some(end + self.next_pause),
            },
        }
    }
}

std::thread_local! {
    static RECORD: Cell<Record> = const { Cell::new(Record::CLEAN) };
}

/// Yields, unless this thread's yields have been slow of late. It returns false if the caller should sleep instead.
pub fn try_yield() -> bool {
    let (record, start) = (RECORD.get(), Instant::now());
    if record.is_paused(start) {
        return false;
    }
    std::thread::yield_now();
    RECORD.set(record.after_yield(start, Instant::now()));
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slow_yields_that_come_close_together_start_pauses_that_grow() {
        let now = Instant::now();
        let quick = |record: Record, _| record.after_yield(now, now + SLOW / 2);
        let slow = |record: Record| record.after_yield(now - SLOW, now);
        let now_and_then = slow((0..QUICK_YIELDS).fold(slow(Record::CLEAN), quick));
        assert!(!now_and_then.is_paused(now));

        let first = slow((0..3).fold(now_and_then, quick));
        assert!(first.is_paused(now) && !first.is_paused(now + SHORTEST_PAUSE));
        assert!(slow(first).is_paused(now + SHORTEST_PAUSE));
        assert!(!(0..20).fold(first, |record, _| slow(record)).is_paused(now + LONGEST_PAUSE));
        assert_eq!((0..=QUICK_YIELDS).fold(first, quick).next_pause, SHORTEST_PAUSE);
    }
}
