//! Typed commands for collectives. They match the same calls of other PEs' hosts.

use super::{ACTIVE_SET, Command, Control, Slice};
use crate::{Number, ReduceOp};

/// The members of a collective. A collective cannot be detached: start it, or run it.
#[derive(Clone, Copy, Debug)]
pub struct Team {
    grant: u16,
    start_and_stride: u64,
    size: u32,
}

impl Team {
    /// All PEs.
    pub const WORLD: Self = Self::granted(0);

    /// The team that the host granted as number `grant`, counting from 1.
    pub const fn granted(grant: u16) -> Self {
        Self { grant, start_and_stride: 0, size: 0 }
    }

    /// The `size` PEs `start`, `start + stride` and so on, with no team made first.
    pub const fn active_set(start: u32, stride: i32, size: u32) -> Self {
        Self { grant: ACTIVE_SET, start_and_stride: (stride as u64) << 32 | start as u64, size }
    }

    fn command(self, kind: Control, count: u64) -> Command {
        let mut command = Command::control(kind, count);
        let slot = &mut command.slot;
        (slot.other, slot.third, slot.fourth) =
            (self.grant.into(), self.start_and_stride.into(), u64::from(self.size).into());
        command
    }

    fn on_data<T: Number>(
        self,
        kind: Control,
        count: u64,
        source: Slice<T>,
        target: Slice<T>,
    ) -> Command {
        let mut command = self.command(kind, count).with_buffer(source);
        command.slot.fourth |= target.len.min(u32::MAX.into()) << 32;
        let (record, target) = (&mut command.slot.record, target.location());
        (record.ty, record.segment, record.offset) =
            (T::CODE as u8, target.segment.0.into(), target.offset.into());
        command
    }

    /// Ends once every member has called it, and their earlier ops have taken effect.
    pub fn barrier(self) -> Command {
        self.command(Control::Barrier, 0)
    }

    /// Ends once every member has called it.
    pub fn sync(self) -> Command {
        self.command(Control::Sync, 0)
    }

    /// Copies the root's `buffer` into every other member's.
    pub fn broadcast<T: Number>(self, buffer: Slice<T>, root: u32) -> Command {
        let mut command = self.on_data(Control::Broadcast, buffer.len, buffer, buffer);
        command.slot.pe = root.into();
        command
    }

    /// Lays the members' sources end to end in every member's target.
    pub fn all_gather<T: Number>(self, source: Slice<T>, target: Slice<T>) -> Command {
        self.on_data(Control::AllGather, source.len, source, target)
    }

    /// Sends member `j` block `j` of the source, where the blocks are equal.
    pub fn all_to_all<T: Number>(self, source: Slice<T>, target: Slice<T>) -> Command {
        self.on_data(Control::AllToAll, source.len, source, target)
    }

    /// Combines the members' sources into every member's target, which may be the source.
    pub fn allreduce<T: Number>(
        self,
        source: Slice<T>,
        target: Slice<T>,
        operator: ReduceOp,
    ) -> Command {
        let mut command = self.on_data(Control::Allreduce, source.len, source, target);
        command.slot.record.op = operator as u8;
        command
    }
}
