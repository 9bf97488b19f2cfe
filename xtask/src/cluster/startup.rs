//! The cases about start-up: what it costs, and how it copes with containers.

use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::cases::{BRIEF, Cluster};
use super::job::Job;
use super::programs;

/// Runs our PE program with `case` behind `wrapper`, to a good end.
fn wrapped(cluster: &Cluster, wrapper: &[&str], case: &str) -> Result<Job> {
    let mut job =
        Job::start(cluster.launcher.command().args(wrapper).arg(programs::pe()).arg(case))?;
    job.allow(BRIEF).finish(&[0]).with_context(|| format!("in {wrapper:?} {case}"))?;
    Ok(job)
}

/// Checks that the library has said nothing but one line with `notice`.
fn says_once(job: &Job, notice: &str) -> Result<()> {
    let said = Vec::from_iter(job.stderr.iter().filter(|line| line.starts_with("isomem: ")));
    let holds = matches!(said[..], [line] if line.contains(notice));
    ensure!(holds, job.failure(format_args!("one line with {notice:?} was due")));
    Ok(())
}

/// The greatest of the numbers that the PEs have said in each position.
fn greatest<const N: usize>(job: &Job, pes: usize) -> Result<[u64; N]> {
    let (said, mut most) = (job.said(), [0; N]);
    ensure!(said.len() == pes, job.failure("not every PE has reported"));
    for report in said.values() {
        for (most, figure) in most.iter_mut().zip(report.split(' ')) {
            *most = figure.parse::<u64>()?.max(*most);
        }
    }
    Ok(most)
}

/// PEs that cannot look into each other's `/proc` still share memory.
pub fn containers(cluster: &Cluster) -> Result<()> {
    let own_namespaces = ["unshare", "--user", "--map-current-user", "--mount"];
    let no_privileges = ["setpriv", "--bounding-set=-all"];
    for (wrapper, case) in [(&own_namespaces[..], "layout"), (&no_privileges, "undumpable-layout")]
    {
        let job = wrapped(cluster, wrapper, case)?;
        let machine = |said: &&str| said.rsplit(' ').next()?.parse().ok();
        let machines: Option<Vec<usize>> = job.said().values().map(machine).collect();
        ensure!(
            machines.as_ref() == Some(&cluster.machines),
            job.failure(format_args!("in {wrapper:?}, the machines differ"))
        );
    }
    Ok(())
}

/// With one host name, the hosts are network namespaces of one machine.
pub fn separated(cluster: &Cluster) -> Result<()> {
    let job = wrapped(
        cluster,
        &["unshare", "--uts", "sh", "-c", r#"hostname same && exec "$@""#, "sh"],
        "traffic",
    )?;
    says_once(&job, "in different network namespaces; they use the network")
}

/// Every host lists an RDMA device, which neither libfabric nor UCX can use.
pub fn unusable_rdma(cluster: &Cluster) -> Result<()> {
    let script = r#"mount -t tmpfs none /sys/class && mkdir -p /sys/class/infiniband/none0 &&
        exec env -u ISOMEM_PROVIDER "$@""#;
    let job = wrapped(cluster, &["unshare", "--mount", "sh", "-c", script, "sh"], "traffic")?;
    says_once(&job, "every machine has an RDMA device, but the job uses TCP")
}

/// Counts the records that a PE asks MPICH's launcher for, whichever launcher is being tested.
pub fn launcher_requests(_: &Cluster) -> Result<()> {
    let gets = |pes: usize| -> Result<u64> {
        let mut command = Command::new("mpiexec.hydra");
        let mut job = Job::start(
            command.args(["-n", &pes.to_string()]).arg(programs::pe()).arg("count-gets"),
        )?;
        job.allow(BRIEF).finish(&[0])?;
        greatest(&job, pes).map(|[gets]| gets)
    };
    let [few, more, most] = [gets(16)?, gets(64)?, gets(128)?];
    println!("    at most {few}, {more} and {most} gets in a PE, at 16, 64 and 128 PEs");
    ensure!((1..=32).contains(&more), "that is too many at 64 PEs");
    ensure!(2 * (most - more) <= more - few, "each doubling must add the same number at most");
    Ok(())
}

/// A PE that has just started has connections to O(log N) others.
pub fn footprint(cluster: &Cluster) -> Result<()> {
    let pes = cluster.pes();
    let [milliseconds, descriptors, kib] = greatest(&wrapped(cluster, &[], "footprint")?, pes)?;
    println!(
        "    at most {milliseconds} ms in init, {descriptors} new descriptors and {kib} KiB resident in a PE"
    );
    ensure!(descriptors <= 16 + 4 * u64::from(pes.ilog2()), "those are too many descriptors");
    Ok(())
}
