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
use std::path::PathBuf;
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
    /// In the order of their PEs. There is at least one.
    programs: Vec<Program>,
    env: Vec<(OsString, OsString)>,
    stdin_reader: Option<usize>,
    tag_output: bool,
    merge_stderr: bool,
    pin: bool,
    cores_per_pe: Option<usize>,
    report_pinning: bool,
    keep_going: Option<bool>,
    grace: Option<Duration>,
    timeout: Option<Duration>,
}

/// What some consecutive PEs run.
#[derive(Clone, Debug, Default)]
struct Program {
    file: OsString,
    pes: usize,
    arg0: Option<OsString>,
    args: Vec<OsString>,
    env: Vec<(OsString, OsString)>,
    current_dir: Option<PathBuf>,
}

impl Launch {
    /// The most PEs that one supervisor starts.
    pub const MAX_PES: usize = 4096;

    /// A job of `pes` copies of `program`, which is looked up in `PATH` unless it has a slash.
    pub fn new(program: impl AsRef<OsStr>, pes: usize) -> Self {
        Self {
            programs: Vec::new(),
            env: Vec::new(),
            stdin_reader: Some(0),
            tag_output: false,
            merge_stderr: false,
            pin: true,
            cores_per_pe: None,
            report_pinning: false,
            keep_going: None,
            grace: None,
            timeout: None,
        }
        .program(program, pes)
    }

    /// How many cores this process may use. A core's hardware threads count once.
    pub fn allowed_cores() -> Result<usize> {
        pin::count_cores().map_err(|cause| error::system("cannot count the cores", cause))
    }

    /// Adds `pes` more PEs, which run `program`.
    pub fn program(mut self, program: impl AsRef<OsStr>, pes: usize) -> Self {
        self.programs.push(Program { file: program.as_ref().into(), pes, ..Program::default() });
        self
    }

    /// Adds arguments for the program that was named last.
    pub fn args(mut self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.last_program().args.extend(args.into_iter().map(|arg| arg.as_ref().into()));
        self
    }

    /// Starts the program that was named last in this folder. A relative path to the program starts there too.
    pub fn current_dir(mut self, folder: impl Into<PathBuf>) -> Self {
        self.last_program().current_dir = Some(folder.into());
        self
    }

    /// Sets an environment variable for the program that was named last. It wins over [`env`](Self::env).
    pub fn program_env(mut self, name: impl AsRef<OsStr>, value: impl AsRef<OsStr>) -> Self {
        self.last_program().env.push((name.as_ref().into(), value.as_ref().into()));
        self
    }

    /// Sets an environment variable in every PE.
    pub fn env(mut self, name: impl AsRef<OsStr>, value: impl AsRef<OsStr>) -> Self {
        self.env.push((name.as_ref().into(), value.as_ref().into()));
        self
    }

    /// Which PE reads this process's stdin, if any. By default PE 0 does.
    pub fn stdin_reader(self, stdin_reader: Option<usize>) -> Self {
        Self { stdin_reader, ..self }
    }

    /// Whether the PEs' stderr goes to stdout. Off by default.
    pub fn merge_stderr(self, merge_stderr: bool) -> Self {
        Self { merge_stderr, ..self }
    }

    /// Whether each line of output starts with its PE, as in `[PE 1] `. Off by default.
    pub fn tag_output(self, tag_output: bool) -> Self {
        Self { tag_output, ..self }
    }

    /// Whether each PE is pinned to an equal share of the allowed CPUs. On by default.
    pub fn pin(self, pin: bool) -> Self {
        Self { pin, ..self }
    }

    /// Pins each PE to at most this many cores of its share.
    pub fn cores_per_pe(self, cores: usize) -> Self {
        Self { cores_per_pe: Some(cores), ..self }
    }

    /// Whether each PE's CPUs are listed on stderr. Off by default.
    pub fn report_pinning(self, report_pinning: bool) -> Self {
        Self { report_pinning, ..self }
    }

    /// Sends the PEs TERM after this time, and ends the job with status 110, which is `ETIMEDOUT`.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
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

    pub(crate) fn arg0(mut self, arg0: Option<OsString>) -> Self {
        self.last_program().arg0 = arg0;
        self
    }

    fn last_program(&mut self) -> &mut Program {
        self.programs.last_mut().expect("`new` names a program")
    }

    fn pes(&self) -> usize {
        self.programs.iter().fold(0, |sum, program| sum.saturating_add(program.pes))
    }

    fn check(&self) -> Result<()> {
        let invalid = |message| Err(Error::new(ErrorKind::InvalidArgument, message));
        let (pes, most) = (self.pes(), Self::MAX_PES);
        let mut counts = self.programs.iter().map(|program| program.pes).chain([pes]);
        if let Some(bad) = counts.find(|count| !(1..=most).contains(count)) {
            return invalid(format!("cannot start {bad} PEs: the number must be from 1 to {most}"));
        }
        if let Some(reader) = self.stdin_reader.filter(|&reader| reader >= pes) {
            return invalid(format!("PE {reader} cannot read stdin in a job of {pes} PEs"));
        }
        let mut folders = self.programs.iter().flat_map(|program| &program.current_dir);
        match folders.find(|folder| !folder.is_dir()) {
            Some(folder) => invalid(format!("cannot start PEs in {folder:?}: it is no folder")),
            None => Ok(()),
        }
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
        self.check()?;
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
