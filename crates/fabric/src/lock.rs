//! The engine's lock. Every small op takes it, and it is seldom contended.
//!
//! Nobody sleeps on it, so a plain store releases it. A mutex that wakes its waiters needs a second locked
//! instruction for that, which keeps a loop of ops from overlapping its cache misses.

use spin::mutex::{SpinMutex, SpinMutexGuard};
use std::time::{Duration, Instant};
use std::{hint, thread};

/// About as long as a holder on another CPU takes to batch a few ops.
const SPINS: u32 = 64;

/// A holder that takes longer than this is not in a send or a receive.
const YIELDING: Duration = Duration::from_micros(200);
const NAP: Duration = Duration::from_micros(50);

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
        self.try_lock().unwrap_or_else(|| self.wait())
    }

    #[cold]
    fn wait(&self) -> Guard<'_, T> {
        let start = Instant::now();
        loop {
            match self.try_briefly() {
                Some(guard) => return guard,
                None if start.elapsed() < YIELDING => thread::yield_now(),
                None => thread::sleep(NAP),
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
            thread::sleep(10 * YIELDING);
            assert_eq!(*first, 0);
            *first = 1;
        });
        assert_eq!(*lock.lock(), 4001);
    }
}
