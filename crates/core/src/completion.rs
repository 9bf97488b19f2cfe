//! How a transport reports that it has finished with the caller's buffers.

use crate::{Error, Result};
#[cfg(not(all(test, loom)))]
use core::sync::atomic::{AtomicUsize, Ordering};
use core::task::Poll;
#[cfg(all(test, loom))]
use loom::sync::atomic::{AtomicUsize, Ordering};

/// Counts ops in flight and keeps the first error among them.
///
/// The caller counts an op with [`begin`](Self::begin) before starting it, and the transport calls
/// [`finish`](Self::finish) once for it, from any thread.
#[derive(Debug, Default)]
pub struct Completion {
    pending: AtomicUsize,
    error: spin::Mutex<Option<Error>>,
}

impl Completion {
    /// Counts one more op.
    #[inline]
    pub fn begin(&self) {
        self.begin_many(1);
    }

    /// Counts `count` more ops. The caller must [`finish`](Self::finish) those that it does not start.
    #[inline]
    pub fn begin_many(&self, count: usize) {
        self.pending.fetch_add(count, Ordering::Relaxed);
    }

    /// Ends `count` ops with `outcome`, publishing what they wrote.
    ///
    /// # Safety
    /// `this` has at least `count` ops pending, which keep it alive. Its owner may free it as soon as
    /// they end, which is why this takes a pointer.
    #[inline]
    pub unsafe fn finish(this: *const Self, count: usize, outcome: Result<()>) {
        // SAFETY: the pending ops keep `this` alive up to the subtraction, which is the last access.
        unsafe {
            if let Err(error) = outcome {
                (*this).error.lock().get_or_insert(error);
            }
            (*this).pending.fetch_sub(count, Ordering::Release);
        }
    }

    /// The outcome, once no op is pending.
    #[inline]
    pub fn poll(&self) -> Poll<Result<()>> {
        if self.pending.load(Ordering::Acquire) != 0 {
            return Poll::Pending;
        }
        Poll::Ready(self.error.lock().map_or(Ok(()), Err))
    }

    /// Like [`poll`](Self::poll), but it forgets the error, for a completion that is used again.
    #[inline]
    pub fn take(&self) -> Poll<Result<()>> {
        self.poll().map(|outcome| outcome.inspect_err(|_| *self.error.lock() = None))
    }
}

#[cfg(all(test, loom))]
mod loom_models {
    use super::*;
    use crate::ErrorKind;
    use loom::{cell::UnsafeCell, sync::Arc, thread};

    #[test]
    fn a_ready_completion_shows_every_reply_and_the_error() {
        const FAILURE: Error = Error::new(ErrorKind::System, "on purpose");
        loom::model(|| {
            let shared = Arc::new((Completion::default(), [0, 0].map(UnsafeCell::new)));
            for (op, outcome) in [Ok(()), Err(FAILURE)].into_iter().enumerate() {
                let shared = shared.clone();
                shared.0.begin();
                // SAFETY: the op is counted, and has its reply to itself until it finishes.
                thread::spawn(move || unsafe {
                    shared.1[op].with_mut(|reply| *reply = 1);
                    Completion::finish(&shared.0, 1, outcome);
                });
            }
            while shared.0.poll().is_pending() {
                thread::yield_now();
            }
            assert_eq!(shared.0.poll(), Poll::Ready(Err(FAILURE)));
            // SAFETY: both ops have finished, which is what loom checks here.
            assert!(shared.1.iter().all(|reply| reply.with(|reply| unsafe { *reply }) == 1));
        });
    }
}
