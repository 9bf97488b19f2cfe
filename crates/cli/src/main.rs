//! The `isomem` command.

mod backends;
mod bench;
mod cc;
mod info;

use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use clap::Parser;
use isomem_cli::{run, status};

/// One-sided communication on symmetric memory.
#[derive(Parser)]
#[command(name = "isomem", version, propagate_version = true)]
enum Command {
    Run(Box<run::Run>),
    Status(status::Status),
    Info(info::Info),
    Bench(bench::Bench),
    /// Compile and link an OpenSHMEM program in C (also oshcc)
    Cc(cc::Compile),
    /// Compile and link an OpenSHMEM program in C++ (also oshc++)
    #[command(name = "c++")]
    Cxx(cc::Compile),
}

impl Command {
    fn execute(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Run(run) => run.execute().map(ExitCode::from),
            Self::Status(status) => status.execute().map(|()| ExitCode::SUCCESS),
            Self::Info(info) => info.execute(),
            Self::Bench(bench) => bench.execute(),
            Self::Cc(compile) => compile.execute(&cc::C),
            Self::Cxx(compile) => compile.execute(&cc::CXX),
        }
    }
}

/// The command line, with the conventional names of OpenSHMEM's tools turned into subcommands.
fn arguments() -> Vec<OsString> {
    let mut args: Vec<OsString> = env::args_os().collect();
    let subcommand = match args.first().and_then(|path| Path::new(path).file_name()?.to_str()) {
        Some("oshrun" | "shmemrun") => Some("run"),
        Some("oshcc" | "shmemcc") => Some("cc"),
        Some("oshc++" | "oshCC" | "oshcxx" | "shmemc++" | "shmemCC" | "shmemcxx") => Some("c++"),
        _ => None,
    };
    if let Some(subcommand) = subcommand {
        args.splice(..1, ["isomem".into(), subcommand.into()]);
        if subcommand == "run" {
            args.insert(2, "--as-oshrun".into());
        }
    }
    if args.get(1).is_some_and(|subcommand| subcommand == "run") {
        run::respell_np(&mut args[2..]);
    }
    args
}

fn main() -> ExitCode {
    Command::parse_from(arguments()).execute().unwrap_or_else(|error| {
        eprintln!("isomem: {error:#}");
        ExitCode::FAILURE
    })
}
