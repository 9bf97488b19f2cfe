//! A transport that counts the ops that pass through it.

use crate::runtime::SharedTransport;
use isomem_core::{
    Admission, Bytes, Completion, ContextId, Location, Membership, Op, PeState, QuietScope, Result,
    Segment, Transport, Window,
};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::task::Poll;
use std::time::{Duration, Instant};

/// The bytes that a PE's network batches held, the bytes that they had room for, and their number.
pub(crate) type BatchTotals = Box<dyn Fn() -> [u64; 3] + Send + Sync>;

pub(crate) struct Counts {
    /// The user's puts, gets and atomics.
    pub(super) ops: [AtomicU64; 3],
    /// By target, the data of those and of collectives.
    pub(super) bytes: Box<[AtomicU64]>,
    pub(super) waiting_nanoseconds: AtomicU64,
    pub(super) batches: BatchTotals,
    pub(super) start: Instant,
}

impl Counts {
    /// The counts, and the transport that keeps them.
    pub(crate) fn of(
        inner: SharedTransport,
        batches: BatchTotals,
    ) -> (Option<Arc<Self>>, SharedTransport) {
        let bytes = (0..inner.size()).map(|_| AtomicU64::new(0)).collect();
        let (ops, waiting_nanoseconds) = Default::default();
        let counts =
            Arc::new(Self { ops, bytes, waiting_nanoseconds, batches, start: Instant::now() });
        (Some(counts.clone()), Arc::new(Counting { inner, counts }))
    }

    pub(crate) fn add_waiting(&self, time: Duration) {
        self.waiting_nanoseconds.fetch_add(time.as_nanos() as u64, Relaxed);
    }

    fn count(&self, context: ContextId, pe: usize, op: &Op<'_>, admission: Admission) {
        let (kind, bytes) = match op {
            _ if admission == Admission::Busy => return,
            Op::Put { data, .. } | Op::PutSignal { data, .. } => (0, data.len() as u64),
            // The library reads only to see why a job stalls.
            _ if context == ContextId::LIBRARY => return,
            Op::Get { len, .. } => (1, *len),
            Op::Atomic { update, .. } => (2, update.ty.size() as u64),
            Op::Accumulate { data, .. } => (2, data.len() as u64),
        };
        self.ops[kind].fetch_add(u64::from(context != ContextId::LIBRARY), Relaxed);
        self.bytes[pe].fetch_add(bytes, Relaxed);
    }
}

struct Counting {
    inner: SharedTransport,
    counts: Arc<Counts>,
}

macro_rules! forward {
    ($($name:ident($($argument:ident: $ty:ty),*) -> $output:ty;)*) => {$(
        fn $name(&self, $($argument: $ty),*) -> $output {
            self.inner.$name($($argument),*)
        }
    )*};
}

// SAFETY: every call goes to the inner transport unchanged.
unsafe impl Transport for Counting {
    fn inject(&self, context: ContextId, pe: usize, op: &Op<'_>) -> Result<Admission> {
        self.inner
            .inject(context, pe, op)
            .inspect(|&admission| self.counts.count(context, pe, op, admission))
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
        let admission = unsafe { self.inner.start(context, pe, op, reply, completion) };
        admission.inspect(|&admission| self.counts.count(context, pe, op, admission))
    }

    fn put_in_place(
        &self,
        context: ContextId,
        pe: usize,
        to: Location,
        data: Bytes<'_>,
    ) -> Result<Option<Admission>> {
        let count = |&admission: &Admission| {
            self.counts.count(context, pe, &Op::Put { to, data }, admission)
        };
        Ok(self.inner.put_in_place(context, pe, to, data)?.inspect(count))
    }

    forward! {
        pe() -> usize;
        size() -> usize;
        machine(pe: usize) -> usize;
        inject_limit() -> usize;
        fence(context: ContextId) -> ();
        fence_would_wait(context: ContextId) -> bool;
        flush(scope: QuietScope) -> u64;
        poll_quiet(scope: QuietScope, mark: u64) -> Poll<Result<()>>;
        progress() -> bool;
        prepare_park() -> u32;
        park(ticket: u32, timeout: Duration) -> ();
        wake(pe: usize) -> ();
        local(segment: Segment) -> Option<Window<'_>>;
        direct(pe: usize, segment: Segment) -> Option<Window<'_>>;
        grow(segment: Segment, len: u64) -> Result<()>;
        clear(segment: Segment, range: Range<u64>) -> Result<()>;
        offload_atomics(segment: Segment, range: Range<u64>, on: bool) -> Result<bool>;
    }
}

impl Membership for Counting {
    forward! {
        announce(state: PeState) -> ();
        state(pe: usize) -> PeState;
        alarm() -> Option<(usize, PeState)>;
        departures() -> isomem_core::Departures;
        clear_alarm() -> ();
        isolate(pe: usize, may_kill: bool) -> isomem_core::Isolation;
    }
}
