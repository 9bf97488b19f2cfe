//! The error type of every crate that has an allocator. Users know it as `isomem::Error`.

use crate::{Element, ErrorKind};
use std::any::Any;
use std::boxed::Box;
use std::fmt;
use std::panic::AssertUnwindSafe;
use std::string::{String, ToString};
use std::sync::Arc;
use std::vec::Vec;

/// A result whose error is [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A failure: a portable kind, the op and PE concerned, and a message that names the cause.
///
/// `Debug` prints the message too, so `fn main() -> isomem::Result<()>` reports it well.
#[derive(Clone)]
pub struct Error(Box<Detail>);

#[derive(Clone)]
struct Detail {
    kind: ErrorKind,
    message: String,
    op: Option<&'static str>,
    pe: Option<usize>,
    code: Option<i32>,
    /// A [`Copier`], which only reads.
    data: Option<Arc<AssertUnwindSafe<Box<dyn Any + Send + Sync>>>>,
}

type Copier<T> = Box<dyn Fn() -> Result<Vec<T>> + Send + Sync>;

impl Error {
    /// An error of `kind` that reads `message`.
    #[cold]
    pub fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self(Box::new(Detail {
            kind,
            message: message.to_string(),
            op: None,
            pe: None,
            code: None,
            data: None,
        }))
    }

    /// Names the peer concerned.
    #[must_use]
    pub fn about(mut self, pe: usize) -> Self {
        self.0.pe = Some(pe);
        self
    }

    /// Adds the platform's own code.
    #[must_use]
    pub fn with_code(mut self, code: i32) -> Self {
        self.0.code = Some(code);
        self
    }

    /// Names the op, unless the error came from an earlier one.
    #[cold]
    #[must_use]
    pub fn during(mut self, op: &'static str) -> Self {
        self.0.op.get_or_insert(op);
        self
    }

    /// Keeps what the failed call has consumed, of which `copy` gives the [`data`](Self::data).
    #[doc(hidden)]
    #[must_use]
    pub fn with_data<T: Element>(
        mut self,
        copy: impl Fn() -> Result<Vec<T>> + Send + Sync + 'static,
    ) -> Self {
        self.0.data = Some(Arc::new(AssertUnwindSafe(Box::new(Box::new(copy) as Copier<T>))));
        self
    }

    /// A copy of this PE's part of the region that a failed `share` or `unshare` has consumed, if its elements are `T`s and
    /// there is memory for it. The region stays allocated until the error is dropped.
    pub fn data<T: Element>(&self) -> Option<Vec<T>> {
        self.0.data.as_ref()?.0.downcast_ref::<Copier<T>>()?().ok()
    }

    /// The portable kind.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The op that failed, such as `"put"` or `"barrier"`.
    pub fn op(&self) -> Option<&'static str> {
        self.0.op
    }

    /// The peer concerned, numbered in the world.
    pub fn pe(&self) -> Option<usize> {
        self.0.pe
    }

    /// The platform's own code, such as an `errno` or a peer's exit status.
    pub fn code(&self) -> Option<i32> {
        self.0.code
    }
}

impl From<crate::Error> for Error {
    #[cold]
    fn from(cause: crate::Error) -> Self {
        let mut error = Self::new(cause.kind(), cause);
        (error.0.pe, error.0.code) = (cause.pe(), cause.code());
        error
    }
}

impl From<crate::ring::Failure> for Error {
    fn from(failure: crate::ring::Failure) -> Self {
        use crate::ring::Status;
        let kind = match failure.status {
            Status::BadPe | Status::BadRange => ErrorKind::OutOfBounds,
            Status::Misaligned => ErrorKind::Misaligned,
            Status::UnknownOpcode | Status::BadTeam | Status::BadArgument => {
                ErrorKind::InvalidArgument
            }
            Status::PeerFailed => ErrorKind::PeerFailed,
            Status::PeerLeft => ErrorKind::PeerLeft,
            Status::Mismatch => ErrorKind::Mismatch,
            Status::Poisoned => ErrorKind::Poisoned,
            _ => ErrorKind::System,
        };
        failure.pe.into_iter().fold(Self::new(kind, failure), |error, pe| error.about(pe as usize))
    }
}

impl From<std::io::Error> for Error {
    #[cold]
    fn from(cause: std::io::Error) -> Self {
        // Bootstraps and transports wrap our errors in `io::Error`; keep their kind and PE.
        let cause = match cause.downcast::<crate::Error>() {
            Ok(ours) => return ours.into(),
            Err(other) => other,
        };
        let mut error = Self::new(ErrorKind::System, &cause);
        error.0.code = cause.raw_os_error();
        error
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(op) = self.0.op {
            write!(f, "{op}: ")?;
        }
        f.write_str(&self.0.message)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
