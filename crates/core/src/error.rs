//! Errors as small values that need no allocator.

use core::fmt;

/// A result whose error is [`Error`].
pub type Result<T> = core::result::Result<T, Error>;

/// What went wrong, in terms that hold on every platform.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An index, range or PE lies outside what exists.
    OutOfBounds,
    /// An address or a length does not suit the element type.
    Misaligned,
    /// Some other argument cannot be used.
    InvalidArgument,
    /// An allocation cannot be met.
    OutOfMemory,
    /// The PEs made different collective calls.
    Mismatch,
    /// A peer died, failed or cannot be reached.
    PeerFailed,
    /// A peer that the call needs has left the job.
    PeerLeft,
    /// A deadline passed.
    Timeout,
    /// Every thread of every PE waits, and none of the waits can end.
    Deadlock,
    /// An earlier collective on the team was given up, so the team cannot be used.
    Poisoned,
    /// Encoded bytes are not valid.
    Malformed,
    /// A setting has a value that cannot be used.
    Setting,
    /// The platform lacks what the call needs.
    Unsupported,
    /// The operating system, a driver or the launcher reported a failure.
    System,
}

impl ErrorKind {
    /// Every kind, in the order of their numbers. The first twelve are also C's `SHMEMX_ERR_` codes.
    const NUMBERED: [Self; 14] = [
        Self::OutOfBounds,
        Self::Misaligned,
        Self::InvalidArgument,
        Self::OutOfMemory,
        Self::Mismatch,
        Self::PeerFailed,
        Self::PeerLeft,
        Self::Timeout,
        Self::Poisoned,
        Self::Setting,
        Self::Unsupported,
        Self::Deadlock,
        Self::System,
        Self::Malformed,
    ];

    /// A number from 1 up that stands for the kind between processes. It never changes.
    pub fn number(self) -> u8 {
        Self::NUMBERED.iter().take_while(|&&kind| kind != self).count() as u8 + 1
    }

    /// The kind with this [number](Self::number). An unknown number gives [`System`](Self::System).
    pub fn from_number(number: u8) -> Self {
        *Self::NUMBERED.get(usize::from(number).wrapping_sub(1)).unwrap_or(&Self::System)
    }
}

/// A failure: its portable kind, the PE concerned and the platform's own code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    reason: &'static str,
    pe: Option<u32>,
    code: Option<i32>,
}

impl Error {
    /// An error that concerns no PE in particular.
    pub const fn new(kind: ErrorKind, reason: &'static str) -> Self {
        Self { kind, reason, pe: None, code: None }
    }

    /// An error about `pe`. It reads `PE 1 {predicate}`.
    pub const fn about(pe: usize, kind: ErrorKind, predicate: &'static str) -> Self {
        Self { kind, reason: predicate, pe: Some(pe as u32), code: None }
    }

    /// Adds the platform's own code, such as an `errno` or an exit status.
    #[must_use]
    pub const fn with_code(self, code: i32) -> Self {
        Self { code: Some(code), ..self }
    }

    /// The portable kind.
    pub const fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The PE concerned, numbered in the world.
    pub fn pe(&self) -> Option<usize> {
        self.pe.map(|pe| pe as usize)
    }

    /// The platform's own code.
    pub const fn code(&self) -> Option<i32> {
        self.code
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(pe) = self.pe {
            write!(f, "PE {pe} ")?;
        }
        f.write_str(self.reason)?;
        self.code.map_or(Ok(()), |code| write!(f, " (code {code})"))
    }
}

impl core::error::Error for Error {}
