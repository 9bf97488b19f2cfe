//! The packets that PEs exchange. Everything is little-endian.
//!
//! The packets from one PE to another are numbered, and handled in that order whatever the endpoint
//! does. A *request* is a packet that must be acknowledged. Every header says how many of
//! the receiver's requests have been served, so any packet is also an acknowledgement.

use isomem_core::{Error, ErrorKind, Location, Segment};
use zerocopy::little_endian::{U32, U64, U128};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, TryFromBytes, Unaligned};

/// The version of these packets. PEs compare it before they send any.
pub const VERSION: u32 = 3;

pub const HEADER: usize = size_of::<Header>();

/// Room in a packet beyond its largest data: the header and two records.
pub const PACKET_OVERHEAD: usize = 256;

/// The most data in a packet, in small jobs and in the largest.
const LARGEST_LIMIT: usize = 64 << 10;
const SMALLEST_LIMIT: usize = 4 << 10;

/// The length of packet that every endpoint must be able to send.
pub const MIN_PACKET: usize = SMALLEST_LIMIT + PACKET_OVERHEAD;

/// The most data in one packet of a job of `pes`: a power of two.
pub fn data_limit(pes: usize, max_packet: usize) -> usize {
    /// A packet for every PE fits in this, until packets are as small as they get.
    const PACKET_FOR_EVERYONE: usize = 16 << 20;
    assert!(max_packet >= MIN_PACKET, "an endpoint must take packets of {MIN_PACKET} bytes");
    let wanted = (PACKET_FOR_EVERYONE / pes).clamp(SMALLEST_LIMIT, LARGEST_LIMIT);
    1 << wanted.min(max_packet - PACKET_OVERHEAD).ilog2()
}

/// What follows the header.
#[derive(Clone, Copy, Debug, PartialEq, Eq, TryFromBytes)]
#[repr(u8)]
pub enum Kind {
    /// Nothing.
    Empty,
    /// A request: ops in core's encoding.
    Batch,
    /// A request: [`StateChange`]s.
    StateChanges,
    /// A [`Rejection`] for each op that failed in the request being served.
    Rejections,
    /// What the request that was last served returned.
    Reply,
    /// A [`Place`] whose key the sender needs.
    KeyQuery,
    /// The [`Extent`] that holds that place, and then its key.
    Key,
    /// A [`Piece`] that the sender is about to send as a transfer. On a stream, it is a request.
    PutPiece,
    /// A [`Piece`] that the sender is ready to receive as a transfer.
    GetPiece,
    /// The id, as a `U64`, of a put of which one more piece is in place.
    PieceArrived,
    /// Nothing, from a PE whose engine is stalled. It has no number, and comes from a second endpoint.
    Heartbeat,
}

/// How soon the sender of a packet wants an acknowledgement.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, TryFromBytes)]
#[repr(u8)]
pub enum Ask {
    /// It can wait for whatever the receiver sends next.
    #[default]
    No,
    /// By the receiver's next poll. A program that answers the packet's ops has done so by then, and its packet carries the
    /// acknowledgement.
    Soon,
    /// At once, since a quiet is likely to wait for it.
    Now,
}

#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub struct Header {
    /// The job's secret. A packet without it is dropped unread.
    pub secret: U128,
    /// The packet's sequence number.
    pub number: U64,
    /// How many of the receiver's requests the sender has served. This is a cumulative acknowledgement.
    pub served: U64,
    pub from: U32,
    /// A [`Kind`].
    pub kind: u8,
    /// An [`Ask`].
    pub ask: u8,
    /// For how many more ticks some PE counts as stalled. A heartbeat starts the count, and every PE passes it on.
    /// Only neighbours get the heartbeats, so meanwhile only they may judge a PE by its silence.
    pub grace: u8,
    pub padding: u8,
}

/// A PE's new state.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub struct StateChange {
    pub pe: U32,
    pub state: U64,
}

impl StateChange {
    /// The state of a PE that is dead for certain, and not just silent.
    pub const ENDED: u64 = isomem_core::PeState::Dead.to_bits() | 1 << 32;
}

/// An op that its target did not apply.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub struct Rejection {
    /// Its position in the batch.
    pub op: U32,
    cause: u8,
}

const CAUSES: [(ErrorKind, &str); 3] = [
    (ErrorKind::Malformed, "found an op malformed"),
    (ErrorKind::OutOfBounds, "has no memory where an op was aimed"),
    (ErrorKind::Misaligned, "got an atomic that is not aligned to its size"),
];

impl Rejection {
    pub fn new(op: u32, kind: ErrorKind) -> Self {
        let cause = CAUSES.iter().position(|(known, _)| *known == kind).unwrap_or(0);
        Self { op: op.into(), cause: cause as u8 }
    }

    /// The error for an op that `pe` rejected.
    pub fn error(self, pe: usize) -> Error {
        let (kind, predicate) = *CAUSES.get(usize::from(self.cause)).unwrap_or(&CAUSES[0]);
        Error::about(pe, kind, predicate)
    }
}

/// A [`Location`] on the wire.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub struct Place {
    segment: U32,
    offset: U64,
}

impl From<Location> for Place {
    fn from(at: Location) -> Self {
        Self { segment: at.segment.0.into(), offset: at.offset.into() }
    }
}

impl From<Place> for Location {
    fn from(place: Place) -> Self {
        Self { segment: Segment(place.segment.get()), offset: place.offset.get() }
    }
}

/// A part of a segment that has one key. It is empty if there is no such part.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub struct Extent {
    pub segment: U32,
    pub start: U64,
    pub end: U64,
    /// How much of the segment peers may reach. It may end inside the extent.
    pub segment_len: U64,
}

/// A part of a large put or get, on an endpoint that has no RMA.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub struct Piece {
    pub at: Place,
    pub len: U64,
    /// The sender's id for the op.
    pub id: U64,
}
