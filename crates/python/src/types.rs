//! Element types and operators, by the names that NumPy and PyTorch give them.

use isomem::{DataType, ReduceOp};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

/// Evaluates `$body` with `$T` as the Rust type of `$name`, or `$other` if the list lacks it.
macro_rules! dispatch {
    ($name:expr, $T:ident in [$($text:literal $ty:ty),*] => $body:expr, _ => $other:expr) => {
        match $name {
            $($text => {
                type $T = $ty;
                $body
            })*
            _ => $other,
        }
    };
}

macro_rules! with_integer {
    ($name:expr, $T:ident => $body:expr, _ => $other:expr) => {
        $crate::types::dispatch!($name, $T in [
            "uint8" u8, "int8" i8, "uint16" u16, "int16" i16, "uint32" u32, "int32" i32, "uint64" u64, "int64" i64
        ] => $body, _ => $other)
    };
}

macro_rules! with_atomic {
    ($name:expr, $T:ident => $body:expr, _ => $other:expr) => {
        $crate::types::dispatch!($name, $T in ["float32" f32, "float64" f64] => $body,
            _ => $crate::types::with_integer!($name, $T => $body, _ => $other))
    };
}

macro_rules! with_number {
    ($name:expr, $T:ident => $body:expr, _ => $other:expr) => {
        $crate::types::dispatch!($name, $T in [
            "float16" isomem::f16, "bfloat16" isomem::bf16, "complex64" isomem::Complex32, "complex128" isomem::Complex64
        ] => $body, _ => $crate::types::with_atomic!($name, $T => $body, _ => $other))
    };
}

pub(crate) use {dispatch, with_atomic, with_integer, with_number};

/// What reduces elements of `dtype` with `op`.
pub fn reduction(dtype: &str, op: &str) -> PyResult<(DataType, ReduceOp)> {
    let op = match op {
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
    };
    // A sum of truth values must stay 0 or 1.
    match (dtype, op) {
        ("bool", ReduceOp::Sum) => Ok((DataType::U8, ReduceOp::Or)),
        ("bool", _) => Ok((DataType::U8, op)),
        _ => with_number!(dtype, T => Ok((<T as isomem::Number>::CODE, op)),
            _ => Err(PyTypeError::new_err(format!("elements of {dtype} cannot be reduced")))),
    }
}
