//! The wrapper as the library sees it.

use super::Unruly;
use super::delay_queue::DelayQueue;
use super::delayed_op::{DelayedOp, Lane};
use isomem::SharedTransport;
use isomem_core::{
    Admission, Completion, ContextId, Membership, Op, QuietScope, Result, Segment, Transport,
    Window,
};
use std::ops::Range;
use std::sync::Arc;
use std::task::Poll;
use std::thread::JoinHandle;
use std::time::Duration;

/// The least that the seam allows.
const INJECT_LIMIT: usize = 512;

/// Longer puts are always read late, since a copy would cost too much memory.
const COPY_LIMIT: usize = 1 << 20;

pub(super) struct Wrapper {
    inner: SharedTransport,
    queue: Arc<DelayQueue>,
    options: Unruly,
    delivery_thread: Option<JoinHandle<()>>,
}

impl Wrapper {
    pub(super) fn new(inner: SharedTransport, options: Unruly) -> Self {
        let lag = Duration::from_millis(options.lag);
        let queue = Arc::new(DelayQueue::new(inner.clone(), options.seed.unwrap_or(0), lag));
        let served = queue.clone();
        let delivery_thread = isomem_core::process::spawn("unruly", move || served.serve());
        Self {
            inner,
            queue,
            options,
            delivery_thread: Some(delivery_thread.expect("cannot start a thread")),
        }
    }

    /// Ops must keep in step with the direct path, so those to such a PE are not held.
    fn is_near(&self, pe: usize) -> bool {
        self.options.direct
            && self.machine(pe) == self.machine(self.pe())
            && self.inner.direct(pe, Segment::WORLD).is_some()
    }
}

impl Drop for Wrapper {
    fn drop(&mut self) {
        self.queue.close();
        if let Some(delivery_thread) = self.delivery_thread.take() {
            delivery_thread.join().expect("the delivery thread panicked");
        }
    }
}

// SAFETY: every op is applied by the inner transport. The queue counts one as done only once that has
// completed it, and a delayed op finishes its completion after its last use of the buffers.
unsafe impl Transport for Wrapper {
    fn pe(&self) -> usize {
        self.inner.pe()
    }

    fn size(&self) -> usize {
        self.inner.size()
    }

    fn machine(&self, pe: usize) -> usize {
        self.options.machines.map_or_else(|| self.inner.machine(pe), |machines| pe % machines)
    }

    fn inject_limit(&self) -> usize {
        INJECT_LIMIT
    }

    fn inject(&self, context: ContextId, pe: usize, op: &Op<'_>) -> Result<Admission> {
        assert!(op.data_len() <= INJECT_LIMIT && op.reply_len() == 0, "cannot inject {op:?}");
        if self.is_near(pe) {
            return self.inner.inject(context, pe, op);
        }
        Ok(self.queue.admit(Lane { context, pe }, || DelayedOp::copied(op)))
    }

    unsafe fn start(
        &self,
        context: ContextId,
        pe: usize,
        op: &Op<'_>,
        reply: Window<'_>,
        completion: &Completion,
    ) -> Result<Admission> {
        let (lane, may_copy) = (Lane { context, pe }, (1..=COPY_LIMIT).contains(&op.data_len()));
        // SAFETY: the caller's promises are passed on, and a copied op needs its buffers no longer.
        unsafe {
            if self.is_near(pe) {
                self.inner.start(context, pe, op, reply, completion)
            } else if may_copy && self.queue.random_bool() {
                let admission = self.queue.admit(lane, || DelayedOp::copied(op));
                if admission == Admission::Accepted {
                    Completion::finish(completion, 1, Ok(()));
                }
                Ok(admission)
            } else {
                Ok(self.queue.admit(lane, || DelayedOp::borrowed(op, reply, completion)))
            }
        }
    }

    fn fence(&self, context: ContextId) {
        self.queue.fence(context);
        self.inner.fence(context);
    }

    fn flush(&self, scope: QuietScope) -> u64 {
        self.queue.flush(scope)
    }

    fn poll_quiet(&self, scope: QuietScope, mark: u64) -> Poll<Result<()>> {
        self.queue.poll_quiet(scope, mark)
    }

    fn progress(&self) -> bool {
        self.inner.progress() | self.queue.deliver_one()
    }

    fn prepare_park(&self) -> u32 {
        self.inner.prepare_park()
    }

    fn park(&self, ticket: u32, timeout: Duration) {
        self.inner.park(ticket, timeout);
    }

    fn wake(&self, pe: usize) {
        assert!(pe == self.pe() || self.is_near(pe), "PE {pe} is not direct, so cannot be woken");
        self.inner.wake(pe);
    }

    fn local(&self, segment: Segment) -> Option<Window<'_>> {
        self.inner.local(segment)
    }

    fn direct(&self, pe: usize, segment: Segment) -> Option<Window<'_>> {
        self.inner.direct(pe, segment).filter(|_| self.is_near(pe))
    }

    fn grow(&self, segment: Segment, len: u64) -> Result<()> {
        self.inner.grow(segment, len)
    }

    fn clear(&self, segment: Segment, range: Range<u64>) -> Result<()> {
        self.inner.clear(segment, range)
    }
}

impl Membership for Wrapper {
    crate::forward_to_inner!(membership);
}
