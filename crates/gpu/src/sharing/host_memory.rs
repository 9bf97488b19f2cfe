//! Parts that lie in host memory: a file that each member maps, and that its device imports.

use super::GRANULE;
use crate::{Device, Result};
use isomem_core::process::ForkGuard;
use rustix::fs::{FallocateFlags, MemfdFlags, fallocate, memfd_create};
use rustix::mm::{MapFlags, ProtFlags, mmap, munmap};
use std::os::fd::OwnedFd;

/// A file of `len` zeroed bytes, all of which are committed.
pub(super) fn new_file(len: u64) -> Result<OwnedFd> {
    let file = memfd_create("isomem-gpu", MemfdFlags::CLOEXEC)?;
    fallocate(&file, FallocateFlags::empty(), 0, len)?;
    Ok(file)
}

/// Why `device` cannot import such a file, if it cannot. Only trying tells: amdgpu has the extension for it, and yet
/// takes only anonymous memory.
pub(super) fn refusal<D: Device>(device: &D) -> Result<Option<String>> {
    let mapping = HostMapping::new(&new_file(GRANULE)?, GRANULE)?;
    // SAFETY: the import is dropped at once.
    let imported = unsafe { mapping.import(device) }.map(drop);
    Ok(imported.err().map(|error| error.to_string()))
}

pub(super) struct HostMapping {
    address: usize,
    len: usize,
    guard: Option<ForkGuard>,
}

impl HostMapping {
    /// `len` is a multiple of [`GRANULE`].
    pub(super) fn new(file: &OwnedFd, len: u64) -> Result<Self> {
        let (len, access) = (len as usize, ProtFlags::READ | ProtFlags::WRITE);
        // SAFETY: the kernel picks an unused range.
        let start = unsafe { mmap(std::ptr::null_mut(), len, access, MapFlags::SHARED, file, 0)? };
        // SAFETY: the guard is dropped before the range is unmapped, and only the device accesses the range.
        let guard = Some(unsafe { ForkGuard::mapping(start.cast(), len, None) });
        Ok(Self { address: start.expose_provenance(), len, guard })
    }

    /// # Safety
    /// The result is dropped before the mapping is.
    pub(super) unsafe fn import<D: Device>(&self, device: &D) -> Result<D::Memory> {
        let start = std::ptr::with_exposed_provenance_mut(self.address);
        // SAFETY: the range is a shared mapping of whole granules, and the caller keeps it.
        unsafe { device.import_host(start, self.len as u64) }
    }
}

impl Drop for HostMapping {
    fn drop(&mut self) {
        self.guard = None;
        // SAFETY: the range is ours, and the device's import of it has been dropped.
        let _ = unsafe { munmap(std::ptr::without_provenance_mut(self.address), self.len) };
    }
}
