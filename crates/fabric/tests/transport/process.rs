//! A forked child can do nothing with its copy of the transport, and start-up names what the process lacks.

use crate::job::{USER, add, at, job, options};
use isomem_core::{
    Alone, AtomicOp, AtomicType, ErrorKind, Membership, PeState, Segment, Transport,
};
use isomem_fabric::{Fabric, Reservations};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

#[test]
fn a_forked_child_refuses_every_call_and_leaves_its_parent_whole() {
    let [origin, target] = job();
    // This leaves a batch open, which the shortest path would extend.
    let frozen = target.host.freezer.lock();
    (0..100).for_each(|_| origin.send(USER, 1, &add(0, 1)).unwrap());
    // SAFETY: glibc's allocator works in a child, which takes no other lock.
    let child = unsafe { libc::fork() };
    if child == 0 {
        // SAFETY: these only end the child, now or after a deadline.
        unsafe { libc::alarm(60) };
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            assert!(!origin.try_update((USER, AtomicType::U64, AtomicOp::Add), 1, at(0), 1));
            origin.fence(USER);
            for outcome in [
                origin.send(USER, 1, &add(0, 1)),
                origin.get(1, 0, 8).map(drop),
                origin.quiet(USER),
                origin.grow(Segment::WORLD, 8),
                origin.clear(Segment::WORLD, 0..8),
            ] {
                assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Unsupported);
            }
            assert!(!origin.progress() && !origin.is_held_for(Duration::MAX));
            origin.park(origin.prepare_park(), Duration::MAX);
            origin.announce(PeState::Left);
            drop(origin);
        }));
        // SAFETY: as above.
        unsafe { libc::_exit(outcome.is_err().into()) };
    }
    drop(frozen);
    let mut status = -1;
    // SAFETY: the call only fills in the status.
    unsafe { libc::waitpid(child, &mut status, 0) };
    assert_eq!(status, 0);
    origin.send(USER, 1, &add(0, 1)).unwrap();
    origin.quiet(USER).unwrap();
    assert_eq!((target.word(0), target.state(0)), (101, PeState::Running));
}

/// Limits hold for a whole process, so the test runs again in one of its own for each.
#[test]
fn start_up_says_that_descriptors_are_short() {
    const SPARE: &str = "SPARE_DESCRIPTORS";
    let Ok(spare) = std::env::var(SPARE) else {
        let connects = |spare: u32| {
            let mut test = Command::new(std::env::current_exe().unwrap());
            test.args(["start_up_says_that_descriptors_are_short", "--nocapture"]);
            let output = test.env(SPARE, spare.to_string()).output().unwrap();
            assert!(output.status.success(), "with {spare} spare descriptors: {output:?}");
            String::from_utf8_lossy(&output.stdout).contains("connected")
        };
        let connected = [0, 1, 4, 9, 64].map(connects);
        return assert_eq!((connected[0], connected[4]), (false, true));
    };
    let lowest_free = std::os::fd::AsRawFd::as_raw_fd(&std::fs::File::open("/").unwrap());
    let current = Some(lowest_free as u64 + spare.parse::<u64>().unwrap());
    setrlimit(Resource::Nofile, Rlimit { current, ..getrlimit(Resource::Nofile) }).unwrap();
    match Fabric::connect(&mut Alone, Arc::new(Reservations::new(8).unwrap()), &options()) {
        Ok(_) => println!("connected"),
        Err(error) => assert!(error.to_string().contains("out of file descriptors"), "{error}"),
    }
}

#[test]
fn start_up_says_that_its_thread_cannot_start() {
    const STACK: &str = "RUST_MIN_STACK";
    let too_large = (1u64 << 60).to_string();
    if std::env::var(STACK).as_ref() != Ok(&too_large) {
        let mut test = Command::new(std::env::current_exe().unwrap());
        test.args(["start_up_says_that_its_thread_cannot_start", "--test-threads=1"]);
        let output = test.env(STACK, too_large).output().unwrap();
        return assert!(String::from_utf8_lossy(&output.stdout).contains("1 passed"), "{output:?}");
    }
    let outcome = Fabric::connect(&mut Alone, Arc::new(Reservations::new(8).unwrap()), &options());
    let message = outcome.err().expect("it must fail").to_string();
    assert!(message.contains("thread") && message.contains("ulimit -u"), "{message}");
}
