//! Validates ops and applies them to a PE's memory.
//!
//! The memory is given as a function from a segment to its [`Window`]. No input, however
//! malformed, causes a panic or an access outside those windows.

use crate::encoding::{Decoder, Record, decode_batch};
use crate::{Error, ErrorKind, Location, Op, Result, Segment, Update, Window, racy};
use core::ptr::null_mut;
use zerocopy::{FromBytes, IntoBytes};

/// How many ops ahead of the one being applied a target is fetched into the cache.
#[doc(hidden)]
pub const LOOK_AHEAD: usize = 32;

/// Applies `op` and writes what it returns to the start of `reply`. A failed op changes nothing.
#[inline]
pub fn execute<'m>(
    op: &Op<'_>,
    memory: impl Fn(Segment) -> Option<Window<'m>>,
    reply: Window<'_>,
) -> Result<()> {
    let segment = |at: Location| {
        memory(at.segment)
            .ok_or(Error::new(ErrorKind::OutOfBounds, "an op names an unknown segment"))
    };
    if op.reply_len() > reply.len() as u64 {
        return Err(Error::new(ErrorKind::OutOfBounds, "an op's reply does not fit its buffer"));
    }
    match *op {
        Op::Put { to, data } => segment(to)?.part(to.offset, data.len() as u64)?.write(data),
        Op::PutSignal { to, data, word, signal } => {
            let update = Update::from(signal);
            let word = segment(word)?.target(word.offset, &update)?;
            segment(to)?.part(to.offset, data.len() as u64)?.write(data);
            // SAFETY: `target` checked the word. The update releases the data before it.
            unsafe { update.apply(word, null_mut()) };
        }
        Op::Get { from, len } => reply.write(segment(from)?.part(from.offset, len)?.bytes()),
        Op::Atomic { at, update, fetch } => {
            let word = segment(at)?.target(at.offset, &update)?;
            // SAFETY: `target` checked the word, and the reply's length was checked above.
            unsafe { update.apply(word, if fetch { reply.as_ptr() } else { null_mut() }) };
        }
    }
    Ok(())
}

/// Applies the next of `ops` while they are the same atomic on the same segment, with no reply, and returns how
/// many those were. Such a run is decoded once. An op that would fail is left for [`execute`].
#[doc(hidden)]
#[inline]
pub fn execute_run<'m>(
    ops: &mut Decoder<'_>,
    memory: impl Fn(Segment) -> Option<Window<'m>>,
) -> usize {
    let Some(Ok(Op::Atomic { at, update, fetch: false })) = ops.clone().next() else { return 0 };
    let Some(segment) = memory(at.segment) else { return 0 };
    let Ok((records @ [first, ..], _)) = <[Record]>::ref_from_prefix(ops.rest()) else { return 0 };
    const KIND: usize = core::mem::offset_of!(Record, offset);
    let mut applied = 0;
    while let Some(record) = records.get(applied)
        && record.as_bytes()[..KIND] == first.as_bytes()[..KIND]
        && let Ok(word) = segment.target(record.offset.get(), &update)
    {
        // If it is not of this run, this only wastes a fetch.
        if let Some(later) = records.get(applied + LOOK_AHEAD) {
            racy::prefetch(segment.as_ptr().wrapping_add(later.offset.get() as usize));
        }
        let update =
            Update { operand: record.first.get(), expected: record.second.get(), ..update };
        // SAFETY: `target` checked the word, for this type and op.
        unsafe { update.apply(word, null_mut()) };
        applied += 1;
    }
    *ops = Decoder::new(&ops.rest()[applied * size_of::<Record>()..]);
    applied
}

/// Applies the ops of an encoded batch in order, and returns how much of `replies` they filled.
///
/// It stops at the first op that fails. The ops before that one have taken effect.
pub fn execute_batch<'m>(
    batch: &[u8],
    memory: impl Fn(Segment) -> Option<Window<'m>>,
    replies: &mut [u8],
) -> Result<usize> {
    let mut progress = Progress::default();
    progress.execute(batch, memory, replies).map(|()| progress.filled)
}

/// How far a batch has got.
#[derive(Default)]
pub(crate) struct Progress {
    pub(crate) applied: usize,
    pub(crate) filled: usize,
}

impl Progress {
    #[inline]
    pub(crate) fn execute<'m>(
        &mut self,
        batch: &[u8],
        memory: impl Fn(Segment) -> Option<Window<'m>>,
        replies: &mut [u8],
    ) -> Result<()> {
        for op in decode_batch(batch)? {
            let op = op?;
            execute(&op, &memory, Window::of(&mut replies[self.filled..]))?;
            self.applied += 1;
            self.filled += op.reply_len() as usize;
        }
        Ok(())
    }
}
