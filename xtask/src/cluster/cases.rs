//! The table of cases, and those about starting and ending a job.

use std::collections::BTreeSet;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{fmt, thread};

use anyhow::{Context, Result, ensure};
use xshell::Shell;

use super::hosts::Hosts;
use super::job::Job;
use super::launcher::Launcher;
use super::{endpoints, faults, programs, pytorch, recovery, startup};
use crate::network::Network;
use crate::openshmem;

pub const CASES: &[Case] = &[
    Case::new("layout", layout),
    Case::new("restarts", |cluster| cluster.all_finish(&["restarts"])),
    Case::new("launcher-alone", |cluster| cluster.all_finish(&["launcher-alone"])),
    Case::new("child-program", |cluster| cluster.all_finish(&["spawns"])),
    Case::new("daemon", daemon).on_our_hosts(),
    Case::new("global-exit", global_exit),
    Case::new("containers", startup::containers).on_our_hosts(),
    Case::new("separated", startup::separated).on_our_hosts(),
    Case::new("unusable-rdma", startup::unusable_rdma).on_our_hosts(),
    Case::new("launcher-requests", startup::launcher_requests).on_our_hosts(),
    Case::new("footprint", startup::footprint),
    Case::new("conformance", programs::conformance),
    Case::new("openshmem", programs::openshmem).building(openshmem::build_inlined),
    Case::new("examples", programs::examples)
        .building(|sh| programs::build_examples(sh).and_then(|()| crate::gpu::build(sh))),
    Case::new("kmer", programs::kmer).building(programs::build_examples),
    Case::new("genomes", programs::genomes).building(programs::build_examples).on_our_hosts(),
    Case::new("inside-mpi", programs::inside_mpi).building(programs::build_mpi).on_our_hosts(),
    Case::new("pytorch", pytorch::run).building(pytorch::build).on_our_hosts(),
    Case::new("bad-setup", faults::bad_setup).on_our_hosts(),
    Case::new("gpu", |cluster| {
        programs::gpu(cluster).and(programs::gpu_traffic(cluster, "vulkan"))
    })
    .building(crate::gpu::build),
    Case::new("cuda", |cluster| {
        programs::cuda(cluster).and(programs::gpu_traffic(cluster, "cuda"))
    })
    .building(crate::cuda::driver::build),
    Case::new("computing-target", faults::computing_target),
    Case::new("slow-target", |cluster| cluster.all_finish(&["slow-target"])),
    Case::new("killed-pe", faults::killed_pe),
    Case::new("packet-loss", faults::packet_loss).on_our_hosts(),
    Case::new("partition", faults::partition).on_our_hosts(),
    Case::new("resilient", recovery::resilient).building(programs::build_examples).on_our_hosts(),
    Case::new("lost-host", recovery::lost_host).on_our_hosts(),
    Case::new("split-brain", recovery::split_brain).on_our_hosts(),
    Case::new("stopped-pe", recovery::stopped_pe).on_our_hosts(),
    Case::new("endpoint-fabric", endpoints::libfabric).on_our_hosts(),
    Case::new("endpoint-psm3", endpoints::psm3).on_our_hosts(),
    Case::new("endpoint-ucx", endpoints::ucx).on_our_hosts(),
    Case::new("endpoint-mpi", endpoints::mpi)
        .building(|sh| crate::gpu::build(sh).and_then(|()| crate::cuda::driver::build(sh)))
        .on_our_hosts(),
    Case::new("firmware-over-mpi", endpoints::firmware_over_mpi)
        .building(crate::firmware::build)
        .on_our_hosts(),
];

/// For a case that takes seconds.
pub const BRIEF: Duration = Duration::from_secs(120);

pub struct Case {
    pub name: &'static str,
    pub build: fn(&Shell) -> Result<()>,
    pub run: fn(&Cluster) -> Result<()>,
    pub needs_our_hosts: bool,
}

impl Case {
    const fn new(name: &'static str, run: fn(&Cluster) -> Result<()>) -> Self {
        Self { name, build: |_| Ok(()), run, needs_our_hosts: false }
    }

    const fn building(self, build: fn(&Shell) -> Result<()>) -> Self {
        Self { build, ..self }
    }

    const fn on_our_hosts(self) -> Self {
        Self { needs_our_hosts: true, ..self }
    }
}

pub struct Cluster {
    pub launcher: Launcher,
    pub hosts: Option<Hosts>,
    /// For each PE, the first PE of its machine.
    pub machines: Vec<usize>,
}

impl Cluster {
    /// Runs a first job, to learn how many PEs the launcher starts and where.
    pub fn survey(launcher: Launcher, hosts: Option<Hosts>) -> Result<Self> {
        let mut job = Job::start(launcher.command().arg(programs::pe()).arg("layout"))?;
        // No short deadline: the launcher may queue for an allocation.
        job.finish(&[0]).with_context(|| format!("cannot run a job with `{launcher}`"))?;
        let said = job.said();
        let prefix = format!("one of {} on the machine of ", said.len());
        let machine = |pe| said.get(&pe)?.strip_prefix(&prefix)?.parse().ok();
        match (0..said.len()).map(machine).collect::<Option<Vec<_>>>() {
            Some(machines) if machines.len() > 1 => Ok(Self { launcher, hosts, machines }),
            _ => {
                Err(job.failure(format_args!("`{launcher}` must start one job of two or more PEs")))
            }
        }
    }

    /// The same hosts, joined by `network`.
    pub fn over(&self, network: &Network) -> Self {
        let launcher = self.launcher.clone().with(network.variables.clone());
        Self { launcher, hosts: self.hosts.clone(), machines: self.machines.clone() }
    }

    pub fn pes(&self) -> usize {
        self.machines.len()
    }

    pub fn our_hosts(&self) -> Result<&Hosts> {
        self.hosts.as_ref().context("the case needs hosts of our own")
    }

    /// Our own PE program, with `args`.
    pub fn pe(&self, args: &[&str]) -> Command {
        let mut command = self.launcher.command();
        command.arg(programs::pe()).args(args);
        command
    }

    pub fn all_finish(&self, args: &[&str]) -> Result<()> {
        self.all_say("done", &mut self.pe(args))
    }

    /// Runs a job that must succeed, and in which each PE's last line must begin with `word`.
    pub fn all_say(&self, word: &str, command: &mut Command) -> Result<()> {
        let mut job = Job::start(command)?;
        job.allow(BRIEF).finish(&[0])?;
        match (0..self.pes())
            .find(|pe| !job.said().get(pe).is_some_and(|said| said.starts_with(word)))
        {
            Some(pe) => Err(job.failure(format_args!("PE {pe} did not say {word:?}"))),
            None => Ok(()),
        }
    }
}

impl fmt::Display for Cluster {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let machines = BTreeSet::from_iter(&self.machines).len();
        write!(f, "{} PEs on {machines} host(s), by `{}`", self.pes(), self.launcher)
    }
}

/// The PEs of a host, and only those, share memory.
fn layout(cluster: &Cluster) -> Result<()> {
    if let Some(hosts) = &cluster.hosts {
        let expected: Vec<_> = (0..hosts.pes()).map(|pe| pe - pe % hosts.pes_per_host).collect();
        ensure!(cluster.machines == expected, "the PEs' machines are {:?}", cluster.machines);
    }
    cluster.all_finish(&["traffic"])
}

/// A program that starts after its PE has exited runs alone. A real cluster may kill it instead.
fn daemon(cluster: &Cluster) -> Result<()> {
    let sh = &cluster.our_hosts()?.sh;
    let folder = sh.create_temp_dir()?;
    cluster.all_finish(&["leaves-daemon", &folder.path().to_string_lossy()])?;
    let deadline = Instant::now() + BRIEF;
    for pe in 0..cluster.pes() {
        let report = || sh.read_file(folder.path().join(pe.to_string())).unwrap_or_default();
        while report().is_empty() && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(50));
        }
        ensure!(report() == "1\n", "the daemon of PE {pe} reported {:?}", report());
    }
    Ok(())
}

fn global_exit(cluster: &Cluster) -> Result<()> {
    for status in [0, 7] {
        let mut job = Job::start(&mut cluster.pe(&["exits", &status.to_string()]))?;
        job.allow(BRIEF).finish(&[status])?;
        let stdout = job.stdout.concat();
        if let Some(pe) =
            (0..cluster.pes()).find(|pe| !stdout.contains(&format!("PE {pe}: flushed;")))
        {
            return Err(job.failure(format_args!("the output of PE {pe} was lost")));
        }
    }
    // Slurm can end a busy PE only by killing the step, and may report that instead.
    let statuses: &[i32] = if cluster.launcher.mentions("srun") { &[7, 137] } else { &[7] };
    Job::start(&mut cluster.pe(&["exits-past-busy", "7"]))?.allow(BRIEF).finish(statuses)
}
