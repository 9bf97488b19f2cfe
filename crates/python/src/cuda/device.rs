//! Opening a device, and allocating on it.

use super::region::Allocation;
use super::{CudaChannel, CudaRegion, borrow_stream, keeping_context, lock};
use crate::team::Team;
use crate::wait::{blocking, duration, exception};
use isomem::gpu::cuda::Cuda;
use isomem::gpu::{Device, Gpu, Options, Sharing};
use isomem_core::process::ForkGeneration;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

/// This PE's GPU, in its primary context.
#[pyclass(frozen, module = "isomem._native")]
pub struct CudaDevice {
    /// The regions by their addresses here, with those that Python has dropped since the last allocation.
    regions: Mutex<BTreeMap<u64, Arc<Allocation>>>,
    gpu: Gpu<Cuda>,
    made_in: ForkGeneration,
}

impl CudaDevice {
    /// Lets go of the regions that Python has dropped, so that the collective which follows may free them.
    ///
    /// PyTorch's users drop a tensor while its kernels are still queued, so this first waits for every stream.
    fn release_dropped(&self) -> isomem::Result<()> {
        self.made_in.check()?;
        let mut dropped: BTreeMap<_, _> =
            lock(&self.regions).extract_if(.., |_, it| Arc::strong_count(it) == 1).collect();
        let wait = || keeping_context(|| Ok(self.gpu.device().context().synchronize()?));
        // If the context is broken, the collective says so on every member.
        if !dropped.is_empty() && wait().is_err() {
            lock(&self.regions).append(&mut dropped);
        }
        Ok(())
    }
}

#[pymethods]
impl CudaDevice {
    #[new]
    fn open(
        py: Python<'_>,
        world: &Team,
        index: Option<usize>,
        sharing: &str,
        seconds: f64,
    ) -> PyResult<Self> {
        let world = world.world().ok_or_else(|| {
            PyTypeError::new_err("a device is opened on a world, and not on one of its teams")
        })?;
        let mut options = Options::default();
        options.timeout = duration(seconds)?;
        options.sharing = match sharing {
            "automatic" => Sharing::Automatic,
            "host" => Sharing::Host,
            "proxy" => Sharing::Proxy,
            _ => {
                let message = format!("the sharing {sharing:?} is none of automatic, host, proxy");
                return Err(PyValueError::new_err(message));
            }
        };
        let gpu = blocking(py, || {
            // This fails in a forked child, which must not reach the driver.
            world.barrier()?;
            let open = || index.map_or_else(|| Gpu::pick(world), Cuda::open);
            Gpu::with(world, Cuda::list().and_then(|_| keeping_context(open)), options)
        })?;
        Ok(Self { regions: Mutex::default(), gpu, made_in: ForkGeneration::current() })
    }

    #[getter]
    fn index(&self) -> usize {
        self.gpu.device().context().ordinal()
    }

    #[getter]
    fn name(&self) -> &str {
        &self.gpu.device().description().name
    }

    fn alloc(&self, py: Python<'_>, team: &Team, len: usize) -> PyResult<CudaRegion> {
        blocking(py, || {
            self.release_dropped()?;
            let bytes = self.gpu.alloc(team.team(), len)?;
            let allocation = Allocation::new(bytes, self.gpu.device().context());
            lock(&self.regions).insert(allocation.bytes.address(), allocation.clone());
            Ok(CudaRegion(allocation))
        })
    }

    fn reclaim(&self, py: Python<'_>, team: &Team) -> PyResult<()> {
        blocking(py, || self.release_dropped().and_then(|()| self.gpu.reclaim(team.team())))
    }

    /// The region that holds `len` bytes at `address`, and their offset in it.
    fn find(&self, address: u64, len: u64) -> PyResult<Option<(CudaRegion, u64)>> {
        self.made_in.check().map_err(|error| exception(error.into()))?;
        let regions = lock(&self.regions);
        let before = regions.range(..=address).next_back();
        Ok(before
            .filter(|&(start, it)| address.saturating_add(len) <= start + it.bytes.len() as u64)
            .map(|(start, it)| (CudaRegion(it.clone()), address - start)))
    }

    /// The channel keeps `owner`, which keeps the stream.
    fn channel(
        &self,
        py: Python<'_>,
        team: &Team,
        stream: usize,
        owner: Py<PyAny>,
        seconds: f64,
    ) -> PyResult<CudaChannel> {
        let timeout = duration(seconds)?;
        let channel = blocking(py, || {
            self.made_in.check()?;
            let stream = borrow_stream(self.gpu.device().context(), stream);
            self.gpu.channel_with_timeout(team.team(), stream, timeout)
        })?;
        Ok(CudaChannel::new(channel, owner))
    }
}
