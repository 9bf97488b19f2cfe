//! The steps that built-in kernels are made of: copies, reductions, and the control kernel's waits.

use super::Vulkan;
use super::memory::Memory;
use super::runner::Step;
use super::shader::{Kernels, Pipeline};
use crate::Result;
use crate::backend::ChannelInfo;
use crate::launch::{Combine, Operand};
use crate::layout::vulkan::{self as layout, BOX_LEN, INBOX, OUTBOX, Side};
use isomem_core::encoding::Opcode;
use isomem_core::ring::NumberType;
use std::sync::Arc;
use zerocopy::IntoBytes;

pub(super) const SCRATCH_LEN: u64 = 2 << 20;
/// The most bytes for each member in one dispatch, so that none holds the queue for long.
const LONGEST_DISPATCH: u64 = 64 << 20;

/// What all steps of a channel share.
pub(super) struct ChannelContext {
    pub(super) kernels: Arc<Kernels>,
    pub(super) info: ChannelInfo<Vulkan>,
}

/// A range of a region, which can outlast the call that named it.
#[derive(Clone)]
pub(super) struct Place {
    pub(super) region: u64,
    pub(super) offset: u64,
    pub(super) len: u64,
    /// By member, the address of its part, if this device maps that.
    parts: Vec<Option<u64>>,
}

impl From<&Operand<'_, Memory>> for Place {
    fn from(operand: &Operand<'_, Memory>) -> Self {
        let parts = operand.parts.iter().map(|part| part.as_ref().map(|part| part.address));
        Self {
            region: operand.table,
            offset: operand.offset,
            len: operand.len,
            parts: parts.collect(),
        }
    }
}

impl Place {
    /// Its start on every member.
    pub(super) fn everywhere(&self) -> Side {
        Side { region: self.region, offset: self.offset, stride: 0 }
    }

    pub(super) fn on(&self, pe: usize) -> Option<Side> {
        self.parts[pe].map(|part| Side::at(part + self.offset))
    }
}

impl Side {
    pub(super) fn at(address: u64) -> Self {
        Self { region: 0, offset: address, stride: 0 }
    }

    pub(super) fn plus(self, bytes: u64) -> Self {
        Self { offset: self.offset + bytes, ..self }
    }

    /// With a block of that many bytes for each member.
    pub(super) fn blocks(self, stride: u64) -> Self {
        Self { stride, ..self }
    }
}

/// The arguments of the control kernel.
#[derive(Clone, Copy, Default, IntoBytes, zerocopy::Immutable)]
#[repr(C)]
pub(super) struct Control {
    pub(super) region: u64,
    pub(super) offset: u64,
    pub(super) value: u64,
    pub(super) staged: u64,
    pub(super) pe: u64,
    pub(super) code: u64,
}

/// The steps of one task, as they are put together.
pub(super) struct Plan {
    pub(super) channel: Arc<ChannelContext>,
    pub(super) steps: Vec<Step>,
    pub(super) pe: u64,
    pub(super) pes: u64,
    /// The invocations of a workgroup that moves data, and how many vectors each of them takes.
    shape: (u32, u32),
}

impl Plan {
    pub(super) fn new(channel: &Arc<ChannelContext>) -> Self {
        let (properties, info) = (&channel.kernels.context.properties, &channel.info);
        // On the CPU an invocation costs much to start. Every device has workgroups of 128.
        let shape = if properties.description.is_hardware { (128, 4) } else { (16, 128) };
        Self {
            channel: channel.clone(),
            steps: Vec::new(),
            pe: info.pe as u64,
            pes: info.pes as u64,
            shape,
        }
    }

    pub(super) fn own(&self, place: &Place) -> Side {
        place.on(self.pe as usize).expect("a PE maps its own part")
    }

    pub(super) fn staging(&self, offset: u32) -> Side {
        Side::at(self.channel.info.staging + u64::from(offset))
    }

    fn push(
        &mut self,
        pipeline: Arc<Pipeline>,
        arguments: Vec<u8>,
        groups: [u32; 2],
        invocations: u32,
    ) {
        // SAFETY: a task's ranges have been checked, and the channel keeps their regions until it has finished.
        let record = Box::new(
            move |commands: super::queue::Commands<'_>, dispatch: layout::Dispatch| unsafe {
                pipeline.dispatch(commands, &[dispatch.as_bytes(), &arguments], groups);
            },
        );
        self.steps.push(Step::Kernel { invocations, record });
    }

    pub(super) fn control(&mut self, kind: u32, arguments: Control) -> Result<()> {
        let ChannelContext { kernels, info } = &*self.channel;
        // In a barrier, each invocation deals with its own members.
        let size = if kind == layout::CONTROL_BARRIER {
            self.pes.next_multiple_of(8).min(128) as u32
        } else {
            1
        };
        let pipeline = kernels.control.pipeline(&[size, info.all_direct.into(), kind])?;
        self.push(pipeline, arguments.as_bytes().to_vec(), [1, 1], size);
        Ok(())
    }

    pub(super) fn barrier(&mut self, call: u32) -> Result<()> {
        self.control(layout::CONTROL_BARRIER, Control { value: call.into(), ..Control::default() })
    }

    pub(super) fn quiet(&mut self) -> Result<()> {
        self.control(layout::CONTROL_QUIET, Control::default())
    }

    /// Copies `len` bytes for each of the first `members`.
    pub(super) fn copy(&mut self, to: Side, from: Side, len: u64, members: u64) -> Result<()> {
        let (size, vectors) = self.shape;
        for (start, len) in pieces(len, LONGEST_DISPATCH) {
            let pipeline = self.channel.kernels.copy.pipeline(&[size])?;
            let (sides, len, tile) =
                ([to.plus(start), from.plus(start)], len as u32, 16 * size * vectors);
            let arguments = [sides.as_bytes(), [len, tile].as_bytes()].concat();
            self.push(pipeline, arguments, [len.div_ceil(tile), members as u32], 0);
        }
        Ok(())
    }

    /// Combines `len` bytes of every member, for each of the first `targets`.
    pub(super) fn reduce(
        &mut self,
        to: (Side, u64),
        from: Side,
        len: u64,
        combine: Combine,
    ) -> Result<()> {
        self.reduce_some(to, (from, self.pes), len, combine)
    }

    /// The same, of only the first `sources`.
    pub(super) fn reduce_some(
        &mut self,
        (to, targets): (Side, u64),
        (from, sources): (Side, u64),
        len: u64,
        combine: Combine,
    ) -> Result<()> {
        let (size, element) = (self.shape.0, element_size(combine));
        // An invocation's loops over the members have to stay within its fuel.
        let tile = size * self.shape.1.min(layout::FUEL / self.pes as u32).max(1);
        // A region starts at a multiple of 16 on every member.
        let in_step = [to.offset ^ from.offset, to.stride, from.stride]
            .iter()
            .all(|it| it.is_multiple_of(16));
        // Every device has 65,535 workgroups.
        let longest = (u64::from(tile) * if in_step { 16 } else { element }) << 15;
        for (start, len) in pieces(len, longest.min(LONGEST_DISPATCH)) {
            let constants = [size, 0, combine.ty as u32, combine.op as u32];
            let pipeline = self.channel.kernels.reduce.pipeline(&constants)?;
            let sides = [to.plus(start), from.plus(start)];
            let head = if in_step { len.min(sides[0].offset.wrapping_neg() % 16) } else { len };
            let vectors = (len - head) / 16;
            let singles = (len - 16 * vectors) / element;
            let numbers =
                [targets, sources, head / element, vectors, singles, tile.into()].map(|n| n as u32);
            let groups = (vectors + singles).div_ceil(tile.into()) as u32;
            self.push(pipeline, [sides.as_bytes(), numbers.as_bytes()].concat(), [groups, 1], 0);
        }
        Ok(())
    }

    /// Copies `len` bytes to `start` of the `target` of `pe`, and waits until they are there.
    pub(super) fn put(&mut self, pe: usize, target: &Place, from: Side, len: u64) -> Result<()> {
        if let Some(to) = target.on(pe) {
            return self.copy(to, from, len, 1);
        }
        for (start, len) in pieces(len, u64::from(BOX_LEN) - 16) {
            let staged = OUTBOX + (from.offset + start) as u32 % 16;
            self.copy(self.staging(staged), from.plus(start), len, 1)?;
            self.transfer(Opcode::Put, (pe, target, start), staged, len)?;
        }
        self.quiet()
    }

    /// Copies `len` bytes from `skip` bytes into the `source` of `pe`.
    pub(super) fn get(
        &mut self,
        to: Side,
        (pe, source, skip): (usize, &Place, u64),
        len: u64,
    ) -> Result<()> {
        if let Some(from) = source.on(pe) {
            return self.copy(to, from.plus(skip), len, 1);
        }
        for (start, len) in pieces(len, u64::from(BOX_LEN) - 16) {
            let staged = INBOX + (to.offset + start) as u32 % 16;
            self.transfer(Opcode::Get, (pe, source, skip + start), staged, len)?;
            self.copy(to.plus(start), self.staging(staged), len, 1)?;
        }
        Ok(())
    }

    fn transfer(
        &mut self,
        opcode: Opcode,
        (pe, place, skip): (usize, &Place, u64),
        staged: u32,
        len: u64,
    ) -> Result<()> {
        let arguments = Control {
            region: place.region,
            offset: place.offset + skip,
            value: len,
            staged: staged.into(),
            pe: pe as u64,
            code: opcode as u64,
        };
        self.control(layout::CONTROL_COMMAND, arguments)
    }
}

/// The start and the length of each piece of `len` bytes.
pub(super) fn pieces(len: u64, longest: u64) -> impl Iterator<Item = (u64, u64)> {
    (0..len).step_by(longest as usize).map(move |start| (start, longest.min(len - start)))
}

/// The most bytes of each of that many `blocks` in `room` bytes, in whole vectors.
pub(super) fn block_within(room: u64, blocks: u64) -> u64 {
    room / blocks / 16 * 16
}

pub(super) fn element_size(combine: Combine) -> u64 {
    match combine.ty {
        NumberType::F16 | NumberType::Bf16 => 2,
        NumberType::U64 | NumberType::I64 => 8,
        _ => 4,
    }
}
