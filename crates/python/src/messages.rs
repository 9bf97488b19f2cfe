//! Sends and receives that go on while Python does other things.

use crate::memory::Memory;
use crate::wait::{blocking, duration, exception, within};
use isomem::raw::Owned;
use isomem::{Envelope, Handle, Team};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

type Buffer = Owned<Py<PyAny>>;

enum Transfer {
    Send(Handle<Buffer>),
    Receive(Handle<(Buffer, Envelope)>),
}

/// A send or a receive under way.
#[pyclass(frozen, module = "isomem._native")]
pub struct Request {
    transfer: Mutex<Option<Transfer>>,
    timeout: Option<Duration>,
}

fn lend(data: &Memory, owner: Py<PyAny>) -> Buffer {
    // SAFETY: the package gives as `owner` the object that has the memory.
    unsafe { Owned::new(data.window(), owner) }
}

pub fn send(
    team: &Team,
    timeout: Option<Duration>,
    pe: usize,
    tag: u64,
    data: &Memory,
    owner: Py<PyAny>,
) -> PyResult<Option<Request>> {
    let mut handle = team.nonblocking().send(pe, tag, lend(data, owner));
    if handle.is_done() {
        return handle.wait().map(|_| None).map_err(exception);
    }
    Ok(Some(Request { transfer: Mutex::new(Some(Transfer::Send(handle))), timeout }))
}

pub fn post_receive(
    team: &Team,
    timeout: Option<Duration>,
    pe: Option<usize>,
    tag: Option<u64>,
    data: &Memory,
    owner: Py<PyAny>,
) -> Request {
    let handle = team.nonblocking().receive_into(pe, tag, lend(data, owner));
    Request { transfer: Mutex::new(Some(Transfer::Receive(handle))), timeout }
}

impl Request {
    fn transfer(&self) -> MutexGuard<'_, Option<Transfer>> {
        self.transfer.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[pymethods]
impl Request {
    /// Whether a wait would return at once. It is false while one is in progress, and after it.
    fn is_done(&self) -> bool {
        self.transfer().as_mut().is_some_and(|transfer| match transfer {
            Transfer::Send(handle) => handle.is_done(),
            Transfer::Receive(handle) => handle.is_done(),
        })
    }

    /// Waits, once. A receive gives its sender and its number of bytes.
    fn wait(&self, py: Python<'_>, seconds: Option<f64>) -> PyResult<Option<(usize, usize)>> {
        let timeout = seconds.map(duration).transpose()?.or(self.timeout);
        let transfer = self.transfer().take();
        // The buffer is dropped with the GIL, which frees its owner at once.
        match transfer.ok_or_else(|| PyRuntimeError::new_err("it has been waited for already"))? {
            Transfer::Send(handle) => blocking(py, || within(handle, timeout)).map(|_| None),
            Transfer::Receive(handle) => blocking(py, || within(handle, timeout))
                .map(|(_, envelope)| Some((envelope.from, envelope.len))),
        }
    }
}
