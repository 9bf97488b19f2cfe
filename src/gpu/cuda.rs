//! The CUDA backend. The driver is loaded at run time, and kernels include `isomem.cuh`.

pub use isomem_gpu::cuda::*;

use super::{Channel, Gpu};
use crate::error::Result;
use crate::team::Team;
use zerocopy::{Immutable, IntoBytes};

impl Gpu<Cuda> {
    /// Runs `kernel` on every member of `team`, between two `finish`es of its `channel`. It is collective.
    ///
    /// The members that are threads with one context share one launch, in which all their blocks run at once.
    ///
    /// # Safety
    /// Every member passes the same kernel, and it is a valid program with these `arguments`.
    pub unsafe fn launch_together<A: IntoBytes + Immutable>(
        &self,
        team: &Team,
        channel: &mut Channel<Cuda>,
        kernel: Together<'_>,
        arguments: &A,
    ) -> Result<()> {
        // SAFETY: the caller's promise.
        self.on(team, "launch_together", |members| unsafe {
            channel.launch_together(members, kernel, arguments)
        })
    }
}
