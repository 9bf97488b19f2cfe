//! Runs core's collectives, unchanged, on thousands of PEs in virtual time.
//!
//! One thread polls every PE's future, and a queue of events stands for the network. All chance comes from
//! one seed: a failure prints it, and `SIMULATOR_SEED` sets it. Times are those of a [`Model`], not of any
//! hardware.

mod endpoint;
mod job;
mod member;
mod memory;
mod model;
mod network;
mod shortcut;

pub use job::{Job, Outcome};
pub use member::{Buffers, Member};
pub use model::{Link, Model, Nanoseconds};
pub use shortcut::{Attempts, Preempted};
