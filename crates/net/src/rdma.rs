//! What Linux says of this machine's RDMA devices, with no library loaded. The choice of a network and its endpoints use this.

use isomem_core::ErrorKind;
use isomem_core::process::{Error, Result};
use rustix::mm::{MapFlags, ProtFlags, mmap_anonymous, munmap};
use rustix::process::{Resource, getrlimit};
use rustix::thread::{CpuSet, sched_getaffinity};
use std::fs;
use std::ptr::null_mut;

/// Where Linux lists the devices of verbs, which include EFA's and Omni-Path's.
const VERBS: &str = "/sys/class/infiniband";
/// Where it lists those of Slingshot.
const CXI: &str = "/sys/class/cxi";

/// The libraries' own buffers take about 90 MiB, before the job has allocated anything.
const LEAST_LOCKABLE: usize = 128 << 20;

fn entries(folder: &str) -> impl Iterator<Item = String> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.file_name().to_string_lossy().into_owned())
}

/// Whether this machine has an RDMA device. Unless a setting says otherwise, a job tries libfabric and UCX only if all its machines have.
pub fn has_rdma_device() -> bool {
    entries(VERBS).chain(entries(CXI)).next().is_some()
}

/// The ports of verbs devices whose link is up, each as `mlx5_0:1`.
pub fn active_ports() -> Vec<String> {
    let mut active = Vec::new();
    for device in entries(VERBS) {
        for port in entries(&format!("{VERBS}/{device}/ports")) {
            let state = fs::read_to_string(format!("{VERBS}/{device}/ports/{port}/state"));
            // The file has the number and the name of an `ib_port_state`.
            active.extend(
                state.is_ok_and(|it| it.starts_with("4:")).then(|| format!("{device}:{port}")),
            );
        }
    }
    active
}

/// Whether any device is Soft-RoCE, whose driver alone gives it a `parent`.
pub fn has_soft_roce() -> bool {
    entries(VERBS).any(|device| fs::metadata(format!("{VERBS}/{device}/parent")).is_ok())
}

/// Whether `device` is attached to the socket of some CPU that this thread may run on. One that Linux does not place counts as near.
pub fn is_near(device: &str) -> bool {
    let list =
        |class: &&str| fs::read_to_string(format!("{class}/{device}/device/local_cpulist")).ok();
    let list = [VERBS, CXI, "/sys/class/net"].iter().find_map(list);
    list.zip(sched_getaffinity(None).ok()).is_none_or(|(list, allowed)| has_any(&list, &allowed))
}

/// Whether a `list` such as `0-7,16` has one of `cpus`.
fn has_any(list: &str, cpus: &CpuSet) -> bool {
    list.trim().split(',').any(|range| {
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        let (Ok(first), Ok(last)) = (first.parse::<usize>(), last.parse()) else { return false };
        (first..=last).any(|cpu| cpu < CpuSet::MAX_CPU && cpus.is_set(cpu))
    })
}

/// Fails if `ulimit -l` is too low for `network`, which pins memory through verbs. Its library would open, and fail at the
/// first connection with no word of the cause.
pub fn require_lockable_memory(network: &dyn std::fmt::Display) -> Result<()> {
    let Some(limit) = getrlimit(Resource::Memlock).current else { return Ok(()) };
    // A privileged process is not held to the limit. The kernel applies the same rule to this mapping, and commits nothing for it.
    let flags = MapFlags::PRIVATE | MapFlags::LOCKED;
    // SAFETY: the kernel picks an unused address, and nothing uses the mapping.
    let mapped = unsafe {
        mmap_anonymous(null_mut(), LEAST_LOCKABLE, ProtFlags::empty(), flags)
            .and_then(|start| munmap(start, LEAST_LOCKABLE))
    };
    if limit >= LEAST_LOCKABLE as u64 || mapped.is_ok() {
        return Ok(());
    }
    let message = format_args!(
        "`ulimit -l` is {} KiB, and {network} must lock {} MiB beside the job's memory; raise it, best to unlimited",
        limit >> 10,
        LEAST_LOCKABLE >> 20
    );
    Err(Error::new(ErrorKind::OutOfMemory, message))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_of_cpus_has_ranges_and_single_ones() {
        for (cpu, is_listed) in [(0, false), (4, true), (7, true), (8, false), (16, true)] {
            let mut cpus = CpuSet::new();
            cpus.set(cpu);
            assert_eq!(has_any("4-7,16\n", &cpus), is_listed, "{cpu}");
        }
    }
}
