//! The compatibility check: what worked with the latest release still works.
//!
//! `api/` holds that release's examples, the programs of its manual, and its C symbols and constants. They are copies,
//! so that the check needs no git history. `cargo xtask api` makes them anew for the next release.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::{codegen, fabric, files_under, install, manual, vulkan};

const EXAMPLES: &str = "api/examples";
const MANUAL: &str = "api/manual.md";
const PACKAGE: [&str; 2] = ["--package=isomem-released", "--all-features"];

/// The folders whose examples are recorded.
const EXAMPLE_SOURCES: &[&str] =
    &["examples", "crates/fabric/examples", "crates/gpu/examples", "crates/shmem/examples"];
/// Folders in those that are tests, or packages which need another target or an MPI library.
const NOT_RECORDED: &[&str] = &["tests", "device", "mpi"];

/// The examples that run on three PEs, with their arguments and what they must print. Each checks its own result.
const JOBS: &[(&str, &[&str], &str)] = &[
    ("bfs", &["20000"], "checked"),
    ("gpu_experts", &[], "checked"),
    ("gpu_stencil", &[], "checked"),
    ("sort", &["50000"], "sorted and checked 50000 keys"),
    ("stealing", &["8"], "checked 92 solutions"),
    ("stencil", &["40"], "checked"),
];

pub fn install(sh: &Shell) -> Result<()> {
    codegen::install(sh)?;
    vulkan::install(sh)
}

pub fn check(sh: &Shell) -> Result<()> {
    cmd!(sh, "cargo test {PACKAGE...} --doc").run()?;
    manual::compile_page(sh, MANUAL)?;
    for file in files_under(sh, Path::new(EXAMPLES))? {
        match file.extension().and_then(|it| it.to_str()) {
            Some("comp") => manual::compile_program(sh, "glsl", &sh.read_file(&file)?)?,
            Some("cu") => manual::compile_program(sh, "cuda", &sh.read_file(&file)?)?,
            _ => {}
        }
    }
    cmd!(sh, "cargo build {PACKAGE...} --examples").run()?;
    run_examples(sh)?;

    for (path, current) in c_interface(sh)? {
        let released = sh.read_file(path)?;
        let gone: Vec<_> = released.lines().filter(|&line| !current.contains(line)).collect();
        ensure!(gone.is_empty(), "these lines of {path} are gone or changed:\n{}", gone.join("\n"));
    }
    Ok(())
}

/// `firmware` and `tensor_parallel` are only built, since they need a board and a CUDA driver.
fn run_examples(sh: &Shell) -> Result<()> {
    let program = |name: &str| crate::target_dir().join(format!("debug/examples/released_{name}"));
    let bounded = |name: &str| sh.cmd("timeout").arg("300").arg(program(name));
    for (name, arguments, printed) in JOBS {
        vulkan::says(bounded(name).args(*arguments).env("ISOMEM_PES", "3"), 0, printed)?;
    }
    vulkan::says(bounded("gradients"), 0, "checked")?;
    bounded("token_ring").run()?;
    let histogram = fabric::over_rxm(sh).args(["timeout", "300"]).arg(program("histogram"));
    histogram.args(["3", "10000"]).run()?;

    // Counted with their reverse complements, AAC and ACG occur four times each, and CCC once.
    let kmer = bounded("kmer").args(["-k", "3", "-"]).env("ISOMEM_PES", "3");
    let spectrum = kmer.stdin(">a\nAACGTT\n>b\nAACGTT\n>c\nCCC\n").read()?;
    ensure!(spectrum == "1 1\n4 2", "the released kmer prints {spectrum:?}");
    Ok(())
}

/// Makes the working tree the release that [`check`] compares with.
pub fn record(sh: &Shell) -> Result<()> {
    sh.remove_path(EXAMPLES)?;
    for folder in EXAMPLE_SOURCES {
        for file in files_under(sh, Path::new(folder))? {
            let name = file.strip_prefix(crate::root().join(folder))?;
            if !name.iter().any(|part| NOT_RECORDED.iter().any(|it| part == *it)) {
                sh.write_file(Path::new(EXAMPLES).join(name), sh.read_binary_file(&file)?)?;
            }
        }
    }

    let mut programs =
        "The programs of the released manual, as `cargo xtask api` copied them.\n".to_owned();
    for page in manual::pages(sh)? {
        let text = sh.read_file(&page)?;
        for (language, code) in manual::programs(&text) {
            programs += &format!("\nFrom `{page}`:\n\n```{language}\n{code}```\n");
        }
    }
    sh.write_file(MANUAL, programs)?;

    for (path, lines) in c_interface(sh)? {
        sh.write_file(path, String::from_iter(lines.into_iter().map(|line| line + "\n")))?;
    }
    println!("wrote api/; a new example also needs an entry in api/Cargo.toml");
    Ok(())
}

/// The C symbols and constants as they are now, each with the file that has the released ones.
fn c_interface(sh: &Shell) -> Result<[(&'static str, BTreeSet<String>); 2]> {
    let library = install::staged(sh)?.join("lib/libisomem.so");
    let symbols = cmd!(sh, "nm --dynamic --just-symbols --defined-only {library}").read()?;
    let mut macros = constants(sh, "crates/ffi/include/shmemx.h", &["SHMEM", "_SHMEM"])?;
    macros.extend(constants(sh, "crates/core/include/isomem/ring_layout.h", &["ISOMEM_"])?);
    let symbols = symbols.lines().map(String::from).collect();
    Ok([("api/c_symbols.txt", symbols), ("api/c_constants.txt", macros)])
}

/// The macros of `header` that start with one of `prefixes`, and that have a value and no parameters.
fn constants(sh: &Shell, header: &str, prefixes: &[&str]) -> Result<BTreeSet<String>> {
    let macros = cmd!(sh, "cc -E -dM {header}").read()?;
    let is_constant = |definition: &&str| {
        definition.trim_end().split_once(' ').is_some_and(|(name, _)| {
            // The vendor string has the version in it.
            prefixes.iter().any(|it| name.starts_with(it))
                && !name.contains('(')
                && !name.ends_with("VENDOR_STRING")
        })
    };
    let definitions = macros.lines().filter_map(|line| line.strip_prefix("#define "));
    Ok(definitions.filter(is_constant).map(String::from).collect())
}
