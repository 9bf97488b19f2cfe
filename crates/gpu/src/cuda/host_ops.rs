//! The host's ops on device memory. They have a stream of their own, since a kernel on any other may be waiting
//! for them, and their data passes through pinned memory.

use super::context::Context;
use super::driver::{call, failed};
use super::kernels::Kernel;
use super::memory::Memory;
use crate::Result;
use crate::backend::{Access, Action};
use crate::layout::cuda::Step;
use cudarc::driver::CudaStream;
use isomem_core::{AtomicOp, Bytes, Update, Window};
use std::mem::offset_of;
use std::ops::Range;
use std::sync::Arc;

/// The staging memory holds this many steps, and then their data.
const STEPS: usize = 4096;
const DATA_START: usize = STEPS * size_of::<Step>();
const LONGEST_PIECE: usize = 4 << 20;
/// A piece is placed so that it is aligned like its other side.
const VECTOR: usize = 16;
const STAGING_LEN: usize = DATA_START + LONGEST_PIECE + VECTOR;
/// From this length on, a copy engine is taken to be faster than the kernel's one warp.
const ENGINE_LEN: usize = 8 << 10;
const WARP: u32 = 32;

pub(super) struct HostOps {
    pub(super) stream: Arc<CudaStream>,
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
        Ok(Self { stream, staging, start })
    }

    pub(super) fn clear(&mut self, memory: &Memory, len: u64) -> Result<()> {
        // SAFETY: the memory is that long.
        unsafe {
            call!(cuMemsetD8Async(memory.address, 0, len as usize, self.stream.cu_stream()))?
        };
        self.wait()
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

    pub(super) fn wait(&self) -> Result<()> {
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
        // A kernel may be polling such a word, so it moves whole.
        let is_word = |len: usize| matches!(len, 4 | 8) && address.is_multiple_of(len as u64);
        let pieces = |len: usize| {
            (0..len).step_by(LONGEST_PIECE).map(move |start| start..len.min(start + LONGEST_PIECE))
        };
        match access.action {
            Action::Update(update, reply) => self.update(address, update, reply),
            Action::Write(data) if is_word(data.len()) => {
                let mut bits = [0_u64];
                Window::of(&mut bits).write(data);
                self.update(address, word(AtomicOp::Store, data.len(), bits[0]), Window::EMPTY)
            }
            Action::Read(reply) if is_word(reply.len()) => {
                self.update(address, word(AtomicOp::Load, reply.len(), 0), reply)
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
            (update.operand, update.expected, update.ty as u16, update.op as u16);
        let at = self.push(Step { address, first, second, ty, op, is_update: 1 });
        self.replies.push((at + offset_of!(Step, first), reply));
        Ok(())
    }

    fn copy(&mut self, target: u64, source: u64, len: usize) -> Result<()> {
        if len < ENGINE_LEN {
            self.push(Step {
                address: target,
                first: source,
                second: len as u64,
                ..Step::default()
            });
            return Ok(());
        }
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

fn word(op: AtomicOp, len: usize, bits: u64) -> Update {
    if len == 4 { Update::new(op, bits as u32) } else { Update::new(op, bits) }
}
