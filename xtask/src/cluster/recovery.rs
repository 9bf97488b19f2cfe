//! Jobs that go on after they have lost a PE, a host or half their network.

use std::ops::Range;
use std::time::Duration;

use anyhow::{Context, Result};
use rustix::process::{Pid, Signal, kill_process};

use super::cases::{BRIEF, Cluster};
use super::faults::{SHORT_TIMEOUT, running};
use super::job::Job;
use super::programs;

/// A side that is cut off needs a few timeouts to find that out.
const TIME: Duration = Duration::from_secs(15 * SHORT_TIMEOUT);

/// The example, under a launcher that is set to let the survivors run on.
pub fn resilient(cluster: &Cluster) -> Result<()> {
    // On libfabric, only a PE on the same machine can prove a death.
    let losses = if cluster.launcher.has_provider() { 1 } else { cluster.pes() / 2 };
    for seed in 0..5 {
        let mut command = cluster.launcher.keeping_going().command();
        command
            .arg(programs::release("examples/resilient"))
            .args([losses, seed].map(|it| it.to_string()));
        let mut job = Job::start(&mut command)?;
        job.allow(BRIEF).read_until("the survivors have checked their result", |job| {
            job.said().values().filter(|said| said.starts_with("checked")).count()
                >= cluster.pes() - losses
        })?;
    }
    Ok(())
}

/// The last host falls silent, and its PEs die behind that.
pub fn lost_host(cluster: &Cluster) -> Result<()> {
    let hosts = cluster.our_hosts()?;
    let (kept, mut job) =
        (cluster.pes() - hosts.pes_per_host, running(cluster, SHORT_TIMEOUT, "recovers")?);
    let _cut = hosts.lose(&hosts.names[hosts.names.len() - 1..], 100)?;
    (kept..cluster.pes()).try_for_each(|pe| {
        Ok::<_, anyhow::Error>(kill_process(process_of(&job, pe)?, Signal::KILL)?)
    })?;
    go_on(&mut job, 0..kept)
}

/// Of two halves only that with PE 0 goes on, also once the network has healed.
pub fn split_brain(cluster: &Cluster) -> Result<()> {
    let hosts = cluster.our_hosts()?;
    let kept_hosts = hosts.names.len().div_ceil(2);
    let (kept, mut job) =
        (kept_hosts * hosts.pes_per_host, running(cluster, SHORT_TIMEOUT, "recovers")?);
    let cut = hosts.lose(&hosts.names[kept_hosts..], 100)?;
    go_on(&mut job, 0..kept)?;
    drop(cut);
    job.read_until("the other half has given up", |job| {
        job.said()
            .range(kept..)
            .all(|(_, said)| said.starts_with("stays out") && said.contains("no majority"))
    })
}

/// A PE that shares memory with another stops for longer than the timeout. It must never run again.
pub fn stopped_pe(cluster: &Cluster) -> Result<()> {
    let (last, mut job) =
        (cluster.pes() - 1, running(cluster, SHORT_TIMEOUT, "recovers-from-a-stop")?);
    let sleeper = process_of(&job, last)?;
    go_on(&mut job, 0..last)?;
    let state =
        std::fs::read_to_string(format!("/proc/{}/stat", sleeper.as_raw_pid())).unwrap_or_default();
    let shares_memory = cluster.machines[last] != last;
    anyhow::ensure!(
        !(shares_memory && state.contains(") T ")),
        job.failure("the stopped PE could still wake")
    );
    Ok(())
}

fn process_of(job: &Job, pe: usize) -> Result<Pid> {
    let id = job.said()[&pe].strip_prefix("running as ").and_then(|id| id.parse().ok());
    id.and_then(Pid::from_raw).with_context(|| format!("PE {pe} has not said its process"))
}

fn go_on(job: &mut Job, survivors: Range<usize>) -> Result<()> {
    let due = format!("goes on with {:?}", Vec::from_iter(survivors.clone()));
    job.allow(TIME).read_until(&format!("each survivor {due}"), |job| {
        job.said().range(survivors.clone()).all(|(_, said)| *said == due)
    })
}
