//! The case `pytorch`: the Python package under the cluster's launcher, the DDP example under the real `torchrun` on two
//! hosts, and a killed rank.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use rustix::process::{Pid, Signal, kill_process};
use xshell::{Shell, cmd};

use super::cases::{BRIEF, Cluster};
use super::hosts::Hosts;
use super::job::Job;
use crate::conda;
use crate::python::{self, DDP_EXAMPLE, Python};

/// For the survivor to raise its error and exit. Every timeout of the job is much longer.
const PROMPTLY: Duration = Duration::from_secs(20);
/// The backends add the gradients in different orders.
const LOSS_TOLERANCE: f64 = 2e-3;

pub fn install(sh: &Shell) -> Result<()> {
    if conda::is_available(sh) { python::install_pytorch(sh) } else { Ok(()) }
}

/// Whether PyTorch should be here. It comes from conda-forge, which not every machine can use.
fn is_expected(sh: &Shell) -> bool {
    python::tools().exists() || conda::is_available(sh)
}

pub fn build(sh: &Shell) -> Result<()> {
    if is_expected(sh) { python::build_wheel(sh) } else { Ok(()) }
}

pub fn run(cluster: &Cluster) -> Result<()> {
    let hosts = cluster.our_hosts()?;
    if !is_expected(&hosts.sh) {
        println!("NOT RUN with PyTorch, which needs micromamba on the PATH");
        return Ok(());
    }
    let python = Python::with_wheel(&hosts.sh)?;
    let mut job = cluster.launcher.command();
    job.arg(python.program()).args(["-B", "crates/python/tests/pes/cases.py", "collectives"]);
    let mut job = Job::start(&mut job)?;
    job.allow(BRIEF).finish(&[0])?;
    job.prints(cluster.pes(), &format!(" of {} is done", cluster.pes()))?;
    let (ours, gloos) = (last_loss(hosts, &python, "isomem")?, last_loss(hosts, &python, "gloo")?);
    ensure!((ours - gloos).abs() < LOSS_TOLERANCE, "the loss is {ours}, and with gloo {gloos}");
    killed_rank(hosts, &python)
}

/// Starts a torchrun with `args` on each of the first two hosts.
fn start(hosts: &Hosts, python: &Python, args: &[&str]) -> Result<[Job; 2]> {
    let on_host = |node: usize| {
        let (host, named) = (&hosts.names[node], r#"hostname "$0" && exec "$@""#);
        let enter = cmd!(hosts.sh, "ip netns exec {host} unshare --uts sh -c {named} {host}");
        let mut torchrun = python.torchrun(enter.env("ISOMEM_PEER_TIMEOUT", "3600"));
        torchrun.args(["--nnodes=2", "--master-addr", &hosts.names[0]]);
        Job::start(torchrun.arg(format!("--node-rank={node}")).args(args))
    };
    Ok([on_host(0)?, on_host(1)?])
}

/// Trains with two ranks on each host, so that both shared memory and the network carry gradients.
fn last_loss(hosts: &Hosts, python: &Python, backend: &str) -> Result<f64> {
    let args = ["--nproc-per-node=2", DDP_EXAMPLE, "--steps=40", "--backend", backend];
    let mut jobs = start(hosts, python, &args)?;
    jobs.iter_mut().try_for_each(|job| job.allow(BRIEF).finish(&[0]))?;
    number_after(&jobs[0], "step 40: loss ").with_context(|| jobs[0].failure("no loss was printed"))
}

/// Rank 0 is alone on its host, so its torchrun cannot be what tells it of the death.
fn killed_rank(hosts: &Hosts, python: &Python) -> Result<()> {
    // torchrun reads its arguments as templates, in which `$$` stands for one `$`.
    let with_pid = ["--no-python", "sh", "-c", r#"echo "pid $$$$" && exec python "$@""#, "sh"];
    let args = [&with_pid[..], &[DDP_EXAMPLE, "--steps=1000000"]].concat();
    let [mut survivor, mut victim] = start(hosts, python, &args)?;
    let pid = |job: &Job| number_after(job, "pid ").and_then(Pid::from_raw);
    victim.allow(BRIEF).read_until("rank 1 has started", |job| pid(job).is_some())?;
    survivor.allow(BRIEF).read_until("the training is under way", |job| {
        number_after::<f64>(job, "step 20: loss ").is_some()
    })?;
    kill_process(pid(&victim).expect("it was awaited"), Signal::KILL)?;
    survivor.allow(PROMPTLY).finish(&[1])?;
    survivor.complains(&["[rank0]", "Error", "rank 1"])
}

fn number_after<T: std::str::FromStr>(job: &Job, prefix: &str) -> Option<T> {
    job.stdout.iter().find_map(|line| line.strip_prefix(prefix)?.parse().ok())
}
