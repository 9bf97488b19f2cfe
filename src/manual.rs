//! The manual's Rust programs, as doctests. `cargo xtask test` checks that no page with one is missing here.

#[doc = include_str!("../README.md")]
struct Readme;

#[doc = include_str!("../docs/clusters.md")]
struct Clusters;

#[doc = include_str!("../docs/collectives.md")]
struct Collectives;

#[cfg(feature = "cuda")]
#[doc = include_str!("../docs/cuda.md")]
struct Cuda;

#[cfg(feature = "proxy")]
#[doc = include_str!("../docs/firmware.md")]
struct Firmware;

#[cfg(feature = "vulkan")]
#[doc = include_str!("../docs/gpus.md")]
struct Gpus;

#[doc = include_str!("../docs/guide.md")]
struct Guide;

#[doc = include_str!("../docs/messages.md")]
struct Messages;

#[doc = include_str!("../docs/network.md")]
struct Network;

#[doc = include_str!("../docs/recovery.md")]
struct Recovery;

#[cfg(feature = "vulkan")]
#[doc = include_str!("../docs/vulkan.md")]
struct Vulkan;
