//! Choosing the route of an op: a batch, a transfer, or this PE's own memory.

use super::{Effort, Engine};
use crate::link::{Caller, Contexts, Earlier};
use isomem_core::executor::execute;
use isomem_core::{
    Admission, Bytes, Completion, ContextId, Error, ErrorKind, Location, Op, Result, Window,
};

impl Engine {
    /// Adds `op` to the open batch, if the op before it there was of the same context and sort.
    ///
    /// A caller's loop overlaps its own cache misses only while this is short, so it is compiled once for each
    /// kind of op. For that, `op` is made after the lock is taken: the compiler forgets what was stored before.
    ///
    /// # Safety
    /// As for [`submit`](Self::submit). The op is small, and has a `caller` just if it has a reply.
    #[inline(always)]
    pub unsafe fn extend_batch(
        &mut self,
        context: ContextId,
        pe: usize,
        op: &Op<'_>,
        caller: Option<Caller>,
    ) -> bool {
        let Some(Some(link)) = self.links.get_mut(pe) else { return false };
        !self.port.memory.offloads_any() && link.extend_batch(context, op, caller)
    }

    fn is_native(&self, op: &Op<'_>, caller: Option<Caller>) -> bool {
        let is_large = |len: u64| caller.is_some() && len > self.rma_threshold as u64;
        match *op {
            Op::Atomic { at, .. } => self.port.memory.is_offloaded(at),
            Op::Get { len, .. } => is_large(len),
            Op::Put { data, .. } => is_large(data.len() as u64),
            Op::PutSignal { data, word, .. } => {
                is_large(data.len() as u64) || self.port.memory.is_offloaded(word)
            }
        }
    }

    /// Starts `op`.
    ///
    /// # Safety
    /// With a `caller`, that and `op` are as [`Transport::start`](isomem_core::Transport::start)
    /// requires, and the reply fits. Without, `op` has no reply and its data fits a packet.
    pub unsafe fn submit(
        &mut self,
        context: ContextId,
        pe: usize,
        op: &Op<'_>,
        caller: Option<Caller>,
    ) -> Result<Admission> {
        let Some(link) = self.links.get(pe) else {
            return Err(Error::about(pe, ErrorKind::OutOfBounds, "is not in the job"));
        };
        let native = self.is_native(op, caller);
        // The batch is full. A caller that only ever issues ops serves its peers here, and sending
        // last leaves the link busy, so that the next op does not travel alone.
        if context != ContextId::LIBRARY
            && !native
            && link.as_ref().is_some_and(|link| link.overflows(op))
        {
            self.turn(Effort::PASSING);
            self.driven = true;
        }
        if let Some(error) = self.refusal(pe) {
            return Err(error);
        }
        let fenced = self.fenced(context);
        let own = pe == self.port.pe && !self.has_nic_atomic(op);
        let (link, port) = self.link(pe);
        let accepted = if native && !own {
            link.transfer(port, context, op, caller, fenced)?
        } else if link.has_transfers(fenced) {
            false
        } else if own {
            // SAFETY: the caller's promise.
            unsafe { self.apply(op, caller)? };
            self.stirred |= context == ContextId::LIBRARY;
            true
        } else {
            let batched = link.batch(port, context, op, reader(op, caller));
            if batched {
                // SAFETY: the caller's promise.
                unsafe { finish_unless_reading(op, caller) };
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
        let is_peer = pe < self.links.len() && pe != self.port.pe;
        if !is_peer || data.len() <= self.rma_threshold || !self.port.memory.contains(data) {
            return Ok(None);
        }
        self.refusal(pe).map_or(Ok(()), Err)?;
        let fenced = self.fenced(context);
        let (link, port) = self.link(pe);
        let accepted = link.transfer(port, context, &Op::Put { to, data }, None, fenced)?;
        Ok(Some(if accepted { Admission::Accepted } else { Admission::Busy }))
    }

    /// The ops before the context's last fence.
    fn fenced(&self, context: ContextId) -> Earlier {
        let epoch = self.fences.get(context.0 as usize).copied().unwrap_or(0);
        Earlier { contexts: Contexts::One(context), epoch }
    }

    pub fn has_nic_atomic(&self, op: &Op<'_>) -> bool {
        self.is_native(op, None)
    }

    /// # Safety
    /// As for [`submit`](Self::submit).
    unsafe fn apply(&mut self, op: &Op<'_>, caller: Option<Caller>) -> Result<()> {
        // SAFETY: the reply has this length, and the op is counted in the completion.
        unsafe {
            let reply =
                caller.map(|caller| Window::from_raw(caller.reply, op.reply_len() as usize));
            execute(
                op,
                |segment| self.port.memory.window(segment),
                reply.unwrap_or(Window::EMPTY),
            )?;
            if let Some(caller) = caller {
                Completion::finish(caller.completion, 1, Ok(()));
            }
        }
        Ok(())
    }
}

/// The caller of an op that has a reply.
#[inline(always)]
fn reader(op: &Op<'_>, caller: Option<Caller>) -> Option<Caller> {
    caller.filter(|_| op.reply_len() != 0)
}

/// A batch has its own copy of the data, so only an op with a reply keeps its caller waiting.
///
/// # Safety
/// The op was just batched, and is counted in the caller's completion.
#[inline(always)]
unsafe fn finish_unless_reading(op: &Op<'_>, caller: Option<Caller>) {
    if let (Some(caller), 0) = (caller, op.reply_len()) {
        // SAFETY: the caller's promise. No receipt refers to it.
        unsafe { Completion::finish(caller.completion, 1, Ok(())) };
    }
}
