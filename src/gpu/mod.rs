//! Symmetric memory on GPUs, with the feature `cuda` or `vulkan`.
//!
//! A [`Gpu`] allocates [`Region`]s, which the host reaches with the usual calls, and kernels through their tables.
//! A [`Channel`] ties a team to a queue, and runs collectives in its order.
//!
//! ```
//! use isomem::gpu::{Device, Gpu};
//! use isomem::{Result, Sum, World};
//!
//! // `D` is `cuda::Cuda` or `vulkan::Vulkan`.
//! fn total<D: Device>(world: &World) -> Result<f32> {
//!     let gpu = Gpu::<D>::open(world)?;
//!     let mut channel = gpu.channel(world, gpu.device().queue())?;
//!     let values = gpu.alloc::<f32>(world, 1024)?;
//!
//!     values.mine().put(&[1.5; 1024])?.wait()?;
//!     channel.allreduce(&values, &values, Sum)?;
//!     channel.finish()?;
//!     values.mine().at(0).get().wait()
//! }
//! ```

mod adapters;
#[cfg(feature = "cuda")]
pub mod cuda;
mod exit_order;
mod region;

#[cfg(feature = "vulkan")]
pub use isomem_gpu::vulkan;
pub use isomem_gpu::{
    Algorithm, Channel, Description, Device, Error, Options, Placement, ProxyLink, Reducible,
    Reduction, Sharing, View,
};
pub use region::Region;

use crate::error::{ErrorKind, Result};
use crate::memory::Shared;
use crate::proxy::{DeviceMemory, Ring, RingSetup};
use crate::runtime::{Awaited, Call, SharedTransport, lock};
use crate::team::{Service, Team, World};
use adapters::{Members, Observer, keep_channel_error};
use isomem_core::Element;
use isomem_core::ring::CELLS_PER_CLIENT;
use isomem_gpu::transport::{DeviceTransport, OpQueue, request_slots_len};
use isomem_gpu::{RingMemory, SEGMENT_LEN};
use std::any::Any;
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// How much longer than `ISOMEM_TIMEOUT` a kernel waits, so that the report is there when it gives up.
const REPORT_TIME: Duration = Duration::from_secs(2);

/// This PE's device, as a part of the job. Clones share it.
///
/// A PE opens one, and it stays open until the PE leaves the job.
pub struct Gpu<D: Device> {
    inner: isomem_gpu::Gpu<D>,
    world: World,
    options: Options,
}

impl<D: Device> Gpu<D> {
    /// Opens a device on every PE. It is collective, and if it fails on one PE it fails on all.
    ///
    /// The PEs of a machine take its discrete GPUs in turn. If it has none they take the integrated ones, and a
    /// driver that runs on the CPU comes last.
    pub fn open(world: &World) -> Result<Self> {
        Self::with(world, Self::pick(world), Options::default())
    }

    /// The device that [`open`](Self::open) would take on this PE. This is not a collective.
    pub fn pick(world: &World) -> Result<D, Error> {
        let machine = |pe: usize| world.runtime().transport.machine(pe);
        let earlier = (0..world.pe()).filter(|&pe| machine(pe) == machine(world.pe()));
        isomem_gpu::Gpu::pick(earlier.count())
    }

    /// Like [`open`](Self::open), on the caller's device. A PE that has an error instead passes that.
    pub fn with(world: &World, device: Result<D, Error>, options: Options) -> Result<Self> {
        let open = || {
            let (runtime, slots) =
                (world.runtime(), world.alloc::<u8>(request_slots_len(world.size()))?);
            let devices = world.service(Devices::default);
            let (transport, op_queue) = (runtime.transport.clone(), devices.op_queue.clone());
            let (members, start) = (&mut Members(world), Some(slots.region.start));
            let inner =
                isomem_gpu::Gpu::attach(members, transport, op_queue, start, device, options)?;
            runtime.expect_device_ops();
            let kept = inner.clone();
            *lock(&devices.open) = Some(OpenDevice {
                check_channels: Box::new(move || kept.check_channels()),
                _slots: slots,
            });
            // Whichever thread calls `exit`, the PE leaves before the handlers that the driver has added so far.
            (runtime.config.process.leave_first_at_exit)();
            exit_order::leave_before_the_driver(runtime);
            Ok(Self { inner, world: world.clone(), options })
        };
        open().map_err(|error: crate::error::Error| error.during("open"))
    }

    /// This PE's device.
    pub fn device(&self) -> &D {
        self.inner.device()
    }

    /// Allocates `len` zeroed elements on the device of every member of `team`. It is collective.
    ///
    /// It first frees the regions that all of them have dropped. If it fails on one member, it fails on all.
    #[track_caller]
    pub fn alloc<T: Element>(&self, team: &Team, len: usize) -> Result<Region<T, D>> {
        let on_device = self.on(team, "alloc", |members| self.inner.alloc(members, len))?;
        Ok(Region::new(team, on_device))
    }

    /// Frees the regions of `team` that all its members have dropped. It is collective.
    #[track_caller]
    pub fn reclaim(&self, team: &Team) -> Result<()> {
        self.on(team, "reclaim", |members| self.inner.reclaim(members))
    }

    /// Makes a channel for `team` on `queue`. It is collective.
    ///
    /// Its kernels reach the PEs that they cannot map through this PE's proxy.
    #[track_caller]
    pub fn channel(&self, team: &Team, queue: D::Queue) -> Result<Channel<D>> {
        self.channel_with_timeout(team, queue, self.options.timeout)
    }

    /// Like [`channel`](Self::channel), but its kernels' waits end after `timeout`, not that of the [`Options`].
    #[track_caller]
    pub fn channel_with_timeout(
        &self,
        team: &Team,
        queue: D::Queue,
        timeout: Duration,
    ) -> Result<Channel<D>> {
        self.on(team, "channel", |members| {
            // The kernels' collectives are not ordered with the host's, so they have a team of their own.
            let kernels_team = team.split_strided(0, 1, team.size())?;
            let kernels_team = kernels_team.expect("every member is in it");
            let mut ring = None;
            let mut serve = |memory| {
                let served = ring.insert(Arc::new(self.serve(&kernels_team, memory)?));
                Ok(Box::new(served.clone()) as Box<dyn Any + Send>)
            };
            let limit =
                team.runtime().monitor.timeout().map(|limit| limit.saturating_add(REPORT_TIME));
            let timeout = limit.map_or(timeout, |limit| limit.min(timeout));
            let mut channel = self.inner.channel_with(members, queue, timeout, Some(&mut serve))?;
            if let Some((ring, link)) = ring.zip(channel.proxy().cloned()) {
                ring.keep_awake_while(Box::new(move |took| link.expects_commands(took)));
            }
            let awaited =
                Awaited::Meeting(kernels_team.inner.members.clone(), kernels_team.inner.key);
            channel.set_observer(Box::new(Observer { runtime: team.runtime().clone(), awaited }));
            Ok(channel)
        })
    }

    fn serve(&self, team: &Team, memory: RingMemory) -> Result<Ring> {
        let RingMemory { words, staging, slots, cells, owner } = memory;
        // SAFETY: the channel made both for the ring alone. The proxy refuses device memory as a buffer.
        let (words, staging, regions) = unsafe {
            (
                DeviceMemory::kept_by(owner.clone(), words),
                DeviceMemory::kept_by(owner, staging),
                Shared::<u8>::on_device(&self.world.inner, 0, SEGMENT_LEN as usize),
            )
        };
        let setup = RingSetup::new(words, slots).clients(cells.div_ceil(CELLS_PER_CLIENT as u32));
        setup.region(regions.view()).buffer(staging).team(team).attach(&self.world)
    }

    #[track_caller]
    fn on<R>(
        &self,
        team: &Team,
        name: &'static str,
        call: impl FnOnce(&mut Members<'_>) -> Result<R, Error>,
    ) -> Result<R> {
        if !Arc::ptr_eq(team.runtime(), self.world.runtime()) {
            let message = "the team belongs to another world than the GPU";
            return Err(crate::error::Error::new(ErrorKind::InvalidArgument, message).during(name));
        }
        exit_order::leave_before_the_driver(team.runtime());
        let mut team = team.clone();
        team.on_behalf_of = Some(Call::here(name));
        call(&mut Members(&team)).map_err(|error| crate::error::Error::from(error).during(name))
    }
}

impl<D: Device> Clone for Gpu<D> {
    fn clone(&self) -> Self {
        Self { inner: self.inner.clone(), world: self.world.clone(), options: self.options }
    }
}

impl<D: Device> std::fmt::Debug for Gpu<D> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.inner.fmt(f)
    }
}

/// What peers need of this PE's GPU for as long as the PE is in the job.
#[derive(Default)]
pub(crate) struct Devices {
    /// Where the transport leaves the ops on device memory.
    op_queue: Arc<OpQueue>,
    open: Mutex<Option<OpenDevice>>,
}

struct OpenDevice {
    /// It owns a clone of the GPU, and so keeps the device, its regions and its progress thread.
    check_channels: Box<dyn Fn() -> Result<(), Error> + Send>,
    _slots: Shared<u8>,
}

impl Service for Devices {
    fn stop(&self, world: &World, drain: bool) {
        // The program may leave with a channel that it has neither finished nor dropped.
        if drain && let Some(Err(error)) = lock(&self.open).as_ref().map(|it| (it.check_channels)())
        {
            keep_channel_error(world.runtime(), error);
        }
    }
}

/// Adds the device segment to a job's transport. The world is to keep the second value as a service.
pub(crate) fn add_devices(host: SharedTransport) -> (SharedTransport, Devices) {
    let devices = Devices::default();
    (Arc::new(DeviceTransport::new(host, devices.op_queue.clone())), devices)
}
