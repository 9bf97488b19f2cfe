//! Failures in a job of threads.

use crate::{completes, scenario};
use isomem::{Compare, Error, ErrorKind, Result, World};
use isomem_tests::{Deadline, Unruly, refused};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::time::Duration;

/// PE 1 runs `fault` while the others wait in a barrier. Returns what the job ends with.
fn with_fault(fault: fn() -> Result<()>) -> std::thread::Result<Result<Vec<()>>> {
    let (_deadline, blamed) = (Deadline::new("a job of threads"), Mutex::new(Vec::new()));
    let outcome = catch_unwind(AssertUnwindSafe(|| {
        isomem::threads(3, |world| match world.pe() {
            1 => fault(),
            _ => world.barrier().inspect_err(|error| blamed.lock().unwrap().push(error.pe())),
        })
    }));
    assert_eq!(*blamed.lock().unwrap(), [Some(1); 2]);
    outcome
}

#[test]
fn the_first_error_is_returned() {
    let outcome = with_fault(|| Err(Error::new(ErrorKind::System, "on purpose")));
    refused(outcome.unwrap(), ErrorKind::System, &["on purpose"]);
}

#[test]
fn the_first_panic_goes_on() {
    let panic = with_fault(|| panic!("on purpose")).unwrap_err();
    assert_eq!(panic.downcast_ref(), Some(&"on purpose"));
}

#[test]
fn an_early_return_is_an_error_for_the_others() {
    let error = with_fault(|| Ok(())).unwrap().unwrap_err();
    assert!(error.to_string().contains("PE 1"), "{error}");
}

/// In a process of its own, since the threads of later tests would count as its helpers.
#[test]
fn a_wait_ends_once_nobody_could_write_its_word() {
    completes(3, scenario(1, "deserted-thread"));
}

/// PE 0 answers and leaves while PE 1 is not looking. With some seeds, the transport then pushes back PE 1's
/// acknowledgement.
#[test]
fn a_subset_forms_although_its_first_member_has_left_since() {
    let pe = |world: World| {
        let go = world.alloc::<u64>(1)?;
        if world.pe() == 0 {
            go.mine().at(0).until(Compare::Eq, 1).wait()?;
        } else if world.pe() == 1 {
            let hasty = world.with_timeout(Duration::from_millis(10));
            refused(hasty.subset(0, 1, 2), ErrorKind::Timeout, &["subset"]);
            go.at(0, 0).store(1)?.wait()?;
            std::thread::sleep(Duration::from_millis(40));
        } else {
            return Ok(());
        }
        world.subset(0, 1, 2).map(drop)
    };
    for seed in 0..40 {
        let _deadline = Deadline::new("a job of threads");
        Unruly::seeded(seed).setup().threads(3, pe).unwrap();
    }
}

#[test]
fn a_job_needs_a_pe() {
    refused(isomem::threads(0, |_| Ok(())), ErrorKind::InvalidArgument, &["0"]);
}
