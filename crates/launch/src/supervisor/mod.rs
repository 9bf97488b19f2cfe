//! Starts the PEs of a one-machine job and watches over them.

mod all_gather;
mod event_loop;
mod forwarder;
mod job_status;
mod lines;
mod output;
mod pe_process;
mod pin;
mod signals;

use std::ffi::{OsStr, OsString};

use crate::{Error, ErrorKind, Result};

/// A job to run on this machine, as `isomem run` does.
///
/// ```
/// let status = isomem_launch::Launch::new("sh", 2).args(["-c", "exit 3"]).run()?;
/// assert_eq!(status, 3);
/// # Ok::<(), isomem_launch::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "nothing starts before `run`"]
pub struct Launch {
    program: OsString,
    pes: usize,
    arg0: Option<OsString>,
    args: Vec<OsString>,
    env: Vec<(OsString, OsString)>,
    tag_output: bool,
    pin: bool,
}

impl Launch {
    /// The most PEs that one supervisor starts.
    pub const MAX_PES: usize = 4096;

    /// A job of `pes` copies of `program`, which is looked up in `PATH` unless it has a slash.
    pub fn new(program: impl AsRef<OsStr>, pes: usize) -> Self {
        let program = program.as_ref().into();
        Self {
            program,
            pes,
            arg0: None,
            args: Vec::new(),
            env: Vec::new(),
            tag_output: false,
            pin: true,
        }
    }

    /// Adds arguments for the program.
    pub fn args(mut self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.args.extend(args.into_iter().map(|arg| arg.as_ref().into()));
        self
    }

    /// Sets an environment variable in every PE.
    pub fn env(mut self, name: impl AsRef<OsStr>, value: impl AsRef<OsStr>) -> Self {
        self.env.push((name.as_ref().into(), value.as_ref().into()));
        self
    }

    /// Whether each line of output starts with its PE, as in `[PE 1] `. Off by default.
    pub fn tag_output(self, tag_output: bool) -> Self {
        Self { tag_output, ..self }
    }

    /// Whether each PE is pinned to an equal share of the allowed CPUs. On by default.
    pub fn pin(self, pin: bool) -> Self {
        Self { pin, ..self }
    }

    pub(crate) fn arg0(self, arg0: Option<OsString>) -> Self {
        Self { arg0, ..self }
    }

    /// Runs the job to its end, and returns the status that a command would exit with: that of a
    /// global exit, or of the first PE to fail (128 plus the signal, if one killed it), or 0.
    ///
    /// Meanwhile INT, TERM, HUP, QUIT, USR1, USR2 and TSTP go to the PEs instead of this process,
    /// and its soft limit on open files is raised if the job needs that.
    ///
    /// A PE that fails is a status, not an error. More than [`MAX_PES`](Self::MAX_PES), or none, is
    /// [`ErrorKind::InvalidArgument`].
    pub fn run(self) -> Result<i32> {
        if !(1..=Self::MAX_PES).contains(&self.pes) {
            let message = format!(
                "cannot start {} PEs: the number must be from 1 to {}",
                self.pes,
                Self::MAX_PES
            );
            return Err(Error::new(ErrorKind::InvalidArgument, message));
        }
        event_loop::run(&self)
    }
}
