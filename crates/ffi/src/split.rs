//! Making and destroying teams.

use crate::argument::{give, refuse};
use crate::context;
use crate::job::skips_clean_up;
use crate::team::{TeamConfig, TeamHandle};
use crate::timeout::with_timeout;
use isomem::{ErrorKind, Result, Team};
use std::ffi::c_int;

/// `None` where the specification has a split return nonzero: for no parent, bad arguments or no room.
fn split<T>(parent: TeamHandle, split: impl FnOnce(&Team) -> Result<T>) -> Result<Option<T>> {
    use ErrorKind::{InvalidArgument, OutOfBounds, OutOfMemory};
    match parent.get()?.map(|parent| split(&with_timeout(parent))).transpose() {
        Err(error) if matches!(error.kind(), InvalidArgument | OutOfBounds | OutOfMemory) => {
            Ok(None)
        }
        outcome => outcome,
    }
}

pub unsafe fn split_strided(
    parent: TeamHandle,
    [start, stride, size]: [c_int; 3],
    config: Result<TeamConfig>,
    new_team: *mut TeamHandle,
) -> Result<bool> {
    let (config, size) = (config?, size.max(0) as usize);
    let made = split(parent, |parent| parent.split_strided(start as usize, stride as isize, size))?;
    let succeeded = made.is_some();
    // SAFETY: the crate's contract.
    unsafe { give("new_team", new_team, TeamHandle::new(made.flatten(), config)) }?;
    Ok(succeeded)
}

pub unsafe fn split_2d(
    parent: TeamHandle,
    xrange: c_int,
    (x_config, x_team): (Result<TeamConfig>, *mut TeamHandle),
    (y_config, y_team): (Result<TeamConfig>, *mut TeamHandle),
) -> Result<bool> {
    let (x_config, y_config) = (x_config?, y_config?);
    let (row, column) = split(parent, |parent| parent.split_2d(xrange.max(0) as usize))?.unzip();
    let succeeded = row.is_some();
    // SAFETY: the crate's contract.
    unsafe {
        give("xaxis_team", x_team, TeamHandle::new(row, x_config))?;
        give("yaxis_team", y_team, TeamHandle::new(column, y_config))?;
    }
    Ok(succeeded)
}

pub unsafe fn destroy(handle: TeamHandle) -> Result<()> {
    if skips_clean_up() {
        return Ok(());
    }
    let Some(team) = handle.get()? else { return Ok(()) };
    if matches!(handle, TeamHandle::WORLD | TeamHandle::SHARED) {
        return Err(refuse!(InvalidArgument, "a predefined team cannot be destroyed"));
    }
    let team = with_timeout(team).into_owned();
    // SAFETY: the crate's contract.
    unsafe {
        context::destroy_those_of(handle)?;
        handle.remove();
    }
    team.destroy()
}
