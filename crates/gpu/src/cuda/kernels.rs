//! The built-in kernels. They ship as PTX, which the driver compiles for its device and keeps in its cache.

use super::context::Context;
use super::driver::{call, failed};
use super::physical::MULTIMEM_ARCHITECTURE;
use crate::Result;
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
    /// Loads them all now: loading one later could wait for a kernel that is waiting for it.
    pub(super) fn load(context: &Context) -> Result<Self> {
        let load = |ptx: &str| {
            context.raw.load_module(Ptx::from_src(ptx)).map_err(failed("loading the kernels"))
        };
        let has_multimem = context.architecture >= MULTIMEM_ARCHITECTURE;
        let builtin = load(BUILTIN)?;
        let collective = load(if has_multimem { MULTIMEM_COLLECTIVE } else { COLLECTIVE })?;
        Ok(Self {
            apply: Kernel::load(&builtin, "isomem_apply")?,
            transfer: Kernel::load(&builtin, "isomem_transfer")?,
            relayed: Kernel::load(&builtin, "isomem_relayed")?,
            collective: Kernel::load(&collective, "isomem_collective")?,
        })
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
