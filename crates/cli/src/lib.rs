//! The subcommands that the `isomem` command shares with that of the Python package. They may change in any release.

#![doc(hidden)]

pub mod run;
pub mod status;
