//! Runs a test program as a job of processes, and checks how it ended.

use crate::Deadline;
use rustix::process::{Pid, Signal, kill_process};
use std::ffi::{OsStr, OsString};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::{fmt, thread};

/// A program that calls `isomem::init`, and so launches itself. It inherits `ISOMEM_TRANSPORT`.
///
/// If `SCENARIO_MPIEXEC` holds the command of an MPI's launcher, that starts the job instead, with MPI as its network.
pub struct Job {
    command: Command,
    has_input: bool,
}

/// How a [`Job`] ended.
pub struct Outcome {
    /// The exit status, or 128 plus the signal.
    pub status: i32,
    /// What the PEs printed.
    pub stdout: String,
    /// What the PEs and the launcher complained of.
    pub stderr: String,
}

impl Job {
    /// A job of `pes` processes.
    pub fn new(program: impl AsRef<OsStr>, pes: usize) -> Self {
        let mut command = Command::new(program);
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        Self { command, has_input: false }.env("ISOMEM_PES", pes.to_string())
    }

    /// Adds arguments.
    pub fn args(mut self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.command.args(args);
        self
    }

    /// Sets an environment variable.
    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.command.env(name, value);
        self
    }

    /// Gives PE 0 a pipe as its input.
    pub fn with_input(mut self) -> Self {
        self.has_input = true;
        self
    }

    /// The launcher that `SCENARIO_MPIEXEC` names, with no program yet.
    pub fn mpiexec() -> Option<Self> {
        let command = std::env::var("SCENARIO_MPIEXEC").ok()?;
        let mut words = command.split_whitespace();
        let mut launcher = Self::new(words.next()?, 0).args(words);
        launcher.command.env_remove("ISOMEM_PES");
        Some(launcher)
    }

    /// The words that run one of its PEs as a rank of MPI.
    pub(crate) fn as_rank(&self) -> Vec<OsString> {
        let variables = self.command.get_envs().filter(|(name, _)| *name != "ISOMEM_PES");
        let variables =
            variables.filter_map(|(name, value)| Some([name, value?].join("=".as_ref())));
        let program = [self.command.get_program()]
            .into_iter()
            .chain(self.command.get_args())
            .map(OsString::from);
        ["env".into(), "ISOMEM_TRANSPORT=mpi".into()]
            .into_iter()
            .chain(variables)
            .chain(program)
            .collect()
    }

    /// Starts the launcher, with its output in pipes.
    pub fn spawn(mut self) -> Child {
        let pes = self
            .command
            .get_envs()
            .find(|(name, _)| *name == "ISOMEM_PES")
            .and_then(|(_, pes)| pes);
        if let (Some(mut launcher), Some(pes)) = (Self::mpiexec(), pes) {
            launcher.command.arg("-n").arg(pes).args(self.as_rank());
            self.command = launcher.command;
        }
        self.command.stdin(if self.has_input { Stdio::piped() } else { Stdio::null() });
        self.command.spawn().expect("cannot start the job")
    }

    /// Runs the job to its end. Panics if that takes too long.
    pub fn run(self) -> Outcome {
        // Longer than the PEs' own deadline, whose message says more.
        self.run_within(Deadline::LIMIT * 3)
    }

    /// Like [`run`](Self::run), for a job of many cases.
    pub fn run_within(self, limit: std::time::Duration) -> Outcome {
        let launcher = self.spawn();
        let (pid, (sender, ended)) = (Pid::from_child(&launcher), mpsc::channel());
        thread::spawn(move || sender.send(launcher.wait_with_output()));
        let output = ended.recv_timeout(limit).unwrap_or_else(|_| {
            let _ = kill_process(pid, Signal::KILL);
            panic!("the job hung");
        });
        let output = output.expect("cannot wait for the job");
        Outcome {
            status: output.status.code().unwrap_or(128 + output.status.signal().unwrap_or(0)),
            stdout: String::from_utf8_lossy(&output.stdout).into(),
            stderr: String::from_utf8_lossy(&output.stderr).into(),
        }
    }
}

impl Outcome {
    /// Asserts the exit status.
    #[track_caller]
    pub fn exits_with(&self, status: i32) -> &Self {
        assert!(self.status == status, "status {status} was due: {self}");
        self
    }

    /// Asserts that exactly `count` lines of standard output have `text`.
    #[track_caller]
    pub fn prints(&self, count: usize, text: &str) -> &Self {
        let found = self.stdout.lines().filter(|line| line.contains(text)).count();
        assert!(found == count, "{count} lines with {text:?} were due: {self}");
        self
    }

    /// Asserts that standard error has `text`.
    #[track_caller]
    pub fn complains(&self, text: &str) -> &Self {
        assert!(self.stderr.contains(text), "a complaint with {text:?} was due: {self}");
        self
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "status {}\n--- stdout\n{}--- stderr\n{}", self.status, self.stdout, self.stderr)
    }
}
