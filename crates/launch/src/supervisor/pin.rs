//! Divides the allowed CPUs among the PEs.

use std::collections::BinaryHeap;
use std::ops::Range;
use std::{fs, io};

use rustix::thread::{CpuSet, sched_getaffinity};

/// One set of CPUs per PE, with at most `most_cores` cores in it.
pub fn shares(pes: usize, most_cores: Option<usize>) -> io::Result<Vec<CpuSet>> {
    let mut cpus = list(&sched_getaffinity(None)?);
    if cpus.len() > pes {
        // Linux often numbers a core's threads far apart, and PEs should not share a core needlessly.
        // A heap sorts them, because a slice's `sort` adds much more to each dependent's build time.
        let by_core = cpus.iter().map(|&cpu| (core_of(cpu), cpu));
        cpus =
            BinaryHeap::from_iter(by_core).into_sorted_vec().iter().map(|&(_, cpu)| cpu).collect();
    }
    let set_of = |pe| {
        let mut set = CpuSet::new();
        let cores = cpus[share(pe, pes, cpus.len())].chunk_by(|&a, &b| core_of(a) == core_of(b));
        cores.take(most_cores.unwrap_or(usize::MAX).max(1)).flatten().for_each(|&cpu| set.set(cpu));
        set
    };
    Ok((0..pes).map(set_of).collect())
}

pub fn count_cores() -> io::Result<usize> {
    let mut cores = CpuSet::new();
    list(&sched_getaffinity(None)?).into_iter().for_each(|cpu| cores.set(core_of(cpu)));
    Ok(cores.count() as usize)
}

pub fn list(cpus: &CpuSet) -> Vec<usize> {
    (0..CpuSet::MAX_CPU).filter(|&cpu| cpus.is_set(cpu)).collect()
}

/// A core goes by the number of its first hardware thread.
fn core_of(cpu: usize) -> usize {
    first_sibling(cpu).unwrap_or(cpu)
}

fn first_sibling(cpu: usize) -> Option<usize> {
    let list = fs::read_to_string(format!(
        "/sys/devices/system/cpu/cpu{cpu}/topology/thread_siblings_list"
    ))
    .ok()?;
    list.split([',', '-', '\n']).next()?.parse().ok()
}

fn share(pe: usize, pes: usize, cpus: usize) -> Range<usize> {
    let start = pe * cpus / pes;
    start..((pe + 1) * cpus / pes).max(start + 1)
}

#[cfg(test)]
mod tests {
    use super::share;

    #[test]
    fn shares_are_even_and_use_every_cpu() {
        for (pes, cpus) in (1..40).flat_map(|pes| (1..40).map(move |cpus| (pes, cpus))) {
            let mut users = vec![0; cpus];
            for pe in 0..pes {
                let share = share(pe, pes, cpus);
                assert!(((cpus / pes).max(1)..=cpus.div_ceil(pes)).contains(&share.len()));
                share.for_each(|cpu| users[cpu] += 1);
            }
            assert!(
                users.iter().all(|n| ((pes / cpus).max(1)..=pes.div_ceil(cpus)).contains(n)),
                "{pes} on {cpus}"
            );
        }
    }
}
