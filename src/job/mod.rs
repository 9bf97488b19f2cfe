//! Joining a job: settings, start-up, routing, and what a process does for its jobs when it exits.

mod all_gather;
mod connect;
#[cfg(feature = "fabric")]
mod network;
mod process;
#[cfg(feature = "fabric")]
mod router;
mod settings;
mod setup;
mod stdout;
mod thread_job;

pub use all_gather::AllGather;
#[cfg(feature = "fabric")]
pub use network::survey_network;
pub(crate) use process::has_ended;
pub use setup::{Setup, init, threads};
