//! The built-in kernels. They ship as PTX, which the driver compiles for its device and keeps in its cache.

use super::context::Context;
use super::driver::{call, failed};
use super::physical::MULTIMEM_ARCHITECTURE;
use crate::Result;
use crate::layout::cuda::{Arguments, Task};
use cudarc::driver::{CudaFunction, CudaModule, CudaStream};
use cudarc::nvrtc::Ptx;
use std::sync::Arc;
use zerocopy::{Immutable, IntoBytes};

const BUILTIN: &str = include_str!("kernels/builtin.sm_80.ptx");
const COLLECTIVE: &str = include_str!("kernels/collective.sm_80.ptx");
const MULTIMEM_COLLECTIVE: &str = include_str!("kernels/collective.sm_90.ptx");

pub(super) struct Kernels {
    pub(super) apply: Kernel,
    pub(super) transfer: Kernel,
    pub(super) relayed: Kernel,
    pub(super) collective: Kernel,
}

impl Kernels {
    /// Loads them all now, and launches each on `stream` with nothing to do. Loading is lazy, so a first launch may
    /// wait for running kernels, and later one of those could be waiting for that launch.
    pub(super) fn load(context: &Context, stream: &CudaStream) -> Result<Self> {
        let load = |ptx: &str| {
            context.raw.load_module(Ptx::from_src(ptx)).map_err(failed("loading the kernels"))
        };
        let has_multimem = context.architecture >= MULTIMEM_ARCHITECTURE;
        let builtin = load(BUILTIN)?;
        let collective = load(if has_multimem { MULTIMEM_COLLECTIVE } else { COLLECTIVE })?;
        let kernels = Self {
            apply: Kernel::load(&builtin, "isomem_apply")?,
            transfer: Kernel::load(&builtin, "isomem_transfer")?,
            relayed: Kernel::load(&builtin, "isomem_relayed")?,
            collective: Kernel::load(&collective, "isomem_collective")?,
        };
        let nothing = Arguments { task: Task::Nothing as u32, ..Arguments::default() };
        // SAFETY: these are their parameters, and name no memory.
        unsafe {
            let launched = kernels.apply.launch(stream, (1, 1), &[0_u64; 2]).and_then(|()| {
                [&kernels.transfer, &kernels.relayed, &kernels.collective]
                    .iter()
                    .try_for_each(|kernel| kernel.launch(stream, (1, 1), &nothing))
            });
            launched.and(call!(cuStreamSynchronize(stream.cu_stream())))?;
        }
        Ok(kernels)
    }
}

pub(super) struct Kernel {
    function: CudaFunction,
    /// Its launch bound.
    pub(super) threads: u32,
}

impl Kernel {
    fn load(module: &Arc<CudaModule>, name: &str) -> Result<Self> {
        let function = module.load_function(name).map_err(failed("cuModuleGetFunction"))?;
        let threads = function.max_threads_per_block().map_err(failed("cuFuncGetAttribute"))?;
        Ok(Self { function, threads: threads as u32 })
    }

    /// # Safety
    /// The context is current, `parameter` is the kernel's only one, and all that it names is kept until the end.
    pub(super) unsafe fn launch(
        &self,
        stream: &CudaStream,
        (blocks, threads): (u32, u32),
        parameter: &(impl IntoBytes + Immutable),
    ) -> Result<()> {
        let (function, stream) = (self.function.cu_function(), stream.cu_stream());
        let mut parameters = [parameter.as_bytes().as_ptr().cast_mut().cast()];
        let (list, extra) = (parameters.as_mut_ptr(), std::ptr::null_mut());
        // SAFETY: the caller's promise. The driver copies the parameter before it returns.
        unsafe {
            call!(cuLaunchKernel(function, blocks, 1, 1, threads, 1, 1, 0, stream, list, extra))
        }
    }
}
