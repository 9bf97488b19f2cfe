//! A ring's one-sided ops, on its contexts.

use super::copier::Copier;
use super::grant::{Grants, Target};
use super::served_ring::{HostEnd, ReplyTo};
use crate::runtime::{Runtime, Submission};
use crate::team::{Context, World};
use isomem_core::executor::execute;
use isomem_core::ring::{CONTEXTS, Data, Failure, Status};
use isomem_core::{Bytes, Completion, Location, Op, QuietScope, Signal, Update, Window, racy};
use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;
use std::task::Poll;

const STREAMS: usize = CONTEXTS as usize;

/// What became of a command.
pub(super) enum Progress {
    Done(u64),
    /// Its reply comes later.
    UnderWay,
    /// It stays in the ring: the transport pushed back, or it takes more than one turn.
    Busy,
}

struct Stream {
    context: Context,
    /// Whether the transport has ever been given an op of it.
    used: Cell<bool>,
    /// Counts its detached ops on borrowed buffers.
    detached: Completion,
    unreported: Cell<Option<Failure>>,
}

/// What the transport needs for the op of one reply cell.
#[derive(Default)]
struct CellState {
    completion: Completion,
    value: Cell<[u8; 8]>,
}

/// A quiet of some contexts, with the marks that it still waits for.
pub(super) struct Quiet {
    streams: Range<usize>,
    marks: [Option<u64>; STREAMS],
}

pub(super) struct Streams {
    runtime: Arc<Runtime>,
    // Shared and on the heap, so that they stay put while the transport has pointers to them.
    streams: Rc<[Stream]>,
    cells: Rc<[CellState]>,
    /// The commands under way: a quiet, or else the op of their reply cell.
    awaited: Vec<(ReplyTo, Option<Quiet>)>,
    /// The contexts with an op that a device waits for, and that may still sit in a batch.
    to_flush: u32,
    pub(super) copier: Copier,
}

impl Streams {
    pub(super) fn new(world: &World, cells: usize) -> Self {
        let stream = |_| Stream {
            context: world.context(),
            used: false.into(),
            detached: Completion::default(),
            unreported: None.into(),
        };
        Self {
            runtime: world.runtime().clone(),
            streams: (0..STREAMS).map(stream).collect(),
            cells: (0..cells).map(|_| CellState::default()).collect(),
            awaited: Vec::with_capacity(cells),
            to_flush: 0,
            copier: Copier::default(),
        }
    }

    #[inline(always)]
    pub(super) fn put(
        &mut self,
        grants: &Grants,
        context: u8,
        reply: Option<ReplyTo>,
        (pe, to, len): (u32, Location, u64),
        data: Data,
        signal: Option<(Location, Signal)>,
    ) -> Result<Progress, Failure> {
        let target = grants.remote(pe, to, len)?;
        let signal = match signal {
            Some((word, signal)) => match aligned(grants.remote(pe, word, 8)?, 8)? {
                word if word.pe == target.pe => Some((word.location, signal)),
                _ => return Err(Status::BadPe.into()),
            },
            None => None,
        };
        let data = match (&data, target.direct) {
            (Data::Inline(bytes), _) => Bytes::of(&bytes[..len as usize]),
            (Data::Buffer(buffer), None) => grants.local(*buffer, len)?.memory.bytes(),
            (Data::Buffer(buffer), Some(window)) => {
                let data = grants.local(*buffer, len)?.memory.bytes();
                let Some(left) = self.copier.remainder(data, window) else {
                    return Ok(Progress::Busy);
                };
                data.slice(0..left)
            }
        };
        let op = match (signal, target.direct) {
            (None, Some(window)) if reply.is_none() => {
                window.write(data);
                return Ok(Progress::Done(0));
            }
            (None, _) => Op::Put { to: target.location, data },
            (Some((word, signal)), _) => Op::PutSignal { to: target.location, data, word, signal },
        };
        self.issue(context, reply, target.pe, &op, None)
    }

    pub(super) fn get(
        &mut self,
        grants: &Grants,
        context: u8,
        reply: Option<ReplyTo>,
        (pe, from, len): (u32, Location, u64),
        into: Data,
    ) -> Result<Progress, Failure> {
        let source = grants.remote(pe, from, len)?;
        let buffer = match into {
            Data::Inline(_) => None,
            Data::Buffer(buffer) => Some(grants.local(buffer, len)?.memory),
        };
        let left = match source.direct.zip(buffer) {
            Some((from, into)) => self.copier.remainder(from.bytes(), into).map(|left| left as u64),
            None => Some(len),
        };
        let Some(len) = left else { return Ok(Progress::Busy) };
        self.issue(context, reply, source.pe, &Op::Get { from: source.location, len }, buffer)
    }

    #[inline(always)]
    pub(super) fn atomic(
        &mut self,
        grants: &Grants,
        context: u8,
        reply: Option<ReplyTo>,
        (pe, at): (u32, Location),
        update: Update,
        fetch: bool,
    ) -> Result<Progress, Failure> {
        let target = aligned(grants.remote(pe, at, update.ty.size() as u64)?, update.ty.size())?;
        if let Some(word) = target.direct.filter(|_| reply.is_some()) {
            self.check_present(target.pe)?;
            let (at, mut value) = (Location { offset: 0, ..at }, [0; 8]);
            execute(&Op::Atomic { at, update, fetch }, |_| Some(word), Window::of(&mut value))?;
            return Ok(Progress::Done(u64::from_le_bytes(value)));
        }
        self.issue(
            context,
            reply,
            target.pe,
            &Op::Atomic { at: target.location, update, fetch },
            None,
        )
    }

    /// Gives `op` to the transport. What it returns goes to `buffer`, or else into the reply.
    ///
    /// Only data that is inline may be short-lived, and that is always injected.
    #[inline(never)]
    fn issue(
        &mut self,
        context: u8,
        reply: Option<ReplyTo>,
        pe: usize,
        op: &Op<'_>,
        buffer: Option<Window<'_>>,
    ) -> Result<Progress, Failure> {
        let stream = &self.streams[usize::from(context)];
        self.check_present(pe)?;
        stream.used.set(true);
        let cell = reply.map(|reply| &self.cells[reply.cell]);
        cell.inspect(|cell| cell.value.set([0; 8]));
        // SAFETY: the cell is not in use, so nothing else accesses its value until its completion is ready.
        let value = cell.map(|cell| unsafe { Window::from_raw(cell.value.as_ptr().cast(), 8) });
        let result = match op {
            Op::Get { .. } | Op::Atomic { fetch: true, .. } => {
                buffer.or(value).ok_or(Status::BadArgument)?
            }
            _ => Window::EMPTY,
        };
        let result = result.slice(0..op.reply_len() as usize);
        let completion = cell.map_or(&stream.detached, |cell| &cell.completion);
        // SAFETY: the buffers are grants or a cell's value, which the ring keeps until it has drained.
        match unsafe { self.runtime.try_submit(stream.context.id, pe, op, result, completion) }? {
            None => return Ok(Progress::Busy),
            Some(Submission::Injected) => return Ok(Progress::Done(0)),
            Some(Submission::Started) => {}
        }
        let Some(reply) = reply else { return Ok(Progress::UnderWay) };
        if let Poll::Ready(outcome) = self.poll_op(reply) {
            return outcome.map(Progress::Done);
        }
        self.awaited.push((reply, None));
        self.to_flush |= 1 << context;
        Ok(Progress::UnderWay)
    }

    #[inline]
    fn check_present(&self, pe: usize) -> Result<(), Failure> {
        self.runtime.transport.gone(pe).map_or(Ok(()), |error| Err(error.into()))
    }

    fn poll_op(&self, reply: ReplyTo) -> Poll<Result<u64, Failure>> {
        let cell = &self.cells[reply.cell];
        cell.completion.take().map(|outcome| {
            outcome.map(|()| u64::from_le_bytes(cell.value.get())).map_err(Failure::from)
        })
    }

    /// Keeps the failure of a detached command for the next quiet.
    #[cold]
    pub(super) fn defer(&self, context: u8, failure: Failure) {
        let stream = self.streams.get(usize::from(context)).unwrap_or(&self.streams[0]);
        stream.unreported.set(stream.unreported.get().or(Some(failure)));
    }

    pub(super) fn fence(&self, context: u8) -> Progress {
        let used = || self.streams[selected(context)].iter().filter(|stream| stream.used.get());
        if used().any(|stream| self.runtime.transport.fence_would_wait(stream.context.id)) {
            return Progress::Busy;
        }
        racy::release_fence();
        used().for_each(|stream| stream.context.fence());
        Progress::Done(0)
    }

    pub(super) fn quiet(&mut self, context: u8, reply: ReplyTo) -> Progress {
        self.awaited.push((reply, Some(self.begin_quiet(context))));
        Progress::UnderWay
    }

    pub(super) fn begin_quiet(&self, context: u8) -> Quiet {
        let streams = selected(context);
        let mark = |index: usize| {
            let stream = &self.streams[index];
            (streams.contains(&index) && stream.used.get())
                .then(|| self.runtime.transport.flush(stream.scope()))
        };
        Quiet { marks: std::array::from_fn(mark), streams }
    }

    pub(super) fn poll_quiet(&self, quiet: &mut Quiet) -> Poll<Result<(), Failure>> {
        for (context, (stream, waiting)) in (0..).zip(self.streams.iter().zip(&mut quiet.marks)) {
            let Some(mark) = *waiting else { continue };
            if let Err(error) =
                std::task::ready!(self.runtime.transport.poll_quiet(stream.scope(), mark))
            {
                self.defer(context, error.into());
            }
            if let Poll::Ready(Err(error)) = stream.detached.take() {
                self.defer(context, error.into());
            }
            *waiting = None;
        }
        racy::full_fence();
        let failures = self.streams[quiet.streams.clone()]
            .iter()
            .filter_map(|stream| stream.unreported.take());
        // A put on the direct path does not notice that its target has died.
        let first =
            failures.reduce(|first, _| first).or(self.runtime.any_failure().map(Failure::from));
        Poll::Ready(first.map_or(Ok(()), Err))
    }

    /// Replies to what has ended, and returns whether anything has.
    #[inline]
    pub(super) fn advance(&mut self, host_end: &HostEnd) -> bool {
        !self.is_idle() && self.advance_awaited(host_end)
    }

    fn advance_awaited(&mut self, host_end: &HostEnd) -> bool {
        let to_flush = std::mem::take(&mut self.to_flush);
        for index in (0..STREAMS).filter(|index| to_flush >> index & 1 == 1) {
            self.runtime.transport.flush(self.streams[index].scope());
        }
        let mut awaited = std::mem::take(&mut self.awaited);
        let before = awaited.len();
        awaited.retain_mut(|(reply, quiet)| {
            let outcome = quiet.as_mut().map_or_else(
                || self.poll_op(*reply),
                |quiet| self.poll_quiet(quiet).map_ok(|()| 0),
            );
            outcome.map(|outcome| host_end.reply(*reply, outcome)).is_pending()
        });
        self.awaited = awaited;
        self.awaited.len() < before
    }

    #[inline]
    pub(super) fn is_idle(&self) -> bool {
        self.awaited.is_empty()
    }
}

impl Stream {
    fn scope(&self) -> QuietScope {
        QuietScope { context: Some(self.context.id), pe: None }
    }
}

/// The context with that number, or all.
fn selected(context: u8) -> Range<usize> {
    if context < CONTEXTS { context.into()..usize::from(context) + 1 } else { 0..STREAMS }
}

#[inline(always)]
fn aligned(target: Target<'_>, size: usize) -> Result<Target<'_>, Status> {
    if target.location.offset & (size as u64 - 1) == 0 {
        Ok(target)
    } else {
        Err(Status::Misaligned)
    }
}
