//! Finds out what started this process, and connects to it. `isomem::init` begins here.

use std::env;

use isomem_core::process::ReservedStreams;

use crate::client::SupervisorClient;
use crate::error;
use crate::{Launch, Launcher, PES, Result, cluster, marker, protocol};

/// Joins the job that this process was started in. `None` stands for a job of one PE.
///
/// If `ISOMEM_PES` asks for a job, this process starts that many copies of itself, supervises them
/// and exits with their status. Call it once: a launcher gives each process one connection.
///
/// A launcher of several ranks that offers neither PMI-1 nor PMIx is an error.
pub fn connect() -> Result<Option<Box<dyn Launcher>>> {
    if marker::descends_from_pe() {
        return Ok(None);
    }
    let _streams = ReservedStreams::new();
    let launcher = match SupervisorClient::inherit() {
        Ok(Some(client)) => Some(Box::new(client) as _),
        Ok(None) => connect_without_supervisor()?,
        // A PE has run another launcher, which has passed on the variable that was meant for that PE.
        Err(_) if marker::is_set() && cluster::is_announced() => connect_without_supervisor()?,
        Err(error) => return Err(error),
    };
    launcher.map(|launcher| marker::mark_as_pe().map(|()| launcher)).transpose()
}

/// Whether a cluster's launcher may have started this process, for a caller that would join that through another library.
///
/// It is false in a program that a PE has spawned, and where isomem's own supervisor runs the job.
pub fn may_be_a_rank() -> bool {
    let is_set =
        |name| env::var_os(name).is_some_and(|value| !value.to_string_lossy().trim().is_empty());
    !marker::descends_from_pe()
        && (cluster::is_announced() || !(is_set(protocol::SUPERVISOR) || is_set(PES)))
}

fn connect_without_supervisor() -> Result<Option<Box<dyn Launcher>>> {
    let pes = parse_pes(&env::var_os(PES).unwrap_or_default().to_string_lossy())?;
    match (cluster::connect(pes == Some(1))?, pes) {
        // A launcher of one task, as `srun -n 1`, only chose the machine.
        (Some(mut launcher), Some(pes @ 2..)) if launcher.size() == 1 => {
            launcher.disconnect();
            relaunch(pes)
        }
        (None, Some(pes @ 2..)) => relaunch(pes),
        (launcher, _) => Ok(launcher),
    }
}

/// An empty value counts as unset, as it does for most tools.
fn parse_pes(value: &str) -> Result<Option<usize>> {
    match value.trim().parse() {
        Ok(pes @ 1..=Launch::MAX_PES) => Ok(Some(pes)),
        _ if value.trim().is_empty() => Ok(None),
        _ => Err(error::setting(format!(
            "{PES} is {value:?}: it must be a number from 1 to {}",
            Launch::MAX_PES
        ))),
    }
}

/// Runs this program as a job of `pes` PEs, and exits with the job's status.
fn relaunch<Never>(pes: usize) -> Result<Never> {
    let program = env::current_exe()
        .map_err(|cause| error::system("cannot find this program's file", cause))?;
    let mut args = env::args_os();
    let status = Launch::new(program, pes).arg0(args.next()).args(args).run()?;
    // SAFETY: `_exit` has no preconditions. The program's exit handlers belong to the PEs.
    unsafe { libc::_exit(status) }
}

#[cfg(test)]
mod tests {
    use super::parse_pes;
    use crate::ErrorKind;

    #[test]
    fn a_bad_number_of_pes_is_quoted() {
        for value in ["0", "four", "-1", "2.5", "4097", "99999999999999999999999"] {
            let error = parse_pes(value).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::Setting);
            assert!(error.to_string().contains(&format!("ISOMEM_PES is \"{value}\"")), "{error}");
        }
        assert_eq!([parse_pes("4\r\n").unwrap(), parse_pes("").unwrap()], [Some(4), None]);
    }
}
