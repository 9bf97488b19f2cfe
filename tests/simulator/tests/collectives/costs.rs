//! Rounds, messages and memory, as the team grows.

use crate::LARGE;
use isomem_reference::Kind;
use isomem_simulator::{Job, Model};

fn log2(size: usize) -> u64 {
    size.next_power_of_two().ilog2().into()
}

/// One PE on each machine, and machines of 32.
fn jobs() -> impl Iterator<Item = (usize, Job)> {
    LARGE.into_iter().flat_map(|size| [1, 32].map(|per| (size, Job::new(size, per, Model::ROUNDS))))
}

#[test]
fn barrier_broadcast_and_small_reductions_take_logarithmic_rounds_and_messages() {
    for (size, job) in jobs() {
        let small = [Kind::Broadcast, Kind::Allreduce, Kind::Reduce].map(|kind| job.time(kind, 2));
        for outcome in small.into_iter().chain([job.time_sync()]) {
            // Within a machine, values go up a tree and down again.
            let depth = job.machines.iter().filter(|&&machine| machine == 0).count().ilog2();
            let rounds = log2(size) - 1..=log2(size) + u64::from(depth) + 1;
            assert!(rounds.contains(&outcome.time), "{} rounds at {size} PEs", outcome.time);
            let messages = outcome.messages as u64;
            assert!(messages <= log2(size), "{messages} messages at {size} PEs");
        }
    }
}

#[test]
fn longer_broadcasts_reductions_and_scans_take_logarithmic_rounds() {
    for (size, job) in jobs().filter(|(size, _)| *size < 2000) {
        for kind in [Kind::Broadcast, Kind::Allreduce, Kind::InclusiveScan] {
            let rounds = job.time(kind, 256).time;
            assert!(rounds <= 4 * log2(size), "{kind:?} takes {rounds} rounds at {size} PEs");
        }
    }
}

#[test]
fn a_small_gather_or_scatter_takes_logarithmic_rounds_and_messages_at_every_pe() {
    for (size, job) in jobs() {
        let agreement = job.time_sync();
        for kind in [Kind::Gather, Kind::Scatter] {
            let outcome = job.time(kind, 2);
            let (rounds, messages) =
                (outcome.time - agreement.time, outcome.messages - agreement.messages);
            assert!(
                rounds.max(messages as u64) <= 2 * log2(size),
                "{kind:?} at {size} PEs: {rounds}, {messages}"
            );
        }
    }
}

#[test]
fn the_clustered_form_sends_twice_the_root_of_the_team_size() {
    for size in LARGE {
        let job = Job::new(size, 1, Model::ROUNDS).forcing("no-inline");
        let agreement = job.time_sync().messages;
        let side = (size as f64).sqrt().ceil() as usize;
        for kind in
            [Kind::AllToAll, Kind::AllGather].into_iter().take(if size > 2000 { 1 } else { 2 })
        {
            let messages = job.time(kind, 1).messages - agreement;
            let about = 2 * side - 4..=2 * side;
            assert!(about.contains(&messages), "{kind:?} sends {messages} at {size} PEs");
        }
    }
}

#[test]
fn a_shorter_allreduce_never_takes_much_longer() {
    for (size, per_machine) in [(4, 1), (16, 16), (16, 4), (40, 8)] {
        let job = Job::new(size, per_machine, Model::RDMA);
        let times: Vec<u64> =
            (1..15).map(|power| job.time(Kind::Allreduce, 1 << power).time).collect();
        let is_smooth = times.windows(2).all(|pair| 10 * pair[0] <= 13 * pair[1]);
        assert!(is_smooth, "{size} PEs, {per_machine} on each machine: {times:?}");
    }
}

#[test]
fn the_pairwise_form_sends_one_message_to_each_peer() {
    let job = Job::new(64, 1, Model::ROUNDS).forcing("pairwise");
    assert_eq!(job.time(Kind::AllToAll, 1).messages - job.time_sync().messages, 63);
}

#[test]
fn two_levels_keep_all_but_the_leaders_off_the_network() {
    let job = Job::new(1024, 32, Model::ROUNDS);
    // 32 leaders trade in 5 steps.
    assert_eq!(job.time_sync().network_messages, 32 * 5);
    assert_eq!(job.forcing("doubling").time_sync().network_messages, 1024 * 5);
}

#[test]
fn a_barrier_touches_little_of_the_pad() {
    let resident = Job::new(4096, 32, Model::ROUNDS).time_sync().resident;
    assert!((1..=64 << 10).contains(&resident), "{resident} bytes");
}
