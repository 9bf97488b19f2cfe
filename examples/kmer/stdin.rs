//! What PE 0 does about a standard input that the arguments do not name.
//!
//! Data there is counted or refused. But launchers, ssh and CI runners leave a pipe open that they
//! never write to, so no wait for data may be endless.

use std::fs;
use std::io::{self, BufRead, IsTerminal};
use std::os::unix::fs::FileTypeExt;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::fs::{fstat, stat};
use rustix::io::retry_on_intr;

/// How long the first data may take to come.
const PATIENCE: Duration = Duration::from_secs(5);
const ADVICE: &str = "give - as a file to count it, or add </dev/null to leave it out";

#[derive(PartialEq)]
enum State {
    Data,
    /// It is open, and has no data so far.
    Silent,
    /// It has ended with no data, or it is a terminal, where keys are meant for the shell.
    Unused,
}

/// Whether `path` is `-`, or another name for standard input such as `/dev/stdin`.
pub fn is_named_by(path: &Path) -> bool {
    path == "-"
        || matches!((stat(path), fstat(io::stdin())),
            (Ok(file), Ok(stdin)) if (file.st_dev, file.st_ino) == (stdin.st_dev, stdin.st_ino))
}

/// Whether to count standard input. Fails if it has data, or may get some, that would not be counted.
pub fn is_the_input(has_other_input: bool) -> Result<bool> {
    let mut state = wait(Duration::ZERO)?;
    if state == State::Silent && (!has_other_input || is_in_pipeline()) {
        state = wait(PATIENCE)?;
        ensure!(
            !(state == State::Silent && is_in_pipeline()),
            "the program that writes to standard input has been silent for {PATIENCE:?}: {ADVICE}"
        );
    }
    if has_other_input {
        return refuse_data(state).map(|()| false);
    }
    let is_empty_file = fs::metadata("/dev/stdin").is_ok_and(|it| it.is_file() && it.len() == 0);
    Ok(state == State::Data || is_empty_file)
}

/// Fails if standard input has data by now.
pub fn check_unused() -> Result<()> {
    refuse_data(wait(Duration::ZERO)?)
}

fn refuse_data(state: State) -> Result<()> {
    ensure!(state != State::Data, "standard input has unread data: {ADVICE}");
    Ok(())
}

/// Waits for data, and leaves it in the buffer of [`io::stdin`].
fn wait(patience: Duration) -> Result<State> {
    let mut stdin = io::stdin().lock();
    if stdin.is_terminal() {
        return Ok(State::Unused);
    }
    let timeout = patience.try_into()?;
    if retry_on_intr(|| poll(&mut [PollFd::new(&stdin, PollFlags::IN)], Some(&timeout)))? == 0 {
        return Ok(State::Silent);
    }
    let has_ended = stdin.fill_buf().context("standard input")?.is_empty();
    Ok(if has_ended { State::Unused } else { State::Data })
}

/// Whether standard input is a pipe from some process's standard output, as in `sort | kmer`.
/// A launcher keeps its end of the pipe on another descriptor.
fn is_in_pipeline() -> bool {
    let processes = fs::read_dir("/proc").into_iter().flatten().flatten();
    let mut outputs = processes.filter_map(|it| fs::read_link(it.path().join("fd/1")).ok());
    fs::metadata("/dev/stdin").is_ok_and(|it| it.file_type().is_fifo())
        && fs::read_link("/proc/self/fd/0").is_ok_and(|pipe| outputs.any(|it| it == pipe))
}
