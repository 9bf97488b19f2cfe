//! A borrowed range of a region: where bounds are checked. The `access` module adds its ops.

use super::bases::Bases;
use super::region::{Operand, Region};
use crate::error::{Error, ErrorKind, Result};
use crate::runtime::{EVERYTHING, Handle, Runtime};
use isomem_core::{ContextId, Element, QuietScope, Window};
use std::fmt;
use std::marker::PhantomData;
use std::ops::{Bound, RangeBounds};
use std::ptr::NonNull;
use std::sync::Arc;

/// Stands for a context of another job, whose quiet would not complete this job's ops.
pub(crate) const FOREIGN_CONTEXT: ContextId = ContextId(u32::MAX);

/// A range of a [`Shared`](crate::Shared) region on every member of its team.
pub struct View<'a, T> {
    pub(crate) region: &'a Arc<Region>,
    bases: &'a [*mut u8],
    /// See [`Bases::for_reads`].
    read_bases: &'a [*mut u8],
    /// Bytes from the segment's start.
    offset: usize,
    len: usize,
    pub(crate) context: ContextId,
    element: PhantomData<T>,
}

// SAFETY: `bases` borrows from a `Bases`, which is `Sync`, and elements are `Send` and `Sync`.
unsafe impl<T: Element> Send for View<'_, T> {}
// SAFETY: as above.
unsafe impl<T: Element> Sync for View<'_, T> {}

impl<T> Clone for View<'_, T> {
    #[inline(always)]
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for View<'_, T> {}

/// A range that does not fit, kept until an op can report it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BadRange {
    pub(crate) start: usize,
    pub(crate) end: usize,
    pub(crate) len: usize,
}

impl From<BadRange> for Error {
    #[cold]
    fn from(BadRange { start, end, len }: BadRange) -> Self {
        Self::new(
            ErrorKind::OutOfBounds,
            format_args!("range {start}..{end} is out of bounds for {len} elements"),
        )
    }
}

impl<'a, T: Element> View<'a, T> {
    /// # Safety
    /// `bases` is the region's. The `len` elements at `offset` of its segment are aligned, lie inside the
    /// reservation, and are no `Local` for `'a`.
    #[inline(always)]
    pub(crate) unsafe fn new(
        region: &'a Arc<Region>,
        bases: &'a Bases,
        offset: usize,
        len: usize,
    ) -> Self {
        const { assert!(size_of::<T>() != 0, "an element must not be zero-sized") };
        Self {
            region,
            bases: bases.as_slice(),
            read_bases: bases.for_reads(),
            offset,
            len,
            context: ContextId::DEFAULT,
            element: PhantomData,
        }
    }

    /// The number of elements on each PE.
    #[inline(always)]
    pub fn len(self) -> usize {
        self.len
    }

    /// Whether there are no elements.
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.len == 0
    }

    /// A part of the view, or an error if `range` is out of bounds.
    #[inline(always)]
    pub fn slice(self, range: impl RangeBounds<usize>) -> Result<Self> {
        Ok(self.part(range)?)
    }

    /// The same bytes as elements of another type, or an error if their length or alignment does not suit it.
    pub fn cast<U: Element>(self) -> Result<View<'a, U>> {
        const { assert!(size_of::<U>() != 0, "an element must not be zero-sized") };
        let (bytes, name) = (self.len * size_of::<T>(), std::any::type_name::<U>());
        let (size, align) = (size_of::<U>(), align_of::<U>());
        let misfit =
            |why: fmt::Arguments<'_>| Err(Error::new(ErrorKind::Misaligned, why).during("cast"));
        if !bytes.is_multiple_of(size) {
            return misfit(format_args!(
                "{bytes} bytes are not a multiple of {size}, the size of {name}"
            ));
        }
        if !self.offset.is_multiple_of(align) || !self.as_ptr().addr().is_multiple_of(align) {
            let offset = self.offset - self.region.start.offset as usize;
            return misfit(format_args!(
                "byte {offset} of the region is not aligned to {align}, as {name} must be"
            ));
        }
        let Self { region, bases, read_bases, offset, context, .. } = self;
        Ok(View {
            region,
            bases,
            read_bases,
            offset,
            len: bytes / size,
            context,
            element: PhantomData,
        })
    }

    /// The same view, with its ops on the context `id` of `runtime`.
    #[inline(always)]
    pub(crate) fn with_context(self, runtime: &Arc<Runtime>, id: ContextId) -> Self {
        if !Arc::ptr_eq(runtime, self.runtime()) {
            // With no direct path, each op gets to the check of its context.
            let bases = self.region.team.no_bases().as_slice();
            return Self { context: FOREIGN_CONTEXT, bases, read_bases: bases, ..self };
        }
        Self { context: id, ..self }
    }

    /// The number of PEs that have the region.
    #[inline(always)]
    pub(crate) fn pes(self) -> usize {
        self.bases.len()
    }

    /// Blocks until this PE's ops on the region have taken effect. It may wait for other ops as well.
    pub fn quiet(self) -> Result<()> {
        let quiet_at =
            |&pe: &u32| self.runtime().quiet(QuietScope { context: None, pe: Some(pe as usize) });
        let members = &self.region.team.members;
        if members.len() == self.runtime().transport.size() || self.runtime().quiet_is_a_fence() {
            return self.runtime().quiet(EVERYTHING);
        }
        members.iter().try_for_each(quiet_at)
    }

    /// The address of this PE's first element. Using it is `unsafe`, because peers may write there meanwhile.
    #[inline(always)]
    pub fn as_ptr(self) -> *mut T {
        self.region.local(self.offset).cast()
    }

    /// The address of the first element on `pe`, if this process can reach it with loads and stores.
    #[inline]
    pub fn direct_ptr(self, pe: usize) -> Option<*mut T> {
        let bases = self.region.bases_when_counting.as_ref().map_or(self.bases, Bases::as_slice);
        Self { bases, ..self }.direct(pe).map(NonNull::as_ptr)
    }

    /// Whether `address` lies within this PE's elements.
    pub fn contains(self, address: *const T) -> bool {
        address.addr().wrapping_sub(self.as_ptr().addr()) < self.len * size_of::<T>()
    }

    #[inline(always)]
    pub(crate) fn view(self) -> Self {
        self
    }

    /// The same view, with a direct path only where a read need do nothing else.
    #[inline(always)]
    pub(crate) fn for_reads(self) -> Self {
        Self { bases: self.read_bases, ..self }
    }

    #[inline(always)]
    pub(crate) fn direct(self, pe: usize) -> Option<NonNull<T>> {
        let base = NonNull::new(*self.bases.get(pe)?)?;
        // SAFETY: the offset lies inside the segment that `base` maps.
        Some(unsafe { base.add(self.offset) }.cast())
    }

    #[inline(always)]
    pub(crate) fn part(self, range: impl RangeBounds<usize>) -> Result<Self, BadRange> {
        // A length is at most `isize::MAX`, so a bound that saturates is out of range anyway.
        let start = match range.start_bound() {
            Bound::Included(&start) => start,
            Bound::Excluded(&start) => start.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let end = match range.end_bound() {
            Bound::Included(&end) => end.saturating_add(1),
            Bound::Excluded(&end) => end,
            Bound::Unbounded => self.len,
        };
        if start > end || end > self.len {
            return Err(BadRange { start, end, len: self.len });
        }
        Ok(Self { offset: self.offset + start * size_of::<T>(), len: end - start, ..self })
    }

    /// Bytes from the segment's start to element `index`.
    #[inline(always)]
    pub(crate) fn offset_of(self, index: usize) -> usize {
        self.offset + index * size_of::<T>()
    }

    #[inline(always)]
    pub(crate) fn runtime(self) -> &'a Arc<Runtime> {
        &self.region.team.runtime
    }

    /// The handle of the op `name` on this view, which could not start.
    #[cold]
    pub(crate) fn refused<R: Send + 'static>(self, name: &'static str, error: Error) -> Handle<R> {
        Handle::refused(self.runtime(), self.context, name, error)
    }

    /// This PE's elements, as a buffer.
    #[inline]
    pub(crate) fn operand(self) -> Operand<'a, Window<'a>> {
        // SAFETY: the elements are mapped for `'a`, and accessed only through `racy`.
        let memory = unsafe { Window::from_raw(self.as_ptr().cast(), self.len * size_of::<T>()) };
        Operand { memory, home: Some((self.region, self.region.location(self.offset))) }
    }

    /// The handle for ops with no reply that were just started on this view, at one PE of the world or any.
    pub(crate) fn handle(self, pe: Option<usize>) -> Handle<()> {
        if self.runtime().quiet_is_a_fence() || self.context == FOREIGN_CONTEXT {
            return Handle::done(Ok(()));
        }
        Handle::injected(self.runtime(), QuietScope { context: Some(self.context), pe })
    }
}

impl<T: Element> fmt::Debug for View<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("View")
            .field("location", &self.region.location(self.offset))
            .field("len", &self.len)
            .finish()
    }
}
