//! The table that tells a channel's kernels which members share a machine, and so map each other.

use crate::layout::cuda::{BLOCK_RANGE_LEN, Machines, STATE_LEN};
use crate::machines::members_by_machine;
use zerocopy::IntoBytes;

/// Where it lies in the state of a channel of `pes` members.
pub(super) fn offset(pes: u64) -> u64 {
    u64::from(STATE_LEN) + u64::from(BLOCK_RANGE_LEN) * pes
}

pub(super) fn longest_table(pes: u64) -> u64 {
    size_of::<Machines>() as u64 + 4 * (2 * pes + 1)
}

/// The head and the bytes of the table of member `pe`. `machine_of` has the first member of each member's machine.
pub(super) fn table(machine_of: &[u32], pe: usize) -> (Machines, Vec<u8>) {
    let machines = members_by_machine(machine_of);
    let sizes = || machines.iter().map(|members| members.len() as u32);
    let head = Machines {
        count: machines.len() as u32,
        mine: machines.partition_point(|members| members[0] < machine_of[pe]) as u32,
        position: machine_of[..pe].iter().filter(|&&it| it == machine_of[pe]).count() as u32,
        smallest: sizes().min().unwrap_or(0),
        largest: sizes().max().unwrap_or(0),
    };
    let mut words = vec![0];
    sizes().for_each(|size| words.push(words[words.len() - 1] + size));
    words.extend(machines.iter().flatten());
    (head, [head.as_bytes(), words.as_bytes()].concat())
}
