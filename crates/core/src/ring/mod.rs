//! The command ring, through which a device with no network stack has a host proxy carry out its ops.
//!
//! The ring is an array of 32-bit words in memory that both can reach. Each word has one writer, and both
//! sides use only aligned loads and stores on it. [`layout`] gives the words, and [`Slot`] a command's bytes.
//!
//! A device uses a [`Client`], and makes its [`Command`]s from the [`Region`]s, [`Buffer`]s and [`Team`]s that
//! the host granted to it.
//!
//! ```
//! use isomem_core::ring::{Board, Client, Failure, Region, Team};
//!
//! fn count_in(client: &Client<'_, impl Board>) -> Result<u64, Failure> {
//!     let counters = Region::<u64>::granted(0);
//!     client.post(counters.at(1, 0).put(42))?; // detached
//!     let ticket = client.run(counters.at(1, 1).fetch_add(1))?; // blocking
//!     client.run(Team::WORLD.barrier())?;
//!     Ok(ticket)
//! }
//! ```

mod buffer;
mod client;
mod command;
mod consumer;
pub mod layout;
mod slot;
mod status;
mod team;
mod tickets;

pub use crate::{DataType as NumberType, Number, ReduceOp as Operator};
pub use buffer::{Buffer, Slice};
pub use client::{Board, CELLS_PER_CLIENT, Client, Handle};
pub use command::{At, Command, Region, Reply};
pub use slot::{ACTIVE_SET, ALL_CONTEXTS, CONTEXTS, Control, NO_BUFFER, NO_REPLY, Slot};
pub use status::{Failure, Status};
pub use team::Team;
pub use tickets::{SoleProducer, Tickets};

// The host's end, for a proxy.
pub use consumer::{Consumer, Corruption};
pub use slot::{Collective, Data, Members, Request};

#[cfg(not(loom))]
use core::sync::atomic::AtomicU32;
#[cfg(loom)]
use loom::sync::atomic::AtomicU32;
