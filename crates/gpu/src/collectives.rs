//! The built-in collectives: their arguments, and what the members must agree on.

use crate::channel::{Pair, apart};
use crate::launch::{Combine, Task};
use crate::status::poisoned;
use crate::{Channel, Device, Error, Reducible, Reduction, Result, View};
use isomem_core::{Element, ErrorKind};
use std::hash::{DefaultHasher, Hash, Hasher};

/// The members pass the same ranges of the same regions. A bad argument is an error at once, and a mismatch at
/// [`finish`](Self::finish) on the members that did not share it.
impl<D: Device> Channel<D> {
    /// Holds the queue until every member's has come this far. What those wrote before is then visible.
    pub fn barrier(&mut self) -> Result<()> {
        self.collective("barrier", |_| Ok(Task::Barrier))
    }

    /// Copies the `buffer` of member `root` to every other's.
    pub fn broadcast<'a, T: Element>(
        &mut self,
        buffer: impl Into<View<'a, T, D>>,
        root: usize,
    ) -> Result<()> {
        let buffer = buffer.into();
        self.collective(("broadcast", buffer.extent(), root), |channel| {
            channel.check_pe(root)?;
            Ok(Task::Broadcast { root, buffer: channel.retain(buffer)? })
        })
    }

    /// Lays the members' sources end to end in every `target`. In place, `source` is this PE's block of it.
    pub fn all_gather<'a, T: Element>(
        &mut self,
        source: impl Into<View<'a, T, D>>,
        target: impl Into<View<'a, T, D>>,
    ) -> Result<()> {
        let (block, whole) = (source.into(), target.into());
        let in_place = self.is_own_block(block, whole);
        let call = ("all_gather", (!in_place).then(|| block.extent()), whole.extent());
        self.collective(call, |channel| {
            let (source, target) = channel.retain_pair(block, whole, channel.size(), in_place)?;
            Ok(Task::AllGather { source, target, in_place })
        })
    }

    /// Combines the members' sources, and gives each its block. In place, `target` is that block of `source`.
    pub fn reduce_scatter<'a, T: Reducible<D>, O: Reduction<T>>(
        &mut self,
        source: impl Into<View<'a, T, D>>,
        target: impl Into<View<'a, T, D>>,
        _operator: O,
    ) -> Result<()> {
        let (whole, block) = (source.into(), target.into());
        let (in_place, combine) =
            (self.is_own_block(block, whole), Combine { ty: T::CODE, op: O::OPERATOR });
        let ranges = (whole.extent(), (!in_place).then(|| block.extent()));
        self.collective(("reduce_scatter", ranges, combine.ty as u8, combine.op as u8), |channel| {
            let (target, source) = channel.retain_pair(block, whole, channel.size(), in_place)?;
            Ok(Task::ReduceScatter { source, target, in_place, combine })
        })
    }

    /// Combines the members' sources into every `target`, which may be `source`. All members get the same bits.
    pub fn allreduce<'a, T: Reducible<D>, O: Reduction<T>>(
        &mut self,
        source: impl Into<View<'a, T, D>>,
        target: impl Into<View<'a, T, D>>,
        _operator: O,
    ) -> Result<()> {
        let (source, target) = (source.into(), target.into());
        let (ranges, combine) =
            ([source.extent(), target.extent()], Combine { ty: T::CODE, op: O::OPERATOR });
        let in_place = ranges[0] == ranges[1];
        self.collective(("allreduce", ranges, combine.ty as u8, combine.op as u8), |channel| {
            let (source, target) = channel.retain_pair(source, target, 1, in_place)?;
            Ok(Task::Allreduce { source, target, in_place, combine })
        })
    }

    /// Sends each member its block of `source`, and lays what arrives end to end in `target`, which may be `source`.
    pub fn all_to_all<'a, T: Element>(
        &mut self,
        source: impl Into<View<'a, T, D>>,
        target: impl Into<View<'a, T, D>>,
    ) -> Result<()> {
        let (source, target) = (source.into(), target.into());
        let in_place = source.extent() == target.extent();
        self.collective(("all_to_all", source.extent(), target.extent()), |channel| {
            let (len, pes) = (source.len(), channel.size());
            if !len.is_multiple_of(pes) {
                return Err(invalid(format_args!("{len} elements are not {pes} equal blocks")));
            }
            let (source, target) = channel.retain_pair(source, target, 1, in_place)?;
            Ok(Task::AllToAll { source, target, in_place })
        })
    }

    /// Like [`all_to_all`](Self::all_to_all), with blocks whose lengths only the device knows.
    ///
    /// `sent` has the length of each member's block of `source`, and `received` gets those of the blocks in `target`.
    /// If the blocks do not fit, [`finish`](Self::finish) reports it. None of the four may overlap.
    pub fn all_to_all_varying<'a, T: Element>(
        &mut self,
        source: impl Into<View<'a, T, D>>,
        sent: impl Into<View<'a, u64, D>>,
        target: impl Into<View<'a, T, D>>,
        received: impl Into<View<'a, u64, D>>,
    ) -> Result<()> {
        let (source, target, sent, received) =
            (source.into(), target.into(), sent.into(), received.into());
        let ranges = [source.extent(), sent.extent(), target.extent(), received.extent()];
        self.collective(("all_to_all_varying", ranges, size_of::<T>()), |channel| {
            let (counts, pes) = (sent.len(), channel.size());
            if counts != pes {
                return Err(invalid(format_args!("{counts} counts do not match {pes} PEs")));
            }
            apart(source, target).and(apart(source, received))?;
            apart(sent, target).and(apart(target, received))?;
            let (sent, received) = channel.retain_pair(sent, received, 1, false)?;
            let (source, target) = (channel.retain(source)?, channel.retain(target)?);
            let element_size = size_of::<T>() as u64;
            Ok(Task::AllToAllVarying { source, sent, target, received, element_size })
        })
    }

    /// Takes the place of a collective whose arguments the caller has found wrong, as a binding may.
    ///
    /// The members that do make the call get a mismatch, and do not wait for this one.
    pub fn refuse_collective(&mut self) {
        let _ = self.collective((), |_| Err(invalid(format_args!("the caller has refused"))));
    }

    fn is_own_block<T: Element>(&self, block: View<'_, T, D>, whole: View<'_, T, D>) -> bool {
        let (block, whole) = (block.extent(), whole.extent());
        block.start == whole.start + self.pe() as u64 * (block.end - block.start)
    }

    /// Checks that `whole` is as long as that many `blocks`.
    fn retain_pair<'a, T: Element>(
        &mut self,
        block: View<'a, T, D>,
        whole: View<'a, T, D>,
        blocks: usize,
        in_place: bool,
    ) -> Result<Pair<'a, D>> {
        let (each, len) = (block.len(), whole.len());
        if each.checked_mul(blocks) != Some(len) {
            return Err(invalid(format_args!(
                "a buffer has {len} elements, not {blocks} times {each}"
            )));
        }
        if !in_place {
            apart(block, whole)?;
        }
        Ok((self.retain(block)?, self.retain(whole)?))
    }

    /// Launches what `prepare` gives. If that fails, it launches a barrier with another digest, so that the other
    /// members get a mismatch and do not wait for this one.
    fn collective<'a>(
        &mut self,
        call: impl Hash,
        prepare: impl FnOnce(&mut Self) -> Result<Task<'a, D::Memory>>,
    ) -> Result<()> {
        self.runner.check_not_forked()?;
        if self.status.is_poisoned() {
            return Err(poisoned());
        }
        match prepare(self) {
            Ok(task) => self.launch(task, digest((call, self.algorithm))),
            Err(refusal) => self.launch(Task::Barrier, digest("refusal")).and(Err(refusal)),
        }
    }
}

/// Equal in all processes of one program, and never 0.
fn digest(call: impl Hash) -> u32 {
    let mut hasher = DefaultHasher::new();
    call.hash(&mut hasher);
    (hasher.finish() as u32).max(1)
}

fn invalid(message: std::fmt::Arguments<'_>) -> Error {
    Error::new(ErrorKind::InvalidArgument, message)
}
