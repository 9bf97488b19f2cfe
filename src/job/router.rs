//! Shared memory within a machine and libfabric between machines, as one transport.

use super::connect::AnyBootstrap;
use super::network::setup_error;
use isomem_core::{
    Admission, AtomicOp, AtomicType, Bytes, Completion, ContextId, Location, Op, PeState,
    QuietScope, Result, Segment, Transport, Window,
};
use isomem_fabric::{Fabric, Host, Options};
use isomem_shmem::SharedMemory;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::Poll;
use std::time::Duration;

pub(super) struct Router {
    far: Fabric,
    near: Arc<Machine>,
    /// By PE, whether it is on this machine.
    is_near: Box<[bool]>,
    /// Whether the NIC applies all of the user's atomics.
    nic_atomics: bool,
    /// Whether it may apply any.
    has_offloaded: AtomicBool,
}

/// Lends the network its segments, and its doorbell, so that one sleep ends on either's news.
struct Machine(SharedMemory);

// SAFETY: a transport's local windows never move, and live as long as it does.
unsafe impl Host for Machine {
    fn local(&self, segment: Segment) -> Option<Window<'_>> {
        self.0.local(segment)
    }

    fn clear(&self, segment: Segment, range: Range<u64>) -> Result<()> {
        self.0.clear(segment, range)
    }

    fn prepare_park(&self) -> u32 {
        self.0.prepare_park()
    }

    fn park(&self, ticket: u32, timeout: Duration) {
        self.0.park(ticket, timeout);
    }

    fn wake(&self) {
        self.0.wake(self.0.pe());
    }
}

impl Router {
    pub(super) fn connect(
        bootstrap: &mut AnyBootstrap<'_>,
        memory: SharedMemory,
        options: &Options,
    ) -> crate::Result<Self> {
        let is_near = (0..memory.size())
            .map(|pe| memory.machine(pe) == memory.machine(memory.pe()))
            .collect();
        let near = Arc::new(Machine(memory));
        let far = Fabric::connect(bootstrap, near.clone(), options).map_err(setup_error)?;
        tracing::info!(target: "isomem", pe = far.pe(), provider = far.chosen().provider, interface = far.chosen().interface, "network open");
        let router = Self {
            far,
            near,
            is_near,
            nic_atomics: options.nic_atomics,
            has_offloaded: false.into(),
        };
        Segment::HEAPS.into_iter().try_for_each(|segment| router.offload_if_job_does(segment))?;
        Ok(router)
    }

    pub(super) fn batch_totals(&self) -> [u64; 3] {
        let batches = self.far.batches();
        [batches.filled, batches.room, batches.count]
    }

    fn job_offloads(&self, segment: Segment) -> bool {
        self.nic_atomics && segment != Segment::SYNC
    }

    fn offload_if_job_does(&self, segment: Segment) -> Result<()> {
        if self.job_offloads(segment) {
            self.offload_atomics(segment, 0..u64::MAX, true)?;
        }
        Ok(())
    }

    /// The transport for an op on a PE of this machine, which the direct path has not taken.
    #[inline(never)]
    fn route_near(&self, op: &Op<'_>) -> &dyn Transport {
        if self.has_offloaded.load(Ordering::Relaxed) && self.far.needs_nic(op) {
            &self.far
        } else {
            &self.near.0
        }
    }

    #[inline(never)]
    fn inject_near(&self, context: ContextId, pe: usize, op: &Op<'_>) -> Result<Admission> {
        self.route_near(op).inject(context, pe, op)
    }

    #[inline(always)]
    fn is_near(&self, pe: usize) -> bool {
        self.is_near.get(pe) == Some(&true)
    }

    /// Shared memory notices a death first. The other machines must not blame a PE that it took along.
    fn pass_on_near_alarm(&self) {
        if let Some((pe, state)) = self.near.0.alarm()
            && pe != self.pe()
            && self.far.state(pe).is_present()
        {
            self.far.hear(pe, state);
        }
    }
}

// SAFETY: each op goes to one of two transports over the same segments. The near one has nothing in flight,
// and a fence of the far one waits for the NIC atomics, which are its only ops on near PEs.
unsafe impl Transport for Router {
    fn pe(&self) -> usize {
        self.far.pe()
    }

    fn size(&self) -> usize {
        self.far.size()
    }

    fn machine(&self, pe: usize) -> usize {
        self.near.0.machine(pe)
    }

    fn inject_limit(&self) -> usize {
        self.far.inject_limit()
    }

    fn inject(&self, context: ContextId, pe: usize, op: &Op<'_>) -> Result<Admission> {
        if self.is_near(pe) {
            self.inject_near(context, pe, op)
        } else {
            self.far.inject(context, pe, op)
        }
    }

    fn try_update(
        &self,
        how: (ContextId, AtomicType, AtomicOp),
        pe: usize,
        at: Location,
        operand: u64,
    ) -> bool {
        !self.is_near(pe) && self.far.try_update(how, pe, at, operand)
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
            if self.is_near(pe) {
                self.route_near(op).start(context, pe, op, reply, completion)
            } else {
                self.far.start(context, pe, op, reply, completion)
            }
        }
    }

    fn put_in_place(
        &self,
        context: ContextId,
        pe: usize,
        to: Location,
        data: Bytes<'_>,
    ) -> Result<Option<Admission>> {
        if self.is_near(pe) { Ok(None) } else { self.far.put_in_place(context, pe, to, data) }
    }

    fn fence(&self, context: ContextId) {
        self.far.fence(context);
        self.near.0.fence(context);
    }

    fn fence_would_wait(&self, context: ContextId) -> bool {
        self.has_offloaded.load(Ordering::Relaxed) && self.far.fence_would_wait(context)
    }

    fn flush(&self, scope: QuietScope) -> u64 {
        self.near.0.flush(scope);
        self.far.flush(scope)
    }

    fn poll_quiet(&self, scope: QuietScope, mark: u64) -> Poll<Result<()>> {
        self.far.poll_quiet(scope, mark)
    }

    fn progress(&self) -> bool {
        self.pass_on_near_alarm();
        self.near.0.progress() | self.far.progress()
    }

    fn prepare_park(&self) -> u32 {
        self.far.prepare_park()
    }

    fn park(&self, ticket: u32, timeout: Duration) {
        self.far.park(ticket, timeout);
    }

    fn wake(&self, pe: usize) {
        self.near.0.wake(pe);
    }

    fn local(&self, segment: Segment) -> Option<Window<'_>> {
        self.near.0.local(segment)
    }

    fn direct(&self, pe: usize, segment: Segment) -> Option<Window<'_>> {
        self.near.0.direct(pe, segment).filter(|_| !self.job_offloads(segment))
    }

    fn grow(&self, segment: Segment, len: u64) -> Result<()> {
        self.near.0.grow(segment, len)?;
        self.offload_if_job_does(segment)?;
        self.far.grow(segment, len)
    }

    fn clear(&self, segment: Segment, range: Range<u64>) -> Result<()> {
        self.far.clear(segment, range)
    }

    fn offload_atomics(&self, segment: Segment, range: Range<u64>, on: bool) -> Result<bool> {
        self.has_offloaded.store(true, Ordering::Relaxed);
        self.far.offload_atomics(segment, range, on)
    }

    fn announce(&self, state: PeState) {
        self.pass_on_near_alarm();
        if let Some((pe, cause)) = self.far.alarm() {
            self.near.0.raise_alarm(pe, cause);
        }
        // The network goes first: near PEs pass on what they see, which could overtake this PE's last ops.
        self.far.announce(state);
        self.near.0.announce(state);
    }

    fn state(&self, pe: usize) -> PeState {
        if self.is_near(pe) { self.near.0.state(pe) } else { self.far.state(pe) }
    }

    fn alarm(&self) -> Option<(usize, PeState)> {
        let gravity = |(_, state): (usize, PeState)| state.to_bits() >> 32;
        match (self.near.0.alarm(), self.far.alarm()) {
            (Some(near), Some(far)) if gravity(near) > gravity(far) => Some(near),
            (near, far) => far.or(near),
        }
    }
}
