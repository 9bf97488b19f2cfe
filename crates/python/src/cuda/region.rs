//! Device regions, and their export to other libraries.

use super::dlpack::{self, DataType, Export};
use super::{borrow_stream, keeping_context, lock};
use crate::wait::{blocking, exception};
use isomem::gpu::Region;
use isomem::gpu::cuda::Cuda;
use isomem::gpu::cuda::cudarc::driver::{CudaContext, CudaStream, result::memcpy_dtoh_async};
use isomem_core::process::ForkGeneration;
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;
use std::sync::{Arc, Mutex, Weak};

/// A region, which Python's objects and other libraries' tensors share. Dropping it needs no interpreter.
pub(super) struct Allocation {
    pub(super) bytes: Region<u8, Cuda>,
    /// The streams of the open channels that have used it.
    streams: Mutex<Vec<Weak<CudaStream>>>,
    context: Arc<CudaContext>,
    made_in: ForkGeneration,
}

impl Allocation {
    pub(super) fn new(bytes: Region<u8, Cuda>, context: &Arc<CudaContext>) -> Arc<Self> {
        let (context, made_in) = (context.clone(), ForkGeneration::current());
        Arc::new(Self { bytes, streams: Mutex::default(), context, made_in })
    }

    pub(super) fn note_use_on(&self, stream: &Arc<CudaStream>) {
        let mut streams = lock(&self.streams);
        if !streams.iter().any(|known| known.as_ptr() == Arc::as_ptr(stream)) {
            streams.retain(|known| known.strong_count() > 0);
            streams.push(Arc::downgrade(stream));
        }
    }

    fn check_not_forked(&self) -> PyResult<()> {
        self.made_in.check().map_err(|error| exception(error.into()))
    }

    /// Has the stream of `handle` wait for what is queued on the channels that have used the region.
    ///
    /// The GIL keeps another thread from closing a channel and then destroying its stream meanwhile.
    fn order_before(&self, _gil: Python<'_>, handle: usize) -> PyResult<Arc<CudaStream>> {
        let consumer = borrow_stream(&self.context, handle);
        let streams: Vec<_> = lock(&self.streams).iter().filter_map(Weak::upgrade).collect();
        for stream in streams.iter().filter(|&stream| *stream != consumer) {
            keeping_context(|| Ok(consumer.join(stream)?))
                .map_err(|error| exception(error.into()))?;
        }
        Ok(consumer)
    }
}

/// Keeps a region alive.
#[pyclass(frozen, module = "isomem._native")]
pub struct CudaRegion(pub(super) Arc<Allocation>);

#[pymethods]
impl CudaRegion {
    #[getter]
    fn len(&self) -> usize {
        self.0.bytes.len()
    }

    #[getter]
    fn address(&self) -> u64 {
        self.0.bytes.address()
    }

    #[getter]
    fn multicast_address(&self) -> Option<u64> {
        self.0.bytes.multicast_address()
    }

    #[getter]
    fn table(&self) -> u64 {
        self.0.bytes.table()
    }

    #[getter]
    fn placement(&self) -> (bool, Vec<usize>, Option<String>, Option<String>) {
        let placement = self.0.bytes.placement().clone();
        let no_multicast = placement.multicast.err();
        (placement.in_host_memory, placement.through_proxy, placement.fallback, no_multicast)
    }

    fn peer_address(&self, pe: usize) -> Option<u64> {
        self.0.bytes.peer_address(pe)
    }

    /// A capsule of the elements at `offset`, which are ready for later work on `stream`, if there is one.
    fn export<'py>(
        &self,
        py: Python<'py>,
        offset: u64,
        shape: Vec<i64>,
        dtype: DataType,
        stream: Option<usize>,
        is_versioned: bool,
    ) -> PyResult<Bound<'py, PyCapsule>> {
        self.0.check_not_forked()?;
        if let Some(stream) = stream {
            self.0.order_before(py, stream)?;
        }
        let (address, owner) = (self.address() + offset, Box::new(self.0.clone()));
        let device = dlpack::Device::cuda(self.0.context.ordinal());
        Export { address, device, dtype, shape, is_copy: false, owner }.capsule(py, is_versioned)
    }

    /// Like `export`, for a copy of those `len` bytes in host memory. It waits for the default stream.
    fn export_to_host<'py>(
        &self,
        py: Python<'py>,
        offset: u64,
        len: usize,
        shape: Vec<i64>,
        dtype: DataType,
        is_versioned: bool,
    ) -> PyResult<Bound<'py, PyCapsule>> {
        self.0.check_not_forked()?;
        let stream = self.0.order_before(py, 0)?;
        // This type is aligned for every element.
        let (mut copy, words) = (Vec::<u128>::new(), len.div_ceil(size_of::<u128>()));
        copy.try_reserve_exact(words).map_err(|error| PyMemoryError::new_err(error.to_string()))?;
        copy.resize(words, 0);
        if len > 0 {
            let bytes = zerocopy::IntoBytes::as_mut_bytes(&mut copy[..]);
            let read = || {
                stream.context().bind_to_thread()?;
                // SAFETY: the package has checked the range, and the target outlasts the wait for the copy.
                unsafe {
                    memcpy_dtoh_async(
                        &mut bytes[..len],
                        self.address() + offset,
                        stream.cu_stream(),
                    )?
                };
                Ok(stream.synchronize()?)
            };
            blocking(py, || Ok(keeping_context(read)?))?;
        }
        let (address, device) = (copy.as_mut_ptr().expose_provenance() as u64, dlpack::Device::CPU);
        Export { address, device, dtype, shape, is_copy: true, owner: Box::new(copy) }
            .capsule(py, is_versioned)
    }
}
