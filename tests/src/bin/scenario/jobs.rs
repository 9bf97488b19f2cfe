//! Joining a job, staying in it and leaving it. Each PE that gets to the end prints `PE N of M is done`.

use crate::Arguments;
use isomem::{Compare, ErrorKind, Result, World};
use isomem_tests::refused;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};
use std::{fs, thread};

pub fn done(world: &World) -> Result<()> {
    println!("PE {} of {} is done", world.pe(), world.size());
    Ok(())
}

/// Uses memory, a context, a long put and the progress thread.
pub fn exchange(world: &World) -> Result<()> {
    let (region, context) = (world.alloc::<usize>(300)?, world.context());
    let mut everyone = region.mine().at(0).until(Compare::Eq, world.size());
    let waker = &mut std::task::Context::from_waker(std::task::Waker::noop());
    assert!(std::pin::Pin::new(&mut everyone).poll(waker).is_pending());
    region.via(&context).on((world.pe() + 1) % world.size()).slice(1..).put([7; 299])?;
    region.at_all(0).add(1)?;
    everyone.wait()?;
    assert_eq!(world.unshare(region)?[1..], [7; 299]);
    Ok(())
}

pub fn traffic(arguments: &Arguments) -> Result<()> {
    let world = arguments.init()?;
    exchange(&world)?;
    // A second call gives the same world: this barrier would not meet the others' otherwise.
    if world.pe() == 0 { isomem::init()?.barrier() } else { world.barrier() }?;
    done(&world)
}

/// Prints its process's id, and stays out of the library until it is killed.
pub fn linger(arguments: &Arguments) -> Result<()> {
    exchange(&arguments.init()?)?;
    println!("{}", std::process::id());
    loop {
        thread::park();
    }
}

/// This process's descriptors, threads and mappings.
fn holdings() -> Result<[usize; 3]> {
    let entries = |folder| fs::read_dir(folder).map(Iterator::count);
    let mappings = fs::read_to_string("/proc/self/maps")?.lines().count();
    Ok([entries("/proc/self/fd")?, entries("/proc/self/task")?, mappings])
}

pub fn cycles(arguments: &Arguments) -> Result<()> {
    assert_no_growth(arguments.cycles, || {
        arguments.init().and_then(|world| exchange(&world).and(world.finalize()))
    })?;
    done(&arguments.init()?)
}

/// Checks that `count` calls of `cycle` leave no descriptor, thread or mapping behind.
pub fn assert_no_growth(count: usize, cycle: impl Fn() -> Result<()>) -> Result<()> {
    /// The allocator and the threads library keep a few mappings, as scheduling has it.
    const CACHED_MAPPINGS: usize = 12;
    let cycle = |_| cycle();
    (0..5).try_for_each(cycle)?;
    let before = holdings()?;
    (0..count).try_for_each(cycle)?;
    // A thread that has been joined stays listed for a moment.
    let mut after = holdings()?;
    for _ in 0..500 {
        if after[1] > before[1] {
            thread::sleep(Duration::from_millis(10));
            after = holdings()?;
        }
    }
    assert!(
        after[0] <= before[0] && after[1] <= before[1] && after[2] <= before[2] + CACHED_MAPPINGS,
        "descriptors, threads and mappings grew from {before:?} to {after:?}"
    );
    Ok(())
}

/// Values of a job that has ended stay harmless, and apart from the next job.
pub fn after_finalize(arguments: &Arguments) -> Result<()> {
    let old = arguments.init()?;
    let (stale, mut local) = (old.alloc::<u64>(1)?, old.unshare(old.alloc::<u64>(1)?)?);
    old.clone().finalize()?;
    old.clone().finalize()?;

    let world = arguments.init()?;
    let fresh = world.alloc::<u64>(1)?;
    refused(stale.mine().at(0).until(Compare::Eq, 99).wait(), ErrorKind::PeerLeft, &["has left"]);
    if world.pe() == 0 {
        refused(old.barrier(), ErrorKind::PeerLeft, &["has left"]);
    }
    world.barrier()?;
    // These may succeed or fail, but they end.
    let _ = old.barrier().and(old.alloc::<u64>(1));
    let _ = stale.at_all(0).add(1).and_then(|handle| handle.wait());
    let _ = stale.at_all(0).fetch_add(1).wait();
    local[0] += 1;
    assert_eq!((world.unshare(fresh)?[0], local[0]), (0, 1));
    done(&world)
}

/// PE 1 returns at once, with an op under way. The others go on using its memory.
pub fn leaver_serves(arguments: &Arguments) -> Result<()> {
    let world = arguments.init()?;
    let region = world.alloc::<usize>(world.size())?;
    if world.pe() == 1 {
        region.at_all(1).store(1)?;
        return done(&world);
    }
    region.mine().at(1).until(Compare::Eq, 1).wait()?;
    for step in 0..20 {
        thread::sleep(Duration::from_millis(5));
        assert_eq!(region.at(1, world.pe()).fetch_add(1).wait()?, step);
    }
    done(&world)
}

/// PE 1 computes for 2 s, and on until PE 0 has finished with it.
pub fn computing_target(arguments: &Arguments) -> Result<()> {
    const TIME_IS_UP: usize = 0;
    const RELEASED: usize = 1;
    let world = arguments.init()?;
    let (flags, data) = (world.alloc::<u64>(2)?, world.alloc::<u64>(50_000)?);
    if world.pe() == 1 {
        // SAFETY: the words are aligned and outlive the loop, and every access to them is atomic.
        let flag = |index: usize| unsafe { AtomicU64::from_ptr(flags.as_ptr().add(index)) };
        let start = Instant::now();
        while flag(RELEASED).load(Ordering::Acquire) == 0 {
            flag(TIME_IS_UP).store(start.elapsed().as_secs() / 2, Ordering::Release);
        }
    } else if world.pe() == 0 {
        for round in 0.. {
            let time_is_up = flags.at(1, TIME_IS_UP).load().wait()? > 0;
            data.on(1).put(vec![round; data.len()])?.wait()?;
            assert_eq!(data.at(1, 0).fetch_add(1).wait()?, round);
            assert_eq!(data.on(1).get().wait()?[..2], [round + 1, round]);
            if time_is_up {
                break;
            }
            thread::sleep(Duration::from_millis(300));
        }
        flags.at(1, RELEASED).store(1)?;
    }
    world.barrier()?;
    done(&world)
}

/// In a job of threads, PE 0 waits on after the others have left: first for a helper of its own, then for nobody.
pub fn deserted_thread(arguments: &Arguments) -> Result<()> {
    let pe = |world: World| {
        let region = world.alloc::<u64>(1)?;
        let word = region.mine().at(0);
        if world.pe() == 0 {
            thread::scope(|scope| {
                scope.spawn(|| {
                    thread::sleep(Duration::from_millis(300));
                    word.store(1).unwrap();
                });
                word.until(Compare::Eq, 1).wait()
            })?;
            refused(word.until(Compare::Eq, 2).wait(), ErrorKind::PeerLeft, &["PE 1 has left"]);
        }
        done(&world)
    };
    arguments.unruly.setup().threads(3, pe).map(drop)
}

/// The others leave while PE 0 waits for an op of its own.
pub fn deserted_with_an_op(arguments: &Arguments) -> Result<()> {
    let world = arguments.init()?;
    let word = world.alloc::<u64>(1)?;
    if world.pe() == 0 {
        word.mine().at(0).add(1)?;
        word.mine().at(0).until(Compare::Eq, 1).wait()?;
    }
    world.finalize()
}
