//! The GPU backends that this build has.

use anyhow::{Result, ensure};
use isomem::World;

use crate::bench::gpu::Report;

pub struct Backend {
    pub name: &'static str,
    /// A line for each device, or why there is none.
    pub devices: fn() -> Result<Vec<String>>,
    /// Its second argument says what the PEs are.
    pub measure: fn(&World, &'static str) -> Result<Report>,
}

const BACKENDS: &[Backend] = &[
    #[cfg(feature = "cuda")]
    Backend::of::<isomem::gpu::cuda::Cuda>(),
    #[cfg(feature = "vulkan")]
    Backend::of::<isomem::gpu::vulkan::Vulkan>(),
];

pub fn all() -> Result<&'static [Backend]> {
    ensure!(cfg!(feature = "gpu"), "this build has neither the feature `cuda` nor `vulkan`");
    Ok(BACKENDS)
}

pub fn kind(is_hardware: bool) -> &'static str {
    if is_hardware { "a GPU" } else { "software, not a GPU" }
}

#[cfg(feature = "gpu")]
impl Backend {
    const fn of<D: isomem::gpu::Device>() -> Self {
        Self {
            name: D::BACKEND,
            devices: || Ok(D::list()?.iter().map(describe).collect()),
            measure: crate::bench::gpu::measure::<D>,
        }
    }
}

#[cfg(feature = "gpu")]
fn describe(device: &isomem::gpu::Description) -> String {
    let gib = device.memory as f64 / f64::from(1 << 30);
    let multicast = if device.has_multicast { ", multicast" } else { "" };
    format!("{} ({}), {gib:.1} GiB{multicast}", device.name, kind(device.is_hardware))
}
