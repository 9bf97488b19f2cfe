//! A queue that several threads submit to, and one thread's means to do so.

use super::context::{Context, During};
use super::external::SharedBuffer;
use crate::Result;
use crate::guest::ParentOnly;
use crate::heap::lock;
use ash::vk;
use isomem_core::process::BlockedSignals;
use std::ops::Deref;
use std::sync::{Arc, Mutex};

/// A Vulkan queue, with the lock that submitting to it takes. Clones share it.
#[derive(Clone)]
pub struct Queue {
    pub(super) context: ParentOnly<Arc<Context>>,
    raw: Arc<Mutex<vk::Queue>>,
}

impl Queue {
    pub(super) fn new(context: &Arc<Context>, raw: vk::Queue) -> Self {
        Self { context: ParentOnly::new(context.clone()), raw: Arc::new(Mutex::new(raw)) }
    }

    /// The handle, for the caller's own submissions. Channels and the host's ops wait while it is held.
    pub fn lock(&self) -> impl Deref<Target = vk::Queue> {
        lock(&self.raw)
    }
}

impl std::fmt::Debug for Queue {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Queue").field(&self.raw).finish()
    }
}

/// A command buffer that is being recorded.
#[derive(Clone, Copy)]
pub(super) struct Commands<'a> {
    pub(super) device: &'a ash::Device,
    pub(super) buffer: vk::CommandBuffer,
}

impl Commands<'_> {
    /// What comes later on the queue, and the host, see all that came before.
    pub(super) fn barrier(self) {
        use vk::{AccessFlags as Access, PipelineStageFlags as Stage};
        let barrier = vk::MemoryBarrier::default()
            .src_access_mask(Access::MEMORY_WRITE)
            .dst_access_mask(Access::MEMORY_READ | Access::MEMORY_WRITE | Access::HOST_READ);
        let (before, after) = (Stage::ALL_COMMANDS, Stage::ALL_COMMANDS | Stage::HOST);
        // SAFETY: the buffer is being recorded.
        unsafe {
            self.device.cmd_pipeline_barrier(
                self.buffer,
                before,
                after,
                Default::default(),
                &[barrier],
                &[],
                &[],
            );
        }
    }

    /// What comes later sees what other PEs' devices wrote before they released the buffers.
    pub(super) fn acquire(self, shared: &[SharedBuffer]) {
        self.transfer_ownership(shared.iter().map(SharedBuffer::acquire).collect());
    }

    /// Other PEs' devices may acquire the buffers, with all that came before.
    pub(super) fn release(self, shared: &[SharedBuffer]) {
        self.transfer_ownership(shared.iter().map(SharedBuffer::release).collect());
    }

    /// This is a command of its own, since a transfer may not name the host's stage.
    fn transfer_ownership(self, barriers: Vec<vk::BufferMemoryBarrier<'_>>) {
        let (all, flags) = (vk::PipelineStageFlags::ALL_COMMANDS, Default::default());
        if !barriers.is_empty() {
            // SAFETY: the buffer is being recorded, and a shared buffer outlasts the submissions that name it.
            unsafe {
                self.device.cmd_pipeline_barrier(self.buffer, all, all, flags, &[], &barriers, &[]);
            }
        }
    }

    /// # Safety
    /// Both ranges lie in their buffers and apart, `len` is not 0, and the buffers outlast the submission.
    pub(super) unsafe fn copy(self, to: (vk::Buffer, u64), from: (vk::Buffer, u64), len: u64) {
        let range = vk::BufferCopy { src_offset: from.1, dst_offset: to.1, size: len };
        // SAFETY: the caller's promise.
        unsafe { self.device.cmd_copy_buffer(self.buffer, from.0, to.0, &[range]) };
    }
}

/// One thread's command buffer and fence, through which it submits to a queue and waits.
pub(super) struct Submitter {
    queue: Queue,
    pool: vk::CommandPool,
    buffer: vk::CommandBuffer,
    fence: vk::Fence,
}

impl Submitter {
    pub(super) fn new(queue: Queue) -> Result<Self> {
        let context = queue.context.clone();
        let (pool, buffer, fence) = Default::default();
        let mut this = Self { queue, pool, buffer, fence };
        let pool = vk::CommandPoolCreateInfo::default()
            .flags(vk::CommandPoolCreateFlags::TRANSIENT)
            .queue_family_index(context.properties.family);
        // SAFETY: each description is complete.
        unsafe {
            let device = &context.device;
            this.fence = device.create_fence(&Default::default(), None).during("vkCreateFence")?;
            this.pool = device.create_command_pool(&pool, None).during("vkCreateCommandPool")?;
            let one = vk::CommandBufferAllocateInfo::default()
                .command_pool(this.pool)
                .command_buffer_count(1);
            this.buffer =
                device.allocate_command_buffers(&one).during("vkAllocateCommandBuffers")?[0];
        }
        Ok(this)
    }

    /// Submits what `record` records, between two barriers, and blocks until it has ended. It owns the `shared`
    /// buffers meanwhile, which the caller keeps.
    pub(super) fn run(
        &mut self,
        shared: &[SharedBuffer],
        record: impl FnOnce(Commands<'_>),
    ) -> Result<()> {
        let (device, buffers) = (&self.queue.context.device, [self.buffer]);
        let commands = Commands { device, buffer: self.buffer };
        let once = vk::CommandBufferBeginInfo::default()
            .flags(vk::CommandBufferUsageFlags::ONE_TIME_SUBMIT);
        let submission = [vk::SubmitInfo::default().command_buffers(&buffers)];
        // SAFETY: the last submission has ended, only `self` uses the pool and the fence, and the queue is locked.
        unsafe {
            device
                .reset_command_pool(self.pool, Default::default())
                .during("vkResetCommandPool")?;
            device.begin_command_buffer(self.buffer, &once).during("vkBeginCommandBuffer")?;
            commands.barrier();
            commands.acquire(shared);
            record(commands);
            commands.release(shared);
            commands.barrier();
            device.end_command_buffer(self.buffer).during("vkEndCommandBuffer")?;
            {
                // A driver or a layer may start a thread at a queue's first submission.
                let (queue, _blocked) = (self.queue.lock(), BlockedSignals::new());
                device.queue_submit(*queue, &submission, self.fence).during("vkQueueSubmit")?;
            }
            device.wait_for_fences(&[self.fence], true, u64::MAX).during("vkWaitForFences")?;
            device.reset_fences(&[self.fence]).during("vkResetFences")
        }
    }
}

impl Drop for Submitter {
    fn drop(&mut self) {
        let device = &self.queue.context.device;
        // SAFETY: `run` has waited, or the device is lost. A null handle is ignored.
        unsafe {
            device.destroy_command_pool(self.pool, None);
            device.destroy_fence(self.fence, None);
        }
    }
}
