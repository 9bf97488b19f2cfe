//! Typed symmetric device memory.

use crate::heap::SharedLease;
use crate::launch::Operand;
use crate::{Device, Error, Placement, Result};
use isomem_core::{Element, ErrorKind, Location, Segment};
use std::fmt;
use std::marker::PhantomData;
use std::ops::{Bound, RangeBounds};

/// Elements in the device memory of every member of a team.
///
/// Dropping it does not communicate. Once every member has, a later allocation of theirs frees or reuses the memory.
/// A channel keeps the regions of its own calls; keep those of your kernels until they have ended.
pub struct Region<T, D: Device> {
    pub(crate) allocation: SharedLease<D>,
    element: PhantomData<T>,
}

impl<T: Element, D: Device> Region<T, D> {
    pub(crate) fn new(allocation: SharedLease<D>) -> Self {
        Self { allocation, element: PhantomData }
    }

    /// The number of elements on each member.
    pub fn len(&self) -> usize {
        self.allocation.len as usize / size_of::<T>()
    }

    /// Whether there are no elements.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// What a kernel takes as this region: the device address of its length and its members' addresses.
    pub fn table(&self) -> u64 {
        self.allocation.table
    }

    /// The device address of this PE's elements.
    pub fn address(&self) -> u64 {
        D::address(self.own())
    }

    /// The device address of the elements of member `pe`, if this device maps them.
    pub fn peer_address(&self, pe: usize) -> Option<u64> {
        self.allocation.parts.mapped.get(pe)?.as_ref().map(D::address)
    }

    /// The device address that stands for the elements of all members at once, if the devices have one.
    pub fn multicast_address(&self) -> Option<u64> {
        self.allocation.parts.multicast.as_ref().map(D::address)
    }

    /// Where the region lies, how this device reaches the other members, and whether it has multicast.
    pub fn placement(&self) -> &Placement {
        &self.allocation.range.pool.placement
    }

    /// Where the elements start, for an op of the [`transport`](crate::transport).
    pub fn location(&self) -> Location {
        Location { segment: Segment::DEVICE, offset: self.allocation.offset }
    }

    /// A part of the region, or an error if `range` is out of bounds.
    pub fn slice(&self, range: impl RangeBounds<usize>) -> Result<View<'_, T, D>> {
        View::from(self).slice(range)
    }

    /// The same memory as elements of another type. Bytes after the last whole element are left out.
    pub fn cast<U: Element>(&self) -> Region<U, D> {
        const { assert!(size_of::<U>() != 0, "an element must not be zero-sized") };
        Region::new(self.allocation.clone())
    }

    pub(crate) fn own(&self) -> &D::Memory {
        self.allocation.parts.mapped[self.allocation.rank].as_ref().expect("a PE maps its own part")
    }
}

impl<T, D: Device> Clone for Region<T, D> {
    fn clone(&self) -> Self {
        Self { allocation: self.allocation.clone(), element: PhantomData }
    }
}

impl<T: Element, D: Device> fmt::Debug for Region<T, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Region").field(&View::from(self)).finish()
    }
}

/// A range of a [`Region`] on every member.
pub struct View<'a, T, D: Device> {
    pub(crate) region: &'a Region<T, D>,
    pub(crate) start: usize,
    len: usize,
}

impl<T, D: Device> Clone for View<'_, T, D> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T, D: Device> Copy for View<'_, T, D> {}

impl<'a, T: Element, D: Device> From<&'a Region<T, D>> for View<'a, T, D> {
    fn from(region: &'a Region<T, D>) -> Self {
        Self { region, start: 0, len: region.len() }
    }
}

impl<'a, T: Element, D: Device> View<'a, T, D> {
    /// The number of elements on each member.
    pub fn len(self) -> usize {
        self.len
    }

    /// Whether there are no elements.
    pub fn is_empty(self) -> bool {
        self.len == 0
    }

    /// The device address of this PE's first element.
    pub fn address(self) -> u64 {
        self.region.address() + (self.start * size_of::<T>()) as u64
    }

    /// A part of the view, or an error if `range` is out of bounds.
    pub fn slice(self, range: impl RangeBounds<usize>) -> Result<Self> {
        let bound = |bound: Bound<&usize>, unbounded: usize, is_end: bool| match bound {
            Bound::Included(index) => index.saturating_add(is_end.into()),
            Bound::Excluded(index) => index.saturating_add((!is_end).into()),
            Bound::Unbounded => unbounded,
        };
        let len = self.len;
        let (start, end) =
            (bound(range.start_bound(), 0, false), bound(range.end_bound(), len, true));
        if start > end || end > len {
            let message = format_args!("range {start}..{end} is out of bounds for {len} elements");
            return Err(Error::new(ErrorKind::OutOfBounds, message));
        }
        Ok(Self { start: self.start + start, len: end - start, ..self })
    }

    /// Its bytes in the device segment.
    pub(crate) fn extent(self) -> std::ops::Range<u64> {
        let start = self.region.allocation.offset + (self.start * size_of::<T>()) as u64;
        start..start + (self.len * size_of::<T>()) as u64
    }

    pub(crate) fn operand(self) -> Operand<'a, D::Memory> {
        let allocation = &*self.region.allocation;
        Operand {
            table: allocation.table,
            offset: (self.start * size_of::<T>()) as u64,
            len: (self.len * size_of::<T>()) as u64,
            parts: &allocation.parts.mapped,
            has_multicast: allocation.parts.multicast.is_some(),
        }
    }
}

impl<T: Element, D: Device> fmt::Debug for View<'_, T, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("View").field("bytes", &self.extent()).field("len", &self.len).finish()
    }
}
