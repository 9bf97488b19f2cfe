//! Element types, by the names that NumPy and PyTorch give them.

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
