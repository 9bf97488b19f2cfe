//! Regions whose atomics the NIC applies.

use super::{left, right};
use isomem::{Compare, ErrorKind, Result, Shared, Signal, World};

cases![no_update_is_lost, a_fence_holds_back_a_plain_put, the_memory_returns_to_the_cpu];

/// `None` if the provider has no atomics, which must be an error that says what to set.
fn alloc<T: isomem::Element>(world: &World, len: usize) -> Option<Shared<T>> {
    let explained = |error: &isomem::Error| {
        assert!(
            error.kind() == ErrorKind::Unsupported && error.to_string().contains("ISOMEM_PROVIDER"),
            "{error}"
        );
    };
    world.alloc_with_nic_atomics(len).inspect_err(explained).ok()
}

fn no_update_is_lost(world: &World) -> Result<()> {
    let Some(words) = alloc::<u64>(world, 4) else { return Ok(()) };
    let pes = world.size() as u64;
    (0..90).try_for_each(|_| words.at_all(0).add(1).map(drop))?;
    (0..world.size()).try_for_each(|pe| words.on(pe).add([10]).map(drop))?;
    let mut tickets = [1 << words.at(0, 1).fetch_add(1).wait()?.min(63)];
    words.on(right(world)).slice(2..3).put_signal(
        &[7 + world.pe() as u64],
        words.at(right(world), 3),
        Signal::Add(1),
    )?;
    words.at(world.pe(), 3).until(Compare::Eq, 1).wait()?;
    assert_eq!(words.at(world.pe(), 2).get().wait()?, 7 + left(world) as u64);
    world.allreduce(&mut tickets, isomem::Or)?;
    assert_eq!(u64::count_ones(tickets[0]), pes.min(64) as u32);
    assert_eq!(world.unshare(words)?[0], 100 * pes);
    Ok(())
}

fn a_fence_holds_back_a_plain_put(world: &World) -> Result<()> {
    let Some(counter) = alloc::<u64>(world, 1) else { return Ok(()) };
    let flag = world.alloc::<u64>(1)?;
    for round in 1..=20 {
        counter.at(right(world), 0).add(1)?;
        world.fence();
        flag.at(right(world), 0).put(round)?;
        flag.at(world.pe(), 0).until(Compare::Ge, round).wait()?;
        assert!(counter.at(world.pe(), 0).get().wait()? >= round);
    }
    world.barrier()
}

/// No NIC has our minimum of floats, so it shows who applies an atomic.
fn the_memory_returns_to_the_cpu(world: &World) -> Result<()> {
    let Some(region) = alloc::<f64>(world, 1) else { return Ok(()) };
    world.free(region)?;
    let region = world.alloc::<f64>(1)?;
    region.at(right(world), 0).min(-1.5)?;
    assert_eq!(world.unshare(region)?[0], -1.5);
    Ok(())
}
