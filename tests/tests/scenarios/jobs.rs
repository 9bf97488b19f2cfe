//! Starting, restarting and stretching a job.

use crate::{PROGRAM, completes, scenario, unlaunched};
use isomem_tests::{Deadline, Job};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{Pid, PidfdFlags, pidfd_open};
use std::fs;
use std::io::{BufRead, BufReader};

#[test]
fn isomem_pes_alone_starts_a_job() {
    [1, 2, 7].into_iter().for_each(|pes| completes(pes, scenario(pes, "traffic")));
}

#[test]
fn a_job_runs_and_its_failure_shows_on_a_kernel_with_no_pidfd() {
    completes(3, scenario(3, "traffic --without-pidfd"));
    scenario(3, "kill:barrier --without-pidfd").run().exits_with(137).complains("PE 1");
}

#[test]
fn a_callers_own_all_gather_starts_a_job() {
    for (pe, outcome) in unlaunched([(); 3].map(|()| scenario(1, "traffic"))).iter().enumerate() {
        outcome.exits_with(0).prints(1, &format!("PE {pe} of 3 is done"));
    }
}

#[test]
fn a_killed_launcher_leaves_nothing_behind() {
    let mut launcher = scenario(3, "linger").spawn();
    let lines = BufReader::new(launcher.stdout.take().unwrap()).lines();
    let pids: Vec<i32> = lines.take(3).map(|line| line.unwrap().parse().unwrap()).collect();
    assert_eq!(pids.len(), 3);
    let maps = fs::read_to_string(format!("/proc/{}/maps", pids[0]));
    let watch = |&pid: &i32| pidfd_open(Pid::from_raw(pid).unwrap(), PidfdFlags::empty());
    let pes: Vec<_> = pids.iter().map(watch).collect();
    launcher.kill().unwrap();
    launcher.wait().unwrap();

    completes(3, scenario(3, "traffic"));
    for pe in pes.into_iter().map(Result::unwrap) {
        let limit = (Deadline::LIMIT / 2).try_into().unwrap();
        assert_eq!(poll(&mut [PollFd::new(&pe, PollFlags::IN)], Some(&limit)), Ok(1), "a PE lives");
    }
    // Shared memory that has no name ends with its last user.
    let maps = maps.unwrap();
    let shared: Vec<&str> = maps.lines().filter(|line| line.contains(" rw-s ")).collect();
    assert!(!shared.is_empty() && shared.iter().all(|line| line.ends_with("(deleted)")), "{maps}");
}

#[test]
fn init_and_finalize_leak_nothing() {
    completes(2, scenario(2, "cycles"));
}

#[test]
fn values_of_an_ended_job_are_harmless() {
    completes(2, scenario(2, "after-finalize"));
    completes(2, scenario(2, "after-finalize --unruly 1"));
}

#[test]
fn a_pe_that_returns_still_serves_its_memory() {
    completes(3, scenario(3, "leaver-serves"));
    completes(3, scenario(3, "leaver-serves --unruly 1"));
}

#[test]
fn ops_finish_while_the_target_computes() {
    completes(2, scenario(2, "computing-target"));
}

#[test]
fn one_put_carries_over_2_gib() {
    completes(2, scenario(2, "huge-put"));
}

#[test]
fn more_memory_than_the_machine_has_is_an_error_on_every_pe() {
    completes(3, scenario(3, "too-much-memory"));
}

#[test]
fn a_job_fits_a_low_address_space_limit() {
    let limited = ["-c", r#"ulimit -v 1000000 && exec "$@""#, "sh", PROGRAM];
    completes(3, Job::new("sh", 3).args(limited).args(["little-address-space"]));
}

#[test]
fn a_wait_outlasts_the_others_while_its_own_op_is_in_flight() {
    scenario(2, "deserted-with-an-op --unruly 1 --lag 500").run().exits_with(0);
}
