//! Who takes part in a collective: a team, or an active set, which is a team that is made on first use.

use crate::argument::refuse;
use crate::job::{Job, job};
use crate::team::TeamHandle;
use crate::timeout::with_timeout;
use isomem::{Result, Team};
use std::borrow::Cow;
use std::ffi::{c_int, c_long};

#[derive(Clone, Copy)]
pub enum Group {
    Team(TeamHandle),
    /// `PE_start`, `logPE_stride` and `PE_size`, and `pSync`, which is never read or written.
    ActiveSet([c_int; 3], *mut c_long),
}

impl Job {
    #[inline(always)]
    fn active_set(&self, members: [c_int; 3], sync: *mut c_long) -> Result<&Team> {
        // Threads may run collectives on one set side by side, and only `pSync` tells which belong together.
        let tag = if self.is_threaded() {
            let at = self.locate(sync.addr(), size_of::<c_long>())?;
            u64::from(at.segment.0 + 1) << 56 | at.offset
        } else if members[0] | members[1] == 0 && members[2] as usize == self.world.size() {
            return Ok(&self.world);
        } else {
            0
        };
        self.active_sets.get(&self.world, members, tag)
    }
}

impl Group {
    pub const WORLD: Self = Self::Team(TeamHandle::WORLD);

    /// The team, with this thread's timeout.
    #[inline(always)]
    pub fn team(self) -> Result<Cow<'static, Team>> {
        Ok(with_timeout(self.without_timeout()?))
    }

    #[inline(always)]
    pub fn without_timeout(self) -> Result<&'static Team> {
        let invalid = || refuse!(InvalidArgument, "the team is SHMEM_TEAM_INVALID");
        match self {
            Self::Team(team) => team.get()?.ok_or_else(invalid),
            Self::ActiveSet(members, sync) => job()?.active_set(members, sync),
        }
    }
}
