//! The cases that only Vulkan has: users' shaders, and devices that the caller brings.

mod atomics;
mod collectives;
mod halves;
mod memory_model;
mod nonblocking;
mod own_device;
mod planted;
mod transfers;
mod waits;
mod wrapper;

use isomem::Result;
use isomem::gpu::vulkan::{Shader, Vulkan};

use super::Case;
use crate::backends::Tested;

type Rig = crate::rig::Rig<Vulkan>;
type Channel = isomem::gpu::Channel<Vulkan>;

/// The invocations of a workgroup: on lavapipe, some whole subgroups and a part of one.
const GROUP: usize = 20;

impl Tested for Vulkan {
    fn own_cases() -> Vec<Case<Self>> {
        let modules = [
            transfers::cases(),
            nonblocking::cases(),
            atomics::cases(),
            collectives::cases(),
            halves::cases(),
            waits::cases(),
            own_device::cases(),
            memory_model::cases(),
            planted::cases(),
        ];
        modules.into_iter().flatten().collect()
    }
}

/// The shader of a `.comp` file in this folder. A process builds it once.
macro_rules! shader {
    ($rig:expr, $name:literal) => {{
        static SHADER: std::sync::OnceLock<isomem::gpu::vulkan::Shader> =
            std::sync::OnceLock::new();
        SHADER.get_or_init(|| super::load($rig, include_bytes!(concat!($name, ".spv"))).unwrap())
    }};
}
use shader;

fn load(rig: &Rig, spirv: &[u8]) -> Result<Shader> {
    // SAFETY: codegen has validated the shaders of this folder.
    Ok(unsafe { Shader::new(rig.gpu.device(), spirv, GROUP as u32, &[]) }?)
}

/// Two 32-bit push constants.
fn pair(first: usize, second: usize) -> u64 {
    u64::from(first as u32) | (second as u64) << 32
}
