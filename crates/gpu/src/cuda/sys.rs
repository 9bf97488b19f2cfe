//! The driver's interface: cudarc's bindings, and our own for what CUDA has gained since 11.4.
//!
//! The version of cudarc's bindings is the program's choice, or follows the `nvcc` on the `PATH`, which may be far older
//! than the driver. The items here hide cudarc's of the same names, so this crate builds with every version.

#![allow(non_snake_case)]

pub(super) use cudarc::driver::sys::*;

use libloading::os::unix::Library;
use std::ffi::{c_int, c_uint};
use std::sync::LazyLock;

pub(super) const CU_DEVICE_ATTRIBUTE_CAN_USE_64_BIT_STREAM_MEM_OPS: c_int = 122;
pub(super) const CU_DEVICE_ATTRIBUTE_MULTICAST_SUPPORTED: c_int = 132;
pub(super) const CU_MULTICAST_GRANULARITY_MINIMUM: c_uint = 0;

#[repr(C)]
pub(super) struct CUmulticastObjectProp {
    pub(super) numDevices: c_uint,
    pub(super) size: usize,
    pub(super) handleTypes: u64,
    pub(super) flags: u64,
}

/// The library that cudarc calls: the one that the program is linked to, or else the first of these names.
static DRIVER: LazyLock<Option<Library>> = LazyLock::new(|| {
    // SAFETY: the symbol is not used, and loading the driver runs only its own initialisers.
    unsafe {
        let linked = Some(Library::this()).filter(|it| it.get::<*const ()>(c"cuInit").is_ok());
        linked.or_else(|| {
            ["libcuda.so", "libcuda.so.1"].into_iter().find_map(|it| Library::new(it).ok())
        })
    }
});

/// Defines functions that look the driver's up at first use. Their contracts are those of `cuda.h`.
macro_rules! functions {
    ($(fn $name:ident($($argument:ident: $ty:ty),*);)*) => {$(
        pub(super) unsafe fn $name($($argument: $ty),*) -> CUresult {
            type Function = unsafe extern "C" fn($($ty),*) -> CUresult;
            static FUNCTION: LazyLock<Option<Function>> = LazyLock::new(|| {
                // SAFETY: that is its type in `cuda.h`, and the library is never unloaded.
                unsafe { DRIVER.as_ref()?.get::<Function>(stringify!($name)).ok().map(|found| *found) }
            });
            // SAFETY: the caller keeps the function's contract.
            FUNCTION.map_or(CUresult::CUDA_ERROR_NOT_FOUND, |function| unsafe { function($($argument),*) })
        }
    )*};
}

type Handle = CUmemGenericAllocationHandle;

functions! {
    // cudarc's takes an enum, which lacks the newer attributes.
    fn cuDeviceGetAttribute(value: *mut c_int, attribute: c_int, device: CUdevice);
    fn cuMulticastAddDevice(object: Handle, device: CUdevice);
    fn cuMulticastBindMem(object: Handle, at: usize, memory: Handle, from: usize, len: usize, flags: u64);
    fn cuMulticastCreate(object: *mut Handle, properties: *const CUmulticastObjectProp);
    fn cuMulticastGetGranularity(len: *mut usize, properties: *const CUmulticastObjectProp, which: c_uint);
    fn cuMulticastUnbind(object: Handle, device: CUdevice, at: usize, len: usize);
    fn cuStreamWriteValue32_v2(stream: CUstream, address: CUdeviceptr, value: u32, flags: c_uint);
    fn cuStreamWriteValue64_v2(stream: CUstream, address: CUdeviceptr, value: u64, flags: c_uint);
}
