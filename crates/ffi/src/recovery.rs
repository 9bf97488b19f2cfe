//! The `shmemx_` routines with which a job outlives a lost PE.

use crate::argument::{give, refuse};
use crate::job::job;
use crate::locked;
use crate::team::{TeamConfig, TeamHandle};
use crate::timeout::with_timeout;
use isomem::{ErrorKind, Result, Team, raw};
use std::ffi::c_int;

fn valid(team: TeamHandle) -> Result<&'static Team> {
    team.get()?.ok_or_else(|| refuse!(InvalidArgument, "the team is SHMEM_TEAM_INVALID"))
}

pub unsafe fn shrink(team: TeamHandle, new_team: *mut TeamHandle) -> Result<()> {
    // SAFETY: the crate's contract.
    let give = |handle| unsafe { give("new_team", new_team, handle) };
    give(TeamHandle::INVALID)?;
    let (job, survivors) = (job()?, with_timeout(valid(team)?).shrink()?);
    if raw::allocates_in_world_segment(&survivors) {
        *locked(&job.survivors) = Some(survivors.clone());
    }
    give(TeamHandle::new(Some(survivors), TeamConfig::default()))?;
    match job.default_context.check() {
        Err(error) if matches!(error.kind(), ErrorKind::PeerFailed | ErrorKind::PeerLeft) => Ok(()),
        outcome => outcome,
    }
}

pub unsafe fn agree(team: TeamHandle, flag: *mut c_int) -> Result<()> {
    // SAFETY: the crate's contract.
    let flag = unsafe { flag.as_mut() }
        .ok_or_else(|| refuse!(InvalidArgument, "flag is a null pointer"))?;
    let has_succeeded = std::mem::take(flag) != 0;
    *flag = with_timeout(valid(team)?).agree(has_succeeded)?.into();
    Ok(())
}

/// Returns how many members are lost, which may be more than there is `room` for.
pub unsafe fn lost(team: TeamHandle, pes: *mut c_int, room: usize) -> Result<c_int> {
    let lost = valid(team)?.lost();
    for (index, &pe) in lost.iter().enumerate().take(room) {
        // SAFETY: the crate's contract. A null pointer fails at the first index.
        unsafe { give("pes", pes.wrapping_add(index), pe as c_int) }?;
    }
    Ok(lost.len() as c_int)
}

pub fn revoke(team: TeamHandle) -> Result<()> {
    valid(team).map(Team::revoke)
}
