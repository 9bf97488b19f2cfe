//! The transport as its callers see it: the engine behind a lock, with a clock and a progress thread.

use crate::engine::{BatchTotals, Contexts, Engine, PriorOps, Waiter};
use crate::heartbeat::Heartbeat;
use crate::host::{Host, part_of, zero};
use crate::lock::Guard;
use crate::progress::Driver;
use crate::states::PeStates;
use crate::{Capabilities, Endpoint, Member};
use isomem_core::process::{self, ForkGeneration};
use isomem_core::{
    Admission, AtomicOp, AtomicType, Bytes, Completion, ContextId, Departures, Error, ErrorKind,
    GroupKind, Isolation, Location, Membership, Op, OpGroup, PeState, QuietScope, Result, Segment,
    Transport, Update, Window, racy,
};
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};
use std::task::Poll;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// How long a PE that leaves waits for its peers to acknowledge its last state.
const LEAVING_TIMEOUT: Duration = Duration::from_secs(1);

/// The transport's own waits poll for this long, and then sleep for this long between polls.
const WAIT_STEP: Duration = Duration::from_micros(200);

/// A get of up to this many bytes is batched on any endpoint.
const SHORT_GET: u64 = 512;

/// One PE's end of the network. Each PE counts as a machine of its own.
///
/// [Announce](Self::announce) a last state before dropping it, or the others take it for dead. In a forked child,
/// each of its methods fails or does nothing.
pub struct Network {
    driver: Arc<Driver>,
    states: Arc<PeStates>,
    thread: Mutex<Option<JoinHandle<Heartbeat>>>,
    fork_generation: ForkGeneration,
    pe: usize,
    size: usize,
    inject_limit: usize,
    capabilities: Capabilities,
}

impl Network {
    /// Starts to serve the segments of `host` over an endpoint that can reach every PE. It does not wait for them.
    ///
    /// A job normally starts with [`connect`](Self::connect).
    pub fn new(
        endpoint: Box<dyn Endpoint>,
        host: Arc<dyn Host>,
        member: &Member,
    ) -> process::Result<Self> {
        Self::unwatched(endpoint, host, member).inspect(Self::watch_neighbours)
    }

    /// A network that answers its peers, but expects nothing of them until it [watches](Self::watch_neighbours) them.
    pub(crate) fn unwatched(
        endpoint: Box<dyn Endpoint>,
        host: Arc<dyn Host>,
        member: &Member,
    ) -> process::Result<Self> {
        let Member { pe, size, .. } = *member;
        let mut heartbeat = Heartbeat::new(endpoint.opener(), member);
        let states = Arc::new(PeStates::new(size));
        let engine = Engine::new(endpoint, states.clone(), member);
        let (inject_limit, capabilities) =
            (engine.resources.data_limit, engine.resources.properties.capabilities);
        let driver = Driver::new(engine, host)?;
        let background = driver.clone();
        let thread = process::spawn("network", move || {
            background.run(&mut heartbeat);
            heartbeat
        });
        let thread = Mutex::new(Some(thread?));
        let fork_generation = ForkGeneration::current();
        Ok(Self { driver, states, thread, fork_generation, pe, size, inject_limit, capabilities })
    }

    pub(crate) fn watch_neighbours(&self) {
        let _ = self.with_engine(Engine::watch_neighbours);
    }

    /// How well small ops have been batched.
    pub fn batches(&self) -> BatchTotals {
        self.lock().map(|engine| engine.resources.batches).unwrap_or_default()
    }

    /// Whether `op` has an atomic on [offloaded](Transport::offload_atomics) memory, so that no other
    /// transport may carry it.
    pub fn needs_nic(&self, op: &Op<'_>) -> bool {
        self.lock().is_ok_and(|engine| engine.has_nic_atomic(op))
    }

    /// Whether some call has the transport to itself, and keeps it for all of `timeout`. In a signal handler, the
    /// holder is then the call that the signal interrupted, and a new call would wait for ever. This allocates nothing.
    pub fn is_held_for(&self, timeout: Duration) -> bool {
        let start = Instant::now();
        while !self.fork_generation.is_inherited() && self.driver.try_lock().is_none() {
            if start.elapsed() >= timeout {
                return true;
            }
            thread::sleep(WAIT_STEP);
        }
        false
    }

    /// Tells the others this PE's new state, as [`Membership::announce`] describes.
    pub fn announce(&self, state: PeState) {
        let announced = self.with_engine(|engine| engine.announce(state));
        if announced.is_ok() && !state.is_present() {
            self.drive_while(Engine::is_announcing);
            let deadline = Instant::now() + LEAVING_TIMEOUT;
            self.drive_while(|engine| !engine.is_settled() && Instant::now() < deadline);
            // The process may be about to exit, and the destructor of the endpoint's library then frees its state.
            self.stop_thread();
            if !self.capabilities.contains(Capabilities::SHARED_WITH_PEERS) {
                let _ = self.with_engine(|engine| engine.close(state.error(self.pe)));
            }
        }
    }

    /// Passes on what another transport has found out about `pe`.
    pub fn learn(&self, pe: usize, state: PeState) {
        let _ = self.with_engine(|engine| engine.learn(pe, state));
    }

    /// Passes on that the process of `pe` is known to have ended.
    pub fn learn_ended(&self, pe: usize) {
        let _ = self.with_engine(|engine| engine.learn_ended(pe));
    }

    /// The same for an exit that may have come long after `pe` was declared dead, and then proves nothing.
    pub fn note_exited(&self, pe: usize) {
        let _ = self.with_engine(|engine| {
            engine.note_ended(pe);
            engine.set_time(self.driver.now());
        });
    }

    /// Waits until every neighbour has answered, or returns a PE that is lost.
    pub(crate) fn meet_neighbours(&self) -> Option<(usize, PeState)> {
        self.drive_while(|engine| !engine.has_heard_all_neighbours() && self.alarm().is_none());
        self.alarm()
    }

    fn drive_while(&self, unfinished: impl Fn(&Engine) -> bool) {
        let start = Instant::now();
        while unfinished(&self.driver.lock()) {
            let ticket = self.prepare_park();
            let is_busy = self.progress() || start.elapsed() < WAIT_STEP;
            if !(is_busy && process::try_yield()) {
                self.park(ticket, WAIT_STEP);
            }
        }
    }

    #[inline(never)]
    fn inject_slowly(&self, context: ContextId, pe: usize, op: &Op<'_>) -> Result<Admission> {
        if op.reply_len() != 0 || op.data_len() > self.inject_limit {
            return Err(Error::new(
                ErrorKind::InvalidArgument,
                "an injected op has a reply or too much data",
            ));
        }
        // SAFETY: just checked.
        unsafe { self.submit(context, pe, op, None) }
    }

    /// # Safety
    /// As for [`Transport::start`], where the reply has `room` bytes.
    #[inline(never)]
    unsafe fn start_slowly(
        &self,
        context: ContextId,
        pe: usize,
        op: &Op<'_>,
        waiter: Waiter,
        room: usize,
    ) -> Result<Admission> {
        if op.reply_len() > room as u64 {
            return Err(Error::new(
                ErrorKind::OutOfBounds,
                "an op's reply does not fit its buffer",
            ));
        }
        // SAFETY: the caller's promise, and the reply fits.
        unsafe { self.submit(context, pe, op, Some(waiter)) }
    }

    /// # Safety
    /// As for [`Engine::submit`].
    #[inline(always)]
    unsafe fn submit(
        &self,
        context: ContextId,
        pe: usize,
        op: &Op<'_>,
        waiter: Option<Waiter>,
    ) -> Result<Admission> {
        let mut engine = self.lock()?;
        // SAFETY: the caller's promise.
        let admission = unsafe { engine.submit(context, pe, op, waiter, &|| self.driver.now()) };
        self.driver.unlock(engine);
        admission
    }

    fn stop_thread(&self) {
        self.driver.stop();
        let thread = self.thread.lock().unwrap_or_else(PoisonError::into_inner).take();
        // A panic of the thread has been printed.
        let heartbeat = thread.map(JoinHandle::join);
        if self.capabilities.contains(Capabilities::SHARED_WITH_PEERS) {
            std::mem::forget(heartbeat);
        }
    }

    /// The engine, unless this is a forked child, or a signal handler that has interrupted a call on it.
    #[inline(always)]
    fn lock(&self) -> Result<Guard<'_, Engine>> {
        if let Some(engine) = self.driver.try_lock() {
            return Ok(engine);
        }
        self.fork_generation.check()?;
        self.driver.lock_unless_interrupted()
    }

    fn with_engine<T>(&self, work: impl FnOnce(&mut Engine) -> T) -> Result<T> {
        let mut engine = self.lock()?;
        let outcome = work(&mut engine);
        self.driver.unlock(engine);
        Ok(outcome)
    }
}

impl Drop for Network {
    fn drop(&mut self) {
        if self.fork_generation.is_inherited() {
            // Closing the child's copy of an endpoint would shut down the parent's connections.
            std::mem::forget((self.driver.clone(), self.thread.get_mut().map(Option::take)));
        } else {
            self.stop_thread();
        }
    }
}

// SAFETY: the executor and the bounds checks of transfers keep peers' ops inside the segments. An op is
// finished only once no request and no transfer refers to its buffers. Packets are served in
// order, and an op after a fence is refused until the transfers before it have been delivered.
unsafe impl Transport for Network {
    fn pe(&self) -> usize {
        self.pe
    }

    fn size(&self) -> usize {
        self.size
    }

    fn machine(&self, pe: usize) -> usize {
        pe
    }

    fn inject_limit(&self) -> usize {
        self.inject_limit
    }

    #[inline(always)]
    fn inject(&self, context: ContextId, pe: usize, op: &Op<'_>) -> Result<Admission> {
        let batched = match *op {
            Op::Atomic { at, update: Update { ty, op, operand, expected: 0 }, fetch: false } => {
                self.try_update((context, ty, op), pe, at, operand)
            }
            Op::Put { to, data } if data.len() == 8 => match self.driver.try_lock() {
                // SAFETY: the op has no reply, and little data.
                Some(mut engine) => unsafe {
                    engine.extend_batch(context, pe, &Op::Put { to, data }, None)
                },
                None => false,
            },
            _ => false,
        };
        if batched { Ok(Admission::Accepted) } else { self.inject_slowly(context, pe, op) }
    }

    #[inline(always)]
    fn try_update(
        &self,
        (context, ty, op): (ContextId, AtomicType, AtomicOp),
        pe: usize,
        at: Location,
        operand: u64,
    ) -> bool {
        let Some(mut engine) = self.driver.try_lock() else { return false };
        let update = Update { ty, op, operand, expected: 0 };
        // SAFETY: the op has no reply.
        unsafe { engine.extend_batch(context, pe, &Op::Atomic { at, update, fetch: false }, None) }
    }

    fn inject_some(
        &self,
        context: ContextId,
        OpGroup { kind, segment, items }: OpGroup<'_>,
    ) -> usize {
        let Some(mut engine) = self.driver.try_lock() else { return 0 };
        // Each use is a loop of its own, in which the compiler knows the kind.
        macro_rules! extend {
            ($kind:expr) => {
                // SAFETY: the op is small, and has no reply.
                items.iter().position(|item| unsafe {
                    !engine.extend_batch(context, item.pe, &$kind.op(segment, item), None)
                })
            };
        }
        let refused = match kind {
            GroupKind::Atomic(ty, op) => extend!(GroupKind::Atomic(ty, op)),
            GroupKind::Put(8) => extend!(GroupKind::Put(8)),
            GroupKind::Put(len) => extend!(GroupKind::Put(len)),
        };
        refused.unwrap_or(items.len())
    }

    #[inline(always)]
    unsafe fn start(
        &self,
        context: ContextId,
        pe: usize,
        op: &Op<'_>,
        reply: Window<'_>,
        completion: &Completion,
    ) -> Result<Admission> {
        let waiter = Waiter { completion, reply: reply.as_ptr() };
        // SAFETY: the caller's promise. The short get has a reply, which fits.
        unsafe {
            if let Op::Get { from, len: len @ 1..=SHORT_GET } = *op
                && len <= reply.len() as u64
                && let Some(mut engine) = self.driver.try_lock()
                && engine.extend_batch(context, pe, &Op::Get { from, len }, Some(waiter))
            {
                return Ok(Admission::Accepted);
            }
            self.start_slowly(context, pe, op, waiter, reply.len())
        }
    }

    fn put_in_place(
        &self,
        context: ContextId,
        pe: usize,
        to: Location,
        data: Bytes<'_>,
    ) -> Result<Option<Admission>> {
        self.with_engine(|engine| engine.put_in_place(context, pe, to, data))?
    }

    fn fence(&self, context: ContextId) {
        let Ok(mut engine) = self.lock() else { return };
        let fenced = engine.fence(context);
        // The fence waits for NIC atomics, because a later op may be a plain store, which the engine cannot delay.
        if engine.has_nic_atomics(fenced) {
            drop(engine);
            self.drive_while(|engine| engine.has_nic_atomics(fenced));
        }
    }

    fn fence_would_wait(&self, context: ContextId) -> bool {
        let all = PriorOps { contexts: Contexts::One(context), epoch: u64::MAX };
        self.lock().is_ok_and(|engine| engine.has_nic_atomics(all))
    }

    fn flush(&self, scope: QuietScope) -> u64 {
        racy::full_fence();
        self.with_engine(|engine| engine.flush(scope)).unwrap_or(0)
    }

    fn poll_quiet(&self, scope: QuietScope, mark: u64) -> Poll<Result<()>> {
        self.lock()?.poll_quiet(scope, mark)
    }

    #[inline(always)]
    fn progress(&self) -> bool {
        self.driver.poll()
    }

    fn prepare_park(&self) -> u32 {
        if self.fork_generation.is_inherited() { 0 } else { self.driver.host.prepare_park() }
    }

    fn park(&self, ticket: u32, timeout: Duration) {
        if !self.fork_generation.is_inherited() {
            self.driver.park(ticket, timeout);
        }
    }

    fn wake(&self, pe: usize) {
        if pe == self.pe && !self.fork_generation.is_inherited() {
            self.driver.host.wake();
        }
    }

    fn local(&self, segment: Segment) -> Option<Window<'_>> {
        self.driver.host.local(segment)
    }

    fn direct(&self, pe: usize, segment: Segment) -> Option<Window<'_>> {
        self.local(segment).filter(|_| pe == self.pe)
    }

    fn grow(&self, segment: Segment, len: u64) -> Result<()> {
        let reserved = self
            .local(segment)
            .ok_or(Error::new(ErrorKind::OutOfBounds, "there is no such segment"))?;
        self.fork_generation.check()?;
        self.driver.host.grow(segment, len)?;
        // SAFETY: the driver keeps the host, and so its segments, for longer than the engine.
        unsafe { self.lock()?.grow(segment, reserved, len) }
    }

    fn clear(&self, segment: Segment, range: Range<u64>) -> Result<()> {
        self.fork_generation.check()?;
        let host = &*self.driver.host;
        if self.capabilities.contains(Capabilities::PINS_MEMORY) {
            part_of(host, segment, &range).map(zero)
        } else {
            host.clear(segment, range)
        }
    }

    fn offload_atomics(&self, segment: Segment, range: Range<u64>, on: bool) -> Result<bool> {
        if on && !self.capabilities.contains(Capabilities::ATOMICS) {
            let reason = "the job's network has no atomics; name a provider of libfabric that has in ISOMEM_PROVIDER, such as `tcp;ofi_rxm`";
            return Err(Error::new(ErrorKind::Unsupported, reason));
        }
        self.lock()?.resources.segments.offload(segment, range, on);
        Ok(true)
    }
}

impl Membership for Network {
    fn announce(&self, state: PeState) {
        Self::announce(self, state);
    }

    fn state(&self, pe: usize) -> PeState {
        self.states.get(pe)
    }

    fn alarm(&self) -> Option<(usize, PeState)> {
        self.states.alarm.get()
    }

    #[inline]
    fn departures(&self) -> Departures {
        self.states.alarm.departures()
    }

    fn clear_alarm(&self) {
        self.states.alarm.clear();
    }

    fn isolate(&self, pe: usize, _: bool) -> Isolation {
        self.with_engine(|engine| engine.isolate(pe)).unwrap_or(Isolation::Impossible)
    }
}
