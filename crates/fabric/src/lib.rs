//! isomem's network over libfabric, which is loaded at run time.
//!
//! This crate chooses a provider, and is an [`Endpoint`](isomem_net::Endpoint) for the protocol of `isomem-net`.
//!
//! ```no_run
//! use isomem_core::{Alone, PeState, Segment, Transport};
//! use isomem_fabric::{Fabric, Options, Reservations};
//! use std::sync::Arc;
//!
//! let memory = Arc::new(Reservations::new(1 << 30)?);
//! let fabric = Fabric::connect(&mut Alone, memory, &Options::default())?;
//! fabric.grow(Segment::WORLD, 4096)?;
//! fabric.announce(PeState::Left);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The `histogram` example is a whole job.

mod endpoint;
mod ofi;
mod setup;
#[doc(hidden)]
pub mod sys;

/// Why the network could not start, and what to install or set.
pub use isomem_core::process::Error as SetupError;
pub use isomem_net::{Host, Network, Reservations};
pub use setup::{Candidate, Fabric, Options, Survey};
