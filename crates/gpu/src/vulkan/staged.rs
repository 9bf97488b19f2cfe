//! The steps of each built-in collective, where some member does not map every other.
//!
//! The proxy moves bytes from the members' outboxes to their inboxes, and the device reduces them, so the results
//! have the bits of the direct path. No peer touches an operand, so no barrier has to follow.

use super::memory::Memory;
use super::steps::{Control, Plan, block_within, pieces};
use crate::Result;
use crate::launch::{Combine, Launch, Task};
use crate::layout::vulkan::{BOX_LEN, CONTROL_COMMAND, INBOX, OUTBOX, Side};
use isomem_core::ring::Control as Kind;

impl Plan {
    pub(super) fn staged(&mut self, launch: &Launch<'_, Memory>) -> Result<()> {
        let (pes, outbox, inbox) = (self.pes, self.staging(OUTBOX), self.staging(INBOX));
        let longest = block_within(BOX_LEN.into(), pes);
        // The proxy takes part only once all members are there, so none of its collectives is left waiting.
        self.barrier(launch.call)?;
        match &launch.task {
            Task::Broadcast { root, buffer } => {
                let (own, is_root) = (self.own(&buffer.into()), *root as u64 == self.pe);
                for (start, len) in pieces(buffer.len, BOX_LEN.into()) {
                    self.copy(inbox, own.plus(start), if is_root { len } else { 0 }, 1)?;
                    self.exchange(Kind::Broadcast, len, *root)?;
                    self.copy(own.plus(start), inbox, if is_root { 0 } else { len }, 1)?;
                }
            }
            Task::AllGather { source, target, .. } => {
                let (from, to) =
                    (self.own(&source.into()), self.own(&target.into()).blocks(source.len));
                for (start, len) in pieces(source.len, longest) {
                    let arrived = self.gather(from.plus(start), len)?;
                    self.copy(to.plus(start), arrived, len, pes)?;
                }
            }
            Task::AllToAll { source, target, .. } => {
                let block = source.len / pes;
                let [from, to] = [source, target].map(|it| self.own(&it.into()).blocks(block));
                for (start, len) in pieces(block, longest) {
                    let arrived = self.exchange_blocks(from.plus(start), len)?;
                    self.copy(to.plus(start), arrived, len, pes)?;
                }
            }
            Task::ReduceScatter { source, target, combine, .. } => {
                let (from, to) =
                    (self.own(&source.into()).blocks(target.len), self.own(&target.into()));
                for (start, len) in pieces(target.len, longest) {
                    let arrived = self.exchange_blocks(from.plus(start), len)?;
                    self.reduce((to.plus(start), 1), arrived, len, *combine)?;
                }
            }
            Task::Allreduce { source, target, combine, .. } => {
                let (from, to) = (self.own(&source.into()), self.own(&target.into()));
                if self.takes_one_shot(launch.algorithm, source.len) {
                    for (start, len) in pieces(source.len, longest) {
                        let arrived = self.gather(from.plus(start), len)?;
                        self.reduce((to.plus(start), 1), arrived, len, *combine)?;
                    }
                } else {
                    for (start, len) in pieces(source.len, longest * pes) {
                        self.copy(outbox, from.plus(start), len, 1)?;
                        self.two_shots(len, *combine)?;
                        self.copy(to.plus(start), inbox, len, 1)?;
                    }
                }
            }
            _ => unreachable!("`task` deals with the others"),
        }
        Ok(())
    }

    /// Brings `len` bytes of every member to the inbox, and returns where they are.
    fn gather(&mut self, from: Side, len: u64) -> Result<Side> {
        let block = len.next_multiple_of(16);
        self.copy(self.staging(OUTBOX), from, len, 1)?;
        self.exchange(Kind::AllGather, block, 0)?;
        Ok(self.staging(INBOX).blocks(block))
    }

    /// Likewise, but each member gets its own block.
    fn exchange_blocks(&mut self, from: Side, len: u64) -> Result<Side> {
        let block = len.next_multiple_of(16);
        self.copy(self.staging(OUTBOX).blocks(block), from, len, self.pes)?;
        self.exchange(Kind::AllToAll, block * self.pes, 0)?;
        Ok(self.staging(INBOX).blocks(block))
    }

    /// Reduces `len` bytes of the outboxes into the inboxes, and whatever follows them up to a whole share.
    fn two_shots(&mut self, len: u64, combine: Combine) -> Result<()> {
        let share = len.div_ceil(self.pes).next_multiple_of(16);
        self.exchange(Kind::AllToAll, share * self.pes, 0)?;
        self.reduce((self.staging(OUTBOX), 1), self.staging(INBOX).blocks(share), share, combine)?;
        self.exchange(Kind::AllGather, share, 0)
    }

    fn exchange(&mut self, kind: Kind, bytes: u64, root: usize) -> Result<()> {
        let (offset, staged, pe) = (INBOX.into(), OUTBOX.into(), root as u64);
        self.control(
            CONTROL_COMMAND,
            Control { region: 0, offset, value: bytes, staged, pe, code: kind as u64 },
        )
    }
}
