//! The queue of events, and each PE's clock.
//!
//! A message leaves when its sender has paid for it. Between machines it then queues for the sender's NIC and
//! for the receiver's. It takes effect on landing, and its receiver pays for it too.

use crate::memory::Memory;
use crate::{Link, Model, Nanoseconds};
use isomem_core::{Admission, Bytes, Op, PeState, Window, executor};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// One in this many landings finds its PE descheduled.
const STALL_ODDS: u32 = 32;

struct Message {
    from: usize,
    to: usize,
    op: Op<'static>,
    data: Vec<u8>,
}

enum Event {
    Leave(Message),
    Arrive(Message),
    Land(Message),
    Hear { listener: usize, pe: usize, state: PeState },
    Wake(usize),
}

/// What the network knows of a PE.
#[derive(Default)]
pub(crate) struct Node {
    /// When its CPU is next free.
    pub(crate) clock: Nanoseconds,
    stalled_until: Nanoseconds,
    pub(crate) is_dead: bool,
    pub(crate) in_flight: usize,
    /// Whether it waits for one of its own messages to land.
    pub(crate) awaits_landing: bool,
    /// What it has heard of others, in that order.
    pub(crate) news: Vec<(usize, PeState)>,
    pub(crate) sent: usize,
    pub(crate) sent_between_machines: usize,
    pub(crate) refusals: usize,
}

pub(crate) struct Network<'a> {
    model: Model,
    machines: &'a [usize],
    memory: &'a Memory,
    pub(crate) random: fastrand::Rng,
    pub(crate) now: Nanoseconds,
    pub(crate) nodes: Vec<Node>,
    /// When each machine's NIC is next free to send, and to receive.
    nics: Vec<[Nanoseconds; 2]>,
    /// The time, a serial number to break ties, and an index into `events`.
    queue: BinaryHeap<Reverse<(Nanoseconds, u32, u32)>>,
    events: Vec<Option<Event>>,
    vacant: Vec<u32>,
    serial: u32,
    /// The PEs that have something new to look at.
    woken: Vec<usize>,
}

impl<'a> Network<'a> {
    pub(crate) fn new(model: Model, machines: &'a [usize], memory: &'a Memory, seed: u64) -> Self {
        Self {
            model,
            machines,
            memory,
            random: fastrand::Rng::with_seed(seed),
            now: 0,
            nodes: machines.iter().map(|_| Node::default()).collect(),
            nics: vec![[0; 2]; machines.iter().max().map_or(0, |last| last + 1)],
            queue: BinaryHeap::new(),
            events: Vec::new(),
            vacant: Vec::new(),
            serial: 0,
            woken: (0..machines.len()).rev().collect(),
        }
    }

    /// Runs events until some PE should be polled. Returns `None` once nothing more can happen.
    pub(crate) fn next_to_poll(&mut self) -> Option<usize> {
        loop {
            while let Some(pe) = self.woken.pop() {
                let node = &mut self.nodes[pe];
                if !node.is_dead && node.stalled_until <= self.now {
                    node.clock = node.clock.max(self.now);
                    return Some(pe);
                }
            }
            let Reverse((time, _, index)) = self.queue.pop()?;
            self.now = time;
            self.vacant.push(index);
            let event = self.events[index as usize].take().expect("a queued event");
            self.handle(event);
        }
    }

    pub(crate) fn send(&mut self, from: usize, to: usize, op: &Op<'_>) -> Admission {
        assert!(op.data_len() <= self.model.inject_limit, "an op is over the inject limit");
        let cost = self.model.handling(self.link(from, to), op.data_len());
        let (node, crosses) = (&mut self.nodes[from], self.machines[from] != self.machines[to]);
        if node.in_flight >= self.model.window {
            node.awaits_landing = true;
            node.refusals += 1;
            return Admission::Busy;
        }
        node.in_flight += 1;
        node.sent += 1;
        node.sent_between_machines += usize::from(crosses);
        node.clock += cost;
        let (time, message) = (node.clock, Message::new(from, to, op));
        if crosses {
            self.schedule(time, Event::Leave(message));
        } else {
            self.travel(time, self.model.within, Event::Land(message));
        }
        Admission::Accepted
    }

    /// Tells every other PE, each in its own time, that `pe` is in `state`.
    pub(crate) fn announce(&mut self, pe: usize, state: PeState) {
        self.nodes[pe].is_dead = state == PeState::Dead;
        for listener in (0..self.nodes.len()).filter(|&listener| listener != pe) {
            self.travel(self.now, self.link(pe, listener), Event::Hear { listener, pe, state });
        }
    }

    pub(crate) fn wake_at(&mut self, pe: usize, time: Nanoseconds) {
        self.schedule(time, Event::Wake(pe));
    }

    fn handle(&mut self, event: Event) {
        match event {
            Event::Leave(message) => {
                let time = self.occupy_nic(message.from, 0, &message);
                self.travel(time, self.model.between, Event::Arrive(message));
            }
            Event::Arrive(message) => {
                let time = self.occupy_nic(message.to, 1, &message);
                self.schedule(time, Event::Land(message));
            }
            Event::Land(message) => self.land(&message),
            Event::Hear { listener, pe, state } => {
                self.nodes[listener].news.push((pe, state));
                self.woken.push(listener);
            }
            Event::Wake(pe) => self.woken.push(pe),
        }
    }

    fn land(&mut self, message: &Message) {
        let &Message { from, to, .. } = message;
        let sender = &mut self.nodes[from];
        sender.in_flight -= 1;
        if std::mem::take(&mut sender.awaits_landing) {
            self.woken.push(from);
        }
        // What a dead PE sent last may or may not get through.
        if sender.is_dead && self.random.bool() {
            return;
        }
        executor::execute(&message.op(), |segment| self.memory.segment(to, segment), Window::EMPTY)
            .expect("a valid op");
        let cost = self.model.handling(self.link(from, to), message.data.len());
        self.nodes[to].clock = self.nodes[to].clock.max(self.now) + cost;
        self.woken.push(to);
        let is_running = self.nodes[to].stalled_until <= self.now;
        if self.model.jitter > 0 && is_running && self.random.u32(..STALL_ODDS) == 0 {
            let end = self.now + self.random.u64(..=8 * self.model.jitter);
            self.nodes[to].stalled_until = end;
            self.wake_at(to, end);
        }
    }

    /// Returns when the message is through.
    fn occupy_nic(&mut self, pe: usize, direction: usize, message: &Message) -> Nanoseconds {
        let free = &mut self.nics[self.machines[pe]][direction];
        *free = self.now.max(*free) + self.model.transmission(message.data.len());
        *free
    }

    fn link(&self, a: usize, b: usize) -> Link {
        if self.machines[a] == self.machines[b] { self.model.within } else { self.model.between }
    }

    fn travel(&mut self, start: Nanoseconds, link: Link, event: Event) {
        let delay = link.latency + self.random.u64(..=self.model.jitter);
        self.schedule(start + delay, event);
    }

    fn schedule(&mut self, time: Nanoseconds, event: Event) {
        let index = self.vacant.pop().unwrap_or_else(|| {
            self.events.push(None);
            self.events.len() as u32 - 1
        });
        self.events[index as usize] = Some(event);
        self.serial += 1;
        self.queue.push(Reverse((time, self.serial, index)));
    }
}

impl Message {
    fn new(from: usize, to: usize, op: &Op<'_>) -> Self {
        let mut data = vec![0; op.data_len()];
        Window::of(&mut data).write(op.data());
        Self { from, to, op: op.with_data(Window::EMPTY.bytes()), data }
    }

    /// The op, with its data put back.
    fn op(&self) -> Op<'_> {
        self.op.with_data(Bytes::of(&self.data))
    }
}
