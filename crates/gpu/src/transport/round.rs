//! Some device ops that are carried out together: first this device's, then those that peers carry out.

use crate::Device;
use crate::backend::{Access, Action};
use crate::heap::{Allocation, Heap};
use isomem_core::encoding::{encode, encoded_len};
use isomem_core::{Error, ErrorKind, Op, Result, Window};
use std::collections::BTreeMap;
use std::sync::Arc;

/// A put, a get or an atomic, and where its reply goes.
#[derive(Clone, Copy)]
pub(super) struct Piece<'a> {
    pub(super) op: Op<'a>,
    pub(super) reply: Window<'a>,
}

/// A piece on a part that this device maps.
struct Step<'a, D: Device> {
    allocation: Arc<Allocation<D>>,
    rank: usize,
    offset: u64,
    action: Action<'a>,
}

/// The pieces for one peer.
#[derive(Default)]
pub(super) struct Request<'a> {
    pub(super) ops: Vec<u8>,
    pub(super) replies: Vec<Window<'a>>,
    replies_len: usize,
}

pub(super) enum Placed {
    Here,
    AtPeer,
    /// The round has no room for it, or would carry it out too early.
    NextRound,
}

pub(super) struct Round<'a, D: Device> {
    steps: Vec<Step<'a, D>>,
    pub(super) requests: BTreeMap<usize, Request<'a>>,
}

impl<'a, D: Device> Round<'a, D> {
    pub(super) fn new() -> Self {
        Self { steps: Vec::new(), requests: BTreeMap::new() }
    }

    /// Adds `piece` for `pe`. A request holds `room` bytes, and so do its replies.
    pub(super) fn add(
        &mut self,
        heap: &Heap<D>,
        pe: usize,
        piece: Piece<'a>,
        room: usize,
    ) -> Result<Placed> {
        let reply = piece.reply.slice(0..piece.op.reply_len() as usize);
        let (at, len, action) = match piece.op {
            Op::Put { to, data } => (to, data.len(), Action::Write(data)),
            Op::Get { from, .. } => (from, reply.len(), Action::Read(reply)),
            Op::Atomic { at, update, .. } if update.is_supported() => {
                if !at.offset.is_multiple_of(update.ty.size() as u64) {
                    return Err(Error::new(
                        ErrorKind::Misaligned,
                        "an atomic is not aligned to its size",
                    ));
                }
                (at, update.ty.size(), Action::Update(update, reply))
            }
            _ => return Err(Error::new(ErrorKind::Malformed, "a device has no such op")),
        };
        let allocation = heap.find(at.offset, len as u64)?;
        let rank = allocation.members.iter().position(|&member| member as usize == pe);
        let rank = rank.ok_or(Error::about(
            pe,
            ErrorKind::OutOfBounds,
            "has no part of the device region",
        ))?;
        let is_here = match action {
            Action::Update(..) => allocation.parts.atomics[rank],
            _ => allocation.parts.mapped[rank].is_some(),
        };
        if is_here && self.requests.contains_key(&pe) {
            return Ok(Placed::NextRound);
        }
        if is_here {
            let offset = at.offset - allocation.offset;
            self.steps.extend((len > 0).then_some(Step { allocation, rank, offset, action }));
            return Ok(Placed::Here);
        }
        if room == 0 {
            return Err(Error::about(
                pe,
                ErrorKind::Unsupported,
                "has a device that only a proxy can reach",
            ));
        }
        let request = self.requests.entry(pe).or_default();
        let (start, end) = (request.ops.len(), request.ops.len() + encoded_len(&piece.op));
        if end.max(request.replies_len + reply.len()) > room {
            return Ok(Placed::NextRound);
        }
        request.ops.resize(end, 0);
        encode(&piece.op, &mut request.ops[start..]);
        request.replies.push(reply);
        request.replies_len += reply.len();
        Ok(Placed::AtPeer)
    }

    /// Has this device carry out its pieces.
    pub(super) fn apply(&mut self, device: &D) -> crate::Result<()> {
        let steps = std::mem::take(&mut self.steps);
        let access = |&Step { ref allocation, rank, offset, action }| {
            let allocation: &Arc<Allocation<D>> = allocation;
            Some(Access { memory: allocation.parts.mapped[rank].as_ref()?, offset, action })
        };
        let accesses: Vec<_> = steps.iter().filter_map(access).collect();
        if accesses.is_empty() { Ok(()) } else { device.apply(&accesses) }
    }
}

/// Cuts `op` into pieces that carry at most `longest` bytes. Its signal comes last.
pub(super) fn pieces<'a>(
    op: Op<'a>,
    reply: Window<'a>,
    longest: usize,
) -> impl Iterator<Item = Piece<'a>> {
    let (len, last) = match op {
        Op::Put { data, .. } => (data.len(), None),
        Op::Get { len, .. } => (len as usize, None),
        Op::PutSignal { data, word, signal, .. } => {
            (data.len(), Some(Op::Atomic { at: word, update: signal.into(), fetch: false }))
        }
        Op::Atomic { .. } | Op::Accumulate { .. } => (0, Some(op)),
    };
    let part = move |start: usize| {
        let range = start..len.min(start + longest);
        match op {
            Op::Put { to, data } | Op::PutSignal { to, data, .. } => {
                Piece { op: Op::Put { to: to.plus(start), data: data.slice(range) }, reply }
            }
            Op::Get { from: at, .. } | Op::Atomic { at, .. } | Op::Accumulate { to: at, .. } => {
                Piece {
                    op: Op::Get { from: at.plus(start), len: range.len() as u64 },
                    reply: reply.slice(range),
                }
            }
        }
    };
    (0..len).step_by(longest).map(part).chain(last.map(|op| Piece { op, reply }))
}
