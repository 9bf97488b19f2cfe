//! `cargo xtask test-recovery`: the example `resilient`, again and again with other kills.

use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::cluster::Job;
use crate::network::Network;

#[derive(clap::Args)]
pub struct Args {
    /// How many jobs to run on each transport.
    #[arg(long, default_value_t = 1000)]
    runs: usize,
    /// That of the first run. It decides the size of the job, who dies, and when.
    #[arg(long, default_value_t = 0)]
    seed: usize,
    /// The values of ISOMEM_TRANSPORT to run on.
    #[arg(long, value_delimiter = ',', default_value = "shmem,tcp")]
    on: Vec<String>,
}

/// The step of `cargo xtask test`.
pub fn test(sh: &Shell) -> Result<()> {
    run(sh, &Args { runs: 40, seed: 0, on: ["shmem", "tcp"].map(String::from).into() })
}

pub fn run(sh: &Shell, args: &Args) -> Result<()> {
    cmd!(sh, "cargo build --quiet --release --package isomem --example resilient").run()?;
    for transport in &args.on {
        let (network, mut lost) = (Network::new(transport, transport), 0);
        for seed in args.seed..args.seed + args.runs {
            lost += run_once(sh, &network, seed).with_context(|| {
                format!("repeat it with --on {transport} --seed {seed} --runs 1")
            })?;
        }
        ensure!(args.runs < 10 || lost >= args.runs, "only {lost} PEs were lost on {transport}");
        println!("{transport}: {} runs gave the right answer, and lost {lost} PEs", args.runs);
    }
    Ok(())
}

/// Returns how many PEs it has lost. The example checks its own result.
fn run_once(sh: &Shell, network: &Network, seed: usize) -> Result<usize> {
    let pes = 2 + seed % 7;
    let losses = 1 + seed / 7 % (pes - 1);
    let mut command = Command::from(network.isolated(sh));
    command.args(["ISOMEM_KEEP_GOING=1", &format!("ISOMEM_PES={pes}")]);
    command.arg(crate::target_dir().join("release/examples/resilient"));
    let mut job = Job::start(command.args([losses, seed].map(|number| number.to_string())))?;
    job.allow(Duration::from_secs(120)).finish(&[0])?;
    let killed = job.stderr.iter().filter(|line| line.contains("killed by signal 9")).count();
    // The supervisor would count a survivor that has failed as lost, if the others went on without it.
    ensure!(job.stderr.len() == killed && killed <= losses, job.failure("a survivor has failed"));
    ensure!(job.said().len() >= pes - losses, job.failure("a survivor has not checked its result"));
    Ok(killed)
}
