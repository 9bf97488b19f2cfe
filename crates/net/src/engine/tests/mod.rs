//! The protocol in virtual time: one thread drives every PE's engine, over the endpoint in memory.

mod failures;
mod ops;

use super::{Engine, TICK, Waiter};
use crate::simulation::{MAX_DELAY, Switch};
use crate::states::PeStates;
use crate::{Capabilities, Host, Member, Reservations};
use isomem_core::{
    Admission, AtomicOp, Bytes, Completion, ContextId, Location, Op, PeState, QuietScope, Result,
    Segment, Update, Window,
};
use std::sync::Arc;
use std::task::Poll;
use std::time::Duration;

const USER: ContextId = ContextId::DEFAULT;
const GROWN: u64 = 4 << 20;
const TIMEOUT: Duration = Duration::from_secs(3);

const NIC: Capabilities = Capabilities::RMA.union(Capabilities::ATOMICS);
const STREAM: Capabilities = Capabilities::ORDERED.union(Capabilities::STREAM);

fn at(offset: u64) -> Location {
    Location { segment: Segment::WORLD, offset }
}

fn add(offset: u64) -> Op<'static> {
    Op::Atomic { at: at(offset), update: Update::new(AtomicOp::Add, 1u64), fetch: false }
}

fn put(offset: u64, data: &[u8]) -> Op<'_> {
    Op::Put { to: at(offset), data: Bytes::of(data) }
}

/// Runs `test` on each kind of endpoint, with several seeds.
fn on_each(pes: usize, test: impl Fn(&mut Job)) {
    for capabilities in [NIC, STREAM, Capabilities::ORDERED, Capabilities::empty()] {
        for seed in 0..8 {
            println!("{capabilities:?}, seed {seed}");
            test(&mut Job::new(pes, capabilities, seed));
        }
    }
}

struct Job {
    /// Before the memory that they serve. A PE that has been killed has none.
    engines: Vec<Option<Engine>>,
    states: Vec<Arc<PeStates>>,
    memories: Vec<Reservations>,
    /// The PEs whose engines are not driven for now.
    stopped: Vec<usize>,
    switch: Switch,
    now: Duration,
}

impl Job {
    fn new(pes: usize, capabilities: Capabilities, seed: u64) -> Self {
        let mut job = Self::starting(pes, capabilities, seed);
        job.engines.iter_mut().flatten().for_each(Engine::watch_neighbours);
        job.until(|job| job.engines.iter().flatten().all(Engine::is_settled));
        job
    }

    fn starting(pes: usize, capabilities: Capabilities, seed: u64) -> Self {
        let switch = Switch::new(pes, capabilities, seed);
        let states = Vec::from_iter((0..pes).map(|_| Arc::new(PeStates::new(pes))));
        let engine = |pe: usize| {
            Some(Engine::new(switch.endpoint(pe), states[pe].clone(), &member(pe, pes)))
        };
        let engines = (0..pes).map(engine).collect();
        let memories = (0..pes).map(|_| Reservations::new(64 << 20).unwrap()).collect();
        let mut job =
            Self { engines, states, memories, stopped: Vec::new(), switch, now: Duration::ZERO };
        (0..pes).for_each(|pe| job.grow(pe, GROWN));
        job
    }

    fn engine(&mut self, pe: usize) -> &mut Engine {
        self.engines[pe].as_mut().unwrap()
    }

    fn memory(&self, pe: usize) -> Window<'_> {
        self.memories[pe].local(Segment::WORLD).unwrap()
    }

    fn grow(&mut self, pe: usize, len: u64) {
        let reserved = self.memories[pe].local(Segment::WORLD).unwrap();
        // SAFETY: the engines are dropped first.
        unsafe { self.engines[pe].as_mut().unwrap().grow(Segment::WORLD, reserved, len) }.unwrap();
    }

    fn word(&self, pe: usize, offset: u64) -> u64 {
        self.memory(pe).load(offset).unwrap()
    }

    fn bytes(&self, pe: usize, offset: u64, len: usize) -> Vec<u8> {
        let mut copy = vec![0; len];
        Window::of(&mut copy).write(self.memory(pe).part(offset, len as u64).unwrap().bytes());
        copy
    }

    fn alarms(&self) -> Vec<Option<(usize, PeState)>> {
        self.states.iter().map(|states| states.alarm.get()).collect()
    }

    /// Lets `time` pass, and then polls each PE that runs.
    fn step(&mut self, time: Duration) {
        self.now = self.switch.advance(time);
        for (pe, engine) in self.engines.iter_mut().enumerate() {
            if let (Some(engine), false) = (engine, self.stopped.contains(&pe)) {
                engine.poll(self.now, Duration::ZERO);
            }
        }
    }

    fn idle_for(&mut self, time: Duration) {
        let end = self.now + time;
        while self.now < end {
            self.step(TICK / 10);
        }
    }

    /// Steps until `holds`, finely at first, and returns the time that took.
    fn until(&mut self, mut holds: impl FnMut(&mut Self) -> bool) -> Duration {
        let start = self.now;
        while !holds(self) {
            let waited = self.now - start;
            assert!(waited < 10 * TIMEOUT, "it never holds");
            self.step((waited / 100).clamp(MAX_DELAY / 5, TICK / 10));
        }
        self.now - start
    }

    fn offer(
        &mut self,
        (from, to): (usize, usize),
        context: ContextId,
        op: &Op<'_>,
        waiter: Option<Waiter>,
    ) -> Result<Admission> {
        let now = self.now;
        // SAFETY: `run` waits for the ops that have a waiter. The others are small, and have no reply.
        unsafe { self.engine(from).submit(context, to, op, waiter, &|| now) }
    }

    fn admit(
        &mut self,
        route: (usize, usize),
        context: ContextId,
        op: &Op<'_>,
        waiter: Option<Waiter>,
    ) -> Result<()> {
        let mut outcome = Ok(Admission::Busy);
        self.until(|job| {
            outcome = job.offer(route, context, op, waiter);
            outcome != Ok(Admission::Busy)
        });
        outcome.map(drop)
    }

    fn inject(&mut self, route: (usize, usize), op: &Op<'_>) -> Result<()> {
        self.admit(route, USER, op, None)
    }

    /// Starts `ops` in order, with a fence after each if `fenced`, and waits until all are finished.
    fn run(&mut self, ops: &[((usize, usize), Op<'_>, Window<'_>)], fenced: bool) -> Result<()> {
        let completion = Completion::default();
        for (route, op, reply) in ops {
            completion.begin();
            let waiter = Waiter { completion: &completion, reply: reply.as_ptr() };
            if let Err(error) = self.admit(*route, USER, op, Some(waiter)) {
                // SAFETY: the engine did not take it.
                unsafe { Completion::finish(&completion, 1, Err(error)) };
            }
            if fenced {
                self.engine(route.0).fence(USER);
            }
        }
        self.wait(|_| completion.poll())
    }

    fn get(&mut self, route: (usize, usize), offset: u64, len: usize) -> Result<Vec<u8>> {
        let mut data = vec![0; len];
        self.run(
            &[(route, Op::Get { from: at(offset), len: len as u64 }, Window::of(&mut data))],
            false,
        )?;
        Ok(data)
    }

    fn quiet(&mut self, pe: usize, context: ContextId) -> Result<()> {
        let scope = QuietScope { context: Some(context), pe: None };
        let mark = self.engine(pe).flush(scope);
        self.wait(|job| job.engine(pe).poll_quiet(scope, mark))
    }

    fn wait(&mut self, mut poll: impl FnMut(&mut Self) -> Poll<Result<()>>) -> Result<()> {
        let mut outcome = Poll::Pending;
        self.until(|job| {
            outcome = poll(job);
            outcome.is_ready()
        });
        let Poll::Ready(outcome) = outcome else { unreachable!() };
        outcome
    }
}

fn member(pe: usize, size: usize) -> Member {
    Member { pe, size, secret: 7, peer_timeout: TIMEOUT }
}
