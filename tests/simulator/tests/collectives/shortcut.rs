//! The shortcut meets the ordinary collectives, whichever way each member takes and wherever it falls back.

use isomem_core::collective::{Call, Keep, Name, Reducer, Sum, Vectors};
use isomem_core::{Bytes, DataType, ErrorKind, ReduceOp, Result, Window};
use isomem_reference::{Case, Kind};
use isomem_simulator::{Buffers, Job, Member, Model};

/// A job on one machine, whose members share memory.
pub fn with_shortcut(size: usize) -> Job {
    let mut job = Job { direct: true, ..Job::new(size, size, Model::HOSTILE) };
    job.tuning.shortcut = true;
    job
}

/// Runs `call` many times back to back, and checks that the shortcut both finished and fell back in some.
fn repeat(over_a_network: bool, call: impl AsyncFn(&mut Member<'_>, usize, usize)) {
    let mut pair = Job::new(2, 1, Model::HOSTILE);
    pair.tuning.shortcut = true;
    let jobs = [2, 3, 5, 16].map(with_shortcut).into_iter().chain(over_a_network.then_some(pair));
    for job in jobs {
        let size = job.machines.len();
        let outcome = job.run(async |member| {
            for round in 0..600 {
                call(member, size, round).await;
            }
            member.attempts()
        });
        for attempts in outcome.results.into_iter().flatten() {
            assert!(attempts.finished > 0 && attempts.fell_back > 0, "{size} PEs: {attempts:?}");
        }
    }
}

#[test]
fn a_broadcast_holds() {
    repeat(true, async |member, size, salt| {
        let case = Case { kind: Kind::Broadcast, size, len: salt % 14, salt };
        member.check(case, Buffers::nth(salt)).await.unwrap();
    });
}

/// In some rounds one member's target is not symmetric, which the others learn only from its proposal.
#[test]
fn an_all_to_all_holds() {
    repeat(false, async |member, size, salt| {
        let case = Case { kind: Kind::AllToAll, size, len: [1, 40, 200][salt % 3], salt };
        let is_odd_one = salt % 5 == 0 && member.pe() == salt / 5 % size;
        member
            .check(case, if is_odd_one { Buffers::PLAIN } else { Buffers::SYMMETRIC })
            .await
            .unwrap();
    });
}

/// The shortcut turns down some results, as a barrier does when there is memory to reclaim.
#[test]
fn an_agreement_on_a_word_holds() {
    repeat(true, async |member, size, round| {
        let (call, word) =
            (Call::new(Name::new("barrier")), |pe: usize| ((round + pe) as u64 % 3) << (2 * pe));
        let (own, mut all, accepts) = (word(member.pe()), 0, member.random(3) > 0);
        let accept = |word| {
            all = word;
            accepts
        };
        if !member.try_shortcut(|shortcut| shortcut.agree(&call, own, accept)) {
            [all] = member.team().agree(&call, [own], |a, b| a | b).await.unwrap();
        }
        assert_eq!(all, (0..size).map(word).sum());
    });
}

/// Each member takes the typed or the untyped call, by chance.
async fn sum_in_place(member: &mut Member<'_>, values: &mut [f32]) -> Result<()> {
    let (buffer, is_typed) = (Window::of(values), member.random(1) == 0);
    let input: Bytes<'_> = buffer.bytes();
    if member.try_shortcut(|shortcut| match is_typed {
        true => shortcut.allreduce::<f32, _>(&Sum, input, buffer),
        false => shortcut.allreduce_bytes(DataType::F32, ReduceOp::Sum, input, buffer),
    }) {
        return Ok(());
    }
    let reducer = Reducer::new::<f32, _>(&Sum, Vectors::BASELINE);
    member.team().reduce(&reducer, input.into(), buffer.into(), Keep::All).await
}

#[test]
fn an_allreduce_gives_the_bits_of_a_sum_in_rank_order() {
    repeat(true, async |member, size, round| {
        // The magnitudes are so far apart that the sum depends on the order.
        let value = |pe: usize, index: usize| {
            let mut random = fastrand::Rng::with_seed((round << 16 | pe << 8 | index) as u64);
            (random.f32() - 0.5) * 2f32.powi(random.i32(0..24))
        };
        let mut values: Vec<f32> = (0..round % 14).map(|index| value(member.pe(), index)).collect();
        sum_in_place(member, &mut values).await.unwrap();
        for (index, sum) in values.into_iter().enumerate() {
            let due = (1..size).fold(value(0, index), |sum, pe| sum + value(pe, index));
            assert_eq!(sum.to_bits(), due.to_bits(), "element {index} in round {round}");
        }
    });
}

#[test]
fn a_mismatch_writes_nothing_and_the_team_goes_on() {
    repeat(true, async |member, size, round| {
        let differs = round % 2 == 0;
        let mut values = vec![1.0; 2 + usize::from(differs && member.pe() == round / 2 % size)];
        let error = sum_in_place(member, &mut values).await.err().map(|error| error.kind());
        assert_eq!(error, differs.then_some(ErrorKind::Mismatch));
        assert!(values.iter().all(|&value| value == if differs { 1.0 } else { size as f32 }));
    });
}
