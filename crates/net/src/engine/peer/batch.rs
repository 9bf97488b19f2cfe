//! Gathering small ops into batches.

use super::{Contexts, Peer, PriorOps, Request, Resources, WINDOW, Waiter};
use crate::Buffer;
use crate::wire::{Ask, HEADER, Kind};
use isomem_core::encoding::{encode, encoded_len};
use isomem_core::{ContextId, Op};
use std::time::Duration;

/// At most this many ops in this time cut a batch short because the peer may be waiting for them. A loop that makes them
/// faster is a stream, and gains more from batches.
const MOST_URGENT_OPS: u8 = 16;
const URGENT_PERIOD: Duration = Duration::from_micros(250);

/// After this many batches in a row that no quiet has waited for, the next is unlikely to have one either.
const UNFLUSHED_BATCHES: u8 = 4;

/// What decides how soon a peer's batches leave, and how soon they are acknowledged.
#[derive(Default)]
pub(super) struct Pacing {
    /// That of the last op.
    epoch: u64,
    urgent_ops: u8,
    period_ends: Duration,
    unflushed_batches: u8,
}

impl Pacing {
    pub fn note_flush(&mut self) {
        self.unflushed_batches = 0;
    }

    fn allows_urgent_op(&mut self, now: Duration) -> bool {
        if now >= self.period_ends {
            (self.urgent_ops, self.period_ends) = (0, now + URGENT_PERIOD);
        }
        self.urgent_ops = self.urgent_ops.saturating_add(1);
        self.urgent_ops <= MOST_URGENT_OPS
    }

    fn ask_for_next_batch(&mut self) -> Ask {
        self.unflushed_batches = self.unflushed_batches.saturating_add(1);
        if self.unflushed_batches > UNFLUSHED_BATCHES { Ask::Soon } else { Ask::Now }
    }
}

pub(super) struct Batch {
    pub buffer: Buffer,
    pub request: Request,
    /// The engine's time when the batch was opened, which is no later than its first op.
    pub opened: Duration,
    /// How many more bytes its reply can hold.
    reply_room: u64,
}

impl Batch {
    #[inline]
    fn open(resources: &mut Resources) -> Self {
        let request = Request::new(resources, resources.epoch);
        let buffer = Buffer { len: HEADER, ..resources.pool.take() };
        Self { buffer, request, opened: resources.now, reply_room: resources.data_limit as u64 }
    }

    fn fits(&self, op: &Op<'_>) -> bool {
        op.reply_len() <= self.reply_room
            && encoded_len(op) <= self.buffer.bytes.len() - self.buffer.len
    }

    /// Adds `op` to the current run, if it fits.
    #[inline(always)]
    fn extend(&mut self, op: &Op<'_>, waiter: Option<Waiter>) -> bool {
        let Some(reply_room) = self.reply_room.checked_sub(op.reply_len()) else { return false };
        let Some(rest) = self.buffer.bytes.get_mut(self.buffer.len..) else { return false };
        let Some(len) = encode(op, rest) else { return false };
        self.buffer.len += len;
        if op.reply_len() != 0 {
            self.reply_room = reply_room;
        }
        self.request.add_op(waiter, op.reply_len() as u32);
        true
    }
}

impl Peer {
    /// The fast path of [`batch`](Self::batch), which only appends to the open batch's last run. It returns false
    /// if it cannot. It never takes an op of the library's, since a batch is sent as soon as it has one, nor the first
    /// op of an `epoch`, which may follow a fence.
    #[inline(always)]
    pub fn extend_batch(
        &mut self,
        (context, epoch): (ContextId, u64),
        op: &Op<'_>,
        waiter: Option<Waiter>,
    ) -> bool {
        let Some(batch) = &mut self.open else { return false };
        self.transfers.is_empty()
            && self.pacing.epoch == epoch
            && batch.request.continues_run(context, waiter)
            && batch.extend(op, waiter)
    }

    /// Whether there is an open batch with no room for `op`.
    pub fn overflows(&self, op: &Op<'_>) -> bool {
        self.open.as_ref().is_some_and(|batch| !batch.fits(op))
    }

    /// Adds `op`, which must fit an empty batch. Returns false if the window is full or no buffer is free.
    ///
    /// As in Nagle's algorithm, the batch leaves at once unless an acknowledgement is awaited. So a lone op is not
    /// delayed, and a loop of ops fills batches. The library's ops always leave at once. So does one that the peer may be
    /// waiting for: a signal, or the first op after the fence that ended the epoch `fenced`.
    #[inline(always)]
    pub fn batch(
        &mut self,
        resources: &mut Resources,
        context: ContextId,
        op: &Op<'_>,
        waiter: Option<Waiter>,
        (fenced, now): (u64, &dyn Fn() -> Duration),
    ) -> bool {
        let opens = self.open.is_none() || self.overflows(op);
        if !self.push(resources, context, op, waiter) {
            return false;
        }
        let is_library = context == ContextId::LIBRARY;
        let is_urgent = fenced >= self.pacing.epoch || matches!(op, Op::PutSignal { .. });
        self.pacing.epoch = if is_library { self.pacing.epoch } else { resources.epoch };
        if is_library
            || !self.awaits_acknowledgement()
            || (is_urgent && self.pacing.allows_urgent_op(now()))
        {
            self.send_batch(resources);
        } else {
            resources.needs_timer |= opens;
            resources.has_opened_batch |= opens;
        }
        true
    }

    /// Sends the signal of a transfer that was accepted in `epoch`. Returns false if busy.
    pub(super) fn send_signal(
        &mut self,
        resources: &mut Resources,
        context: ContextId,
        signal: &Op<'_>,
        epoch: u64,
    ) -> bool {
        let batched = self.push(resources, context, signal, None);
        if let (true, Some(batch)) = (batched, &mut self.open) {
            batch.request.epoch = batch.request.epoch.min(epoch);
            // A quiet may already be waiting for the batch, even on the library's context.
            self.ask_for_acknowledgement(Ask::Now);
            // The batch counts as unacknowledged only once it is sent.
            self.asked += 1;
            self.send_batch(resources);
        }
        batched
    }

    /// Adds `op` to the open batch, or sends that and opens another.
    fn push(
        &mut self,
        resources: &mut Resources,
        context: ContextId,
        op: &Op<'_>,
        waiter: Option<Waiter>,
    ) -> bool {
        if self.overflows(op) {
            self.send_batch(resources);
        }
        if self.open.is_none()
            && !(self.unacknowledged.len() < WINDOW && resources.has_buffer_for(context))
        {
            return false;
        }
        let batch = self.open.get_or_insert_with(|| Batch::open(resources));
        batch.request.enter_run(context, waiter);
        batch.extend(op, waiter)
    }

    /// Sends the open batch, if there is one.
    #[inline]
    pub(super) fn send_batch(&mut self, resources: &mut Resources) {
        let Some(Batch { buffer, request, .. }) = self.open.take() else { return };
        if self.note_request(request) {
            let (bytes, room) =
                ((buffer.len - HEADER) as u64, (buffer.bytes.len() - HEADER) as u64);
            tracing::trace!(target: "isomem", pe = resources.pe, to = self.pe, bytes, room, "batch");
            resources.batches.count += 1;
            resources.batches.filled += bytes;
            resources.batches.room += room;
        }
        self.send_packet(resources, Kind::Batch, buffer);
    }

    /// Notes that the next packet is `request`, and returns whether that has ops of the user's.
    ///
    /// Nobody waits for the library's own messages, so those ask for an acknowledgement only to keep the window open.
    pub(super) fn note_request(&mut self, request: Request) -> bool {
        let awaited = request.has_any(PriorOps { contexts: Contexts::Users, epoch: u64::MAX });
        self.unacknowledged.push_back(request);
        if awaited {
            let ask = self.pacing.ask_for_next_batch();
            self.ask_for_acknowledgement(ask);
        } else if !self.awaits_acknowledgement() && self.unacknowledged.len() >= WINDOW / 2 {
            self.ask_for_acknowledgement(Ask::Now);
        }
        awaited
    }
}
