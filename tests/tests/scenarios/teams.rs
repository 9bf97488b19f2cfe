//! Teams in jobs of threads, where a test can hold one PE at an exact point.

use isomem::{ErrorKind, Setup, SharedTransport, Sum, World};
use isomem_core::{Admission, Completion, ContextId, Op, QuietScope, Result, Segment};
use isomem_core::{Transport, Window};
use isomem_tests::{Deadline, forward_to_inner, refused};
use std::sync::atomic::{AtomicIsize, Ordering};
use std::sync::{Arc, Barrier, Once};
use std::task::Poll;
use std::thread;
use std::time::Duration;

/// Loses the messages of PE 1 while `allowance` is used up.
struct Muffled {
    inner: SharedTransport,
    allowance: Arc<AtomicIsize>,
}

// SAFETY: only ops that have no reply and borrow nothing are lost.
unsafe impl Transport for Muffled {
    forward_to_inner!(pe, size, machine, progress, prepare_park, park, wake, local, grow, clear);
    forward_to_inner!(= inject_limit() -> usize);
    forward_to_inner!(= fence(context: ContextId) -> ());
    forward_to_inner!(= flush(scope: QuietScope) -> u64);
    forward_to_inner!(= poll_quiet(scope: QuietScope, mark: u64) -> Poll<Result<()>>);
    forward_to_inner!(= direct(pe: usize, segment: Segment) -> Option<Window<'_>>);

    fn inject(&self, context: ContextId, pe: usize, op: &Op<'_>) -> Result<Admission> {
        if self.pe() == 1 && self.allowance.fetch_sub(1, Ordering::Relaxed) <= 0 {
            return Ok(Admission::Accepted);
        }
        self.inner.inject(context, pe, op)
    }

    unsafe fn start(
        &self,
        _: ContextId,
        _: usize,
        _: &Op<'_>,
        _: Window<'_>,
        _: &Completion,
    ) -> Result<Admission> {
        unreachable!("collectives only inject")
    }
}

impl isomem_core::Membership for Muffled {
    forward_to_inner!(membership);
}

/// PE 1 falls silent ever later in a split. When it is the last message that is lost, only PE 0 times out.
#[test]
fn a_split_that_times_out_on_one_member_leaves_nobody_waiting() {
    let _deadline = Deadline::new("a split that times out");
    for messages in 0.. {
        let (allowance, both) = (Arc::new(AtomicIsize::new(isize::MAX)), Barrier::new(2));
        let shared = allowance.clone();
        let muffle = move |inner| Arc::new(Muffled { inner, allowance: shared.clone() }) as _;
        // SAFETY: the wrapper passes on only the ops that it is given.
        let got_teams = unsafe { Setup::new().layer(muffle) }.threads(2, |world| {
            let parent = world.split_strided(0, 1, 2)?.unwrap();
            both.wait();
            allowance.store(messages, Ordering::Relaxed);
            both.wait();
            let limit = if world.pe() == 0 { Duration::from_millis(50) } else { Duration::MAX };
            let teams = parent.with_timeout(limit).split_2d(2);
            both.wait();
            allowance.store(isize::MAX, Ordering::Relaxed);
            both.wait();
            if let Ok((row, _)) = &teams {
                assert_eq!(refused(row.sync(), ErrorKind::Poisoned, &["gave up"]).pe(), Some(0));
            }
            // PE 0 stays in the job, so that only the split's own word can end the wait.
            both.wait();
            Ok(teams.is_ok())
        });
        if got_teams.unwrap() == [false, true] {
            return;
        }
    }
}

/// PE 1 fails with its last message of a split lost, so that only one of the others gets their column.
#[test]
fn a_split_that_fails_on_one_member_names_the_cause_on_the_new_team() {
    let _deadline = Deadline::new("a split that fails");
    let (allowance, survivors) = (Arc::new(AtomicIsize::new(isize::MAX)), Barrier::new(2));
    let (shared, columns) = (allowance.clone(), AtomicIsize::new(0));
    let muffle = move |inner| Arc::new(Muffled { inner, allowance: shared.clone() }) as _;
    // SAFETY: the wrapper passes on only the ops that it is given.
    let setup = unsafe { Setup::new().layer(muffle) }.setting("ISOMEM_TRANSPORT", "shmem");
    let outcome = setup.threads(3, |world| {
        let before = allowance.load(Ordering::Relaxed);
        let _counted = world.split_2d(2)?;
        if world.pe() == 1 {
            allowance.store(before - allowance.load(Ordering::Relaxed) - 1, Ordering::Relaxed);
            let _teams = world.split_2d(2)?;
            return Err(isomem::Error::new(ErrorKind::System, "on purpose"));
        }
        let error = world.split_2d(2).and_then(|(_, column)| {
            columns.fetch_add(1, Ordering::Relaxed);
            column.sync()
        });
        // Both stay in the job, so that only the split's own word can end the wait.
        survivors.wait();
        assert_eq!(refused(error, ErrorKind::PeerFailed, &[]).pe(), Some(1));
        Ok(())
    });
    refused(outcome, ErrorKind::System, &["on purpose"]);
    assert_eq!(columns.into_inner(), 1);
}

#[test]
fn a_member_that_leaves_in_mid_collective_ends_the_others_wait() {
    let _deadline = Deadline::new("leaving in mid-collective");
    let (inside, reported) = (Barrier::new(3), Barrier::new(2));
    let member = |world: World| {
        let (team, once) = (world.split_strided(0, 1, 2)?.unwrap(), Once::new());
        // Each has its share of the sum by now, and PE 1 keeps its own back.
        let stall = || {
            inside.wait();
            reported.wait();
        };
        let add = |a: u32, b: u32| {
            once.call_once(|| {
                if world.pe() == 1 {
                    stall()
                }
            });
            a + b
        };
        thread::scope(|scope| {
            scope.spawn(|| {
                inside.wait();
                let other =
                    if world.pe() == 1 { world.clone().finalize() } else { world.barrier() };
                refused(other, ErrorKind::Mismatch, &["finalize", "barrier"]);
            });
            let sum = team.allreduce(vec![1; 10_000], add);
            if world.pe() == 0 {
                reported.wait();
                refused(sum, ErrorKind::PeerLeft, &["PE 1 has left"]);
            }
        });
        Ok(())
    };
    isomem::threads(2, member).unwrap();
}

#[test]
fn a_subset_does_not_wait_for_a_member_that_has_left() {
    let _deadline = Deadline::new("a subset that lacks a member");
    let member = |world: World| {
        if world.pe() != 1 {
            refused(world.subset(2, -1, 3), ErrorKind::PeerLeft, &["PE 1"]);
        }
        Ok(())
    };
    isomem::threads(3, member).unwrap();
}

#[test]
fn thousands_of_teams_live_at_once() {
    let _deadline = Deadline::new("thousands of teams");
    let member = |world: World| {
        let teams: Vec<_> =
            (0..2000).map(|_| world.split_strided(0, 1, 2).unwrap().unwrap()).collect();
        teams.iter().try_for_each(|team| team.allreduce([1], Sum).map(|sum| assert_eq!(sum, [2])))
    };
    isomem::threads(2, member).unwrap();
}

#[test]
fn a_context_of_another_job_is_refused() {
    let foreign = isomem::threads(1, |world| Ok(world.context())).unwrap().remove(0);
    let member = |world: World| {
        let region = world.alloc::<u64>(2)?;
        let view = region.via(&foreign);
        for outcome in [
            view.at(0, 0).put(1).map(drop),
            view.at(0, 0).fetch_add(1).wait().map(drop),
            view.at_all(1).add(1).map(drop),
            view.at_all(1).swap(1).wait().map(drop),
            view.put_all([1, 1]).map(drop),
            region.on(1).via(&foreign).get().wait().map(drop),
        ] {
            refused(outcome, ErrorKind::InvalidArgument, &["context", "another job"]);
        }
        assert_eq!(*world.unshare(region)?, [0, 0]);
        Ok(())
    };
    isomem::threads(2, member).unwrap();
}
