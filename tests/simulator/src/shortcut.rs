//! Runs core's shortcut, which is no future and so cannot be suspended.
//!
//! Instead, the other PEs run from inside its calls to [`Peers`]. One of those comes before each access to a pad.

use crate::endpoint::Endpoint;
use isomem_core::collective::Peers;
use isomem_core::{ContextId, Op, Segment, Transport, Window};

/// One in this many accesses to a pad lets other PEs run first.
const PREEMPTION_ODDS: u32 = 4;
/// The most polls of other PEs in one preemption.
const LONGEST_PREEMPTION: u32 = 6;
/// One in this many pauses for each member makes the shortcut fall back. With fixed odds, a large team would hardly ever finish.
const FALLBACK_ODDS: u32 = 4;

/// How one PE's attempts at the shortcut ended.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Attempts {
    /// The shortcut did all of the collective.
    pub finished: usize,
    /// The ordinary collective took over.
    pub fell_back: usize,
}

/// The peers of a PE that may lose its CPU, or stop waiting, at any point.
pub struct Preempted<'a, 'b>(pub(crate) &'a Endpoint<'b>);

impl Preempted<'_, '_> {
    fn random(&self, below: u32) -> u32 {
        self.0.network.borrow_mut().random.u32(..below)
    }

    fn goes_on(&self) -> bool {
        self.random(FALLBACK_ODDS * self.0.size() as u32) != 0
    }

    fn run_others(&self) {
        for _ in 0..=self.random(LONGEST_PREEMPTION) {
            self.0.scheduler.poll_next();
        }
        // Time has passed for this PE too, and what it does next must not lie in the past.
        let network = &mut *self.0.network.borrow_mut();
        let clock = &mut network.nodes[self.0.pe].clock;
        *clock = network.now.max(*clock);
    }
}

impl Peers for Preempted<'_, '_> {
    fn pad(&self, rank: usize) -> Window<'_> {
        if self.random(PREEMPTION_ODDS) == 0 {
            self.run_others();
        }
        let own = self.0.local(Segment::SYNC).filter(|_| rank == self.0.pe);
        own.or(self.0.direct(rank, Segment::SYNC))
            .expect("a shortcut asks only for pads in its reach")
    }

    /// A transport may be busy.
    fn send(&self, rank: usize, op: &Op<'_>) -> bool {
        self.goes_on() && self.0.inject(ContextId::LIBRARY, rank, op).is_ok()
    }

    fn wake(&self, rank: usize) {
        self.0.wake(rank);
    }

    fn pause(&mut self) -> bool {
        self.run_others();
        self.goes_on()
    }
}
