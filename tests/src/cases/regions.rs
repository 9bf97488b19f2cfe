//! Allocation, views, phases, and the reuse of memory.

use super::{forget, left, right};
use crate::refused;
use isomem::{Compare, ErrorKind, Result, Shared, World};
use std::ops::Bound;
use zerocopy::{FromBytes, IntoBytes};

cases![
    start_zeroed_and_apart,
    hold_structs,
    may_be_empty,
    are_aligned_as_asked,
    slice_by_any_range,
    cast_to_other_types,
    know_their_addresses,
    change_phase_with_their_contents,
    unshare_completes_every_context,
    unshare_refuses_while_watched,
    freed_memory_is_reused_and_zeroed,
    memory_is_reclaimed_once_all_have_dropped_it,
    late_ops_never_reach_reused_memory,
    the_heap_grows_without_moving,
    random_allocations_keep_their_contents,
];

fn start_zeroed_and_apart(world: &World) -> Result<()> {
    let lens = [1, 63, 64, 65, 4097, 70_000];
    let regions = lens.map(|len| world.alloc::<u8>(len)).into_iter().collect::<Result<Vec<_>>>()?;
    for (region, len) in regions.iter().zip(lens) {
        assert_eq!(region.on(right(world)).get().wait()?, vec![0; len]);
        region.on(right(world)).put(vec![len as u8; len])?.wait()?;
    }
    for (region, len) in regions.into_iter().zip(lens) {
        assert_eq!(*world.unshare(region)?, vec![len as u8; len]);
    }
    Ok(())
}

fn hold_structs(world: &World) -> Result<()> {
    #[derive(Clone, Copy, Debug, PartialEq, FromBytes, IntoBytes)]
    #[repr(C)]
    struct Particle {
        position: [f32; 2],
        owner: u32,
    }

    let particle = |pe: usize| Particle { position: [1.5, -2.0], owner: pe as u32 };
    let region = world.alloc::<Particle>(3)?;
    region.at(right(world), 2).put(particle(world.pe()))?.wait()?;
    assert_eq!(region.at(right(world), 2).get().wait()?, particle(world.pe()));
    let mine = world.unshare(region)?;
    assert_eq!((mine[1].position, mine[2]), ([0.0; 2], particle(left(world))));
    Ok(())
}

fn may_be_empty(world: &World) -> Result<()> {
    let region = world.alloc::<u64>(0)?;
    assert!(region.is_empty() && !region.contains(region.as_ptr()));
    let local = world.unshare(region)?;
    assert!(local.is_empty());
    world.free(world.share(local)?)
}

fn are_aligned_as_asked(world: &World) -> Result<()> {
    let _spacer = world.alloc::<u8>(1)?;
    for align in [1, 128, 4096, 2 << 20] {
        let region = world.alloc_aligned::<u128>(1, align)?;
        assert_eq!(region.as_ptr().addr() % align.max(align_of::<u128>()), 0);
    }
    Ok(())
}

fn slice_by_any_range(world: &World) -> Result<()> {
    use Bound::{Excluded, Included, Unbounded};
    let numbers: Vec<u16> = (0..10).collect();
    let region = world.alloc::<u16>(10)?;
    region.mine().put(&numbers)?;
    world.barrier()?;
    for start in [Unbounded, Included(2), Excluded(2)] {
        for end in [Unbounded, Included(9), Excluded(3)] {
            let due = &numbers[(start, end)];
            assert_eq!(region.slice((start, end))?.on(right(world)).get().wait()?, due);
            assert_eq!(region.on(right(world)).slice((start, end)).get().wait()?, due);
        }
    }
    assert_eq!(region.slice(2..)?.slice(1..=4)?.on(0).slice(1..).at(1).get().wait()?, 5);
    assert!(region.slice(10..)?.is_empty());
    Ok(())
}

fn cast_to_other_types(world: &World) -> Result<()> {
    let region = world.alloc::<u8>(24)?;
    let words = region.slice(8..)?.cast::<u64>()?;
    assert_eq!((words.len(), words.cast::<[u8; 2]>()?.len()), (2, 8));
    words.at(right(world), 1).add(u64::from_ne_bytes(*b"symmetry"))?;
    assert_eq!(*world.unshare(region)?, *[&[0; 16][..], b"symmetry"].concat());
    Ok(())
}

fn know_their_addresses(world: &World) -> Result<()> {
    let region = world.alloc::<u32>(8)?;
    let (start, part) = (region.as_ptr(), region.slice(2..4)?);
    assert_eq!((region.len(), part.len(), part.as_ptr()), (8, 2, start.wrapping_add(2)));
    let inside = |index| part.contains(start.wrapping_add(index));
    assert_eq!([1, 2, 3, 4].map(inside), [false, true, true, false]);
    assert!(region.direct_ptr(world.size()).is_none());

    // SAFETY: the element is in bounds, and no other PE touches it before the barrier.
    unsafe { part.as_ptr().write(world.pe() as u32 + 1) };
    world.barrier()?;
    let due = right(world) as u32 + 1;
    assert_eq!(region.at(right(world), 2).get().wait()?, due);
    if let Some(theirs) = part.direct_ptr(right(world)) {
        // SAFETY: nobody writes the element any more.
        assert_eq!(unsafe { theirs.read() }, due);
    }
    Ok(())
}

fn change_phase_with_their_contents(world: &World) -> Result<()> {
    let mut shared = world.alloc::<usize>(100)?;
    for round in 1..=5 {
        shared.at_all(7).add(1)?;
        let mut local = world.unshare(shared)?;
        assert_eq!(local[7], round * world.size());
        local[8] = round + world.pe();
        shared = world.share(local)?;
        assert_eq!(shared.at(right(world), 8).get().wait()?, round + right(world));
    }
    Ok(())
}

fn unshare_completes_every_context(world: &World) -> Result<()> {
    let region = world.alloc::<u32>(1000)?;
    let kept = world.context();
    for index in 0..10 {
        region.via(&kept).at(right(world), index).add(1)?;
        region.via(&world.context()).at(right(world), 10 + index).put(1)?;
    }
    forget(region.on(right(world)).slice(20..).put_owned(vec![1; 980]));
    assert_eq!(*world.unshare(region)?, [1; 1000]);
    Ok(())
}

fn unshare_refuses_while_watched(world: &World) -> Result<()> {
    let region = world.alloc::<u64>(1)?;
    let _wait = (world.pe() == 0).then(|| region.at(0, 0).until(Compare::Eq, 1));
    refused(world.unshare(region), ErrorKind::InvalidArgument, &["a pending wait"]);
    Ok(())
}

fn dirty(world: &World, len: usize) -> Result<Shared<u8>> {
    let region = world.alloc(len)?;
    region.on(right(world)).put(vec![0xff; len])?;
    Ok(region)
}

fn assert_zeroed(world: &World, region: Shared<u8>) -> Result<()> {
    let local = world.unshare(region)?;
    assert!(*local == *vec![0; local.len()], "reused memory is not zeroed");
    Ok(())
}

fn freed_memory_is_reused_and_zeroed(world: &World) -> Result<()> {
    for len in [8, 5000, 300_001] {
        let old = dirty(world, len)?;
        let address = old.as_ptr();
        world.free(old)?;
        let new = world.alloc(len)?;
        assert_eq!(new.as_ptr(), address);
        assert_zeroed(world, new)?;
    }
    Ok(())
}

fn memory_is_reclaimed_once_all_have_dropped_it(world: &World) -> Result<()> {
    let old = dirty(world, 1000)?;
    let address = old.as_ptr();
    let kept = (world.pe() == 0).then_some(old);
    world.barrier()?;
    let other = world.alloc::<u8>(1000)?;
    assert_ne!(other.as_ptr(), address);
    if let Some(old) = kept {
        assert_eq!(old.on(right(world)).get().wait()?, [0xff; 1000]);
    }
    let new = world.alloc(1000)?;
    assert_eq!(new.as_ptr(), address);
    assert_zeroed(world, new)
}

fn late_ops_never_reach_reused_memory(world: &World) -> Result<()> {
    for round in 0..10 {
        drop(dirty(world, 100 << (round % 4))?);
        assert_zeroed(world, world.alloc(800)?)?;
    }
    Ok(())
}

fn the_heap_grows_without_moving(world: &World) -> Result<()> {
    let (first, mut all) = (world.alloc::<usize>(1)?, Vec::new());
    first.at(right(world), 0).put(7)?;
    for len in [1 << 16, 1 << 20, 1 << 23] {
        let region = world.alloc::<usize>(len)?;
        region.at(right(world), len - 1).put(len)?;
        all.push(region);
    }
    for region in all {
        let local = world.unshare(region)?;
        assert_eq!(local.last(), Some(&local.len()));
    }
    assert_eq!(*world.unshare(first)?, [7]);
    Ok(())
}

/// The PEs allocate alike, but each drops a region in its own time.
fn random_allocations_keep_their_contents(world: &World) -> Result<()> {
    let (mut all, mut own) =
        (fastrand::Rng::with_seed(1), fastrand::Rng::with_seed(world.pe() as u64));
    let mut live = Vec::new();
    for mark in 1..=60 {
        let len = all.usize(1..50) << all.u32(..12);
        let region = world.alloc_aligned::<u8>(len, 1 << all.u32(..14))?;
        let theirs = region.on(right(world));
        assert!(theirs.get().wait()? == vec![0; len], "region {mark} is not zeroed");
        theirs.put(vec![mark; len])?.wait()?;
        live.push((mark, region));
        while live.len() > own.usize(..8) {
            let (mark, region) = live.swap_remove(own.usize(..live.len()));
            let found = region.on(right(world)).get().wait()?;
            assert!(found == vec![mark; region.len()], "region {mark} was overwritten");
        }
    }
    Ok(())
}
