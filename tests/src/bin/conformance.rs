//! A PE that runs the conformance suite, under any launcher and on any transport.

use clap::Parser;
use isomem::{Result, World};
use isomem_tests::{Deadline, SimulatedNetwork, ThroughRing, Unruly, cases};

/// Runs the conformance suite as one PE of a job.
#[derive(Parser)]
struct Arguments {
    /// Run only the cases whose names contain one of these
    filters: Vec<String>,
    /// Print the names of the cases, and run none
    #[arg(long)]
    list: bool,
    /// Be the whole job, with this many threads as its PEs
    #[arg(long, value_name = "PES")]
    threads: Option<usize>,
    /// Send every op through a command ring, and leave out the cases that make rings of their own
    #[arg(long, conflicts_with = "seed")]
    through_ring: bool,
    /// Join the threads by the network protocol, on this kind of endpoint in memory
    #[arg(long, requires = "threads", conflicts_with_all = ["seed", "through_ring"])]
    simulated: Option<SimulatedNetwork>,
    #[command(flatten)]
    unruly: Unruly,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let mut cases = cases::select(&arguments.filters)?;
    let ring = arguments.through_ring.then(ThroughRing::default);
    cases.retain(|case| ring.is_none() || !case.name().starts_with("ring::"));
    if arguments.list {
        cases.iter().for_each(|case| println!("{}", case.name()));
        return Ok(());
    }
    let run = |world: World| {
        ring.iter().try_for_each(|ring| ring.connect(&world))?;
        cases::run(&world, &cases)?;
        let _deadline = Deadline::new("finalize");
        world.finalize()
    };
    let setup = ring.as_ref().map_or_else(|| arguments.unruly.setup(), ThroughRing::setup);
    match arguments.threads {
        Some(pes) => {
            arguments.simulated.map_or(setup, |it| it.setup(pes)).threads(pes, run).map(drop)
        }
        None => run(setup.init()?),
    }
}
