//! Starts jobs on this machine, and looks at those that are running.
//!
//! ```
//! fn status_of(script: &str) -> isomem::Result<i32> {
//!     isomem::launch::Launch::new("sh", 2).args(["-c", script]).run()
//! }
//! assert_eq!(status_of("exit 3")?, 3);
//! # Ok::<(), isomem::Error>(())
//! ```

pub use crate::diagnostics::status;
#[doc(hidden)]
pub use isomem_core::process::settings::parse_duration;
pub use isomem_launch::{Launch, find_pmix};
