//! Divides the allowed CPUs among the PEs.

use std::collections::BinaryHeap;
use std::ops::Range;
use std::{fs, io};

use rustix::thread::{CpuSet, sched_getaffinity};

/// One set of CPUs per PE.
pub fn shares(pes: usize) -> io::Result<Vec<CpuSet>> {
    let allowed = sched_getaffinity(None)?;
    let mut cpus: Vec<usize> = (0..CpuSet::MAX_CPU).filter(|&cpu| allowed.is_set(cpu)).collect();
    if cpus.len() > pes {
        // Linux often numbers a core's threads far apart, and PEs should not share a core needlessly.
        // A heap sorts them, because a slice's `sort` adds much more to each dependent's build time.
        let by_core = cpus.iter().map(|&cpu| (first_sibling(cpu).unwrap_or(cpu), cpu));
        cpus =
            BinaryHeap::from_iter(by_core).into_sorted_vec().iter().map(|&(_, cpu)| cpu).collect();
    }
    let set_of = |pe| {
        let mut set = CpuSet::new();
        cpus[share(pe, pes, cpus.len())].iter().for_each(|&cpu| set.set(cpu));
        set
    };
    Ok((0..pes).map(set_of).collect())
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
