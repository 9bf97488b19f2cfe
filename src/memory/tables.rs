//! All of a PE's allocation tables, by their teams' message keys.
//!
//! A team that has lost a member holds no more barriers, so it cannot reclaim its own memory. Its table is then an *orphan*.
//! The teams that shrinks have made are the *reclaimers*: their barriers compare the marks of the orphans too.

use super::allocations::{AllocationTable, TableStatus};
use super::team_state::TeamState;
use crate::runtime::lock;
use isomem_core::Transport;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, Weak};

/// The key of a table, and a serial number in it.
pub(crate) type EntryName = [u64; 2];

#[derive(Default)]
pub(crate) struct Tables {
    lists: Mutex<Lists>,
    reclaimers: Arc<Reclaimers>,
}

#[derive(Default)]
struct Lists {
    all: BTreeMap<u64, Weak<AllocationTable>>,
    /// How many of those were left when the dropped ones were last taken out.
    live: usize,
    orphans: BTreeMap<u64, Arc<AllocationTable>>,
}

#[derive(Default)]
pub(super) struct Reclaimers(Mutex<Vec<Weak<AllocationTable>>>);

impl Reclaimers {
    /// Has the next barrier of each reclaimer look at the orphans.
    pub(super) fn notify(&self) {
        lock(&self.0).retain(|reclaimer| {
            reclaimer
                .upgrade()
                .inspect(|reclaimer| reclaimer.set_status(TableStatus::ORPHANS, true))
                .is_some()
        });
    }
}

impl Tables {
    pub(crate) fn register(&self, key: u64, table: &Arc<AllocationTable>) {
        let lists = &mut *lock(&self.lists);
        if lists.all.len() > 2 * lists.live {
            lists.all.retain(|_, table| table.strong_count() > 0);
            lists.live = lists.all.len();
        }
        lists.all.insert(key, Arc::downgrade(table));
    }

    /// A table lasts until every member has dropped its team.
    pub(crate) fn find(&self, key: u64) -> Option<Arc<AllocationTable>> {
        lock(&self.lists).all.get(&key)?.upgrade()
    }

    pub(super) fn orphan(&self, key: u64, table: Arc<AllocationTable>) {
        table.reclaimers.get_or_init(|| self.reclaimers.clone());
        lock(&self.lists).orphans.insert(key, table);
    }

    /// Makes `reclaimer` responsible for the table of the `old` team, and for those of all teams that have lost a member.
    pub(crate) fn assign_orphans(&self, old: &TeamState, reclaimer: &TeamState) {
        let has_gone = |&pe: &u32| !old.runtime.transport.state(pe as usize).is_present();
        let all = lock(&self.lists).all.clone();
        for (key, table) in all.into_iter().filter_map(|(key, table)| Some((key, table.upgrade()?)))
        {
            if key == old.message_key
                || table.members.get().is_some_and(|pes| pes.iter().any(has_gone))
            {
                self.orphan(key, table);
            }
        }
        lock(&self.reclaimers.0).push(Arc::downgrade(&reclaimer.allocations));
        self.reclaimers.notify();
    }

    /// The entries of orphans that this member has released.
    pub(crate) fn released_orphans(&self, transport: &dyn Transport) -> Vec<EntryName> {
        let mut lists = lock(&self.lists);
        lists.orphans.retain(|_, table| !table.is_finished());
        let orphans = lists.orphans.clone();
        drop(lists);
        let released = |(key, table): (u64, Arc<AllocationTable>)| {
            table
                .released(|pe| transport.is_isolated(pe))
                .into_iter()
                .map(move |serial| [key, serial])
        };
        orphans.into_iter().flat_map(released).collect()
    }

    /// For each entry, 1 if this member has no more use for it, and otherwise 0.
    pub(crate) fn marks(&self, entries: &[EntryName]) -> Vec<u8> {
        let mark = |&[key, serial]: &EntryName| {
            self.find(key).is_none_or(|table| table.is_done_with(serial))
        };
        entries.iter().map(mark).map(u8::from).collect()
    }
}

impl TeamState {
    /// Frees sorted `entries`, which all members of this team have marked. An orphan's stay while any other member of its own team
    /// could still write there.
    pub(crate) fn free(&self, entries: &[EntryName]) {
        for entries in entries.chunk_by(|one, other| one[0] == other[0]) {
            let Some(table) = self.heaps.tables.find(entries[0][0]) else { continue };
            let Some(members) = table.members.get() else { continue };
            let mut lost = Vec::new();
            if !Arc::ptr_eq(members, &self.members) {
                let marked = BTreeSet::from_iter(self.members.iter());
                lost.extend(members.iter().filter(|pe| !marked.contains(pe)));
            }
            if lost.iter().all(|&pe| self.runtime.transport.is_isolated(pe as usize)) {
                table.free(entries.iter().map(|&[_, serial]| serial), &self.heaps, &lost);
            }
        }
    }
}
