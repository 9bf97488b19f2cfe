//! A host transport and the device segment, as one transport.

use super::op_queue::{CAPACITY, OpQueue, QueuedOp};
use crate::heap::lock;
use isomem_core::process::ForkGeneration;
use isomem_core::{
    Admission, AtomicOp, AtomicType, Bytes, Completion, ContextId, Error, ErrorKind, Location,
    Membership, Op, PeState, QuietScope, Result, Segment, Transport, Window,
};
use std::ops::Range;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex};
use std::task::{Poll, ready};
use std::time::Duration;

/// A mark from `flush` is the host transport's mark, followed by this many low bits of the op queue's. That many bits
/// tell apart all ops that can be under way: those in the queue, and those that the progress thread has taken.
const QUEUE_BITS: u32 = (4 * CAPACITY).ilog2();
const QUEUE_MASK: u64 = (1 << QUEUE_BITS) - 1;

type Host = Arc<dyn Transport + Send + Sync>;

/// Adds the device segment to a transport. It costs any other op two comparisons.
pub struct DeviceTransport {
    host: Host,
    op_queue: Arc<OpQueue>,
    fences: Mutex<Vec<PendingFence>>,
    made_in: ForkGeneration,
}

/// A fence whose earlier host ops may not have ended. The context's device ops wait until those have reached `mark`.
struct PendingFence {
    context: ContextId,
    mark: u64,
}

impl DeviceTransport {
    /// Hands the device ops to `op_queue`, and all others to `host`.
    pub fn new(host: Host, op_queue: Arc<OpQueue>) -> Self {
        Self { host, op_queue, fences: Mutex::default(), made_in: ForkGeneration::current() }
    }

    #[inline(always)]
    fn is_host_op(op: &Op<'_>) -> bool {
        locations(op).iter().all(|place| place.segment != Segment::DEVICE)
    }

    /// Whether `op` is for the device, or `None` while a fence holds it back.
    #[cold]
    fn route(&self, context: ContextId, pe: usize, op: &Op<'_>) -> Result<Option<bool>> {
        self.made_in.check()?;
        let [for_device, signal] = locations(op).map(|place| place.segment == Segment::DEVICE);
        if for_device != signal {
            let reason = "a put and its signal are both in device memory, or neither is";
            return Err(Error::new(ErrorKind::Unsupported, reason));
        }
        if for_device && matches!(op, Op::Accumulate { .. }) {
            return Err(Error::new(
                ErrorKind::Unsupported,
                "device memory takes atomics one by one",
            ));
        }
        if pe >= self.size() {
            return Err(Error::about(pe, ErrorKind::OutOfBounds, "is not in the job"));
        }
        let mut fences = lock(&self.fences);
        fences.retain(|&PendingFence { context, mark }| {
            let scope = QuietScope { context: Some(context), pe: None };
            let defer = |error| self.op_queue.defer(scope, error);
            self.host
                .poll_quiet(scope, mark)
                .map(|outcome| outcome.unwrap_or_else(defer))
                .is_pending()
        });
        let is_held = for_device && fences.iter().any(|fence| fence.context == context);
        Ok((!is_held).then_some(for_device))
    }

    /// # Safety
    /// As for [`Transport::start`], or with a null `completion`, `op` has no reply.
    #[cold]
    unsafe fn queue(
        &self,
        (context, pe): (ContextId, usize),
        op: &Op<'_>,
        reply: Window<'_>,
        completion: *const Completion,
    ) -> Result<Admission> {
        if op.reply_len() > reply.len() as u64 {
            return Err(Error::new(
                ErrorKind::OutOfBounds,
                "an op's reply does not fit its buffer",
            ));
        }
        let (mut op, mut copy) = (*op, Vec::new());
        if completion.is_null() {
            copy.resize(op.data_len(), 0);
            Window::of(&mut copy).write(op.data());
            // SAFETY: the queued op keeps the copy, whose bytes never move.
            op = op.with_data(unsafe { Bytes::from_raw(copy.as_ptr(), copy.len()) });
        }
        // SAFETY: the buffers are the queued op's own, or stay valid until it is finished.
        let (op, reply) = unsafe {
            std::mem::transmute::<(Op<'_>, Window<'_>), (Op<'static>, Window<'static>)>((op, reply))
        };
        let admission =
            self.op_queue.accept(QueuedOp { context, pe, op, reply, completion, _copy: copy });
        self.host.wake(self.pe());
        admission
    }
}

/// Where an op and its signal act.
#[inline(always)]
fn locations(op: &Op<'_>) -> [Location; 2] {
    match *op {
        Op::PutSignal { to, word, .. } => [to, word],
        Op::Put { to: at, .. }
        | Op::Get { from: at, .. }
        | Op::Atomic { at, .. }
        | Op::Accumulate { to: at, .. } => [at; 2],
    }
}

// SAFETY: an op goes to the host transport or to the op queue, whose progress thread keeps the same promises. A fence
// waits for the earlier device ops, and holds the later ones back until the host's have ended. A quiet waits for both.
unsafe impl Transport for DeviceTransport {
    fn pe(&self) -> usize {
        self.host.pe()
    }

    fn size(&self) -> usize {
        self.host.size()
    }

    fn machine(&self, pe: usize) -> usize {
        self.host.machine(pe)
    }

    fn inject_limit(&self) -> usize {
        self.host.inject_limit()
    }

    fn inject(&self, context: ContextId, pe: usize, op: &Op<'_>) -> Result<Admission> {
        match if Self::is_host_op(op) { Some(false) } else { self.route(context, pe, op)? } {
            Some(false) => self.host.inject(context, pe, op),
            // SAFETY: an op that is injected has no reply.
            Some(true) => unsafe { self.queue((context, pe), op, Window::EMPTY, std::ptr::null()) },
            None => Ok(Admission::Busy),
        }
    }

    fn try_update(
        &self,
        how: (ContextId, AtomicType, AtomicOp),
        pe: usize,
        at: Location,
        operand: u64,
    ) -> bool {
        at.segment != Segment::DEVICE && self.host.try_update(how, pe, at, operand)
    }

    fn inject_some(&self, context: ContextId, group: isomem_core::OpGroup<'_>) -> usize {
        if group.segment == Segment::DEVICE { 0 } else { self.host.inject_some(context, group) }
    }

    unsafe fn start(
        &self,
        context: ContextId,
        pe: usize,
        op: &Op<'_>,
        reply: Window<'_>,
        completion: &Completion,
    ) -> Result<Admission> {
        // SAFETY: the caller's promise.
        unsafe {
            match if Self::is_host_op(op) { Some(false) } else { self.route(context, pe, op)? } {
                Some(false) => self.host.start(context, pe, op, reply, completion),
                Some(true) => self.queue((context, pe), op, reply, completion),
                None => Ok(Admission::Busy),
            }
        }
    }

    fn fence(&self, context: ContextId) {
        self.host.fence(context);
        let has_device =
            self.op_queue.is_open.load(Ordering::Acquire) && !self.made_in.is_inherited();
        if context == ContextId::LIBRARY || !has_device {
            return;
        }
        let mark = self.host.flush(QuietScope { context: Some(context), pe: None });
        // This has to block, since nothing can hold back a later store to host memory on the direct path.
        self.op_queue.catch_up();
        let mut fences = lock(&self.fences);
        fences.retain(|fence| fence.context != context);
        fences.push(PendingFence { context, mark });
    }

    fn put_in_place(
        &self,
        context: ContextId,
        pe: usize,
        to: Location,
        data: Bytes<'_>,
    ) -> Result<Option<Admission>> {
        let is_host_op = Self::is_host_op(&Op::Put { to, data });
        if is_host_op { self.host.put_in_place(context, pe, to, data) } else { Ok(None) }
    }

    fn fence_would_wait(&self, context: ContextId) -> bool {
        self.host.fence_would_wait(context) || !self.op_queue.has_reached(self.op_queue.mark())
    }

    fn flush(&self, scope: QuietScope) -> u64 {
        self.host.flush(scope) << QUEUE_BITS | self.op_queue.mark() & QUEUE_MASK
    }

    fn poll_quiet(&self, scope: QuietScope, mark: u64) -> Poll<Result<()>> {
        let latest = self.op_queue.mark();
        // The low bits of a very old mark are taken for those of a later one. Waiting for that is just as right.
        let (mark, device_mark) =
            (mark >> QUEUE_BITS, latest - (latest.wrapping_sub(mark) & QUEUE_MASK));
        if latest == 0 || scope.context == Some(ContextId::LIBRARY) {
            return self.host.poll_quiet(scope, mark);
        }
        self.made_in.check()?;
        if !self.op_queue.has_reached(device_mark) {
            return Poll::Pending;
        }
        Poll::Ready(
            ready!(self.host.poll_quiet(scope, mark))
                .and_then(|()| self.op_queue.take_failure(scope)),
        )
    }

    fn progress(&self) -> bool {
        self.host.progress()
    }

    fn prepare_park(&self) -> u32 {
        self.host.prepare_park()
    }

    fn park(&self, ticket: u32, timeout: Duration) {
        self.host.park(ticket, timeout);
    }

    fn wake(&self, pe: usize) {
        self.host.wake(pe);
    }

    fn local(&self, segment: Segment) -> Option<Window<'_>> {
        self.host.local(segment)
    }

    fn direct(&self, pe: usize, segment: Segment) -> Option<Window<'_>> {
        self.host.direct(pe, segment)
    }

    fn grow(&self, segment: Segment, len: u64) -> Result<()> {
        self.host.grow(segment, len)
    }

    fn clear(&self, segment: Segment, range: Range<u64>) -> Result<()> {
        self.host.clear(segment, range)
    }

    fn offload_atomics(&self, segment: Segment, range: Range<u64>, on: bool) -> Result<bool> {
        self.host.offload_atomics(segment, range, on)
    }
}

impl Membership for DeviceTransport {
    fn announce(&self, state: PeState) {
        self.host.announce(state);
    }

    fn state(&self, pe: usize) -> PeState {
        self.host.state(pe)
    }

    fn alarm(&self) -> Option<(usize, PeState)> {
        self.host.alarm()
    }

    fn departures(&self) -> isomem_core::Departures {
        self.host.departures()
    }

    fn clear_alarm(&self) {
        self.host.clear_alarm();
    }

    fn isolate(&self, pe: usize, may_kill: bool) -> isomem_core::Isolation {
        self.host.isolate(pe, may_kill)
    }
}
