//! Puts, gets, atomics and waits on symmetric arrays. PEs are numbered in the team that allocated the array.

use crate::memory::Memory;
use crate::types::{with_atomic, with_integer};
use crate::wait::{blocking, duration, exception, within};
use isomem::{At, Compare, Element, Signal};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

/// The address here of the same bytes on `pe`, if loads and stores reach them.
#[pyfunction]
pub fn locate(part: Memory, pe: usize) -> PyResult<Option<usize>> {
    Ok(part.view()?.direct_ptr(pe).map(|start| start.expose_provenance()))
}

/// `signal` is a word, a value, and whether that is added or stored.
#[pyfunction]
pub fn put(
    py: Python<'_>,
    target: Memory,
    source: Memory,
    pe: usize,
    signal: Option<(Memory, u64, bool)>,
    waits: bool,
) -> PyResult<()> {
    let span = target.view()?.on(pe);
    let signal = match &signal {
        Some((at, value, true)) => Some((word(at, pe)?, Signal::Add(*value))),
        Some((at, value, false)) => Some((word(at, pe)?, Signal::Set(*value))),
        None => None,
    };
    blocking(py, || {
        let handle = source.as_source_for(&target, None, |source| match signal {
            Some((word, signal)) => span.put_signal(source, word, signal),
            None => span.put(source),
        })?;
        if waits { handle.wait() } else { Ok(()) }
    })
}

#[pyfunction]
pub fn get(py: Python<'_>, source: Memory, target: Memory, pe: usize) -> PyResult<()> {
    let span = source.view()?.on(pe);
    blocking(py, || span.get_into(isomem::raw::Buffer::private(target.window())))
}

fn word<T: Element>(at: &Memory, pe: usize) -> PyResult<At<'_, T>> {
    Ok(at.view()?.cast().map_err(exception)?.at(pe, 0))
}

fn no_atomic(op: &str, dtype: &str) -> PyErr {
    PyTypeError::new_err(format!("elements of {dtype} have no atomic {op}"))
}

/// Applies `op`, and returns the previous value.
#[pyfunction]
pub fn atomic<'py>(
    at: Memory,
    dtype: &str,
    pe: usize,
    op: &str,
    operand: Bound<'py, PyAny>,
    expected: Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyAny>> {
    let py = operand.py();
    if let "and" | "or" | "xor" = op {
        return with_integer!(dtype, T => {
            let (word, operand) = (word::<T>(&at, pe)?, operand.extract()?);
            blocking(py, || match op {
                "and" => word.fetch_and(operand).wait(),
                "or" => word.fetch_or(operand).wait(),
                _ => word.fetch_xor(operand).wait(),
            })?.into_bound_py_any(py)
        }, _ => Err(no_atomic(op, dtype)));
    }
    with_atomic!(dtype, T => {
        let (word, operand, expected) = (word::<T>(&at, pe)?, operand.extract()?, expected.extract()?);
        let previous = blocking(py, || Ok(Some(match op {
            "load" => word.load().wait()?,
            "swap" => word.swap(operand).wait()?,
            "add" => word.fetch_add(operand).wait()?,
            "min" => word.fetch_min(operand).wait()?,
            "max" => word.fetch_max(operand).wait()?,
            "compare_exchange" => word.compare_exchange(expected, operand).wait()?.unwrap_or_else(|seen| seen),
            _ => return Ok(None),
        })))?;
        previous.ok_or_else(|| no_atomic(op, dtype))?.into_bound_py_any(py)
    }, _ => Err(no_atomic(op, dtype)))
}

/// Waits until this PE's word compares so with `value`, and returns it.
#[pyfunction]
pub fn wait_until<'py>(
    at: Memory,
    dtype: &str,
    compare: &str,
    value: Bound<'py, PyAny>,
    seconds: Option<f64>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, timeout) = (value.py(), seconds.map(duration).transpose()?);
    let compare = comparison(compare)?;
    with_atomic!(dtype, T => {
        let (word, value) = (at.view()?.cast::<T>().map_err(exception)?.mine().at(0), value.extract()?);
        blocking(py, || within(word.until(compare, value), timeout))?.into_bound_py_any(py)
    }, _ => Err(no_atomic("wait", dtype)))
}

pub fn comparison(compare: &str) -> PyResult<Compare> {
    Ok(match compare {
        "==" => Compare::Eq,
        "!=" => Compare::Ne,
        ">" => Compare::Gt,
        ">=" => Compare::Ge,
        "<" => Compare::Lt,
        "<=" => Compare::Le,
        _ => {
            return Err(PyValueError::new_err(format!(
                "{compare:?} is no comparison, such as \">=\""
            )));
        }
    })
}
