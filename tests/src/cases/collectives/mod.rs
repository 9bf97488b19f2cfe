//! Teams and their collectives.

pub(super) mod bad_input;
pub(super) mod bytes;
pub(super) mod reference;
pub(super) mod semantics;
pub(super) mod teams;
pub(super) mod timeouts;

use isomem::{Result, Team};

/// The same PEs as a new team, which a case may poison.
pub(super) fn twin(team: &Team) -> Result<Team> {
    Ok(team.split_strided(0, 1, team.size())?.expect("every member is in it"))
}
