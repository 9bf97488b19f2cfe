//! In a job that keeps going, tells the PEs that were lost from the survivors that failed.

use std::collections::BTreeSet;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

#[derive(Default)]
pub struct Losses {
    /// The PEs that have not exited with 0, in that order.
    failures: Vec<(usize, ExitStatus)>,
    lost: BTreeSet<usize>,
}

impl Losses {
    pub fn note_failure(&mut self, pe: usize, status: ExitStatus) {
        self.failures.push((pe, status));
        self.lost.extend(status.signal().map(|_| pe));
    }

    /// Notes that some PE has gone on without `pe`.
    pub fn note_left_out(&mut self, pe: usize) {
        self.lost.insert(pe);
    }

    pub fn is_lost(&self, pe: usize) -> bool {
        self.lost.contains(&pe)
    }

    /// The failure that a job of `pes` ends with: the first of a survivor, or the first of all if none has survived.
    pub fn verdict(&self, pes: usize) -> Option<(usize, ExitStatus)> {
        let counts = |&(pe, _): &(usize, ExitStatus)| !self.is_lost(pe) || self.lost.len() == pes;
        self.failures.iter().copied().find(counts)
    }
}
