//! The producer's side of DLPack: the structures of `dlpack.h`, and the capsules that pass them.

use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;
use std::ffi::{CStr, c_void};
use std::ptr::{self, NonNull};

const VERSION: [u32; 2] = [1, 3];
const FLAG_IS_COPIED: u64 = 1 << 1;

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Device {
    kind: i32,
    index: i32,
}

impl Device {
    pub const CPU: Self = Self { kind: 1, index: 0 };

    pub fn cuda(index: usize) -> Self {
        Self { kind: 2, index: index as i32 }
    }
}

/// A type's code, its bits and its lanes.
#[derive(Clone, Copy, FromPyObject)]
#[repr(C)]
pub struct DataType(u8, u8, u16);

#[repr(C)]
struct Tensor {
    data: *mut c_void,
    device: Device,
    ndim: i32,
    dtype: DataType,
    shape: *mut i64,
    strides: *mut i64,
    byte_offset: u64,
}

type Deleter<T> = unsafe extern "C" fn(*mut T);

/// `DLManagedTensor`, which consumers from before version 1 take.
#[repr(C)]
struct Legacy {
    tensor: Tensor,
    manager_context: *mut c_void,
    deleter: Deleter<Self>,
}

/// `DLManagedTensorVersioned`.
#[repr(C)]
struct Versioned {
    version: [u32; 2],
    manager_context: *mut c_void,
    deleter: Deleter<Self>,
    flags: u64,
    tensor: Tensor,
}

trait Managed {
    /// The capsule's name. A consumer changes it when it takes the tensor over.
    const NAME: &CStr;
}

impl Managed for Legacy {
    const NAME: &CStr = c"dltensor";
}

impl Managed for Versioned {
    const NAME: &CStr = c"dltensor_versioned";
}

/// What the consumer gets, and after it all that this points to.
#[repr(C)]
struct Exported<T> {
    managed: T,
    _kept: ([Vec<i64>; 2], Box<dyn Send>),
}

/// Contiguous elements in row-major order.
pub struct Export {
    pub address: u64,
    pub device: Device,
    pub dtype: DataType,
    pub shape: Vec<i64>,
    pub is_copy: bool,
    /// Keeps the elements. Any thread may drop it, without the GIL and after the interpreter has ended.
    pub owner: Box<dyn Send>,
}

impl Export {
    pub fn capsule(self, py: Python<'_>, is_versioned: bool) -> PyResult<Bound<'_, PyCapsule>> {
        let Self { address, device, dtype, mut shape, is_copy, owner } = self;
        let mut strides = vec![1_i64; shape.len()];
        for axis in (1..shape.len()).rev() {
            strides[axis - 1] = strides[axis].saturating_mul(shape[axis].max(1));
        }
        // The header asks for null where there are no elements.
        let address = if shape.contains(&0) { 0 } else { address as usize };
        let tensor = Tensor {
            data: ptr::with_exposed_provenance_mut(address),
            device,
            ndim: shape.len() as i32,
            dtype,
            shape: shape.as_mut_ptr(),
            strides: strides.as_mut_ptr(),
            // PyTorch has ignored any other offset.
            byte_offset: 0,
        };
        let (_kept, manager_context) = (([shape, strides], owner), ptr::null_mut());
        if is_versioned {
            let flags = if is_copy { FLAG_IS_COPIED } else { 0 };
            let managed =
                Versioned { version: VERSION, manager_context, deleter: delete, flags, tensor };
            wrap(py, Exported { managed, _kept })
        } else {
            wrap(
                py,
                Exported { managed: Legacy { tensor, manager_context, deleter: delete }, _kept },
            )
        }
    }
}

fn wrap<T: Managed>(py: Python<'_>, exported: Exported<T>) -> PyResult<Bound<'_, PyCapsule>> {
    let pointer = NonNull::from(Box::leak(Box::new(exported)));
    // SAFETY: the box lasts until the consumer or the capsule deletes it, or this function if there is no capsule.
    unsafe {
        let destructor = Some(delete_unless_taken::<T> as ffi::PyCapsule_Destructor);
        PyCapsule::new_with_pointer_and_destructor(py, pointer.cast(), T::NAME, destructor)
            .inspect_err(|_| delete::<T>(pointer.as_ptr().cast()))
    }
}

/// # Safety
/// `managed` is the pointer that [`wrap`] has put in a capsule, and nothing uses it afterwards.
unsafe extern "C" fn delete<T>(managed: *mut T) {
    // SAFETY: the caller's promise, and `managed` is the first field.
    drop(unsafe { Box::from_raw(managed.cast::<Exported<T>>()) });
}

/// # Safety
/// Python is destroying `capsule`, which [`wrap`] has made.
unsafe extern "C" fn delete_unless_taken<T: Managed>(capsule: *mut ffi::PyObject) {
    // SAFETY: a capsule that still has its first name still owns the tensor. Neither call raises then.
    unsafe {
        if ffi::PyCapsule_IsValid(capsule, T::NAME.as_ptr()) != 0 {
            delete::<T>(ffi::PyCapsule_GetPointer(capsule, T::NAME.as_ptr()).cast());
        }
    }
}
