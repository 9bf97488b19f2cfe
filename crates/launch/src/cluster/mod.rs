//! Joins a job that a cluster's own launcher started, with an all-gather made of its key-value store.

mod detect;
mod pmi;
mod pmi_reply;
mod pmix;
mod pmix_abi;

use std::env;
use std::io;
use std::time::Duration;

use isomem_core::process::notify;
use isomem_core::{Bootstrap, SparseGather};

use crate::{Error, ErrorKind, LEAVING_TIME, Launcher, Result};

/// Not every launcher notices a PE that exits before it joins, so a long wait is announced.
const NOTICE_DELAY: Duration = Duration::from_secs(30);

/// What PMI-1 and PMIx have in common.
trait KeyValueStore: Send {
    /// Publishes this PE's record of a round. Keys cannot be reused, so rounds count up.
    fn put(&mut self, round: u64, record: &[u8]) -> io::Result<()>;
    /// Enters the barrier after which every PE's record can be read.
    fn enter_barrier(&mut self) -> io::Result<()>;
    /// Whether the barrier ended within `timeout`.
    fn await_barrier(&mut self, timeout: Duration) -> io::Result<bool>;
    /// Reads the record that `rank` published in `round`.
    fn get(&mut self, round: u64, rank: usize, record: &mut [u8]) -> io::Result<()>;
    /// Asks the launcher to kill every PE.
    fn abort(&mut self, status: i32);
    /// Ends the session with the launcher.
    fn finalize(&mut self);
}

struct ClusterClient {
    store: Box<dyn KeyValueStore>,
    has_left: bool,
    /// Whether all PEs have met in a global exit, and this one has yet to disconnect.
    is_exiting_with_all: bool,
    rank: usize,
    size: usize,
    round: u64,
}

/// The file of the PMIx library that a PE would load, or why it does not load.
pub fn find_pmix() -> Result<std::ffi::OsString> {
    pmix::load().map(|(file, _)| file)
}

/// Whether the environment has the variables of a cluster's launcher, usable or not.
pub fn is_announced() -> bool {
    env::var_os("PMI_FD").is_some()
        || pmix::is_offered()
        || detect::announcements().next().is_some()
}

/// The variable, as `NAME=VALUE`, by which a launcher says that it has started several ranks.
pub fn announces_several() -> Option<String> {
    detect::announcements().find_map(|it| it.size_variable())
}

/// Connects to the launcher that the environment names. A launcher that cannot be joined is an error,
/// unless the user `wants_one` PE in each job.
pub fn connect(wants_one: bool) -> Result<Option<Box<dyn Launcher>>> {
    // One launcher may start another. Its variables are inherited then, but not its socket.
    if let Some(socket) = pmi::socket() {
        return pmi::connect(socket).map(Some);
    }
    let unusable = if pmix::is_offered() {
        let mut launcher = pmix::connect().map_err(|error| match detect::is_under_srun() {
            true => Error::new(
                error.kind(),
                format_args!("{error}; or run srun with --mpi=pmi2, which needs no library"),
            ),
            false => error,
        })?;
        let inner = detect::announcements().find(|it| it.is_inside_pmix_job(launcher.size()));
        if inner.is_none() {
            return Ok(Some(launcher));
        }
        launcher.disconnect();
        inner
    } else {
        detect::announcements().next()
    };
    unusable.filter(|_| !wants_one).map_or(Ok(None), |launcher| Err(launcher.refusal()))
}

fn launcher(store: impl KeyValueStore + 'static, rank: usize, size: usize) -> Box<dyn Launcher> {
    Box::new(ClusterClient {
        store: Box::new(store),
        has_left: false,
        is_exiting_with_all: false,
        rank,
        size,
        round: 0,
    })
}

fn length_differs(rank: usize) -> io::Error {
    io::Error::other(isomem_core::Error::about(
        rank,
        ErrorKind::Mismatch,
        "is at another step of start-up",
    ))
}

impl Bootstrap for ClusterClient {
    type Error = io::Error;

    fn rank(&self) -> usize {
        self.rank
    }

    fn size(&self) -> usize {
        self.size
    }

    fn all_gather(&mut self, mine: &[u8], all: &mut [u8]) -> io::Result<()> {
        self.gather_from(mine, &Vec::from_iter(0..self.size), all)
    }
}

impl SparseGather for ClusterClient {
    fn gather_from(&mut self, mine: &[u8], ranks: &[usize], records: &mut [u8]) -> io::Result<()> {
        if self.has_left {
            return Err(io::Error::other("this PE has left its launcher"));
        }
        self.run_round(mine, ranks, records).map_err(|cause| match cause.raw_os_error() {
            Some(_) => io::Error::new(cause.kind(), format!("lost the launcher: {cause}")),
            None => cause,
        })
    }
}

impl ClusterClient {
    fn run_round(&mut self, mine: &[u8], ranks: &[usize], records: &mut [u8]) -> io::Result<()> {
        let store = &mut self.store;
        self.round += 1;
        store.put(self.round, mine)?;
        store.enter_barrier()?;
        if !store.await_barrier(NOTICE_DELAY)? {
            notify(format_args!(
                "PE {} still waits for others to join; has one exited?",
                self.rank
            ));
            while !store.await_barrier(NOTICE_DELAY)? {}
        }
        let mut wanted = ranks.iter().zip(records.chunks_mut(mine.len()));
        wanted.try_for_each(|(&rank, record)| {
            store.get(self.round, rank, record).map_err(|cause| match cause.raw_os_error() {
                // MPI's start-up passes the same barrier, with records of its own.
                None if self.round == 1 => io::Error::other(format!(
                    "PE {rank} has joined the launcher in another way, as through MPI ({cause}); give every PE the same ISOMEM_TRANSPORT"
                )),
                _ => cause,
            })
        })
    }
}

impl Launcher for ClusterClient {
    fn as_sparse(&mut self) -> Option<&mut dyn SparseGather<Error = io::Error>> {
        Some(self)
    }

    /// A launcher's abort kills at once, which loses output, and Slurm's loses the status too.
    /// So the PEs first try to meet at the barrier, and abort only if one of them stays away.
    fn abort(&mut self, status: i32) {
        if std::mem::replace(&mut self.has_left, true) {
            return;
        }
        let store = &mut self.store;
        match store.enter_barrier().and_then(|()| store.await_barrier(LEAVING_TIME)) {
            Ok(true) => self.is_exiting_with_all = true,
            _ => store.abort(status),
        }
    }

    fn disconnect(&mut self) {
        if std::mem::take(&mut self.is_exiting_with_all) {
            // The first PE to exit may have the others killed, so they meet again now that each has flushed its output.
            let _ =
                self.store.enter_barrier().and_then(|()| self.store.await_barrier(LEAVING_TIME));
            self.store.finalize();
        } else if !std::mem::replace(&mut self.has_left, true) {
            self.store.finalize();
        }
    }
}
