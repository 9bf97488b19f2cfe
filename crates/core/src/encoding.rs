//! The bytes of an op. Everything is little-endian, and nothing needs alignment.
//!
//! An op is one [`Record`]. A put or an accumulate of more than 8 bytes is followed by its data, padded with zeros to
//! a multiple of 8. A put with a signal is then followed by the record of the signal's atomic.
//!
//! A batch is a [`BatchHeader`] and then ops. Its reply is what each op returns, in order, unpadded.

use crate::{
    AtomicOp, AtomicType, Bytes, Error, ErrorKind, Location, Op, Result, Segment, Signal, Update,
    Window,
};
use zerocopy::little_endian::{U32, U64};
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, KnownLayout, TryFromBytes, Unaligned};

/// The version of this encoding.
pub const VERSION: u32 = 1;

/// The first bytes of a batch.
pub const MAGIC: [u8; 4] = *b"isom";

/// The longest put whose data lies inside its record.
pub const INLINE_DATA: usize = 8;

/// The kind of a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, TryFromBytes)]
#[repr(u8)]
#[non_exhaustive]
pub enum Opcode {
    /// `first` is the length, and `second` the data if it fits.
    Put = 1,
    /// A put that a 64-bit store or add follows.
    PutSignal = 2,
    /// `first` is the length.
    Get = 3,
    /// `first` is the operand, and `second` the expected value.
    Atomic = 4,
    /// An atomic that replies with the previous value.
    FetchAtomic = 5,
    /// Like a put, with the type and the op of an atomic. A ring has no such command.
    Accumulate = 6,
}

/// The fixed part of an op.
#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub struct Record {
    /// An [`Opcode`].
    pub opcode: u8,
    /// An [`AtomicType`], for atomics.
    pub ty: u8,
    /// An [`AtomicOp`], for atomics.
    pub op: u8,
    /// Zero in a batch. In a ring, the command's context.
    pub reserved: u8,
    /// The target's segment.
    pub segment: U32,
    /// The offset in that segment.
    pub offset: U64,
    /// See [`Opcode`].
    pub first: U64,
    /// See [`Opcode`].
    pub second: U64,
}

/// The start of a batch.
#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub struct BatchHeader {
    /// [`MAGIC`].
    pub magic: [u8; 4],
    /// [`VERSION`].
    pub version: U32,
    /// How many bytes of ops follow.
    pub len: U64,
}

const RECORD: usize = size_of::<Record>();
const _: () = assert!(RECORD == 32 && size_of::<BatchHeader>() == 16);

const TRUNCATED: Error = malformed("the batch is cut short");

const fn malformed(reason: &'static str) -> Error {
    Error::new(ErrorKind::Malformed, reason)
}

impl BatchHeader {
    /// The header for `len` bytes of ops.
    #[inline]
    pub const fn new(len: usize) -> Self {
        Self { magic: MAGIC, version: U32::new(VERSION), len: U64::new(len as u64) }
    }
}

impl Record {
    #[inline]
    pub(crate) fn new(opcode: Opcode, at: Location, first: u64) -> Self {
        let (segment, offset, first) = (at.segment.0.into(), at.offset.into(), first.into());
        Self { opcode: opcode as u8, segment, offset, first, ..Self::new_zeroed() }
    }

    #[inline]
    pub(crate) fn atomic(opcode: Opcode, at: Location, update: Update) -> Self {
        let record = Self::new(opcode, at, update.operand);
        Self { ty: update.ty as u8, op: update.op as u8, second: update.expected.into(), ..record }
    }

    #[inline]
    pub(crate) fn location(&self) -> Location {
        Location { segment: Segment(self.segment.get()), offset: self.offset.get() }
    }

    #[inline]
    pub(crate) fn update(&self) -> Result<Update> {
        Ok(Update {
            ty: AtomicType::try_read_from_bytes(&[self.ty])
                .map_err(|_| malformed("unknown atomic type"))?,
            op: AtomicOp::try_read_from_bytes(&[self.op])
                .map_err(|_| malformed("unknown atomic op"))?,
            operand: self.first.get(),
            expected: self.second.get(),
        })
    }
}

#[inline]
const fn trailing_len(data_len: usize) -> usize {
    if data_len <= INLINE_DATA { 0 } else { data_len.next_multiple_of(8) }
}

/// How many bytes [`encode`] writes for `op`.
#[inline(always)]
pub const fn encoded_len(op: &Op<'_>) -> usize {
    let records = if matches!(op, Op::PutSignal { .. }) { 2 } else { 1 };
    records * RECORD + trailing_len(op.data_len())
}

/// Writes `op` to the start of `out` and returns its length, or `None` if it does not fit.
#[inline(always)]
pub fn encode(op: &Op<'_>, out: &mut [u8]) -> Option<usize> {
    let out = out.get_mut(..encoded_len(op))?;
    let (head, rest) = out.split_at_mut(RECORD);
    let record = match *op {
        Op::Put { to, data } => encode_put(Opcode::Put, to, data, rest),
        Op::PutSignal { to, data, word, signal } => {
            let (body, tail) = rest.split_at_mut(trailing_len(data.len()));
            tail.copy_from_slice(Record::atomic(Opcode::Atomic, word, signal.into()).as_bytes());
            encode_put(Opcode::PutSignal, to, data, body)
        }
        Op::Get { from, len } => Record::new(Opcode::Get, from, len),
        Op::Atomic { at, update, fetch: false } => Record::atomic(Opcode::Atomic, at, update),
        Op::Atomic { at, update, fetch: true } => Record::atomic(Opcode::FetchAtomic, at, update),
        Op::Accumulate { to, data, ty, op } => {
            Record { ty: ty as u8, op: op as u8, ..encode_put(Opcode::Accumulate, to, data, rest) }
        }
    };
    // In whole words, which takes fewer stores than field by field.
    let words: [u64; RECORD / 8] = zerocopy::transmute!(record);
    for (place, word) in head.as_chunks_mut().0.iter_mut().zip(words) {
        *place = word.to_ne_bytes();
    }
    Some(out.len())
}

#[inline(always)]
fn encode_put(opcode: Opcode, to: Location, data: Bytes<'_>, body: &mut [u8]) -> Record {
    let mut record = Record::new(opcode, to, data.len() as u64);
    if data.len() <= INLINE_DATA {
        Window::of(record.second.as_mut_bytes()).write(data);
    } else {
        body[data.len()..].fill(0);
        Window::of(body).write(data);
    }
    record
}

/// Checks the header of `batch` and returns its ops.
pub fn decode_batch(batch: &[u8]) -> Result<Decoder<'_>> {
    let (header, ops) = BatchHeader::ref_from_prefix(batch).map_err(|_| TRUNCATED)?;
    if header.magic != MAGIC {
        return Err(malformed("the bytes are not a batch"));
    }
    if header.version != VERSION {
        return Err(
            malformed("the batch has an unknown version").with_code(header.version.get() as i32)
        );
    }
    if header.len != ops.len() as u64 {
        return Err(malformed("the batch's length differs from what its header says"));
    }
    Ok(Decoder::new(ops))
}

/// The ops in some bytes. It ends after the first error.
#[derive(Clone, Debug)]
pub struct Decoder<'a> {
    rest: &'a [u8],
}

impl<'a> Decoder<'a> {
    /// Decodes `ops`, which have no batch header.
    #[inline]
    pub const fn new(ops: &'a [u8]) -> Self {
        Self { rest: ops }
    }

    /// The bytes that have not been decoded.
    #[inline]
    pub(crate) const fn rest(&self) -> &'a [u8] {
        self.rest
    }

    #[inline]
    fn record(&mut self) -> Result<(Opcode, &'a Record)> {
        let record;
        (record, self.rest) = Record::ref_from_prefix(self.rest).map_err(|_| TRUNCATED)?;
        match Opcode::try_read_from_bytes(&[record.opcode]) {
            Ok(opcode) if record.reserved == 0 => Ok((opcode, record)),
            _ => Err(malformed("unknown opcode").with_code(record.opcode.into())),
        }
    }

    #[inline]
    fn data(&mut self, record: &'a Record) -> Result<Bytes<'a>> {
        let len = usize::try_from(record.first.get()).map_err(|_| TRUNCATED)?;
        if len <= INLINE_DATA {
            return Ok(Bytes::of(&record.second.as_bytes()[..len]));
        }
        let data = self.rest.get(..len).ok_or(TRUNCATED)?;
        self.rest = self.rest.get(trailing_len(len)..).ok_or(TRUNCATED)?;
        Ok(Bytes::of(data))
    }

    fn signal(&mut self) -> Result<(Location, Signal)> {
        let (opcode, record) = self.record()?;
        let update = record.update()?;
        let signal = match (opcode, update.ty, update.op) {
            (Opcode::Atomic, AtomicType::U64, AtomicOp::Store) => Signal::Set(update.operand),
            (Opcode::Atomic, AtomicType::U64, AtomicOp::Add) => Signal::Add(update.operand),
            _ => return Err(malformed("a signal must be a 64-bit store or add")),
        };
        Ok((record.location(), signal))
    }

    #[inline]
    fn op(&mut self) -> Result<Op<'a>> {
        let (opcode, record) = self.record()?;
        let at = record.location();
        Ok(match opcode {
            Opcode::Put => Op::Put { to: at, data: self.data(record)? },
            Opcode::PutSignal => {
                let data = self.data(record)?;
                let (word, signal) = self.signal()?;
                Op::PutSignal { to: at, data, word, signal }
            }
            Opcode::Get => Op::Get { from: at, len: record.first.get() },
            Opcode::Atomic => Op::Atomic { at, update: record.update()?, fetch: false },
            Opcode::FetchAtomic => Op::Atomic { at, update: record.update()?, fetch: true },
            Opcode::Accumulate => {
                let Update { ty, op, .. } = record.update()?;
                Op::Accumulate { to: at, data: self.data(record)?, ty, op }
            }
        })
    }
}

impl<'a> Iterator for Decoder<'a> {
    type Item = Result<Op<'a>>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        (!self.rest.is_empty()).then(|| self.op().inspect_err(|_| self.rest = &[]))
    }
}
