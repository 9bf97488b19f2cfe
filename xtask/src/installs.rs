//! `cargo xtask test-install`: installs each part outside the checkout, and runs the README's programs on it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Cmd, Shell, cmd};

use crate::{debian, manual, package};

/// Each of the README's programs prints this on each PE.
const PES: &str = "3";

#[derive(clap::Args)]
pub struct Args {
    /// First install what the run needs (on Debian, as root or through sudo).
    #[arg(long)]
    install: bool,
}

pub fn run(sh: &Shell, args: &Args) -> Result<()> {
    if args.install {
        debian::install(sh, &["git", "python3-venv"])?;
    }
    let (temporary, readme) = (sh.create_temp_dir()?, sh.read_file("README.md")?);
    let _outside = sh.push_dir(temporary.path());
    let _builds = sh.push_env("CARGO_TARGET_DIR", crate::target_dir().join("installs"));
    for (language, file) in [("rust", "hits/src/main.rs"), ("c", "hits.c"), ("python", "hits.py")] {
        let (_, program) = manual::blocks(&readme)
            .find(|block| block.0 == language)
            .with_context(|| format!("the README has no program in {language}"))?;
        sh.write_file(file, program)?;
    }

    // Git has only what is committed, so the packages are made from that too.
    let url = format!("file://{}", crate::root().display());
    cmd!(sh, "git clone --quiet {url} clone").run()?;
    cmd!(sh, "python3 -m venv tools").run()?;
    let tools = temporary.path().join("tools/bin");
    cmd!(sh, "{tools}/pip install --quiet maturin").run()?;
    let crates = make_packages(sh, &tools)?;
    sh.remove_path("clone")?;

    eprintln!("\n== from a git URL");
    rust(sh, &["--git", &url], &[])?;
    command(sh, &["isomem-cli", "--git", &url], &[])?;
    python(sh, &format!("git+{url}#subdirectory=crates/python"))?;

    eprintln!("\n== from packages");
    // These stand in for a registry that has the crates.
    let patch = |(name, folder): &(String, PathBuf)| {
        format!("--config=patch.crates-io.{name}.path={folder:?}")
    };
    let patches = Vec::from_iter(crates.iter().map(patch));
    let folder = |name| crates.iter().find(|it| it.0 == name).map(|it| it.1.display().to_string());
    let (library, cli) =
        folder("isomem").zip(folder("isomem-cli")).context("a crate is missing")?;
    rust(sh, &["--path", &library], &patches)?;
    command(sh, &["--path", &cli], &patches)?;
    c(sh)?;
    let sources = sh.read_dir("sdist")?.pop().context("maturin has made no source package")?;
    python(sh, &sources.display().to_string())
}

/// Makes the C library's archive, Python's source package, and the crates. It returns those unpacked, by name.
fn make_packages(sh: &Shell, tools: &Path) -> Result<Vec<(String, PathBuf)>> {
    let outside = sh.current_dir();
    let _clone = sh.push_dir("clone");
    cmd!(sh, "cargo xtask install --prefix prefix").run()?;
    cmd!(sh, "tar --create --file {outside}/isomem.tar --remove-files prefix").run()?;
    cmd!(
        sh,
        "{tools}/maturin sdist --manifest-path crates/python/Cargo.toml --out {outside}/sdist"
    )
    .run()?;

    let packages = package::published();
    cmd!(sh, "cargo package --quiet --no-verify {packages...}").run()?;
    let unpack = |name: &str| {
        let folder = format!("{name}-{}", env!("CARGO_PKG_VERSION"));
        let archive = crate::target_dir().join(format!("installs/package/{folder}.crate"));
        // With their recorded times, cargo would take the files for ones that it has built already.
        cmd!(sh, "tar --extract --touch --file {archive} --directory {outside}").quiet().run()?;
        Ok((name.to_owned(), outside.join(folder)))
    };
    package::names().map(unpack).collect()
}

fn rust(sh: &Shell, source: &[&str], patches: &[String]) -> Result<()> {
    let _program = sh.push_dir("hits");
    sh.write_file("Cargo.toml", "[package]\nname = \"hits\"\nedition = \"2024\"\n")?;
    cmd!(sh, "cargo {patches...} add --quiet isomem {source...}").run()?;
    cmd!(sh, "cargo {patches...} build --quiet").run()?;
    counts_its_pes(
        job(sh).env("ISOMEM_PES", PES).arg("cargo").args(patches).args(["run", "--quiet"]),
    )
}

/// The command launches the program that [`rust`] has built.
fn command(sh: &Shell, source: &[&str], patches: &[String]) -> Result<()> {
    cmd!(sh, "cargo {patches...} install --quiet --debug --force --root command {source...}")
        .run()?;
    let program = crate::target_dir().join("installs/debug/hits");
    counts_its_pes(job(sh).args(["command/bin/isomem", "run", "-n", PES]).arg(program))
}

/// The library was built in a clone, and is now in another place.
fn c(sh: &Shell) -> Result<()> {
    cmd!(sh, "tar --extract --file isomem.tar").run()?;
    let bin = sh.current_dir().join("prefix/bin");
    cmd!(sh, "{bin}/oshcc hits.c -o hits-c").run()?;
    counts_its_pes(job(sh).arg(bin.join("oshrun")).args(["-np", PES, "hits-c"]))
}

fn python(sh: &Shell, source: &str) -> Result<()> {
    cmd!(sh, "python3 -m venv --clear venv").run()?;
    let bin = sh.current_dir().join("venv/bin");
    let install = cmd!(sh, "{bin}/pip install --quiet --no-cache-dir {source}");
    install.env("MATURIN_PEP517_ARGS", "--profile dev").run()?;
    let run = job(sh).arg(bin.join("isomem")).args(["run", "-n", PES]);
    counts_its_pes(run.arg(bin.join("python")).arg("hits.py"))
}

/// A command that runs its arguments with a deadline.
fn job(sh: &Shell) -> Cmd<'_> {
    cmd!(sh, "timeout 120")
}

fn counts_its_pes(job: Cmd<'_>) -> Result<()> {
    let (printed, due) = (job.read()?, vec![format!("{PES} PEs"); PES.parse()?]);
    ensure!(printed.lines().eq(&due), "`{job}` printed {printed:?}");
    println!("ok {job}");
    Ok(())
}
