//! Decides which status the job ends with, and which PE is named for it.

use std::ffi::CStr;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

/// How long a PE may take to exit after a successful global exit.
pub const EXIT_HANDLER_TIME: Duration = Duration::from_secs(60);

#[derive(Default)]
pub enum JobStatus {
    #[default]
    Success,
    /// The job was ended on purpose, so nobody is named.
    Ended(i32),
    /// `also_exiting` were already exiting when the first failure showed, so one of those
    /// PEs may be its cause.
    Failed { pe: usize, status: ExitStatus, also_exiting: Vec<usize> },
    /// `pe` used up its [`EXIT_HANDLER_TIME`].
    SlowExit { pe: usize },
}

impl JobStatus {
    /// Notes a global exit or an interruption. An earlier exit with the same status was part of it.
    /// Any other status replaces 0.
    pub fn end(&mut self, status: i32) {
        let status = status & 0xff;
        if [0, status].contains(&self.status()) {
            *self = Self::Ended(status);
        }
    }

    /// Notes that `pe` failed. `exiting` lists the PEs that are on their way out.
    pub fn fail(&mut self, pe: usize, status: ExitStatus, exiting: impl FnOnce() -> Vec<usize>) {
        match self {
            Self::Success => *self = Self::Failed { pe, status, also_exiting: exiting() },
            Self::Failed { pe: first, status: best, also_exiting } => {
                if also_exiting.contains(&pe)
                    && likelihood_of_cause(status) > likelihood_of_cause(*best)
                {
                    (*first, *best) = (pe, status);
                }
            }
            Self::Ended(_) | Self::SlowExit { .. } => {}
        }
    }

    /// Notes that `pe` said it would fail. These messages arrive in their true order, so a PE
    /// that sends one after the first failure did not cause that failure.
    pub fn announce(&mut self, pe: usize, status: i32, exiting: impl FnOnce() -> Vec<usize>) {
        if let Self::Success = self {
            self.fail(pe, exited(status), exiting);
        }
        if let Self::Failed { also_exiting, .. } = self {
            also_exiting.retain(|&other| other != pe);
        }
    }

    pub fn status(&self) -> i32 {
        match self {
            Self::Success => 0,
            Self::Ended(status) => *status,
            Self::SlowExit { .. } => 1,
            Self::Failed { status, .. } => {
                status.code().unwrap_or(128 + status.signal().unwrap_or(0))
            }
        }
    }

    pub fn failure_message(&self) -> Option<String> {
        if let Self::SlowExit { pe } = self {
            let time = EXIT_HANDLER_TIME;
            return Some(format!(
                "PE {pe} was killed in its exit handlers, {time:?} after a global exit"
            ));
        }
        let Self::Failed { pe, status, .. } = self else { return None };
        Some(describe_exit(*pe, *status))
    }
}

/// The status of a process that has called `exit` with `code`.
pub fn exited(code: i32) -> ExitStatus {
    ExitStatus::from_raw((code & 0xff) << 8)
}

pub fn describe_exit(pe: usize, status: ExitStatus) -> String {
    match status.signal() {
        Some(signal) => format!("PE {pe} was killed by signal {signal} ({})", describe(signal)),
        None => format!("PE {pe} exited with status {}", status.code().unwrap_or(0)),
    }
}

/// Ranks how likely an exit is to be the cause of a failure, and not its effect. A PE that has lost a
/// peer usually returns an error, which is status 1, or else panics, which is 101.
fn likelihood_of_cause(status: ExitStatus) -> u8 {
    match status.code() {
        Some(1) => 0,
        Some(101) => 1,
        Some(_) => 2,
        None => 3,
    }
}

fn describe(signal: i32) -> String {
    // SAFETY: `strsignal` returns a string for any number, valid until this thread calls it again.
    unsafe { CStr::from_ptr(libc::strsignal(signal)) }.to_string_lossy().into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_victim_that_is_slow_to_exit_is_still_first() {
        let mut job_status = JobStatus::default();
        job_status.fail(0, exited(1), || vec![2]);
        job_status.fail(1, exited(7), Vec::new);
        assert_eq!(job_status.status(), 1);
        job_status.fail(2, ExitStatus::from_raw(libc::SIGKILL), Vec::new);
        assert_eq!(job_status.failure_message().unwrap(), "PE 2 was killed by signal 9 (Killed)");
    }

    #[test]
    fn announced_failures_count_in_their_order() {
        let mut job_status = JobStatus::default();
        job_status.announce(1, 1, || vec![0, 1]);
        job_status.announce(0, 101, Vec::new);
        job_status.fail(0, exited(101), Vec::new);
        assert_eq!(job_status.failure_message().unwrap(), "PE 1 exited with status 1");
    }

    #[test]
    fn a_global_exit_does_not_hide_an_earlier_failure() {
        let mut job_status = JobStatus::default();
        job_status.fail(1, exited(3), Vec::new);
        job_status.end(0);
        assert_eq!(job_status.status(), 3);
        job_status.end(3);
        assert_eq!((job_status.status(), job_status.failure_message()), (3, None));
    }
}
