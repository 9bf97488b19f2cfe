//! `cargo xtask test-rdma`: libfabric and UCX on real verbs, in a guest with Soft-RoCE.

mod checks;
mod guest;

use std::env;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::{debian, endpoints, fabric, openshmem};

#[derive(clap::Args, Default)]
pub struct Args {
    /// Run only the checks whose names contain all of these words, such as "libfabric 2" or scenarios.
    #[arg(value_name = "WORD")]
    filters: Vec<String>,
    /// Run a part of each check, on one version of each library.
    #[arg(long)]
    short: bool,
    /// First install what the run needs (on Debian, as root or through sudo, and with micromamba).
    #[arg(long)]
    install: bool,
    /// The scenarios' test program. It is set for the copy of this program that runs in the guest.
    #[arg(long, hide = true)]
    inside: Option<PathBuf>,
}

pub fn run(sh: &Shell, args: &Args) -> Result<()> {
    if let Some(scenarios) = &args.inside {
        return checks::run(sh, scenarios, &args.filters, args.short);
    }
    if args.install {
        install(sh)?;
    }
    openshmem::build_inlined(sh)?;
    // The guest has no micromamba to ask, so a missing library is found out here.
    fabric::libfabric_2(sh)?;
    endpoints::ucx::versions(sh)?;
    let mut words = [env::current_exe()?, "test-rdma".into(), "--inside".into(), build(sh)?]
        .map(|word| word.display().to_string())
        .to_vec();
    words.extend(args.short.then(|| "--short".into()).into_iter().chain(args.filters.clone()));
    guest::run(sh, &words, Duration::from_mins(if args.short { 20 } else { 120 }))
}

pub fn install(sh: &Shell) -> Result<()> {
    debian::install(sh, &["clang"])?;
    fabric::install(sh)?;
    endpoints::ucx::install(sh)?;
    guest::install(sh)
}

/// The step of `cargo xtask test`.
pub fn test(sh: &Shell) -> Result<()> {
    run(sh, &Args { short: true, ..Args::default() })
}

/// Builds the programs with optimization, since the guest is slow. It returns the scenarios' test program.
fn build(sh: &Shell) -> Result<PathBuf> {
    let messages = cmd!(sh, "cargo test --release --package isomem-tests --test scenarios --no-run --message-format json-render-diagnostics").read()?;
    let messages =
        messages.lines().filter_map(|line| serde_json::from_str::<serde_json::Value>(line).ok());
    let mut tests = messages.filter(|message| message["target"]["name"] == "scenarios");
    tests
        .find_map(|message| message["executable"].as_str().map(PathBuf::from))
        .context("cargo built no test program")
}
