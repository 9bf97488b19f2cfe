//! The life of an op's handle, as a state machine.

use core::mem::replace;
use core::task::Poll;

/// The state of an op: `P` is what remains to be done, and `R` its outcome.
#[derive(Debug)]
pub enum HandleState<R, P> {
    /// The op has ended, and nobody has taken its outcome.
    Done(R),
    /// The op is under way.
    Pending(P),
    /// The outcome was taken, or the op was detached.
    Spent,
}

impl<R, P> HandleState<R, P> {
    /// Lets `advance` look at a pending op, and returns whether the op has ended.
    #[inline]
    pub fn advance(&mut self, advance: impl FnOnce(&mut P) -> Poll<R>) -> bool {
        if let Self::Pending(pending) = self {
            match advance(pending) {
                Poll::Ready(outcome) => *self = Self::Done(outcome),
                Poll::Pending => return false,
            }
        }
        true
    }

    /// Takes the state out, leaving [`Spent`](Self::Spent).
    #[inline]
    #[must_use]
    pub fn take(&mut self) -> Self {
        replace(self, Self::Spent)
    }
}
