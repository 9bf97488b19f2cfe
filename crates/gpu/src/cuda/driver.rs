//! Calls into the driver, and their errors.

use crate::{Error, Result};
use cudarc::driver::DriverError;
use cudarc::driver::sys::CUresult;
use isomem_core::ErrorKind;

/// Calls a function of the driver. An error names it.
macro_rules! call {
    ($function:ident($($argument:expr),* $(,)?)) => {
        $crate::cuda::sys::$function($($argument),*)
            .result()
            .map_err($crate::cuda::driver::failed(stringify!($function)))
    };
}

/// Like [`call`], for a function whose first parameter gets the result.
macro_rules! ask {
    ($function:ident($($argument:expr),* $(,)?)) => {{
        let mut answer = std::mem::zeroed();
        $crate::cuda::driver::call!($function(&raw mut answer, $($argument),*)).map(|()| answer)
    }};
}

/// Whether the library behind cudarc's `driver` or `nvrtc` is there. Without it, any call would panic.
macro_rules! is_present {
    ($library:ident) => {{
        // cudarc has a function of this name only if it loads libraries at run time, and the import below then hides
        // this one. Otherwise the program is linked to the library.
        #[allow(dead_code)]
        unsafe fn is_culib_present() -> bool {
            true
        }
        {
            #[allow(unused_imports)]
            use cudarc::$library::sys::*;
            is_culib_present()
        }
    }};
}

pub(super) use {ask, call, is_present};

/// Explains the failure of `what`.
pub(super) fn failed(what: &'static str) -> impl FnOnce(DriverError) -> Error {
    move |cause| {
        let (kind, what) = match cause.0 {
            CUresult::CUDA_ERROR_OUT_OF_MEMORY => (ErrorKind::OutOfMemory, what),
            CUresult::CUDA_ERROR_NO_DEVICE
            | CUresult::CUDA_ERROR_NOT_SUPPORTED
            | CUresult::CUDA_ERROR_STUB_LIBRARY
            | CUresult::CUDA_ERROR_PEER_ACCESS_UNSUPPORTED => (ErrorKind::Unsupported, what),
            CUresult::CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE => (ErrorKind::InvalidArgument, what),
            // Every later call in the context returns these.
            CUresult::CUDA_ERROR_ILLEGAL_ADDRESS
            | CUresult::CUDA_ERROR_LAUNCH_TIMEOUT
            | CUresult::CUDA_ERROR_ASSERT
            | CUresult::CUDA_ERROR_HARDWARE_STACK_ERROR
            | CUresult::CUDA_ERROR_ILLEGAL_INSTRUCTION
            | CUresult::CUDA_ERROR_MISALIGNED_ADDRESS
            | CUresult::CUDA_ERROR_INVALID_ADDRESS_SPACE
            | CUresult::CUDA_ERROR_INVALID_PC
            | CUresult::CUDA_ERROR_LAUNCH_FAILED => (ErrorKind::System, "a kernel"),
            _ => (ErrorKind::System, what),
        };
        let text = cause.error_string().map_or("unknown error".into(), |it| it.to_string_lossy());
        let message = format_args!("{what} failed: {text} ({:?})", cause.0);
        Error::new(kind, message).with_code(cause.0 as i32)
    }
}

impl From<DriverError> for Error {
    fn from(cause: DriverError) -> Self {
        failed("a CUDA call")(cause)
    }
}

pub(super) fn unsupported<T>(message: std::fmt::Arguments<'_>) -> Result<T> {
    Err(Error::new(ErrorKind::Unsupported, message))
}

pub(super) fn invalid<T>(message: &str) -> Result<T> {
    Err(Error::new(ErrorKind::InvalidArgument, message))
}
