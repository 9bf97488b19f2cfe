//! Device memory with the host's usual calls.

use super::{Device, View};
use crate::access::{At, Each, Span};
use crate::error::Result;
use crate::memory::Shared;
use crate::memory::buffer::Source;
use crate::runtime::Handle;
use crate::team::Team;
use isomem_core::Element;
use std::ops::Deref;

/// Elements in the device memory of every member of a team, from [`Gpu::alloc`](super::Gpu::alloc).
///
/// The host's ops on it are those on a [`Shared`] region, and the device carries them out. They are not ordered
/// with any queue: complete them before a kernel needs them, and [finish](super::Channel::finish) a kernel
/// before they need it. It derefs to what kernels and channels take.
///
/// Dropping it does not communicate. Once every member has, a later allocation of theirs frees or reuses the memory.
/// A channel keeps the regions of its own calls; keep those of your kernels until they have ended.
pub struct Region<T, D: Device> {
    on_device: isomem_gpu::Region<T, D>,
    /// It is never lent out, since it must not become a buffer.
    for_ops: Shared<T>,
}

impl<T: Element, D: Device> Region<T, D> {
    pub(super) fn new(team: &Team, on_device: isomem_gpu::Region<T, D>) -> Self {
        // SAFETY: the methods below give out only places for ops.
        let for_ops =
            unsafe { Shared::on_device(&team.inner, on_device.location().offset, on_device.len()) };
        Self { on_device, for_ops }
    }

    /// See [`View::at`](crate::View::at).
    pub fn at(&self, pe: usize, index: usize) -> At<'_, T> {
        self.for_ops.at(pe, index)
    }

    /// See [`View::on`](crate::View::on).
    pub fn on(&self, pe: usize) -> Span<'_, T> {
        self.for_ops.on(pe)
    }

    /// See [`View::mine`](crate::View::mine).
    pub fn mine(&self) -> Span<'_, T> {
        self.for_ops.mine()
    }

    /// See [`View::at_all`](crate::View::at_all).
    pub fn at_all(
        &self,
        index: usize,
    ) -> Each<'_, T, impl ExactSizeIterator<Item = (usize, usize)> + Clone + use<T, D>> {
        self.for_ops.at_all(index)
    }

    /// See [`View::at_each`](crate::View::at_each).
    pub fn at_each<'a>(
        &'a self,
        locations: &'a [(usize, usize)],
    ) -> Each<'a, T, impl ExactSizeIterator<Item = (usize, usize)> + Clone + use<'a, T, D>> {
        self.for_ops.at_each(locations)
    }

    /// See [`View::put_all`](crate::View::put_all).
    pub fn put_all(&self, data: impl Source<Item = T>) -> Result<Handle<()>> {
        self.for_ops.put_all(data)
    }

    /// See [`View::quiet`](crate::View::quiet).
    pub fn quiet(&self) -> Result<()> {
        self.for_ops.quiet()
    }
}

impl<T, D: Device> Deref for Region<T, D> {
    type Target = isomem_gpu::Region<T, D>;

    fn deref(&self) -> &Self::Target {
        &self.on_device
    }
}

impl<'a, T: Element, D: Device> From<&'a Region<T, D>> for View<'a, T, D> {
    fn from(region: &'a Region<T, D>) -> Self {
        Self::from(&region.on_device)
    }
}

impl<T: Element, D: Device> std::fmt::Debug for Region<T, D> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.on_device.fmt(f)
    }
}
