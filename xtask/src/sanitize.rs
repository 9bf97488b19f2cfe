//! `cargo xtask sanitize`: the suite under AddressSanitizer, and its threaded part under ThreadSanitizer.

use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::{Cmd, Shell, cmd};

use crate::{bare_metal, fabric, network};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Sanitizer {
    Address,
    Thread,
}

#[derive(clap::Args)]
pub struct Args {
    /// Run only this one.
    #[arg(value_enum, ignore_case = true)]
    sanitizer: Option<Sanitizer>,
    /// First install libfabric, and the source of Rust's library (with micromamba).
    #[arg(long)]
    install: bool,
}

fn host(sh: &Shell) -> Result<String> {
    Ok(cmd!(sh, "rustc --print host-tuple").read()?)
}

/// A cargo `action` in `folder`, with unstable `flags` and light optimisation. Naming the target keeps the flags from
/// build scripts.
pub fn cargo<'a>(sh: &'a Shell, action: &str, folder: &Path, flags: &str) -> Result<Cmd<'a>> {
    let host = host(sh)?;
    let cargo =
        cmd!(sh, "cargo {action} --target {host} --target-dir {folder}").env("RUSTFLAGS", flags);
    Ok(cargo.env("RUSTC_BOOTSTRAP", "1").env("CARGO_PROFILE_DEV_OPT_LEVEL", "1"))
}

/// Where [`cargo`] leaves programs.
pub fn built(sh: &Shell, folder: &Path) -> Result<PathBuf> {
    Ok(folder.join(host(sh)?).join("debug"))
}

pub fn run(sh: &Shell, args: &Args) -> Result<()> {
    if args.install {
        fabric::install(sh)?;
        bare_metal::install_source(sh)?;
    }
    if args.sanitizer != Some(Sanitizer::Thread) {
        address(sh)?;
    }
    if args.sanitizer != Some(Sanitizer::Address) {
        thread(sh)?;
    }
    Ok(())
}

fn address(sh: &Shell) -> Result<()> {
    let folder = crate::target_dir().join("asan");
    let _options = sh.push_env("ASAN_OPTIONS", "allocator_may_return_null=1");
    // One leaves the sanitizer no address space, and the other counts the mappings that it keeps.
    let unfit = ["--skip", "a_low_address_space_limit", "--skip", "init_and_finalize_leak_nothing"];
    let suite = cargo(sh, "test", &folder, "-Zsanitizer=address")?.args([
        "--package",
        "isomem-tests",
        "--no-fail-fast",
    ]);
    suite.args(["--test", "conformance", "--test", "scenarios", "--"]).args(unfit).run()?;
    conformance_and_stress(&built(sh, &folder)?, || network::over_tcp(sh))?;
    conformance_and_stress(&built(sh, &folder)?, || fabric::over_rxm(sh))
}

fn conformance_and_stress<'a>(programs: &Path, on: impl Fn() -> Cmd<'a>) -> Result<()> {
    on().arg(programs.join("conformance")).env("ISOMEM_PES", "3").run()?;
    Ok(on().arg(programs.join("stress")).arg("--seconds=30").run()?)
}

/// The standard library is built too, or its locks would look like races.
fn thread(sh: &Shell) -> Result<()> {
    let folder = crate::target_dir().join("tsan");
    let build = bare_metal::from_source(
        cargo(sh, "build", &folder, "-Zsanitizer=thread --cfg isomem_tsan")?,
        "std",
    )?;
    build.args(["--package", "isomem-tests", "--bin", "conformance"]).run()?;
    let program = built(sh, &folder)?.join("conformance");
    let _options = sh.push_env("TSAN_OPTIONS", "halt_on_error=1 allocator_may_return_null=1");
    cmd!(sh, "{program} --threads 3").run()?;
    cmd!(sh, "{program} --threads 2 --unruly 1").run()?;
    network::over_tcp(sh).arg(&program).args(["--threads", "2"]).run()?;
    Ok(fabric::over_rxm(sh).arg(program).args(["--threads", "2"]).run()?)
}
