//! The host's side of reverse offload: a proxy thread that carries out the commands of devices.
//!
//! A device is anything that shares memory with this process and runs [`isomem_core::ring::Client`], or speaks
//! its layout: firmware, a kernel, or another thread.
//!
//! ```
//! use isomem::proxy::{DeviceMemory, HostBoard, RingSetup};
//! use isomem::proxy::device::{Client, Region};
//!
//! # isomem::threads(2, |world| {
//! let counters = world.alloc::<u64>(1)?;
//! let ring = RingSetup::new(DeviceMemory::anonymous(64 << 10)?, 256).region(counters.view()).attach(&world)?;
//!
//! // This thread plays the device. It knows the region as its first grant.
//! let client = Client::new(ring.words(), HostBoard::new(&ring)).unwrap();
//! client.post(Region::<u64>::granted(0).at(0, 0).add(1)).unwrap();
//!
//! ring.close()?;
//! world.barrier()?;
//! assert_eq!(counters.at(0, 0).load().wait()?, 2);
//! # Ok(()) }).unwrap();
//! ```

mod collectives;
mod copier;
mod grant;
mod memory;
mod ring;
mod served_ring;
mod server;
mod setup;
mod streams;

/// The device's side, as `isomem-core` has it.
pub use isomem_core::ring as device;
pub use memory::DeviceMemory;
pub use ring::{HostBoard, Ring};
pub use setup::RingSetup;
