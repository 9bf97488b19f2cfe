//! `cargo xtask test-firmware`: builds the firmware, and runs it under QEMU, alone and in jobs.

mod batches;
mod board;
mod jobs;

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use self::board::{Board, SMALL_BOARDS, TWO_HARTS};
use self::jobs::Transport;
pub use self::jobs::every_command_under;
use crate::{bare_metal, debian};

const DEBIAN_PACKAGES: &[&str] =
    &["qemu-system-arm", "qemu-system-misc", "clang", "binutils", "iproute2"];

const MANIFEST: &str = "examples/firmware/device/Cargo.toml";

/// What a client that puts, gets and adds may take beyond its ring, in bytes.
const FLASH_BUDGET: usize = 16 << 10;
const RAM_BUDGET: usize = 2 << 10;

#[derive(clap::Args)]
pub struct Args {
    /// First install QEMU, clang and the targets (on Debian, as root or through sudo).
    #[arg(long)]
    install: bool,
}

pub fn run(sh: &Shell, args: &Args) -> Result<()> {
    if args.install {
        install(sh)?;
    }
    test(sh)
}

pub fn install(sh: &Shell) -> Result<()> {
    debian::install(sh, DEBIAN_PACKAGES)?;
    bare_metal::install(
        sh,
        &SMALL_BOARDS.iter().chain([&TWO_HARTS]).map(|board| board.target).collect::<Vec<_>>(),
    )
}

pub fn test(sh: &Shell) -> Result<()> {
    build(sh)?;
    for board in &SMALL_BOARDS {
        check(&format!("self-test on {}", board.target), || self_test(sh, board))?;
        check(&format!("a small client on {}", board.target), || small_client(sh, board))?;
    }
    for transport in [Transport::SharedMemory, Transport::Tcp] {
        check(&format!("the example over {transport}"), || jobs::example(sh, transport))?;
        for (case, status) in [("c", 0), ("exit", 7), ("kill-peer", 0)] {
            check(&format!("{case} over {transport}"), || jobs::case(sh, transport, case, status))?;
        }
    }
    check("kill-proxy", || jobs::case(sh, Transport::SharedMemory, "kill-proxy", 0))
}

fn check(name: &str, run: impl FnOnce() -> Result<()>) -> Result<()> {
    eprintln!("-- {name}");
    run().with_context(|| name.to_owned())
}

pub fn build(sh: &Shell) -> Result<()> {
    cmd!(sh, "cargo fmt --check --manifest-path {MANIFEST} -p isomem-firmware -p firmware-tests")
        .run()?;
    let small = SMALL_BOARDS.map(|board| board.target);
    for (targets, programs) in [
        (&small[..], "-p firmware-tests --bin self_test --bin small"),
        (&[TWO_HARTS.target], "--workspace --bin firmware --bin cases"),
    ] {
        let build = bare_metal::cargo_build(sh, targets)?.args(programs.split(' '));
        let build = build.args(["--release", "--manifest-path", MANIFEST]);
        build.arg("--target-dir").arg(board::build_folder()).run()?;
    }
    let hosts =
        "-p isomem --features proxy --example firmware -p isomem-tests --bin firmware".split(' ');
    Ok(cmd!(sh, "cargo build {hosts...}").run()?)
}

/// The firmware tests itself, and then is the target of batches over its standard input and output.
fn self_test(sh: &Shell, board: &Board) -> Result<()> {
    let run = board.alone(sh, "self_test").stdin(batches::stream()).ignore_status().output()?;
    ensure!(run.status.success(), "{}: {}", run.status, String::from_utf8_lossy(&run.stderr));
    batches::check(&run.stdout)
}

fn small_client(sh: &Shell, board: &Board) -> Result<()> {
    let (flash, ram) = (board.flash_used(sh, "small")?, jobs::small_client(sh, board)?);
    eprintln!("{flash} bytes of flash, and {ram} of RAM with the stack");
    ensure!(flash < FLASH_BUDGET, "it must take under {FLASH_BUDGET} bytes of flash");
    ensure!(ram < RAM_BUDGET, "it must take under {RAM_BUDGET} bytes of RAM");
    Ok(())
}
