//! The tickets that put a team's collectives in order.

#[cfg(not(all(test, loom)))]
use core::sync::atomic::{AtomicUsize, Ordering};
#[cfg(all(test, loom))]
use loom::sync::atomic::{AtomicUsize, Ordering};

/// A ticket lock that never blocks: the holder of a ticket asks whether it is served.
#[derive(Debug, Default)]
pub struct TicketLock {
    next: AtomicUsize,
    serving: AtomicUsize,
}

impl TicketLock {
    /// Joins the queue. On x86-64 it is also a full fence.
    #[inline(always)]
    pub fn take_ticket(&self) -> usize {
        self.next.fetch_add(1, Ordering::SeqCst)
    }

    /// Whether the turn of `ticket` has come. If so, what earlier turns wrote is visible.
    #[inline(always)]
    pub fn serves(&self, ticket: usize) -> bool {
        self.serving.load(Ordering::Acquire) == ticket
    }

    /// Whether every ticket that was taken has had its turn.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.serves(self.next.load(Ordering::Acquire))
    }

    /// Ends the turn of `ticket`, and returns whether another is known to wait.
    #[inline(always)]
    pub fn pass_on(&self, ticket: usize) -> bool {
        self.serving.store(ticket.wrapping_add(1), Ordering::Release);
        self.next.load(Ordering::Relaxed) != ticket.wrapping_add(1)
    }
}

#[cfg(all(test, loom))]
mod loom_models {
    use super::*;
    use loom::{cell::UnsafeCell, sync::Arc, thread};

    #[test]
    fn turns_exclude_each_other_in_the_order_of_their_tickets() {
        loom::model(|| {
            let shared = Arc::new((TicketLock::default(), UnsafeCell::new(0)));
            let run = |(queue, turns): &(TicketLock, UnsafeCell<usize>), ticket: usize| {
                while !queue.serves(ticket) {
                    thread::yield_now();
                }
                // SAFETY: the ticket is being served, which is what loom checks here.
                turns.with_mut(|turns| assert_eq!(unsafe { turns.replace(ticket + 1) }, ticket));
                queue.pass_on(ticket)
            };
            let theirs = shared.clone();
            thread::spawn(move || run(&theirs, theirs.0.take_ticket()));
            let (first, second) = (shared.0.take_ticket(), shared.0.take_ticket());
            assert!(run(&shared, first), "the second ticket was overlooked");
            run(&shared, second);
        });
    }
}
