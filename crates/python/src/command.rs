//! The `isomem` command of the wheel.

use clap::Parser;
use isomem_cli::{run, status};
use pyo3::prelude::*;
use std::ffi::OsString;

/// One-sided communication on symmetric memory.
#[derive(Parser)]
#[command(name = "isomem", version, propagate_version = true)]
enum Command {
    Run(Box<run::Run>),
    Status(status::Status),
}

/// Runs the command with these arguments, which follow its name, and returns its exit status.
#[pyfunction]
pub fn command(py: Python<'_>, mut arguments: Vec<OsString>) -> u8 {
    if arguments.first().is_some_and(|subcommand| subcommand == "run") {
        run::respell_np(&mut arguments[1..]);
    }
    arguments.insert(0, "isomem".into());
    let outcome = py.detach(|| match Command::parse_from(arguments) {
        Command::Run(run) => run.execute(),
        Command::Status(status) => status.execute().map(|()| 0),
    });
    outcome.unwrap_or_else(|error| {
        eprintln!("isomem: {error:#}");
        1
    })
}
