//! One PE's device allocations, laid end to end in the device segment.

use crate::group::{Group, gather};
use crate::guest::ParentOnly;
use crate::pool::{Pools, Range};
use crate::sharing::{History, Parts};
use crate::status::Status;
use crate::{Device, Result};
use isomem_core::{Error, ErrorKind};
use std::any::Any;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use zerocopy::IntoBytes;

/// The length of the device segment. Offsets are never used twice, so a stale one is an error.
pub const SEGMENT_LEN: u64 = 1 << 62;

/// A range of the device segment on every member of a team.
pub(crate) struct Allocation<D: Device> {
    pub(crate) offset: u64,
    pub(crate) len: u64,
    /// Each member's number in the world.
    pub(crate) members: Arc<[u32]>,
    pub(crate) rank: usize,
    /// The device address of the allocation's table.
    pub(crate) table: u64,
    /// They are slices of the range's pool, so they are dropped first.
    pub(crate) parts: Parts<D>,
    pub(crate) range: Range<D>,
    /// How many members have announced that they no longer use the allocation.
    pub(crate) releases: AtomicUsize,
}

/// By the members of a team, the offsets that this PE has released and not yet announced to them.
type Released = Mutex<BTreeMap<Arc<[u32]>, Vec<u64>>>;

/// This PE's use of an allocation, which its regions and channels share. Dropping it releases the allocation.
pub(crate) struct Lease<D: Device> {
    allocation: Arc<Allocation<D>>,
    released: Arc<Released>,
}

/// A forked child that drops one releases nothing.
pub(crate) type SharedLease<D> = Arc<ParentOnly<Lease<D>>>;

impl<D: Device> std::ops::Deref for Lease<D> {
    type Target = Allocation<D>;

    fn deref(&self) -> &Allocation<D> {
        &self.allocation
    }
}

impl<D: Device> Drop for Lease<D> {
    fn drop(&mut self) {
        lock(&self.released).entry(self.members.clone()).or_default().push(self.offset);
    }
}

pub(crate) struct Heap<D: Device> {
    /// By offset. An allocation stays until all its members have released it, since peers may reach it through this PE.
    allocations: Mutex<BTreeMap<u64, Arc<Allocation<D>>>>,
    released: Arc<Released>,
    unused_from: Mutex<u64>,
    pub(crate) pools: Pools<D>,
    /// The memory of work that could not be waited for. It stays until the device closes.
    pub(crate) retired: Mutex<Vec<Arc<dyn Any + Send + Sync>>>,
    pub(crate) history: History,
    /// The status of each channel.
    pub(crate) statuses: Mutex<Vec<Weak<Status<D>>>>,
    pub(crate) device: D,
}

impl<D: Device> Heap<D> {
    pub(crate) fn new(device: D) -> Self {
        Self {
            allocations: Mutex::default(),
            released: Arc::default(),
            unused_from: Mutex::default(),
            pools: Pools::new(),
            retired: Mutex::default(),
            history: History::default(),
            statuses: Mutex::default(),
            device,
        }
    }

    /// Takes `len` bytes at the same offset on every member. Other teams may be allocating meanwhile.
    pub(crate) fn reserve(&self, group: &mut dyn Group, len: u64) -> Result<u64> {
        loop {
            let mine = *lock(&self.unused_from);
            let offset = gather(group, mine)?.into_iter().fold(0, u64::max);
            let mut unused_from = lock(&self.unused_from);
            let is_free = *unused_from <= offset;
            *unused_from = (*unused_from).max(offset + len);
            drop(unused_from);
            if !gather(group, u8::from(is_free))?.contains(&0) {
                return Ok(offset);
            }
        }
    }

    /// From now on, ops can find `allocation`.
    pub(crate) fn insert(&self, allocation: Allocation<D>) -> SharedLease<D> {
        let allocation = Arc::new(allocation);
        lock(&self.allocations).insert(allocation.offset, allocation.clone());
        Arc::new(ParentOnly::new(Lease { allocation, released: self.released.clone() }))
    }

    pub(crate) fn remove(&self, offset: u64) {
        // The driver frees the memory after the lock has been released.
        let _removed = { lock(&self.allocations).remove(&offset) };
    }

    /// Whether the allocation of `lease` came from this heap.
    pub(crate) fn owns(&self, lease: &Lease<D>) -> bool {
        Arc::ptr_eq(&lease.released, &self.released)
    }

    /// Frees the allocations of `members` that all of them have released.
    ///
    /// Each member announces a release once, so the cost does not depend on how many allocations are left.
    /// `catch_up` blocks until the ops that this PE has started so far have ended.
    pub(crate) fn reclaim(
        &self,
        group: &mut dyn Group,
        members: &[u32],
        catch_up: impl FnOnce(),
    ) -> Result<()> {
        let mut mine = lock(&self.released).remove(members).unwrap_or_default();
        catch_up();
        let most = gather(group, mine.len())?.into_iter().fold(0, usize::max);
        if most == 0 {
            return Ok(());
        }
        // No allocation has the offset that pads the list.
        mine.resize(most, u64::MAX);
        let mut all = vec![0_u64; most * members.len()];
        group.all_gather(mine.as_bytes(), all.as_mut_bytes())?;
        for offset in all {
            let count = |it: &Arc<Allocation<D>>| it.releases.fetch_add(1, Ordering::Relaxed) + 1;
            let releases = lock(&self.allocations).get(&offset).map(count);
            if releases == Some(members.len()) {
                self.remove(offset);
            }
        }
        Ok(())
    }

    /// The status of each channel that still exists.
    pub(crate) fn live_statuses(&self) -> Vec<Arc<Status<D>>> {
        let mut statuses = lock(&self.statuses);
        statuses.retain(|status| status.strong_count() > 0);
        statuses.iter().filter_map(Weak::upgrade).collect()
    }

    /// The allocation that holds `len` bytes at `offset` of the segment.
    pub(crate) fn find(&self, offset: u64, len: u64) -> Result<Arc<Allocation<D>>, Error> {
        let allocations = lock(&self.allocations);
        let before = allocations.range(..=offset).next_back().map(|(_, entry)| entry);
        let holds =
            |entry: &&Arc<Allocation<D>>| offset.saturating_add(len) <= entry.offset + entry.len;
        let outside =
            Error::new(ErrorKind::OutOfBounds, "an op reaches outside every device region");
        before.filter(holds).cloned().ok_or(outside)
    }
}

impl<D: Device> Drop for Heap<D> {
    fn drop(&mut self) {
        self.device.close();
    }
}

/// No lock here guards anything that a panic could leave half done.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
