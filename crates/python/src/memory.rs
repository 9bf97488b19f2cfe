//! Symmetric regions, and the buffers that Python names by address.

use isomem::raw::{Buffer, Window};
use isomem::{Shared, View};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use std::collections::BTreeMap;
use std::ptr::NonNull;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

type Regions = BTreeMap<usize, Arc<Shared<u8>>>;

/// The live regions, by their addresses here. It is locked only with the GIL, so a fork never finds it locked.
fn regions() -> MutexGuard<'static, Regions> {
    static REGIONS: Mutex<Regions> = Mutex::new(BTreeMap::new());
    REGIONS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Keeps a symmetric allocation alive.
#[pyclass(frozen, module = "isomem._native")]
pub struct Region {
    #[pyo3(get)]
    address: usize,
}

impl Region {
    /// `shared` is not empty, so that no other region has its address.
    pub fn new(shared: Shared<u8>) -> Self {
        let address = shared.view().as_ptr().expose_provenance();
        regions().insert(address, Arc::new(shared));
        Self { address }
    }
}

impl Drop for Region {
    fn drop(&mut self) {
        let shared = regions().remove(&self.address);
        drop(shared);
    }
}

/// Bytes that Python has lent for a call, as `(address, length)`.
pub struct Memory {
    address: usize,
    len: usize,
    /// The region that they lie in, and where.
    home: Option<(Arc<Shared<u8>>, usize)>,
}

impl FromPyObject<'_, '_> for Memory {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let (address, len): (usize, usize) = object.extract()?;
        if address == 0 && len > 0 {
            return Err(PyValueError::new_err("the array has no memory of its own"));
        }
        let home = regions()
            .range(..=address)
            .next_back()
            .filter(|&(start, shared)| address + len <= start + shared.view().len())
            .map(|(start, shared)| (shared.clone(), address - start));
        Ok(Self { address, len, home })
    }
}

impl Memory {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn window<'a>(&self) -> Window<'a> {
        let start = NonNull::new(std::ptr::with_exposed_provenance_mut(self.address));
        // SAFETY: the package's promise, and null comes only with no length.
        unsafe { Window::from_raw(start.unwrap_or(NonNull::dangling()).as_ptr(), self.len) }
    }

    /// The bytes in their region.
    pub fn view(&self) -> PyResult<View<'_, u8>> {
        self.symmetric().ok_or_else(|| {
            PyValueError::new_err(
                "the array is not symmetric: it must be a part of one that a team has allocated",
            )
        })
    }

    fn symmetric(&self) -> Option<View<'_, u8>> {
        let (shared, offset) = self.home.as_ref()?;
        shared.view().slice(*offset..offset + self.len).ok()
    }

    pub fn buffer<T>(&self) -> Buffer<'_, T> {
        self.symmetric().map_or_else(|| Buffer::private(self.window()), Buffer::symmetric)
    }

    /// Calls `call` with these bytes as a source for `target`. Python's habit is to allow any overlap, so a source that
    /// overlaps is copied first, unless the two are in place: the shorter starts `in_place_at` bytes into the longer.
    pub fn as_source_for<T, R>(
        &self,
        target: &Self,
        in_place_at: Option<usize>,
        call: impl FnOnce(Buffer<'_, T>) -> R,
    ) -> R {
        let (short, long) = if self.len <= target.len { (self, target) } else { (target, self) };
        let overlaps =
            self.address < target.address + target.len && target.address < self.address + self.len;
        if !overlaps || in_place_at.is_some_and(|offset| short.address == long.address + offset) {
            return call(self.buffer());
        }
        // This type is aligned for every element.
        let mut copy = vec![0u128; self.len.div_ceil(size_of::<u128>())];
        let copy = Window::of(&mut copy).slice(0..self.len);
        copy.write(self.window().bytes());
        call(Buffer::private(copy))
    }
}
