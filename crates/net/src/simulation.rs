//! An [`Endpoint`] in memory that delays, reorders, breaks connections and kills, for tests. It has no real clock.

use crate::{
    Buffer, BufferPool, Capabilities, Endpoint, Event, Opener, Properties, SendFlags, Tag, Token,
    Transfer,
};
use isomem_core::executor::execute;
use isomem_core::{Bytes, Location, Op, PeState, Result, Segment, Window};
use std::collections::{HashMap, HashSet};
use std::fmt;
use std::os::fd::BorrowedFd;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

/// The longest that a packet or a transfer takes.
pub const MAX_DELAY: Duration = Duration::from_micros(20);

/// Joins the endpoints of one job. A seed fixes its delays.
#[derive(Clone)]
pub struct Switch(Arc<Mutex<State>>);

struct State {
    properties: Properties,
    random: fastrand::Rng,
    now: Duration,
    /// How far each poll advances the time.
    step: Duration,
    nodes: Vec<Node>,
    packets: u64,
    /// By sender and receiver, each direction that has been used.
    routes: HashMap<(usize, usize), Route>,
}

#[derive(Default)]
struct Node {
    /// What is on its way here, in the order of arrival.
    arrivals: Vec<(Duration, Arrival)>,
    /// Its transfers that are not done, in the order that they were started.
    transfers: Vec<Pending>,
    /// The memory that it has exposed. A key is an index.
    exposed: Vec<Window<'static>>,
    /// The addresses of the pool's buffers that transfers may use.
    kept_buffers: HashSet<usize>,
    is_closed: bool,
    lacks_descriptors: bool,
    keeps_transfers: bool,
}

impl Node {
    /// An endpoint that pins memory acts as one that has used up its limit, and registers nothing for a single transfer.
    fn has_registered(&self, transfer: Transfer<'_>) -> bool {
        let local = match transfer {
            Transfer::Write(data, _) => data,
            Transfer::Read(window, _) => window.bytes(),
            _ => return true,
        };
        let holds = |exposed: &Window<'_>| {
            let offset = local.as_ptr().addr().wrapping_sub(exposed.as_ptr().addr());
            let starts_here = offset < exposed.len();
            assert!(
                !starts_here || offset + local.len() <= exposed.len(),
                "a transfer spans two keys"
            );
            starts_here
        };
        self.kept_buffers.contains(&local.as_ptr().addr()) || self.exposed.iter().any(holds)
    }
}

#[derive(Default)]
struct Route {
    last_arrival: Duration,
    is_cut: bool,
}

enum Arrival {
    /// A packet, or on a stream the data of a `Send` with this tag.
    Frame {
        from: usize,
        tag: Option<Tag>,
        bytes: Vec<u8>,
    },
    Event(Event),
}

struct Pending {
    peer: usize,
    due: Duration,
    /// Without its key.
    transfer: Transfer<'static>,
    /// What the key and the offset stood for.
    remote: Window<'static>,
    token: Token,
}

impl Pending {
    fn receives(&self, from: usize, tag: Tag) -> bool {
        self.peer == from && matches!(self.transfer, Transfer::Receive(_, its) if its == tag)
    }
}

// SAFETY: the windows allow races, and are used only while their endpoints are open.
unsafe impl Send for State {}

impl Switch {
    /// One for `pes` endpoints. Its time stands still between calls to [`advance`](Self::advance).
    pub fn new(pes: usize, capabilities: Capabilities, seed: u64) -> Self {
        // These are small and odd, so that tests see batches fill and transfers split.
        let properties = Properties {
            capabilities,
            max_packet: 9000,
            max_transfer: 300_001,
            transfer_threshold: 5000,
        };
        let (random, nodes) =
            (fastrand::Rng::with_seed(seed), (0..pes).map(|_| Node::default()).collect());
        let (now, step, packets, routes) = Default::default();
        Self(Arc::new(Mutex::new(State { properties, random, now, step, nodes, packets, routes })))
    }

    /// Lets time pass with every poll, for PEs that are threads.
    #[must_use]
    pub fn free_running(self) -> Self {
        self.state().step = MAX_DELAY / 4;
        self
    }

    /// The endpoint of `pe`. Dropping it is like killing the PE: its connections close behind their last packets.
    pub fn endpoint(&self, pe: usize) -> Box<dyn Endpoint> {
        Box::new(MemoryEndpoint { switch: self.clone(), pe, is_second: false })
    }

    /// Lets time pass, and returns the new time.
    pub fn advance(&self, time: Duration) -> Duration {
        let mut state = self.state();
        state.now += time;
        state.now
    }

    /// How many packets have been sent.
    pub fn packets(&self) -> u64 {
        self.state().packets
    }

    /// Loses, in silence, all that is on its way from one PE to the other or is sent until they are
    /// [reconnected](Self::reconnect).
    pub fn cut(&self, from: usize, to: usize) {
        let mut state = self.state();
        state.routes.entry((from, to)).or_default().is_cut = true;
        let is_lost =
            |arrival: &Arrival| matches!(*arrival, Arrival::Frame { from: it, .. } if it == from);
        state.nodes[to].arrivals.retain(|(_, arrival)| !is_lost(arrival));
    }

    /// Ends a [cut](Self::cut).
    pub fn reconnect(&self, from: usize, to: usize) {
        self.state().routes.entry((from, to)).or_default().is_cut = false;
    }

    /// Cuts both ways between two PEs, and tells the first.
    pub fn break_connection(&self, pe: usize, other: usize) {
        self.cut(pe, other);
        self.cut(other, pe);
        self.state().report(pe, Event::Broken(other));
    }

    /// Has the endpoint of `pe` say on each tick that it is out of descriptors, or no longer.
    pub fn lack_descriptors(&self, pe: usize, lacks: bool) {
        self.state().nodes[pe].lacks_descriptors = lacks;
    }

    /// Has the endpoint of `pe` keep its transfers when it is asked to cancel them, as libfabric may.
    pub fn keep_transfers(&self, pe: usize) {
        self.state().nodes[pe].keeps_transfers = true;
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().expect("no endpoint panics")
    }
}

impl State {
    fn later(&mut self) -> Duration {
        self.now + MAX_DELAY.mul_f32(self.random.f32())
    }

    fn deliver(&mut self, pe: usize, due: Duration, arrival: Arrival) {
        let arrivals = &mut self.nodes[pe].arrivals;
        arrivals.insert(arrivals.partition_point(|(earlier, _)| *earlier <= due), (due, arrival));
    }

    fn transmit(&mut self, (from, to): (usize, usize), tag: Option<Tag>, bytes: Vec<u8>) {
        let mut due = self.later();
        if self.properties.capabilities.contains(Capabilities::ORDERED) {
            let route = self.routes.entry((from, to)).or_default();
            due = due.max(route.last_arrival);
            route.last_arrival = due;
        }
        self.deliver(to, due, Arrival::Frame { from, tag, bytes });
    }

    /// Takes the next arrival at `pe` that is due. Data for which there is no `Receive` yet holds up the rest.
    fn next_event(&mut self, pe: usize, pool: &mut BufferPool) -> Option<Event> {
        let Node { arrivals, transfers, .. } = &mut self.nodes[pe];
        let (_, first) = arrivals.first().filter(|(due, _)| *due <= self.now)?;
        if let Arrival::Frame { from, tag: Some(tag), bytes } = first {
            let Pending { transfer: Transfer::Receive(window, _), peer, token, .. } =
                transfers.remove(transfers.iter().position(|it| it.receives(*from, *tag))?)
            else {
                unreachable!()
            };
            assert_eq!(bytes.len(), window.len(), "the halves of a transfer differ");
            window.write(Bytes::of(bytes));
            arrivals.remove(0);
            return Some(Event::Done(peer, token, Ok(0)));
        }
        Some(match arrivals.remove(0).1 {
            Arrival::Event(event) => event,
            Arrival::Frame { bytes, .. } => {
                let mut buffer = pool.take();
                buffer.room()[..bytes.len()].copy_from_slice(&bytes);
                buffer.set_len(bytes.len());
                Event::Received(buffer)
            }
        })
    }

    fn report(&mut self, pe: usize, event: Event) {
        let due = self.later();
        self.deliver(pe, due, Arrival::Event(event));
    }

    fn is_open(&mut self, from: usize, to: usize) -> bool {
        !self.routes.entry((from, to)).or_default().is_cut && !self.nodes[to].is_closed
    }

    /// Carries out the transfer of `pe` at `index`, if it can be now, and returns the value for its event.
    fn try_transfer(&mut self, pe: usize, index: usize) -> Option<u64> {
        let Pending { peer, due, transfer, remote, .. } = self.nodes[pe].transfers[index];
        if due > self.now || !self.is_open(pe, peer) || !self.is_open(peer, pe) {
            return None;
        }
        let mut value = [0];
        match transfer {
            Transfer::Write(data, _) => remote.write(data),
            Transfer::Read(window, _) => window.write(remote.bytes()),
            Transfer::Atomic(update, _) => {
                let at = Location { segment: Segment::WORLD, offset: 0 };
                let op = Op::Atomic { at, update, fetch: true };
                execute(&op, |_| Some(remote), Window::of(&mut value)).expect("it was checked");
            }
            // The receiver carries out both halves.
            Transfer::Send(..) => return None,
            Transfer::Receive(window, tag) => {
                let sends = |it: &Pending| {
                    it.peer == pe && matches!(it.transfer, Transfer::Send(_, its) if its == tag)
                };
                self.nodes[pe]
                    .transfers
                    .iter()
                    .position(|it| it.receives(peer, tag))
                    .filter(|&first| first == index)?;
                let send = self.nodes[peer].transfers.iter().position(sends)?;
                let send = self.nodes[peer].transfers.remove(send);
                let Transfer::Send(data, _) = send.transfer else { unreachable!() };
                assert_eq!(data.len(), window.len(), "the halves of a transfer differ");
                window.write(data);
                self.report(peer, Event::Done(pe, send.token, Ok(0)));
            }
        }
        Some(value[0])
    }
}

struct MemoryEndpoint {
    switch: Switch,
    pe: usize,
    /// Whether it comes from an [`Opener`], and so only sends.
    is_second: bool,
}

impl fmt::Display for MemoryEndpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a simulated network")
    }
}

// SAFETY: memory is touched only under the switch's lock, for a listed transfer between two open endpoints.
unsafe impl Endpoint for MemoryEndpoint {
    fn properties(&self) -> Properties {
        self.switch.state().properties
    }

    fn send(&mut self, to: usize, packet: Buffer, flags: SendFlags) -> Option<Buffer> {
        let (state, from) = (&mut *self.switch.state(), self.pe);
        assert!(packet.len <= state.properties.max_packet, "a packet is too long");
        state.packets += 1;
        if state.is_open(from, to) {
            state.transmit((from, to), None, packet.packet().to_vec());
        } else if state.nodes[to].is_closed && !self.is_second {
            state.deliver(from, state.now + 2 * MAX_DELAY, Arrival::Event(Event::Broken(to)));
        }
        if self.is_second || (!flags.contains(SendFlags::CONFIRM) && state.random.bool()) {
            return Some(packet);
        }
        state.report(from, Event::Sent(to, packet));
        None
    }

    unsafe fn start(&mut self, peer: usize, transfer: Transfer<'_>, token: Token) -> bool {
        let state = &mut *self.switch.state();
        if state.properties.capabilities.contains(Capabilities::PINS_MEMORY)
            && !state.nodes[self.pe].has_registered(transfer)
        {
            return false;
        }
        let (len, remote) = match transfer {
            Transfer::Write(data, remote) => (data.len(), Some(remote)),
            Transfer::Read(window, remote) => (window.len(), Some(remote)),
            Transfer::Atomic(update, remote) => (update.ty.size(), Some(remote)),
            Transfer::Send(data, _) => (data.len(), None),
            Transfer::Receive(window, _) => (window.len(), None),
        };
        assert!(len <= state.properties.max_transfer, "a transfer is too long");
        assert_eq!(remote.is_some(), state.properties.capabilities.contains(Capabilities::RMA));
        if let Transfer::Send(data, tag) = transfer
            && state.properties.capabilities.contains(Capabilities::STREAM)
            && state.is_open(self.pe, peer)
        {
            let mut bytes = vec![0; len];
            Window::of(&mut bytes).write(data);
            state.transmit((self.pe, peer), Some(tag), bytes);
            state.report(self.pe, Event::Done(peer, token, Ok(0)));
            return true;
        }
        let remote = remote.map_or(Window::EMPTY, |remote| {
            let exposed = state.nodes[peer].exposed[usize::from(remote.key[0])];
            exposed.part(remote.offset, len as u64).expect("a transfer stays within its key")
        });
        let mut transfer = transfer;
        if let Transfer::Write(_, at) | Transfer::Read(_, at) | Transfer::Atomic(_, at) =
            &mut transfer
        {
            at.key = &[];
        }
        // SAFETY: the caller vouches for the local memory until the transfer is done.
        let transfer = unsafe { std::mem::transmute::<Transfer<'_>, Transfer<'static>>(transfer) };
        let due = state.later();
        state.nodes[self.pe].transfers.push(Pending { peer, due, transfer, remote, token });
        true
    }

    fn keep_registered(&mut self, buffer: &mut Buffer) {
        self.switch.state().nodes[self.pe].kept_buffers.insert(buffer.room().as_ptr().addr());
    }

    fn poll(&mut self, pool: &mut BufferPool, events: &mut Vec<Event>) {
        if self.is_second {
            return;
        }
        let (state, pe) = (&mut *self.switch.state(), self.pe);
        state.now += state.step;
        for index in (0..state.nodes[pe].transfers.len()).rev() {
            if let Some(value) = state.try_transfer(pe, index) {
                let Pending { peer, token, .. } = state.nodes[pe].transfers.remove(index);
                state.report(pe, Event::Done(peer, token, Ok(value)));
            }
        }
        events.extend(std::iter::from_fn(|| state.next_event(pe, pool)));
    }

    fn tick(&mut self, events: &mut Vec<Event>) {
        events.extend(
            self.switch.state().nodes[self.pe].lacks_descriptors.then_some(Event::OutOfDescriptors),
        );
    }

    fn cancel(&mut self, peer: usize) {
        let state = &mut *self.switch.state();
        let Node { arrivals, transfers, keeps_transfers, .. } = &mut state.nodes[self.pe];
        arrivals.retain(
            |(_, it)| !matches!(*it, Arrival::Frame { from, tag: Some(_), .. } if from == peer),
        );
        for cancelled in
            Vec::from_iter(transfers.extract_if(.., |it| it.peer == peer && !*keeps_transfers))
        {
            state.report(
                self.pe,
                Event::Done(peer, cancelled.token, Err(PeState::Dead.error(peer))),
            );
        }
    }

    fn has_backlog(&self) -> bool {
        false
    }

    fn descriptor(&self) -> Option<BorrowedFd<'_>> {
        None
    }

    unsafe fn expose(&mut self, memory: Window<'_>) -> Result<Vec<u8>> {
        let exposed = &mut self.switch.state().nodes[self.pe].exposed;
        // SAFETY: the caller keeps it mapped while this endpoint is open.
        exposed.push(unsafe { Window::from_raw(memory.as_ptr(), memory.len()) });
        Ok(vec![u8::try_from(exposed.len() - 1).expect("extents are few")])
    }

    fn has_atomic(&self, _: isomem_core::Update) -> bool {
        self.properties().capabilities.contains(Capabilities::ATOMICS)
    }

    fn opener(&self) -> Opener {
        let (switch, pe) = (self.switch.clone(), self.pe);
        Box::new(move || Some(Box::new(Self { switch: switch.clone(), pe, is_second: true })))
    }
}

impl Drop for MemoryEndpoint {
    fn drop(&mut self) {
        let (false, Ok(mut state)) = (self.is_second, self.switch.0.lock()) else { return };
        state.nodes[self.pe].is_closed = true;
        state.nodes[self.pe].transfers.clear();
        let due = state.now + 2 * MAX_DELAY;
        for peer in 0..state.nodes.len() {
            if state.routes.get(&(self.pe, peer)).is_some_and(|route| !route.is_cut) {
                state.deliver(peer, due, Arrival::Event(Event::Broken(self.pe)));
            }
        }
    }
}
