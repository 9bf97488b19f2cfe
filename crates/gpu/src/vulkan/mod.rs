//! The Vulkan backend. The loader is opened at run time, and shaders include `include/isomem.glsl`.
//!
//! No shader spins: one that has to wait stops after a bounded time, and a thread of its [`Channel`](crate::Channel)
//! dispatches it again. So what the caller submitted earlier comes before a channel's work, but later work has to go
//! through the channel, or follow its `finish`.

mod child_exit;
mod collectives;
mod context;
mod external;
mod host_ops;
mod machines;
mod memory;
mod mirror;
mod properties;
mod queue;
mod runner;
mod shader;
mod staged;
mod steps;
mod user;

/// The version of the bindings whose handles this module takes and gives.
pub use ash;

pub use crate::layout::vulkan::{Dispatch, DispatchFlags};
pub use properties::Features;
pub use queue::Queue;
pub use shader::Shader;

use crate::backend::{Access, Backend, ChannelInfo, ChannelSizes, Identity, PeerAccess};
use crate::guest::{ParentOnly, shield_from_driver};
use crate::launch::Launch;
use crate::layout::vulkan as layout;
use crate::{Description, Device, Error, Result};
use ash::vk;
use context::Context;
use host_ops::HostOps;
use isomem_core::ErrorKind;
use memory::Memory;
use runner::{Runner, Step};
use shader::Kernels;
use std::ffi::CStr;
use std::os::fd::OwnedFd;
use std::sync::Arc;

/// The folder that holds `isomem.glsl`, on the machine that built this crate. It is for build scripts.
pub const INCLUDE_DIR: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/include");

/// An open Vulkan device.
pub struct Vulkan {
    context: ParentOnly<Arc<Context>>,
    kernels: ParentOnly<Arc<Kernels>>,
    host_ops: ParentOnly<HostOps>,
    queue: Queue,
}

impl Vulkan {
    /// The device extensions through which the PEs of a machine share memory. Either will do.
    pub const EXTENSIONS: [&'static CStr; 2] =
        [ash::khr::external_memory_fd::NAME, ash::ext::external_memory_host::NAME];

    /// The device extension through which host memory is handed to a GPU of another kind. It is used if it is there.
    pub const FOREIGN_EXTENSION: &'static CStr = ash::ext::queue_family_foreign::NAME;

    /// Works on the caller's device, and on its `queue` of the given `family`.
    ///
    /// # Safety
    /// The instance is for Vulkan 1.2 or later, and `device` was made on `physical` with [`Features::required`] and
    /// with `extensions`. Both outlive all that is made from the result. The caller uses `queue` only under
    /// [`Queue::lock`].
    pub unsafe fn from_raw(
        instance: &ash::Instance,
        physical: vk::PhysicalDevice,
        device: &ash::Device,
        extensions: &[&CStr],
        (family, queue): (u32, vk::Queue),
    ) -> Result<Self> {
        let _shield = shield_from_driver();
        let context = Arc::new(Context::borrow(instance, physical, device, extensions, family)?);
        let queue = Queue::new(&context, queue);
        Self::new(context, queue.clone(), queue)
    }

    fn new(context: Arc<Context>, queue: Queue, for_host_ops: Queue) -> Result<Self> {
        child_exit::skip_driver_handlers(&context);
        let kernels = ParentOnly::new(Arc::new(Kernels::new(&context)));
        let host_ops = ParentOnly::new(HostOps::new(&kernels, for_host_ops)?);
        Ok(Self { context: ParentOnly::new(context), kernels, host_ops, queue })
    }

    /// Another queue of the caller's, for a channel.
    ///
    /// # Safety
    /// It is of this device and its [`family`](Self::family), it is wrapped only once, and the caller uses it only
    /// under [`Queue::lock`].
    pub unsafe fn queue_from_raw(&self, queue: vk::Queue) -> Queue {
        Queue::new(&self.context, queue)
    }

    /// The instance.
    pub fn instance(&self) -> &ash::Instance {
        &self.context.instance.raw
    }

    /// The physical device.
    pub fn physical(&self) -> vk::PhysicalDevice {
        self.context.properties.physical
    }

    /// The logical device.
    pub fn raw(&self) -> &ash::Device {
        &self.context.device
    }

    /// The family of every queue that uses the regions.
    pub fn family(&self) -> u32 {
        self.context.properties.family
    }
}

impl Device for Vulkan {
    type Queue = Queue;

    const BACKEND: &'static str = "vulkan";

    fn list() -> Result<Vec<Description>> {
        let _shield = shield_from_driver();
        let devices = context::Instance::create()?.usable_devices()?;
        Ok(devices.into_iter().map(|properties| properties.description).collect())
    }

    fn open(index: usize) -> Result<Self> {
        let _shield = shield_from_driver();
        let context = Arc::new(Context::open(index)?);
        let queues: Vec<_> = context.queues().map(|raw| Queue::new(&context, raw)).collect();
        Self::new(context, queues[0].clone(), queues[queues.len() - 1].clone())
    }

    fn description(&self) -> &Description {
        &self.context.properties.description
    }

    fn queue(&self) -> Queue {
        self.queue.clone()
    }
}

// SAFETY: a buffer has the length that was asked for, and `HostOps` goes through memory of its own.
unsafe impl Backend for Vulkan {
    type Memory = Memory;
    type Runner = Runner;

    const SHARING_NEEDS: &'static str =
        "VK_KHR_external_memory_fd on one GPU, or VK_EXT_external_memory_host";

    const MIRRORS_RING: bool = true;

    fn needs(pes: usize) -> ChannelSizes {
        ChannelSizes {
            pads: u64::from(layout::BARRIER_GROUPS) * 2 * 8 * pes as u64,
            scratch: steps::SCRATCH_LEN,
            state: 4 * u64::from(layout::STATE_WORDS),
            staging: (layout::INBOX + layout::BOX_LEN).into(),
            ring_slots: layout::RING_SLOTS,
            ring_cells: layout::RING_CELLS,
        }
    }

    fn peer_access(&self, peer: &Identity) -> PeerAccess {
        // An opaque descriptor means something only to the same device and driver.
        let is_same = *peer == self.description().identity;
        PeerAccess { imports: is_same && self.context.properties.shares_by_fd, atomics: is_same }
    }

    fn allocate(&self, len: u64) -> Result<Memory> {
        let memory = Memory::on_device(&self.context, len)?;
        self.host_ops.clear(&memory)?;
        Ok(memory)
    }

    unsafe fn slice(&self, memory: &Memory, start: u64, len: u64) -> Result<Memory> {
        // SAFETY: the caller's promise.
        unsafe { memory.slice(start, len) }
    }

    fn clear(&self, memory: &Memory, _len: u64) -> Result<()> {
        self.host_ops.clear(memory)
    }

    fn export(&self, memory: &Memory) -> Result<OwnedFd> {
        let exported = memory.export()?;
        if memory.shared.get().is_none() {
            // Clearing the memory made this device its owner.
            self.host_ops.release(memory.as_shared(vk::QUEUE_FAMILY_EXTERNAL))?;
            memory.share(vk::QUEUE_FAMILY_EXTERNAL);
        }
        Ok(exported)
    }

    fn import(&self, exported: OwnedFd, len: u64) -> Result<Memory> {
        Memory::import(&self.context, exported, len)
    }

    fn allocate_host(&self, len: u64) -> Result<(Memory, *mut u8)> {
        let memory = Memory::on_host(&self.context, len)?;
        let start = memory.window().as_ptr();
        Ok((memory, start))
    }

    unsafe fn import_host(&self, start: *mut u8, len: u64) -> Result<Memory> {
        // SAFETY: the caller's promise.
        unsafe { Memory::import_host(&self.context, start, len) }
    }

    fn address(memory: &Memory) -> u64 {
        memory.address
    }

    fn apply(&self, accesses: &[Access<'_, Memory>]) -> Result<()> {
        self.host_ops.apply(accesses)
    }

    fn runner(&self, queue: Queue, info: ChannelInfo<Self>) -> Result<Runner> {
        self.check_owns(&queue.context, "queue")?;
        Runner::start(&self.kernels, queue, info)
    }

    fn launch(&self, runner: &mut Runner, launch: &Launch<'_, Memory>) -> Result<()> {
        let mut plan = runner.plan();
        plan.task(launch)?;
        runner.enqueue(plan.steps)
    }

    fn copy(
        &self,
        runner: &mut Runner,
        to: (&Memory, u64),
        from: (&Memory, u64),
        len: u64,
    ) -> Result<()> {
        // SAFETY: the ranges are as `copy` needs them, and the channel keeps their regions until it has finished.
        runner.enqueue(vec![unsafe { Step::copy(to, from, len) }])
    }

    fn finish(&self, runner: &mut Runner) -> Result<()> {
        runner.finish()
    }
}

impl Vulkan {
    fn check_owns(&self, context: &Arc<Context>, what: &str) -> Result<()> {
        let foreign = || {
            let message = format_args!("the {what} belongs to another Vulkan device");
            Error::new(ErrorKind::InvalidArgument, message)
        };
        Arc::ptr_eq(context, &self.context).then_some(()).ok_or_else(foreign)
    }
}

impl std::fmt::Debug for Vulkan {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Vulkan").field(self.description()).finish()
    }
}
