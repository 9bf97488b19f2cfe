//! The ways to finish an op, and scopes.

use super::placement::Placement;
use super::{forget, right};
use crate::refused;
use isomem::{Compare, Error, ErrorKind, Handle, Result, Shared, Signal, World};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, Wake, Waker};
use std::thread::{self, Thread};
use std::time::Duration;

cases![
    blocked_on,
    given_a_deadline,
    polled,
    awaited_by_a_minimal_executor,
    spawned_on_tokio,
    a_parked_future_is_woken_by_a_peer,
    a_cancelled_wait_ends,
    detached,
    a_timed_out_op_goes_on,
    a_detached_error_comes_at_the_next_quiet,
    an_abandoned_get_writes_no_freed_memory,
    a_handle_outlives_its_region,
    a_scope_completes_its_transfers,
    a_scope_outwaits_an_error_and_a_panic,
];

/// How a case finishes handles of any type.
trait Way {
    fn finish<T: Send + 'static>(&self, handle: Handle<T>) -> Result<T>;
}

/// Finishes one op of each kind, and checks each by the next.
fn every_kind_of_op(world: &World, way: impl Way) -> Result<()> {
    let region = world.place::<u64>(1000)?;
    let theirs = region.on(right(world));
    way.finish(theirs.slice(1..).put([1; 999])?)?;
    assert_eq!(way.finish(theirs.at(999).fetch_add(1))?, 1);
    way.finish(theirs.slice(998..).step_by(1).mul(5)?)?;
    assert_eq!(way.finish(theirs.slice(997..).get())?, [1, 5, 10]);
    assert_eq!(way.finish(theirs.slice(1..).put_owned(vec![2; 999]))?, [2; 999]);
    assert_eq!(way.finish(theirs.slice(997..).step_by(2).swap(3))?, [2, 2]);
    let signal = region.mine().at(0).until(Compare::Ne, 0);
    way.finish(theirs.slice(1..).put_signal([4], theirs.at(0), Signal::Add(9))?)?;
    assert_eq!(way.finish(signal)?, 9);
    refused(way.finish(theirs.at(1000).load()), ErrorKind::OutOfBounds, &["index 1000"]);
    way.finish(world.nonblocking().barrier())
}

macro_rules! way {
    ($case:ident, |$handle:pat_param| $finish:expr) => {
        fn $case(world: &World) -> Result<()> {
            struct This;
            impl Way for This {
                fn finish<T: Send + 'static>(&self, $handle: Handle<T>) -> Result<T> {
                    $finish
                }
            }
            every_kind_of_op(world, This)
        }
    };
}

way!(blocked_on, |handle| handle.wait());
way!(given_a_deadline, |handle| handle.wait_timeout(Duration::MAX));
way!(awaited_by_a_minimal_executor, |handle| block_on(handle));
way!(polled, |mut handle| {
    while !handle.is_done() {
        thread::yield_now();
    }
    assert!(handle.is_done());
    handle.wait_timeout(Duration::ZERO)
});
way!(spawned_on_tokio, |handle| {
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).build()?;
    runtime.block_on(runtime.spawn(handle)).expect("the task panicked")
});

struct Unpark(Thread);

impl Wake for Unpark {
    fn wake(self: Arc<Self>) {
        self.0.unpark();
    }
}

/// Sleeps for good if the library loses a wake.
fn block_on<F: Future + Unpin>(mut future: F) -> F::Output {
    let waker = Waker::from(Arc::new(Unpark(thread::current())));
    loop {
        match Pin::new(&mut future).poll(&mut Context::from_waker(&waker)) {
            Poll::Ready(output) => return output,
            Poll::Pending => thread::park(),
        }
    }
}

/// Polls a handle with a waker that will never matter.
fn is_parked(handle: &mut Handle<u64>) -> bool {
    Pin::new(handle).poll(&mut Context::from_waker(Waker::noop())).is_pending()
}

fn a_parked_future_is_woken_by_a_peer(world: &World) -> Result<()> {
    let region = world.place::<u64>(1)?;
    let mut wait = region.mine().at(0).until(Compare::Eq, 1);
    assert!(is_parked(&mut wait));
    world.barrier()?;
    thread::scope(|scope| {
        let sleeper = scope.spawn(|| block_on(wait));
        thread::sleep(Duration::from_millis(10));
        region.at(right(world), 0).store(1)?;
        sleeper.join().unwrap().map(|word| assert_eq!(word, 1))
    })
}

fn a_cancelled_wait_ends(world: &World) -> Result<()> {
    let region = world.place::<u64>(1)?;
    assert!(is_parked(&mut region.mine().at(0).until(Compare::Eq, 1)));
    world.quiet()?;
    world.discard(region)
}

fn detached(world: &World) -> Result<()> {
    let region = world.place::<u64>(500)?;
    let theirs = region.on(right(world));
    theirs.at(0).add(1)?.detach();
    theirs.at(0).fetch_add(2).detach();
    forget(theirs.at(0).fetch_add(4));
    let mut polled = theirs.at(0).fetch_add(8);
    is_parked(&mut polled);
    drop(polled);
    theirs.slice(1..).put_owned(vec![15; 499]).detach();
    world.quiet()?;
    assert_eq!(theirs.get().wait()?, [15; 500]);
    Ok(())
}

fn a_timed_out_op_goes_on(world: &World) -> Result<()> {
    let region = world.place::<u64>(1)?;
    for _ in 0..20 {
        if let Err(error) = region.at(right(world), 0).fetch_add(1).wait_timeout(Duration::ZERO) {
            assert_eq!(error.kind(), ErrorKind::Timeout, "{error}");
        }
    }
    world.quiet()?;
    assert_eq!(region.at(right(world), 0).load().wait()?, 20);
    Ok(())
}

fn a_detached_error_comes_at_the_next_quiet(world: &World) -> Result<()> {
    let region = world.place::<u64>(4)?;
    let reported = |op: &str| {
        refused(world.quiet(), ErrorKind::OutOfBounds, &[op, "4 elements"]);
        world.quiet()
    };
    region.at(0, 4).fetch_add(1).detach();
    reported("fetch_add")?;
    region.on(0).put_owned(vec![1; 5]).detach();
    reported("put")?;
    region.at_all(4).swap(1).detach();
    reported("swap")
}

fn an_abandoned_get_writes_no_freed_memory(world: &World) -> Result<()> {
    let region = world.place::<u8>(3000)?;
    region.mine().put([0xff; 3000])?;
    world.barrier()?;
    let mut successors = Vec::new();
    for round in 0..30 {
        let get = region.on(right(world)).get_owned(vec![0; 3000]);
        if round % 3 == 0 {
            forget(get)
        } else {
            drop(get)
        }
        // The allocator would hand out the same memory, had it been freed.
        successors.push(vec![1u8; 3000]);
    }
    world.quiet()?;
    assert!(successors.iter().all(|buffer| *buffer == [1; 3000]));
    Ok(())
}

fn numbers(world: &World) -> Result<(Shared<u32>, Vec<u32>)> {
    let (region, numbers) = (world.place(1000)?, (1..=1000).collect());
    region.mine().put(&numbers)?;
    world.barrier().map(|()| (region, numbers))
}

fn a_handle_outlives_its_region(world: &World) -> Result<()> {
    let (region, numbers) = numbers(world)?;
    let get = region.on(right(world)).get();
    world.discard(region)?;
    assert_eq!(thread::spawn(|| get.wait()).join().unwrap()?, numbers);
    Ok(())
}

fn a_scope_completes_its_transfers(world: &World) -> Result<()> {
    let ((source, numbers), target) = (numbers(world)?, world.place::<u32>(1000)?);
    let (mut singles, mut block, mut data) = ([0; 40], vec![0; 1000], numbers.clone());
    let context = world.context();
    let value = world.scope(|scope| {
        for (index, single) in singles.iter_mut().enumerate() {
            scope.get(source.at(index % world.size(), index), single)?;
        }
        scope.get_slice(source.on(right(world)).via(&context), &mut block)?;
        scope.put_slice(target.on(right(world)), &data).map(|()| 7)
    })?;
    data.fill(0);
    assert_eq!((value, &singles[..], &block), (7, &numbers[..40], &numbers));
    assert_eq!(*world.contents(target)?, numbers);
    Ok(())
}

fn a_scope_outwaits_an_error_and_a_panic(world: &World) -> Result<()> {
    let (region, numbers) = numbers(world)?;
    for panics in [false, true] {
        let mut buffer = [0; 1000];
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            world.scope::<()>(|scope| {
                for (index, part) in buffer.chunks_mut(100).enumerate() {
                    scope.get_slice(region.on(right(world)).slice(100 * index..), part)?;
                }
                if panics {
                    resume_unwind(Box::new(()));
                }
                Err(Error::new(ErrorKind::System, "the body's own"))
            })
        }));
        assert_eq!((outcome.is_err(), &buffer[..]), (panics, &numbers[..]));
        if let Ok(outcome) = outcome {
            refused(outcome, ErrorKind::System, &["the body's own"]);
        }
    }
    Ok(())
}
