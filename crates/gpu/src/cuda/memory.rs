//! Memory that kernels can address: the device's, a peer's, a multicast object's and the host's.

use super::context::Context;
use super::driver::{ask, call};
use super::physical::PhysicalDevice;
use super::sys::{
    CU_MEMHOSTALLOC_DEVICEMAP, CU_MEMHOSTREGISTER_DEVICEMAP, CU_MULTICAST_GRANULARITY_MINIMUM,
    CUmemAccess_flags, CUmemAccessDesc, CUmemAllocationGranularity_flags,
    CUmemAllocationHandleType, CUmemAllocationProp, CUmemAllocationType,
    CUmemGenericAllocationHandle, CUmemLocation, CUmemLocationType, CUmulticastObjectProp,
};
use crate::Result;
use crate::heap::lock;
use isomem_core::ErrorKind;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd, RawFd};
use std::sync::Arc;

const DESCRIPTOR: CUmemAllocationHandleType =
    CUmemAllocationHandleType::CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR;

/// A range that kernels can address. It records each step that has been taken, so that its drop also
/// cleans up after a failure.
pub struct Memory {
    context: Arc<Context>,
    pub(super) address: u64,
    /// Whether it is host memory that a region lies in.
    pub(super) is_imported_host: bool,
    len: usize,
    handle: Option<CUmemGenericAllocationHandle>,
    is_reserved: bool,
    is_mapped: bool,
    /// Whether this is a multicast object, to which the device's memory is bound.
    is_bound: bool,
    pinned: Option<Pinned>,
    registered: Option<Pinned>,
}

/// Page-locked host memory.
pub(super) struct Pinned {
    pub(super) start: *mut u8,
    len: usize,
}

// SAFETY: it only names the range, for calls that any thread may make.
unsafe impl Send for Pinned {}
// SAFETY: as above.
unsafe impl Sync for Pinned {}

impl Memory {
    fn new(context: &Arc<Context>, len: u64) -> Self {
        Self {
            context: context.clone(),
            address: 0,
            is_imported_host: false,
            len: (len.max(1) as usize).next_multiple_of(context.granularity),
            handle: None,
            is_reserved: false,
            is_mapped: false,
            is_bound: false,
            pinned: None,
            registered: None,
        }
    }

    /// Its contents are undefined.
    pub(super) fn on_device(context: &Arc<Context>, len: u64) -> Result<Self> {
        let (_current, mut memory) = (context.enter()?, Self::new(context, len));
        // SAFETY: it writes one handle.
        memory.handle =
            Some(unsafe { ask!(cuMemCreate(memory.len, &properties(context.physical), 0))? });
        memory.map().map(|()| memory)
    }

    /// A part of it, which owns nothing.
    pub(super) fn slice(&self, start: u64, len: u64) -> Self {
        let mut slice = Self::new(&self.context, len);
        (slice.address, slice.is_imported_host) = (self.address + start, self.is_imported_host);
        slice
    }

    pub(super) fn export(&self) -> Result<OwnedFd> {
        let (_current, mut fd): (_, RawFd) = (self.context.enter()?, -1);
        // SAFETY: for this type of handle the driver writes a new descriptor, which the caller has to close.
        unsafe {
            call!(cuMemExportToShareableHandle(
                (&raw mut fd).cast(),
                self.handle(),
                DESCRIPTOR,
                0
            ))?;
            Ok(OwnedFd::from_raw_fd(fd))
        }
    }

    /// A peer's allocation or a multicast object, with no address yet.
    pub(super) fn import(context: &Arc<Context>, exported: OwnedFd, len: u64) -> Result<Self> {
        let (_current, mut memory) = (context.enter()?, Self::new(context, len));
        // The descriptor is passed in the place of a pointer, and stays ours to close.
        let fd = std::ptr::without_provenance_mut(exported.as_raw_fd() as usize);
        // SAFETY: it writes one handle.
        memory.handle = Some(unsafe { ask!(cuMemImportFromShareableHandle(fd, DESCRIPTOR))? });
        Ok(memory)
    }

    /// Gives it an address, at which this device may read and write.
    pub(super) fn map(&mut self) -> Result<()> {
        let _current = self.context.enter()?;
        let access = CUmemAccessDesc {
            location: location(self.context.physical),
            flags: CUmemAccess_flags::CU_MEM_ACCESS_FLAGS_PROT_READWRITE,
        };
        // SAFETY: the range is a new reservation of our own.
        unsafe {
            self.address = ask!(cuMemAddressReserve(self.len, self.context.granularity, 0, 0))?;
            self.is_reserved = true;
            call!(cuMemMap(self.address, self.len, 0, self.handle(), 0))?;
            self.is_mapped = true;
            call!(cuMemSetAccess(self.address, self.len, &access, 1))
        }
    }

    pub(super) fn multicast(context: &Arc<Context>, len: u64, devices: usize) -> Result<Self> {
        let (_current, mut object) = (context.enter()?, Self::new(context, len));
        let properties = multicast_properties(object.len, devices);
        // SAFETY: it writes one handle.
        object.handle = Some(unsafe { ask!(cuMulticastCreate(&properties))? });
        Ok(object)
    }

    pub(super) fn add_device(&self) -> Result<()> {
        let _current = self.context.enter()?;
        // SAFETY: it takes only handles.
        unsafe { call!(cuMulticastAddDevice(self.handle(), self.context.physical.0)) }
    }

    /// Both this and mapping the object block until every device has been added.
    pub(super) fn bind(&mut self, own: &Self) -> Result<()> {
        let _current = self.context.enter()?;
        // SAFETY: it takes only handles.
        unsafe { call!(cuMulticastBindMem(self.handle(), 0, own.handle(), 0, self.len, 0))? };
        self.is_bound = true;
        self.map()
    }

    /// Zeroed host memory, and its host address.
    pub(super) fn on_host(context: &Arc<Context>, len: u64) -> Result<(Self, *mut u8)> {
        let (_current, mut memory) = (context.enter()?, Self::new(context, len));
        let page = rustix::param::page_size();
        // The driver does not say how it aligns, hence one page more.
        let len = (len as usize).next_multiple_of(page) + page;
        let spare = lock(&context.spare).extract_if(.., |spare| spare.len == len).next();
        // SAFETY: each call writes one address, and the range is ours alone.
        unsafe {
            let start = match spare {
                Some(Pinned { start, .. }) => start,
                None => ask!(cuMemHostAlloc(len, CU_MEMHOSTALLOC_DEVICEMAP))?.cast(),
            };
            memory.pinned = Some(Pinned { start, len });
            start.write_bytes(0, len);
            let skipped = start.addr().wrapping_neg() % page;
            memory.address = ask!(cuMemHostGetDevicePointer_v2(start.cast(), 0))? + skipped as u64;
            Ok((memory, start.add(skipped)))
        }
    }

    /// # Safety
    /// The range is whole pages that outlive the result.
    pub(super) unsafe fn register(
        context: &Arc<Context>,
        start: *mut u8,
        len: u64,
    ) -> Result<Self> {
        let (_current, mut memory) = (context.enter()?, Self::new(context, len));
        let len = len as usize;
        // SAFETY: the caller's promise.
        unsafe {
            call!(cuMemHostRegister_v2(start.cast(), len, CU_MEMHOSTREGISTER_DEVICEMAP))?;
            (memory.registered, memory.is_imported_host) = (Some(Pinned { start, len }), true);
            memory.address = ask!(cuMemHostGetDevicePointer_v2(start.cast(), 0))?;
        }
        Ok(memory)
    }

    fn handle(&self) -> CUmemGenericAllocationHandle {
        self.handle.expect("only device memory is exported, mapped or bound")
    }
}

impl Drop for Memory {
    fn drop(&mut self) {
        if let Some(pinned) = self.pinned.take() {
            return lock(&self.context.spare).push(pinned);
        }
        let _current = self.context.enter();
        if (self.is_mapped || self.registered.is_some()) && !self.context.settle() {
            // Kernels may still use it, so it stays, with its context.
            return std::mem::forget(self.context.clone());
        }
        // SAFETY: each call undoes a step that was taken. They fail only in a context that a kernel has broken.
        unsafe {
            if self.is_mapped {
                let _ = call!(cuMemUnmap(self.address, self.len));
            }
            if self.is_reserved {
                let _ = call!(cuMemAddressFree(self.address, self.len));
            }
            if self.is_bound {
                let _ =
                    call!(cuMulticastUnbind(self.handle(), self.context.physical.0, 0, self.len));
            }
            if let Some(handle) = self.handle {
                let _ = call!(cuMemRelease(handle));
            }
            if let Some(Pinned { start, .. }) = self.registered {
                let _ = call!(cuMemHostUnregister(start.cast()));
            }
        }
    }
}

/// The unit that suits allocations on `physical`, and their multicast objects.
pub(super) fn granularity(physical: PhysicalDevice, has_multicast: bool) -> Result<usize> {
    let advised = CUmemAllocationGranularity_flags::CU_MEM_ALLOC_GRANULARITY_RECOMMENDED;
    // The advised one is hundreds of MiB, which every small pool would then take.
    let least = CU_MULTICAST_GRANULARITY_MINIMUM;
    // SAFETY: each writes one integer.
    unsafe {
        let own = ask!(cuMemGetAllocationGranularity(&properties(physical), advised))?;
        let query = || ask!(cuMulticastGetGranularity(&multicast_properties(own, 2), least));
        match has_multicast.then(query) {
            Some(Ok(shared)) => Ok(own.max(shared)),
            Some(Err(error)) if error.kind() == ErrorKind::OutOfMemory => Err(error),
            // The machine has no working switch, so no PE on it gets an answer, and regions do without.
            _ => Ok(own),
        }
    }
}

fn location(physical: PhysicalDevice) -> CUmemLocation {
    let fields = [CUmemLocationType::CU_MEM_LOCATION_TYPE_DEVICE as i32, physical.0];
    // SAFETY: it is a type and an ordinal in every version. From CUDA 13.2 the ordinal lies in a union, so the
    // bindings have no name for it that all versions share.
    unsafe { std::mem::transmute::<[i32; 2], CUmemLocation>(fields) }
}

fn properties(physical: PhysicalDevice) -> CUmemAllocationProp {
    CUmemAllocationProp {
        type_: CUmemAllocationType::CU_MEM_ALLOCATION_TYPE_PINNED,
        requestedHandleTypes: DESCRIPTOR,
        location: location(physical),
        win32HandleMetaData: std::ptr::null_mut(),
        // SAFETY: the flags are integers.
        allocFlags: unsafe { std::mem::zeroed() },
    }
}

fn multicast_properties(size: usize, devices: usize) -> CUmulticastObjectProp {
    let handle_types = DESCRIPTOR.0.into();
    CUmulticastObjectProp { numDevices: devices as u32, size, handleTypes: handle_types, flags: 0 }
}
