//! What the test programs share.
//!
//! - [`cases`] is the conformance suite, which knows no transport.
//! - [`Unruly`] wraps a transport so that it takes every liberty that the seam allows.
//! - [`ThroughRing`] sends its ops through a command ring and the proxy.
//! - [`SimulatedNetwork`] sends them through the network protocol, with no library and no socket.
//! - [`Trial`] checks a collective against the serial reference.
//! - [`Job`] runs a test program to its end, and [`Deadline`] ends one that hangs.

pub mod cases;
mod deadline;
mod forward;
mod job;
mod meeting;
mod refusal;
mod simulated_network;
mod system_calls;
mod through_ring;
mod trial;
mod unruly;

pub use deadline::Deadline;
pub use job::{Job, Outcome};
pub use meeting::Meeting;
pub use refusal::refused;
pub use simulated_network::SimulatedNetwork;
pub use system_calls::refuse_system_calls;
pub use through_ring::ThroughRing;
pub use trial::{Trial, Way};
pub use unruly::Unruly;
