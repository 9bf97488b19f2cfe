//! PE 1 goes, and everyone else says so.

use crate::{scenario, unlaunched};
use isomem_reference::Kind;
use isomem_tests::{Job, Outcome};

const ACTIVITIES: [&str; 9] =
    ["puts", "gets", "atomics", "wait", "await", "messages", "barrier", "alloc", "finalize"];

/// Checks that both survivors name PE 1 by themselves, with no launcher to help or hurry them.
fn survivors_report(arguments: &str, status: i32) {
    println!("{arguments}");
    let [first, victim, last] = unlaunched([(); 3].map(|()| scenario(1, arguments)));
    victim.exits_with(status);
    for survivor in [first, last] {
        survivor.exits_with(1).prints(1, "survivor").complains("PE 1");
    }
}

#[test]
fn a_kill_ends_every_activity() {
    ACTIVITIES.iter().for_each(|activity| survivors_report(&format!("kill:{activity}"), 137));
}

#[test]
fn a_panic_ends_every_activity() {
    ACTIVITIES.iter().for_each(|activity| survivors_report(&format!("panic:{activity}"), 101));
}

#[test]
fn a_kill_ends_every_activity_with_no_direct_path() {
    for (seed, activity) in ACTIVITIES.iter().enumerate() {
        survivors_report(&format!("kill:{activity} --unruly {seed}"), 137);
    }
}

#[test]
fn a_kill_inside_any_collective_ends_it() {
    for (seed, kind) in Kind::ALL.into_iter().enumerate() {
        survivors_report(&format!("kill:{kind:?}"), 137);
        survivors_report(&format!("kill:{kind:?} --unruly {seed}"), 137);
    }
}

#[test]
fn a_kill_ends_a_run_of_a_mailbox() {
    survivors_report("killed-in-a-handler", 137);
}

#[test]
fn a_panic_or_an_early_return_ends_any_collective() {
    for kind in Kind::ALL {
        survivors_report(&format!("panic:{kind:?}"), 101);
        survivors_report(&format!("return:{kind:?}"), 0);
    }
}

#[test]
fn an_early_return_fails_what_needs_the_pe() {
    survivors_report("return:barrier", 0);
    survivors_report("return:alloc", 0);
    survivors_report("return:barrier --unruly 1", 0);
    scenario(2, "return:wait").run().exits_with(1).prints(1, "wait: PE 1 has left the job");
}

#[test]
fn the_launcher_names_the_first_to_fail() {
    for (name, status, verdict) in [
        ("kill:atomics", 137, "isomem: PE 1 was killed by signal 9"),
        ("panic:barrier", 101, "isomem: PE 1 exited with status 101"),
        ("error:wait", 1, "isomem: PE 1 exited with status 1"),
    ] {
        scenario(3, name).run().exits_with(status).complains(verdict);
    }
}

/// Runs a job whose PEs all end by themselves, which can take a busy machine longer than the default grace period.
fn patiently(pes: usize, name: &str) -> Outcome {
    scenario(pes, name).env("ISOMEM_GRACE", "30").run()
}

#[test]
fn a_survivor_has_time_to_report_under_the_launcher() {
    let outcome = patiently(2, "kill:barrier");
    outcome.exits_with(137).prints(1, "survivor 0: barrier: PE 1 died");
}

#[track_caller]
fn assert_flushed(outcome: &Outcome, status: i32, pe: usize) {
    outcome.exits_with(status).prints(1, &format!("[buffered by {pe}]")).prints(0, "survivor");
}

#[test]
fn a_global_exit_ends_all_with_its_status_and_their_output() {
    for (name, status) in [("exit-7:barrier", 7), ("exit-0:barrier", 0)] {
        let outcome = patiently(3, name);
        (0..3).for_each(|pe| assert_flushed(&outcome, status, pe));
        // Open MPI's launcher remarks on a status other than 0.
        assert!(
            outcome.stderr.is_empty() || (status != 0 && Job::mpiexec().is_some()),
            "{outcome}"
        );
    }
}

#[test]
fn a_global_exit_needs_no_launcher() {
    for activity in ACTIVITIES {
        println!("{activity}");
        let outcomes = unlaunched([(); 3].map(|()| scenario(1, &format!("exit-7:{activity}"))));
        outcomes.iter().enumerate().for_each(|(pe, outcome)| assert_flushed(outcome, 7, pe));
    }
}
