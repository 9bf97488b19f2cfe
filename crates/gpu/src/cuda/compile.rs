//! Compiles the caller's kernels at run time, with the device header.

use super::Cuda;
use super::driver::{failed, invalid, is_present, unsupported};
use crate::{Error, Result};
use cudarc::driver::CudaModule;
use cudarc::nvrtc::result::{self, NvrtcError};
use cudarc::nvrtc::{Ptx, sys};
use isomem_core::ErrorKind;
use std::ffi::{CString, c_char};
use std::sync::Arc;

macro_rules! headers {
    ($($name:literal)*) => {
        &[
            ("isomem.cuh", include_str!("../../include/isomem.cuh")),
            $((
                concat!("isomem/cuda/", $name),
                include_str!(concat!("../../include/isomem/cuda/", $name)),
            ),)*
        ]
    };
}

/// The name and the text of `isomem.cuh` and of all that it includes, for a compiler of the caller's.
pub const HEADERS: &[(&str, &str)] = headers! {
    "atomic.cuh" "barrier.cuh" "channel.cuh" "group.cuh" "layout.h" "multimem.cuh" "number.cuh"
    "ptx.cuh" "region.cuh" "relay.cuh" "ring.cuh" "signal.cuh" "together.cuh" "transfer.cuh"
};

impl Cuda {
    /// Compiles `source`, which may include `<isomem.cuh>`, for this device, and loads it. This needs NVRTC.
    ///
    /// Loading a module or a function may wait for running kernels, so do both before any kernel waits for this PE.
    pub fn compile(&self, source: &str) -> Result<Arc<CudaModule>> {
        self.context.check_not_forked()?;
        let _shield = crate::guest::shield_from_driver();
        let cubin = cubin(source, self.context.architecture)?;
        self.context.raw.load_module(Ptx::from_binary(cubin)).map_err(failed("cuModuleLoadData"))
    }
}

struct Program(sys::nvrtcProgram);

impl Drop for Program {
    fn drop(&mut self) {
        // SAFETY: it is destroyed once.
        let _ = unsafe { result::destroy_program(self.0) };
    }
}

fn cubin(source: &str, architecture: u32) -> Result<Vec<u8>> {
    // SAFETY: loading the library runs only its own initialisers.
    if !unsafe { is_present!(nvrtc) } {
        return unsupported(format_args!("no NVRTC: libnvrtc.so.13 cannot be loaded"));
    }
    let Ok(source) = CString::new(source) else { return invalid("the source has a zero byte") };
    let text = |text| CString::new(text).expect("a header has no zero byte");
    let (names, texts): (Vec<_>, Vec<_>) =
        HEADERS.iter().map(|it| (text(it.0), text(it.1))).unzip();
    let [names, texts] = [&names, &texts]
        .map(|list| list.iter().map(|it| it.as_ptr()).collect::<Vec<*const c_char>>());
    let explain = |cause: NvrtcError| {
        Error::new(ErrorKind::System, format_args!("NVRTC failed with {:?}", cause.0))
    };
    // SAFETY: the lists are as long as is said, and the cubin gets the room that NVRTC asks for.
    unsafe {
        let (mut raw, name, count) =
            (std::ptr::null_mut(), c"kernel.cu".as_ptr(), names.len() as i32);
        sys::nvrtcCreateProgram(
            &mut raw,
            source.as_ptr(),
            name,
            count,
            texts.as_ptr(),
            names.as_ptr(),
        )
        .result()
        .map_err(explain)?;
        let program = Program(raw);
        if result::compile_program(program.0, &[format!("--gpu-architecture=sm_{architecture}")])
            .is_err()
        {
            let log = result::get_program_log(program.0).map_err(explain)?;
            let log = std::ffi::CStr::from_ptr(log.as_ptr()).to_string_lossy();
            return invalid(&format!("the kernel does not compile:\n{log}"));
        }
        let mut len = 0;
        sys::nvrtcGetCUBINSize(program.0, &mut len).result().map_err(explain)?;
        let mut cubin = vec![0_u8; len];
        sys::nvrtcGetCUBIN(program.0, cubin.as_mut_ptr().cast()).result().map_err(explain)?;
        Ok(cubin)
    }
}
