//! Sums over all members, again and again while a run lasts. They tell when it is over, and pace its producers.
//!
//! A wave goes up a tree and comes down again. A run is over when no member was busy in one wave, and as many batches had been
//! handled then as the next wave finds sent. Between the two, every batch had been handled, and only a handler could have
//! made a member busy again. This is Mattern's method of four counters.

use std::ops::Range;
use zerocopy::{FromBytes, Immutable, IntoBytes};

/// How many children a member has in the tree.
const FAN_OUT: usize = 8;

/// What some members report of themselves.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub(crate) struct Tally {
    pub sent: u64,
    pub handled: u64,
    /// How many are still producing, or have messages in no batch yet.
    pub busy: u64,
    /// The first that has failed, or `u64::MAX`.
    pub failed: u64,
}

impl Tally {
    const NONE: Self = Self { sent: 0, handled: 0, busy: 0, failed: u64::MAX };

    fn add(&mut self, other: Self) {
        (self.sent, self.handled) = (self.sent + other.sent, self.handled + other.handled);
        (self.busy, self.failed) = (self.busy + other.busy, self.failed.min(other.failed));
    }
}

/// One member's part in the waves of one run.
pub(crate) struct Waves {
    parent: Option<usize>,
    pub children: Range<usize>,
    sum: Tally,
    children_heard: usize,
    has_reported: bool,
    last: Option<Tally>,
    pub is_over: bool,
}

impl Waves {
    pub fn new(pe: usize, size: usize) -> Self {
        let first_child = size.min(pe * FAN_OUT + 1);
        Self {
            parent: pe.checked_sub(1).map(|others| others / FAN_OUT),
            children: first_child..size.min(first_child + FAN_OUT),
            sum: Tally::NONE,
            children_heard: 0,
            has_reported: false,
            last: None,
            is_over: false,
        }
    }

    pub fn hear_child(&mut self, tally: Tally) {
        self.sum.add(tally);
        self.children_heard += 1;
    }

    /// Whether the wave waits for this member alone.
    pub fn is_due(&self) -> bool {
        !(self.has_reported || self.is_over) && self.children_heard == self.children.len()
    }

    /// Adds this member's `own` tally, and gives the sum with the parent to send it to. The root has the total.
    pub fn report(&mut self, own: Tally) -> (Tally, Option<usize>) {
        self.sum.add(own);
        self.has_reported = true;
        (self.sum, self.parent)
    }

    /// Ends a wave, and begins the next.
    pub fn hear_total(&mut self, total: Tally) {
        self.is_over = self.last.is_some_and(|last| last.busy == 0 && last.handled == total.sent);
        (self.last, self.sum, self.children_heard, self.has_reported) =
            (Some(total), Tally::NONE, 0, false);
    }

    /// The first member that had failed in the last wave.
    pub fn failed(&self) -> Option<usize> {
        self.last.map(|last| last.failed).filter(|&pe| pe != u64::MAX).map(|pe| pe as usize)
    }
}
