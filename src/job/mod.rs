//! Joining a job: settings, start-up, routing, and what a process does for its jobs when it exits.

mod all_gather;
mod connect;
mod machine_host;
#[cfg(feature = "mpi")]
mod mpi;
mod network;
mod process;
mod router;
mod settings;
mod setup;
mod stdout;
mod thread_job;

pub use all_gather::AllGather;
#[cfg(feature = "mpi")]
pub use network::survey_mpi;
#[cfg(feature = "fabric")]
pub use network::survey_network;
pub use network::survey_tcp;
#[cfg(feature = "ucx")]
pub use network::survey_ucx;
pub(crate) use process::has_ended;
pub use setup::{Setup, init, threads};
