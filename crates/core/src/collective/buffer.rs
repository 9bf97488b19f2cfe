//! The buffers of a collective, and how members learn whether peers may reach them.

use crate::{Bytes, Location, Segment, Window};
use core::fmt;

/// What a collective reads.
#[derive(Clone, Copy, Debug)]
pub struct Input<'a> {
    /// The data.
    pub bytes: Bytes<'a>,
    /// Where the data lies in symmetric memory, if peers may read it there. After a collective that
    /// was given up, they may still do so.
    pub home: Option<Location>,
}

/// What a collective writes.
#[derive(Clone, Copy, Debug)]
pub struct Output<'a> {
    /// The memory.
    pub window: Window<'a>,
    /// Where the memory lies in symmetric memory, if peers may write it there. After a collective that
    /// was given up, they may still do so.
    pub home: Option<Location>,
}

impl<'a> Output<'a> {
    /// The same memory, to be read.
    #[inline]
    pub const fn as_input(self) -> Input<'a> {
        Input { bytes: self.window.bytes(), home: self.home }
    }
}

impl<'a> From<Bytes<'a>> for Input<'a> {
    #[inline]
    fn from(bytes: Bytes<'a>) -> Self {
        Self { bytes, home: None }
    }
}

impl<'a> From<Window<'a>> for Output<'a> {
    #[inline]
    fn from(window: Window<'a>) -> Self {
        Self { window, home: None }
    }
}

/// Where a member has a buffer, as a key and its complement.
///
/// An agreement keeps the greatest of each word, and so finds the greatest and the least key of all members. They are
/// equal only if all members that use the buffer have it at the same location.
#[derive(Clone, Copy)]
pub(super) struct Placement(pub(super) [u64; 2]);

const OFFSET_BITS: u32 = 48;

impl Placement {
    /// The placement of a member that does not use the buffer. It changes no maximum.
    pub(super) const UNUSED: Self = Self([0; 2]);

    #[inline]
    pub(super) fn of(home: Option<Location>) -> Self {
        let packable =
            home.filter(|home| home.offset >> OFFSET_BITS == 0 && home.segment.0 < u16::MAX.into());
        let key =
            packable.map_or(0, |home| u64::from(home.segment.0 + 1) << OFFSET_BITS | home.offset);
        Self([key, !key])
    }

    /// The location that all members named, if they all named the same.
    #[inline]
    pub(super) fn common(self) -> Option<Location> {
        let Self([greatest, not_least]) = self;
        let segment = Segment(((greatest >> OFFSET_BITS) as u32).checked_sub(1)?);
        (greatest == !not_least)
            .then_some(Location { segment, offset: greatest & ((1 << OFFSET_BITS) - 1) })
    }
}

/// The inline data of the agreement that opens a large collective.
#[inline]
pub(super) fn opening_words(input: Placement, output: Placement, number: usize) -> [u64; 5] {
    [input.0[0], input.0[1], output.0[0], output.0[1], number as u64]
}

#[inline]
pub(super) fn overlap(a: Bytes<'_>, b: Bytes<'_>) -> bool {
    let (start_a, start_b) = (a.as_ptr().addr(), b.as_ptr().addr());
    start_a.max(start_b) < (start_a + a.len()).min(start_b + b.len())
}

/// Why a PE cannot take part with the arguments that it was given.
#[derive(Clone, Copy, Debug)]
pub(super) enum BadArgument {
    Root { root: usize, size: usize },
    Short { buffer: &'static str, has: usize, needs: usize },
    Indivisible { len: usize, size: usize },
    Overlap,
    Bounds,
    HugeElement { size: usize, limit: usize },
}

impl BadArgument {
    #[inline]
    pub(super) fn check_root(root: usize, size: usize) -> Result<(), Self> {
        if root < size { Ok(()) } else { Err(Self::Root { root, size }) }
    }

    /// The lengths are in bytes.
    #[inline]
    pub(super) fn check_len(
        buffer: &'static str,
        has: usize,
        needs: usize,
        element: usize,
    ) -> Result<(), Self> {
        if has >= needs {
            Ok(())
        } else {
            Err(Self::Short { buffer, has: has / element, needs: needs / element })
        }
    }
}

impl fmt::Display for BadArgument {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Root { root, size } => write!(f, "root {root} is outside the team of {size} PEs"),
            Self::Short { buffer, has, needs } => {
                write!(f, "the {buffer} is too short: it has {has} elements and needs {needs}")
            }
            Self::Indivisible { len, size } => {
                write!(f, "{len} elements do not divide among {size} PEs")
            }
            Self::Overlap => f.write_str("the source and the destination overlap"),
            Self::Bounds => f.write_str("the counts do not give one block per PE"),
            Self::HugeElement { size, limit } => {
                write!(f, "an element of {size} bytes is over the limit of {limit}")
            }
        }
    }
}
