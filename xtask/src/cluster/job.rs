//! One launched job, and what it has printed.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Error, Result, anyhow, ensure};
use rustix::process::{Pid, Signal, kill_process};

/// For a whole job, on a small and busy machine.
pub const DEADLINE: Duration = Duration::from_secs(600);
/// For a launcher to end its PEs.
const TEARDOWN: Duration = Duration::from_secs(20);
const LINES_SHOWN: usize = 40;

enum Line {
    Out(String),
    Err(String),
}

/// Dropping it ends the job.
pub struct Job {
    launcher: Child,
    lines: Receiver<Line>,
    deadline: Instant,
    pub stdout: Vec<String>,
    pub stderr: Vec<String>,
}

impl Job {
    pub fn start(command: &mut Command) -> Result<Self> {
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut launcher =
            command.spawn().with_context(|| format!("cannot start {:?}", command.get_program()))?;
        let (sender, lines) = mpsc::channel();
        forward(launcher.stdout.take().expect("piped"), sender.clone(), Line::Out);
        forward(launcher.stderr.take().expect("piped"), sender, Line::Err);
        Ok(Self {
            launcher,
            lines,
            deadline: Instant::now() + DEADLINE,
            stdout: Vec::new(),
            stderr: Vec::new(),
        })
    }

    /// Gives the job `time` from now for whatever is awaited next.
    pub fn allow(&mut self, time: Duration) -> &mut Self {
        self.deadline = Instant::now() + time;
        self
    }

    /// What each PE has said last, in lines of the form `PE 1: what`.
    pub fn said(&self) -> BTreeMap<usize, &str> {
        let lines =
            self.stdout.iter().filter_map(|line| line.strip_prefix("PE ")?.split_once(": "));
        lines.filter_map(|(pe, what)| Some((pe.parse().ok()?, what.trim_end()))).collect()
    }

    /// Reads on until `holds`, which the job must not end before.
    pub fn read_until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) -> Result<()> {
        while !holds(self) {
            if !self.read_line().with_context(|| format!("waiting until {what}"))? {
                return Err(self.failure(format_args!("the job ended before {what}")));
            }
        }
        Ok(())
    }

    /// Sends the launcher SIGTERM, which every launcher passes on to its PEs.
    pub fn terminate(&self) -> Result<()> {
        Ok(kill_process(Pid::from_child(&self.launcher), Signal::TERM)?)
    }

    /// Waits for the job to end, with one of `statuses`.
    pub fn finish(&mut self, statuses: &[i32]) -> Result<()> {
        while self.read_line()? {}
        match self.launcher.wait()? {
            status if status.code().is_some_and(|code| statuses.contains(&code)) => Ok(()),
            status => Err(self.failure(format_args!("the job ended with {status}"))),
        }
    }

    /// Checks that the job has printed `text` exactly `count` times.
    pub fn prints(&self, count: usize, text: &str) -> Result<()> {
        let found = self.stdout.iter().flat_map(|line| line.matches(text)).count();
        ensure!(found == count, self.failure(format_args!("{text:?} was due {count} times")));
        Ok(())
    }

    /// Checks that one line of the job's standard error has all of `parts`.
    pub fn complains(&self, parts: &[&str]) -> Result<()> {
        let found = self.stderr.iter().any(|line| parts.iter().all(|part| line.contains(part)));
        ensure!(found, self.failure(format_args!("a line with {parts:?} was due")));
        Ok(())
    }

    /// An error that shows the end of the job's output.
    pub fn failure(&self, what: impl std::fmt::Display) -> Error {
        let tails = [&self.stdout, &self.stderr]
            .map(|lines| &lines[lines.len().saturating_sub(LINES_SHOWN)..]);
        anyhow!(
            "{what}{}",
            tails.concat().iter().map(|line| format!("\n    | {line}")).collect::<String>()
        )
    }

    /// False at the end of the output.
    fn read_line(&mut self) -> Result<bool> {
        match self.lines.recv_timeout(self.deadline.saturating_duration_since(Instant::now())) {
            Ok(Line::Out(line)) => self.stdout.push(line),
            Ok(Line::Err(line)) => self.stderr.push(line),
            Err(RecvTimeoutError::Disconnected) => return Ok(false),
            Err(RecvTimeoutError::Timeout) => return Err(self.failure("the time ran out")),
        }
        Ok(true)
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        if let Ok(None) = self.launcher.try_wait() {
            let _ = self.terminate();
            self.allow(TEARDOWN);
            while let Ok(true) = self.read_line() {}
            let _ = self.launcher.kill().and_then(|()| self.launcher.wait());
        }
    }
}

fn forward(stream: impl Read + Send + 'static, sender: Sender<Line>, wrap: fn(String) -> Line) {
    thread::spawn(move || {
        let mut lines = BufReader::new(stream).split(b'\n').map_while(Result::ok);
        lines.try_for_each(|line| sender.send(wrap(String::from_utf8_lossy(&line).into())))
    });
}
