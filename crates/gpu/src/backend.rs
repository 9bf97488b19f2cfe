//! The seam between the host API and a GPU driver.

use crate::launch::Launch;
use crate::status::Status;
use crate::{Error, ProxyLink, Result};
use isomem_core::{Bytes, ErrorKind, Update, Window};
use std::os::fd::OwnedFd;
use std::sync::Arc;
use std::time::Duration;

/// An open GPU of one backend. Only this crate implements it.
pub trait Device: Backend {
    /// Where the caller's work is ordered: a Vulkan queue or a CUDA stream.
    type Queue: Clone + Send + Sync;

    /// The backend's name, in lower case.
    const BACKEND: &'static str;

    /// The devices that could be opened. An error says what is missing, and the list is never empty.
    fn list() -> Result<Vec<Description>>;

    /// Opens the device at `index` of [`list`](Self::list).
    fn open(index: usize) -> Result<Self>;

    /// What the device is.
    fn description(&self) -> &Description;

    /// A queue for callers who bring none.
    fn queue(&self) -> Self::Queue;
}

/// What a device is.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Description {
    /// The driver's name for it.
    pub name: String,
    /// False for a driver that runs on the CPU.
    pub is_hardware: bool,
    /// Whether it is a GPU that is built into the CPU, or shares the CPU's memory.
    pub is_integrated: bool,
    /// The bytes of its own memory.
    pub memory: u64,
    /// Whether it can write to several devices, and reduce from them, with one instruction.
    pub has_multicast: bool,
    /// Whether it can work with [`Sharing::Host`](crate::Sharing::Host).
    pub imports_host_memory: bool,
    pub(crate) identity: Identity,
}

impl Description {
    /// The numbers of those `devices` that PEs take by default: the discrete GPUs, or else the integrated ones, or else
    /// the software drivers.
    pub fn preferred(devices: &[Self]) -> Vec<usize> {
        let rank = |device: &Self| (device.is_hardware, !device.is_integrated);
        let best = devices.iter().map(rank).max();
        (0..devices.len()).filter(|&index| Some(rank(&devices[index])) == best).collect()
    }
}

/// Equal for one device under one driver, whichever process asks.
pub type Identity = [u8; 32];

/// What this device can do with the memory of one on the same machine.
#[derive(Clone, Copy)]
pub struct PeerAccess {
    /// Whether it can [`import`](Backend::import) it.
    pub imports: bool,
    /// Whether its atomics there are atomic with that device's own.
    pub atomics: bool,
}

/// What a backend's kernels need of each channel. The lengths are in bytes, and all of it starts zeroed.
#[derive(Clone, Copy)]
pub struct ChannelSizes {
    /// Symmetric device memory for signal pads.
    pub pads: u64,
    /// Symmetric device memory for the built-in collectives.
    pub scratch: u64,
    /// Device memory that only this PE uses: epochs, ring tickets, saved progress.
    pub state: u64,
    /// Host memory through which data goes to and from the proxy.
    pub staging: u64,
    pub ring_slots: u32,
    pub ring_cells: u32,
}

/// One of the host's ops on device memory, already checked against its bounds and alignment.
pub struct Access<'a, M> {
    pub memory: &'a M,
    pub offset: u64,
    pub action: Action<'a>,
}

#[derive(Clone, Copy)]
pub enum Action<'a> {
    Write(Bytes<'a>),
    Read(Window<'a>),
    /// Releases what came before it. The previous value goes to the window, unless that is empty.
    Update(Update, Window<'a>),
}

/// What a backend needs to know of a channel to launch its kernels.
pub struct ChannelInfo<D: Device> {
    /// The device address of its [`ChannelTable`](crate::layout::ChannelTable).
    pub table: u64,
    pub pe: usize,
    pub pes: usize,
    /// Whether every member maps the pads and the scratch space of every other.
    pub all_mapped: bool,
    /// By member, the first of those that it maps. The members of one machine have the same, unless they use the proxy.
    pub machine_of: Vec<u32>,
    /// How many members have this PE's device, itself included.
    pub on_this_device: u32,
    /// The device address of this PE's state.
    pub state: u64,
    /// Whether this device reaches every member's memory by itself, atomics included.
    pub all_direct: bool,
    /// The device addresses of this PE's scratch space, and of the staging memory or 0.
    pub scratch: u64,
    pub staging: u64,
    pub timeout: Duration,
    pub status: Arc<Status<D>>,
    pub proxy: Option<Arc<ProxyLink>>,
}

/// What a driver does for the host API. Any thread may call it.
///
/// # Safety
/// Memory has at least the length that was asked for, and [`apply`](Self::apply) is done with the caller's buffers
/// when it returns, even with an error.
pub unsafe trait Backend: Send + Sync + Sized + 'static {
    /// A range that kernels can address. It keeps alive what its drop needs.
    type Memory: Send + Sync;
    /// A queue, and whatever one channel's launches on it need.
    type Runner: Send;

    /// What two devices need to share memory, for an error's message.
    const SHARING_NEEDS: &'static str = "peer access";

    /// Whether kernels work on a copy of the ring, which the runner keeps in step with the proxy's. Such a runner
    /// sees each kernel end, so it also tells the proxy when to stay awake.
    const MIRRORS_RING: bool = false;

    fn needs(pes: usize) -> ChannelSizes;

    fn peer_access(&self, peer: &Identity) -> PeerAccess;

    /// Zeroed device memory, at a multiple of 256 bytes.
    fn allocate(&self, len: u64) -> Result<Self::Memory>;

    /// `len` bytes of `memory` from `start`, as memory of their own. It is never exported, bound or sliced again.
    ///
    /// # Safety
    /// The range is not empty, lies in `memory` and is made of whole 4 KiB. `memory` outlives the result.
    unsafe fn slice(&self, memory: &Self::Memory, start: u64, len: u64) -> Result<Self::Memory>;

    /// Zeroes `memory`, which is `len` bytes long, and blocks until every device can see that.
    fn clear(&self, memory: &Self::Memory, len: u64) -> Result<()>;

    fn export(&self, memory: &Self::Memory) -> Result<OwnedFd>;

    /// Maps what a peer exported after it allocated `len` bytes. It outlives that peer.
    fn import(&self, exported: OwnedFd, len: u64) -> Result<Self::Memory>;

    /// Zeroed host memory that is coherent with running kernels, and its page-aligned host address.
    fn allocate_host(&self, len: u64) -> Result<(Self::Memory, *mut u8)>;

    /// Maps host memory for kernels, if the description says that it can.
    ///
    /// # Safety
    /// The range is whole pages of a shared mapping that outlives the result, and `len` is a multiple of 64 KiB.
    unsafe fn import_host(&self, _start: *mut u8, _len: u64) -> Result<Self::Memory> {
        Err(lacks("host memory import"))
    }

    /// Makes a multicast object for allocations of `len` bytes on that many `devices`.
    fn create_multicast(&self, _len: u64, _devices: usize) -> Result<OwnedFd> {
        Err(lacks("multicast"))
    }

    /// Adds this device to a multicast object. It has no address yet.
    fn join_multicast(&self, _object: OwnedFd, _len: u64) -> Result<Self::Memory> {
        Err(lacks("multicast"))
    }

    /// Once every device has joined, binds `own` to the object and maps that. The object is dropped first.
    fn bind_multicast(&self, _object: &mut Self::Memory, _own: &Self::Memory) -> Result<()> {
        Err(lacks("multicast"))
    }

    fn address(memory: &Self::Memory) -> u64;

    /// Carries out `accesses` in order, and blocks until every device can see them. A kernel of the caller's may
    /// be waiting for them meanwhile.
    fn apply(&self, accesses: &[Access<'_, Self::Memory>]) -> Result<()>;

    fn runner(&self, queue: Self::Queue, info: ChannelInfo<Self>) -> Result<Self::Runner>
    where
        Self: Device;

    /// Orders a built-in kernel on the queue. What the kernel finds wrong goes to the status.
    fn launch(&self, runner: &mut Self::Runner, launch: &Launch<'_, Self::Memory>) -> Result<()>;

    /// Orders the driver's own copy on the queue. Each side is memory and an offset. The ranges are checked, apart
    /// and not empty.
    fn copy(
        &self,
        runner: &mut Self::Runner,
        to: (&Self::Memory, u64),
        from: (&Self::Memory, u64),
        len: u64,
    ) -> Result<()>;

    /// Whether the queue is recording its work, to run it later and any number of times.
    fn records(_runner: &Self::Runner) -> bool {
        false
    }

    /// Blocks until all that is on the queue has ended.
    fn finish(&self, runner: &mut Self::Runner) -> Result<()>;

    /// Tells it that the memory which is dropped from now on has not been reclaimed, so queued work may still use it.
    fn close(&self) {}
}

fn lacks(feature: &str) -> Error {
    Error::new(ErrorKind::Unsupported, format_args!("the device has no {feature}"))
}
