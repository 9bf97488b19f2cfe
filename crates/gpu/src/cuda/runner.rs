//! One channel's launches on its stream.
//!
//! A launch depends on nothing but its arguments and on epochs that the device counts, so a graph can replay it.

use super::context::Context;
use super::driver::{call, invalid};
use super::kernels::{Kernel, Kernels};
use super::memory::Memory;
use super::{Cuda, machines, plan};
use crate::backend::ChannelInfo;
use crate::launch::Launch;
use crate::layout::cuda::{Arguments, LANES, RING_SLOTS, Task};
use crate::{ProxyLink, Result};
use cudarc::driver::CudaStream;
use cudarc::driver::sys::CUstreamCaptureStatus;
use std::sync::Arc;

/// A grid grows once its threads have four vectors each.
const BYTES_PER_THREAD: u64 = 64;
/// As in the launch bounds of the kernel that puts and gets. A block of a collective may fill a multiprocessor.
const BLOCKS_PER_MULTIPROCESSOR: u32 = 2;
/// The most blocks of a one-shot allreduce, as in vLLM, and of the other collectives, as in NCCL.
const ONE_SHOT_BLOCKS: u32 = 36;
const COLLECTIVE_BLOCKS: u32 = 64;

pub struct Runner {
    pub(super) stream: Arc<CudaStream>,
    kernels: Arc<Kernels>,
    pub(super) context: Arc<Context>,
    table: u64,
    pes: usize,
    machines: u32,
    all_mapped: bool,
    proxy: Option<Arc<ProxyLink>>,
    /// The most blocks of a kernel that may wait. The members on one device then leave a multiprocessor free.
    waiting_blocks: u32,
    /// The user's cap on the blocks of any launch.
    pub(super) max_blocks: u32,
}

impl Runner {
    /// Tells the channel's kernels where the members are, and has them greet the proxy.
    pub(super) fn open(
        device: &Cuda,
        stream: Arc<CudaStream>,
        info: &ChannelInfo<Cuda>,
    ) -> Result<Self> {
        let (head, table) = machines::table(&info.machine_of, info.pe);
        let runner = Self {
            stream,
            kernels: Arc::clone(&device.kernels),
            context: Arc::clone(&device.context),
            table: info.table,
            pes: info.pes,
            machines: head.count,
            all_mapped: info.all_mapped,
            proxy: info.proxy.clone(),
            waiting_blocks: ((device.context.multiprocessors - 1) / info.on_this_device).max(1),
            max_blocks: u32::MAX,
        };
        let (_current, setup) = (runner.context.enter()?, device.setup.cu_stream());
        let place = info.state + machines::offset(info.pes as u64);
        // SAFETY: the state has room for the table there, and this waits before the table is dropped.
        unsafe {
            let queued =
                call!(cuMemcpyHtoDAsync_v2(place, table.as_ptr().cast(), table.len(), setup))
                    .and_then(|()| runner.run_control(&device.setup, Task::Open));
            queued.and(call!(cuStreamSynchronize(setup))).map(|()| runner)
        }
    }

    pub(super) fn launch(&self, launch: &Launch<'_, Memory>) -> Result<()> {
        let _current = self.context.enter()?;
        let (task, arguments) = plan::arguments(launch, self.pes);
        let pipelined = plan::is_pipelined(task, &arguments, self.machines);
        // The factor is odd, so members that differ only in their caps always differ in their digests.
        let call = arguments.call.wrapping_add(self.max_blocks.wrapping_mul(0x9e37_79b9));
        let arguments =
            Arguments { channel: self.table, call, pipelined: pipelined.into(), ..arguments };
        let Kernels { transfer, relayed, collective, .. } = &*self.kernels;
        let waiting = |blocks: u32| blocks.min(self.waiting_blocks);
        let (kernel, most) = match task {
            Task::Signal | Task::Wait => return self.control(&self.stream, arguments),
            // These wait for nothing, so they may have the whole device.
            Task::Put | Task::Get if self.all_mapped => {
                (transfer, BLOCKS_PER_MULTIPROCESSOR * self.context.multiprocessors)
            }
            Task::Put | Task::Get => (transfer, waiting(LANES)),
            _ if pipelined => (relayed, waiting(LANES)),
            _ if !self.all_mapped => (relayed, 1),
            Task::Barrier | Task::StagedOneShot => (collective, 1),
            Task::OneShot => (collective, waiting(ONE_SHOT_BLOCKS)),
            _ => (collective, waiting(COLLECTIVE_BLOCKS)),
        };
        let (len, each) = (arguments.source_len.max(arguments.target_len), kernel.threads);
        let wanted = len.div_ceil(u64::from(each) * BYTES_PER_THREAD);
        self.run(kernel, wanted.clamp(1, most.min(self.max_blocks).into()) as u32, arguments)
    }

    /// Runs a task that has no operands on `stream`. The context is current.
    fn run_control(&self, stream: &CudaStream, task: Task) -> Result<()> {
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
        // SAFETY: it takes only a handle.
        let wait = || unsafe { call!(cuStreamSynchronize(self.stream.cu_stream())) };
        // Such a channel rarely uses its proxy, which only atomics or another team's regions may need.
        if self.all_mapped {
            wait()?;
            if !self.proxy.as_ref().is_some_and(|proxy| proxy.has_had_commands(RING_SLOTS)) {
                return Ok(());
            }
        }
        // The caller's kernels may have left transfers with the proxy, or lost one.
        self.run_control(&self.stream, Task::Quiet).and(wait())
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
