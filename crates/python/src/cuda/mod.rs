//! CUDA devices, their regions and their channels, for `isomem.cuda`.
//!
//! A stream is a raw handle, which the package's Python code keeps alive for as long as it is used.

mod channel;
mod device;
mod dlpack;
mod region;

pub use channel::CudaChannel;
pub use device::CudaDevice;
pub use region::CudaRegion;

use isomem::gpu::Error;
use isomem::gpu::cuda::cudarc::driver::{CudaContext, CudaStream, result::ctx};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Gives the thread back the context that it had before `call`. The driver has been started.
///
/// cudarc leaves its own context current, which PyTorch would take for a change of the current device.
fn keeping_context<T>(call: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    let before = ctx::get_current()?;
    let outcome = call();
    // SAFETY: the context was current on this thread just now, and null stands for none.
    unsafe { ctx::set_current(before.unwrap_or_default())? };
    outcome
}

/// The stream of `handle`, which dropping the result does not destroy.
fn borrow_stream(context: &Arc<CudaContext>, handle: usize) -> Arc<CudaStream> {
    /// `CU_STREAM_LEGACY`, the other name of stream 0.
    const LEGACY: usize = 1;
    let handle = if handle == LEGACY { 0 } else { handle };
    // SAFETY: the package's promise.
    unsafe { context.wrap_borrowed_stream(std::ptr::with_exposed_provenance_mut(handle)) }
}

/// A forked child must not call this, since another thread may have held the lock at the fork.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
