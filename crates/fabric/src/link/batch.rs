//! Gathering small ops into batches.

use super::{Caller, Contexts, Earlier, Link, Receipt, WINDOW};
use crate::port::{Buffer, Port};
use crate::wire::{HEADER, Kind};
use isomem_core::encoding::{encode, encoded_len};
use isomem_core::{ContextId, Op};
use std::time::Instant;

pub(super) struct Batch {
    pub buffer: Buffer,
    pub receipt: Receipt,
    /// No later than its first op.
    pub opened: Instant,
    len: usize,
    /// How many more bytes its reply can hold.
    reply_room: u64,
}

impl Batch {
    fn open(port: &mut Port) -> Self {
        let mut receipt = port.spare_receipts.pop().unwrap_or_default();
        receipt.epoch = port.epoch;
        let (buffer, reply_room) = (port.take_buffer(), port.limit as u64);
        Self { buffer, receipt, opened: port.now, len: HEADER, reply_room }
    }

    fn fits(&self, op: &Op<'_>) -> bool {
        op.reply_len() <= self.reply_room && encoded_len(op) <= self.buffer.bytes.len() - self.len
    }

    /// Adds `op` to the current run, if it fits.
    #[inline(always)]
    fn extend(&mut self, op: &Op<'_>, caller: Option<Caller>) -> bool {
        let Some(reply_room) = self.reply_room.checked_sub(op.reply_len()) else { return false };
        let Some(rest) = self.buffer.bytes.get_mut(self.len..) else { return false };
        let Some(len) = encode(op, rest) else { return false };
        self.len += len;
        if op.reply_len() != 0 {
            self.reply_room = reply_room;
        }
        self.receipt.count(caller, op.reply_len() as u32);
        true
    }
}

impl Link {
    /// The library's ops never match a run here, because they do not leave a batch open.
    #[inline(always)]
    pub fn extend_batch(
        &mut self,
        context: ContextId,
        op: &Op<'_>,
        caller: Option<Caller>,
    ) -> bool {
        let Some(batch) = &mut self.open else { return false };
        self.transfers.is_empty()
            && batch.receipt.continues_run(context, caller)
            && batch.extend(op, caller)
    }

    /// Whether there is an open batch with no room for `op`.
    pub fn overflows(&self, op: &Op<'_>) -> bool {
        self.open.as_ref().is_some_and(|batch| !batch.fits(op))
    }

    /// Adds `op`, which fits an empty batch, and sends it if it should not wait. Returns false if busy.
    pub fn batch(
        &mut self,
        port: &mut Port,
        context: ContextId,
        op: &Op<'_>,
        caller: Option<Caller>,
    ) -> bool {
        let opens = self.open.is_none() || self.overflows(op);
        if !self.push(port, context, op, caller) {
            return false;
        }
        if context == ContextId::LIBRARY || self.is_idle() {
            self.seal(port);
        } else {
            port.needs_timer |= opens;
        }
        true
    }

    /// Adds `op` to the open batch, or sends that and opens another.
    pub(super) fn push(
        &mut self,
        port: &mut Port,
        context: ContextId,
        op: &Op<'_>,
        caller: Option<Caller>,
    ) -> bool {
        if self.overflows(op) {
            self.seal(port);
        }
        if self.open.is_none() && !(self.sent.len() < WINDOW && port.has_buffer_for(context)) {
            return false;
        }
        let batch = self.open.get_or_insert_with(|| Batch::open(port));
        batch.receipt.enter_run(context, caller);
        batch.extend(op, caller)
    }

    /// Sends the open batch, if there is one.
    pub(super) fn seal(&mut self, port: &mut Port) {
        let Some(Batch { buffer, receipt, len, .. }) = self.open.take() else { return };
        // Nobody waits for the library's own messages, so they ask only to keep the window open.
        let awaited = receipt.has(Earlier { contexts: Contexts::Users, epoch: u64::MAX });
        if awaited {
            let (bytes, room) = ((len - HEADER) as u64, (buffer.bytes.len() - HEADER) as u64);
            tracing::trace!(target: "isomem", pe = port.pe, to = self.pe, bytes, room, "batch");
            port.batches.count += 1;
            port.batches.filled += bytes;
            port.batches.room += room;
        }
        self.sent.push_back(receipt);
        if awaited || (self.is_idle() && self.sent.len() >= WINDOW / 2) {
            self.ask();
        }
        self.send_buffer(port, Kind::Batch, buffer, len);
    }
}
