//! The transport as its callers see it.

use crate::engine::Engine;
use crate::host::{Host, part_of, zero};
use crate::link::{Caller, Contexts, Earlier};
use crate::port::{Batches, Port};
use crate::progress::Driver;
use crate::roster::Roster;
use crate::setup::Candidate;
use isomem_core::{
    Admission, AtomicOp, AtomicType, Bytes, Completion, ContextId, Error, ErrorKind, Location, Op,
    PeState, QuietScope, Result, Segment, Transport, Update, Window, racy,
};
use std::io;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};
use std::task::Poll;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// How long a PE that goes waits for its peers to acknowledge that.
const FAREWELL: Duration = Duration::from_secs(1);

/// How long the transport's own waits poll before they sleep, and then sleep at a time.
const NAP: Duration = Duration::from_micros(200);

/// A get of this many bytes is batched on any provider.
const SHORT_GET: u64 = 512;

/// One PE's end of the libfabric transport. Each PE counts as a machine of its own.
///
/// [Announce](Transport::announce) a last state before dropping it, or the others take it for dead.
pub struct Fabric {
    pub(crate) driver: Arc<Driver>,
    roster: Arc<Roster>,
    thread: Mutex<Option<JoinHandle<()>>>,
    pe: usize,
    size: usize,
    limit: usize,
    chosen: Candidate,
    pins_memory: bool,
    /// Not if PEs share a process: there `shm` peers use this endpoint's own mapping.
    closes_on_leaving: bool,
}

impl Fabric {
    pub(crate) fn start_up(
        port: Port,
        host: Arc<dyn Host>,
        size: usize,
        timeout: Duration,
        closes_on_leaving: bool,
    ) -> io::Result<Self> {
        let info = port.endpoint.as_ref().expect("a new port is open").info();
        let (chosen, pins_memory) = (Candidate::of(info), info.pins_memory());
        let (pe, limit, roster) = (port.pe, port.limit, Arc::new(Roster::new(size)));
        let driver = Arc::new(Driver::new(Engine::new(port, roster.clone(), size, timeout), host)?);
        let background = driver.clone();
        let thread =
            thread::Builder::new().name("isomem:fabric".into()).spawn(move || background.run())?;
        let thread = Mutex::new(Some(thread));
        Ok(Self { driver, roster, thread, pe, size, limit, chosen, pins_memory, closes_on_leaving })
    }

    /// The provider and interface in use.
    pub fn chosen(&self) -> &Candidate {
        &self.chosen
    }

    /// How well small ops have been batched.
    #[doc(hidden)]
    pub fn batches(&self) -> Batches {
        self.driver.lock().port.batches
    }

    /// Whether `op` has an atomic on [offloaded](Transport::offload_atomics) memory, so that no other
    /// transport may carry it.
    #[doc(hidden)]
    pub fn needs_nic(&self, op: &Op<'_>) -> bool {
        self.driver.lock().has_nic_atomic(op)
    }

    /// Passes on what another transport has found out about `pe`.
    #[doc(hidden)]
    pub fn hear(&self, pe: usize, state: PeState) {
        self.with_engine(|engine| engine.learn(pe, state));
    }

    /// Waits until every neighbour has answered, or returns a PE that cannot be reached.
    pub(crate) fn meet_neighbours(&self) -> std::result::Result<(), usize> {
        self.drive_while(|engine| engine.silent_neighbour().is_some() && self.alarm().is_none());
        self.alarm().map_or(Ok(()), |(pe, _)| Err(pe))
    }

    fn drive_while(&self, unfinished: impl Fn(&Engine) -> bool) {
        let start = Instant::now();
        while unfinished(&self.driver.lock()) {
            let ticket = self.prepare_park();
            if self.progress() || start.elapsed() < NAP {
                thread::yield_now();
            } else {
                self.park(ticket, NAP);
            }
        }
    }

    #[inline(never)]
    fn inject_any(&self, context: ContextId, pe: usize, op: &Op<'_>) -> Result<Admission> {
        if op.reply_len() != 0 || op.data_len() > self.limit {
            return Err(Error::new(
                ErrorKind::InvalidArgument,
                "an injected op has a reply or too much data",
            ));
        }
        // SAFETY: just checked.
        self.with_engine(|engine| unsafe { engine.submit(context, pe, op, None) })
    }

    /// # Safety
    /// As for [`Transport::start`], where the reply has `room` bytes.
    #[inline(never)]
    unsafe fn start_any(
        &self,
        context: ContextId,
        pe: usize,
        op: &Op<'_>,
        caller: Caller,
        room: usize,
    ) -> Result<Admission> {
        if op.reply_len() > room as u64 {
            return Err(Error::new(
                ErrorKind::OutOfBounds,
                "an op's reply does not fit its buffer",
            ));
        }
        // SAFETY: the caller's promise, and the reply fits.
        self.with_engine(|engine| unsafe { engine.submit(context, pe, op, Some(caller)) })
    }

    pub(crate) fn stop_thread(&self) {
        self.driver.stop();
        // A panic of the thread has been printed.
        let _ =
            self.thread.lock().unwrap_or_else(PoisonError::into_inner).take().map(JoinHandle::join);
    }

    fn with_engine<T>(&self, work: impl FnOnce(&mut Engine) -> T) -> T {
        let mut engine = self.driver.lock();
        let outcome = work(&mut engine);
        self.driver.unlock(engine);
        outcome
    }
}

impl Drop for Fabric {
    fn drop(&mut self) {
        self.stop_thread();
    }
}

// SAFETY: the executor and the provider's own checks keep peers' ops inside the segments. An op is
// finished only once no receipt and no posted work refers to its buffers. Packets are served in
// order, and an op after a fence is refused until the transfers before it have been delivered.
unsafe impl Transport for Fabric {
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
        self.limit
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
        if batched { Ok(Admission::Accepted) } else { self.inject_any(context, pe, op) }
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

    #[inline(always)]
    unsafe fn start(
        &self,
        context: ContextId,
        pe: usize,
        op: &Op<'_>,
        reply: Window<'_>,
        completion: &Completion,
    ) -> Result<Admission> {
        let caller = Caller { completion, reply: reply.as_ptr() };
        // SAFETY: the caller's promise. The short get has a reply, which fits.
        unsafe {
            if let Op::Get { from, len: len @ 1..=SHORT_GET } = *op
                && len <= reply.len() as u64
                && let Some(mut engine) = self.driver.try_lock()
                && engine.extend_batch(context, pe, &Op::Get { from, len }, Some(caller))
            {
                return Ok(Admission::Accepted);
            }
            self.start_any(context, pe, op, caller, reply.len())
        }
    }

    fn put_in_place(
        &self,
        context: ContextId,
        pe: usize,
        to: Location,
        data: Bytes<'_>,
    ) -> Result<Option<Admission>> {
        self.with_engine(|engine| engine.put_in_place(context, pe, to, data))
    }

    fn fence(&self, context: ContextId) {
        let mut engine = self.driver.lock();
        let earlier = engine.fence(context);
        // A later op may be a plain store, which nothing could hold back.
        if engine.has_nic_atomics(earlier) {
            drop(engine);
            self.drive_while(|engine| engine.has_nic_atomics(earlier));
        }
    }

    fn fence_would_wait(&self, context: ContextId) -> bool {
        let all = Earlier { contexts: Contexts::One(context), epoch: u64::MAX };
        self.driver.lock().has_nic_atomics(all)
    }

    fn flush(&self, scope: QuietScope) -> u64 {
        racy::full_fence();
        self.with_engine(|engine| engine.flush(scope))
    }

    fn poll_quiet(&self, scope: QuietScope, mark: u64) -> Poll<Result<()>> {
        self.driver.lock().poll_quiet(scope, mark)
    }

    fn progress(&self) -> bool {
        self.driver.poll()
    }

    fn prepare_park(&self) -> u32 {
        self.driver.host.prepare_park()
    }

    fn park(&self, ticket: u32, timeout: Duration) {
        self.driver.park(ticket, timeout);
    }

    fn wake(&self, pe: usize) {
        if pe == self.pe {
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
        // SAFETY: the driver keeps the host, and so its segments, for longer than the engine.
        let reserved = unsafe { Window::from_raw(reserved.as_ptr(), reserved.len()) };
        self.driver.lock().grow(segment, reserved, len)
    }

    fn clear(&self, segment: Segment, range: Range<u64>) -> Result<()> {
        let host = &*self.driver.host;
        if self.pins_memory {
            part_of(host, segment, &range).map(zero)
        } else {
            host.clear(segment, range)
        }
    }

    fn offload_atomics(&self, segment: Segment, range: Range<u64>, on: bool) -> Result<bool> {
        if on && !self.chosen.atomics {
            let reason = "the provider has no atomics; name one that has in ISOMEM_PROVIDER, such as `tcp;ofi_rxm`";
            return Err(Error::new(ErrorKind::Unsupported, reason));
        }
        self.driver.lock().port.memory.offload(segment, range, on);
        Ok(true)
    }

    fn announce(&self, state: PeState) {
        self.with_engine(|engine| engine.announce(state));
        if !state.is_present() {
            self.drive_while(Engine::is_announcing);
            let deadline = Instant::now() + FAREWELL;
            self.drive_while(|engine| !engine.is_settled() && Instant::now() < deadline);
            // The process may be about to exit, and libfabric's destructor then frees its state.
            self.stop_thread();
            if self.closes_on_leaving {
                self.with_engine(|engine| engine.close(state.error(self.pe)));
            }
        }
    }

    fn state(&self, pe: usize) -> PeState {
        self.roster.state(pe)
    }

    fn alarm(&self) -> Option<(usize, PeState)> {
        self.roster.alarm.get()
    }
}
