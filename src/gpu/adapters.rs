//! What the GPU crate needs of a job: a team as its `Group`, and an observer of each channel.

use crate::runtime::{Awaited, Call, Runtime, Site, WaitGuard, WaitPolicy, WaitTarget};
use crate::team::Team;
use std::panic::Location;
use std::sync::Arc;
use std::time::Duration;

pub(super) struct Members<'a>(pub(super) &'a Team);

impl isomem_gpu::Group for Members<'_> {
    fn rank(&self) -> usize {
        self.0.pe()
    }

    fn size(&self) -> usize {
        self.0.size()
    }

    fn all_gather(&mut self, mine: &[u8], all: &mut [u8]) -> isomem_gpu::Result<()> {
        self.0.all_gather(mine, all).map(drop).map_err(Into::into)
    }
}

/// Shows a channel's waits in stall reports, and keeps the failure of a channel that is dropped.
pub(super) struct Observer {
    pub(super) runtime: Arc<Runtime>,
    pub(super) awaited: Awaited,
}

impl isomem_gpu::ChannelObserver for Observer {
    fn around_finish(
        &self,
        site: &'static Location<'static>,
        wait: &mut dyn FnMut() -> isomem_gpu::Result<()>,
    ) -> isomem_gpu::Result<()> {
        let call = Call { name: "finish of a device channel", site: Site(Some(site)) };
        let target = WaitTarget { call, awaited: self.awaited.clone() };
        let guard =
            WaitGuard::watched(&self.runtime, &target, WaitPolicy::Interruptible, Duration::ZERO);
        wait().map_err(|error| guard.explain(error.into()).into())
    }

    fn unreported(&self, error: isomem_gpu::Error) {
        keep_channel_error(&self.runtime, error);
    }
}

/// Has the next quiet, or else the exit status, report a failure that no `finish` has.
pub(super) fn keep_channel_error(runtime: &Runtime, error: isomem_gpu::Error) {
    runtime.keep_error(None, crate::error::Error::from(error).during("a device channel"));
}
