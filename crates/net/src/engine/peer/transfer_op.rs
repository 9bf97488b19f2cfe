//! An op that does not travel in a batch: a large put or get, or an op with a NIC atomic.

use super::staging::Staging;
use super::{Resources, Waiter};
use crate::Buffer;
use isomem_core::{
    Bytes, Completion, ContextId, Error, ErrorKind, Location, Op, Result, Update, Window,
};

/// A copy, and then an atomic. Either may be missing.
pub(super) struct TransferOp {
    pub id: u64,
    pub context: ContextId,
    pub epoch: u64,
    waiter: Option<Waiter>,
    /// The part of the copy that has not been started.
    pub copy: Option<Copy>,
    /// The atomic, until it has been started.
    pub atomic: Option<(Location, Update)>,
    /// Whether the atomic is the NIC's. If not, it is a signal that the target's CPU applies.
    pub has_nic_atomic: bool,
    /// Holds the data of an op whose caller does not wait.
    data: Option<Buffer>,
    /// It is there once the endpoint has refused the op's own memory.
    pub staging: Option<Box<Staging>>,
    /// How many bytes the atomic returns to the caller.
    fetched_len: usize,
    /// The number of the key query whose answer it waits for.
    pub query: Option<u64>,
    /// How many of its transfers the endpoint has.
    pub started: usize,
    /// How many pieces have been sent, of which the target has not yet said that they arrived.
    pub unconfirmed: usize,
    pub error: Option<Error>,
}

#[derive(Clone, Copy)]
pub(super) struct Copy {
    pub is_put: bool,
    pub local: *mut u8,
    pub remote: Location,
    pub len: usize,
}

impl TransferOp {
    pub fn new(
        resources: &mut Resources,
        id: u64,
        context: ContextId,
        op: &Op<'_>,
        waiter: Option<Waiter>,
    ) -> Result<Self> {
        let atomic = match *op {
            Op::Atomic { at, update, .. } => Some((at, update)),
            Op::PutSignal { word, signal, .. } => Some((word, signal.into())),
            Op::Put { .. } | Op::Get { .. } | Op::Accumulate { .. } => None,
        };
        let has_nic_atomic =
            atomic.map_or(Ok(false), |(at, update)| uses_nic(resources, at, update))?;
        let mut kept = None;
        let copy = match (*op, waiter) {
            (Op::Put { to, data } | Op::PutSignal { to, data, .. }, _) if !data.is_empty() => {
                let mut local = data.as_ptr().cast_mut();
                if waiter.is_none() && has_nic_atomic {
                    let room = Window::of(kept.insert(resources.pool.take()).room());
                    room.write(data);
                    local = room.as_ptr();
                }
                Some(Copy { is_put: true, local, remote: to, len: data.len() })
            }
            (Op::Get { from, len }, Some(Waiter { reply, .. })) => {
                Some(Copy { is_put: false, local: reply, remote: from, len: len as usize })
            }
            _ => None,
        };
        Ok(Self {
            id,
            context,
            epoch: resources.epoch,
            waiter,
            copy,
            atomic,
            has_nic_atomic,
            data: kept,
            staging: None,
            fetched_len: if atomic.is_some() { op.reply_len() as usize } else { 0 },
            query: None,
            started: 0,
            unconfirmed: 0,
            error: None,
        })
    }

    /// Gives the caller the value that an atomic has fetched, if the op fetches.
    pub fn deliver(&self, value: u64) {
        if let Some(waiter) = self.waiter {
            // SAFETY: the caller's buffer has room for the reply, and is valid until the op is finished.
            let reply = unsafe { Window::from_raw(waiter.reply, self.fetched_len) };
            reply.write(Bytes::of(&value.to_le_bytes()[..self.fetched_len]));
        }
    }

    pub fn is_over(&self) -> bool {
        let has_succeeded = self.copy.is_none() && self.atomic.is_none() && self.unconfirmed == 0;
        self.started == 0 && (has_succeeded || self.error.is_some())
    }

    pub fn finish(&mut self, resources: &mut Resources, pe: usize) {
        if let Some(data) = self.data.take() {
            resources.pool.give_back(data);
        }
        if let Some(staging) = self.staging.take() {
            staging.give_back(&mut resources.pool);
        }
        match (self.waiter, self.error) {
            // SAFETY: the op was counted, and is finished once.
            (Some(waiter), error) => unsafe {
                Completion::finish(waiter.completion, 1, error.map_or(Ok(()), Err))
            },
            (None, Some(error)) => resources.keep_error(self.context, pe, error),
            (None, None) => {}
        }
    }
}

/// Checks an atomic, and returns whether it is the NIC's.
fn uses_nic(resources: &Resources, at: Location, update: Update) -> Result<bool> {
    if !at.offset.is_multiple_of(update.ty.size() as u64) {
        return Err(Error::new(ErrorKind::Misaligned, "an atomic is not aligned to its size"));
    }
    let is_offloaded = resources.segments.is_offloaded(at);
    if is_offloaded && !resources.endpoint.as_ref().is_some_and(|it| it.has_atomic(update)) {
        let reason = "the region uses NIC atomics, and the provider lacks this one";
        return Err(Error::new(ErrorKind::Unsupported, reason));
    }
    Ok(is_offloaded)
}
