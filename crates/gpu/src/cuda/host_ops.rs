//! The host's ops on device memory. They have a stream of their own, since a kernel on any other may be waiting
//! for them, and their data passes through pinned memory.
//!
//! CUDA does not promise to start a kernel while another runs: their streams may share a hardware queue. So puts and
//! gets are copies, and stores are stream memory operations. Only the other atomics take a kernel, and so do stores in
//! host memory: a kernel's atomic there may be a read and a write across the bus, which would undo a store between them.

use super::context::Context;
use super::driver::{call, failed};
use super::kernels::Kernel;
use super::memory::Memory;
use super::sys::CU_DEVICE_ATTRIBUTE_CAN_USE_64_BIT_STREAM_MEM_OPS;
use crate::Result;
use crate::backend::{Access, Action};
use crate::layout::cuda::Step;
use cudarc::driver::CudaStream;
use isomem_core::{AtomicOp, Bytes, Update, Window};
use std::mem::offset_of;
use std::ops::Range;
use std::sync::Arc;

/// The staging memory holds this many atomics, and then their data.
const STEPS: usize = 4096;
const DATA_START: usize = STEPS * size_of::<Step>();
const LONGEST_PIECE: usize = 4 << 20;
/// A piece is placed so that it is aligned like its other side.
const VECTOR: usize = 16;
const STAGING_LEN: usize = DATA_START + LONGEST_PIECE + VECTOR;
const WARP: u32 = 32;

pub(super) struct HostOps {
    stream: Arc<CudaStream>,
    /// The most bytes that a stream memory operation writes: 4 or 8.
    widest_store: usize,
    staging: Memory,
    start: *mut u8,
}

// SAFETY: `start` is the host's mapping of `staging`, and is used only through `&mut self`.
unsafe impl Send for HostOps {}

impl HostOps {
    pub(super) fn new(context: &Arc<Context>) -> Result<Self> {
        // The driver clamps this to its highest priority.
        let stream = context.raw.new_stream_with_priority(-1000);
        let stream = stream.map_err(failed("cuStreamCreateWithPriority"))?;
        let (staging, start) = Memory::on_host(context, STAGING_LEN as u64)?;
        let attribute = CU_DEVICE_ATTRIBUTE_CAN_USE_64_BIT_STREAM_MEM_OPS;
        let widest_store = if context.physical.numbered_attribute(attribute)? == 0 { 4 } else { 8 };
        Ok(Self { stream, widest_store, staging, start })
    }

    pub(super) fn apply(&mut self, kernel: &Kernel, accesses: &[Access<'_, Memory>]) -> Result<()> {
        // SAFETY: it is that long, and lives as long as `self`.
        let staging = unsafe { Window::from_raw(self.start, STAGING_LEN) };
        let (steps, data_end, replies) = (0..0, DATA_START, Vec::new());
        let mut batch = Batch { host_ops: self, kernel, staging, steps, data_end, replies };
        let added = accesses.iter().try_for_each(|access| batch.add(access));
        // Even after a failure, so that nothing is left running.
        added.and(batch.complete())
    }

    fn wait(&self) -> Result<()> {
        // SAFETY: it takes only a handle.
        unsafe { call!(cuStreamSynchronize(self.stream.cu_stream())) }
    }
}

/// The ops that are in the staging memory.
struct Batch<'a> {
    host_ops: &'a HostOps,
    kernel: &'a Kernel,
    staging: Window<'a>,
    /// Those that have not been launched.
    steps: Range<usize>,
    data_end: usize,
    /// Where each will be in the staging memory, and where it is to go.
    replies: Vec<(usize, Window<'a>)>,
}

impl<'a> Batch<'a> {
    fn add(&mut self, access: &Access<'a, Memory>) -> Result<()> {
        let address = access.memory.address + access.offset;
        let widths = [4, self.host_ops.widest_store];
        let is_word = |len: usize| widths.contains(&len) && address.is_multiple_of(len as u64);
        let pieces = |len: usize| {
            (0..len).step_by(LONGEST_PIECE).map(move |start| start..len.min(start + LONGEST_PIECE))
        };
        match access.action {
            Action::Update(Update { op: AtomicOp::Store, ty, operand, .. }, reply)
                if is_word(ty.size()) && reply.is_empty() && !access.memory.is_imported_host =>
            {
                self.store(address, ty.size(), operand)
            }
            Action::Update(update, reply) => self.update(address, update, reply),
            // A kernel may be polling such a word, so it moves whole.
            Action::Write(data) if is_word(data.len()) => {
                let mut bits = [0_u64];
                Window::of(&mut bits).write(data);
                self.store(address, data.len(), bits[0])
            }
            Action::Write(data) => pieces(data.len()).try_for_each(|piece| {
                let (target, len) = (address + piece.start as u64, piece.len());
                let at = self.reserve(target, len)?;
                self.staging.slice(at..at + len).write(data.slice(piece));
                self.copy(target, self.address(at), len)
            }),
            Action::Read(reply) => pieces(reply.len()).try_for_each(|piece| {
                let (source, len) = (address + piece.start as u64, piece.len());
                let at = self.reserve(source, len)?;
                self.copy(self.address(at), source, len)?;
                self.replies.push((at, reply.slice(piece)));
                Ok(())
            }),
        }
    }

    fn update(&mut self, address: u64, update: Update, reply: Window<'a>) -> Result<()> {
        self.reserve(0, 0)?;
        let (first, second, ty, op) =
            (update.operand, update.expected, update.ty as u32, update.op as u32);
        let at = self.push(Step { address, first, second, ty, op });
        self.replies.push((at + offset_of!(Step, first), reply));
        Ok(())
    }

    /// Writes a word of 4 or 8 bytes. With the default flags, a fence at system scope precedes it.
    fn store(&mut self, address: u64, len: usize, bits: u64) -> Result<()> {
        self.launch()?;
        let stream = self.host_ops.stream.cu_stream();
        // SAFETY: the word has been checked.
        unsafe {
            match len {
                4 => call!(cuStreamWriteValue32_v2(stream, address, bits as u32, 0)),
                _ => call!(cuStreamWriteValue64_v2(stream, address, bits, 0)),
            }
        }
    }

    fn copy(&mut self, target: u64, source: u64, len: usize) -> Result<()> {
        self.launch()?;
        // SAFETY: one side is in the staging memory, and the other has been checked.
        unsafe { call!(cuMemcpyAsync(target, source, len, self.host_ops.stream.cu_stream())) }
    }

    /// Makes room for a step, and for `len` bytes that are aligned like `address`. Returns their offset.
    fn reserve(&mut self, address: u64, len: usize) -> Result<usize> {
        let aligned = |end: usize| end + (address as usize).wrapping_sub(end) % VECTOR;
        if self.steps.end == STEPS || aligned(self.data_end) + len > STAGING_LEN {
            self.complete()?;
        }
        let at = aligned(self.data_end);
        self.data_end = at + len;
        Ok(at)
    }

    /// Returns the step's offset.
    fn push(&mut self, step: Step) -> usize {
        let at = self.steps.end * size_of::<Step>();
        self.staging.slice(at..at + size_of::<Step>()).write(Bytes::of(&[step]));
        self.steps.end += 1;
        at
    }

    fn launch(&mut self) -> Result<()> {
        let steps = self.steps.clone();
        if steps.is_empty() {
            return Ok(());
        }
        self.steps.start = steps.end;
        let list = [self.address(steps.start * size_of::<Step>()), steps.len() as u64];
        // SAFETY: the steps name checked ranges, which the caller keeps until `apply` has waited.
        unsafe { self.kernel.launch(&self.host_ops.stream, (1, WARP), &list) }
    }

    fn complete(&mut self) -> Result<()> {
        let outcome = self.launch().and(self.host_ops.wait());
        for (at, reply) in self.replies.drain(..).filter(|_| outcome.is_ok()) {
            reply.write(self.staging.slice(at..at + reply.len()).bytes());
        }
        (self.steps, self.data_end) = (0..0, DATA_START);
        outcome
    }

    fn address(&self, offset: usize) -> u64 {
        self.host_ops.staging.address + offset as u64
    }
}
