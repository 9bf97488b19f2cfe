//! Keeps this crate and the drivers that it loads from disturbing the program's signals, descriptors and children.

use crate::Result;
use isomem_core::process::ForkGeneration;
#[cfg(any(feature = "cuda", feature = "vulkan"))]
use isomem_core::process::{BlockedSignals, ReservedStreams};
use std::mem::ManuallyDrop;
use std::ops::{Deref, DerefMut};

/// While the result lives, a thread that a driver starts takes no signal, and a descriptor that it opens is above 2.
///
/// Ctrl-C has no effect meanwhile, so the caller must not wait for another PE.
#[cfg(any(feature = "cuda", feature = "vulkan"))]
pub(crate) fn shield_from_driver() -> (BlockedSignals, ReservedStreams) {
    (BlockedSignals::new(), ReservedStreams::new())
}

/// A value that only the process which made it drops. A forked child leaks its copy.
///
/// It is for a value whose drop calls a driver, takes a lock or joins a thread. The child has none of the parent's
/// threads, and a driver that is called there would act on the parent's objects.
#[derive(Clone, Debug)]
pub(crate) struct ParentOnly<T> {
    value: ManuallyDrop<T>,
    made_in: ForkGeneration,
}

impl<T> ParentOnly<T> {
    pub(crate) fn new(value: T) -> Self {
        Self { value: ManuallyDrop::new(value), made_in: ForkGeneration::current() }
    }

    /// An error in a forked child, which must not use the value.
    pub(crate) fn check_not_forked(&self) -> Result<()> {
        Ok(self.made_in.check()?)
    }
}

impl<T> Deref for ParentOnly<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for ParentOnly<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.value
    }
}

impl<T> Drop for ParentOnly<T> {
    fn drop(&mut self) {
        if !self.made_in.is_inherited() {
            // SAFETY: nothing else drops the value, and nothing uses it afterwards.
            unsafe { ManuallyDrop::drop(&mut self.value) };
        }
    }
}
