//! The cases that only CUDA has: users' kernels, streams and graphs. The kernels are in `cuda/cases.cu`.

mod atomics;
mod collectives;
mod failures;
mod grids;
mod proxied;
mod streams;
mod transfers;

use std::collections::BTreeMap;
use std::sync::OnceLock;

use isomem::gpu::Error;
use isomem::gpu::cuda::Cuda;
use isomem::gpu::cuda::cudarc::driver::{CudaFunction, LaunchConfig, PushKernelArg};

use super::Case;
use crate::backends::Tested;

type Rig = crate::rig::Rig<Cuda>;
type Channel = isomem::gpu::Channel<Cuda>;

/// A block has two dimensions, and a warp that is not full.
const BLOCK: (u32, u32, u32) = (20, 2, 1);
const THREADS: usize = 40;

impl Tested for Cuda {
    fn own_cases() -> Vec<Case<Self>> {
        let modules = [
            transfers::cases(),
            atomics::cases(),
            collectives::cases(),
            grids::cases(),
            streams::cases(),
            proxied::cases(),
            failures::cases(),
        ];
        modules.into_iter().flatten().collect()
    }
}

/// A kernel of `cases.cu`. The first call loads all, before any of them waits.
fn kernel(rig: &Rig, name: &str) -> Kernel {
    const NAMES: &str = "atomics contend misuse multimem nonblocking pass_on proxied rotate \
        rotate_together select transfer";
    static FUNCTIONS: OnceLock<BTreeMap<&str, CudaFunction>> = OnceLock::new();
    let load = || {
        let module = crate::cuda_module::load(rig.gpu.device());
        let function = |name| (name, module.load_function(&format!("case_{name}")).unwrap());
        NAMES.split(' ').map(function).collect()
    };
    Kernel(&FUNCTIONS.get_or_init(load)[name])
}

#[derive(Clone, Copy)]
struct Kernel(&'static CudaFunction);

impl Kernel {
    /// The caller finishes the channel before it drops the regions, whose `tables` these are.
    fn launch(
        self,
        channel: &Channel,
        blocks: usize,
        tables: &[u64],
        numbers: &[u64],
    ) -> Result<(), Error> {
        let shape =
            LaunchConfig { grid_dim: (blocks as u32, 1, 1), block_dim: BLOCK, shared_mem_bytes: 0 };
        // SAFETY: each case gives its kernel the regions that it asks for.
        unsafe {
            channel
                .stream()
                .launch_builder(self.0)
                .arg(&trial(channel, tables, numbers))
                .launch(shape)?
        };
        Ok(())
    }
}

/// The kernels' `Trial`.
fn trial(channel: &Channel, tables: &[u64], numbers: &[u64]) -> [u64; 8] {
    let mut words = [channel.table(), 0, 0, 0, 0, 0, 0, 0];
    words[1..][..tables.len()].copy_from_slice(tables);
    words[4..][..numbers.len()].copy_from_slice(numbers);
    words
}
