//! Seeded random programs, checked against a model of the results that they may have, with and without faults.

mod driver;
mod messages;
mod program;
mod traffic;

use clap::Parser;
use isomem::Result;
use isomem_tests::{Deadline, Meeting, ThroughRing, Unruly};

/// Runs random jobs on the transport that the settings name. A seed fixes a job, though not how it is scheduled.
#[derive(Parser)]
struct Arguments {
    /// The first job's seed; each next job has the next [default: a random one]
    #[arg(long = "seed", value_name = "SEED")]
    first_seed: Option<u64>,
    /// Start no job after this many seconds
    #[arg(long, default_value_t = 60)]
    seconds: u64,
    /// Stop after this many jobs
    #[arg(long, default_value_t = u64::MAX, hide_default_value = true)]
    jobs: u64,
    /// The faults that the jobs take turns at
    #[arg(long, value_delimiter = ',', default_value = "none,kill,none,stop")]
    faults: Vec<driver::Fault>,
    /// As a PE, how many steps to take
    #[arg(long, hide = true, default_value_t = 0)]
    steps: u64,
    #[arg(long, hide = true)]
    through_ring: bool,
    #[command(flatten)]
    meeting: Option<Meeting>,
    #[command(flatten)]
    unruly: Unruly,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let seed = arguments.first_seed.unwrap_or_else(|| fastrand::u32(..).into());
    let Some(meeting) = &arguments.meeting else { return driver::run(&arguments, seed) };

    std::mem::forget(Deadline::new("a random program"));
    let ring = arguments.through_ring.then(ThroughRing::default);
    let setup = ring.as_ref().map_or_else(|| arguments.unruly.setup(), ThroughRing::setup);
    let world = setup.init_with(meeting.bootstrap())?;
    ring.iter().try_for_each(|ring| ring.connect(&world))?;
    println!("running");
    let outcome = program::run(&world, seed, arguments.steps)
        .and_then(|()| ring.iter().try_for_each(|_| ThroughRing::drain(&world)))
        .and_then(|()| world.finalize());
    outcome.inspect_err(|error| {
        println!("{:?} {:?} {}", error.kind(), error.pe(), driver::clock().as_micros());
    })
}
