//! One-sided communication on symmetric memory.
//!
//! The processes of a parallel job, its *PEs*, allocate the same regions. Each can then put, get and
//! atomically update the others' memory without their taking part, and they run collectives together.
//!
//! ```
//! use isomem::Sum;
//!
//! // A program calls `isomem::init()` instead, and runs with `ISOMEM_PES=4`.
//! let totals = isomem::threads(4, |world| {
//!     let right = (world.pe() + 1) % world.size();
//!
//!     let counts = world.alloc::<u64>(1024)?; // collective, and zeroed
//!     counts.at(right, 0).add(1)?; // complete by the next quiet or barrier
//!     let ticket = counts.at(0, 1).fetch_add(1).wait()?; // or .await
//!     counts.on(right).slice(8..12).put(&[ticket; 4])?;
//!
//!     let mine = world.unshare(counts)?; // derefs to [u64]
//!     let mut total = [mine.iter().sum::<u64>()];
//!     world.allreduce(&mut total, Sum)?;
//!     Ok(total[0])
//! })?;
//! assert_eq!(totals, [32; 4]);
//! # Ok::<(), isomem::Error>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | start a job | [`init`], [`threads`], [`Setup`] |
//! | allocate | [`Team::alloc`], [`Shared`], [`Local`], [`World::alloc_own`] |
//! | reach one element, a range, or many places | [`At`], [`Span`], [`Each`] |
//! | wait for an op, or order ops | [`Handle`], [`Team::quiet`], [`Context`], [`Scope`] |
//! | send and receive messages | [`Team::send`], [`Team::receive`] |
//! | run collectives and make teams | [`Team`], [`Nonblocking`] |
//! | go on after a PE is lost | [`Team::shrink`], [`Team::agree`] |
//! | allocate on GPUs, and communicate from kernels | `gpu`, with the feature `cuda` or `vulkan` |
//! | let firmware take part | `proxy`, with the feature of that name |

#[cfg(not(all(target_os = "linux", target_env = "gnu", target_pointer_width = "64")))]
compile_error!("isomem runs on 64-bit Linux with glibc; isomem-core builds anywhere");

// Each layer imports only from those below it, which `cargo xtask test` checks. From the top:
pub mod launch;
pub mod raw;

mod job;

mod diagnostics;

#[cfg(feature = "gpu")]
pub mod gpu;

#[cfg(feature = "proxy")]
pub mod proxy;

mod access;

mod team;

mod memory;

mod runtime;

mod messages;

mod error;

/// The protocol of messages, for the simulator.
#[doc(hidden)]
pub mod protocol {
    pub use crate::messages::{Engine, Filter, Layout, Route, Survivors};
}

#[cfg(doctest)]
mod forbidden;
#[cfg(doctest)]
mod manual;

pub use access::{At, Each, Own, Reference, Scope, Span, Values, Watch};
pub use error::{Error, ErrorKind, Result};
pub use half::{bf16, f16};
pub use isomem_core::collective::{And, Max, Min, Or, Product, Reduce, Sum, Xor};
pub use isomem_core::{
    Alone, Atomic, Bitwise, Bootstrap, Compare, Complex32, Complex64, DataType, Element, Number,
    ReduceOp, Signal,
};
pub use isomem_net::rdma::has_rdma_device;
pub use isomem_net::tcp::Interface;
pub use isomem_shmem::{memory_limit, ram};
#[cfg(feature = "mpi")]
pub use job::survey_mpi;
#[cfg(feature = "ucx")]
pub use job::survey_ucx;
pub use job::{AllGather, Setup, init, survey_tcp, threads};
pub use memory::buffer::{BorrowedTarget, InOut, Source, Target};
pub use memory::{Local, Shared, View};
pub use messages::{Envelope, Message};
pub use runtime::{Handle, SharedTransport};
pub use team::{Context, Nonblocking, Team, World};
#[cfg(feature = "fabric")]
pub use {
    isomem_fabric::{Candidate, Survey},
    job::survey_network,
};
