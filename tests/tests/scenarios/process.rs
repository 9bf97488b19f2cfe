//! The library as a guest in an ordinary process, and what a process's way out must not lose.

use crate::{completes, is_on_network, scenario};

#[test]
fn our_threads_take_no_signal() {
    completes(2, scenario(2, "blocked-signals"));
}

#[test]
fn nothing_that_a_forked_child_does_reaches_the_pe() {
    completes(2, scenario(2, "meddling-child"));
}

#[test]
fn closed_standard_streams_stay_closed() {
    completes(2, scenario(2, "closed-streams"));
}

#[test]
fn a_file_that_has_taken_our_descriptors_number_is_left_alone() {
    completes(2, scenario(2, "reused-descriptors"));
}

#[test]
fn a_pe_that_can_start_no_thread_says_so() {
    scenario(2, "no-threads").env("ISOMEM_TIMEOUT", "5").run().exits_with(0).prints(2, "is done");
}

#[test]
fn exit_in_a_signal_handler_ends_the_job() {
    scenario(2, "preempted").run().exits_with(0).prints(2, "is done");
}

#[test]
fn an_own_allocation_outlives_main() {
    completes(3, scenario(3, "own-outlives-main"));
}

#[test]
fn the_next_call_that_completes_a_detached_op_reports_its_failure() {
    completes(2, scenario(2, "detached-error"));
    completes(2, scenario(2, "detached-error --unruly 1"));
}

#[test]
fn at_the_latest_the_exit_status_does() {
    for name in ["at-return", "at-global-exit", "in-signal-handler"] {
        scenario(2, &format!("detached-error-{name}"))
            .run()
            .exits_with(1)
            .complains("isomem: PE 0: put: range 0..5");
    }
    let outcome = isomem::threads(2, |world| {
        world.alloc::<u64>(1)?.at(0, 1).get().detach();
        Ok(())
    });
    assert_eq!(outcome.unwrap_err().kind(), isomem::ErrorKind::OutOfBounds);
}

#[test]
fn detached_fetches_travel_in_batches() {
    let outcome = scenario(2, "detached-fetches").env("ISOMEM_STATS", "1").run();
    outcome.exits_with(0).prints(2, "is done");
    for row in outcome.stderr.lines().skip(2).take(2) {
        let row: Vec<&str> = row.split_whitespace().collect();
        let (atomics, batches): (u64, u64) = (row[3].parse().unwrap(), row[6].parse().unwrap());
        assert!(
            atomics == 50_000 && batches < atomics / 10 && (batches > 0) == is_on_network(),
            "{outcome}"
        );
    }
}
