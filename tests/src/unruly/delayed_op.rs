//! An op that has been accepted and not yet delivered.

use isomem_core::{
    Admission, Bytes, Completion, ContextId, Op, QuietScope, Result, Transport, Window,
};
use std::task::Poll;
use std::thread;

/// Where an op goes. Fences order the ops of one lane.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Lane {
    pub(super) context: ContextId,
    pub(super) pe: usize,
}

impl Lane {
    pub(super) fn is_in(self, scope: QuietScope) -> bool {
        scope.context.map_or(self.context != ContextId::LIBRARY, |only| only == self.context)
            && scope.pe.is_none_or(|only| only == self.pe)
    }
}

pub(super) struct DelayedOp {
    op: Op<'static>,
    reply: Window<'static>,
    /// What `op` points into, unless that is the caller's buffer.
    _copy: Vec<u8>,
    /// Present if the op uses the caller's buffers.
    completion: Option<*const Completion>,
}

// SAFETY: a transport may use the buffers and the completion from any thread.
unsafe impl Send for DelayedOp {}

impl DelayedOp {
    /// An op that has no reply, with its own copy of the data.
    pub(super) fn copied(op: &Op<'_>) -> Self {
        let mut copy = vec![0; op.data_len()];
        Window::of(&mut copy).write(op.data());
        // SAFETY: `Self` keeps the copy, whose bytes never move or change.
        let op = op.with_data(unsafe { Bytes::from_raw(copy.as_ptr(), copy.len()) });
        Self { op, reply: Window::EMPTY, _copy: copy, completion: None }
    }

    /// # Safety
    /// As for [`Transport::start`].
    pub(super) unsafe fn borrowed(op: &Op<'_>, reply: Window<'_>, completion: &Completion) -> Self {
        // SAFETY: both stay valid until `finish`, which consumes `Self`.
        let (op, reply) = unsafe {
            std::mem::transmute::<(Op<'_>, Window<'_>), (Op<'static>, Window<'static>)>((
                *op, reply,
            ))
        };
        Self { op, reply, _copy: Vec::new(), completion: Some(completion) }
    }

    /// Sends the op through `inner`, and blocks until it has taken effect or failed.
    pub(super) fn deliver(&self, inner: &dyn Transport, Lane { context, pe }: Lane) -> Result<()> {
        inner.gone(pe).map_or(Ok(()), Err)?;
        let completion = Completion::default();
        completion.begin();
        block(inner, || {
            // SAFETY: the op is counted, and this function outwaits it.
            match unsafe { inner.start(context, pe, &self.op, self.reply, &completion) }? {
                Admission::Accepted => Poll::Ready(Ok(())),
                Admission::Busy => Poll::Pending,
            }
        })?;
        let scope = QuietScope { context: Some(context), pe: Some(pe) };
        let mark = inner.flush(scope);
        block(inner, || completion.poll()).and(block(inner, || inner.poll_quiet(scope, mark)))
    }

    /// Gives the buffers back. Returns the error if no completion can report it.
    pub(super) fn finish(self, outcome: Result<()>) -> Result<()> {
        let Some(completion) = self.completion else { return outcome };
        // SAFETY: the op was counted there, and is finished once.
        unsafe { Completion::finish(completion, 1, outcome) };
        Ok(())
    }
}

fn block(inner: &dyn Transport, poll: impl Fn() -> Poll<Result<()>>) -> Result<()> {
    loop {
        match poll() {
            Poll::Ready(outcome) => return outcome,
            Poll::Pending if inner.progress() => {}
            Poll::Pending => thread::yield_now(),
        }
    }
}
