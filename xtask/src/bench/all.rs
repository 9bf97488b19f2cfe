//! `cargo xtask bench --all`: every figure of the manual, in one run.

use std::time::Instant;

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use super::Args;
use super::contenders::RUST;
use crate::network::{isolated, over_tcp};

/// The arguments of each part, and the name of its chart if it has one.
const PARTS: [(&[&str], Option<&str>); 11] = [
    (&[], Some("one-machine.svg")),
    (&["--network=tcp"], Some("network.svg")),
    (&["--network=veth"], None),
    (&["--network=fabric"], None),
    (&["--network=ucx"], None),
    (&["--network=mpi"], None),
    (&["--messages"], None),
    (&["--waiting"], None),
    (&["--recovery"], None),
    (&["--programs"], None),
    (&["--pytorch"], None),
];

/// The modes of `isomem bench` that have their own baseline, and whether each runs over TCP.
const MODES: [(&str, bool); 5] = [
    ("--bulk", false),
    ("--bulk", true),
    ("--ring", false),
    ("--sweep", false),
    ("--growth", false),
];

pub fn run(sh: &Shell, args: &Args) -> Result<()> {
    let xtask = std::env::current_exe()?;
    let lamellar = |part: &[&str]| (args.lamellar && part.is_empty()).then_some("--lamellar");
    // No compiler may run beside a measurement.
    for (part, _) in PARTS.into_iter().filter(|_| !args.no_build) {
        let flags = args.install.then_some("--install").into_iter().chain(lamellar(part));
        cmd!(sh, "{xtask} bench --build-only {part...} {flags...}").run()?;
    }
    if args.build_only {
        return Ok(());
    }

    let rounds = args.rounds.to_string();
    let mut commands = Vec::new();
    for (part, chart) in PARTS {
        let mut command = cmd!(sh, "{xtask} bench --no-build --rounds {rounds} {part...}");
        if let (Some(folder), Some(name)) = (&args.chart, chart) {
            command = command.arg("--chart").arg(std::path::absolute(folder)?.join(name));
        }
        commands
            .push((format!("cargo xtask bench {}", part.join(" ")), command.args(lamellar(part))));
    }
    for (mode, is_over_tcp) in MODES {
        let (setting, command) =
            if is_over_tcp { ("ISOMEM_TRANSPORT=tcp ", over_tcp(sh)) } else { ("", isolated(sh)) };
        let command = command.arg(RUST.program()).args(["bench", mode]);
        commands.push((format!("{setting}isomem bench {mode}"), command));
    }

    let mut failed = Vec::new();
    for (title, command) in commands {
        println!("\n== {title}");
        let start = Instant::now();
        failed.extend(command.quiet().run().err().map(|_| title));
        eprintln!("that took {:.0?}", start.elapsed());
    }
    ensure!(failed.is_empty(), "failed: {}", failed.join("; "));
    Ok(())
}
