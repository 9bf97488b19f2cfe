//! How one PE comes to make the job's report, and tells the others.

use super::census::{self, Sighting, Slates};
use super::report::{Finding, Picture};
use super::slate::{BULLETIN, Bulletin, CLAIMED, NO_PEER, TOLD, Text, WRITTEN, location};
use crate::access::Loan;
use crate::runtime::{Runtime, lock};
use isomem_core::{Admission, AtomicOp, ContextId, Op, PeState, Update, Window};
use std::io::Write;
use std::ops::Range;
use std::task::Poll;
use std::time::{Duration, Instant};
use zerocopy::{FromBytes, IntoBytes};

/// How long PEs may be silent, after the last answer of any.
const PATIENCE: Duration = Duration::from_secs(1);
const PAUSE: Duration = Duration::from_micros(200);
/// The status of a C program's job after a timeout or a deadlock.
const FAILURE: i32 = 1;

impl Slates for Runtime {
    fn read(&self, wanted: &[(usize, Range<usize>)]) -> Vec<Option<Vec<u8>>> {
        let buffers = wanted.iter().map(|(pe, range)| (*pe, vec![0; range.len()]));
        self.ask(buffers, |index, buffer| Op::Get {
            from: location(wanted[index].1.start),
            len: buffer.len() as u64,
        })
    }

    fn state(&self, pe: usize) -> PeState {
        self.transport.state(pe)
    }

    fn is_near(&self, pe: usize) -> bool {
        self.transport.machine(pe) == self.transport.machine(self.transport.pe())
    }
}

impl Runtime {
    /// Starts an op on each PE's buffer, and gives back those that end in time. No PE can hold this up for long.
    fn ask(
        &self,
        buffers: impl Iterator<Item = (usize, Vec<u8>)>,
        op: impl Fn(usize, Window<'_>) -> Op<'_>,
    ) -> Vec<Option<Vec<u8>>> {
        let mut open: Vec<_> = buffers
            .enumerate()
            .map(|(index, (pe, buffer))| (index, pe, Loan::new(buffer), false))
            .collect();
        let (mut answers, mut last_news) = (vec![None; open.len()], Instant::now());
        loop {
            let before = open.len();
            open.retain_mut(|(index, pe, loan, has_started)| {
                if !*has_started {
                    match loan.offer(self, *pe, |buffer| op(*index, buffer)) {
                        Ok(Admission::Accepted) => *has_started = true,
                        admission => return admission.is_ok(),
                    }
                }
                let Poll::Ready(outcome) = loan.poll() else { return true };
                answers[*index] = outcome.is_ok().then(|| loan.take());
                false
            });
            if open.len() < before {
                last_news = Instant::now();
            }
            if open.is_empty() || last_news.elapsed() > PATIENCE || self.watchman.is_dismissed() {
                let mut unanswered = lock(&self.watchman.unanswered);
                unanswered.extend(open.into_iter().map(|(_, _, loan, _)| loan));
                unanswered.retain_mut(|loan| loan.poll().is_pending());
                return answers;
            }
            if !self.transport.progress() {
                std::thread::sleep(PAUSE);
            }
        }
    }

    /// Applies `update` to a word of each PE's slate, and gives what those held.
    pub(super) fn update_slates(
        &self,
        pes: &[usize],
        offset: usize,
        update: Update,
    ) -> Vec<Option<u64>> {
        let op = Op::Atomic { at: location(offset), update, fetch: true };
        let answers = self.ask(pes.iter().map(|&pe| (pe, vec![0; 8])), |_, _| op);
        answers.into_iter().map(|bytes| u64::read_from_bytes(&bytes?).ok()).collect()
    }

    /// Claims the report after number `last`, at the first PE that answers. Otherwise gives the number that is taken.
    pub(super) fn claim_report(&self, last: u64) -> Result<(), u64> {
        let claim = Update::compare_exchange(last, last + 1);
        let present =
            (0..self.transport.size()).filter(|&pe| self.transport.state(pe).is_present());
        match present.filter_map(|pe| self.update_slates(&[pe], CLAIMED, claim)[0]).next() {
            Some(taken) if taken > last => Err(taken),
            _ => Ok(()),
        }
    }

    /// Makes report `number`. It is printed here, unless it becomes the error of the waits.
    pub(super) fn make_report(&self, finding: Finding, number: u64) {
        let sightings = census::take(self, self.transport.size(), &Sighting::Silent);
        if self.watchman.is_dismissed() {
            return;
        }
        let report = Picture(&sightings).report(finding);
        let ends_job = finding > Finding::Warning && self.watchman.patience.ends_job;
        tracing::warn!(target: "isomem", pe = self.transport.pe(), "{}", report.text);
        if finding != Finding::Timeout || ends_job {
            // In one piece, so that nothing comes between its lines.
            let _ = std::io::stderr().write_all(format!("isomem: {}\n", report.text).as_bytes());
        }
        if ends_job {
            return self.transport.announce(PeState::EndedJob(FAILURE));
        }
        let (culprit, text) = (report.culprit.unwrap_or(NO_PEER), Text::new(&report.text));
        let listeners =
            (0..sightings.len()).filter(|&pe| matches!(sightings[pe], Sighting::Seen { .. }));
        self.tell(
            &Vec::from_iter(listeners),
            &Bulletin { finding: finding as u32, culprit, text },
            number,
        );
    }

    /// A PE that hears of it may give up its wait, and so end the others'. By then they must have the text.
    fn tell(&self, pes: &[usize], bulletin: &Bulletin, number: u64) {
        let copies = pes.iter().map(|&pe| (pe, bulletin.as_bytes().to_vec()));
        self.ask(copies, |_, data| Op::Put { to: location(BULLETIN), data: data.bytes() });
        self.transport.fence(ContextId::LIBRARY);
        for word in [CLAIMED, WRITTEN, TOLD] {
            self.update_slates(pes, word, Update::new(AtomicOp::Max, number));
        }
    }
}
