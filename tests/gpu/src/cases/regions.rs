//! Allocation, and host memory beside device memory.

use std::cell::Cell;

use isomem::gpu::{Device, Gpu, Sharing};
use isomem::{Compare, ErrorKind, Result, Signal};

use super::{Case, unreported};
use crate::rig::{Rig, expect, group, noise, refused, write};

pub fn cases<D: Device>() -> Vec<Case<D>> {
    cases![
        dropped_regions_are_freed_and_new_ones_zeroed,
        memory_is_reused_once_nobody_needs_it,
        overlapping_teams_keep_their_regions_apart,
        a_region_says_where_it_is,
        a_region_outlives_the_peers_values,
        a_release_is_announced_once,
        a_failure_that_nobody_waited_for_reaches_the_next_quiet,
        on_a_team_and_then_on_all,
        a_signal_and_its_data_in_different_memories,
        a_fence_orders_ops_on_both_memories,
    ]
}

fn dropped_regions_are_freed_and_new_ones_zeroed<D: Device>(rig: &Rig<D>) -> Result<()> {
    const LEN: usize = 1 << 20;
    let footprint = || -> Result<[usize; 2]> {
        rig.gpu.reclaim(&rig.world)?;
        let mappings = std::fs::read_to_string("/proc/self/maps")?.lines().count();
        Ok([std::fs::read_dir("/proc/self/fd")?.count(), mappings])
    };
    let cycles = |count: usize| {
        (0..count).try_for_each(|round| {
            let region = rig.alloc::<u8>(LEN)?;
            expect(&region, &vec![0; LEN], round)?;
            write(&region, &noise(round, LEN))
        })
    };
    let before = cycles(3).and_then(|()| footprint())?;
    let after = cycles(30).and_then(|()| footprint())?;
    assert!(after[0] < before[0] + 15 && after[1] < before[1] + 15, "{before:?} grew to {after:?}");
    Ok(())
}

fn memory_is_reused_once_nobody_needs_it<D: Device>(rig: &Rig<D>) -> Result<()> {
    const LEN: usize = 20_000;
    let (mut channel, source) = (rig.channel()?, rig.holding(&[7_u8; LEN])?);
    let target = rig.holding(&[9_u8; LEN])?;
    let address = target.address();
    // Every member drops the target, and one's queue still has work on it.
    if rig.world.pe() == rig.world.size() - 1 {
        channel.put(0, &target, &source)?;
    }
    drop(target);
    let early = rig.alloc::<u8>(LEN)?;
    assert_ne!(early.address(), address, "the memory is reused while a kernel may write to it");
    channel.finish()?;

    let late = rig.alloc::<u8>(LEN)?;
    assert_eq!(late.address(), address, "the memory is not reused");
    expect(&early, &[0; LEN], "beside the kernel's target")?;
    expect(&late, &[0; LEN], "in its place")?;
    expect(&source, &[7; LEN], "before both")
}

/// Regions of several lengths come and go. Each must be zeroed, and then keep what the left neighbour puts.
fn overlapping_teams_keep_their_regions_apart<D: Device>(rig: &Rig<D>) -> Result<()> {
    let (world, size) = (&rig.world, rig.world.size());
    let teams = [
        world.split_strided(0, 1, size)?,
        world.split_strided(0, 1, size.min(2))?,
        world.split_strided(size - 1, -1, size.min(2))?,
    ];
    let mut live: [Option<(_, Vec<u8>)>; 7] = Default::default();
    for round in 0..21_usize {
        let (place, len) =
            ((round * round + round % 3) % live.len(), [1, 4096, 70_001, 9000][round % 4]);
        if let Some((region, due)) = live[place].take() {
            expect(&region, &due, ("before round", round))?;
        }
        let Some(team) = &teams[round % 3] else { continue };
        let (region, right) = (rig.gpu.alloc::<u8>(team, len)?, (team.pe() + 1) % team.size());
        expect(&region, &vec![0; len], ("new in round", round))?;
        team.barrier()?;
        region.on(right).put(&noise(4 * round + right, len))?.wait()?;
        team.barrier()?;
        live[place] = Some((region, noise(4 * round + team.pe(), len)));
    }
    live.iter().flatten().try_for_each(|(region, due)| expect(region, due, "in the end"))
}

fn a_region_says_where_it_is<D: Device>(rig: &Rig<D>) -> Result<()> {
    let (region, sharing) = (rig.alloc::<u8>(1)?, rig.options.sharing);
    let (placement, size) = (region.placement(), rig.world.size());
    let unmapped: Vec<_> = (0..size).filter(|&pe| region.peer_address(pe).is_none()).collect();
    assert_eq!(placement.through_proxy, unmapped, "{placement}");
    assert_eq!(placement.multicast.is_ok(), region.multicast_address().is_some(), "{placement}");
    if sharing != Sharing::Automatic {
        assert_eq!(placement.in_host_memory, sharing == Sharing::Host, "{placement}");
        assert_eq!(placement.fallback, None, "the program has chosen");
    }
    Ok(())
}

fn a_region_outlives_the_peers_values<D: Device>(rig: &Rig<D>) -> Result<()> {
    let (me, size) = rig.place();
    let region = Some(rig.holding(&[me as u32 + 1])?).filter(|_| me == 0);
    rig.gpu.reclaim(&rig.world)?;
    if let Some(region) = region {
        assert_eq!(region.at(size - 1, 0).fetch_add(1).wait()?, size as u32);
    }
    Ok(())
}

/// The members drop different regions, so none can be freed. Later calls must not pay for those again.
fn a_release_is_announced_once<D: Device>(rig: &Rig<D>) -> Result<()> {
    let (here, bytes) = (rig.world.split_by_machine()?, Cell::new(0));
    let members = &mut group(&here, |len| bytes.set(bytes.get() + len));
    let mut options = rig.options;
    options.sharing = Sharing::Proxy;
    let gpu = isomem_gpu::Gpu::<D>::standalone(members, Gpu::pick(&rig.world), options)?;
    let regions: Result<Vec<_>, _> = (0..12).map(|_| gpu.alloc::<u8>(members, 1)).collect();
    let mut cost = || {
        bytes.set(0);
        gpu.reclaim(members).map(|()| bytes.get())
    };
    let idle = cost()?;
    let _kept: Vec<_> = regions?.into_iter().skip(here.pe()).step_by(here.size()).collect();
    cost()?;
    assert_eq!(cost()?, idle, "the bytes that a reclaim gathers");
    Ok(())
}

fn a_failure_that_nobody_waited_for_reaches_the_next_quiet<D: Device>(rig: &Rig<D>) -> Result<()> {
    unreported::put_nowhere(rig);
    refused(rig.world.quiet(), ErrorKind::OutOfBounds, &["outside every device region"]);
    // Alone, so that the short timeout of the channel does not depend on a peer.
    if rig.world.size() == 1 {
        drop(unreported::failed_channel(rig)?);
        refused(rig.world.quiet(), ErrorKind::Timeout, &["a kernel timed out"]);
    }
    rig.world.quiet()
}

fn on_a_team_and_then_on_all<D: Device>(rig: &Rig<D>) -> Result<()> {
    let (me, size) = rig.place();
    // Backwards, so that a member's number is not its number in the world.
    if let Some(team) = rig.world.split_strided(size - 1, -1, size.min(2))? {
        let region = rig.gpu.alloc::<usize>(&team, team.size())?;
        region.at_all(team.pe()).put(me)?;
        team.barrier()?;
        expect(&region, &[size - 1, size.saturating_sub(2)][..team.size()], "on the team")?;
    }
    let region = rig.alloc::<usize>(1)?;
    region.at_all(0).add(me)?;
    rig.world.barrier()?;
    expect(&region, &[(0..size).sum()], "on all")
}

fn a_signal_and_its_data_in_different_memories<D: Device>(rig: &Rig<D>) -> Result<()> {
    let (data, due) = (noise(rig.world.pe(), 300_001), noise(rig.left(), 300_001));
    let (on_device, host_word) = (rig.alloc::<u8>(data.len())?, rig.world.alloc::<u64>(1)?);
    on_device.on(rig.right()).put_signal(&data, host_word.at(rig.right(), 0), Signal::Set(5))?;
    host_word.mine().at(0).until(Compare::Eq, 5).wait()?;
    expect(&on_device, &due, "data on the device")?;

    let (on_host, device_word) = (rig.world.alloc::<u8>(data.len())?, rig.alloc::<u64>(1)?);
    on_host.on(rig.right()).put_signal(&data, device_word.at(rig.right(), 0), Signal::Add(5))?;
    device_word.mine().at(0).until(Compare::Eq, 5).wait()?;
    assert!(on_host.mine().get().wait()? == due, "the signal overtook data on the host");
    Ok(())
}

fn a_fence_orders_ops_on_both_memories<D: Device>(rig: &Rig<D>) -> Result<()> {
    let (on_device, flag) = (rig.alloc::<u8>(1 << 20)?, rig.world.alloc::<u64>(1)?);
    for round in 1..=3 {
        on_device.on(rig.right()).put_owned(vec![round; 1 << 20]).detach();
        rig.world.fence();
        flag.at(rig.right(), 0).store(round.into())?;
        flag.mine().at(0).until(Compare::Eq, round.into()).wait()?;
        expect(&on_device, &vec![round; 1 << 20], "the flag overtook the data")?;
        rig.world.barrier()?;
    }
    Ok(())
}
