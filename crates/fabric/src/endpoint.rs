//! libfabric as an [`Endpoint`]: it keeps receives posted, queues what a provider refuses, and notices closed connections.

use crate::Candidate;
use crate::ofi::{
    Completion, Failure, Local, NicAtomic, Objects, READ_AT_ONCE, Region, RemoteAddress, Slots,
    Work,
};
use arrayvec::ArrayVec;
use isomem_core::{Error, ErrorKind, PeState, Result, Update, Window};
use isomem_net::{
    Buffer, BufferPool, Capabilities, Endpoint, Event, Opener, Properties, Remote, SendFlags,
    Token, Transfer,
};
use std::collections::{HashMap, VecDeque};
use std::fmt;
use std::mem::take;
use std::os::fd::BorrowedFd;
use std::sync::Arc;
use zerocopy::{FromBytes, IntoBytes};

/// How many receives are kept posted. A provider holds back a packet that finds no posted receive.
const RECEIVES: usize = 16;

/// A connection counts as broken after refusing work for this many ticks. That is long enough for two PEs that
/// connected to each other at once to settle on one connection.
const TICKS_OF_REFUSAL: u8 = 4;

const NOT_PINNED: Error =
    Error::new(ErrorKind::OutOfMemory, "the NIC would not pin a buffer; see `ulimit -l`");

/// Work for the provider, with what its completion needs.
enum Operation {
    Receive(Buffer),
    Send(Buffer),
    Rma(Work, Option<Region>, Token),
    Atomic(NicAtomic, RemoteAddress, Token),
}

#[derive(Clone, Copy, Default)]
struct Connection {
    /// How many operations the provider has.
    posted: u16,
    /// Whether the provider has ever accepted work for this PE. Over TCP it accepts none before it has connected.
    was_open: bool,
    /// For how many ticks the provider has refused all work.
    ticks_refused: Option<u8>,
}

pub struct FabricEndpoint {
    /// These come first, so that they close before the memory that the provider may touch is freed.
    objects: Objects,
    /// The posted operations, each with its PE.
    slots: Slots<(usize, Operation)>,
    /// By PE, the operations that could not be posted yet.
    backlogs: HashMap<usize, VecDeque<Operation>>,
    connections: Vec<Connection>,
    /// Events that wait for the next poll.
    events: Vec<Event>,
    unposted_receives: usize,
    /// Whether the last poll left work that will not make the descriptor readable.
    needs_poll: bool,
    properties: Properties,
    is_tcp: bool,
    /// A packet of up to this many bytes may go with no completion. This is 0 except over TCP, where the kernel
    /// delivers the packet even if the endpoint closes.
    max_inject: usize,
    /// Every PE's address, for the [`Opener`].
    addresses: Arc<[Box<[u8]>]>,
}

// SAFETY: its pointers lead to memory that it owns or has been lent, which any thread may use.
unsafe impl Send for FabricEndpoint {}

impl FabricEndpoint {
    /// `shares_process` says whether another PE is a thread of this process.
    pub fn new(
        mut objects: Objects,
        addresses: Arc<[Box<[u8]>]>,
        max_packet: usize,
        shares_process: bool,
    ) -> std::result::Result<Self, (usize, Failure)> {
        for (pe, address) in addresses.iter().enumerate() {
            objects.add_peer(address).map_err(|failure| (pe, failure))?;
        }
        let (info, mut capabilities) = (objects.info(), Capabilities::RMA);
        capabilities.set(Capabilities::ATOMICS, info.has_atomics());
        capabilities.set(Capabilities::WAKES_ON_ARRIVAL, objects.descriptor().is_some());
        capabilities.set(Capabilities::PINS_MEMORY, info.pins_memory());
        capabilities
            .set(Capabilities::SHARED_WITH_PEERS, shares_process && info.provider() == "shm");
        let is_tcp = info.is_tcp();
        // TCP copies anyway, and a packet does not make its caller wait for delivery.
        let transfer_threshold = if is_tcp { usize::MAX } else { 8 << 10 };
        Ok(Self {
            slots: Slots::new(),
            backlogs: HashMap::new(),
            connections: vec![Connection::default(); addresses.len()],
            events: Vec::new(),
            unposted_receives: info.max_receives().clamp(1, RECEIVES),
            needs_poll: true,
            properties: Properties {
                capabilities,
                max_packet,
                max_transfer: info.max_transfer(),
                transfer_threshold,
            },
            is_tcp,
            max_inject: if is_tcp { info.max_inject() } else { 0 },
            addresses,
            objects,
        })
    }

    /// Sends empty packets now, while all PEs are known to run, where a connection that is made after a death is unsafe.
    ///
    /// psm3 connects inside the first call for a peer, and aborts if that has died or is stopped (`psmx3_av.c`). Each PE begins
    /// after `own`, so that they do not queue at one.
    ///
    /// `tcp` and `net` reuse a dead peer's record with its process id still in it (`xnet_alloc_conn`). If two PEs then connect to
    /// each other at once, one may take the other for a new process, and close the connection. That matters if the job `keeps_going`.
    pub fn connect_early(&mut self, own: usize, keeps_going: bool) {
        let (info, later) = (self.objects.info(), own + 1..self.addresses.len());
        let pes = match (&*info.family(), &*info.provider()) {
            ("psm3", _) => later.chain(0..own),
            (_, "tcp" | "net") if keeps_going => later.chain(0..0),
            _ => return,
        };
        for pe in pes {
            // Over TCP the call is refused, but the connection goes ahead.
            let _ = self.objects.inject(pe, &[]);
        }
    }

    /// Posts `operation`, or queues it behind the others for `pe`.
    fn submit(&mut self, pe: usize, operation: Operation) {
        let refused = if self.backlogs.contains_key(&pe) {
            Some(operation)
        } else {
            self.post(pe, operation)
        };
        if let Some(operation) = refused {
            self.backlogs.entry(pe).or_default().push_back(operation);
        }
    }

    /// Hands `operation` to the provider, or gives it back if that must be tried again.
    fn post(&mut self, pe: usize, mut operation: Operation) -> Option<Operation> {
        match self.try_post(pe, &mut operation) {
            Ok(true) => {
                let Connection { posted, .. } = self.connections[pe];
                self.connections[pe] =
                    Connection { posted: posted + 1, was_open: true, ticks_refused: None };
                self.slots.occupy((pe, operation));
            }
            Ok(false) => return Some(operation),
            Err(failure) if failure.is_again() => {
                self.connections[pe].ticks_refused.get_or_insert(0);
                return Some(operation);
            }
            Err(failure)
                if failure.is_about_memory() && matches!(operation, Operation::Rma(..)) =>
            {
                let error = Err(NOT_PINNED.with_code(failure.code));
                self.events.push(end_operation(&mut self.objects, pe, operation, error));
            }
            Err(failure) => self.fail(pe, operation, failure.code),
        }
        None
    }

    /// Returns false if every slot is in use. After true, the caller puts `operation` into the vacant slot.
    fn try_post(
        &mut self,
        pe: usize,
        operation: &mut Operation,
    ) -> std::result::Result<bool, Failure> {
        let Some(slot) = self.slots.vacant() else { return Ok(false) };
        // SAFETY: the pool's buffers and the slots outlive the objects, and an RMA's memory is lent until it is done.
        // The operation and its slot stay as they are until the completion.
        unsafe {
            let work = match operation {
                Operation::Receive(buffer) => {
                    Work::Receive(self.objects.register_cached(Window::of(buffer.room()))?)
                }
                Operation::Send(buffer) => {
                    let len = buffer.packet().len();
                    Work::Send(
                        self.objects.register_cached(Window::of(buffer.room()))?.part(0, len),
                    )
                }
                Operation::Rma(work, ..) => *work,
                Operation::Atomic(atomic, remote, _) => {
                    let operands = self.objects.register_cached(self.slots.operands())?;
                    Work::Atomic(
                        operands.part(slot * NicAtomic::ROOM, NicAtomic::ROOM),
                        *remote,
                        *atomic,
                    )
                }
            };
            self.objects.post(pe, work, self.slots.context(slot)).map(|()| true)
        }
    }

    /// Ends an operation that the provider has not carried out.
    fn fail(&mut self, pe: usize, operation: Operation, code: i32) {
        let error = PeState::Dead.error(pe).with_code(code);
        let ended = end_operation(&mut self.objects, pe, operation, Err(error));
        self.events.extend([Event::Broken(pe), ended]);
    }

    fn post_receives(&mut self, pool: &mut BufferPool) {
        while self.unposted_receives > 0 {
            let mut operation = Operation::Receive(pool.take());
            if self.try_post(0, &mut operation) != Ok(true) {
                let Operation::Receive(buffer) = operation else { unreachable!() };
                self.needs_poll = true;
                return pool.give_back(buffer);
            }
            self.slots.occupy((0, operation));
            self.unposted_receives -= 1;
        }
    }

    fn post_backlogs(&mut self) {
        let mut backlogs = take(&mut self.backlogs);
        backlogs.retain(|&pe, backlog| {
            while let Some(operation) = backlog.pop_front() {
                if let Some(operation) = self.post(pe, operation) {
                    backlog.push_front(operation);
                    return true;
                }
            }
            false
        });
        self.backlogs = backlogs;
    }

    /// Starts an RMA, unless its memory cannot be registered.
    ///
    /// # Safety
    /// As for [`Endpoint::start`].
    unsafe fn start_rma(
        &mut self,
        pe: usize,
        local: Window<'_>,
        is_read: bool,
        remote: Remote<'_>,
        token: Token,
    ) -> bool {
        // SAFETY: the memory is valid until the operation ends, which releases the region.
        let Ok((region, local)) = (unsafe { self.objects.register_local(local, is_read) }) else {
            return false;
        };
        let work: fn(Local, RemoteAddress) -> Work = if is_read { Work::Read } else { Work::Write };
        let earlier = self.events.len();
        self.submit(pe, Operation::Rma(work(local, address_of(remote)), region, token));
        // cxi needs no region, but pins the memory as the work is posted (`cxip_rma.c`).
        let is_refused = matches!(&self.events[earlier..], [Event::Done(.., Err(error))] if error.kind() == NOT_PINNED.kind());
        if is_refused {
            self.events.pop();
        }
        !is_refused
    }
}

/// The event for an operation that is over. The caller has set a received buffer's length.
fn end_operation(
    objects: &mut Objects,
    pe: usize,
    operation: Operation,
    outcome: Result<u64>,
) -> Event {
    match operation {
        Operation::Receive(buffer) => Event::Received(buffer),
        Operation::Send(buffer) => Event::Sent(pe, buffer),
        Operation::Atomic(.., token) => Event::Done(pe, token, outcome),
        Operation::Rma(_, region, token) => {
            region.into_iter().for_each(|region| objects.release(region));
            Event::Done(pe, token, outcome)
        }
    }
}

/// A key that makes no sense gives an address that the provider refuses.
fn address_of(Remote { key, offset }: Remote<'_>) -> RemoteAddress {
    let first = RemoteAddress::read_from_bytes(key).unwrap_or_default();
    RemoteAddress { address: first.address.wrapping_add(offset), ..first }
}

impl fmt::Display for FabricEndpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Candidate::of(self.objects.info()).fmt(f)
    }
}

// SAFETY: an operation is reported only after its completion, or if the provider never had it. The provider checks keys and
// bounds, and closing its objects discards the work that it has.
unsafe impl Endpoint for FabricEndpoint {
    fn properties(&self) -> Properties {
        self.properties
    }

    fn send(&mut self, pe: usize, packet: Buffer, flags: SendFlags) -> Option<Buffer> {
        let may_inject = !flags.contains(SendFlags::CONFIRM)
            && packet.packet().len() <= self.max_inject
            && !self.backlogs.contains_key(&pe);
        if may_inject && self.objects.inject(pe, packet.packet()).is_ok() {
            let connection = &mut self.connections[pe];
            (connection.was_open, connection.ticks_refused) = (true, None);
            return Some(packet);
        }
        self.submit(pe, Operation::Send(packet));
        None
    }

    unsafe fn start(&mut self, pe: usize, transfer: Transfer<'_>, token: Token) -> bool {
        // SAFETY: the caller's promise. A write only reads its window.
        unsafe {
            match transfer {
                Transfer::Write(data, to) => {
                    let data = Window::from_raw(data.as_ptr().cast_mut(), data.len());
                    self.start_rma(pe, data, false, to, token)
                }
                Transfer::Read(window, from) => self.start_rma(pe, window, true, from, token),
                Transfer::Atomic(update, at) => {
                    let atomic = NicAtomic::new(update).expect("the protocol has asked for it");
                    self.submit(pe, Operation::Atomic(atomic, address_of(at), token));
                    true
                }
                Transfer::Send(..) | Transfer::Receive(..) => unreachable!("it has RMA"),
            }
        }
    }

    fn keep_registered(&mut self, buffer: &mut Buffer) {
        // SAFETY: the pool's buffers outlive the objects. After a failure, the transfer tries for itself.
        let _ = unsafe { self.objects.register_cached(Window::of(buffer.room())) };
    }

    fn poll(&mut self, pool: &mut BufferPool, events: &mut Vec<Event>) {
        self.needs_poll = false;
        if self.unposted_receives > 0 {
            self.post_receives(pool);
        }
        let mut completions = ArrayVec::new();
        self.objects.read(&mut completions);
        // On cxi, what stays in the queue does not make its descriptor readable (`fi_cxi(7)`).
        self.needs_poll |= completions.len() == READ_AT_ONCE;
        for &Completion { context, outcome } in &completions {
            let Some((slot, (pe, mut operation))) = self.slots.vacate(context) else { continue };
            if let Operation::Receive(buffer) = &mut operation {
                // A receive fails when its sender's connection does, or when some other program has sent too long a packet.
                buffer.set_len(outcome.unwrap_or(0));
                self.unposted_receives += 1;
            } else {
                self.connections[pe].posted -= 1;
                if let Err(code) = outcome {
                    self.fail(pe, operation, code);
                    continue;
                }
            }
            let value = match operation {
                Operation::Atomic(..) => {
                    self.slots.operands().load((slot * NicAtomic::ROOM + NicAtomic::RESULT) as u64)
                }
                _ => Ok(0),
            };
            events.push(end_operation(&mut self.objects, pe, operation, value));
        }
        // A single unposted receive can wait for the next poll, so that it does not delay the answer in a round trip.
        if self.unposted_receives > 1 {
            self.post_receives(pool);
        }
        if !self.backlogs.is_empty() {
            self.post_backlogs();
        }
        if !self.events.is_empty() {
            events.append(&mut self.events);
        }
    }

    /// Over TCP, a closed connection shows only in that the provider tries to reconnect, and refuses work for ever.
    fn tick(&mut self, events: &mut Vec<Event>) {
        let is_short = self.objects.caller.take_shortage();
        events.extend(is_short.then_some(Event::OutOfDescriptors));
        for &pe in self.backlogs.keys() {
            let Connection { posted, was_open, ticks_refused: Some(ticks) } =
                &mut self.connections[pe]
            else {
                continue;
            };
            let seems_closed = self.is_tcp && *was_open && *posted == 0 && !is_short;
            *ticks = if seems_closed { ticks.saturating_add(1) } else { 0 };
            events.extend((*ticks >= TICKS_OF_REFUSAL).then_some(Event::Broken(pe)));
        }
    }

    /// No provider is sure to cancel what it has been given, so this fails only the backlog.
    fn cancel(&mut self, pe: usize) {
        for operation in self.backlogs.remove(&pe).into_iter().flatten() {
            self.fail(pe, operation, libc::ECANCELED);
        }
    }

    fn has_backlog(&self) -> bool {
        self.needs_poll || !self.backlogs.is_empty() || !self.events.is_empty()
    }

    fn descriptor(&self) -> Option<BorrowedFd<'_>> {
        self.objects.descriptor()
    }

    fn may_sleep(&mut self) -> bool {
        !self.properties.capabilities.contains(Capabilities::WAKES_ON_ARRIVAL)
            || self.objects.may_sleep()
    }

    unsafe fn expose(&mut self, memory: Window<'_>) -> Result<Vec<u8>> {
        let refused = Error::new(
            ErrorKind::OutOfMemory,
            "the NIC would not register more memory; see `ulimit -l`",
        );
        // SAFETY: the caller's promise.
        let first = unsafe { self.objects.expose(memory) };
        first
            .map(|first| first.as_bytes().to_vec())
            .map_err(|failure| refused.with_code(failure.code))
    }

    fn has_atomic(&self, update: Update) -> bool {
        NicAtomic::new(update).is_some_and(|atomic| self.objects.has_atomic(atomic))
    }

    fn opener(&self) -> Opener {
        let (info, addresses) = (self.objects.info().clone(), self.addresses.clone());
        let max_packet = self.properties.max_packet;
        Box::new(move || {
            let objects = Objects::open(info.clone(), addresses.len()).ok()?;
            Some(Box::new(Self::new(objects, addresses.clone(), max_packet, false).ok()?))
        })
    }
}
