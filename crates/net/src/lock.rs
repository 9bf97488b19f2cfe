//! The engine's lock. Every small op takes it, and it is seldom contended.
//!
//! No waiter needs to be woken, so a plain store releases it. A mutex that wakes its waiters needs a second atomic
//! instruction to unlock, which keeps the CPU from overlapping the cache misses of a loop of ops.

use isomem_core::process::try_yield;
use spin::mutex::{SpinMutex, SpinMutexGuard};
use std::time::{Duration, Instant};
use std::{hint, thread};

/// About as long as a holder on another CPU takes to batch a few ops.
const SPINS: u32 = 64;

/// How long a waiter yields before it sleeps. No send or receive holds the lock for so long.
const YIELD_TIME: Duration = Duration::from_micros(200);
const SLEEP_TIME: Duration = Duration::from_micros(50);

pub type Guard<'a, T> = SpinMutexGuard<'a, T>;

pub struct Lock<T>(SpinMutex<T>);

impl<T> Lock<T> {
    pub fn new(value: T) -> Self {
        Self(SpinMutex::new(value))
    }

    #[inline(always)]
    pub fn try_lock(&self) -> Option<Guard<'_, T>> {
        self.0.try_lock()
    }

    /// Gives up soon, since the holder may need this CPU.
    pub fn try_briefly(&self) -> Option<Guard<'_, T>> {
        for _ in 0..SPINS {
            if !self.0.is_locked()
                && let Some(guard) = self.try_lock()
            {
                return Some(guard);
            }
            hint::spin_loop();
        }
        None
    }

    #[inline(always)]
    pub fn lock(&self) -> Guard<'_, T> {
        self.try_lock().or_else(|| self.lock_within(Duration::MAX)).expect("the wait has no limit")
    }

    #[cold]
    pub fn lock_within(&self, timeout: Duration) -> Option<Guard<'_, T>> {
        let start = Instant::now();
        loop {
            match self.try_briefly() {
                Some(guard) => return Some(guard),
                None if start.elapsed() >= timeout => return None,
                None if start.elapsed() < YIELD_TIME && try_yield() => {}
                None => thread::sleep(SLEEP_TIME),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waiters_get_it_after_a_long_hold() {
        let lock = Lock::new(0);
        thread::scope(|scope| {
            let mut first = lock.lock();
            assert!(lock.try_briefly().is_none());
            for _ in 0..4 {
                scope.spawn(|| (0..1000).for_each(|_| *lock.lock() += 1));
            }
            thread::sleep(10 * YIELD_TIME);
            assert_eq!(*first, 0);
            *first = 1;
        });
        assert_eq!(*lock.lock(), 4001);
    }
}
