//! Where the cases on one-sided ops keep their regions: in host memory, or on a GPU.

use super::{Case, MODULES};
use isomem::{Element, Result, Shared, World};
use std::sync::OnceLock;

/// Allocates that many bytes on every PE's device, keeps them, and returns their offset in the device segment.
type Allocate = Box<dyn Fn(usize) -> Result<u64> + Send + Sync>;

static ON_DEVICE: OnceLock<Allocate> = OnceLock::new();

/// The modules whose cases call [`Placement::place`].
const PLACING: [&str; 6] =
    ["transfers::", "waits::", "ordering::", "atomics::", "handles::", "bad_input::"];

/// Their cases that are about host memory: regions as buffers, casts and allocation.
const HOST_ONLY: [&str; 6] = [
    "symmetric_memory_as_a_buffer",
    "overlapping_on_one_pe",
    "casts",
    "impossible_allocations",
    "allocations_that_differ",
    "frees_that_differ",
];

/// Has this process place regions with `allocate` from now on, and returns the cases that place theirs.
pub fn on_device(
    allocate: impl Fn(usize) -> Result<u64> + Send + Sync + 'static,
) -> Vec<&'static Case> {
    assert!(ON_DEVICE.set(Box::new(allocate)).is_ok(), "a process has one device");
    let places = |case: &&Case| {
        PLACING.iter().any(|module| case.name().starts_with(module))
            && !HOST_ONLY.iter().any(|name| case.name().ends_with(name))
    };
    MODULES.iter().copied().flatten().filter(places).collect()
}

/// Stand-ins for `alloc`, `unshare` and `free`. Each is a barrier too.
pub(super) trait Placement {
    /// The region must not be used as a buffer.
    fn place<T: Element>(&self, len: usize) -> Result<Shared<T>>;
    fn contents<T: Element>(&self, region: Shared<T>) -> Result<Vec<T>>;
    fn discard<T: Element>(&self, region: Shared<T>) -> Result<()>;
}

impl Placement for World {
    fn place<T: Element>(&self, len: usize) -> Result<Shared<T>> {
        let Some(allocate) = ON_DEVICE.get() else { return self.alloc(len) };
        self.quiet()?;
        // SAFETY: a GPU is open. The cases give the region only to ops and to this module.
        Ok(unsafe { isomem::raw::device_region(self, allocate(len * size_of::<T>())?, len) })
    }

    fn contents<T: Element>(&self, region: Shared<T>) -> Result<Vec<T>> {
        if !is_on_device() {
            return Ok(self.unshare(region)?.to_vec());
        }
        self.barrier()?;
        region.mine().get().wait()
    }

    fn discard<T: Element>(&self, region: Shared<T>) -> Result<()> {
        if is_on_device() { self.barrier() } else { self.free(region) }
    }
}

pub(super) fn is_on_device() -> bool {
    ON_DEVICE.get().is_some()
}
