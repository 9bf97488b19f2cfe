//! Starts the processes (PEs) of a parallel job, and lets each find the others.
//!
//! - [`Launch`] is the supervisor behind `isomem run`: it runs a job on this machine.
//! - [`connect`] joins the job that this process was started in, by that supervisor or by a cluster's
//!   launcher that speaks PMI-1 or PMIx. It gives a [`Launcher`]: a rank, a size and an all-gather.
//!
//! The crate works without `isomem`, as `examples/all_gather.rs` shows.

mod client;
mod cluster;
mod death_pipe;
mod error;
mod inherited;
mod join;
mod marker;
mod protocol;
mod supervisor;

use std::io;
use std::time::Duration;

pub use cluster::{announces_several, find_pmix};
pub use error::{Error, Result};
pub use isomem_core::{Bootstrap, ErrorKind, SparseGather};
pub use join::{connect, may_be_a_rank};
pub use marker::mark_as_pe;
pub use supervisor::Launch;

/// The setting that makes a program launch itself.
const PES: &str = "ISOMEM_PES";

/// The settings for [`Launch::keep_going`] and [`Launch::grace`].
const KEEP_GOING: &str = "ISOMEM_KEEP_GOING";
const GRACE: &str = "ISOMEM_GRACE";

/// How long PEs get by default to report and exit by themselves, once their job is to end.
pub const GRACE_PERIOD: Duration = Duration::from_secs(1);

/// How long a PE may take to leave its job. On a network it can wait a whole second for a peer that has gone.
pub const LEAVING_TIME: Duration = Duration::from_secs(2);

/// A PE's connection to whatever started it. A forked child must not use it.
///
/// `exit` in a signal handler may call the methods below, so only PMIx's own library allocates in them.
pub trait Launcher: Bootstrap<Error = io::Error> + Send {
    /// The launcher as one that gives out records one at a time, if an all-gather costs a request for each PE.
    fn as_sparse(&mut self) -> Option<&mut dyn SparseGather<Error = io::Error>> {
        None
    }

    /// Says that this PE will [abort](Self::abort) once it has told its peers. They may abort sooner, and the launcher
    /// must not take this PE for one that is still computing.
    fn prepare_abort(&mut self) {}

    /// Asks the launcher to end the job with `status`. The caller then exits.
    ///
    /// Every PE that learns of a global exit calls this, so that the job can end without force.
    fn abort(&mut self, status: i32);

    /// Says that this PE is about to exit with `status`. Call it before any peer can learn of the
    /// failure and fail in turn, so that the launcher names the right PE.
    fn fail(&mut self, _status: i32) {}

    /// Says that this PE goes on without `pe`, which has failed. `is_first` is true on one of those that do.
    fn report_loss(&mut self, pe: usize, is_first: bool) {
        if is_first {
            isomem_core::process::notify(format_args!("PE {pe} is lost; the job goes on"));
        }
    }

    /// Tells the launcher that this process is exiting, also after [`abort`](Self::abort). Some launchers take an exit without it for a crash.
    fn disconnect(&mut self);
}
