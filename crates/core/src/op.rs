//! What one PE can ask of another's memory.

use crate::{AtomicOp, AtomicType, Bytes, Update, Window};

/// A range of memory that every PE has. It never moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Segment(pub u32);

impl Segment {
    /// Allocations of the whole job.
    pub const WORLD: Self = Self(0);
    /// Allocations of smaller teams.
    pub const TEAMS: Self = Self(1);
    /// What a PE allocates alone.
    pub const OWN: Self = Self(2);
    /// The library's own words and scratch space.
    pub const SYNC: Self = Self(3);
    /// The executable's writable data, in jobs that share it.
    pub const GLOBALS: Self = Self(4);
    /// Allocations in GPU memory, which the host cannot address.
    pub const DEVICE: Self = Self(5);
    /// The segments that every host transport has from the start.
    pub const HEAPS: [Self; 4] = [Self::WORLD, Self::TEAMS, Self::OWN, Self::SYNC];
}

/// A place in some PE's memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location {
    /// The segment.
    pub segment: Segment,
    /// Bytes from the segment's start.
    pub offset: u64,
}

impl Location {
    /// The location `bytes` further on.
    #[inline]
    #[must_use]
    pub const fn plus(self, bytes: usize) -> Self {
        Self { offset: self.offset + bytes as u64, ..self }
    }
}

/// How a put with a signal changes the signal word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    /// Stores the value.
    Set(u64),
    /// Adds the value, wrapping.
    Add(u64),
}

impl From<Signal> for Update {
    #[inline]
    fn from(signal: Signal) -> Self {
        match signal {
            Signal::Set(value) => Self::new(AtomicOp::Store, value),
            Signal::Add(value) => Self::new(AtomicOp::Add, value),
        }
    }
}

/// One op on a target PE's memory.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub enum Op<'a> {
    /// Writes `data`.
    Put { to: Location, data: Bytes<'a> },
    /// Writes `data`, then changes the `u64` at `word`. Who sees the word change sees the data.
    PutSignal { to: Location, data: Bytes<'a>, word: Location, signal: Signal },
    /// Replies with `len` bytes.
    Get { from: Location, len: u64 },
    /// Applies `update`, and replies with the previous value if `fetch` is set.
    Atomic { at: Location, update: Update, fetch: bool },
    /// Applies `op` to consecutive elements of type `ty`, each atomically, with the elements of `data` as the operands.
    ///
    /// It has no more data than can be injected, and its target is host memory whose atomics are the CPU's.
    Accumulate { to: Location, data: Bytes<'a>, ty: AtomicType, op: AtomicOp },
}

impl<'a> Op<'a> {
    /// What the op carries to the target.
    #[inline]
    pub const fn data(&self) -> Bytes<'a> {
        match *self {
            Self::Put { data, .. }
            | Self::PutSignal { data, .. }
            | Self::Accumulate { data, .. } => data,
            Self::Get { .. } | Self::Atomic { .. } => Window::EMPTY.bytes(),
        }
    }

    /// The same op, which carries `data` if it carries any.
    #[inline]
    pub const fn with_data<'b>(self, data: Bytes<'b>) -> Op<'b> {
        match self {
            Self::Put { to, .. } => Op::Put { to, data },
            Self::PutSignal { to, word, signal, .. } => Op::PutSignal { to, data, word, signal },
            Self::Accumulate { to, ty, op, .. } => Op::Accumulate { to, data, ty, op },
            Self::Get { from, len } => Op::Get { from, len },
            Self::Atomic { at, update, fetch } => Op::Atomic { at, update, fetch },
        }
    }

    /// How many bytes the op carries to the target.
    #[inline]
    pub const fn data_len(&self) -> usize {
        self.data().len()
    }

    /// How many bytes the target sends back.
    #[inline]
    pub const fn reply_len(&self) -> u64 {
        match self {
            Self::Get { len, .. } => *len,
            Self::Atomic { update, fetch: true, .. } => update.ty.size() as u64,
            _ => 0,
        }
    }
}
