//! The steps of each built-in kernel, where every member maps every other.
//!
//! Kernels that move data never wait. A barrier before them shows that the peers' operands are ready and that all
//! make the same call, and one after them that this PE's are no longer in use.

use super::memory::Memory;
use super::runner::Step;
use super::steps::{Control, Place, Plan, SCRATCH_LEN, block_within, pieces};
use crate::launch::{Combine, Launch, Operand, Task};
use crate::layout::vulkan::{CONTROL_SIGNAL, CONTROL_WAIT, Side};
use crate::{Algorithm, Result};
use isomem_core::ring::Status as Code;
use isomem_core::{Update, Window};
use std::sync::Arc;

/// Up to this many bytes read by each member, an allreduce takes one shot, which writes to no peer.
const ONE_SHOT_BYTES: u64 = 256 << 10;
/// From this many bytes, a put or a get is the driver's copy. That cannot share a batch with a wait before it.
const TRANSFER_COMMAND_BYTES: u64 = 4 << 20;

type Range<'a> = Operand<'a, Memory>;

fn is_long_and_mapped(range: &Range<'_>, pe: usize) -> bool {
    range.len >= TRANSFER_COMMAND_BYTES && range.parts[pe].is_some()
}

impl Plan {
    pub(super) fn task(&mut self, launch: &Launch<'_, Memory>) -> Result<()> {
        match &launch.task {
            Task::Put { pe, source, target } if is_long_and_mapped(target, *pe) => {
                self.transfer_command((target, *pe), (source, self.pe as usize))
            }
            Task::Get { pe, source, target } if is_long_and_mapped(source, *pe) => {
                self.transfer_command((target, self.pe as usize), (source, *pe))
            }
            Task::Put { pe, source, target } => {
                self.put(*pe, &target.into(), self.own(&source.into()), source.len)
            }
            Task::Get { pe, source, target } => {
                self.get(self.own(&target.into()), (*pe, &source.into(), 0), target.len)
            }
            Task::Signal { pe, word, signal } => {
                let Update { op, operand: value, .. } = (*signal).into();
                let (region, offset, pe) = (word.table, word.offset, *pe as u64);
                self.control(
                    CONTROL_SIGNAL,
                    Control { region, offset, value, pe, code: op as u64, staged: 0 },
                )
            }
            &Task::Wait { ref word, compare, value } => {
                let (region, offset, code) = (word.table, word.offset, compare as u64);
                self.control(
                    CONTROL_WAIT,
                    Control { region, offset, value, code, ..Control::default() },
                )
            }
            Task::Barrier => self.barrier(launch.call),
            Task::AllToAllVarying { source, sent, target, received, element_size } => {
                let places = [source, sent, target, received].map(Place::from);
                self.all_to_all_varying(places, *element_size, launch.call)
            }
            _ if self.channel.info.all_mapped => self.direct(launch),
            Task::Allreduce { source, target, combine, .. }
                if self.reduces_by_machine(launch.algorithm, source.len, *combine) =>
            {
                self.allreduce_by_machine(&source.into(), &target.into(), *combine, launch.call)
            }
            _ => self.staged(launch),
        }
    }

    fn transfer_command(
        &mut self,
        to: (&Range<'_>, usize),
        from: (&Range<'_>, usize),
    ) -> Result<()> {
        let [target, source] = [to, from]
            .map(|(range, pe)| (range.parts[pe].as_ref().expect("it is mapped"), range.offset));
        // SAFETY: a task's ranges have been checked, and the channel keeps their regions until it has finished.
        self.steps.push(unsafe { Step::copy(target, source, from.0.len) });
        Ok(())
    }

    pub(super) fn takes_one_shot(&self, algorithm: Algorithm, len: u64) -> bool {
        algorithm == Algorithm::OneShot
            || (algorithm != Algorithm::TwoShot && len * self.pes <= ONE_SHOT_BYTES)
    }

    fn direct(&mut self, launch: &Launch<'_, Memory>) -> Result<()> {
        let (pe, pes, call) = (self.pe, self.pes, launch.call);
        self.barrier(call)?;
        match &launch.task {
            Task::Broadcast { root, .. } if *root as u64 == pe => {}
            Task::Broadcast { root, buffer } => {
                let buffer = Place::from(buffer);
                self.get(self.own(&buffer), (*root, &buffer, 0), buffer.len)?;
            }
            Task::AllGather { source, target, in_place } => {
                let (source, target) = (Place::from(source), Place::from(target));
                let from = if *in_place {
                    target.everywhere().blocks(source.len)
                } else {
                    source.everywhere()
                };
                self.copy(self.own(&target).blocks(source.len), from, source.len, pes)?;
            }
            Task::ReduceScatter { source, target, combine, .. } => {
                let from = Place::from(source).everywhere().plus(pe * target.len);
                self.reduce((self.own(&target.into()), 1), from, target.len, *combine)?;
            }
            Task::AllToAll { source, target, in_place } => {
                let block = source.len / pes;
                let (to, from) = (
                    self.own(&target.into()).blocks(block),
                    Place::from(source).everywhere().plus(pe * block),
                );
                if *in_place {
                    return self.all_to_all_in_place(to, from, block, call);
                }
                self.copy(to, from, block, pes)?;
            }
            Task::Allreduce { source, target, in_place, combine } => {
                let (from, target, len) =
                    (Place::from(source).everywhere(), Place::from(target), source.len);
                match self.takes_one_shot(launch.algorithm, len) {
                    true if *in_place => return self.one_shot_in_place(&target, *combine, call),
                    true => self.reduce((self.own(&target), 1), from, len, *combine)?,
                    false => {
                        // Only this PE reads and writes its share, so that works in place too.
                        let share = len.div_ceil(pes).next_multiple_of(16);
                        let (start, end) = (len.min(pe * share), len.min((pe + 1) * share));
                        let to = (target.everywhere().plus(start), pes);
                        self.reduce(to, from.plus(start), end - start, *combine)?;
                    }
                }
            }
            _ => unreachable!("`task` deals with the others"),
        }
        self.barrier(call)
    }

    /// What arrives waits in the scratch space until the peers have read what it replaces.
    fn all_to_all_in_place(&mut self, to: Side, from: Side, block: u64, call: u32) -> Result<()> {
        let stride = block_within(SCRATCH_LEN, self.pes);
        let scratch = Side::at(self.channel.info.scratch).blocks(stride);
        for (start, len) in pieces(block, stride) {
            self.copy(scratch, from.plus(start), len, self.pes)?;
            self.barrier(call)?;
            self.copy(to.plus(start), scratch, len, self.pes)?;
        }
        Ok(())
    }

    /// Likewise.
    fn one_shot_in_place(&mut self, buffer: &Place, combine: Combine, call: u32) -> Result<()> {
        let scratch = Side::at(self.channel.info.scratch + buffer.offset % 16);
        for (start, len) in pieces(buffer.len, SCRATCH_LEN - 16) {
            self.reduce((scratch, 1), buffer.everywhere().plus(start), len, combine)?;
            self.barrier(call)?;
            self.copy(self.own(buffer).plus(start), scratch, len, 1)?;
        }
        Ok(())
    }

    /// The device fetches all members' counts, and the channel's thread lays the copies out from them. This works
    /// through the proxy too.
    fn all_to_all_varying(
        &mut self,
        places: [Place; 4],
        element_size: u64,
        call: u32,
    ) -> Result<()> {
        let [source, sent, target, received] = places;
        let (pe, pes, row) = (self.pe as usize, self.pes as usize, sent.len);
        let table = Arc::new(Memory::on_host(&self.channel.kernels.context, self.pes * row)?);
        let rows = Side::at(table.address);
        self.barrier(call)?;
        for member in 0..pes {
            self.get(rows.plus(member as u64 * row), (member, &sent, 0), row)?;
        }
        self.copy(self.own(&received).blocks(8), rows.plus(8 * self.pe).blocks(row), 8, self.pes)?;

        let mut rest = Plan::new(&self.channel);
        self.steps.push(Step::Later(Box::new(move || {
            let mut counts = vec![0_u64; pes * pes];
            Window::of(&mut counts).write(table.window().bytes());
            let bytes =
                |from: usize, to: usize| counts[from * pes + to].saturating_mul(element_size);
            let sent_before =
                |from, to| (0..to).map(|other| bytes(from, other)).fold(0, u64::saturating_add);
            let received_before =
                |from, to| (0..from).map(|other| bytes(other, to)).fold(0, u64::saturating_add);
            let overflows = |&member: &usize| {
                sent_before(member, pes) > source.len || received_before(pes, member) > target.len
            };
            match (0..pes).find(overflows) {
                Some(member) => rest.channel.info.status.fail(Code::BadRange, member),
                None => (0..pes).try_for_each(|from| {
                    let to = rest.own(&target).plus(received_before(from, pe));
                    rest.get(to, (from, &source, sent_before(from, pe)), bytes(from, pe))
                })?,
            }
            rest.barrier(call)?;
            Ok(rest.steps)
        })));
        Ok(())
    }
}
