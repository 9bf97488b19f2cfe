//! Work at the owner, for [`isomem`]: the irregular half of a parallel program.
//!
//! | To | Use |
//! |---|---|
//! | have other PEs handle values of any type | [`Mailbox`] |
//! | keep a hash map across all PEs | [`Map`] |
//! | index one array across all PEs | [`Array`] |
//!
//! ```
//! use isomem_collections::Map;
//! # isomem::threads(3, |world| {
//! let mut counts = Map::<String, u64>::new(&world)?;
//! counts.update("to be or not to be".split(' ').map(|word| (word.into(), ())), |count, ()| *count += 1)?;
//! assert_eq!(counts.get(["be".into(), "question".into()])?, [Some(6), None]);
//! # Ok(()) }).unwrap();
//! ```

#![forbid(unsafe_code)]

mod array;
mod codec;
mod distribution;
#[doc(hidden)] // For the simulator.
#[allow(missing_docs)]
pub mod exchange;
mod mailbox;
mod map;
mod selection;
mod waves;

pub use array::Array;
pub use codec::{Codec, Plain, Serde};
pub use mailbox::{Mailbox, Outbox};
pub use map::Map;
pub use selection::{Elements, Slice};
