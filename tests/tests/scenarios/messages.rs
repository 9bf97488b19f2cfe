//! What a job says of messages that go nowhere.

use crate::{completes, scenario, unlaunched};

#[test]
fn two_long_sends_to_each_other_are_a_deadlock() {
    let outcome = scenario(2, "head-to-head").run();
    outcome
        .exits_with(0)
        .prints(2, "Deadlock")
        .prints(2, "PE 0 waits for PE 1, which waits for PE 0");
    outcome.complains("send to PE 1 with tag 7 (tests/src/bin/scenario/messages.rs:");
}

#[test]
fn a_pe_that_leaves_fails_what_needs_it_and_says_what_it_has_not_received() {
    let outcome = scenario(2, "early-leaver").run();
    outcome.exits_with(0).prints(2, "is done");
    outcome.complains("PE 1 has left 1 message unreceived, such as one from PE 0 with tag 9");
}

#[test]
fn a_pe_that_leaves_completes_its_detached_sends() {
    completes(2, scenario(2, "send-outlives-main"));
    completes(2, scenario(2, "send-outlives-main --unruly 1"));
}

#[test]
fn detached_sends_that_nobody_receives_are_a_deadlock() {
    scenario(2, "sends-to-nobody")
        .run()
        .exits_with(1)
        .complains("deadlock in quiet for a collective or a send");
}

#[test]
fn no_message_overtakes_one_that_is_lost_with_its_sender() {
    let [receiver, sender] = unlaunched([(); 2].map(|()| scenario(1, "failing-sender")));
    sender.exits_with(101).complains("on purpose");
    receiver.prints(1, "is done");
}
