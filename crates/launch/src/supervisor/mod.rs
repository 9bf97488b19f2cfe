//! Starts the PEs of a one-machine job and watches over them.

mod all_gather;
mod event_loop;
mod forwarder;
mod job_status;
mod lines;
mod losses;
mod output;
mod pe_process;
mod pin;
mod signals;

use std::ffi::{OsStr, OsString};
use std::time::Duration;

use isomem_core::process::settings::{parse_duration, parse_switch};

use crate::{Error, ErrorKind, GRACE, GRACE_PERIOD, KEEP_GOING, Result, error};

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
    keep_going: Option<bool>,
    grace: Option<Duration>,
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
            keep_going: None,
            grace: None,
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

    /// Whether the other PEs run on when one fails. By default `ISOMEM_KEEP_GOING` says, or else they do not.
    ///
    /// Each loss is then named on stderr. A PE counts as lost if a signal has killed it or the others have shrunk their team
    /// without it, and the job's status is that of the rest.
    pub fn keep_going(self, keep_going: bool) -> Self {
        Self { keep_going: Some(keep_going), ..self }
    }

    /// How long PEs get to exit by themselves once the job is to end. By default `ISOMEM_GRACE` says, or else it is 1 s.
    pub fn grace(self, grace: Duration) -> Self {
        Self { grace: Some(grace), ..self }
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
        let keep_going = match self.keep_going {
            Some(keep_going) => keep_going,
            None => self.setting(KEEP_GOING, parse_switch, "1 or 0")?.unwrap_or(false),
        };
        let grace = match self.grace {
            Some(grace) => grace,
            None => self
                .setting(GRACE, parse_duration, "seconds, or a time such as 5m")?
                .unwrap_or(GRACE_PERIOD),
        };
        let launch = if self.keep_going.is_some() {
            self.env(KEEP_GOING, u8::from(keep_going).to_string())
        } else {
            self
        };
        event_loop::run(&launch, keep_going, grace)
    }

    /// The value that the PEs have for a setting, unless it is empty.
    fn setting<T>(
        &self,
        name: &str,
        parse: fn(&str) -> Option<T>,
        expected: &str,
    ) -> Result<Option<T>> {
        let given =
            self.env.iter().rfind(|(known, _)| known == name).map(|(_, value)| value.clone());
        let value = given.or_else(|| std::env::var_os(name)).unwrap_or_default();
        let text = value.to_string_lossy();
        let bad = || error::setting(format!("{name} is {text:?}: it must be {expected}"));
        (!text.trim().is_empty()).then(|| parse(&text).ok_or_else(bad)).transpose()
    }
}
