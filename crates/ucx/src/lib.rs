//! isomem's network over [UCX](https://openucx.org/) 1.13 or later, which is loaded at run time.
//!
//! This crate is an [`Endpoint`](isomem_net::Endpoint) for the protocol of `isomem-net`. Packets are UCP's active messages, and
//! on an RDMA network large transfers are its RMA.
//!
//! ```no_run
//! use isomem_core::{Alone, PeState};
//! use isomem_net::{Network, Reservations, Settings};
//! use std::{sync::Arc, time::Duration};
//!
//! let memory = Arc::new(Reservations::new(1 << 30)?);
//! let settings = Settings { peer_timeout: Duration::from_secs(20), nic_atomics: false };
//! let options = isomem_ucx::Options::default();
//! let network = Network::connect(&mut Alone, memory, settings, |startup| isomem_ucx::open(startup, options))?;
//! network.announce(PeState::Left);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[allow(
    dead_code,
    non_camel_case_types,
    unsafe_op_in_unsafe_fn,
    clippy::all,
    clippy::undocumented_unsafe_blocks
)]
mod bindings;
mod endpoint;
mod library;
mod matching;
mod request;
mod setup;
mod worker;

pub use setup::{Options, open, survey};
