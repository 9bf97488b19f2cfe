//! Which failures of other PEs still end this PE's waits. Those that a shrink has left behind no longer do.

use super::{Runtime, lock};
use isomem_core::{Error, ErrorKind, FailureWatch, PeState};
use std::collections::BTreeSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

#[derive(Default)]
pub(super) struct Losses {
    /// The PEs that a shrink has left out.
    accepted: Mutex<BTreeSet<usize>>,
    /// For the whole job.
    watch: FailureWatch,
    has_agreed: AtomicBool,
    has_shrunk: AtomicBool,
}

impl Runtime {
    /// The error for a wait that any of `pes` could end, once one of them has failed. It is also an error once this PE has
    /// left, since it then receives nothing more.
    #[inline]
    pub(crate) fn failure_among(
        &self,
        watch: &FailureWatch,
        pes: impl Iterator<Item = usize>,
    ) -> Option<Error> {
        if let Err(in_child) = self.fork_generation.check() {
            return Some(in_child);
        }
        let transport = &*self.transport;
        // A PE that exits with an error may only have followed another.
        let blame = |(pe, state): (usize, PeState)| match state {
            PeState::Failed(_) => state.gone(pe, || transport.alarm()),
            _ => Some(state.error(pe)),
        };
        let counts = |&pe: &usize| {
            transport.state(pe).is_alarming() && !lock(&self.losses.accepted).contains(&pe)
        };
        watch
            .find(transport, pes.filter(counts))
            .and_then(blame)
            .or_else(|| transport.gone(transport.pe()))
    }

    /// The same for a wait that any PE of the job could end.
    pub(crate) fn any_failure(&self) -> Option<Error> {
        self.failure_among(&self.losses.watch, 0..self.transport.size())
    }

    /// From now on every wait polls the messages, since members that are still in an agreement may need an answer.
    pub(crate) fn note_agreement(&self) {
        self.losses.has_agreed.store(true, Ordering::Relaxed);
    }

    #[inline]
    pub(super) fn has_agreed(&self) -> bool {
        self.losses.has_agreed.load(Ordering::Relaxed)
    }

    /// Goes on without the `lost` PEs. `is_first` is true on one of the survivors. Returns those that have failed and are new.
    pub(crate) fn accept_losses(&self, lost: &[usize], is_first: bool) -> Vec<usize> {
        self.losses.has_shrunk.store(true, Ordering::Relaxed);
        let mut accepted = lock(&self.losses.accepted);
        let failed = Vec::from_iter(
            lost.iter()
                .copied()
                .filter(|&pe| accepted.insert(pe) && self.transport.state(pe).is_alarming()),
        );
        drop(accepted);
        self.transport.clear_alarm();
        self.flush_background();
        self.forget_errors_about_peers();
        (self.config.process.has_lost)(self.id, &failed, is_first);
        failed
    }

    /// Whether the job is meant to go on after a collective has failed with `error`. That may come before the news of its cause.
    pub(crate) fn outlives(&self, error: &crate::error::Error) -> bool {
        let has_failed =
            self.transport.departures().failed > 0 || error.kind() == ErrorKind::PeerFailed;
        self.losses.has_shrunk.load(Ordering::Relaxed) || self.config.keeps_going && has_failed
    }
}
