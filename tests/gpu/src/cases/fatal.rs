//! The last PE goes while the others' kernels wait for it. Each survivor gets an error that names it.

use std::time::Duration;

use isomem::gpu::{Channel, Device, Error};
use isomem::{Compare, ErrorKind, Result, Sum};
use rustix::process::{Signal, getpid, kill_process};

use super::Case;
use crate::rig::{Rig, refused};

pub fn cases<D: Device>() -> Vec<Case<D>> {
    cases![
        killed_before_an_allreduce,
        killed_before_a_signal,
        gone_before_a_barrier,
        a_region_outlasts_main
    ]
}

/// Long enough for the others to be waiting, as a rule.
const A_WHILE: Duration = Duration::from_millis(300);

/// Runs `wait` on all but the last PE, which is killed if the error is due to be [`ErrorKind::PeerFailed`], and
/// else leaves.
pub fn survive<D: Device>(
    rig: &Rig<D>,
    channel: &mut Channel<D>,
    due: ErrorKind,
    wait: impl FnOnce(&mut Channel<D>) -> Result<(), Error>,
) -> Result<()> {
    let last = rig.world.size() - 1;
    rig.world.barrier()?;
    if rig.world.pe() == last {
        std::thread::sleep(A_WHILE);
        if due == ErrorKind::PeerFailed {
            kill_process(getpid(), Signal::KILL).expect("a process may kill itself");
        }
        return Ok(());
    }
    let outcome = wait(channel).and_then(|()| channel.finish());
    let error = refused(outcome, due, &[&format!("PE {last}")]);
    assert_eq!(error.pe(), Some(last), "{error}");
    println!("PE {} noticed: {error}", rig.world.pe());
    Ok(())
}

fn killed_before_an_allreduce<D: Device>(rig: &Rig<D>) -> Result<()> {
    let (mut channel, values) = (rig.channel()?, rig.alloc::<f32>(100_003)?);
    survive(rig, &mut channel, ErrorKind::PeerFailed, |channel| {
        channel.allreduce(&values, &values, Sum)
    })
}

fn killed_before_a_signal<D: Device>(rig: &Rig<D>) -> Result<()> {
    let (mut channel, word) = (rig.channel()?, rig.alloc::<u64>(1)?);
    survive(rig, &mut channel, ErrorKind::PeerFailed, |channel| {
        channel.wait_until(&word, Compare::Ne, 0)
    })
}

fn gone_before_a_barrier<D: Device>(rig: &Rig<D>) -> Result<()> {
    survive(rig, &mut rig.channel()?, ErrorKind::PeerLeft, Channel::barrier)
}

/// The last PE drops its region and its GPU, and returns from `main`. Until the others leave too, they can read its part.
fn a_region_outlasts_main<D: Device>(rig: &Rig<D>) -> Result<()> {
    let (me, size) = rig.place();
    let region = rig.holding(&[40 + me as u64])?;
    if me == size - 1 {
        // It stands for a handler that the driver has added since it was opened, and after which the device is of no use.
        extern "C" fn shut_down() {
            // SAFETY: the process is exiting anyway.
            unsafe { libc::_exit(0) }
        }
        // SAFETY: the handler may run at any time.
        unsafe { libc::atexit(shut_down) };
    } else {
        std::thread::sleep(3 * A_WHILE);
        assert_eq!(region.at(size - 1, 0).get().wait()?, 39 + size as u64);
        assert_eq!(region.at(size - 1, 0).fetch_add(0).wait()?, 39 + size as u64);
        println!("PE {me} noticed nothing: it has read from a PE that returned from main");
    }
    Ok(())
}
