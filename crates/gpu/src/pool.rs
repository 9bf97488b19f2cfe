//! The driver's allocations, from which [`Gpu::allocate`](crate::Gpu) carves regions and channels' memory.
//!
//! An allocation of the driver's takes 2 MiB or more, an exchange of descriptors and one of a switch's 128 multicast
//! slots. So the members of a team make a pool together, and a region is the same range of each member's part of it.
//! A pool is freed with its last region.
//!
//! Each member keeps its own list of free ranges. The lists may differ: threads allocate and reclaim at once, and a
//! member keeps a range for as long as one of its ops is at work there. A range is used only if every member has
//! taken it from its own list, so no member's late op reaches the region that comes next.

use crate::group::{Group, gather};
use crate::heap::lock;
use crate::placement::Placement;
use crate::sharing::{GRANULE, Parts};
use crate::{Device, Result};
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, Weak};

/// The start and the length of every range are multiples of this.
pub(crate) const RANGE_ALIGN: u64 = 4 << 10;
/// Ranges up to this length have pools of their own, so that a few bytes do not keep a large region's memory.
const SMALL: u64 = 1 << 20;
/// The least length of those pools, and a multiple of common drivers' granularity.
const SMALL_POOL: u64 = 2 << 20;
/// A pool for several ranges takes at most one in so many bytes of the device.
const DEVICE_SHARE: u64 = 32;

pub(crate) struct Pool<D: Device> {
    /// The same on every member: the segment offset of its first region.
    id: u64,
    len: u64,
    members: Arc<[u32]>,
    is_for_small: bool,
    /// The length of each free range, by its start. No two touch.
    free: Mutex<BTreeMap<u64, u64>>,
    parts: Parts<D>,
    pub(crate) placement: Placement,
}

/// Bytes of a pool that this PE has taken. Dropping it gives them back.
pub(crate) struct Range<D: Device> {
    pub(crate) pool: Arc<Pool<D>>,
    start: u64,
    len: u64,
    is_retired: AtomicBool,
}

/// One PE's pools, of all its teams.
pub(crate) struct Pools<D: Device>(Mutex<Vec<Weak<Pool<D>>>>);

impl<D: Device> Pools<D> {
    pub(crate) fn new() -> Self {
        Self(Mutex::default())
    }

    /// Takes the first `len` bytes that are free on all `members`, if there are any. It is collective.
    pub(crate) fn take(
        &self,
        group: &mut dyn Group,
        members: &[u32],
        len: u64,
    ) -> Result<Option<Range<D>>> {
        const NONE: [u64; 2] = [u64::MAX; 2];
        let pools = self.suitable(members, len);
        // A pool and a start in it. It only rises, so the search ends.
        let mut from = [0; 2];
        while from != NONE {
            let mut later = pools.iter().filter(|pool| pool.id >= from[0]);
            let mine =
                later.find_map(|pool| pool.take(if pool.id == from[0] { from[1] } else { 0 }, len));
            let place = mine.as_ref().map_or(NONE, |range| [range.pool.id, range.start]);
            let places = gather(group, place)?;
            if places.iter().all(|other| *other == place) {
                return Ok(mine);
            }
            from = places.into_iter().fold(from, Ord::max);
        }
        Ok(None)
    }

    /// How long a new pool for a range of `len` bytes should be, on a device with that much `memory`.
    ///
    /// It is about as long as the team's earlier pools together, so that their number grows with the logarithm.
    pub(crate) fn next_len(&self, members: &[u32], len: u64, memory: u64) -> u64 {
        let total: u64 = self.suitable(members, len).iter().map(|pool| pool.len).sum();
        let wanted = total.min(memory / DEVICE_SHARE);
        let unit = if len <= SMALL { SMALL_POOL } else { len.next_multiple_of(GRANULE) };
        (wanted / unit).max(1) * unit
    }

    /// Adds a pool of `pool_len` bytes, and takes its first `len`.
    pub(crate) fn add(
        &self,
        id: u64,
        members: Arc<[u32]>,
        (parts, placement, pool_len): (Parts<D>, Placement, u64),
        len: u64,
    ) -> Range<D> {
        let (is_for_small, free) = (len <= SMALL, Mutex::new([(0, pool_len)].into()));
        let pool =
            Arc::new(Pool { id, len: pool_len, members, is_for_small, free, parts, placement });
        let range = pool.take(0, len).expect("a pool is made to hold its first range");
        let mut pools = lock(&self.0);
        pools.retain(|pool| pool.strong_count() > 0);
        pools.push(Arc::downgrade(&pool));
        range
    }

    /// The pools of `members` for ranges of `len` bytes, in the order of their ids.
    fn suitable(&self, members: &[u32], len: u64) -> Vec<Arc<Pool<D>>> {
        let mut pools: Vec<_> = lock(&self.0).iter().filter_map(Weak::upgrade).collect();
        pools.retain(|pool| *pool.members == *members && pool.is_for_small == (len <= SMALL));
        pools.sort_by_key(|pool| pool.id);
        pools
    }
}

impl<D: Device> Pool<D> {
    /// Takes the first `len` free bytes that start at `from` or later.
    fn take(self: &Arc<Self>, from: u64, len: u64) -> Option<Range<D>> {
        let mut free = lock(&self.free);
        let mut gaps = free.iter().map(|(&first, &room)| (first, first.max(from), first + room));
        let (first, start, end) = gaps.find(|&(_, start, end)| start + len <= end)?;
        free.remove(&first);
        let rest = [(first, start - first), (start + len, end - start - len)];
        free.extend(rest.into_iter().filter(|&(_, room)| room > 0));
        Some(Range { pool: self.clone(), start, len, is_retired: AtomicBool::new(false) })
    }
}

impl<D: Device> Range<D> {
    /// The range of each part of the pool. Its contents are what the last region left.
    ///
    /// # Safety
    /// The result is dropped before the range is.
    pub(crate) unsafe fn parts(&self, device: &D) -> Result<Parts<D>> {
        // SAFETY: the range lies in the pool and keeps it, and the caller keeps the range.
        unsafe { self.pool.parts.slice(device, self.start, self.len) }
    }

    /// Keeps these bytes from later regions, since a kernel that cannot be waited for may still use them.
    /// The caller keeps the result, or the pool would be freed with its last range.
    #[must_use]
    pub(crate) fn retire(&self) -> Arc<Pool<D>> {
        self.is_retired.store(true, Ordering::Relaxed);
        self.pool.clone()
    }
}

impl<D: Device> Drop for Range<D> {
    fn drop(&mut self) {
        if *self.is_retired.get_mut() {
            return;
        }
        let mut free = lock(&self.pool.free);
        let end = self.start + self.len;
        let end = end + free.remove(&end).unwrap_or(0);
        let before = free.range(..self.start).next_back();
        let touching = before.filter(|&(first, room)| first + room == self.start);
        let start = touching.map_or(self.start, |(&first, _)| first);
        free.insert(start, end - start);
    }
}
