//! The transport over a real provider, with threads as PEs. `ISOMEM_PROVIDER` names the provider.

mod failure;
mod job;
mod nic_atomics;
mod ops;
mod process;
mod setup;
