//! Buffers that a handle owns while the transport uses them.

use super::quiet::quiet_poll;
use super::{Address, BulkCount, Call, Handle, Interest, Kind, Runtime, WaitTarget};
use crate::error::{Error, ErrorKind, Result};
use isomem_core::{Completion, ContextId, Element, Op, QuietScope, Window};
use std::mem::ManuallyDrop;
use std::sync::Arc;
use std::task::{Poll, ready};

/// A `Vec` that the transport reads or fills. It is leaked rather than freed while ops are in flight.
pub(crate) struct InFlight<T> {
    buffer: ManuallyDrop<Vec<T>>,
    completion: ManuallyDrop<Arc<Completion>>,
    count: BulkCount,
    /// Why an op could not start. It is reported once those that did have ended.
    refusal: Option<Error>,
}

impl<T: Element> InFlight<T> {
    pub(crate) fn new(buffer: Vec<T>) -> Self {
        Self {
            buffer: ManuallyDrop::new(buffer),
            completion: ManuallyDrop::default(),
            count: BulkCount::default(),
            refusal: None,
        }
    }

    /// The buffer's bytes. It makes no reference to them, so it may be called with ops in flight.
    #[inline(always)]
    fn window(&mut self) -> Window<'_> {
        // SAFETY: `self` owns the elements, and from here on they are accessed only through windows.
        unsafe {
            Window::from_raw(self.buffer.as_mut_ptr().cast(), self.buffer.len() * size_of::<T>())
        }
    }

    /// Ready once the ops have ended.
    pub(crate) fn poll(&mut self) -> Poll<Result<()>> {
        ready!(self.poll_ops())?;
        Poll::Ready(self.refusal.take().map_or(Ok(()), Err))
    }

    /// The buffer. Panics if ops are in flight.
    pub(crate) fn take(&mut self) -> Vec<T> {
        assert!(self.poll_ops().is_ready(), "the transport still has the buffer");
        std::mem::take(&mut self.buffer)
    }

    /// Starts the op that `op` makes of `range` of the elements, which are its data or take its reply.
    #[inline(always)]
    pub(crate) fn start(
        &mut self,
        at: Address<'_>,
        range: std::ops::Range<usize>,
        op: impl FnOnce(Window<'_>) -> Op<'_>,
    ) {
        if self.refusal.is_none() {
            let (completion, count) =
                (Arc::as_ptr(&self.completion), std::mem::take(&mut self.count));
            let part =
                self.window().slice(range.start * size_of::<T>()..range.end * size_of::<T>());
            let op = op(part);
            let reply = if op.reply_len() > 0 { part } else { Window::EMPTY };
            // SAFETY: the elements and the completion are on the heap, and stay there until it is ready.
            let outcome = unsafe {
                at.runtime.submit(at.context, at.pe, &op, reply, &(&count, &*completion))
            };
            (self.count, self.refusal) = (count, outcome.err());
        }
    }

    /// Offers the transport, once, the library's op that `op` makes of the whole buffer. Returns whether it was taken.
    pub(crate) fn offer(
        &mut self,
        runtime: &Runtime,
        pe: usize,
        op: impl FnOnce(Window<'_>) -> Op<'_>,
    ) -> isomem_core::Result<bool> {
        let (completion, all) = (Arc::clone(&self.completion), self.window());
        let op = op(all);
        let reply = all.slice(0..op.reply_len() as usize);
        // SAFETY: as in `start`.
        Ok(unsafe { runtime.try_submit(ContextId::LIBRARY, pe, &op, reply, &*completion) }?
            .is_some())
    }

    /// A handle that gives `finish` of the buffer, once the ops have ended and, if `quiet`, taken effect.
    pub(crate) fn into_handle<R: Send + 'static>(
        mut self,
        runtime: &Arc<Runtime>,
        name: &'static str,
        scope: QuietScope,
        quiet: bool,
        finish: impl Fn(Vec<T>) -> R + Send + 'static,
    ) -> Handle<R> {
        let (transport, mut taken_effect) = (runtime.transport.clone(), None);
        let kind = Kind::Transfer(scope.context.unwrap_or(ContextId::DEFAULT));
        Handle::pending(
            runtime,
            WaitTarget::ops(Call::named(name), scope.pe),
            kind,
            move |interest| {
                // The batch is hurried only once somebody asks for the result.
                let taken_effect = (interest == Interest::Awaited)
                    .then(|| taken_effect.get_or_insert_with(|| quiet_poll(&transport, scope)));
                ready!(self.poll())?;
                if let Some(taken_effect) = taken_effect.filter(|_| quiet) {
                    ready!(taken_effect())?;
                }
                Poll::Ready(Ok(finish(self.take())))
            },
        )
    }
}

impl<T> InFlight<T> {
    #[inline]
    fn poll_ops(&self) -> Poll<isomem_core::Result<()>> {
        // SAFETY: there is one completion.
        unsafe { self.count.settle(&self.completion) };
        self.completion.poll()
    }
}

impl<T> Drop for InFlight<T> {
    fn drop(&mut self) {
        if self.poll_ops().is_ready() {
            // SAFETY: the transport is done with both, and neither is used again.
            unsafe {
                ManuallyDrop::drop(&mut self.buffer);
                ManuallyDrop::drop(&mut self.completion);
            }
        }
    }
}

/// A `Vec` of `len` zeroed elements, or an error if the process has no room for it.
pub(crate) fn zeroed<T: Element>(len: usize) -> Result<Vec<T>> {
    let no_room =
        |_| Error::new(ErrorKind::OutOfMemory, format_args!("no room for a Vec of {len} elements"));
    T::new_vec_zeroed(len).map_err(no_room)
}
