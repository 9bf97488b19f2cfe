//! The fault cases. They assert what each PE reports, never what the launcher does about it.

use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::cases::{BRIEF, Cluster};
use super::hosts::Hosts;
use super::job::Job;
use super::programs;

/// The `ISOMEM_PEER_TIMEOUT` of the cases that wait it out.
pub const SHORT_TIMEOUT: u64 = 4;
/// One that cannot be what reports a killed PE.
const ENDLESS_TIMEOUT: u64 = 3600;
/// For a report that is due. With the short timeout it stays below the default one.
const SLACK: Duration = Duration::from_secs(15);

/// A launcher ends the job when a PE dies. This shell hides that from it.
const OUTLIVING: &[&str] = &["sh", "-c", r#""$@"; exec sleep 600"#, "sh"];

fn pe(cluster: &Cluster, wrapper: &[&str], timeout: u64, args: &[&str]) -> Command {
    let mut command = cluster.launcher.command();
    // Launchers differ in which variables they pass on.
    command.args(wrapper).arg("env").arg(format!("ISOMEM_PEER_TIMEOUT={timeout}"));
    command.arg(programs::pe()).args(args);
    command
}

/// Ops on a PE end while it computes, and it does not count as dead.
pub fn computing_target(cluster: &Cluster) -> Result<()> {
    let seconds = (2 * SHORT_TIMEOUT).to_string();
    cluster.all_say("done", &mut pe(cluster, &[], SHORT_TIMEOUT, &["computes", &seconds]))
}

pub fn killed_pe(cluster: &Cluster) -> Result<()> {
    let victim = cluster.pes() - 1;
    // A real NIC may have no connection that could close.
    let timeout = if cluster.hosts.is_some() && cluster.launcher.sees_closed_connections() {
        ENDLESS_TIMEOUT
    } else {
        SHORT_TIMEOUT
    };
    let mut job = running(cluster, timeout, "until-killed")?;
    each_names(job.allow(Duration::from_secs(SHORT_TIMEOUT) + SLACK), victim, |_, named| {
        named == victim
    })
}

/// The last host is cut off, and both sides name a PE of the other.
pub fn partition(cluster: &Cluster) -> Result<()> {
    let (hosts, last) = last_host(cluster)?;
    let mut job = running(cluster, SHORT_TIMEOUT, "until-failure")?;
    let _cut = hosts.lose(last, 100)?;
    let is_cut_off = |pe: usize| pe >= hosts.pes() - hosts.pes_per_host;
    job.allow(Duration::from_secs(SHORT_TIMEOUT) + SLACK);
    each_names(&mut job, cluster.pes(), |pe, named| is_cut_off(pe) != is_cut_off(named))
}

/// Results stay right, and nobody counts as dead.
pub fn packet_loss(cluster: &Cluster) -> Result<()> {
    let (hosts, last) = last_host(cluster)?;
    let loss = hosts.lose(last, 5)?;
    cluster.all_finish(&["traffic"])?;
    ensure!(loss.packets()? > 0, "no packet was lost");
    Ok(())
}

/// The last PE alone cannot use the network as the others do, and every PE says why.
pub fn bad_setup(cluster: &Cluster) -> Result<()> {
    let (sh, last) = (&cluster.our_hosts()?.sh, cluster.pes() - 1);
    sh.write_file("/run/broken/libfabric.so.1", "")?;
    let settings = [
        ("ISOMEM_INTERFACE=eth99", "ISOMEM_INTERFACE=eth99"),
        ("ISOMEM_PEER_TIMEOUT=5", "different values of ISOMEM_PEER_TIMEOUT"),
    ];
    let of_libfabric = [
        ("LD_LIBRARY_PATH=/run/broken", "install libfabric"),
        ("FI_PROVIDER=pigeon", "FI_PROVIDER=pigeon"),
    ];
    let of_libfabric = of_libfabric.into_iter().filter(|_| cluster.launcher.has_provider());
    for (setting, advice) in settings.into_iter().chain(of_libfabric) {
        let only_on_last = format!(
            r#"rank=${{PMI_RANK:-$PMIX_RANK}}; [ $rank = {last} ] && export {setting}
            echo "PE $rank: $("$@" 2>&1)"; exec sleep 600"#
        );
        let mut command = cluster.launcher.command();
        command.args(["sh", "-c", &only_on_last, "sh"]).arg(programs::pe()).arg("traffic");
        let mut job = Job::start(&mut command)?;
        job.allow(BRIEF).read_until("every PE has ended", |job| job.said().len() > last)?;
        let explains = |said: &&str| said.contains(advice) && said.contains(&format!("PE {last}"));
        if !job.said().values().all(explains) {
            return Err(job.failure(format_args!("with {setting}, not every PE said {advice:?}")));
        }
    }
    Ok(())
}

fn last_host(cluster: &Cluster) -> Result<(&Hosts, &[String])> {
    let hosts = cluster.our_hosts()?;
    Ok((hosts, &hosts.names[hosts.names.len() - 1..]))
}

pub fn running(cluster: &Cluster, timeout: u64, case: &str) -> Result<Job> {
    let mut job = Job::start(&mut pe(cluster, OUTLIVING, timeout, &[case]))?;
    job.allow(BRIEF).read_until("every PE runs", |job| job.said().len() == cluster.pes())?;
    Ok(job)
}

/// PEs `0..survivors` must each get an error that names, in its text too, a PE that `is_right`.
fn each_names(
    job: &mut Job,
    survivors: usize,
    is_right: impl Fn(usize, usize) -> bool,
) -> Result<()> {
    let reported = |job: &Job| job.said().range(..survivors).all(|(_, &said)| said != "running");
    job.read_until("every survivor has reported", reported)?;
    for (&pe, said) in job.said().range(..survivors) {
        let report = said.strip_prefix("PeerFailed ").and_then(|rest| rest.split_once(' '));
        let holds = report.is_some_and(|(named, text)| {
            text.contains(&format!("PE {named} "))
                && named.parse().is_ok_and(|named| is_right(pe, named))
        });
        if !holds {
            return Err(job.failure(format_args!("PE {pe} reported {said:?}")));
        }
    }
    Ok(())
}
