//! Data and errors that a PE's way out, or a call that only seems to succeed, could lose.

use crate::Arguments;
use crate::jobs::done;
use isomem::{ErrorKind, Result, Shared, World};
use isomem_tests::refused;
use std::thread;
use std::time::Duration;

/// The others return from `main`, and so drop their own allocations, while PE 1 has yet to read those.
pub fn own_outlives_main(arguments: &Arguments) -> Result<()> {
    let world = arguments.init()?;
    let owns = [world.alloc_own::<u64>(1)?, world.alloc_own::<u64>(100_000)?];
    owns.iter().try_for_each(|own| own.span().at(0).put(42).map(drop))?;
    let (_, references, _) =
        world.all_gather_varying(owns.each_ref().map(|own| own.reference()), Vec::new())?;
    world.barrier()?;
    if world.pe() == 1 {
        thread::sleep(Duration::from_millis(300));
        for reference in references {
            assert_eq!(world.resolve(reference)?.at(0).get().wait()?, 42);
        }
    }
    done(&world)
}

/// PE 0 detaches a put that is one element too long.
fn fail_quietly(world: &World, region: &Shared<u64>) {
    if world.pe() == 0 {
        region.on(1).put_owned(vec![7; region.len() + 1]).detach();
    }
}

/// Each call that completes ops reports one that failed.
pub fn detached_error_is_reported(arguments: &Arguments) -> Result<()> {
    let world = arguments.init()?;
    let region = world.alloc::<u64>(4)?;
    let spare = || world.alloc::<u64>(1);

    // These make or end something on all members, and so fail on all.
    let (unshared, freed, local) = (spare()?, spare()?, world.unshare(spare()?)?);
    let strict: [Box<dyn FnOnce() -> Result<()>>; 5] = [
        Box::new(|| world.unshare(unshared).map(drop)),
        Box::new(|| world.share(local).map(drop)),
        Box::new(|| world.free(freed)),
        Box::new(|| spare().map(drop)),
        Box::new(|| world.split(Some(0), 0).map(drop)),
    ];
    for call in strict {
        fail_quietly(&world, &region);
        refused(call(), ErrorKind::OutOfBounds, &["on PE 0", "put: range 0..5"]);
        world.barrier()?;
    }

    let team = world.split(Some(0), 0)?.unwrap();
    let local: [Box<dyn FnOnce() -> Result<()>>; 4] = [
        Box::new(|| world.barrier()),
        Box::new(|| world.nonblocking().barrier().wait()),
        Box::new(|| team.destroy()),
        Box::new(|| region.quiet()),
    ];
    for call in local {
        fail_quietly(&world, &region);
        assert_eq!(
            call().err().map(|error| error.kind()),
            (world.pe() == 0).then_some(ErrorKind::OutOfBounds)
        );
        world.barrier()?;
    }

    // Nor does it get lost when a handle is tested, and then dropped.
    let mut tested = region.at(0, 4).get();
    while !tested.is_done() {}
    drop(tested);
    refused(region.quiet(), ErrorKind::OutOfBounds, &["get: index 4"]);

    // Another thread's quiet does not take the error from the context that it belongs to.
    let (failing, other) = (world.context(), world.context());
    region.via(&failing).at(0, 4).fetch_add(1).detach();
    other.quiet()?;
    refused(failing.quiet(), ErrorKind::OutOfBounds, &["fetch_add: index 4"]);
    done(&world)
}

pub fn detached_error_at_return(arguments: &Arguments) -> Result<()> {
    let world = arguments.init()?;
    fail_quietly(&world, &world.alloc(4)?);
    Ok(())
}

pub fn detached_error_at_global_exit(arguments: &Arguments) -> Result<()> {
    let world = arguments.init()?;
    fail_quietly(&world, &world.alloc(4)?);
    if world.pe() == 0 { world.exit(0) } else { world.barrier() }
}

/// A signal handler exits while a collective is pending.
pub fn detached_error_in_signal_handler(arguments: &Arguments) -> Result<()> {
    extern "C" fn quit(_: i32) {
        // SAFETY: this is what preempted programs do.
        unsafe { libc::exit(0) }
    }
    let world = arguments.init()?;
    let region = world.alloc(4)?;
    let _pending = (world.pe() == 0).then(|| world.nonblocking().allreduce([1], isomem::Sum));
    fail_quietly(&world, &region);
    while world.pe() == 1 {
        thread::park();
    }
    // SAFETY: the handler is a plain function.
    unsafe {
        libc::signal(libc::SIGTERM, quit as *const () as usize);
        libc::raise(libc::SIGTERM);
    }
    unreachable!("the handler exits")
}

/// With counts on, the batches that these make show in the table.
pub fn detached_fetches(arguments: &Arguments) -> Result<()> {
    const OPS: u64 = 50_000;
    let world = arguments.init()?;
    let word = world.alloc::<u64>(1)?;
    (0..OPS).for_each(|_| word.at(1 - world.pe(), 0).fetch_add(1).detach());
    assert_eq!(world.unshare(word)?[0], OPS);
    done(&world)
}
