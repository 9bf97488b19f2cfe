//! The error type of this crate.

use isomem_core::{ErrorKind, process};
use std::fmt;

/// A result whose error is [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The error that all of isomem uses. It derefs to that one, and converts to and from it.
///
/// It is a type of its own only so that `?` also converts the errors of cudarc's calls.
#[derive(Clone)]
pub struct Error(process::Error);

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self(process::Error::new(kind, message))
    }

    pub(crate) fn about(self, pe: usize) -> Self {
        Self(self.0.about(pe))
    }

    #[cfg(any(feature = "cuda", feature = "vulkan"))]
    pub(crate) fn with_code(self, code: i32) -> Self {
        Self(self.0.with_code(code))
    }
}

impl std::ops::Deref for Error {
    type Target = process::Error;

    fn deref(&self) -> &process::Error {
        &self.0
    }
}

impl From<Error> for process::Error {
    fn from(error: Error) -> Self {
        error.0
    }
}

macro_rules! convert_from {
    ($($cause:ty),*) => {$(
        impl From<$cause> for Error {
            fn from(cause: $cause) -> Self {
                Self(cause.into())
            }
        }
    )*};
}

convert_from!(process::Error, isomem_core::Error, std::io::Error);

impl From<rustix::io::Errno> for Error {
    fn from(cause: rustix::io::Errno) -> Self {
        std::io::Error::from(cause).into()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.0, f)
    }
}

impl std::error::Error for Error {}
