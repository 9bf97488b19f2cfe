//! `cargo xtask codegen`: writes the generated files, or checks that they are up to date.

mod bindings;
mod cuda;
mod firmware;
mod openshmem;
mod ring;
mod tables;
mod vulkan;

use anyhow::{Result, ensure};
use xshell::Shell;

use crate::debian;

/// What the generators need from Debian.
const DEBIAN_PACKAGES: &[&str] = &[
    "glslang-tools",
    "spirv-tools",
    "libclang-dev",
    "libfabric-dev",
    "libucx-dev",
    "libmpich-dev",
    "libopenmpi-dev",
];

const GENERATORS: &[Generator] = &[
    bindings::generate,
    firmware::generate,
    vulkan::generate,
    cuda::generate,
    openshmem::generate,
];

type Generator = fn(&Shell) -> Result<Vec<Generated>>;

/// A file as it should be.
struct Generated {
    /// Relative to the top of the workspace.
    path: String,
    contents: Vec<u8>,
}

impl Generated {
    fn new(path: impl Into<String>, contents: impl Into<Vec<u8>>) -> Self {
        Self { path: path.into(), contents: contents.into() }
    }
}

#[derive(clap::Args)]
pub struct Args {
    /// Write nothing, and fail if a file is out of date.
    #[arg(long)]
    check: bool,
}

pub fn run(sh: &Shell, args: &Args) -> Result<()> {
    if args.check {
        return check(sh);
    }
    for file in stale_files(sh)? {
        sh.write_file(&file.path, file.contents)?;
        println!("wrote {}", file.path);
    }
    Ok(())
}

pub fn check(sh: &Shell) -> Result<()> {
    let stale: Vec<String> = stale_files(sh)?.into_iter().map(|file| file.path).collect();
    ensure!(stale.is_empty(), "run `cargo xtask codegen` to update {}", stale.join(", "));
    Ok(())
}

pub fn install(sh: &Shell) -> Result<()> {
    debian::install(sh, DEBIAN_PACKAGES)?;
    crate::cuda::nvrtc::install(sh)
}

fn stale_files(sh: &Shell) -> Result<Vec<Generated>> {
    let mut files = Vec::new();
    for generate in GENERATORS {
        files.extend(generate(sh)?);
    }
    files.retain(|file| !sh.read_binary_file(&file.path).is_ok_and(|old| old == file.contents));
    Ok(files)
}
