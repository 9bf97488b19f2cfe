//! The teams that stand for active sets. Each is made on first use, and lasts as long as the job.

use crate::argument::refuse;
use crate::locked;
use isomem::{Result, Team, World};
use std::cell::Cell;
use std::collections::HashMap;
use std::ffi::c_int;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

/// An active set in one job.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    job: u64,
    members: [c_int; 3],
    tag: u64,
}

thread_local! {
    /// The sets that this thread used last, which it finds with no lock.
    static RECENT: [Cell<Option<(Key, *const Team)>>; 4] = const { [const { Cell::new(None) }; _] };
}

pub struct ActiveSets {
    job: u64,
    teams: Mutex<HashMap<Key, Box<Team>>>,
}

impl ActiveSets {
    pub fn new() -> Self {
        static JOBS: AtomicU64 = AtomicU64::new(0);
        Self { job: JOBS.fetch_add(1, Ordering::Relaxed), teams: Mutex::default() }
    }

    /// The team of `members`, which are `PE_start`, `logPE_stride` and `PE_size`. Each `tag` has a team of its own.
    #[inline(always)]
    pub fn get(&self, world: &World, members: [c_int; 3], tag: u64) -> Result<&Team> {
        let key = Key { job: self.job, members, tag };
        let recall = |(known, team)| (known == key).then_some(team);
        let recent = RECENT.with(|recent| recent.iter().find_map(|slot| recall(slot.get()?)));
        // SAFETY: the key names this job, which keeps each of its sets in a box until it ends.
        Ok(unsafe { &*recent.map_or_else(|| self.look_up(world, key), Ok)? })
    }

    #[cold]
    fn look_up(&self, world: &World, key: Key) -> Result<*const Team> {
        let [start, log_stride, size] = key.members;
        if start < 0 || size < 1 || !(0..31).contains(&log_stride) {
            return Err(refuse!(
                InvalidArgument,
                "PE_start {start}, logPE_stride {log_stride} and PE_size {size} name no active set"
            ));
        }
        let team = world.tagged_subset(start as usize, 1 << log_stride, size as usize, key.tag)?;
        let team = &raw const **locked(&self.teams).entry(key).or_insert(team.into());
        RECENT.with(|recent| {
            recent.iter().try_fold((key, team), |newer, slot| slot.replace(Some(newer)))
        });
        Ok(team)
    }
}
