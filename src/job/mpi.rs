//! MPI in the place of a launcher. `MPI_Init` uses up the process's connection to the real one.

use super::settings::{SettingSource, TransportName, Transports};
use crate::error::{Error, ErrorKind, Result};
use isomem_core::Bootstrap;
use isomem_launch::{LEAVING_TIME, Launcher};
use isomem_mpi::{Mpi, MpiWorld};
use std::io;

struct MpiLauncher(MpiWorld);

pub(super) fn is_named(settings: &SettingSource) -> bool {
    Transports::read(settings).is_ok_and(|it| it.network == Some(TransportName::Mpi))
}

/// Joins the job through MPI if that is its network. It is `None` for a process that is no rank of MPI's launcher.
pub(super) fn connect(settings: &SettingSource) -> Result<Option<Box<dyn Launcher>>> {
    if !is_named(settings) || !isomem_launch::may_be_a_rank() {
        return Ok(None);
    }
    let world = MpiWorld::new(Mpi::start(settings.file("ISOMEM_MPI_LIBRARY").as_deref())?)?;
    if world.size() == 1
        && let Some(variable) = isomem_launch::announces_several()
    {
        let message = format_args!(
            "a launcher started several ranks ({variable}), but MPI sees one; use the launcher of that MPI, \
             or name the library of this launcher in ISOMEM_MPI_LIBRARY"
        );
        return Err(Error::new(ErrorKind::Setting, message));
    }
    isomem_launch::mark_as_pe()?;
    Ok(Some(Box::new(MpiLauncher(world))))
}

impl Bootstrap for MpiLauncher {
    type Error = io::Error;

    fn rank(&self) -> usize {
        self.0.rank()
    }

    fn size(&self) -> usize {
        self.0.size()
    }

    fn all_gather(&mut self, mine: &[u8], all: &mut [u8]) -> io::Result<()> {
        self.0.all_gather(mine, all)
    }
}

impl Launcher for MpiLauncher {
    fn abort(&mut self, status: i32) {
        Mpi::started().inspect(|mpi| mpi.end_job(status, LEAVING_TIME));
    }

    /// The exit hook finalizes MPI, since a world that did not start from it may have initialized it too.
    fn disconnect(&mut self) {}
}
