//! Describing a job, and running it to its end.

use crate::endpoint::Endpoint;
use crate::memory::Memory;
use crate::network::{Network, Node};
use crate::{Attempts, Buffers, Member, Model, Nanoseconds};
use isomem_core::collective::{MemberState, Tuning, machine_runs};
use isomem_reference::{Case, Kind};
use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Waker};

/// A simulated job. Its PEs form one team.
#[derive(Clone)]
pub struct Job {
    /// The machine of each PE.
    pub machines: Vec<usize>,
    /// The costs.
    pub model: Model,
    /// The choice of algorithms. The shortcut starts out off, since it takes no time and sends no messages.
    pub tuning: Tuning,
    /// Whether the PEs of a machine can address each other's memory. What they do there takes no time.
    pub direct: bool,
    /// Decides all that is left to chance.
    pub seed: u64,
}

/// What a job did. Counts are those of the PE with the most.
#[derive(Debug, PartialEq)]
pub struct Outcome<R> {
    /// What each PE returned, or `None` if it died first.
    pub results: Vec<Option<R>>,
    /// When the last PE returned.
    pub time: Nanoseconds,
    /// Messages sent.
    pub messages: usize,
    /// Messages sent between machines, by all PEs together.
    pub network_messages: usize,
    /// How often a message met back-pressure.
    pub refusals: usize,
    /// The bytes of the team's pad that are in RAM.
    pub resident: usize,
}

impl Job {
    /// A job with `per_machine` consecutive PEs on each machine, and the seed in `SIMULATOR_SEED`, or 0.
    pub fn new(pes: usize, per_machine: usize, model: Model) -> Self {
        let seed = std::env::var("SIMULATOR_SEED").map_or(0, |text| {
            text.trim()
                .parse()
                .unwrap_or_else(|_| panic!("SIMULATOR_SEED is {text:?}: not a number"))
        });
        let machines = (0..pes).map(|pe| pe / per_machine).collect();
        let mut tuning = Tuning::default();
        tuning.shortcut = false;
        Self { machines, model, tuning, direct: false, seed }
    }

    /// Forces the algorithms in `names`, which have commas between.
    #[must_use]
    pub fn forcing(mut self, names: &str) -> Self {
        for name in names.split(',').filter(|name| !name.is_empty()) {
            assert!(self.tuning.force(name), "no algorithm is called {name}");
        }
        self
    }

    /// Runs `program` on every PE. If one panics or waits for ever, this panics with the seed.
    pub fn run<R>(&self, program: impl AsyncFn(&mut Member<'_>) -> R) -> Outcome<R> {
        catch_unwind(AssertUnwindSafe(|| self.simulate(&program))).unwrap_or_else(|panic| {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let cause = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
            let Self { machines, tuning, direct, seed, .. } = self;
            let (pes, first) = (machines.len(), &machines[..machines.len().min(40)]);
            panic!(
                "{cause}\nSIMULATOR_SEED={seed} repeats this: {pes} PEs on machines {first:?}, \
                 direct {direct}, {tuning:?}"
            )
        })
    }

    /// Runs one sync.
    pub fn time_sync(&self) -> Outcome<()> {
        self.run(async |member| member.team().sync().await.unwrap())
    }

    /// Runs and checks one collective on plain buffers. `len` is as in [`Case::len`].
    pub fn time(&self, kind: Kind, len: usize) -> Outcome<()> {
        let case = Case { kind, size: self.machines.len(), len, salt: 0 };
        self.run(async |member| member.check(case, Buffers::PLAIN).await.unwrap())
    }

    fn simulate<R>(&self, program: &impl AsyncFn(&mut Member<'_>) -> R) -> Outcome<R> {
        let pes = self.machines.len();
        let results: RefCell<Vec<Option<R>>> = RefCell::new((0..pes).map(|_| None).collect());
        let (time, memory) = (Cell::new(0), Memory::new(pes));
        let network = RefCell::new(Network::new(self.model, &self.machines, &memory, self.seed));
        let tasks = Rc::new(Tasks {
            network: &network,
            futures: (0..pes).map(|_| RefCell::new(None)).collect(),
        });
        let endpoint = |pe| Endpoint {
            pe,
            job: self,
            memory: &memory,
            network: &network,
            scheduler: tasks.clone(),
        };
        let members: Rc<[u32]> = (0..pes as u32).collect();
        let runs: Rc<[u32]> = machine_runs(&endpoint(0), &members).collect();
        for pe in 0..pes {
            let endpoint = endpoint(pe);
            let team =
                MemberState::new(&endpoint, members.clone(), runs.clone(), pe, 0, self.tuning);
            let (results, time) = (&results, &time);
            let task = async move {
                let mut member = Member { endpoint, team, attempts: Attempts::default() };
                let result = program(&mut member).await;
                results.borrow_mut()[pe] = Some(result);
                time.set(time.get().max(member.now()));
            };
            tasks.futures[pe].replace(Some(Box::pin(task)));
        }
        while tasks.poll_next() {}
        // The futures of dead PEs would keep `tasks` alive.
        tasks.futures.iter().for_each(|future| drop(future.take()));
        let (results, time) = (results.take(), time.get());

        let nodes = &network.borrow().nodes;
        let stuck = (0..pes).find(|&pe| results[pe].is_none() && !nodes[pe].is_dead);
        stuck.inspect(|pe| panic!("PE {pe} waits for ever"));
        let most = |count: fn(&Node) -> usize| nodes.iter().map(count).max().unwrap_or(0);
        Outcome {
            results,
            time,
            messages: most(|node| node.sent),
            network_messages: nodes.iter().map(|node| node.sent_between_machines).sum(),
            refusals: most(|node| node.refusals),
            resident: (0..pes).map(|pe| memory.resident_pad(pe)).max().unwrap_or(0),
        }
    }
}

/// Runs the PEs. A PE in a shortcut calls it too, to let the others run.
pub(crate) trait Scheduler {
    /// Polls the next PE that has something to look at. Returns false if nothing more can happen.
    fn poll_next(&self) -> bool;
}

type Task<'a> = Pin<Box<dyn Future<Output = ()> + 'a>>;

struct Tasks<'a> {
    network: &'a RefCell<Network<'a>>,
    /// `None` once the PE has returned, and while it is being polled.
    futures: Vec<RefCell<Option<Task<'a>>>>,
}

impl Scheduler for Tasks<'_> {
    fn poll_next(&self) -> bool {
        let Some(pe) = self.network.borrow_mut().next_to_poll() else { return false };
        // A PE that was preempted needs no wake-up, since it looks at its memory again before it waits.
        if let Some(mut task) = self.futures[pe].take()
            && task.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_pending()
        {
            self.futures[pe].replace(Some(task));
        }
        true
    }
}
