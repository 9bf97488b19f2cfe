//! The bytes of a command, and what they ask for.
//!
//! A slot starts with the [`Record`] of the op encoding. Its segment is the number of a grant, its offset counts
//! from that grant's start, and its reserved byte is the command's context.

use super::Status;
use crate::encoding::{INLINE_DATA, Opcode, Record};
use crate::{AtomicOp, DataType, Location, ReduceOp, Segment, Signal, Update};
use zerocopy::little_endian::{U16, U32, U64};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, TryFromBytes};

/// How many contexts a ring has.
pub const CONTEXTS: u8 = 8;
/// As the context of a fence or a quiet, all of them.
pub const ALL_CONTEXTS: u8 = u8::MAX;
/// As [`Slot::buffer`](field@Slot::buffer): a put's data is in the record, and a get's comes back as the reply's value.
pub const NO_BUFFER: u16 = u16::MAX;
/// As [`Slot::other`] of a collective: the members are given in the slot.
pub const ACTIVE_SET: u16 = u16::MAX;
/// As [`Slot::reply`]: the command is detached, and its failure goes to the next quiet of its context.
pub const NO_REPLY: u32 = u32::MAX;

/// The opcodes that only a ring has, beside those of [`Opcode`].
///
/// In a collective the record names the target, `buffer` and `second` name the source, `first` is
/// the number of elements in the source, and `ty` is a [`DataType`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, TryFromBytes)]
#[repr(u8)]
#[non_exhaustive]
pub enum Control {
    /// Orders the context's ops.
    Fence = 16,
    /// Replies once the context's earlier ops have taken effect.
    Quiet = 17,
    /// A quiet of all contexts, after which the ring is closed.
    Finalize = 18,
    /// Ends the job with `first` as its status.
    Exit = 19,
    /// A sync that also completes earlier ops.
    Barrier = 32,
    /// Replies once every member has called it.
    Sync = 33,
    /// Copies the target of member `pe` to every other's.
    Broadcast = 34,
    /// Lays the sources end to end in every target.
    AllGather = 35,
    /// Sends each member its block of the source.
    AllToAll = 36,
    /// Combines the sources with `op`, which is add, mul, min, max, and, or or xor.
    Allreduce = 37,
}

/// One command.
#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct Slot {
    /// The op. With a buffer, `second` is the offset in it. With a signal, `op` is store or add.
    pub record: Record,
    /// The target PE, numbered as in the region's team, or a broadcast's root.
    pub pe: U32,
    /// The grant that holds the device's side of a transfer, or [`NO_BUFFER`].
    pub buffer: U16,
    /// The grant that holds a signal word; or a collective's team, or [`ACTIVE_SET`].
    pub other: U16,
    /// A signal's value; or an active set's first PE, with its stride in the high half.
    pub third: U64,
    /// A signal word's offset; or an active set's size, with the number of elements in the
    /// collective's target in the high half, where all ones stands for any larger number.
    pub fourth: U64,
    /// What the proxy writes last to the reply cell, whose number it holds; or [`NO_REPLY`].
    pub reply: U32,
    /// The command's number in the ring, plus one.
    pub sequence: U32,
}

const _: () = assert!(size_of::<Slot>() == 64);

/// The device's side of a transfer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Data {
    /// At most 8 bytes, in the command or its reply.
    Inline([u8; INLINE_DATA]),
    /// A place in a grant.
    Buffer(Location),
}

/// Who takes part in a collective.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Members {
    /// A granted team. The world is 0.
    Team(u16),
    /// Some PEs of the world.
    ActiveSet { start: u32, stride: i32, size: u32 },
}

/// A collective, not yet checked beyond its opcode: its other members must hear of a bad argument.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct Collective {
    pub kind: Control,
    pub members: Members,
    pub ty: Option<DataType>,
    pub op: Option<ReduceOp>,
    pub source: Location,
    pub target: Location,
    pub count: u64,
    /// How many elements the target has room for.
    pub room: u64,
    pub root: u32,
}

/// What a slot asks for. Its locations are in grants, and have not been checked against them.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub enum Request {
    Put { to: Location, len: u64, data: Data, signal: Option<(Location, Signal)> },
    Get { from: Location, len: u64, into: Data },
    Atomic { at: Location, update: Update, fetch: bool },
    Fence,
    Quiet,
    Finalize,
    Exit(i32),
    Collective(Collective),
}

impl Slot {
    /// The context, which may be out of range.
    #[inline(always)]
    pub fn context(&self) -> u8 {
        self.record.reserved
    }

    /// Decodes the command.
    #[inline(always)]
    pub fn request(&self) -> Result<Request, Status> {
        let Ok(opcode) = Opcode::try_read_from_bytes(&[self.record.opcode]) else {
            return self.control();
        };
        if self.context() >= CONTEXTS {
            return Err(Status::BadArgument);
        }
        let (at, len) = (self.record.location(), self.record.first.get());
        let update =
            || self.record.update().ok().filter(Update::is_supported).ok_or(Status::BadArgument);
        Ok(match opcode {
            Opcode::Put => Request::Put { to: at, len, data: self.data()?, signal: None },
            Opcode::PutSignal => {
                Request::Put { to: at, len, data: self.data()?, signal: Some(self.signal()?) }
            }
            Opcode::Get => Request::Get { from: at, len, into: self.data()? },
            Opcode::Atomic => Request::Atomic { at, update: update()?, fetch: false },
            Opcode::FetchAtomic => Request::Atomic { at, update: update()?, fetch: true },
            Opcode::Accumulate => return Err(Status::UnknownOpcode),
        })
    }

    #[inline(always)]
    fn buffer(&self) -> Location {
        Location { segment: Segment(self.buffer.into()), offset: self.record.second.get() }
    }

    #[inline(always)]
    fn data(&self) -> Result<Data, Status> {
        match self.buffer.get() {
            NO_BUFFER if self.record.first.get() > INLINE_DATA as u64 => Err(Status::BadArgument),
            NO_BUFFER => Ok(Data::Inline(self.record.second.to_bytes())),
            _ => Ok(Data::Buffer(self.buffer())),
        }
    }

    #[inline(always)]
    fn signal(&self) -> Result<(Location, Signal), Status> {
        let signal = match AtomicOp::try_read_from_bytes(&[self.record.op]) {
            Ok(AtomicOp::Store) => Signal::Set(self.third.get()),
            Ok(AtomicOp::Add) => Signal::Add(self.third.get()),
            _ => return Err(Status::BadArgument),
        };
        Ok((Location { segment: Segment(self.other.into()), offset: self.fourth.get() }, signal))
    }

    #[inline(always)]
    fn control(&self) -> Result<Request, Status> {
        let kind = Control::try_read_from_bytes(&[self.record.opcode])
            .map_err(|_| Status::UnknownOpcode)?;
        let (start, stride) = (self.third.get() as u32, (self.third.get() >> 32) as i32);
        Ok(match kind {
            Control::Fence | Control::Quiet
                if (CONTEXTS..ALL_CONTEXTS).contains(&self.context()) =>
            {
                return Err(Status::BadArgument);
            }
            Control::Fence => Request::Fence,
            Control::Quiet => Request::Quiet,
            Control::Finalize => Request::Finalize,
            Control::Exit => Request::Exit(self.record.first.get() as i32),
            _ => Request::Collective(Collective {
                kind,
                members: match self.other.get() {
                    ACTIVE_SET => {
                        Members::ActiveSet { start, stride, size: self.fourth.get() as u32 }
                    }
                    team => Members::Team(team),
                },
                ty: DataType::try_read_from_bytes(&[self.record.ty]).ok(),
                op: ReduceOp::try_read_from_bytes(&[self.record.op]).ok(),
                source: self.buffer(),
                target: self.record.location(),
                count: self.record.first.get(),
                room: Some(self.fourth.get() >> 32)
                    .filter(|&room| room != u32::MAX.into())
                    .unwrap_or(u64::MAX),
                root: self.pe.get(),
            }),
        })
    }
}
