//! A job goes on after it has lost PEs.

use crate::{completes, is_on_network, scenario};
use isomem_tests::Outcome;

/// Runs a job in which all but `lost` PEs must end well.
#[track_caller]
fn outlives(pes: usize, lost: usize, arguments: &str) -> Outcome {
    let outcome = scenario(pes, arguments).env("ISOMEM_KEEP_GOING", "1").run();
    outcome.exits_with(0).prints(pes - lost, &format!("of {pes} is done"));
    assert_eq!(outcome.stderr.matches("; the job goes on").count(), lost, "{outcome}");
    outcome
}

#[test]
fn what_does_not_need_the_lost_pe_keeps_working() {
    for arguments in ["live-teams", "live-teams --unruly 1"] {
        outlives(4, 1, arguments).complains("isomem: PE 1 was killed by signal 9");
    }
}

#[test]
fn the_survivors_of_a_kill_and_a_panic_get_a_team_and_keep_their_data() {
    for arguments in ["shrinks", "shrinks --unruly 2"] {
        outlives(5, 2, arguments).complains("isomem: PE 4 exited with status 101");
    }
}

/// By the transport and the grace period, it exits last, or is killed by a survivor or by the launcher.
#[test]
fn a_lost_pe_that_is_slow_to_exit_is_named_with_its_status() {
    for grace in ["0.1", "30"] {
        let job = scenario(3, "slow-loser").env("ISOMEM_GRACE", grace);
        let outcome = job.env("ISOMEM_KEEP_GOING", "1").run();
        outcome.exits_with(0).prints(2, "is done");
        outcome.complains("isomem: PE 1 exited with status 101; the job goes on");
    }
}

#[test]
fn nobody_waits_for_a_member_that_recovers() {
    outlives(5, 1, "chain-of-waits");
    outlives(5, 1, "chain-of-waits --unruly 3");
    scenario(3, "shrinks-past-a-leaver").run().exits_with(0).prints(3, "is done");
}

#[test]
fn a_deadlock_is_still_found_after_a_loss() {
    outlives(3, 1, "deadlock-after-a-loss").complains("deadlock in receive");
}

#[test]
fn a_whole_team_agrees_and_shrinks_too() {
    completes(3, scenario(3, "agreements"));
    completes(3, scenario(3, "agreements --unruly 4"));
}

#[test]
fn recoveries_do_not_grow_the_job() {
    let losses = if is_on_network() { 6 } else { 30 };
    outlives(losses + 2, losses, "many-losses");
}

#[test]
fn a_pe_that_was_declared_dead_changes_nothing_when_it_wakes() {
    let job = scenario(3, "sleeper").env("ISOMEM_TRANSPORT", "tcp").env("ISOMEM_PEER_TIMEOUT", "3");
    let outcome = job.env("ISOMEM_KEEP_GOING", "1").run();
    outcome.exits_with(0).prints(2, "is done").prints(1, "the sleeper stays out");
}
