//! The CUDA backend. The driver is loaded at run time, and kernels include `include/isomem.cuh`.
//!
//! A [`Channel`](crate::Channel) launches straight onto its stream, so the caller's work there is ordered with it in
//! both directions, and a graph can capture it.

mod compile;
mod context;
mod driver;
mod host_ops;
mod kernels;
mod machines;
mod memory;
mod physical;
mod plan;
mod runner;
mod sys;
mod together;
mod user;

/// The version of the bindings whose contexts, streams and views this module takes and gives.
pub use cudarc;

pub use compile::HEADERS;
pub use together::Together;
pub use user::LocalView;

use crate::backend::{Access, Backend, ChannelInfo, ChannelSizes, Identity, PeerAccess};
use crate::guest::{ParentOnly, shield_from_driver};
use crate::heap::lock;
use crate::launch::Launch;
use crate::layout::cuda as layout;
use crate::{Description, Device, Result};
use context::Context;
use cudarc::driver::{CudaContext, CudaStream};
use driver::{call, failed, invalid};
use host_ops::HostOps;
use kernels::Kernels;
use memory::Memory;
use physical::PhysicalDevice;
use runner::Runner;
use std::os::fd::OwnedFd;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex};

/// An open CUDA device.
pub struct Cuda {
    host_ops: ParentOnly<Mutex<HostOps>>,
    /// For setting up memory and channels. That takes kernels, which the host's ops must not wait behind.
    setup: ParentOnly<Arc<CudaStream>>,
    kernels: ParentOnly<Arc<Kernels>>,
    context: ParentOnly<Arc<Context>>,
}

impl Cuda {
    /// Works in the caller's `context`. No kernel of it may be waiting for this thread.
    pub fn from_context(context: Arc<CudaContext>) -> Result<Self> {
        let _shield = shield_from_driver();
        let context = ParentOnly::new(Arc::new(Context::new(context)?));
        let _current = context.enter()?;
        let setup = ParentOnly::new(context.raw.new_stream().map_err(failed("cuStreamCreate"))?);
        let kernels = ParentOnly::new(Arc::new(Kernels::load(&context, &setup)?));
        Ok(Self {
            host_ops: ParentOnly::new(Mutex::new(HostOps::new(&context)?)),
            setup,
            kernels,
            context,
        })
    }

    /// The context. [`open`](Device::open) takes the device's primary one, which the runtime API uses too.
    pub fn context(&self) -> &Arc<CudaContext> {
        &self.context.raw
    }

    /// The compute capability: 90 for sm_90.
    pub fn architecture(&self) -> u32 {
        self.context.architecture
    }
}

impl Device for Cuda {
    type Queue = Arc<CudaStream>;

    const BACKEND: &'static str = "cuda";

    fn list() -> Result<Vec<Description>> {
        let _shield = shield_from_driver();
        PhysicalDevice::all()?.into_iter().map(PhysicalDevice::describe).collect()
    }

    fn open(index: usize) -> Result<Self> {
        let _shield = shield_from_driver();
        let count = PhysicalDevice::all()?.len();
        if index >= count {
            return invalid(&format!("there is no CUDA device {index}: the driver lists {count}"));
        }
        Self::from_context(CudaContext::new(index).map_err(failed("opening the CUDA context"))?)
    }

    fn description(&self) -> &Description {
        &self.context.description
    }

    /// A new stream, or the default one if the driver makes no more.
    fn queue(&self) -> Arc<CudaStream> {
        let _shield = shield_from_driver();
        let made =
            self.context.check_not_forked().and_then(|()| Ok(self.context().new_stream()?));
        made.unwrap_or_else(|_| self.context().default_stream())
    }
}

impl crate::number::sealed::Reducible<Cuda> for f64 {}

// SAFETY: lengths are only rounded up, and `HostOps` goes through memory of its own.
unsafe impl Backend for Cuda {
    type Memory = Memory;
    type Runner = Runner;

    fn needs(pes: usize) -> ChannelSizes {
        let pes = pes as u64;
        ChannelSizes {
            pads: u64::from(layout::PAD_LEN) * pes,
            scratch: 2 * u64::from(layout::SCRATCH_HALF_LEN),
            state: machines::offset(pes) + machines::longest_table(pes),
            staging: (layout::RING_CELLS * layout::PIECE_LEN + layout::RELAY_LEN).into(),
            ring_slots: layout::RING_SLOTS,
            ring_cells: layout::RING_CELLS,
        }
    }

    fn peer_access(&self, peer: &Identity) -> PeerAccess {
        let seen = self.context.peers.iter().find(|(identity, _)| identity == peer);
        seen.map_or(PeerAccess { imports: false, atomics: false }, |&(_, peer_access)| peer_access)
    }

    fn allocate(&self, len: u64) -> Result<Memory> {
        let memory = Memory::on_device(&self.context, len)?;
        self.clear(&memory, len).map(|()| memory)
    }

    unsafe fn slice(&self, memory: &Memory, start: u64, len: u64) -> Result<Memory> {
        Ok(memory.slice(start, len))
    }

    fn clear(&self, memory: &Memory, len: u64) -> Result<()> {
        let (_current, stream) = (self.context.enter()?, self.setup.cu_stream());
        // SAFETY: the memory is that long.
        unsafe {
            call!(cuMemsetD8Async(memory.address, 0, len as usize, stream))?;
            call!(cuStreamSynchronize(stream))
        }
    }

    fn export(&self, memory: &Memory) -> Result<OwnedFd> {
        memory.export()
    }

    fn import(&self, exported: OwnedFd, len: u64) -> Result<Memory> {
        let mut memory = Memory::import(&self.context, exported, len)?;
        memory.map().map(|()| memory)
    }

    fn allocate_host(&self, len: u64) -> Result<(Memory, *mut u8)> {
        Memory::on_host(&self.context, len)
    }

    unsafe fn import_host(&self, start: *mut u8, len: u64) -> Result<Memory> {
        // SAFETY: the caller's promise.
        unsafe { Memory::register(&self.context, start, len) }
    }

    fn create_multicast(&self, len: u64, devices: usize) -> Result<OwnedFd> {
        // The descriptor keeps the object.
        Memory::multicast(&self.context, len, devices)?.export()
    }

    fn join_multicast(&self, object: OwnedFd, len: u64) -> Result<Memory> {
        let object = Memory::import(&self.context, object, len)?;
        object.add_device().map(|()| object)
    }

    fn bind_multicast(&self, object: &mut Memory, own: &Memory) -> Result<()> {
        object.bind(own)
    }

    fn address(memory: &Memory) -> u64 {
        memory.address
    }

    fn apply(&self, accesses: &[Access<'_, Memory>]) -> Result<()> {
        let _current = self.context.enter()?;
        lock(&self.host_ops).apply(&self.kernels.apply, accesses)
    }

    fn runner(&self, stream: Arc<CudaStream>, info: ChannelInfo<Self>) -> Result<Runner> {
        if stream.context() != self.context() {
            return invalid("the stream belongs to another CUDA context");
        }
        Runner::open(self, stream, &info)
    }

    fn launch(&self, runner: &mut Runner, launch: &Launch<'_, Memory>) -> Result<()> {
        runner.launch(launch)
    }

    fn copy(
        &self,
        runner: &mut Runner,
        to: (&Memory, u64),
        from: (&Memory, u64),
        len: u64,
    ) -> Result<()> {
        let [to, from] = [to, from].map(|(memory, offset)| memory.address + offset);
        let _current = self.context.enter()?;
        // SAFETY: the channel has checked the ranges, and keeps them.
        unsafe { call!(cuMemcpyDtoDAsync_v2(to, from, len as usize, runner.stream.cu_stream())) }
    }

    fn records(runner: &Runner) -> bool {
        runner.is_capturing().unwrap_or(false)
    }

    fn finish(&self, runner: &mut Runner) -> Result<()> {
        runner.finish()
    }

    fn close(&self) {
        self.context.is_closed.store(true, Ordering::Release);
    }
}

impl std::fmt::Debug for Cuda {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Cuda").field(self.description()).finish()
    }
}
