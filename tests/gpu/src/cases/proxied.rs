//! The proxy stays awake for a kernel, which could not wake it, and sleeps once the queue is idle.

use std::thread;
use std::time::Duration;

use isomem::gpu::{Device, ProxyLink};
use isomem::{Compare, Result};

use super::Case;
use crate::rig::Rig;

pub fn cases<D: Device>() -> Vec<Case<D>> {
    cases![the_proxy_is_awake_for_a_queued_kernel]
}

const SAMPLE: Duration = Duration::from_millis(1);

/// It blocks until the case's deadline if the proxy never sleeps.
pub fn wait_for_sleep(proxy: &ProxyLink) {
    while !proxy.is_asleep() {
        thread::sleep(SAMPLE);
    }
}

/// Asserts that the proxy comes to stay awake after `cause`.
///
/// An idle proxy is up for microseconds between its sleeps, so only one that stays up passes many samples in a row.
/// `cause` is repeated, since on a busy machine its effect may be over before such a run is.
#[track_caller]
pub fn expect_awake(proxy: &ProxyLink, mut cause: impl FnMut() -> Result<()>) -> Result<()> {
    let is_awake = |_| {
        thread::sleep(SAMPLE);
        !proxy.is_asleep()
    };
    for _ in 0..40 {
        cause()?;
        if (0..50).any(|_| (0..50).all(is_awake)) {
            return Ok(());
        }
    }
    panic!("the proxy keeps going to sleep");
}

fn the_proxy_is_awake_for_a_queued_kernel<D: Device>(rig: &Rig<D>) -> Result<()> {
    let (mut channel, word) = (rig.channel()?, rig.alloc::<u64>(1)?);
    let proxy = &channel.proxy().expect("the channel has a proxy").clone();
    wait_for_sleep(proxy);
    expect_awake(proxy, || Ok(channel.wait_until(&word, Compare::Eq, 1)?))?;
    thread::scope(|scope| {
        let watcher = scope.spawn(|| {
            // By then, only the blocked `finish` or the kernel itself can be what keeps the proxy awake.
            thread::sleep(ProxyLink::LINGER);
            let awake = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
                expect_awake(proxy, || Ok(()))
            }));
            word.mine().put(&[1])?.wait()?;
            awake.unwrap()
        });
        channel.finish()?;
        watcher.join().unwrap()
    })?;
    wait_for_sleep(proxy);
    Ok(())
}
