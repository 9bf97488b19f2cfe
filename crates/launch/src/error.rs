//! The errors of starting and joining a job.

use std::{fmt, io};

use isomem_core::ErrorKind;
pub use isomem_core::process::{Error, Result};

/// A variable has a value that cannot be used.
pub(crate) fn setting(message: String) -> Error {
    Error::new(ErrorKind::Setting, message)
}

/// A system call failed. If it ran into a limit, the message says which.
pub(crate) fn system(doing: impl fmt::Display, cause: impl Into<io::Error>) -> Error {
    let cause = cause.into();
    let limit = match cause.raw_os_error() {
        Some(libc::EMFILE) => "; see `ulimit -n`",
        // Of our calls, only those that start a process or a thread report this.
        Some(libc::EAGAIN) => "; see `ulimit -u`, `ulimit -v` and the cgroup's pids.max",
        _ => "",
    };
    Error::new(ErrorKind::System, format_args!("{doing}: {cause}{limit}"))
}

/// Turns the -1 of a libc call into its `errno`.
pub(crate) fn check(result: libc::c_int) -> io::Result<libc::c_int> {
    if result == -1 { Err(io::Error::last_os_error()) } else { Ok(result) }
}
