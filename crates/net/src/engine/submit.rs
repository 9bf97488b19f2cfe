//! Choosing the route of an op: a batch, a transfer, or this PE's own memory.

use super::{Contexts, Engine, PriorOps, Waiter};
use isomem_core::executor::execute;
use isomem_core::{
    Admission, Bytes, Completion, ContextId, Error, ErrorKind, Location, Op, QuietScope, Result,
    Window,
};
use std::time::Duration;

/// A caller that keeps issuing ops polls now and then. That poll lets a batch stay open until it is this old.
const LINGER: Duration = Duration::from_micros(250);

impl Engine {
    /// Adds `op` to the open batch, if the batch's last op has the same context, and has a waiter just if `op` has.
    ///
    /// This is the fast path. The CPU overlaps the cache misses of a caller's loop only if it is short, so it is inlined
    /// for each kind of op. Callers build `op` after they take the lock, because the compiler does not carry what it
    /// knows of memory across the lock's atomic instruction.
    ///
    /// # Safety
    /// As for [`submit`](Self::submit). The op is small, and has a `waiter` just if it has a reply.
    #[inline(always)]
    pub unsafe fn extend_batch(
        &mut self,
        context: ContextId,
        pe: usize,
        op: &Op<'_>,
        waiter: Option<Waiter>,
    ) -> bool {
        let Some(Some(peer)) = self.peers.get_mut(pe) else { return false };
        !self.resources.segments.offloads_any()
            && peer.extend_batch((context, self.resources.epoch), op, waiter)
    }

    #[inline(always)]
    fn is_transfer(&self, op: &Op<'_>, waiter: Option<Waiter>) -> bool {
        let is_large = |len: u64| waiter.is_some() && len > self.transfer_threshold as u64;
        match *op {
            Op::Atomic { at, .. } => self.resources.segments.is_offloaded(at),
            Op::Accumulate { .. } => false,
            Op::Get { len, .. } => is_large(len),
            Op::Put { data, .. } => is_large(data.len() as u64),
            Op::PutSignal { data, word, .. } => {
                is_large(data.len() as u64) || self.resources.segments.is_offloaded(word)
            }
        }
    }

    /// Starts `op`. It seldom calls `now`, so that most ops read no clock.
    ///
    /// # Safety
    /// With a `waiter`, the waiter and `op` are as [`Transport::start`](isomem_core::Transport::start)
    /// requires, and the reply fits. Without, `op` has no reply and its data fits a packet.
    #[inline(always)]
    pub unsafe fn submit(
        &mut self,
        context: ContextId,
        pe: usize,
        op: &Op<'_>,
        waiter: Option<Waiter>,
        now: &dyn Fn() -> Duration,
    ) -> Result<Admission> {
        let Some(peer) = self.peers.get(pe) else {
            return Err(Error::about(pe, ErrorKind::OutOfBounds, "is not in the job"));
        };
        if let Op::Accumulate { to, data, .. } = *op
            && (data.len() > self.resources.data_limit || self.resources.segments.is_offloaded(to))
        {
            return Err(Error::new(
                ErrorKind::Unsupported,
                "an accumulate fits a packet, and leaves atomics to the CPU",
            ));
        }
        let is_transfer = self.is_transfer(op, waiter);
        // A caller that only ever issues ops serves its peers here, when a batch is full. The batch is sent after
        // that, so an acknowledgement is still outstanding when the next op comes, and that op is not sent alone.
        if context != ContextId::LIBRARY
            && !is_transfer
            && peer.as_ref().is_some_and(|peer| peer.overflows(op))
        {
            self.poll(now(), LINGER);
            self.caller_will_poll = true;
        }
        if let Some(error) = self.refusal(pe) {
            return Err(error);
        }
        // No message of a collective may announce data that has failed to arrive.
        if context == ContextId::LIBRARY {
            self.resources.take_error(QuietScope { context: Some(context), pe: Some(pe) })?;
        }
        let fenced = self.fenced(context);
        let is_local = pe == self.resources.pe && !self.has_nic_atomic(op);
        let (peer, resources) = self.peer(pe);
        let accepted = if is_transfer && !is_local {
            peer.transfer(resources, context, op, waiter, fenced)?
        } else if peer.has_transfers(fenced) {
            false
        } else if is_local {
            // SAFETY: the caller's promise.
            unsafe { self.apply_locally(op, waiter)? };
            self.wakes_callers |= context == ContextId::LIBRARY;
            true
        } else {
            // A batch has its own copy of the data, so only an op with a reply keeps its caller waiting.
            let has_reply = op.reply_len() != 0;
            let batched = peer.batch(
                resources,
                context,
                op,
                waiter.filter(|_| has_reply),
                (fenced.epoch, now),
            );
            if let Some(waiter) = waiter.filter(|_| batched && !has_reply) {
                // SAFETY: the op is counted in the completion, and no request refers to it.
                unsafe { Completion::finish(waiter.completion, 1, Ok(())) };
            }
            batched
        };
        Ok(if accepted { Admission::Accepted } else { Admission::Busy })
    }

    pub fn put_in_place(
        &mut self,
        context: ContextId,
        pe: usize,
        to: Location,
        data: Bytes<'_>,
    ) -> Result<Option<Admission>> {
        let is_peer = pe < self.peers.len() && pe != self.resources.pe;
        if !is_peer
            || data.len() <= self.transfer_threshold
            || !self.resources.segments.contain(data)
        {
            return Ok(None);
        }
        self.refusal(pe).map_or(Ok(()), Err)?;
        let fenced = self.fenced(context);
        let (peer, resources) = self.peer(pe);
        let accepted = peer.transfer(resources, context, &Op::Put { to, data }, None, fenced)?;
        Ok(Some(if accepted { Admission::Accepted } else { Admission::Busy }))
    }

    /// The ops before the context's last fence.
    fn fenced(&self, context: ContextId) -> PriorOps {
        let epoch = self.fences.get(context.0 as usize).copied().unwrap_or(0);
        PriorOps { contexts: Contexts::One(context), epoch }
    }

    /// Whether `op` has an atomic or a signal on offloaded memory. With no waiter, only such an op is a transfer.
    pub fn has_nic_atomic(&self, op: &Op<'_>) -> bool {
        self.is_transfer(op, None)
    }

    /// Applies an op whose target is this PE.
    ///
    /// # Safety
    /// As for [`submit`](Self::submit).
    unsafe fn apply_locally(&mut self, op: &Op<'_>, waiter: Option<Waiter>) -> Result<()> {
        // SAFETY: the reply has this length, and the op is counted in the completion.
        unsafe {
            let reply =
                waiter.map(|waiter| Window::from_raw(waiter.reply, op.reply_len() as usize));
            let memory = |segment| self.resources.segments.window(segment);
            execute(op, memory, reply.unwrap_or(Window::EMPTY))?;
            if let Some(waiter) = waiter {
                Completion::finish(waiter.completion, 1, Ok(()));
            }
        }
        Ok(())
    }
}
