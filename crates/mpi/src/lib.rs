//! isomem's network over MPI, which is loaded at run time: MPICH and the libraries that share its binary interface, or Open MPI.
//!
//! This crate is an [`Endpoint`](isomem_net::Endpoint) for the protocol of `isomem-net`, and a
//! [`Bootstrap`](isomem_core::Bootstrap). It uses only two-sided calls, on communicators of its own. It initializes MPI unless
//! the program has.
//!
//! ```no_run
//! use isomem_core::PeState;
//! use isomem_mpi::{Mpi, MpiWorld};
//! use isomem_net::{Network, Reservations, Settings};
//! use std::{sync::Arc, time::Duration};
//!
//! let mpi = Mpi::start(None)?;
//! let memory = Arc::new(Reservations::new(1 << 30)?);
//! let settings = Settings { peer_timeout: Duration::from_secs(20), nic_atomics: false };
//! let open = |startup: &mut isomem_net::Startup<'_>| isomem_mpi::open(startup, Ok(mpi), memory.clone());
//! let network = Network::connect(&mut MpiWorld::new(mpi)?, memory.clone(), settings, open)?;
//! network.announce(PeState::Left);
//! mpi.finish(0, Duration::from_secs(1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod abi;
mod endpoint;
mod finalize;
mod library;
mod lifetime;
mod requests;
mod setup;

pub use library::survey;
pub use lifetime::Mpi;
pub use setup::{MpiWorld, open};
