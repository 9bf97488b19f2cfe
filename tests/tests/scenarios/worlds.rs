//! Worlds that the caller owns.

use crate::{completes, scenario, unlaunched};

#[test]
fn a_failure_in_one_world_leaves_the_others_alone() {
    completes(3, scenario(3, "worlds-side-by-side"));
}

#[test]
fn a_peers_exit_does_not_end_the_process() {
    let [first, exiting, last] = unlaunched([(); 3].map(|()| scenario(1, "world-exit-of-a-peer")));
    exiting.exits_with(7);
    [first, last].iter().for_each(|survivor| _ = survivor.exits_with(0).prints(1, "is done"));
}

#[test]
fn their_settings_come_from_the_code() {
    let outcome =
        scenario(2, "world-settings").env("ISOMEM_TIMEOUT", "50").env("ISOMEM_STATS", "1").run();
    outcome.exits_with(0).prints(2, "is done");
    assert_eq!(outcome.stderr.matches("what each PE did").count(), 1, "{outcome}");
}

#[test]
fn connect_and_finalize_leak_nothing() {
    completes(2, scenario(2, "world-cycles"));
}
