//! Runs the conformance suite on threads, on processes and through the unruly transport.

use isomem_tests::{Job, cases};

fn conformance(processes: usize, arguments: &str) -> Job {
    Job::new(env!("CARGO_BIN_EXE_conformance"), processes).args(arguments.split_whitespace())
}

#[track_caller]
fn passes(pes: usize, job: Job) {
    let cases = cases::select(&[]).unwrap().len();
    job.run().exits_with(0).prints(1, &format!("{cases} cases passed on {pes} PEs"));
}

#[test]
fn alone() {
    passes(1, conformance(1, ""));
}

#[test]
fn on_threads() {
    passes(4, conformance(1, "--threads 4"));
}

#[test]
fn on_processes() {
    passes(2, conformance(2, ""));
    passes(5, conformance(5, ""));
}

#[test]
fn unruly_on_threads() {
    passes(2, conformance(1, "--threads 2 --unruly 1"));
}

#[test]
fn unruly_on_processes_of_several_machines() {
    passes(3, conformance(3, "--unruly 2 --machines 2"));
}

#[test]
fn unruly_between_machines_and_direct_within() {
    passes(4, conformance(4, "--unruly 3 --machines 2 --direct"));
}

#[test]
fn on_a_simulated_network() {
    passes(3, conformance(1, "--threads 3 --simulated nic"));
    passes(2, conformance(1, "--threads 2 --simulated pinning-nic"));
    passes(2, conformance(1, "--threads 2 --simulated stream"));
    passes(3, conformance(1, "--threads 3 --simulated two-sided"));
}

#[test]
fn through_a_ring() {
    conformance(2, "--through-ring").run().exits_with(0).prints(1, "cases passed on 2 PEs");
}

#[test]
fn a_filter_must_match() {
    conformance(1, "transfers nonsense").run().exits_with(1).complains("\"nonsense\"");
}
