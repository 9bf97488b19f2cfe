//! isomem's [`Transport`](isomem_core::Transport) over shared memory, for the processes of one
//! Linux machine or the threads of one process.
//!
//! The PEs of a machine map one sparse, nameless file that holds all their segments. Pages are
//! committed when touched, and everything is gone once the last PE is. A forked child gets a
//! private view of the file: it can read it, and nothing that it writes reaches a PE.
//!
//! ```
//! use isomem_core::{Bytes, ContextId, Location, Op, Segment, Transport};
//!
//! let pes = isomem_shmem::SharedMemory::threads(2)?;
//! let to = Location { segment: Segment::WORLD, offset: 0 };
//! let _ = pes[0].inject(ContextId::DEFAULT, 1, &Op::Put { to, data: Bytes::of(&[7u64]) })?;
//! assert_eq!(pes[1].local(Segment::WORLD).unwrap().load(0)?, 7);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arena;
mod budget;
mod connect;
mod control;
mod freeze;
pub mod globals;
mod image;
mod inspector;
mod layout;
mod machine;
mod mapping;
mod on_demand;
mod passing;
mod presence;
mod transport;

pub use budget::MemoryBudget;
pub use connect::{Neighbours, Separation};
pub use image::Image;
pub use inspector::Inspector;
pub use machine::{boot_id, memory_limit, ram};
pub use on_demand::OnDemand;
pub use transport::SharedMemory;
