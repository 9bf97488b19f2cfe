//! Scenarios on real processes, on the transport that `ISOMEM_TRANSPORT` names.

mod faults;
mod jobs;
mod memory;
mod messages;
mod network;
mod observed;
mod process;
mod recovery;
mod settings;
mod stalls;
mod teams;
mod threads;
mod timeouts;
mod worlds;

use isomem_tests::{Job, Meeting, Outcome};
use std::path::Path;

const PROGRAM: &str = env!("CARGO_BIN_EXE_scenario");

fn scenario(pes: usize, arguments: &str) -> Job {
    Job::new(PROGRAM, pes).args(arguments.split_whitespace())
}

fn is_on_network() -> bool {
    std::env::var("ISOMEM_TRANSPORT").is_ok_and(|name| name != "shmem") || Job::mpiexec().is_some()
}

/// Runs a job that must end well on all its PEs.
#[track_caller]
fn completes(pes: usize, job: Job) {
    let outcome = job.run();
    outcome.exits_with(0).prints(pes, &format!("of {pes} is done"));
    assert!(outcome.stderr.is_empty(), "{outcome}");
}

fn unlaunched<const N: usize>(pes: [Job; N]) -> [Outcome; N] {
    let mut outcomes = Meeting::run(Path::new(env!("CARGO_TARGET_TMPDIR")), pes.into()).into_iter();
    std::array::from_fn(|_| outcomes.next().unwrap())
}
