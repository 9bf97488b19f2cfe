//! Where the rings and buffers of messages lie. It is the same on every PE.
//!
//! A PE has a bit for each sender, its buffers for rendezvous, and then a ring for each sender. A ring is one line
//! that says how many of this PE's frames the peer has handled, the peer's slots, and the bodies that do not fit a slot.

use isomem_core::{Location, Segment};

pub(super) const LINE: usize = 64;
/// How many buffers a PE has for the data of offered messages.
pub(super) const BUFFERS: usize = 8;
/// The longest header of a frame that has a payload.
pub(super) const EAGER_HEADER: usize = 24;

/// The rings of a PE take about this much together, until they are as small as they get.
const ALL_RINGS: usize = 4 << 20;

/// The sizes and places of one job's rings.
#[derive(Clone, Copy)]
pub struct Layout {
    /// Where it all begins.
    pub(super) start: Location,
    pub(super) pes: usize,
    pub(super) slots: usize,
    /// The bytes for bodies in one ring.
    pub(super) bodies: usize,
    pub(super) buffer_len: usize,
    /// The longest message that is sent eagerly.
    pub eager_limit: usize,
    /// Whether stores may stand in for ops where the transport allows it.
    pub(super) is_direct: bool,
}

impl Layout {
    /// For a job of `pes` whose transport injects up to `inject_limit` bytes.
    pub fn new(pes: usize, inject_limit: usize) -> Self {
        Self::with_sizes(
            pes,
            inject_limit,
            1 << (ALL_RINGS / pes).clamp(8 << 10, 256 << 10).ilog2(),
            128 << 10,
        )
    }

    /// With rings for `bodies` bytes, which is a power of two from 1 KiB on, and buffers of `buffer_len`.
    pub fn with_sizes(pes: usize, inject_limit: usize, bodies: usize, buffer_len: usize) -> Self {
        let start = Location { segment: Segment::WORLD, offset: 0 };
        let eager_limit = (bodies / 4).min(inject_limit) - EAGER_HEADER;
        Self {
            start,
            pes,
            slots: (bodies / 4 / LINE).max(4),
            bodies,
            buffer_len,
            eager_limit,
            is_direct: false,
        }
    }

    /// The same at `start`, and not at the start of the heap. If it `is_direct`, stores may stand in for ops.
    pub fn at(self, start: Location, is_direct: bool) -> Self {
        Self { start, is_direct, ..self }
    }

    /// How many bytes it takes.
    pub fn bytes(&self) -> usize {
        (self.range().end - self.range().start) as usize
    }

    /// Its offsets in the sync segment.
    pub fn range(&self) -> std::ops::Range<u64> {
        self.start.offset..self.ring(self.pes).offset
    }

    /// How much of a receiver's memory one sender's eager messages on one team may take.
    #[inline]
    pub(super) fn credit(&self) -> usize {
        2 * self.bodies
    }

    /// What a message of `len` bytes takes of that.
    #[inline]
    pub(super) fn cost(len: usize) -> usize {
        len + LINE
    }

    /// The word of the bitmap that has the bit of `sender`.
    #[inline]
    pub(super) fn senders(&self, sender: usize) -> Location {
        self.start.plus(sender / 64 * 8)
    }

    #[inline]
    pub(super) fn buffer(&self, index: usize) -> Location {
        self.start.plus(self.pes.div_ceil(8).next_multiple_of(LINE) + index * self.buffer_len)
    }

    /// Its first word counts the frames that `peer` has handled.
    #[inline]
    pub(super) fn ring(&self, peer: usize) -> Location {
        self.buffer(BUFFERS).plus(peer * ((1 + self.slots) * LINE + self.bodies))
    }

    #[inline]
    pub(super) fn slot(&self, sender: usize, frame: u64) -> Location {
        self.ring(sender).plus((1 + (frame as usize & (self.slots - 1))) * LINE)
    }

    /// Where the next body of `len` bytes lies, after `end` bytes of earlier ones, and the new end. No body wraps round.
    #[inline]
    pub(super) fn body(&self, sender: usize, end: usize, len: usize) -> (Location, usize) {
        let fits = (end & (self.bodies - 1)) + len <= self.bodies;
        let start = if fits { end } else { end.next_multiple_of(self.bodies) };
        let at = self.ring(sender).plus((1 + self.slots) * LINE + (start & (self.bodies - 1)));
        (at, start + len.next_multiple_of(LINE))
    }
}
