//! What allocations take of the machine's memory, and what they give back.

use crate::Arguments;
use crate::jobs::{done, exchange};
use isomem::{Result, Sum, Team, World};
use isomem_collections::Array;
use isomem_tests::refuse_system_calls;
use std::{fs, io, thread};

/// How many PEs had their `allocation` granted.
fn granted<T>(world: &World, allocation: &Result<T>) -> Result<usize> {
    Ok(world.allreduce([usize::from(allocation.is_ok())], Sum)?[0])
}

/// Four PEs on one machine ask, in every way, for what only one at a time can have. Nothing is touched.
pub fn one_budget(arguments: &Arguments) -> Result<()> {
    let world = arguments.init()?;
    let most = isomem_shmem::memory_limit() as usize / 10 * 9;
    let team = |colour: usize| world.split(Some(colour as u64), 0).map(Option::unwrap);
    let (solo, pair) = (team(world.pe())?, team(world.pe() / 2)?);

    for _ in 0..3 {
        let own = world.alloc_own::<u8>(most);
        assert_eq!(granted(&world, &own)?, 1);
        assert_eq!(granted(&world, &world.alloc::<u8>(most / 4))?, 0, "the kinds count together");
        drop(own);
        world.barrier()?;

        for team in [&solo, &pair] {
            let region = team.alloc::<u8>(most / team.size());
            assert_eq!(granted(&world, &region)?, team.size());
            region.map_or(Ok(()), |region| team.free(region))?;
            world.barrier()?;
        }

        // Only the part that a PE asks for counts. A network that pins memory would touch the rest.
        if world.alloc::<u8>(1)?.direct_ptr(3 - world.pe()).is_some() {
            let array = Array::<u8>::uneven(&world, if world.pe() == 2 { most } else { 1 })?;
            assert_eq!(array.locate(most + 2)?, (3, 0));
            assert_eq!(granted(&world, &world.alloc_own::<u8>(most))?, 0);
            drop(array);
            world.barrier()?;
        }

        // Once a call that frees has returned on any PE, the memory is there for that PE.
        world.free(world.alloc::<u8>(most / 4)?)?;
        if world.pe() == 3 {
            (0..3).try_for_each(|_| world.alloc_own::<u8>(most).map(drop))?;
        }
        world.barrier()?;
    }
    done(&world)
}

/// The kB of shared memory that this process has touched and that still exist.
fn resident_kb() -> Result<usize> {
    let status = fs::read_to_string("/proc/self/status")?;
    let figure =
        status.lines().find_map(|line| line.strip_prefix("RssShmem:")?.trim().strip_suffix(" kB"));
    Ok(figure.unwrap().parse().unwrap())
}

/// Far less than the blocks below, which take 16 MiB or more.
const SLACK_KB: usize = 4 << 10;

pub fn small_blocks(arguments: &Arguments) -> Result<()> {
    let world = arguments.init()?;
    for (count, len, is_touched) in
        [(1000, 16 << 10, false), (1000, 16 << 10, true), (8000, 2 << 10, true)]
    {
        let before = resident_kb()?;
        let blocks = (0..count).map(|_| world.alloc::<u8>(len)).collect::<Result<Vec<_>>>()?;
        if is_touched {
            blocks.iter().try_for_each(|block| block.mine().put(vec![1; len]).map(drop))?;
        }
        blocks.into_iter().try_for_each(|block| world.free(block))?;
        let after = resident_kb()?;
        assert!(
            after < before + SLACK_KB,
            "freeing {count} blocks of {len} bytes left {after} kB, from {before}"
        );
    }
    done(&world)
}

/// As under gVisor, the kernel refuses to punch holes.
pub fn no_holes(arguments: &Arguments) -> Result<()> {
    const LEN: usize = 64 << 20;
    let world = arguments.init()?;
    refuse_system_calls(&[libc::SYS_fallocate], libc::EOPNOTSUPP);
    let (before, mut addresses) = (resident_kb()?, Vec::new());
    for _ in 0..3 {
        let mut block = world.unshare(world.alloc::<u8>(LEN)?)?;
        assert_eq!([block[0], block[LEN / 2], block[LEN - 1]], [0; 3]);
        (block[0], block[LEN / 2], block[LEN - 1]) = (1, 1, 1);
        addresses.push(block.as_ptr());
        world.free(world.share(block)?)?;
    }
    assert_eq!(addresses, [addresses[0]; 3], "a freed block is used again");
    assert!(resident_kb()? < before + SLACK_KB, "its untouched pages were committed");
    done(&world)
}

/// The bytes of this process's shared mappings that `mlockall` would commit.
fn accessible_shared_bytes() -> Result<usize> {
    let len = |line: &str| {
        let (start, end) = line.split_once(' ')?.0.split_once('-')?;
        Some(usize::from_str_radix(end, 16).ok()? - usize::from_str_radix(start, 16).ok()?)
    };
    let maps = fs::read_to_string("/proc/self/maps")?;
    Ok(maps.lines().filter(|line| line.contains(" rw-s ")).filter_map(len).sum())
}

/// `mlockall` after init, and before the next. Only a privileged process may lock this much address space, so what it
/// would commit is checked in any case.
pub fn locked(arguments: &Arguments) -> Result<()> {
    const MOST: usize = 256 << 20;
    let world = arguments.init()?;
    let (_shared, _own) = (world.alloc::<u8>(8 << 20)?, world.alloc_own::<u8>(8 << 20)?);
    exchange(&world)?;
    assert!(accessible_shared_bytes()? < MOST, "locking would take the machine's memory");
    // SAFETY: locking changes no memory.
    if unsafe { libc::mlockall(libc::MCL_CURRENT | libc::MCL_FUTURE) } != 0 {
        let cause = io::Error::last_os_error().raw_os_error();
        assert!(
            matches!(cause, Some(libc::ENOMEM | libc::EPERM)),
            "mlockall failed with {cause:?}"
        );
    }
    world.finalize()?;

    let world = arguments.init()?;
    world.free(world.alloc::<u8>(8 << 20)?)?;
    exchange(&world)?;
    assert!(resident_kb()? << 10 < MOST);
    done(&world)
}

/// Each team is split from the last. They end on a small stack: once when dropped, and once when they are reclaimed.
pub fn chain_of_splits(arguments: &Arguments) -> Result<()> {
    let world = arguments.init()?;
    let chain = |world: &World| {
        (0..3000).try_fold(Team::clone(world), |last, _| {
            last.split_strided(0, 1, last.size()).map(Option::unwrap)
        })
    };
    let on_small_stack = |work: Box<dyn FnOnce() -> Result<()> + Send>| {
        thread::Builder::new().stack_size(256 << 10).spawn(work)?.join().unwrap()
    };
    let (last, same) = (chain(&world)?, world.clone());
    on_small_stack(Box::new(move || {
        drop(last);
        same.barrier()
    }))?;
    let last = chain(&world)?;
    done(&world)?;
    on_small_stack(Box::new(move || {
        drop(last);
        world.finalize()
    }))
}

/// The root's buffer is a region of a team that the other PE is not in, and has never mapped.
pub fn region_of_another_team(arguments: &Arguments) -> Result<()> {
    const LEN: usize = 1 << 20;
    let world = arguments.init()?;
    let of_world = world.alloc::<u64>(LEN)?;
    let alone = world.split((world.pe() == 0).then_some(0), 0)?;
    let region = alone.map(|team| team.alloc::<u64>(LEN)).transpose()?.unwrap_or(of_world);
    region.mine().put_owned(vec![world.pe() as u64 + 1; LEN]).wait()?;
    world.broadcast(&region, 0)?;
    world.reduce(&region, isomem::Sum, 0)?;
    assert_eq!(region.mine().at(LEN - 1).get().wait()?, 2 - world.pe() as u64);
    done(&world)
}
