//! The transport of a job that spans machines. It sends each op through shared memory if the target is on this
//! machine, and through the network if not.

use super::machine_host::MachineHost;
use isomem_core::{
    Admission, AtomicOp, AtomicType, Bytes, Completion, ContextId, Departures, Isolation, Location,
    Membership, Op, OpGroup, PeState, QuietScope, Result, Segment, Transport, Window,
};
use isomem_net::{Host, Network, TransportHost};
use isomem_shmem::SharedMemory;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::task::Poll;
use std::time::Duration;

pub(super) struct Router {
    network: Network,
    shared_memory: Arc<SharedMemory>,
    /// By PE, whether it is on this machine.
    is_same_machine: Box<[bool]>,
    /// Whether the NIC applies all of the user's atomics.
    nic_atomics: bool,
    /// Whether any memory has ever been offloaded, so that the NIC may apply some atomics.
    has_offloaded: AtomicBool,
    /// The count of failures in shared memory when the network was last told.
    shared_failures: AtomicU32,
}

impl Router {
    /// `connect` starts the network, on any endpoint, with the host that it is given.
    pub(super) fn new(
        memory: SharedMemory,
        nic_atomics: bool,
        keeps_going: bool,
        connect: impl FnOnce(Arc<dyn Host>) -> crate::error::Result<Network>,
    ) -> crate::error::Result<Self> {
        let is_same_machine = (0..memory.size())
            .map(|pe| memory.machine(pe) == memory.machine(memory.pe()))
            .collect();
        let shared_memory = Arc::new(memory);
        let network = connect(Arc::new(MachineHost {
            memory: TransportHost(shared_memory.clone()),
            keeps_going,
        }))?;
        let router = Self {
            network,
            shared_memory,
            is_same_machine,
            nic_atomics,
            has_offloaded: false.into(),
            shared_failures: 0.into(),
        };
        Segment::HEAPS.into_iter().try_for_each(|segment| router.offload_if_job_does(segment))?;
        Ok(router)
    }

    pub(super) fn batch_totals(&self) -> [u64; 3] {
        let batches = self.network.batches();
        [batches.filled, batches.room, batches.count]
    }

    pub(super) fn is_held_for(&self, time: Duration) -> bool {
        self.network.is_held_for(time)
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
    fn route_same_machine(&self, op: &Op<'_>) -> &dyn Transport {
        if self.has_offloaded.load(Ordering::Relaxed) && self.network.needs_nic(op) {
            &self.network
        } else {
            &*self.shared_memory
        }
    }

    #[inline(never)]
    fn inject_same_machine(&self, context: ContextId, pe: usize, op: &Op<'_>) -> Result<Admission> {
        self.route_same_machine(op).inject(context, pe, op)
    }

    #[inline(always)]
    fn is_same_machine(&self, pe: usize) -> bool {
        self.is_same_machine.get(pe) == Some(&true)
    }

    /// Tells the network of the failures on this machine, which shared memory notices first.
    #[inline]
    fn share_failures(&self) {
        let failed = self.shared_memory.departures().failed;
        if self.shared_failures.load(Ordering::Relaxed) != failed {
            self.shared_failures.store(failed, Ordering::Relaxed);
            self.share_new_failures();
        }
    }

    #[cold]
    fn share_new_failures(&self) {
        let Self { network, shared_memory, .. } = self;
        let states = shared_memory.neighbours().iter().map(|&pe| (pe, shared_memory.state(pe)));
        // The cause goes first. Otherwise the other machines could blame a PE that only ended because of it.
        for (pe, state) in shared_memory.alarm().into_iter().chain(states) {
            if state.is_alarming() && pe != self.pe() {
                network.learn(pe, state);
                // That passes on the proof, if there is one.
                if state == PeState::Dead && self.is_same_machine(pe) {
                    self.isolate(pe, false);
                }
            }
        }
    }
}

// SAFETY: each op goes to one of two transports over the same segments. Shared memory has nothing in flight,
// and a fence of the network waits for the NIC atomics, which are its only ops on PEs of this machine.
unsafe impl Transport for Router {
    fn pe(&self) -> usize {
        self.network.pe()
    }

    fn size(&self) -> usize {
        self.network.size()
    }

    fn machine(&self, pe: usize) -> usize {
        self.shared_memory.machine(pe)
    }

    fn inject_limit(&self) -> usize {
        self.network.inject_limit()
    }

    fn inject(&self, context: ContextId, pe: usize, op: &Op<'_>) -> Result<Admission> {
        if self.is_same_machine(pe) {
            self.inject_same_machine(context, pe, op)
        } else {
            self.network.inject(context, pe, op)
        }
    }

    fn try_update(
        &self,
        how: (ContextId, AtomicType, AtomicOp),
        pe: usize,
        at: Location,
        operand: u64,
    ) -> bool {
        !self.is_same_machine(pe) && self.network.try_update(how, pe, at, operand)
    }

    fn inject_some(&self, context: ContextId, group: OpGroup<'_>) -> usize {
        let remote = group.items.iter().take_while(|item| !self.is_same_machine(item.pe)).count();
        self.network.inject_some(context, OpGroup { items: &group.items[..remote], ..group })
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
            if self.is_same_machine(pe) {
                self.route_same_machine(op).start(context, pe, op, reply, completion)
            } else {
                self.network.start(context, pe, op, reply, completion)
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
        if self.is_same_machine(pe) {
            Ok(None)
        } else {
            self.network.put_in_place(context, pe, to, data)
        }
    }

    fn fence(&self, context: ContextId) {
        self.network.fence(context);
        self.shared_memory.fence(context);
    }

    fn fence_would_wait(&self, context: ContextId) -> bool {
        self.has_offloaded.load(Ordering::Relaxed) && self.network.fence_would_wait(context)
    }

    fn flush(&self, scope: QuietScope) -> u64 {
        self.shared_memory.flush(scope);
        self.network.flush(scope)
    }

    fn poll_quiet(&self, scope: QuietScope, mark: u64) -> Poll<Result<()>> {
        self.network.poll_quiet(scope, mark)
    }

    fn progress(&self) -> bool {
        self.share_failures();
        self.shared_memory.progress() | self.network.progress()
    }

    fn prepare_park(&self) -> u32 {
        self.network.prepare_park()
    }

    fn park(&self, ticket: u32, timeout: Duration) {
        self.network.park(ticket, timeout);
    }

    fn wake(&self, pe: usize) {
        self.shared_memory.wake(pe);
    }

    fn local(&self, segment: Segment) -> Option<Window<'_>> {
        self.shared_memory.local(segment)
    }

    fn direct(&self, pe: usize, segment: Segment) -> Option<Window<'_>> {
        self.shared_memory.direct(pe, segment).filter(|_| !self.job_offloads(segment))
    }

    fn grow(&self, segment: Segment, len: u64) -> Result<()> {
        self.offload_if_job_does(segment)?;
        // The network grows its host first.
        self.network.grow(segment, len)
    }

    fn clear(&self, segment: Segment, range: Range<u64>) -> Result<()> {
        self.network.clear(segment, range)
    }

    fn offload_atomics(&self, segment: Segment, range: Range<u64>, on: bool) -> Result<bool> {
        self.has_offloaded.store(true, Ordering::Relaxed);
        self.network.offload_atomics(segment, range, on)
    }
}

impl Membership for Router {
    fn announce(&self, state: PeState) {
        self.share_failures();
        if let Some((pe, cause)) = self.network.alarm().filter(|&(pe, _)| !self.is_same_machine(pe))
        {
            self.shared_memory.learn(pe, cause);
        }
        // The network goes first: PEs of this machine pass on the state that they see in shared memory, and their
        // packets could overtake this PE's last ops.
        self.network.announce(state);
        self.shared_memory.announce(state);
    }

    fn state(&self, pe: usize) -> PeState {
        if self.is_same_machine(pe) { self.shared_memory.state(pe) } else { self.network.state(pe) }
    }

    fn alarm(&self) -> Option<(usize, PeState)> {
        let severity = |(_, state): (usize, PeState)| state.to_bits() >> 32;
        match (self.shared_memory.alarm(), self.network.alarm()) {
            (Some(local), Some(remote)) if severity(local) > severity(remote) => Some(local),
            (local, remote) => remote.or(local),
        }
    }

    #[inline]
    fn departures(&self) -> Departures {
        let (local, remote) = (self.shared_memory.departures(), self.network.departures());
        Departures { all: local.all + remote.all, failed: local.failed + remote.failed }
    }

    fn clear_alarm(&self) {
        self.share_failures();
        self.shared_memory.clear_alarm();
        self.network.clear_alarm();
    }

    fn isolate(&self, pe: usize, may_kill: bool) -> Isolation {
        let local = self.shared_memory.isolate(pe, may_kill);
        let is_neighbour = self.is_same_machine(pe);
        if local == Isolation::Ended && self.state(pe) == PeState::Dead {
            // A PE that shares no memory may have ended long after it went on without this one, so the network weighs that.
            if is_neighbour { self.network.learn_ended(pe) } else { self.network.note_exited(pe) }
        }
        match (local, self.network.isolate(pe, may_kill)) {
            (Isolation::Pending, _) | (_, Isolation::Pending) => Isolation::Pending,
            (Isolation::Ended, _) if is_neighbour => Isolation::Ended,
            (Isolation::Ended, remote) => remote.min(Isolation::Excluded),
            (Isolation::Excluded, remote) => remote,
            (Isolation::Impossible, _) => Isolation::Impossible,
        }
    }
}
