//! isomem's network protocol: a [`Transport`](isomem_core::Transport) over any [`Endpoint`].
//!
//! Small ops are batched per target, and applied there by core's executor. Large ones move straight between the two
//! buffers. A thread serves peers while the program computes, and notices when a peer has gone.
//!
//! A kind of network implements [`Endpoint`], and passes a function that opens one to [`Network::connect`].
//! [`tcp::open`] is such a function, and `isomem-fabric`, `isomem-ucx` and `isomem-mpi` each have one.

mod buffer;
mod endpoint;
mod engine;
mod heartbeat;
mod host;
pub mod library;
mod lock;
mod network;
mod offers;
mod progress;
pub mod rdma;
mod setup;
#[cfg(any(test, feature = "simulation"))]
pub mod simulation;
mod states;
pub mod tcp;
mod wire;

pub use buffer::{Buffer, BufferPool};
pub use endpoint::{
    Capabilities, Endpoint, Event, Opener, Properties, Remote, SendFlags, Tag, Transfer,
};
pub use engine::{BatchTotals, Token};
pub use host::{Host, Reservations, TransportHost};
pub use network::Network;
pub use offers::{Offer, Offers};
pub use setup::{Member, Settings, Startup};
pub use wire::MIN_PACKET;
