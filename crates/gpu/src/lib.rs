//! Symmetric device memory for isomem, on Vulkan and CUDA.
//!
//! A [`Gpu`] allocates [`Region`]s collectively, and every PE's kernels can reach all parts of one. A [`Channel`]
//! ties a team to a queue: it has the signal pads, and runs the built-in collectives in the queue's order.
//! [`transport`] lets the host put, get and update device memory through core's `Transport`.
//!
//! Alone with core, this crate serves PEs on one machine. The `isomem` crate adds the other machines, through
//! [`Gpu::attach`] and [`Gpu::channel_with`].

mod backend;
mod channel;
mod collectives;
#[cfg(feature = "cuda")]
pub mod cuda;
mod error;
mod fd_passing;
mod gpu;
mod group;
mod guest;
mod heap;
mod launch;
pub mod layout;
#[cfg(any(feature = "cuda", feature = "vulkan"))]
mod machines;
mod number;
mod placement;
mod pool;
mod proxy_link;
mod region;
mod sharing;
mod status;
pub mod transport;
#[cfg(feature = "vulkan")]
pub mod vulkan;

pub use backend::{Description, Device};
pub use channel::{Channel, ChannelObserver, RingMemory};
pub use error::{Error, Result};
pub use gpu::{Gpu, Options};
pub use group::Group;
pub use heap::SEGMENT_LEN;
pub use launch::Algorithm;
pub use number::{Reducible, Reduction};
pub use placement::Placement;
pub use proxy_link::ProxyLink;
pub use region::{Region, View};
pub use sharing::Sharing;
