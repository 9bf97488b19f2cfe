//! A PE that plays one scenario, under any launcher and on any transport.

mod faults;
mod guest;
mod jobs;
mod limits;
mod lost;
mod memory;
mod messages;
mod network;
mod observed;
mod recovery;
mod stalls;
mod worlds;

use clap::Parser;
use clap::builder::PossibleValuesParser;
use isomem::{Result, World};
use isomem_tests::{Deadline, Meeting, Unruly, refuse_system_calls};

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
    ("head-to-head", messages::head_to_head),
    ("send-outlives-main", messages::send_outlives_main),
    ("sends-to-nobody", messages::sends_to_nobody),
    ("failing-sender", messages::failing_sender),
    ("early-leaver", messages::early_leaver),
    ("killed-in-a-handler", messages::killed_in_a_handler),
    ("cannot-dial", network::cannot_dial),
    ("cannot-accept", network::cannot_accept),
    ("briefly-out-of-descriptors", network::briefly_out_of_descriptors),
    ("long-signal-handler", network::long_signal_handler),
    ("killed-with-children", network::killed_with_children),
    ("forked-child", network::forked_child),
    ("process-stays-as-it-was", network::process_stays_as_it_was),
    ("blocked-signals", guest::blocked_signals),
    ("meddling-child", guest::meddling_child),
    ("closed-streams", guest::closed_streams),
    ("reused-descriptors", guest::reused_descriptors),
    ("no-threads", guest::no_threads),
    ("preempted", guest::preempted),
    ("own-outlives-main", lost::own_outlives_main),
    ("detached-error", lost::detached_error_is_reported),
    ("detached-error-in-signal-handler", lost::detached_error_in_signal_handler),
    ("detached-error-at-return", lost::detached_error_at_return),
    ("detached-error-at-global-exit", lost::detached_error_at_global_exit),
    ("detached-fetches", lost::detached_fetches),
    ("one-budget", memory::one_budget),
    ("small-blocks", memory::small_blocks),
    ("no-holes", memory::no_holes),
    ("locked", memory::locked),
    ("region-of-another-team", memory::region_of_another_team),
    ("chain-of-splits", memory::chain_of_splits),
    ("worlds-side-by-side", worlds::side_by_side),
    ("world-exit-of-a-peer", worlds::exit_of_a_peer),
    ("world-settings", worlds::settings_in_code),
    ("world-cycles", worlds::cycles),
    ("live-teams", recovery::live_teams),
    ("shrinks", recovery::shrinks),
    ("slow-loser", recovery::slow_loser),
    ("chain-of-waits", recovery::chain),
    ("agreements", recovery::agreements),
    ("many-losses", recovery::many_losses),
    ("shrinks-past-a-leaver", recovery::leaver),
    ("deadlock-after-a-loss", recovery::deadlock_after_a_loss),
    ("sleeper", recovery::sleeper),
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
    /// Refuse pidfd_open, as a kernel before Linux 5.3 does
    #[arg(long)]
    without_pidfd: bool,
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
    if arguments.without_pidfd {
        refuse_system_calls(&[libc::SYS_pidfd_open, libc::SYS_pidfd_send_signal], libc::ENOSYS);
    }
    let scenario = SCENARIOS.iter().find(|(name, _)| *name == arguments.name);
    scenario.map_or(faults::play as Scenario, |(_, scenario)| *scenario)(&arguments)
}
