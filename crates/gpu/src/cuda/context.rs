//! The caller's context, as any thread of this crate uses it.

use super::driver::{ask, call};
use super::memory::{Pinned, granularity};
use super::physical::PhysicalDevice;
use crate::backend::{Identity, PeerAccess};
use crate::{Description, Result};
use cudarc::driver::CudaContext;
use cudarc::driver::sys::{CUdevice_attribute, CUresult, CUstreamCaptureMode};
use std::marker::PhantomData;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

pub(super) struct Context {
    pub(super) raw: Arc<CudaContext>,
    pub(super) physical: PhysicalDevice,
    pub(super) description: Description,
    pub(super) architecture: u32,
    pub(super) multiprocessors: u32,
    pub(super) peers: Vec<(Identity, PeerAccess)>,
    /// What the length and the address of all device memory are multiples of.
    pub(super) granularity: usize,
    /// Pinned memory that is not in use. Freeing it would wait for every kernel, and one may be waiting for us.
    pub(super) spare: Mutex<Vec<Pinned>>,
    /// Whether the device has closed. Until then, memory is unmapped only after its users have waited for their work.
    pub(super) is_closed: AtomicBool,
}

impl Context {
    pub(super) fn new(raw: Arc<CudaContext>) -> Result<Self> {
        let (all, physical) = (PhysicalDevice::all()?, PhysicalDevice(raw.cu_device()));
        let description = physical.describe()?;
        physical.check(&description.name)?;
        let mut context = Self {
            architecture: physical.architecture()?,
            multiprocessors: physical
                .attribute(CUdevice_attribute::CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT)?,
            peers: physical.peers(&all)?,
            granularity: 0,
            spare: Mutex::default(),
            is_closed: AtomicBool::new(false),
            description,
            physical,
            raw,
        };
        let _current = context.enter()?;
        context.granularity = granularity(physical, context.description.has_multicast)?;
        Ok(context)
    }

    /// Whether memory may be unmapped, which need not wait for kernels. Once the device has closed, this waits for
    /// them: the PE has left, so it has nothing more to give a kernel that waits. The context is current.
    pub(super) fn settle(&self) -> bool {
        if !self.is_closed.load(Ordering::Acquire) {
            return true;
        }
        // SAFETY: it takes no argument.
        let waited = unsafe { super::sys::cuCtxSynchronize() };
        // After its other errors, the context runs nothing any more.
        waited != CUresult::CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED
    }

    /// Makes it this thread's context until the result is dropped.
    ///
    /// Meanwhile, a graph that the caller is capturing does not forbid this thread's calls on other streams.
    pub(super) fn enter(&self) -> Result<Current> {
        // SAFETY: `raw` keeps the context, and the driver writes one mode.
        unsafe {
            call!(cuCtxPushCurrent_v2(self.raw.cu_ctx()))?;
            let mode = CUstreamCaptureMode::CU_STREAM_CAPTURE_MODE_RELAXED;
            let mut current = Current { mode, thread: PhantomData };
            call!(cuThreadExchangeStreamCaptureMode(&mut current.mode))?;
            Ok(current)
        }
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        let _current = self.enter();
        for Pinned { start, .. } in crate::heap::lock(&self.spare).drain(..) {
            // SAFETY: it came from `cuMemHostAlloc`, and nothing uses it.
            let _ = unsafe { call!(cuMemFreeHost(start.cast())) };
        }
    }
}

/// Gives the thread back its own context and capture mode.
pub(super) struct Current {
    mode: CUstreamCaptureMode,
    thread: PhantomData<*const ()>,
}

impl Drop for Current {
    fn drop(&mut self) {
        // SAFETY: these undo what `enter` did on this thread.
        unsafe {
            let _ = call!(cuThreadExchangeStreamCaptureMode(&mut self.mode));
            let _ = ask!(cuCtxPopCurrent_v2());
        }
    }
}
