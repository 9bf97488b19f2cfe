//! Reductions, with the meanings that NumPy and PyTorch give the operators.

use crate::memory::Memory;
use crate::types::{dispatch, with_number};
use crate::wait::blocking;
use isomem::raw::agree_on_call;
use isomem::{DataType, Element, ReduceOp, Result, Team, bf16, f16};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

/// Who gets what of the result.
#[derive(Clone, Copy)]
pub enum Keep {
    All,
    Root(usize),
    Blocks,
}

pub fn reduce(
    py: Python<'_>,
    team: &Team,
    (source, target): (&Memory, &Memory),
    dtype: &str,
    op: &str,
    keep: Keep,
) -> PyResult<()> {
    let (data_type, op) = parse(dtype, op)?;
    blocking(py, || {
        if let ReduceOp::Min | ReduceOp::Max = op {
            dispatch!(dtype, T in ["float16" f16, "bfloat16" bf16, "float32" f32, "float64" f64] =>
                return extreme::<T>(team, source, target, op == ReduceOp::Max, keep), _ => ());
        }
        source.as_source_for::<u8, _>(target, Some(0), |source| {
            let buffers = (source, target.buffer());
            match keep {
                Keep::All => team.allreduce_bytes(buffers, data_type, op),
                Keep::Root(root) => team.reduce_bytes(buffers, data_type, op, root),
                Keep::Blocks => team.reduce_scatter_bytes(buffers, data_type, op),
            }
            .map(drop)
        })
    })
}

/// A minimum or a maximum in which a NaN wins, as checks for overflow expect. In the built-in ones it loses.
fn extreme<T: Element + PartialOrd>(
    team: &Team,
    source: &Memory,
    target: &Memory,
    is_max: bool,
    keep: Keep,
) -> Result<()> {
    // The members compare no closures.
    agree_on_call(team, if is_max { "a reduction with MAX" } else { "a reduction with MIN" })?;
    let choose = move |left: T, right: T| {
        let is_nan = left.partial_cmp(&left).is_none();
        if is_nan || if is_max { left >= right } else { left <= right } { left } else { right }
    };
    source.as_source_for::<T, _>(target, Some(0), |source| {
        let buffers = (source, target.buffer());
        match keep {
            Keep::All => team.allreduce(buffers, choose),
            Keep::Root(root) => team.reduce(buffers, choose, root),
            Keep::Blocks => team.reduce_scatter(buffers, choose),
        }
        .map(drop)
    })
}

/// What reduces elements of `dtype` with `op`.
fn parse(dtype: &str, op: &str) -> PyResult<(DataType, ReduceOp)> {
    let op = operator(op)?;
    // A sum of truth values must stay 0 or 1.
    match (dtype, op) {
        ("bool", ReduceOp::Sum) => Ok((DataType::U8, ReduceOp::Or)),
        ("bool", _) => Ok((DataType::U8, op)),
        _ => with_number!(dtype, T => Ok((<T as isomem::Number>::CODE, op)),
            _ => Err(PyTypeError::new_err(format!("elements of {dtype} cannot be reduced")))),
    }
}

pub fn operator(op: &str) -> PyResult<ReduceOp> {
    Ok(match op {
        "sum" => ReduceOp::Sum,
        "product" => ReduceOp::Product,
        "min" => ReduceOp::Min,
        "max" => ReduceOp::Max,
        "and" => ReduceOp::And,
        "or" => ReduceOp::Or,
        "xor" => ReduceOp::Xor,
        _ => {
            let known = "sum, product, min, max, and, or, xor";
            return Err(PyValueError::new_err(format!("the operator {op:?} is none of {known}")));
        }
    })
}
