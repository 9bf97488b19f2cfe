//! Allocation, and host memory beside device memory.

use std::cell::Cell;

use isomem::gpu::{Device, Gpu, Sharing};
use isomem::{Compare, ErrorKind, Result, Signal};

use super::{Case, unreported};
use crate::rig::{Rig, expect, group, noise, refused, write};

pub fn cases<D: Device>() -> Vec<Case<D>> {
    cases![
        dropped_regions_are_freed_and_new_ones_zeroed,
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
