//! A team's live allocations. Every member's table has the same entries, under the same serial numbers.
//!
//! Dropping a region only marks its entry as released. Its memory is reused once every member has marked it, because
//! until then a peer may still write there. The members compare their marks in a barrier, and only those that are
//! new, so that the cost does not grow with the number of live allocations.

use super::heaps::{Block, Heaps};
use crate::runtime::lock;
use isomem_core::process::ForkGeneration;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

bitflags::bitflags! {
    /// What a member tells the others of its table in each barrier. The members' flags are or-ed.
    #[derive(Clone, Copy, PartialEq)]
    pub(crate) struct TableStatus: u64 {
        const NOTHING_RELEASED = 1;
        /// It has released an entry since the marks were last compared.
        const NEWLY_RELEASED = 2;
        /// It has retired a block of its own, which it may free once all PEs are in the barrier. Only the world has this.
        const RETIRED_OWN = 4;
    }
}

impl TableStatus {
    /// Whether the members' flags leave a chance that all have released the same entry.
    #[inline]
    pub(crate) fn is_worth_comparing(self) -> bool {
        self.difference(Self::RETIRED_OWN) == Self::NEWLY_RELEASED
    }

    /// Whether the barrier has any memory to reclaim.
    #[inline]
    pub(crate) fn needs_reclaiming(self) -> bool {
        self == Self::NEWLY_RELEASED || self.bits() >= Self::RETIRED_OWN.bits()
    }
}

pub(crate) struct AllocationTable {
    status: AtomicU64,
    state: Mutex<State>,
    fork_generation: ForkGeneration,
}

#[derive(Default)]
struct State {
    entries: BTreeMap<u64, Entry>,
    next_serial: u64,
    /// How many entries this member has released.
    released: usize,
    newly_released: BTreeSet<u64>,
}

struct Entry {
    block: Block,
    is_released: bool,
    /// If the block is a team's pad, that team's own allocations, which end with it.
    dependents: Option<Arc<AllocationTable>>,
}

impl AllocationTable {
    pub(crate) fn new() -> Arc<Self> {
        let status = AtomicU64::new(TableStatus::NOTHING_RELEASED.bits());
        Arc::new(Self {
            status,
            state: Mutex::default(),
            fork_generation: ForkGeneration::current(),
        })
    }

    pub(crate) fn enter(
        self: &Arc<Self>,
        block: Block,
        dependents: Option<Arc<Self>>,
    ) -> Allocation {
        let mut state = lock(&self.state);
        let serial = state.next_serial;
        state.next_serial += 1;
        state.entries.insert(serial, Entry { block, is_released: false, dependents });
        Allocation { table: self.clone(), serial, quarantined: AtomicBool::new(false) }
    }

    #[inline]
    pub(crate) fn status(&self) -> TableStatus {
        TableStatus::from_bits_retain(self.status.load(Ordering::Relaxed))
    }

    pub(crate) fn set_status(&self, flag: TableStatus, is_set: bool) {
        match is_set {
            true => self.status.fetch_or(flag.bits(), Ordering::AcqRel),
            false => self.status.fetch_and(!flag.bits(), Ordering::AcqRel),
        };
    }

    /// The serial numbers of the entries that this member has released since the last call.
    pub(crate) fn take_newly_released(&self) -> BTreeSet<u64> {
        let mut state = lock(&self.state);
        self.set_status(TableStatus::NEWLY_RELEASED, false);
        std::mem::take(&mut state.newly_released)
    }

    /// For each of `serials`, 1 if this member has released the entry, and otherwise 0.
    pub(crate) fn marks(&self, serials: &[u64]) -> Vec<u8> {
        let state = lock(&self.state);
        let is_released = |serial| state.entries.get(serial).is_some_and(|entry| entry.is_released);
        serials.iter().map(|serial| is_released(serial).into()).collect()
    }

    /// Frees entries that every member has released, or has just agreed to free, with no op in flight.
    pub(crate) fn free(&self, serials: impl Iterator<Item = u64>, heaps: &Heaps) {
        let mut state = lock(&self.state);
        let mut freed: Vec<Entry> = Vec::new();
        for serial in serials {
            state.newly_released.remove(&serial);
            freed.extend(state.entries.remove(&serial));
        }
        state.released -= freed.iter().filter(|entry| entry.is_released).count();
        self.set_status(TableStatus::NOTHING_RELEASED, state.released == 0);
        drop(state);
        // A list and not recursion, since a chain of splits may be longer than the stack is deep.
        while let Some(Entry { block, dependents, .. }) = freed.pop() {
            heaps.give_back(block);
            let entries = dependents.map(|table| std::mem::take(&mut lock(&table.state).entries));
            freed.extend(
                entries
                    .into_iter()
                    .flat_map(BTreeMap::into_values)
                    .filter(|entry| entry.is_released),
            );
        }
    }
}

impl Drop for State {
    /// Unlinks the tables of a chain of splits one by one, for the sake of the stack.
    fn drop(&mut self) {
        let mut unlinked = vec![std::mem::take(&mut self.entries)];
        while let Some(entries) = unlinked.pop() {
            let tables =
                entries.into_values().filter_map(|entry| Arc::into_inner(entry.dependents?));
            unlinked.extend(tables.map(|table| std::mem::take(&mut lock(&table.state).entries)));
        }
    }
}

/// This member's hold on an entry. Dropping it releases the entry.
pub(crate) struct Allocation {
    table: Arc<AllocationTable>,
    pub(crate) serial: u64,
    quarantined: AtomicBool,
}

impl Allocation {
    /// Keeps the memory out of use for good, since a slow peer may still reach it.
    pub(crate) fn quarantine(&self) {
        self.quarantined.store(true, Ordering::Release);
    }

    pub(crate) fn is_quarantined(&self) -> bool {
        self.quarantined.load(Ordering::Acquire)
    }
}

impl Drop for Allocation {
    fn drop(&mut self) {
        if self.is_quarantined() || self.table.fork_generation.is_inherited() {
            return;
        }
        let state = &mut *lock(&self.table.state);
        if let Some(entry) = state.entries.get_mut(&self.serial) {
            entry.is_released = true;
            state.released += 1;
            state.newly_released.insert(self.serial);
            self.table.set_status(TableStatus::NOTHING_RELEASED, false);
            self.table.set_status(TableStatus::NEWLY_RELEASED, true);
        }
    }
}
