//! `isomem run`, with shell scripts for PEs.

mod bench;
mod keep_going;
mod observing;
mod open_mpi;
mod output;
mod signals;
mod starting;
mod status;

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};

const ISOMEM: &str = env!("CARGO_BIN_EXE_isomem");

/// Runs `program` under a deadline, with its streams piped.
fn bounded(program: impl AsRef<std::ffi::OsStr>) -> Command {
    let mut command = Command::new("timeout");
    command.args(["--foreground", "--signal=KILL", "60"]).arg(program);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// `isomem run OPTIONS sh -c SCRIPT`
fn job(options: &str, script: &str) -> Command {
    let mut command = bounded(ISOMEM);
    command.arg("run").args(options.split(' ')).args(["sh", "-c", script]);
    command
}

/// The status, stdout and stderr.
fn outcome(command: &mut Command) -> (i32, String, String) {
    finish(command.spawn().unwrap())
}

fn finish(child: Child) -> (i32, String, String) {
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap_or(-1), stdout, stderr)
}

/// Reads up to and including `end`, and no further.
fn read_until(source: &mut impl Read, end: u8) -> String {
    let mut bytes = Vec::new();
    BufReader::with_capacity(1, source).read_until(end, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn sorted(text: &str) -> Vec<&str> {
    let mut lines: Vec<_> = text.lines().collect();
    lines.sort_unstable();
    lines
}
