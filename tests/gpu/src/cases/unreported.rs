//! Work on the device fails, and the program returns from `main` with no call that could report it. The exit status must.

use std::time::Duration;

use isomem::gpu::{Channel, Device};
use isomem::{Compare, Result, Signal};

use super::Case;
use crate::rig::Rig;

pub fn cases<D: Device>() -> Vec<Case<D>> {
    cases![a_detached_put, a_dropped_channel, a_channel_that_is_never_dropped]
}

/// Starts a put that the device refuses, since no region lies there.
pub fn put_nowhere<D: Device>(rig: &Rig<D>) {
    // SAFETY: a GPU is open, and the region is only the target of an op.
    let nowhere = unsafe { isomem::raw::device_region::<u8>(&rig.world, 1 << 60, 1 << 16) };
    nowhere.on(rig.right()).put_owned(vec![1; 1 << 16]).detach();
}

/// A channel whose kernel has timed out, and which has not been finished since.
pub fn failed_channel<D: Device>(rig: &Rig<D>) -> Result<Channel<D>> {
    let (words, queue) = (rig.alloc::<u64>(2)?, rig.gpu.device().queue());
    let mut channel =
        rig.gpu.channel_with_timeout(&rig.world, queue, Duration::from_millis(500))?;
    channel.wait_until(&words, Compare::Ne, 0)?;
    channel.signal(channel.pe(), words.slice(1..)?, Signal::Set(1))?;
    words.mine().at(1).until(Compare::Eq, 1).wait().map(|_| channel)
}

fn a_detached_put<D: Device>(rig: &Rig<D>) -> Result<()> {
    put_nowhere(rig);
    println!("due: outside every device region");
    Ok(())
}

fn a_dropped_channel<D: Device>(rig: &Rig<D>) -> Result<()> {
    drop(failed_channel(rig)?);
    println!("due: a kernel timed out");
    Ok(())
}

fn a_channel_that_is_never_dropped<D: Device>(rig: &Rig<D>) -> Result<()> {
    std::mem::forget(failed_channel(rig)?);
    println!("due: a kernel timed out");
    Ok(())
}
