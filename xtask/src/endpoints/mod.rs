//! `cargo xtask test-endpoints`: the conformance suite and the scenarios on UCX, MPI and psm3, with no NIC.

pub mod mpi;
pub mod psm3;
pub mod ucx;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use xshell::{Shell, cmd};

#[derive(clap::Args)]
pub struct Args {
    /// Test only this one; may be repeated.
    #[arg(long, value_name = "ENDPOINT", value_delimiter = ',', ignore_case = true)]
    only: Vec<Endpoint>,
    /// Leave out the scenarios that wait for the peer timeout again and again, and those on a second version of a library.
    #[arg(long)]
    short: bool,
    /// First install the libraries (on Debian, as root or through sudo, and with micromamba).
    #[arg(long)]
    install: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Endpoint {
    Ucx,
    Mpi,
    Psm3,
}

/// The scenarios that kill a PE many times. Where only the peer timeout tells of a death, they take minutes.
const MANY_KILLS: [&str; 1] = ["faults::a_kill"];

pub fn run(sh: &Shell, args: &Args) -> Result<()> {
    if args.install {
        install(sh)?;
    }
    cmd!(sh, "cargo build --package isomem-tests --bin conformance").run()?;
    let mut failed = Vec::new();
    for endpoint in Endpoint::value_variants()
        .iter()
        .filter(|it| args.only.is_empty() || args.only.contains(it))
    {
        let outcome = match endpoint {
            Endpoint::Ucx => ucx::test(sh, args.short),
            Endpoint::Mpi => mpi::test(sh, args.short),
            Endpoint::Psm3 => psm3::test(sh, args.short),
        };
        failed.extend(outcome.err().map(|error| format!("{endpoint:?}: {error:#}")));
    }
    ensure!(failed.is_empty(), failed.join("\n"));
    Ok(())
}

pub fn install(sh: &Shell) -> Result<()> {
    ucx::install(sh)?;
    mpi::install(sh)?;
    crate::fabric::install_psm3(sh)
}

/// The step of `cargo xtask test`.
pub fn test(sh: &Shell) -> Result<()> {
    run(sh, &Args { only: Vec::new(), short: true, install: false })
}

fn conformance() -> std::path::PathBuf {
    crate::target_dir().join("debug/conformance")
}

/// Runs the scenarios as the arguments of `on`, where a death shows only after the peer timeout. Those with `skipped` in their names
/// are left out.
fn scenarios_with_timeouts<'a>(
    sh: &Shell,
    on: impl Fn() -> xshell::Cmd<'a>,
    skipped: &[&str],
    is_short: bool,
) -> Result<()> {
    let skipped = skipped.iter().chain(MANY_KILLS.iter().filter(|_| is_short));
    let skipped = Vec::from_iter(skipped.flat_map(|name| ["--skip", name]));
    let run = |on, filter: &[&str]| crate::network::scenarios(sh, on, &[filter, &skipped].concat());
    // The others stop PEs for longer than the short timeout.
    run(on().env("ISOMEM_PEER_TIMEOUT", "4"), &["faults::"])?;
    run(on().env("SCENARIO_CYCLES", "30"), &["--include-ignored", "--skip", "faults::"])
}
