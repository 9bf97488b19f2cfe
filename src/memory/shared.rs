//! The two phases of a collective allocation.

use super::bases::Bases;
use super::region::Region;
use super::view::View;
use isomem_core::Element;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use std::{fmt, slice};

/// A region that every member of a team has, and that any of them may write at any time.
///
/// So it offers loads, stores, atomics and copies, but never a `&[T]`: for that, [`unshare`](crate::Team::unshare)
/// it. PEs are numbered as in the team that allocated it. Its methods are those of [`View`].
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
    len: usize,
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
        unsafe { Self::new(Region::new(team, team.no_bases().clone(), start, None), len) }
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
