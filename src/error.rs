//! The error type of the Rust API, which the platform crates share.

pub use isomem_core::ErrorKind;
pub use isomem_core::process::{Error, Result};
