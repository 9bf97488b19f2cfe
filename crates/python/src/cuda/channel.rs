//! A team's calls on one stream.

use super::{CudaRegion, lock};
use crate::one_sided::comparison;
use crate::types::dispatch;
use crate::wait::blocking;
use isomem::gpu::cuda::Cuda;
use isomem::gpu::{Channel, Error, Reducible, Reduction};
use isomem::{And, Complex64, Element, ErrorKind, Max, Min, Or, Product, Signal, Sum, Xor};
use isomem::{bf16, f16};
use isomem_core::process::ForkGeneration;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use std::sync::Mutex;

/// Elements of a region: the number of the first, and of the one after the last.
#[derive(FromPyObject)]
pub struct Part(Py<CudaRegion>, usize, usize);

/// Binds each name of a [`Part`] to a view of it as elements of `$T`, for a call on `$channel`.
macro_rules! views {
    ($channel:ident, $T:ty: $($part:ident),*) => {$(
        let Part(region, start, end) = $part;
        region.get().0.note_use_on($channel.stream());
        let region = region.get().0.bytes.cast::<$T>();
        let $part = region.slice(*start..*end)?;
    )*};
}

/// Runs a call that only moves elements, with `$T` as a type of their size.
macro_rules! moving {
    ($self:ident, $py:expr, $size:expr, |$channel:ident, $($part:ident),*| $call:expr) => {
        dispatch!($size, T in [1 u8, 2 u16, 4 u32, 8 u64, 16 Complex64] => $self.run($py, |$channel| {
            $(let $part = &$part;)*
            views!($channel, T: $($part),*);
            $call
        }), _ => Err(PyTypeError::new_err(format!("no element has {} bytes", $size))))
    };
}

#[pyclass(frozen, module = "isomem._native")]
pub struct CudaChannel {
    /// The channel, and what keeps its stream. It is locked only without the GIL, since a call may block.
    open: Mutex<Option<(Channel<Cuda>, Py<PyAny>)>>,
    #[pyo3(get)]
    table: u64,
    made_in: ForkGeneration,
}

impl CudaChannel {
    pub(super) fn new(channel: Channel<Cuda>, stream_owner: Py<PyAny>) -> Self {
        let (table, made_in) = (channel.table(), ForkGeneration::current());
        Self { open: Mutex::new(Some((channel, stream_owner))), table, made_in }
    }

    fn run(
        &self,
        py: Python<'_>,
        call: impl FnOnce(&mut Channel<Cuda>) -> Result<(), Error> + Send,
    ) -> PyResult<()> {
        blocking(py, || {
            self.made_in.check()?;
            match &mut *lock(&self.open) {
                Some((channel, _)) => Ok(call(channel)?),
                None => {
                    Err(isomem::Error::new(ErrorKind::InvalidArgument, "the channel is closed"))
                }
            }
        })
    }

    fn reduce_as<T: Element + Reducible<Cuda>>(
        &self,
        py: Python<'_>,
        (source, target): (&Part, &Part),
        operator: impl Reduction<T> + Send,
        scatters: bool,
    ) -> PyResult<()> {
        self.run(py, |channel| {
            views!(channel, T: source, target);
            if scatters {
                channel.reduce_scatter(source, target, operator)
            } else {
                channel.allreduce(source, target, operator)
            }
        })
    }
}

#[pymethods]
impl CudaChannel {
    fn finish(&self, py: Python<'_>) -> PyResult<()> {
        self.run(py, |channel| channel.finish())
    }

    /// Finishes the channel and drops it, unless that has been done.
    fn close(&self, py: Python<'_>) -> PyResult<()> {
        let mut stream_owner = None;
        blocking(py, || {
            self.made_in.check()?;
            let Some((mut channel, owner)) = lock(&self.open).take() else { return Ok(()) };
            stream_owner = Some(owner);
            Ok(channel.finish()?)
        })
    }

    fn set_max_blocks(&self, py: Python<'_>, blocks: u32) -> PyResult<()> {
        self.run(py, |channel| channel.set_max_blocks(blocks))
    }

    fn refuse_collective(&self, py: Python<'_>) -> PyResult<()> {
        self.run(py, |channel| {
            channel.refuse_collective();
            Ok(())
        })
    }

    fn barrier(&self, py: Python<'_>) -> PyResult<()> {
        self.run(py, Channel::barrier)
    }

    fn broadcast(&self, py: Python<'_>, data: Part, size: usize, root: usize) -> PyResult<()> {
        moving!(self, py, size, |channel, data| channel.broadcast(data, root))
    }

    fn all_gather(&self, py: Python<'_>, from: Part, to: Part, size: usize) -> PyResult<()> {
        moving!(self, py, size, |channel, from, to| channel.all_gather(from, to))
    }

    fn all_to_all(&self, py: Python<'_>, from: Part, to: Part, size: usize) -> PyResult<()> {
        moving!(self, py, size, |channel, from, to| channel.all_to_all(from, to))
    }

    /// An allreduce, or a reduce-scatter.
    fn reduce(
        &self,
        py: Python<'_>,
        source: Part,
        target: Part,
        dtype: &str,
        op: &str,
        scatters: bool,
    ) -> PyResult<()> {
        let parts = (&source, &target);
        macro_rules! reduce_with {
            ($($name:literal $operator:ident),*) => {
                match op {
                    $($name => return self.reduce_as::<T>(py, parts, $operator, scatters),)*
                    _ => (),
                }
            };
        }
        dispatch!(dtype, T in ["int32" i32, "uint32" u32, "int64" i64, "uint64" u64] => reduce_with!(
            "sum" Sum, "product" Product, "min" Min, "max" Max, "and" And, "or" Or, "xor" Xor
        ), _ => ());
        dispatch!(dtype, T in ["float16" f16, "bfloat16" bf16, "float32" f32, "float64" f64] =>
            reduce_with!("sum" Sum, "product" Product, "min" Min, "max" Max), _ => ());
        crate::reduction::operator(op)?;
        Err(PyTypeError::new_err(format!("a device has no {op:?} reduction of {dtype}")))
    }

    fn put(&self, py: Python<'_>, to: Part, from: Part, size: usize, pe: usize) -> PyResult<()> {
        moving!(self, py, size, |channel, to, from| channel.put(pe, to, from))
    }

    fn get(&self, py: Python<'_>, from: Part, to: Part, size: usize, pe: usize) -> PyResult<()> {
        moving!(self, py, size, |channel, from, to| channel.get(pe, from, to))
    }

    fn signal(&self, py: Python<'_>, word: Part, pe: usize, value: u64, add: bool) -> PyResult<()> {
        let (word, signal) = (&word, if add { Signal::Add(value) } else { Signal::Set(value) });
        self.run(py, |channel| {
            views!(channel, u64: word);
            channel.signal(pe, word, signal)
        })
    }

    fn wait_until(&self, py: Python<'_>, word: Part, compare: &str, value: u64) -> PyResult<()> {
        let (word, compare) = (&word, comparison(compare)?);
        self.run(py, |channel| {
            views!(channel, u64: word);
            channel.wait_until(word, compare, value)
        })
    }
}

impl Drop for CudaChannel {
    fn drop(&mut self) {
        let open = self.open.get_mut().map_or_else(|it| it.into_inner().take(), Option::take);
        if let Some((channel, _stream_owner)) = open {
            // This waits for the stream, and the stream may be waiting for another thread of Python's.
            Python::try_attach(|py| py.detach(|| drop(channel)));
        }
    }
}
