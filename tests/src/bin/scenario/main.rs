//! A PE that plays one scenario, under any launcher and on any transport.

mod faults;
mod jobs;
mod limits;
mod observed;
mod stalls;

use clap::Parser;
use clap::builder::PossibleValuesParser;
use isomem::{Result, World};
use isomem_tests::{Deadline, Meeting, Unruly};

type Scenario = fn(&Arguments) -> Result<()>;

/// The scenarios other than faults.
const SCENARIOS: &[(&str, Scenario)] = &[
    ("traffic", jobs::traffic),
    ("linger", jobs::linger),
    ("cycles", jobs::cycles),
    ("after-finalize", jobs::after_finalize),
    ("leaver-serves", jobs::leaver_serves),
    ("computing-target", jobs::computing_target),
    ("deserted-with-an-op", jobs::deserted_with_an_op),
    ("deserted-thread", jobs::deserted_thread),
    ("late", stalls::late),
    ("late-for-handles", stalls::late_for_handles),
    ("late-for-rings", stalls::late_for_rings),
    ("no-signal", stalls::no_signal),
    ("stopped", stalls::stopped),
    ("cycle-of-teams", stalls::cycle_of_teams),
    ("deadlock", stalls::deadlock),
    ("deadlock-of-threads", stalls::deadlock_of_threads),
    ("no-deadlock", stalls::no_deadlock),
    ("slow-ring", stalls::slow_ring),
    ("known-ops", observed::known_ops),
    ("subscribed", observed::subscribed),
    ("huge-put", limits::huge_put),
    ("too-much-memory", limits::too_much_memory),
    ("little-address-space", limits::little_address_space),
];

/// Plays a scenario as one PE of a job of two or more.
#[derive(Parser)]
struct Arguments {
    /// With FAULT:ACTIVITY, PE 1 commits the fault while the others are at the activity
    #[arg(value_parser = PossibleValuesParser::new(names()))]
    name: String,
    /// How often `cycles` joins and leaves the job
    #[arg(long, env = "SCENARIO_CYCLES", default_value_t = 1000)]
    cycles: usize,
    #[command(flatten)]
    meeting: Option<Meeting>,
    #[command(flatten)]
    unruly: Unruly,
}

impl Arguments {
    fn init(&self) -> Result<World> {
        match &self.meeting {
            Some(meeting) => self.unruly.setup().init_with(meeting.bootstrap()),
            None => self.unruly.setup().init(),
        }
    }
}

fn names() -> Vec<String> {
    SCENARIOS.iter().map(|(name, _)| name.to_string()).chain(faults::names()).collect()
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    // Never dropped, so that it also covers what the library does at exit.
    std::mem::forget(Deadline::new(&arguments.name));
    let scenario = SCENARIOS.iter().find(|(name, _)| *name == arguments.name);
    scenario.map_or(faults::play as Scenario, |(_, scenario)| *scenario)(&arguments)
}
