//! Lists of hosts, all of which must be this machine.

use std::env;
use std::net::{IpAddr, ToSocketAddrs, UdpSocket};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::parameters::significant_lines;

const OTHER_LAUNCHERS: &str = "start the same program with mpirun, mpiexec or srun";

/// The slots that entries such as `name` and `name:4` add up to.
pub fn slots_of_list(entries: &[String]) -> Result<usize> {
    entries
        .iter()
        .try_fold(0, |sum: usize, entry| Ok(sum.saturating_add(check(entry)?.unwrap_or(1))))
}

/// The same for a file with lines such as `name slots=4`. A host that is listed once, with no number, has `cores`.
pub fn slots_of_file(file: &Path, cores: usize) -> Result<usize> {
    let mut counts = Vec::new();
    for line in significant_lines(file)? {
        let line = line.split('#').next().unwrap_or_default().replace('=', " ");
        let words: Vec<&str> = line.split_whitespace().collect();
        let Some((entry, fields)) = words.split_first() else { continue };
        let stated = fields.windows(2).find(|pair| ["slots", "count", "cpu"].contains(&pair[0]));
        counts.push(check(entry)?.or(stated.map(|pair| slots(pair[1])).transpose()?));
    }
    ensure!(!counts.is_empty(), "{file:?} names no host");
    let unstated = if counts.len() == 1 { cores } else { 1 };
    Ok(counts.iter().fold(0, |sum, count| sum.saturating_add(count.unwrap_or(unstated))))
}

/// Open MPI's launcher would spread the job over a batch system's whole allocation.
pub fn note_unused_machines() {
    let count = |name| env::var(name).ok()?.parse::<usize>().ok();
    let machines = count("SLURM_JOB_NUM_NODES").or_else(|| count("PBS_NUM_NODES"));
    // Inside a step, srun has chosen this machine.
    if let (Some(machines @ 2..), None) = (machines, env::var_os("SLURM_STEP_ID")) {
        eprintln!(
            "isomem: this job runs on one of the allocation's {machines} machines; to use all, {OTHER_LAUNCHERS}"
        );
    }
}

/// Returns the slots, if the entry states them.
fn check(entry: &str) -> Result<Option<usize>> {
    let (host, count) = match entry.rsplit_once(':') {
        Some((host, count)) if entry.parse::<IpAddr>().is_err() => (host, Some(count)),
        _ => (entry, None),
    };
    let host = host.rsplit('@').next().unwrap_or(host);
    ensure!(
        is_this_machine(host),
        "the host {host:?} is not this machine, and this launcher reaches no other; {OTHER_LAUNCHERS}"
    );
    count.filter(|&count| count != "*" && count != "auto").map(slots).transpose()
}

fn slots(text: &str) -> Result<usize> {
    text.parse().ok().with_context(|| format!("{text:?} is no number of slots"))
}

fn is_this_machine(host: &str) -> bool {
    let uname = rustix::system::uname();
    let own = uname.nodename().to_string_lossy();
    let names = ["localhost", &own, own.split('.').next().unwrap_or_default()];
    // A socket binds only to an address of this machine.
    names.iter().any(|name| name.eq_ignore_ascii_case(host))
        || (host, 0)
            .to_socket_addrs()
            .is_ok_and(|mut all| all.any(|it| UdpSocket::bind(it).is_ok()))
}
