//! `cargo xtask bench --waiting`: each way to wait, against the way that it should keep up with.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use anyhow::Result;
use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};
use xshell::{Shell, cmd};

use super::launch;
use super::network::Network;
use super::report::median;
use crate::{endpoints, fabric, install};

/// The cases of one launch.
struct Group {
    pes: &'static str,
    network: Option<Network>,
    /// Whether each CPU also runs a busy thread.
    is_busy: bool,
    baseline: &'static str,
    /// Each with how many times the baseline's time it may take.
    cases: &'static [(&'static str, f64)],
}

const GROUPS: [Group; 3] = [
    Group {
        pes: "2",
        network: Some(Network::Tcp),
        is_busy: false,
        baseline: "poll_wait",
        cases: &[("poll_get", 1.5), ("poll_fetch", 1.5), ("poll_load", 8.0)],
    },
    Group {
        pes: "3",
        network: None,
        is_busy: true,
        baseline: "busy_pthread",
        cases: &[("busy_barrier", 3.0)],
    },
    Group {
        pes: "2",
        network: None,
        is_busy: false,
        baseline: "wake_barrier",
        cases: &[("wake_signal", 2.0)],
    },
];

fn programs() -> [(&'static str, PathBuf); 2] {
    [
        ("Rust", crate::target_dir().join("release/waiting")),
        ("C", super::build_dir().join("waiting")),
    ]
}

pub fn build(sh: &Shell, installs: bool) -> Result<()> {
    if installs {
        fabric::install_psm3(sh)?;
    }
    let ([_, (_, program)], compiler) = (programs(), install::staged(sh)?.join("bin/oshcc"));
    sh.create_dir(super::build_dir())?;
    cmd!(sh, "{compiler} -O3 benches/waiting.c -lpthread -o {program}").run()?;
    Ok(cmd!(sh, "cargo build --release --package isomem-tests --bin waiting").run()?)
}

pub fn run(sh: &Shell, rounds: u32) -> Result<()> {
    println!("Microseconds, median of {rounds} rounds.\n");
    for group in &GROUPS {
        let names = Vec::from_iter(
            [group.baseline].into_iter().chain(group.cases.iter().map(|case| case.0)),
        );
        let mut samples = BTreeMap::<_, Vec<f64>>::new();
        for (api, program) in (0..rounds).flat_map(|_| programs()) {
            let mut command = Command::new(install::staged_prefix().join("bin/oshrun"));
            command.args(["-np", group.pes]).arg(program).args(&names);
            command.envs(group.network.into_iter().flat_map(Network::environment));
            let printed = if group.is_busy { on_busy_cpus(command) } else { launch::run(command) }?;
            for name in &names {
                samples
                    .entry((api, *name))
                    .or_default()
                    .push(launch::figure(&printed, name)? / 1e3);
            }
        }
        for (case, most) in group.cases {
            for (api, _) in programs() {
                let [ours, base] =
                    [case, group.baseline].map(|name| median(&samples[&(api, name)]));
                let (ratio, baseline) = (ours / base, group.baseline);
                let verdict = if ratio <= *most { "holds" } else { "MISSED" };
                println!(
                    "{case:<13} {api:<4} {ours:>7.1}   {baseline:<13} {base:>7.1}   {ratio:>5.2}x   {most}x: {verdict}"
                );
            }
        }
    }
    busy_target_on_psm3(sh, rounds)
}

/// psm3 has no descriptor that wakes on arrival, so the thread of a PE that computes polls it.
fn busy_target_on_psm3(sh: &Shell, rounds: u32) -> Result<()> {
    const MOST_MICROSECONDS: f64 = 2000.0;
    let Some(psm3) = fabric::psm3(sh)? else { return Ok(()) };
    let round = |_| {
        let job = endpoints::psm3::isolated_on(sh, &psm3)
            .arg("ISOMEM_PES=2")
            .arg(&programs()[0].1)
            .arg("busy_target");
        Ok(launch::figure(&launch::run(job.into())?, "busy_target")? / 1e3)
    };
    let time = median(&(0..rounds).map(round).collect::<Result<Vec<_>>>()?);
    let verdict = if time < MOST_MICROSECONDS { "holds" } else { "MISSED" };
    println!("busy_target   Rust {time:>7.1}   on psm3, under {MOST_MICROSECONDS}: {verdict}");
    Ok(())
}

fn on_busy_cpus(command: Command) -> Result<String> {
    let (allowed, is_over) = (sched_getaffinity(None)?, AtomicBool::new(false));
    thread::scope(|scope| {
        for cpu in (0..CpuSet::MAX_CPU).filter(|&cpu| allowed.is_set(cpu)) {
            let (mut only, is_over) = (CpuSet::new(), &is_over);
            only.set(cpu);
            scope.spawn(move || {
                sched_setaffinity(None, &only).expect("the CPU is allowed");
                while !is_over.load(Ordering::Relaxed) {}
            });
        }
        let printed = launch::run(command);
        is_over.store(true, Ordering::Relaxed);
        printed
    })
}
