//! Telling a deadlock from a job that could still go on.
//!
//! A PE is *quiescent* while all its threads are blocked with no deadline, nothing else in its process could write
//! memory, and everything that it sent has arrived. That alone proves nothing: a message may have reached it which its
//! waits have yet to see. So each PE shows two counters. Its *epoch* ends whenever anything happens on it. Within an
//! epoch it counts *rounds*, in each of which all its waits have looked again and found nothing.
//!
//! The first PE reads every PE's counters twice. If no epoch has changed between the two readings, there was a moment
//! at which all PEs were quiescent together, so that nothing ran and nothing was in flight. It then waits until each PE
//! has completed a whole round that began after that moment, still in the same epoch. Every wait has then seen the memory
//! in its final state and gone on waiting, so none can ever end.

use super::reporter::Reporter;
use super::status_page::{QUIESCENCE, StatusPage};
use crate::runtime::{EVERYTHING, LIBRARY, Runtime};
use isomem_core::{AtomicOp, QuietScope, Update};
use std::time::{Duration, Instant};

/// How long the news of a failure gets to reach the PEs whose waits it would end.
const NEWS_TIME: Duration = Duration::from_secs(2);

const ROUND_BITS: u32 = 24;
const ROUNDS: u64 = (1 << ROUND_BITS) - 1;
/// So many looks of each wait make a round. The first may have begun before the round did, and the second may have found
/// its task in the hands of another thread.
const LOOKS: u64 = 3;

/// The waits of this PE at one moment.
pub(super) struct BlockedWaits {
    pub(super) epoch: u64,
    pub(super) threads: Vec<u32>,
    /// How often each of those threads has looked, and how often the background tasks have all been looked at.
    pub(super) looks: Vec<u64>,
}

/// Every PE's side of the proof.
#[derive(Default)]
pub(super) struct Quiescence {
    epoch: u64,
    /// Set once nothing else runs: the marks of the ops that must have arrived.
    draining: Option<Vec<(QuietScope, u64)>>,
    round_start: Option<Vec<u64>>,
    rounds: u64,
}

impl Quiescence {
    /// Shows on `page` whether this PE is quiescent, and returns that. `are_alone` tells whether some threads are all
    /// that could write its memory.
    pub(super) fn update(
        &mut self,
        runtime: &Runtime,
        page: &StatusPage,
        now: BlockedWaits,
        are_alone: impl FnOnce(&[u32]) -> bool,
    ) -> bool {
        if now.epoch != self.epoch {
            *self = Self { epoch: now.epoch, ..Self::default() };
        }
        if self.draining.is_none() && !now.threads.is_empty() && are_alone(&now.threads) {
            let marks = [EVERYTHING, LIBRARY].map(|scope| (scope, runtime.transport.flush(scope)));
            self.draining = Some(marks.into());
        }
        let is_quiescent = self.draining.as_mut().is_some_and(|marks| {
            marks.retain(|&(scope, mark)| runtime.poll_drained(scope, mark).is_pending());
            marks.is_empty()
        });
        if is_quiescent {
            let start = self.round_start.get_or_insert_with(|| now.looks.clone());
            if now.looks.iter().zip(&*start).all(|(now, then)| *now >= then + LOOKS) {
                (*start, self.rounds) = (now.looks, ROUNDS.min(self.rounds + 1));
            }
        }
        page.store(
            QUIESCENCE,
            if is_quiescent { self.epoch << ROUND_BITS | self.rounds } else { 0 },
        );
        is_quiescent
    }
}

/// The side of the PE that decides, which is the first that is present.
#[derive(Default)]
pub(super) struct DeadlockDetector {
    /// The PE that was last found running. While it is, no other need be asked.
    last_running: usize,
    /// Every PE's word, read when all were known to be quiescent.
    baseline: Option<Vec<u64>>,
    /// The count of failures, and since when it has had that value.
    failures: Option<(u32, Instant)>,
}

impl DeadlockDetector {
    /// Takes the next step. This PE is quiescent.
    pub(super) fn finds_deadlock(&mut self, reporter: &Reporter<'_>) -> bool {
        let transport = &reporter.runtime.transport;
        let mut present =
            (0..transport.size()).filter(|&pe| transport.state(pe).is_present()).peekable();
        if present.peek() != Some(&transport.pe())
            || self.is_failure_recent(transport.departures().failed)
        {
            return false;
        }
        let pes: Vec<usize> = present.collect();
        let same_epochs = |old: &[u64], new: &[u64]| {
            old.iter().map(|word| word >> ROUND_BITS).eq(new.iter().map(|word| word >> ROUND_BITS))
        };
        let baseline = self.baseline.take().or_else(|| {
            if pes.contains(&self.last_running) {
                self.read(reporter, &[self.last_running])?;
            }
            let first = self.read(reporter, &pes)?;
            self.read(reporter, &pes).filter(|second| same_epochs(&first, second))
        });
        let Some(baseline) = baseline else { return false };
        let Some(now) = self.read(reporter, &pes).filter(|now| same_epochs(&baseline, now)) else {
            return false;
        };
        // The first round to end may have begun before the baseline was read.
        let is_certain = now.iter().zip(&baseline).all(|(now, then)| *now >= then + 2);
        self.baseline = Some(baseline).filter(|_| !is_certain);
        is_certain
    }

    fn is_failure_recent(&mut self, failed: u32) -> bool {
        self.failures.take_if(|(known, _)| *known != failed);
        failed > 0 && self.failures.get_or_insert((failed, Instant::now())).1.elapsed() < NEWS_TIME
    }

    /// The words of `pes`, if all are quiescent.
    fn read(&mut self, reporter: &Reporter<'_>, pes: &[usize]) -> Option<Vec<u64>> {
        let words = reporter.update_pages(pes, QUIESCENCE, Update::new(AtomicOp::Load, 0u64));
        if let Some(index) = words.iter().position(|word| word.is_none_or(|word| word == 0)) {
            self.last_running = pes[index];
            return None;
        }
        words.into_iter().collect()
    }
}
