//! The proxy stays awake for work that the caller puts on the stream itself.

use isomem::gpu::Error;
use isomem::gpu::cuda::Cuda;
use isomem::gpu::cuda::cudarc::driver::sys::{CUgraphInstantiate_flags_enum, CUstreamCaptureMode};
use isomem::{Result, Signal};

use super::{Case, Rig};
use crate::cases::proxied::{expect_awake, wait_for_sleep};

pub fn cases() -> Vec<Case<Cuda>> {
    cases![the_proxy_is_awake_for_launches_and_replays]
}

fn the_proxy_is_awake_for_launches_and_replays(rig: &Rig) -> Result<()> {
    let (mut channel, word) = (rig.channel()?, rig.alloc::<u64>(1)?);
    let proxy = &channel.proxy().expect("the channel has a proxy").clone();
    wait_for_sleep(proxy);
    let mut stream = None;
    expect_awake(proxy, || {
        stream = Some(channel.stream().clone());
        Ok(())
    })?;

    let (stream, mode) = (stream.unwrap(), CUstreamCaptureMode::CU_STREAM_CAPTURE_MODE_GLOBAL);
    stream.begin_capture(mode).map_err(Error::from)?;
    channel.signal(rig.right(), &word, Signal::Add(1))?;
    let graph = stream.end_capture(CUgraphInstantiate_flags_enum(0)).map_err(Error::from)?.unwrap();
    channel.finish()?;
    wait_for_sleep(proxy);
    // No call of the library tells of these replays, or of their end.
    expect_awake(proxy, || Ok(graph.launch().map_err(Error::from)?))?;
    wait_for_sleep(proxy);
    channel.finish()?;
    rig.world.barrier()
}
