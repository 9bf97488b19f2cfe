//! Blocking without the GIL, and turning errors into exceptions.

use isomem::{Error, Handle, Result};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use std::cell::Cell;
use std::time::Duration;

mod python {
    pyo3::import_exception!(isomem._errors, Error);
}

thread_local! {
    /// Whether this thread is inside [`blocking`], so that the interpreter is alive.
    static IS_BLOCKING: Cell<bool> = const { Cell::new(false) };
    /// What a signal handler has raised during this thread's wait.
    static RAISED: Cell<Option<PyErr>> = const { Cell::new(None) };
}

/// Runs `call` without the GIL. A signal handler that raises, as that of Ctrl-C does, ends its wait.
pub fn blocking<T: Send>(py: Python<'_>, call: impl FnOnce() -> Result<T> + Send) -> PyResult<T> {
    let outer = IS_BLOCKING.replace(true);
    let outcome = py.detach(call);
    IS_BLOCKING.set(outer);
    RAISED.take().map_or_else(|| outcome.map_err(exception), Err)
}

/// Runs Python's signal handlers, and returns whether one has raised.
pub fn is_interrupted() -> bool {
    // Python runs them on its main thread alone.
    if !IS_BLOCKING.get() || rustix::thread::gettid() != rustix::process::getpid() {
        return false;
    }
    let raised = RAISED.take().or_else(|| Python::attach(|py| py.check_signals().err()));
    let has_raised = raised.is_some();
    RAISED.set(raised);
    has_raised
}

pub fn exception(error: Error) -> PyErr {
    python::Error::new_err((error.to_string(), format!("{:?}", error.kind()), error.pe()))
}

pub fn duration(seconds: f64) -> PyResult<Duration> {
    Duration::try_from_secs_f64(seconds).map_err(|_| {
        PyValueError::new_err(format!("a timeout is a number of seconds from 0, and not {seconds}"))
    })
}

pub fn within<T: Send>(handle: Handle<T>, timeout: Option<Duration>) -> Result<T> {
    match timeout {
        Some(timeout) => handle.wait_timeout(timeout),
        None => handle.wait(),
    }
}
