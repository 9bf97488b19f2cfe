//! isomem's [`Transport`](isomem_core::Transport) over libfabric, which is loaded at run time.
//!
//! Small ops are batched per target and applied there by core's executor. Large ones are native
//! RMA. A thread serves peers while the program computes, and notices when one has gone.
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

mod engine;
mod exposed;
mod host;
mod link;
mod lock;
mod ofi;
mod order;
mod port;
mod progress;
mod roster;
mod setup;
mod transport;
mod wire;

pub use host::{Host, Reservations};
pub use setup::{Candidate, Options, SetupError};
pub use transport::Fabric;

// For the `isomem` crate and command.
#[doc(hidden)]
pub use {port::Batches, setup::Survey};
