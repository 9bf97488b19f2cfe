//! A team's live allocations. Every member's table has the same entries, under the same serial numbers.
//!
//! Dropping a region only marks its entry as released. Its memory is reused once every member has marked it, because
//! until then a peer may still write there. The members compare their marks in a barrier, and only those that are
//! new, so that the cost does not grow with the number of live allocations.

use super::heaps::{Block, Heaps};
use super::tables::Reclaimers;
use crate::runtime::lock;
use isomem_core::process::ForkGeneration;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock, Weak};

bitflags::bitflags! {
    /// What a member tells the others of its table in each barrier. The members' flags are or-ed.
    #[derive(Clone, Copy, PartialEq)]
    pub(crate) struct TableStatus: u64 {
        const NOTHING_RELEASED = 1;
        /// It has released an entry since the marks were last compared.
        const NEWLY_RELEASED = 2;
        /// It has retired a block of its own, which it may free once all PEs are in the barrier. Only the world has this.
        const RETIRED_OWN = 4;
        /// It has released an entry of an orphaned table. Only a team that a shrink has made has this.
        const ORPHANS = 8;
    }
}

impl TableStatus {
    /// Whether the members' flags leave a chance that all have released the same entry.
    #[inline]
    pub(crate) fn is_worth_comparing(self) -> bool {
        self.difference(Self::RETIRED_OWN | Self::ORPHANS) == Self::NEWLY_RELEASED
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
    /// Those of its team, if this PE is one of them.
    pub(super) members: OnceLock<Arc<[u32]>>,
    /// Whom to tell of a release, once it is an orphan.
    pub(super) reclaimers: OnceLock<Arc<Reclaimers>>,
    /// Whether every member that is still there has left the team's last collective, and completed its ops.
    is_closed: AtomicBool,
}

#[derive(Default)]
struct State {
    entries: BTreeMap<u64, Entry>,
    next_serial: u64,
    /// How many entries this member has released.
    released: usize,
    newly_released: BTreeSet<u64>,
    /// Whether the first entry is the pad of the table's own team, with which all others end.
    has_own_pad: bool,
}

/// Why a peer may write to a region that it does not hold.
pub(crate) enum Hazard {
    /// It may still be in a collective of the team with this table.
    Collective(Weak<AllocationTable>),
    /// This PE has been asked to put a message there.
    Sender(usize),
}

impl Hazard {
    pub(crate) fn collective(team: &super::TeamState) -> Self {
        Self::Collective(Arc::downgrade(&team.allocations))
    }

    fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Collective(one), Self::Collective(other)) => one.ptr_eq(other),
            (Self::Sender(one), Self::Sender(other)) => one == other,
            _ => false,
        }
    }
}

struct Entry {
    block: Block,
    is_dropped: bool,
    /// While it has any, it is quarantined.
    hazards: Vec<Hazard>,
    /// If the block is a team's pad, that team's own allocations, which end with it.
    dependents: Option<Arc<AllocationTable>>,
}

impl Entry {
    fn is_released(&self) -> bool {
        self.is_dropped && self.hazards.is_empty()
    }
}

impl AllocationTable {
    pub(crate) fn new() -> Arc<Self> {
        let status = AtomicU64::new(TableStatus::NOTHING_RELEASED.bits());
        Arc::new(Self {
            status,
            state: Mutex::default(),
            fork_generation: ForkGeneration::current(),
            members: OnceLock::new(),
            reclaimers: OnceLock::new(),
            is_closed: false.into(),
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
        state
            .entries
            .insert(serial, Entry { block, is_dropped: false, hazards: Vec::new(), dependents });
        Allocation { table: self.clone(), serial, quarantined: AtomicBool::new(false) }
    }

    /// Enters the pad of a team that has no parent to hold it. The table is empty.
    pub(crate) fn enter_own_pad(self: &Arc<Self>, pad: Block) -> Allocation {
        lock(&self.state).has_own_pad = true;
        self.enter(pad, None)
    }

    pub(crate) fn close(&self) {
        self.is_closed.store(true, Ordering::Release);
    }

    fn is_closed(&self) -> bool {
        self.is_closed.load(Ordering::Acquire)
    }

    /// Whether it has no entry, and will get none.
    pub(super) fn is_finished(&self) -> bool {
        self.is_closed() && lock(&self.state).entries.is_empty()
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

    /// Ends the quarantines whose hazards have passed, and gives the serial numbers of all released entries.
    pub(super) fn released(&self, is_isolated: impl Fn(usize) -> bool) -> Vec<u64> {
        let state = &mut *lock(&self.state);
        for entry in state.entries.values_mut().filter(|entry| !entry.hazards.is_empty()) {
            entry.hazards.retain(|hazard| match hazard {
                Hazard::Collective(table) => {
                    table.upgrade().is_some_and(|table| !table.is_closed())
                }
                Hazard::Sender(pe) => !is_isolated(*pe),
            });
            state.released += usize::from(entry.is_released());
        }
        state
            .entries
            .iter()
            .filter(|(_, entry)| entry.is_released())
            .map(|(&serial, _)| serial)
            .collect()
    }

    /// Whether this member has released the entry. After a failure it may also have freed it already, or never have got it.
    pub(super) fn is_done_with(&self, serial: u64) -> bool {
        let state = lock(&self.state);
        state
            .entries
            .get(&serial)
            .map_or(serial < state.next_serial || self.is_closed(), Entry::is_released)
    }

    /// Frees entries that every member has released, or has just agreed to free, with no op in flight. The `lost` members
    /// have no say, and can no longer write here.
    pub(crate) fn free(
        self: &Arc<Self>,
        serials: impl Iterator<Item = u64>,
        heaps: &Heaps,
        lost: &[u32],
    ) {
        let mut state = lock(&self.state);
        let mut freed: Vec<(Arc<Self>, Entry)> = Vec::new();
        for serial in serials {
            state.newly_released.remove(&serial);
            let Some(mut entry) = state.entries.remove(&serial) else { continue };
            state.released -= usize::from(entry.is_released());
            entry.dependents =
                entry.dependents.or((serial == 0 && state.has_own_pad).then(|| self.clone()));
            freed.push((self.clone(), entry));
        }
        self.set_status(TableStatus::NOTHING_RELEASED, state.released == 0);
        drop(state);
        // A list and not recursion, since a chain of splits may be longer than the stack is deep.
        while let Some((table, Entry { block, dependents, .. })) = freed.pop() {
            table
                .members
                .get()
                .into_iter()
                .for_each(|members| heaps.give_back_for_lost(&block, members, lost));
            heaps.give_back(block);
            // Every member has dropped that team, so none is still in a collective of it, nor sends on it.
            if let Some(table) = dependents {
                table.close();
                let entries = std::mem::take(&mut lock(&table.state).entries);
                freed.extend(entries.into_values().map(|entry| (table.clone(), entry)));
            }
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
    /// Keeps the memory out of use until the `hazard` has passed.
    #[cold]
    pub(crate) fn quarantine(&self, hazard: Hazard) {
        self.quarantined.store(true, Ordering::Release);
        if !self.table.fork_generation.is_inherited()
            && let Some(entry) = lock(&self.table.state).entries.get_mut(&self.serial)
            && !entry.hazards.iter().any(|known| known.is(&hazard))
        {
            entry.hazards.push(hazard);
        }
    }

    pub(crate) fn is_quarantined(&self) -> bool {
        self.quarantined.load(Ordering::Acquire)
    }
}

impl Drop for Allocation {
    fn drop(&mut self) {
        if self.table.fork_generation.is_inherited() {
            return;
        }
        let mut state = lock(&self.table.state);
        let Some(entry) = state.entries.get_mut(&self.serial) else { return };
        entry.is_dropped = true;
        if entry.is_released() {
            state.released += 1;
            state.newly_released.insert(self.serial);
            self.table.set_status(TableStatus::NOTHING_RELEASED, false);
            self.table.set_status(TableStatus::NEWLY_RELEASED, true);
        }
        drop(state);
        self.table.reclaimers.get().into_iter().for_each(|reclaimers| reclaimers.notify());
    }
}
