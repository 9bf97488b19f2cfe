//! Hands ops to the transport. Every op that has no direct path comes through here, from Rust, C and the proxy.
//!
//! A short op with no reply is *injected*: the transport copies it, and the caller's buffer is free at once. Any other
//! op is *started* on the caller's buffers, which stay lent until its `Completion` is ready.

use super::{Call, Runtime, Site, Wait, WaitTarget};
use crate::error::Result;
use isomem_core::{
    Admission, Completion, ContextId, Location, Op, OpGroup, QuietScope, Update, Window,
};
use std::cell::Cell;
use std::sync::Arc;
use std::task::{Poll, ready};

/// A checked location on some PE, as the transport names it.
#[derive(Clone, Copy)]
pub(crate) struct Address<'a> {
    pub(crate) runtime: &'a Arc<Runtime>,
    pub(crate) context: ContextId,
    pub(crate) pe: usize,
    pub(crate) location: Location,
}

impl Address<'_> {
    pub(crate) fn scope(self) -> QuietScope {
        QuietScope { context: Some(self.context), pe: Some(self.pe) }
    }
}

/// How the transport took an op.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Submission {
    Injected,
    Started,
}

/// Where started ops are counted.
pub(crate) trait OpCounter {
    /// Counts one more op, and gives the completion in which that must be finished.
    fn count_op(&self) -> &Completion;
}

impl OpCounter for Completion {
    #[inline(always)]
    fn count_op(&self) -> &Completion {
        self.begin();
        self
    }
}

/// Counts one thread's ops in a completion many at a time, which spares each an atomic instruction.
#[derive(Default)]
pub(crate) struct BulkCount {
    /// How many of the ops that the completion counts have not been started.
    unused: Cell<usize>,
}

impl BulkCount {
    const AT_A_TIME: usize = 1024;

    /// Leaves in `completion` only the ops that were started, so that it can become ready.
    ///
    /// # Safety
    /// This has counted ops in no other completion.
    #[inline]
    pub(crate) unsafe fn settle(&self, completion: &Completion) {
        if let unused @ 1.. = self.unused.take() {
            // SAFETY: those ops are counted there, and no transport has them.
            unsafe { Completion::finish(completion, unused, Ok(())) };
        }
    }
}

impl OpCounter for (&BulkCount, &Completion) {
    #[inline(always)]
    fn count_op(&self) -> &Completion {
        let (BulkCount { unused }, completion) = self;
        if unused.get() == 0 {
            completion.begin_many(BulkCount::AT_A_TIME);
            unused.set(BulkCount::AT_A_TIME);
        }
        unused.set(unused.get() - 1);
        completion
    }
}

impl Runtime {
    #[inline(always)]
    pub(crate) fn can_inject(&self, op: &Op<'_>) -> bool {
        !matches!(op, Op::Get { .. } | Op::Atomic { fetch: true, .. })
            && op.data_len() <= self.inject_limit
    }

    /// Offers `op` to the transport once, and gives `None` if its queues are full. A started op is counted in
    /// `completion`, and an injected op is not.
    ///
    /// # Safety
    /// If the op is started, its data, `reply` and `completion` stay valid until `completion` is ready.
    #[inline(always)]
    pub(crate) unsafe fn try_submit(
        &self,
        context: ContextId,
        pe: usize,
        op: &Op<'_>,
        reply: Window<'_>,
        completion: &impl OpCounter,
    ) -> isomem_core::Result<Option<Submission>> {
        if self.can_inject(op) {
            return self
                .try_inject(context, pe, op)
                .map(|taken| taken.map(|()| Submission::Injected));
        }
        let completion = completion.count_op();
        // SAFETY: the op is counted, and the caller keeps everything valid. If it was not taken, it is counted no more.
        unsafe {
            match self.transport.start(context, pe, op, reply, completion) {
                Ok(Admission::Accepted) => Ok(Some(Submission::Started)),
                refusal => {
                    Completion::finish(completion, 1, Ok(()));
                    refusal.map(|_| None)
                }
            }
        }
    }

    /// Like [`try_submit`](Self::try_submit), but it waits for room in the queues.
    ///
    /// # Safety
    /// As for [`try_submit`](Self::try_submit).
    #[inline(always)]
    pub(crate) unsafe fn submit(
        &self,
        context: ContextId,
        pe: usize,
        op: &Op<'_>,
        reply: Window<'_>,
        completion: &impl OpCounter,
    ) -> Result<Submission> {
        // SAFETY: the caller's promise.
        self.until_taken(context, pe, move || unsafe {
            self.try_submit(context, pe, op, reply, completion)
        })
    }

    /// [`submit`](Self::submit), for an op that is known to be one that [can be injected](Self::can_inject).
    #[inline]
    pub(crate) fn inject(&self, context: ContextId, pe: usize, op: &Op<'_>) -> Result<()> {
        self.until_taken(context, pe, move || self.try_inject(context, pe, op))
    }

    /// [`inject`](Self::inject)s each op, with fewer calls on the transport.
    #[inline(never)]
    pub(crate) fn inject_all(&self, context: ContextId, mut group: OpGroup<'_>) -> Result<()> {
        while !group.items.is_empty()
            && let [refused, rest @ ..] = &group.items[self.transport.inject_some(context, group)..]
        {
            self.inject(context, refused.pe, &group.kind.op(group.segment, refused))?;
            group.items = rest;
        }
        Ok(())
    }

    #[inline(always)]
    fn try_inject(
        &self,
        context: ContextId,
        pe: usize,
        op: &Op<'_>,
    ) -> isomem_core::Result<Option<()>> {
        Ok((self.transport.inject(context, pe, op)? == Admission::Accepted).then_some(()))
    }

    /// Tries the transport's fast path for an atomic that has no reply.
    #[inline(always)]
    pub(crate) fn try_update(
        &self,
        context: ContextId,
        pe: usize,
        at: Location,
        Update { ty, op, operand, expected }: Update,
    ) -> bool {
        expected == 0 && self.transport.try_update((context, ty, op), pe, at, operand)
    }

    /// Flushes the ops in `scope`, and waits until `completion` is ready. No timeout ends the wait, since the transport
    /// still has the caller's buffers. A transport finishes every op in bounded time.
    pub(crate) fn await_completion(
        &self,
        completion: &Completion,
        scope: QuietScope,
        site: Site,
    ) -> Result<()> {
        self.transport.flush(scope);
        if self.poll_briefly(|| completion.poll() == Poll::Ready(Ok(()))) {
            return Ok(());
        }
        let target = || WaitTarget::ops(Call { name: "completion", site }, scope.pe);
        self.block(Wait::on(&target).uninterruptible(), &mut || {
            Poll::Ready(Ok(ready!(completion.poll())?))
        })
    }

    #[inline(always)]
    fn until_taken<R>(
        &self,
        context: ContextId,
        pe: usize,
        attempt: impl Fn() -> isomem_core::Result<Option<R>>,
    ) -> Result<R> {
        if let Ok(Some(taken)) = attempt() { Ok(taken) } else { self.retry(context, pe, attempt) }
    }

    #[cold]
    #[inline(never)]
    fn retry<R>(
        &self,
        context: ContextId,
        pe: usize,
        attempt: impl Fn() -> isomem_core::Result<Option<R>>,
    ) -> Result<R> {
        let target = || WaitTarget::ops(Call::named("the queue"), Some(pe));
        let wait = Wait::on(&target).within(self.contexts.timeout(context));
        self.block(wait, &mut || match attempt()? {
            Some(taken) => Poll::Ready(Ok(taken)),
            None => {
                self.transport.gone(pe).map_or(Poll::Pending, |gone| Poll::Ready(Err(gone.into())))
            }
        })
    }
}
