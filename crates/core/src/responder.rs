//! Firmware as a target: batches arrive over a byte link in any pieces, and each gets one answer.
//!
//! An answer is an [`Answer`], and then what the batch's ops returned.
//!
//! ```
//! use isomem_core::encoding::{BatchHeader, encode};
//! use isomem_core::responder::{Answer, Responder, Verdict};
//! use isomem_core::{Location, Op, Segment, Window};
//! use zerocopy::IntoBytes;
//!
//! let mut memory = *b"firmware";
//! let memory = Window::of(&mut memory);
//! let (mut batch, mut replies, mut sent) = ([0; 256], [0; 64], Vec::new());
//! let mut responder = Responder::new(&mut batch, &mut replies);
//!
//! let mut get = [0; 32];
//! encode(&Op::Get { from: Location { segment: Segment(0), offset: 4 }, len: 4 }, &mut get);
//! for piece in [BatchHeader::new(32).as_bytes(), &get[..5], &get[5..]] {
//!     responder.feed(piece, |_| Some(memory), |bytes| sent.extend_from_slice(bytes));
//! }
//!
//! let (answer, returned, _rest) = Answer::split(&sent)?.expect("it is whole");
//! assert_eq!((answer.verdict, returned), (Verdict::Done, &b"ware"[..]));
//! # Ok::<(), isomem_core::Error>(())
//! ```

use crate::encoding::{BatchHeader, MAGIC, VERSION};
use crate::executor::{Progress, execute_until_failure};
use crate::{Error, ErrorKind, Result, Segment, Window};
use zerocopy::little_endian::U64;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, TryFromBytes, Unaligned};

const HEADER: usize = size_of::<BatchHeader>();
const ANSWER_MAGIC: [u8; 3] = *b"ans";

/// What became of a batch.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, TryFromBytes, IntoBytes, Immutable, KnownLayout, Unaligned,
)]
#[repr(u8)]
#[non_exhaustive]
pub enum Verdict {
    /// Every op took effect.
    Done = 0,
    /// Bytes came that start no batch. They are skipped up to the next one.
    Noise = 1,
    /// The batch has another version, and is skipped.
    Version = 2,
    /// The batch does not fit the responder's buffer, and is skipped.
    TooLong = 3,
    /// An op is not valid, or is cut short.
    Malformed = 4,
    /// An op reaches outside the memory, or what it returns does not fit the responder's buffer.
    OutOfBounds = 5,
    /// An atomic or a signal is not aligned to its size.
    Misaligned = 6,
}

/// The start of an answer.
#[derive(Clone, Copy, Debug, TryFromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub struct Answer {
    magic: [u8; 3],
    /// What became of the batch.
    pub verdict: Verdict,
    /// How many of its ops took effect. If it failed, the next one is at fault.
    pub applied: U64,
    /// How many bytes those returned. They follow.
    pub len: U64,
}

impl Answer {
    /// For the link's other end: the answer at the start of `received`, what its ops returned, and the rest.
    /// `None` if it has not all arrived.
    #[allow(clippy::type_complexity)]
    pub fn split(received: &[u8]) -> Result<Option<(Self, &[u8], &[u8])>> {
        let Some((start, rest)) = received.split_at_checked(size_of::<Self>()) else {
            return Ok(None);
        };
        let answer = Self::try_read_from_bytes(start).ok().filter(|it| it.magic == ANSWER_MAGIC);
        let answer =
            answer.ok_or(Error::new(ErrorKind::Malformed, "the bytes are not an answer"))?;
        let len = usize::try_from(answer.len.get()).unwrap_or(usize::MAX);
        Ok(rest.split_at_checked(len).map(|(returned, rest)| (answer, returned, rest)))
    }

    fn new(verdict: Verdict, progress: &Progress) -> Self {
        let (applied, len) = (U64::new(progress.ops as u64), U64::new(progress.filled as u64));
        Self { magic: ANSWER_MAGIC, verdict, applied, len }
    }
}

#[derive(Clone, Copy, Debug)]
enum Reading {
    /// `lost` once noise has been answered, until a batch starts.
    Header { lost: bool },
    /// Ops, until the batch is this long.
    Ops(usize),
    /// This many more bytes of a batch that was refused.
    Refused(u64),
}

/// Cuts a stream of bytes into batches, applies them and answers them.
///
/// The link must deliver bytes unchanged: a batch has no checksum.
#[derive(Debug)]
pub struct Responder<'a> {
    batch: &'a mut [u8],
    replies: &'a mut [u8],
    received: usize,
    reading: Reading,
}

impl<'a> Responder<'a> {
    /// `batch` has room for the longest batch with its header, and `replies` for all that one batch returns.
    ///
    /// Panics if `batch` cannot hold a header.
    pub fn new(batch: &'a mut [u8], replies: &'a mut [u8]) -> Self {
        assert!(batch.len() >= HEADER, "the buffer for a batch must have 16 bytes or more");
        Self { batch, replies, received: 0, reading: Reading::Header { lost: false } }
    }

    /// Takes the link's next `bytes`. It applies each batch that they complete to `memory`, as
    /// [`execute_batch`](crate::executor::execute_batch) does, and gives the answer to `send` in pieces.
    pub fn feed<'m>(
        &mut self,
        mut bytes: &[u8],
        memory: impl Fn(Segment) -> Option<Window<'m>>,
        mut send: impl FnMut(&[u8]),
    ) {
        while !bytes.is_empty() {
            bytes = &bytes[self.take(bytes)..];
            if let Some(refusal) = self.check_header() {
                send(Answer::new(refusal, &Progress::default()).as_bytes());
            }
            match self.reading {
                Reading::Ops(len) if self.received == len => self.answer(&memory, &mut send),
                Reading::Refused(0) => self.reset(),
                _ => {}
            }
        }
    }

    /// Forgets a batch that has arrived in part, as after the link has timed out.
    pub fn reset(&mut self) {
        (self.received, self.reading) = (0, Reading::Header { lost: false });
    }

    /// Takes bytes up to the next decision, and returns how many.
    fn take(&mut self, bytes: &[u8]) -> usize {
        let end = match &mut self.reading {
            Reading::Header { .. } => HEADER,
            Reading::Ops(len) => *len,
            Reading::Refused(left) => {
                let skipped = (*left).min(bytes.len() as u64);
                *left -= skipped;
                return skipped as usize;
            }
        };
        let taken = bytes.len().min(end - self.received);
        self.batch[self.received..][..taken].copy_from_slice(&bytes[..taken]);
        self.received += taken;
        taken
    }

    /// Acts on a header that has just become whole, and returns the verdict if it refuses it.
    fn check_header(&mut self) -> Option<Verdict> {
        let Reading::Header { lost } = self.reading else { return None };
        let header = BatchHeader::read_from_bytes(&self.batch[..self.received]).ok()?;
        if header.magic != MAGIC {
            self.batch.copy_within(1..HEADER, 0);
            (self.received, self.reading) = (HEADER - 1, Reading::Header { lost: true });
            return (!lost).then_some(Verdict::Noise);
        }
        let len = header.len.get();
        let refusal = if header.version != VERSION {
            Some(Verdict::Version)
        } else {
            (len > (self.batch.len() - HEADER) as u64).then_some(Verdict::TooLong)
        };
        self.reading = if refusal.is_some() {
            Reading::Refused(len)
        } else {
            Reading::Ops(HEADER + len as usize)
        };
        refusal
    }

    fn answer<'m>(
        &mut self,
        memory: impl Fn(Segment) -> Option<Window<'m>>,
        mut send: impl FnMut(&[u8]),
    ) {
        let (progress, outcome) =
            execute_until_failure(&self.batch[..self.received], memory, self.replies);
        let verdict = match outcome.map_err(|error| error.kind()) {
            Ok(()) => Verdict::Done,
            Err(ErrorKind::OutOfBounds) => Verdict::OutOfBounds,
            Err(ErrorKind::Misaligned) => Verdict::Misaligned,
            Err(_) => Verdict::Malformed,
        };
        send(Answer::new(verdict, &progress).as_bytes());
        send(&self.replies[..progress.filled]);
        self.reset();
    }
}
