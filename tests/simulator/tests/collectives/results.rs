//! Every collective gives the reference's result, with reordering, stalls and back-pressure.

use isomem_core::collective::Tuning;
use isomem_reference::{Case, Kind};
use isomem_simulator::{Buffers, Job, Model};

/// Runs `calls` back to back, so that what one leaves behind could spoil the next.
fn hold(job: &Job, calls: &[(Kind, usize)], buffers: impl Fn(usize) -> Buffers) {
    let size = job.machines.len();
    job.run(async |member| {
        for (index, &(kind, len)) in calls.iter().enumerate() {
            let case = Case { kind, size, len, salt: 7 * index + job.seed as usize % 1000 + 5 };
            member.check(case, buffers(index)).await.unwrap();
        }
    });
}

fn every_kind(lens: impl Fn(Kind) -> Vec<usize>) -> Vec<(Kind, usize)> {
    let calls = |kind| lens(kind).into_iter().map(move |len| (kind, len));
    Kind::ALL.into_iter().flat_map(calls).collect()
}

/// Vectors that the agreement carries, that move whole and that are halved, and blocks of one element.
fn holds_at(size: usize, per_machine: usize) {
    let calls = every_kind(|kind| if kind.has_blocks() { vec![1] } else { vec![0, 3, 200, 3001] });
    let model = Model { inject_limit: 4096, ..Model::HOSTILE };
    hold(&Job::new(size, per_machine, model), &calls, |index| Buffers::nth(3 * index));
}

#[test]
fn every_collective_holds_at_64_pes() {
    for per_machine in [1, 8, 64] {
        holds_at(64, per_machine);
    }
}

#[test]
fn every_collective_holds_at_1000_pes() {
    holds_at(1000, 48);
}

#[test]
fn every_collective_holds_at_1021_pes() {
    holds_at(1021, 1);
}

#[test]
fn every_collective_holds_at_4096_pes() {
    holds_at(4096, 32);
}

#[test]
fn every_algorithm_holds_at_64_pes() {
    let calls = every_kind(|kind| if kind.has_blocks() { vec![9] } else { vec![3, 1100] });
    for algorithm in Tuning::algorithms() {
        hold(&Job::new(64, 12, Model::HOSTILE).forcing(algorithm), &calls, Buffers::nth);
    }
}

#[test]
fn the_pairwise_all_to_all_holds_at_300_pes() {
    let job = Job::new(300, 48, Model::HOSTILE).forcing("pairwise");
    hold(&job, &[(Kind::AllToAll, 1)], |_| Buffers::PLAIN);
}

#[test]
fn one_large_machine_reduces_straight_up_to_256_pes_and_beyond() {
    let kinds = [Kind::Broadcast, Kind::Allreduce, Kind::Reduce, Kind::ReduceScatter];
    let calls = kinds.map(|kind| [(kind, if kind.has_blocks() { 2 } else { 3001 }); 2]).concat();
    for size in [64, 256, 257] {
        let job = Job { direct: true, ..Job::new(size, size, Model::HOSTILE) };
        hold(&job, &calls, |index| Buffers { in_place: index % 2 == 1, ..Buffers::SYMMETRIC });
    }
}

/// One machine, one PE on each, uneven groups, and PEs dealt out in turn.
fn layouts(size: usize) -> [Vec<usize>; 4] {
    let layouts: [fn(usize) -> usize; 4] =
        [|_| 0, |pe| pe, |pe| (3 * pe).isqrt() / 2 + pe.min(1), |pe| pe % 3];
    layouts.map(|machine| (0..size).map(machine).collect())
}

/// Each algorithm alone, and again with little scratch space, so that it takes several passes.
fn small_teams_hold(sizes: &[usize]) {
    let names = || std::iter::once("").chain(Tuning::algorithms());
    let passes = names().map(|name| format!("{name},short-passes"));
    for (index, algorithms) in names().map(str::to_owned).chain(passes).enumerate() {
        for &size in sizes {
            let long = |kind: Kind| if kind.has_blocks() { 1300 / size } else { 2300 };
            let calls = every_kind(|kind| vec![0, 1, 125, long(kind)]);
            for (layout, machines) in layouts(size).into_iter().enumerate() {
                let job = Job::new(size, 1, Model::HOSTILE).forcing(&algorithms);
                let mut job = Job { machines, direct: (index + size) % 2 == 0, ..job };
                job.tuning.shortcut = true;
                hold(&job, &calls, |call| Buffers::nth(call / 4 + call + index + 3 * layout));
            }
        }
    }
}

#[test]
fn every_algorithm_holds_on_small_teams_in_every_layout() {
    small_teams_hold(&[1, 2, 3, 5, 6, 7]);
}

#[test]
fn every_algorithm_holds_on_middling_teams_in_every_layout() {
    small_teams_hold(&[11, 17]);
}

#[test]
fn the_clustered_form_holds_for_every_shape_of_grid() {
    let calls = [(Kind::AllToAll, 1), (Kind::AllGather, 3), (Kind::AllToAll, 21)];
    for size in 1..=66 {
        let job = Job::new(size, 5, Model::HOSTILE).forcing("clustered,no-inline,short-passes");
        hold(&job, &calls, Buffers::nth);
    }
}

#[test]
fn exchanges_hold_on_both_sides_of_the_clustered_forms_limits() {
    let Tuning { clustered_team_min, clustered_limit, .. } = Tuning::default();
    let lens = [clustered_limit / 2, clustered_limit].map(|bytes| [bytes / 4, bytes / 4 + 1]);
    let calls = |len| [(Kind::AllToAll, len), (Kind::AllGather, len)];
    let calls: Vec<_> = lens.concat().into_iter().flat_map(calls).collect();
    for size in [clustered_team_min - 1, clustered_team_min] {
        for direct in [false, true] {
            hold(&Job { direct, ..Job::new(size, size, Model::HOSTILE) }, &calls, Buffers::nth);
        }
    }
}

#[test]
fn buffers_longer_than_the_scratch_space_hold() {
    let model = Model { inject_limit: 64 << 10, ..Model::HOSTILE };
    let calls = every_kind(|kind| vec![if kind.has_blocks() { 130_001 } else { 300_001 }]);
    for algorithms in ["", "recursive,clustered"] {
        hold(&Job::new(5, 2, model).forcing(algorithms), &calls, |_| Buffers::PLAIN);
    }
}

#[test]
fn a_call_holds_when_the_members_buffers_differ_in_kind() {
    let job = Job { direct: true, ..Job::new(5, 5, Model::HOSTILE) };
    job.run(async |member| {
        for (salt, kind) in Kind::ALL.into_iter().cycle().take(12 * 7).enumerate() {
            let odd_one = member.pe() == salt % 3;
            let buffers = if odd_one { Buffers::nth(salt / 12) } else { Buffers::SYMMETRIC };
            member.check(Case { kind, size: 5, len: 2500, salt }, buffers).await.unwrap();
        }
    });
}

#[test]
fn nobody_leaves_a_sync_before_the_last_has_entered() {
    for (size, algorithm) in [(9, "flat"), (1021, "doubling"), (1021, "tree"), (1021, "two-level")]
    {
        let outcome = Job::new(size, 24, Model::HOSTILE).forcing(algorithm).run(async |member| {
            let mut times = [(0, 0); 4];
            for (round, time) in times.iter_mut().enumerate() {
                let is_late = member.pe() == round * (size - 1) / 3;
                member.sleep(if is_late { 10_000_000 } else { member.random(50_000) }).await;
                let entered = member.now();
                member.team().sync().await.unwrap();
                *time = (entered, member.now());
            }
            times
        });
        for round in 0..4 {
            let times = || outcome.results.iter().map(|times| times.unwrap()[round]);
            let (last_in, first_out) = (times().map(|t| t.0).max(), times().map(|t| t.1).min());
            assert!(last_in <= first_out, "{algorithm}: in at {last_in:?}, out at {first_out:?}");
        }
    }
}
