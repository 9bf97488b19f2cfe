//! Memory that the host shares with a device.

use crate::error::{Error, ErrorKind, Result};
use isomem_core::Window;
use isomem_core::process::ForkGuard;
use rustix::mm::{MapFlags, ProtFlags, mmap, mmap_anonymous};
use std::any::Any;
use std::fs::File;
use std::ptr::null_mut;
use std::sync::Arc;

/// A range of memory that a device can reach, as this process maps it. It becomes a ring or a buffer.
///
/// A forked child has no access to what [`anonymous`](Self::anonymous) and [`map`](Self::map) have mapped.
#[derive(Debug)]
pub struct DeviceMemory {
    start: *mut u8,
    len: usize,
    /// What keeps it mapped.
    owner: Option<Arc<dyn Any + Send + Sync>>,
}

// SAFETY: the memory belongs to the process, and is accessed only through atomics or only through `racy`.
unsafe impl Send for DeviceMemory {}
// SAFETY: as above.
unsafe impl Sync for DeviceMemory {}

struct Mapping {
    address: usize,
    len: usize,
    /// A forked child has no access, so it cannot write commands into the PE's ring.
    fork_guard: Option<ForkGuard>,
}

impl Drop for Mapping {
    fn drop(&mut self) {
        self.fork_guard = None;
        // A NIC's library that caches registrations hears only of the calls that go through libc.
        // SAFETY: the range is ours, and the last part of it has just been dropped.
        unsafe { libc::munmap(std::ptr::without_provenance_mut(self.address), self.len) };
    }
}

const ACCESS: ProtFlags = ProtFlags::READ.union(ProtFlags::WRITE);

impl DeviceMemory {
    /// New zeroed memory, for a device that is a thread or that can import host memory.
    pub fn anonymous(len: usize) -> Result<Self> {
        // SAFETY: the kernel picks an unused range.
        Self::own(unsafe { mmap_anonymous(null_mut(), len, ACCESS, MapFlags::SHARED) }, len)
    }

    /// All of `file`, such as a PCI resource or the file behind a virtual machine's RAM.
    ///
    /// # Safety
    /// The file does not shrink, and this process reaches its bytes in no other way.
    pub unsafe fn map(file: &File) -> Result<Self> {
        let len = file.metadata()?.len() as usize;
        // SAFETY: the kernel picks an unused range.
        Self::own(unsafe { mmap(null_mut(), len, ACCESS, MapFlags::SHARED, file, 0) }, len)
    }

    /// Memory that the caller has mapped.
    ///
    /// # Safety
    /// It stays mapped for reads and writes until the ring that gets it has closed and been dropped. Meanwhile this
    /// process reaches it in no other way.
    pub unsafe fn from_raw(start: *mut u8, len: usize) -> Self {
        Self { start, len, owner: None }
    }

    /// # Safety
    /// As for [`from_raw`](Self::from_raw), but `owner` keeps the memory mapped.
    #[cfg(feature = "gpu")]
    pub(crate) unsafe fn kept_by(
        owner: Arc<dyn Any + Send + Sync>,
        (start, len): (*mut u8, usize),
    ) -> Self {
        Self { start, len, owner: Some(owner) }
    }

    fn own(start: rustix::io::Result<*mut std::ffi::c_void>, len: usize) -> Result<Self> {
        let failed = |cause| {
            Error::new(
                ErrorKind::System,
                format_args!("cannot map {len} bytes of device memory: {cause}"),
            )
        };
        let start = start.map_err(failed)?;
        // SAFETY: the mapping outlives the guard. Only a client of the ring accesses it, and a child is none.
        let fork_guard = Some(unsafe { ForkGuard::mapping(start.cast(), len, None) });
        let owner = Arc::new(Mapping { address: start.addr(), len, fork_guard });
        Ok(Self { start: start.cast(), len, owner: Some(owner) })
    }

    /// Cuts off the first `len` bytes and returns them.
    pub fn take(&mut self, len: usize) -> Result<Self> {
        let too_long = || {
            Error::new(
                ErrorKind::OutOfBounds,
                format_args!("cannot take {len} of {} bytes of device memory", self.len),
            )
        };
        let (start, rest) = (self.start, self.len.checked_sub(len).ok_or_else(too_long)?);
        (self.start, self.len) = (start.wrapping_add(len), rest);
        Ok(Self { start, len, owner: self.owner.clone() })
    }

    /// The address of the first byte in this process.
    pub fn as_ptr(&self) -> *mut u8 {
        self.start
    }

    /// The length in bytes.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether the length is zero.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// For memory that is a buffer.
    pub(super) fn window(&self) -> Window<'_> {
        // SAFETY: the range is mapped while `self` lives, and no other value has any of it.
        unsafe { Window::from_raw(self.start, self.len) }
    }
}
