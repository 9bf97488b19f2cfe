//! How one PE comes to make the job's report, and tells the others.

use super::report::{Finding, JobStatus};
use super::snapshot::{self, PeStatus, StatusPages};
use super::status_page::{CLAIMED, NO_PEER, PublishedReport, REPORT, TOLD, WRITTEN, location};
use crate::runtime::{InFlight, Runtime, Text, lock};
use isomem_core::process::notify;
use isomem_core::{AtomicOp, ContextId, Op, PeState, Update, Window};
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::Poll;
use std::time::{Duration, Instant};
use zerocopy::{FromBytes, IntoBytes};

/// How long PEs may be silent, after the last answer of any.
const ANSWER_TIME: Duration = Duration::from_secs(1);
const PAUSE: Duration = Duration::from_micros(200);
/// The status of a C program's job after a timeout or a deadlock.
const FAILURE: i32 = 1;

/// Reads and writes the other PEs' status pages, on the watchdog's thread.
pub(super) struct Reporter<'a> {
    pub(super) runtime: &'a Runtime,
    /// Set when the PE leaves, which cuts every wait here short.
    pub(super) is_stopped: &'a AtomicBool,
    /// The buffers of ops that were given up, until the transport is done with them.
    pub(super) unanswered: &'a Mutex<Vec<InFlight<u8>>>,
}

impl StatusPages for Reporter<'_> {
    fn read(&self, wanted: &[(usize, Range<usize>)]) -> Vec<Option<Vec<u8>>> {
        let buffers = wanted.iter().map(|(pe, range)| (*pe, vec![0; range.len()]));
        self.request(buffers, |index, buffer| Op::Get {
            from: location(wanted[index].1.start),
            len: buffer.len() as u64,
        })
    }

    fn state(&self, pe: usize) -> PeState {
        self.runtime.transport.state(pe)
    }

    fn is_local(&self, pe: usize) -> bool {
        self.runtime.transport.machine(pe)
            == self.runtime.transport.machine(self.runtime.transport.pe())
    }
}

impl Reporter<'_> {
    /// Starts an op on each PE's buffer, and gives back those that end in time. No PE can hold this up for long.
    fn request(
        &self,
        buffers: impl Iterator<Item = (usize, Vec<u8>)>,
        op: impl Fn(usize, Window<'_>) -> Op<'_>,
    ) -> Vec<Option<Vec<u8>>> {
        let mut open: Vec<_> = buffers
            .enumerate()
            .map(|(index, (pe, buffer))| (index, pe, InFlight::new(buffer), false))
            .collect();
        let (mut answers, mut last_answer) = (vec![None; open.len()], Instant::now());
        loop {
            let before = open.len();
            open.retain_mut(|(index, pe, in_flight, has_started)| {
                if !*has_started {
                    match in_flight.offer(self.runtime, *pe, |buffer| op(*index, buffer)) {
                        Ok(true) => *has_started = true,
                        refusal => return refusal.is_ok(),
                    }
                }
                let Poll::Ready(outcome) = in_flight.poll() else { return true };
                answers[*index] = outcome.is_ok().then(|| in_flight.take());
                false
            });
            if open.len() < before {
                last_answer = Instant::now();
            }
            if open.is_empty()
                || last_answer.elapsed() > ANSWER_TIME
                || self.is_stopped.load(Ordering::Relaxed)
            {
                let mut unanswered = lock(self.unanswered);
                unanswered.extend(open.into_iter().map(|(_, _, in_flight, _)| in_flight));
                unanswered.retain_mut(|in_flight| in_flight.poll().is_pending());
                return answers;
            }
            if !self.runtime.transport.progress() {
                std::thread::sleep(PAUSE);
            }
        }
    }

    /// Applies `update` to a word of each PE's page, and gives what those held.
    pub(super) fn update_pages(
        &self,
        pes: &[usize],
        offset: usize,
        update: Update,
    ) -> Vec<Option<u64>> {
        let op = Op::Atomic { at: location(offset), update, fetch: true };
        let answers = self.request(pes.iter().map(|&pe| (pe, vec![0; 8])), |_, _| op);
        answers.into_iter().map(|bytes| u64::read_from_bytes(&bytes?).ok()).collect()
    }

    /// Claims the report after number `last`, at the first PE that answers. Otherwise gives the number that is taken.
    pub(super) fn claim_report(&self, last: u64) -> Result<(), u64> {
        let claim = Update::compare_exchange(last, last + 1);
        let present = (0..self.runtime.transport.size())
            .filter(|&pe| self.runtime.transport.state(pe).is_present());
        match present.filter_map(|pe| self.update_pages(&[pe], CLAIMED, claim)[0]).next() {
            Some(taken) if taken > last => Err(taken),
            _ => Ok(()),
        }
    }

    /// Makes report `number`. It is printed here, unless it becomes the error of the waits.
    pub(super) fn make_report(&self, finding: Finding, number: u64, ends_job: bool) {
        let statuses = snapshot::take(self, self.runtime.transport.size(), &PeStatus::Silent);
        if self.is_stopped.load(Ordering::Relaxed) {
            return;
        }
        let report = JobStatus(&statuses).report(finding);
        let ends_job = finding > Finding::Warning && ends_job;
        tracing::warn!(target: "isomem", pe = self.runtime.transport.pe(), "{}", report.text);
        if finding != Finding::Timeout || ends_job {
            // In one piece, so that nothing comes between its lines.
            notify(format_args!("{}", report.text));
        }
        if ends_job {
            return self.runtime.transport.announce(PeState::EndedJob(FAILURE));
        }
        let (culprit, text) = (report.culprit.unwrap_or(NO_PEER), Text::new(&report.text));
        let reachable =
            (0..statuses.len()).filter(|&pe| matches!(statuses[pe], PeStatus::Seen { .. }));
        self.tell(
            &Vec::from_iter(reachable),
            &PublishedReport { finding: finding as u32, culprit, text },
            number,
        );
    }

    /// A PE that hears of it may give up its wait, and so end the others'. By then they must have the text.
    fn tell(&self, pes: &[usize], report: &PublishedReport, number: u64) {
        let copies = pes.iter().map(|&pe| (pe, report.as_bytes().to_vec()));
        self.request(copies, |_, data| Op::Put { to: location(REPORT), data: data.bytes() });
        self.runtime.transport.fence(ContextId::LIBRARY);
        for word in [CLAIMED, WRITTEN, TOLD] {
            self.update_pages(pes, word, Update::new(AtomicOp::Max, number));
        }
    }
}
