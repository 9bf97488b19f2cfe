//! One channel's launches on its stream.
//!
//! A launch depends on nothing but its arguments and on epochs that the device counts, so a graph can replay it.

use super::context::Context;
use super::driver::{call, invalid};
use super::kernels::{Kernel, Kernels};
use super::memory::Memory;
use super::plan;
use crate::Result;
use crate::launch::Launch;
use crate::layout::cuda::{Arguments, Task};
use cudarc::driver::CudaStream;
use cudarc::driver::sys::CUstreamCaptureStatus;
use std::sync::Arc;

/// A thread has four vectors in flight. A grid grows once its threads have that much each.
const BYTES_PER_THREAD: u64 = 64;
/// As in the kernels' launch bounds.
const BLOCKS_PER_MULTIPROCESSOR: u32 = 2;
/// Blocks that wait for the proxy have to leave room for the kernel that serves it.
const MOST_WAITING_BLOCKS: u32 = 8;

pub struct Runner {
    pub(super) stream: Arc<CudaStream>,
    pub(super) kernels: Arc<Kernels>,
    pub(super) context: Arc<Context>,
    pub(super) table: u64,
    pub(super) pes: usize,
    pub(super) all_mapped: bool,
}

impl Runner {
    pub(super) fn launch(&self, launch: &Launch<'_, Memory>) -> Result<()> {
        let _current = self.context.enter()?;
        let (task, arguments) = plan::arguments(launch, self.pes);
        let arguments = Arguments { channel: self.table, ..arguments };
        let Kernels { transfer, relayed, collective, .. } = &*self.kernels;
        let multiprocessors = self.context.multiprocessors;
        let blocks = |kernel: &Kernel, len: u64, most: u32| {
            let each = u64::from(kernel.threads) * BYTES_PER_THREAD;
            len.div_ceil(each).clamp(1, most.into()) as u32
        };
        let (whole, len) = (BLOCKS_PER_MULTIPROCESSOR * multiprocessors, arguments.source_len);
        match task {
            Task::Signal | Task::Wait => self.control(&self.stream, arguments),
            Task::Put | Task::Get => {
                let most =
                    if self.all_mapped { whole } else { MOST_WAITING_BLOCKS.min(multiprocessors) };
                self.run(transfer, blocks(transfer, len, most), arguments)
            }
            _ if !self.all_mapped => self.run(relayed, 1, arguments),
            Task::Barrier | Task::StagedOneShot => self.run(collective, 1, arguments),
            _ => {
                let blocks = blocks(collective, len.max(arguments.target_len), whole);
                if blocks > 1 {
                    self.run(collective, 1, Arguments { only_enters: 1, ..arguments })?;
                }
                self.run(collective, blocks, arguments)
            }
        }
    }

    /// Runs a task that has no operands on `stream`. The context is current.
    pub(super) fn run_control(&self, stream: &CudaStream, task: Task) -> Result<()> {
        self.control(
            stream,
            Arguments { channel: self.table, task: task as u32, ..Arguments::default() },
        )
    }

    pub(super) fn finish(&self) -> Result<()> {
        let _current = self.context.enter()?;
        // Waiting would spoil the capture.
        if self.is_capturing()? {
            return invalid("the channel's stream is being captured, so it cannot be waited for");
        }
        // The caller's kernels may have left puts with the proxy.
        let quiet =
            if self.all_mapped { Ok(()) } else { self.run_control(&self.stream, Task::Quiet) };
        // SAFETY: it takes only a handle.
        quiet.and(unsafe { call!(cuStreamSynchronize(self.stream.cu_stream())) })
    }

    pub(super) fn is_capturing(&self) -> Result<bool> {
        let none = CUstreamCaptureStatus::CU_STREAM_CAPTURE_STATUS_NONE;
        let (_current, mut status) = (self.context.enter()?, none);
        // SAFETY: it writes one status.
        unsafe { call!(cuStreamIsCapturing(self.stream.cu_stream(), &mut status))? };
        Ok(status != none)
    }

    fn control(&self, stream: &CudaStream, arguments: Arguments) -> Result<()> {
        // SAFETY: as in `run`.
        unsafe { self.kernels.transfer.launch(stream, (1, 1), &arguments) }
    }

    fn run(&self, kernel: &Kernel, blocks: u32, arguments: Arguments) -> Result<()> {
        // SAFETY: the channel has checked the operands, and keeps them and its own memory until it has waited.
        unsafe { kernel.launch(&self.stream, (blocks, kernel.threads), &arguments) }
    }
}
