//! Validates ops and applies them to a PE's memory. The network calls this at the target, for each batch that arrives.
//! Callers that have the target's memory mapped call it themselves.
//!
//! The memory is given as a function from a segment to its [`Window`]. No input, however
//! malformed, causes a panic or an access outside those windows.

use crate::encoding::{Decoder, Record, decode_batch};
use crate::{Error, ErrorKind, Location, Op, Result, Segment, Update, Window, racy};
use core::ops::ControlFlow;
use core::ptr::null_mut;
use zerocopy::{FromBytes, IntoBytes};

/// How many ops ahead of the one being applied a target is fetched into the cache.
const LOOK_AHEAD: usize = 32;

/// Whether to prefetch targets and apply runs of like ops together. Firmware has little room for that code, and would gain little.
const LOOKS_AHEAD: bool = !cfg!(target_os = "none");

/// The first bytes of a record, in which the ops of a run agree.
const KIND: usize = core::mem::offset_of!(Record, offset);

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
        Op::Accumulate { to, data, ty, op } => {
            segment(to)?.part(to.offset, data.len() as u64)?.accumulate(ty, op, data)?;
        }
    }
    Ok(())
}

/// Applies the next of `ops` while they are the same atomic on the same segment, with no reply, and returns how
/// many those were. Such a run is decoded once. An op that would fail is left for [`execute`].
#[inline]
fn execute_atomics<'m>(
    ops: &mut Decoder<'_>,
    memory: impl Fn(Segment) -> Option<Window<'m>>,
) -> usize {
    let Some(Ok(Op::Atomic { at, update, fetch: false })) = ops.clone().next() else { return 0 };
    let Some(segment) = memory(at.segment) else { return 0 };
    let Ok((records @ [first, ..], _)) = <[Record]>::ref_from_prefix(ops.rest()) else { return 0 };
    let mut applied = 0;
    while let Some(record) = records.get(applied)
        && record.as_bytes()[..KIND] == first.as_bytes()[..KIND]
        && let Ok(word) = segment.target(record.offset.get(), &update)
    {
        // If the later record is not of this run, this only wastes a fetch.
        if let Some(later) = records.get(applied + LOOK_AHEAD) {
            racy::prefetch_for_store(segment.as_ptr().wrapping_add(later.offset.get() as usize));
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

/// Applies the next of `ops` while they are gets of 8 bytes from the same segment, and returns how many those were. Their
/// values go to `replies`. An op that would fail is left for [`execute`].
#[inline]
fn execute_gets<'m>(
    ops: &mut Decoder<'_>,
    memory: impl Fn(Segment) -> Option<Window<'m>>,
    replies: &mut [u8],
) -> usize {
    let Some(Ok(Op::Get { from, len: 8 })) = ops.clone().next() else { return 0 };
    let Some(segment) = memory(from.segment) else { return 0 };
    let Ok((records @ [first, ..], _)) = <[Record]>::ref_from_prefix(ops.rest()) else { return 0 };
    let mut applied = 0;
    for (record, reply) in records.iter().zip(replies.as_chunks_mut::<8>().0) {
        let is_alike = record.as_bytes()[..KIND] == first.as_bytes()[..KIND] && record.first == 8;
        let (true, Ok(word)) = (is_alike, segment.part(record.offset.get(), 8)) else { break };
        Window::of(reply).write(word.bytes());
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
    let (progress, outcome) = execute_until_failure(batch, memory, replies);
    outcome.map(|()| progress.filled)
}

#[inline]
pub(crate) fn execute_until_failure<'m>(
    batch: &[u8],
    memory: impl Fn(Segment) -> Option<Window<'m>>,
    replies: &mut [u8],
) -> (Progress, Result<()>) {
    let ops = match decode_batch(batch) {
        Ok(ops) => ops.rest(),
        Err(error) => return (Progress::default(), Err(error)),
    };
    let mut outcome = Ok(());
    let stop = |_, error| {
        outcome = Err(error);
        ControlFlow::Break(())
    };
    (execute_ops(ops, memory, replies, stop), outcome)
}

/// How far some ops have got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// How many ops were applied, or failed and were passed over.
    pub ops: usize,
    /// How many bytes of replies those take.
    pub filled: usize,
}

/// Applies encoded `ops`, which have no batch header, in order. What they return goes to `replies`.
///
/// `on_failure` gets the position and the error of each op that fails, and says whether to go on. An op that is
/// passed over keeps its place in `replies`. Bytes that do not decode always end the batch.
#[inline]
pub fn execute_ops<'m>(
    ops: &[u8],
    memory: impl Fn(Segment) -> Option<Window<'m>>,
    replies: &mut [u8],
    mut on_failure: impl FnMut(usize, Error) -> ControlFlow<()>,
) -> Progress {
    let (mut ops, mut done) = (Decoder::new(ops), Progress::default());
    while let Some(op) = ops.next() {
        let Ok(op) = op.map_err(|error| on_failure(done.ops, error)) else { break };
        if LOOKS_AHEAD {
            prefetch_target(ops.rest(), &memory);
        }
        let room = replies.get_mut(done.filled..).unwrap_or_default();
        let reply_len = op.reply_len().min(room.len() as u64) as usize;
        if let Err(error) = execute(&op, &memory, Window::of(room))
            && on_failure(done.ops, error).is_break()
        {
            break;
        }
        done = Progress { ops: done.ops + 1, filled: done.filled + reply_len };
        if LOOKS_AHEAD && matches!(op, Op::Atomic { fetch: false, .. }) {
            done.ops += execute_atomics(&mut ops, &memory);
        } else if LOOKS_AHEAD && matches!(op, Op::Get { len: 8, .. }) {
            let gets = execute_gets(&mut ops, &memory, &mut replies[done.filled..]);
            done = Progress { ops: done.ops + gets, filled: done.filled + 8 * gets };
        }
    }
    done
}

/// Fetches the target of an op some way into `ops`. If those bytes are a put's data and no record, this
/// only wastes a fetch.
#[inline(always)]
fn prefetch_target<'m>(ops: &[u8], memory: impl Fn(Segment) -> Option<Window<'m>>) {
    if let Some(later) = ops.get(LOOK_AHEAD * size_of::<Record>()..)
        && let Ok((record, _)) = Record::ref_from_prefix(later)
        && let Some(window) = memory(Segment(record.segment.get()))
    {
        racy::prefetch(window.as_ptr().wrapping_add(record.offset.get() as usize));
    }
}
