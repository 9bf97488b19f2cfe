//! The steps of a long allreduce that reduces within each machine first, so that a machine sends its data only once.
//!
//! The data has a slice for each member of the smallest machine. On every machine, the member at that position deals
//! with the slice, and keeps its partial result in its own target. Each slice has a share for each machine to finish.

use super::steps::{Place, Plan, SCRATCH_LEN, block_within, element_size, pieces};
use crate::launch::Combine;
use crate::layout::vulkan::Side;
use crate::machines::members_by_machine;
use crate::{Algorithm, Result};
use std::ops::Range;

/// A member asks each other machine in turn. Among more than this, the hosts' collectives take fewer steps.
const MOST_MACHINES: usize = 16;

impl Plan {
    /// Half types do not, since their partial results would be rounded.
    pub(super) fn reduces_by_machine(
        &self,
        algorithm: Algorithm,
        len: u64,
        combine: Combine,
    ) -> bool {
        let machines = members_by_machine(&self.channel.info.machine_of).len();
        machines <= MOST_MACHINES
            && machines < self.pes as usize
            && element_size(combine) > 2
            && !self.takes_one_shot(algorithm, len)
    }

    pub(super) fn allreduce_by_machine(
        &mut self,
        source: &Place,
        target: &Place,
        combine: Combine,
        call: u32,
    ) -> Result<()> {
        let machines = members_by_machine(&self.channel.info.machine_of);
        let (pe, slices) = (self.pe as u32, machines.iter().map(Vec::len).min().unwrap_or(1));
        let mine = machines.iter().position(|it| it.contains(&pe)).expect("a PE is on a machine");
        let position = machines[mine].partition_point(|&member| member < pe);
        // A member beyond the last slice gets an empty one, and only takes the barriers.
        let slice = share_of(0..source.len, position, slices);
        let partners: Vec<u32> = machines.iter().map(|it| it[position.min(slices - 1)]).collect();
        let share = |machine: usize| share_of(slice.clone(), machine, machines.len());
        let own = self.own(target);

        self.barrier(call)?;
        self.reduce_range(target, (&machines[mine], source), slice.clone(), combine)?;
        self.barrier(call)?;
        self.reduce_range(target, (&partners, target), share(mine), combine)?;
        self.barrier(call)?;
        for machine in (1..machines.len()).map(|n| (mine + n) % machines.len()) {
            let Range { start, end } = share(machine);
            self.get(own.plus(start), (partners[machine] as usize, target, start), end - start)?;
        }
        for &member in machines[mine].iter().filter(|&&member| member != pe) {
            let to = target.on(member as usize).expect("a PE maps the members of its machine");
            self.copy(to.plus(slice.start), own.plus(slice.start), slice.end - slice.start, 1)?;
        }
        self.barrier(call)
    }

    /// Combines `range` of those members' `source` into this PE's `target`, by way of the scratch space.
    fn reduce_range(
        &mut self,
        target: &Place,
        (members, source): (&[u32], &Place),
        range: Range<u64>,
        combine: Combine,
    ) -> Result<()> {
        let count = members.len() as u64;
        let stride = block_within(SCRATCH_LEN - 16, count);
        let scratch = Side::at(self.channel.info.scratch + target.offset % 16);
        for (start, len) in pieces(range.end - range.start, stride) {
            let start = range.start + start;
            for (n, &member) in (0..).zip(members) {
                self.get(scratch.plus(n * stride), (member as usize, source, start), len)?;
            }
            let to = (self.own(target).plus(start), 1);
            self.reduce_some(to, (scratch.blocks(stride), count), len, combine)?;
        }
        Ok(())
    }
}

/// Part `n` of that many `parts` of `whole`, cut at whole vectors. It is empty if there is no such part.
fn share_of(whole: Range<u64>, n: usize, parts: usize) -> Range<u64> {
    let each = (whole.end - whole.start).div_ceil(parts as u64).next_multiple_of(16);
    let cut = |n: usize| whole.end.min(whole.start + n as u64 * each);
    cut(n)..cut(n + 1)
}
