//! The `no_std` core of isomem. It needs no allocator.
//!
//! - An [`Op`] is what one PE asks of another's memory. [`encoding`] gives its bytes, and
//!   [`executor`] validates and applies it.
//! - [`Atomic`] and [`Bitwise`] say at compile time which type has which atomic op.
//! - [`Transport`] carries ops between PEs, which a [`Bootstrap`] has introduced to each other.
//! - [`collective`] has the collectives, which are written once over that trait. [`DataType`] and [`ReduceOp`] name
//!   their types and operators at run time.
//! - [`ring`] lets firmware and kernels send commands to a proxy on their host.
//! - [`responder`] lets firmware serve batches that arrive over any byte link.
//! - [`racy`] is the one place that touches memory which others may write at the same time.
//! - `process`, with the feature `std`, has what the platform crates share as guests in a Linux process.
//!
//! Programs normally use the `isomem` crate, which builds on this one.

#![no_std]

#[cfg(feature = "std")]
extern crate std;

mod accumulate;
mod atomic;
mod bootstrap;
mod data_type;
pub mod encoding;
mod error;
pub mod executor;
mod handle;
mod membership;
mod number;
mod op;
mod op_group;
#[cfg(feature = "std")]
pub mod process;
pub mod racy;
pub mod responder;
pub mod ring;
mod window;

// These share state between threads, which takes read-modify-write instructions.
#[cfg(target_has_atomic = "ptr")]
pub mod collective;
#[cfg(target_has_atomic = "ptr")]
mod completion;
#[cfg(target_has_atomic = "ptr")]
mod transport;

pub use atomic::{Atomic, AtomicOp, AtomicType, Bitwise, Compare, Update};
pub use bootstrap::{Alone, Bootstrap, SparseGather};
#[cfg(target_has_atomic = "ptr")]
pub use completion::Completion;
pub use data_type::{DataType, Number, ReduceOp};
pub use error::{Error, ErrorKind, Result};
pub use handle::HandleState;
#[cfg(target_has_atomic = "64")]
pub use membership::{Alarm, AtomicState};
pub use membership::{Departures, FailureWatch, Isolation, Membership, PeState};
pub use number::{Complex32, Complex64, Element};
pub use op::{Location, Op, Segment, Signal};
pub use op_group::{GroupItem, GroupKind, OpGroup};
#[cfg(target_has_atomic = "ptr")]
pub use transport::{Admission, ContextId, QuietScope, Transport};
pub use window::{Bytes, Window};
