//! The two phases of a collective allocation.

use super::bases::Bases;
use super::region::Region;
use super::view::View;
use crate::error::{Error, ErrorKind, Result};
use crate::runtime::zeroed;
use isomem_core::{Bytes, Element, Window};
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::{fmt, slice};

/// A region that every member of a team has, and that any of them may write at any time.
///
/// So it offers loads, stores, atomics and copies, but never a `&[T]`: for that, [`unshare`](crate::Team::unshare)
/// it, or borrow it [`with_local`](crate::Team::with_local). PEs are numbered as in the team that allocated it. Its methods are those of [`View`].
///
/// Dropping it does not communicate. Once every member has, a later barrier or allocation on the team reclaims
/// the memory. [`Team::free`](crate::Team::free) does so at once.
///
/// It is not `Clone`, since `unshare` consumes it. Threads and tasks share it by reference or in an `Arc`.
///
/// ```
/// # isomem::threads(2, |world| {
/// let shared = world.alloc::<u32>(2)?;
/// shared.at_all(world.pe()).put(7)?;
/// let mut local = world.unshare(shared)?; // every put has arrived
/// assert_eq!(*local, [7, 7]);
/// local.fill(8);
/// let shared = world.share(local)?;
/// assert_eq!(shared.at(0, 1).get().wait()?, 8);
/// # Ok(()) }).unwrap();
/// ```
pub struct Shared<T> {
    pub(crate) region: Arc<Region>,
    // Copies from `region`, which save the direct path a load.
    bases: Bases,
    offset: usize,
    /// How many elements ops may reach, which is none while it is closed.
    len: usize,
    pub(crate) allocated_len: usize,
    element: PhantomData<T>,
}

impl<T: Element> Shared<T> {
    /// # Safety
    /// `region` has room for `len` elements, is aligned for them, and belongs to no other `Shared` or `Local`.
    pub(crate) unsafe fn new(region: Arc<Region>, len: usize) -> Self {
        Self {
            bases: region.bases.clone(),
            offset: region.start.offset as usize,
            region,
            len,
            allocated_len: len,
            element: PhantomData,
        }
    }

    /// The `len` elements at `offset` of the device segment, on the members of `team`.
    ///
    /// # Safety
    /// A GPU is open. The host cannot address the elements, so the result and its views are never a buffer, and it
    /// is never unshared or freed.
    pub(crate) unsafe fn on_device(
        team: &Arc<super::team_state::TeamState>,
        offset: u64,
        len: usize,
    ) -> Self {
        let start = isomem_core::Location { segment: isomem_core::Segment::DEVICE, offset };
        // SAFETY: every op goes through the transport, which checks it against the device's regions.
        unsafe { Self::new(Region::new(team, team.no_bases().clone(), start, None, false), len) }
    }

    /// Keeps every op of this PE from the region, for as long as a peer may have its part as a slice.
    pub(crate) fn close(&mut self) {
        self.len = 0;
        self.region.is_closed.store(true, Ordering::Relaxed);
    }

    /// # Safety
    /// No member has its part as a slice, unless this is about to become a [`Local`].
    pub(crate) unsafe fn open(&mut self) {
        self.len = self.allocated_len;
        self.region.is_closed.store(false, Ordering::Relaxed);
    }

    /// This PE's part, whether or not the region is closed. It is in host memory.
    pub(crate) fn own_part(&self) -> *mut [T] {
        std::ptr::slice_from_raw_parts_mut(self.view().as_ptr(), self.allocated_len)
    }

    /// A copy of this PE's part, even if a failed [`with_local`](crate::Team::with_local) has closed the region.
    pub fn to_vec(&self) -> Result<Vec<T>> {
        if self.region.is_on_device() {
            return Err(Error::new(ErrorKind::Unsupported, "only a get reads device memory")
                .during("to_vec"));
        }
        let mut copy = zeroed(self.allocated_len)?;
        // SAFETY: the part is mapped, and while `self` is borrowed it is no slice.
        let part = unsafe { Bytes::from_raw(self.own_part().cast(), size_of_val(&copy[..])) };
        Window::of(&mut copy).write(part);
        Ok(copy)
    }

    /// All of the region, as a value that can be copied.
    #[inline(always)]
    pub fn view(&self) -> View<'_, T> {
        // SAFETY: the promise made to `new`, and `bases` is the region's.
        unsafe { View::new(&self.region, &self.bases, self.offset, self.len) }
    }
}

impl<T: Element> fmt::Debug for Shared<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Shared").field(&self.view()).finish()
    }
}

/// This PE's part of a region that no peer can reach. It derefs to a slice.
///
/// [`Team::unshare`](crate::Team::unshare) makes one, and [`Team::share`](crate::Team::share) turns it back.
pub struct Local<T>(pub(crate) Shared<T>);

impl<T: Element> Local<T> {
    /// For a collective that owns the `Local` and gives it back only when peers are done with it.
    #[inline]
    pub(crate) fn view(&self) -> View<'_, T> {
        self.0.view()
    }
}

impl<T: Element> Deref for Local<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        // SAFETY: the memory is aligned and mapped, and any bytes are elements. Every member gave up its
        // `Shared` and drained its ops before this `Local` was made, so nothing else reaches the memory.
        unsafe { slice::from_raw_parts(self.view().as_ptr(), self.0.len) }
    }
}

impl<T: Element> DerefMut for Local<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`, and the borrow is exclusive.
        unsafe { slice::from_raw_parts_mut(self.view().as_ptr(), self.0.len) }
    }
}

impl<T: Element + fmt::Debug> fmt::Debug for Local<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self[..].fmt(f)
    }
}
