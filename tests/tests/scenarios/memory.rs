//! The machine's memory: its limit, and what is committed and given back.

use crate::{completes, scenario};

#[test]
fn the_limit_is_the_machines_for_all_kinds_together() {
    completes(4, scenario(4, "one-budget"));
}

#[test]
fn freeing_small_blocks_commits_nothing_and_gives_their_pages_back() {
    completes(2, scenario(2, "small-blocks"));
}

#[test]
fn freed_blocks_are_reused_where_holes_cannot_be_punched() {
    completes(2, scenario(2, "no-holes"));
}

#[test]
fn locking_memory_commits_only_what_is_allocated() {
    completes(2, scenario(2, "locked"));
}

#[test]
fn a_long_chain_of_splits_ends_on_a_small_stack() {
    completes(2, scenario(2, "chain-of-splits"));
}

#[test]
fn a_collective_takes_a_region_that_some_members_cannot_reach() {
    completes(2, scenario(2, "region-of-another-team"));
}
