//! In a job that keeps going, tells the PEs that were lost from the survivors that failed.

use std::collections::{BTreeMap, BTreeSet};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

#[derive(Default)]
pub struct Losses {
    /// The PEs that have not exited with 0, in that order.
    failures: Vec<(usize, ExitStatus)>,
    lost: BTreeSet<usize>,
    /// The statuses that PEs have said that they will exit with.
    announced: BTreeMap<usize, ExitStatus>,
}

impl Losses {
    pub fn note_failure(&mut self, pe: usize, status: ExitStatus) {
        self.failures.push((pe, status));
        self.lost.extend(status.signal().map(|_| pe));
    }

    pub fn note_failing(&mut self, pe: usize, status: ExitStatus) {
        self.announced.insert(pe, status);
    }

    /// Why `pe` was lost, even if it was slow to exit and has been killed since.
    pub fn announced(&self, pe: usize) -> Option<ExitStatus> {
        self.announced.get(&pe).copied()
    }

    /// Notes that some PE has gone on without `pe`.
    pub fn note_left_out(&mut self, pe: usize) {
        self.lost.insert(pe);
    }

    pub fn is_lost(&self, pe: usize) -> bool {
        self.lost.contains(&pe)
    }

    /// Whether a job of `pes` has gone on without `pe`.
    pub fn is_outlived(&self, pe: usize, pes: usize) -> bool {
        self.is_lost(pe) && self.lost.len() < pes
    }

    /// The failure that a job of `pes` ends with: the first of a survivor, or the first of all if none has survived.
    pub fn verdict(&self, pes: usize) -> Option<(usize, ExitStatus)> {
        self.failures.iter().copied().find(|&(pe, _)| !self.is_outlived(pe, pes))
    }
}
