//! What collectives promise beyond the reference's results.

use crate::cases::{left, right};
use isomem::{Handle, Max, Min, Result, Sum, World, f16};
use std::thread;
use std::time::Duration;

cases![
    nobody_leaves_a_sync_early,
    several_may_be_in_flight,
    a_handle_goes_on_while_its_pe_waits_for_a_word,
    owned_regions_come_back,
    every_pe_and_every_rerun_gets_the_same_bits,
    half_types_accumulate_in_f32,
    an_exclusive_scan_starts_with_the_identity,
    a_gather_may_read_its_own_place,
    strided_all_to_all,
];

/// Lengths that the agreement carries, that move whole and that are split among the members.
const LENS: [usize; 3] = [3, 300, 5000];

fn nobody_leaves_a_sync_early(world: &World) -> Result<()> {
    let entered = world.alloc::<u64>(1)?;
    for (round, late) in (1..).zip([0, world.size() - 1]) {
        if world.pe() == late {
            thread::sleep(Duration::from_millis(10));
            entered.mine().at(0).store(round)?.wait()?;
        }
        world.sync()?;
        assert!(entered.at(late, 0).load().wait()? >= round);
    }
    Ok(())
}

fn several_may_be_in_flight(world: &World) -> Result<()> {
    let (me, size) = (world.pe() as u32, world.size() as u32);
    let start = |len: usize| {
        let root = len % world.size();
        let copy = world.nonblocking().broadcast(vec![me; len], root);
        let sum = world.nonblocking().allreduce(vec![me + 1; len], Sum);
        [(copy, vec![root as u32; len]), (sum, vec![size * (size + 1) / 2; len])]
    };
    let mut handles: Vec<(Handle<Vec<u32>>, _)> = LENS.into_iter().flat_map(start).collect();
    world.nonblocking().sync().detach();
    // A blocking call takes its place behind them.
    assert_eq!(world.allreduce(&mut [1u32][..], Sum)?, [size]);
    handles.rotate_left(world.pe() % LENS.len());
    for (handle, due) in handles.into_iter().rev() {
        assert_eq!(handle.wait()?, due);
    }
    Ok(())
}

fn a_handle_goes_on_while_its_pe_waits_for_a_word(world: &World) -> Result<()> {
    let ended = world.alloc::<u64>(1)?;
    let sum = world.nonblocking().allreduce(vec![1u32; 5000], Sum);
    if world.pe() > 0 {
        ended.mine().at(0).until(isomem::Compare::Eq, 1).wait()?;
    }
    assert_eq!(sum.wait()?, [world.size() as u32; 5000]);
    ended.at(right(world), 0).store(1).map(drop)
}

fn owned_regions_come_back(world: &World) -> Result<()> {
    let mut local = world.unshare(world.alloc::<u32>(5000)?)?;
    local.fill(1);
    let local = world.nonblocking().allreduce(local, Sum).wait()?;
    assert_eq!(*local, [world.size() as u32; 5000]);
    let shared = world.share(local)?;
    assert_eq!(shared.at(left(world), 4999).get().wait()?, world.size() as u32);
    Ok(())
}

fn every_pe_and_every_rerun_gets_the_same_bits(world: &World) -> Result<()> {
    for len in LENS {
        // Magnitudes so far apart that the sum depends on the order.
        let mut random = fastrand::Rng::with_seed(world.pe() as u64);
        let value = |_| (random.f32() - 0.5) * 2f32.powi(random.i32(0..24));
        let values: Vec<f32> = (0..len).map(value).collect();
        let sum = |late: usize| {
            thread::sleep(Duration::from_millis(if world.pe() == late { 2 } else { 0 }));
            let sums = world.allreduce(values.clone(), Sum);
            sums.map(|sums| sums.into_iter().map(f32::to_bits).collect::<Vec<u32>>())
        };
        let (first, again) = (sum(0)?, sum(world.size() - 1)?);
        assert_eq!(first, again);
        assert_eq!(first, world.nonblocking().broadcast(again, 0).wait()?);
    }
    Ok(())
}

fn half_types_accumulate_in_f32(world: &World) -> Result<()> {
    // In `f16`, 2048 + 1 is 2048.
    let own = f16::from_f32(if world.pe() == 0 { 2048.0 } else { 1.0 });
    let due = f16::from_f32(2047.0 + world.size() as f32);
    for len in LENS {
        assert_eq!(world.allreduce(vec![own; len], Sum)?, vec![due; len]);
    }
    Ok(())
}

fn an_exclusive_scan_starts_with_the_identity(world: &World) -> Result<()> {
    let (own, first) = ([world.pe() as i32 - 3], world.pe() == 0);
    assert_eq!(world.exclusive_scan([1u32], Sum)?, [world.pe() as u32]);
    assert_eq!(world.exclusive_scan(own, Min)?, [if first { i32::MAX } else { -3 }]);
    assert_eq!(world.exclusive_scan(own, Max)?, [if first { i32::MIN } else { own[0] - 1 }]);
    Ok(())
}

fn a_gather_may_read_its_own_place(world: &World) -> Result<()> {
    for len in LENS {
        let all = world.alloc::<u32>(world.size() * len)?;
        let own = all.slice(world.pe() * len..(world.pe() + 1) * len)?;
        own.mine().put(vec![world.pe() as u32; len])?.wait()?;
        world.all_gather(own, all.view())?;
        let all = world.unshare(all)?;
        assert!(all.iter().enumerate().all(|(index, &pe)| pe as usize == index / len));
    }
    Ok(())
}

fn strided_all_to_all(world: &World) -> Result<()> {
    let (me, size) = (world.pe(), world.size());
    for (block, source_stride, target_stride) in [(0, 1, 1), (1, 1, 3), (2, 2, 1), (300, 3, 2)] {
        let value = |from: usize, index: usize| (from << 20 | index) as u32;
        let source: Vec<u32> = (0..size * block * source_stride).map(|at| value(me, at)).collect();
        let mut due = vec![u32::MAX; size * block * target_stride];
        let mut target = due.clone();
        world.all_to_all_strided(
            &source[..],
            source_stride,
            &mut target[..],
            target_stride,
            block,
        )?;
        for (index, place) in due.iter_mut().step_by(target_stride).enumerate() {
            *place = value(index / block, (me * block + index % block) * source_stride);
        }
        assert_eq!(target, due);
    }
    Ok(())
}
