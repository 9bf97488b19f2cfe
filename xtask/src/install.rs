//! `cargo xtask install`: the commands, and OpenSHMEM's headers, libraries and package files.

use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

/// Its number changes when programs must be linked again.
const SONAME: &str = "libisomem.so.0";

#[derive(clap::Args)]
pub struct Args {
    /// The folder that gets bin, include and lib.
    #[arg(long, value_name = "DIR")]
    prefix: PathBuf,
}

pub fn run(sh: &Shell, args: &Args) -> Result<()> {
    // The shell works in the workspace, but the user means their own folder.
    let prefix = std::path::absolute(&args.prefix).context("--prefix names no folder")?;
    ensure!(
        !prefix.as_os_str().as_encoded_bytes().contains(&b':'),
        "{} has a colon, which a program's library path cannot",
        prefix.display()
    );
    // Apart, or the command's GPU features would reach the C library too.
    cmd!(sh, "cargo build --release --package isomem-ffi").run()?;
    cmd!(sh, "cargo build --release --package isomem-cli").run()?;
    install(sh, &prefix)?;
    println!("Installed. Put {} on your PATH.", prefix.join("bin").display());
    Ok(())
}

/// An installation of the sources as they are now, under the build folder, for other tasks.
/// Its command has no GPU backend, and so shares one build of `isomem` with the library.
pub fn staged(sh: &Shell) -> Result<PathBuf> {
    cmd!(sh, "cargo build --release --no-default-features -p isomem-cli -p isomem-ffi").run()?;
    install(sh, &staged_prefix()).map(|()| staged_prefix())
}

/// Where [`staged`] installs.
pub fn staged_prefix() -> PathBuf {
    crate::target_dir().join("prefix")
}

fn install(sh: &Shell, prefix: &Path) -> Result<()> {
    let [bin, lib] = ["bin", "lib"].map(|folder| sh.create_dir(prefix.join(folder)));
    let (bin, lib, built) = (bin?, lib?, crate::target_dir().join("release"));

    replace(sh, &built.join("isomem"), &bin.join("isomem"))?;
    for tool in ["cc", "c++", "CC", "cxx", "run"] {
        link(sh, "isomem", &bin.join(format!("osh{tool}")))?;
        link(sh, "isomem", &bin.join(format!("shmem{tool}")))?;
    }
    let archive = built.join("libisomem_ffi.a");
    replace(sh, &archive, &lib.join("libisomem.a"))?;
    link_shared_library(sh, &archive, &built.join(SONAME))?;
    replace(sh, &built.join(SONAME), &lib.join(SONAME))?;
    link(sh, SONAME, &lib.join("libisomem.so"))?;

    copy_tree(sh, Path::new("crates/ffi/include"), &prefix.join("include"))?;
    copy_tree(sh, Path::new("crates/gpu/include"), &prefix.join("include"))?;
    for (name, folder) in [
        ("isomem.pc", "pkgconfig"),
        ("isomem-config.cmake", "cmake/isomem"),
        ("isomem-config-version.cmake", "cmake/isomem"),
    ] {
        let text = sh.read_file(Path::new("crates/ffi/package").join(name))?;
        let text = text.replace("@VERSION@", env!("CARGO_PKG_VERSION")).replace("@SONAME@", SONAME);
        sh.write_file(lib.join(folder).join(name), text)?;
    }
    // Build files that were written for Open MPI ask for these, and would otherwise find its library.
    link(sh, SONAME, &lib.join("liboshmem.so"))?;
    for name in ["oshmem", "oshmem-c", "oshmem-cxx"] {
        link(sh, "isomem.pc", &lib.join(format!("pkgconfig/{name}.pc")))?;
    }
    Ok(())
}

/// It is never unloaded, because it leaves handlers for exit and fork.
fn link_shared_library(sh: &Shell, archive: &Path, library: &Path) -> Result<()> {
    let flags = format!("-Wl,-soname={SONAME},-z,nodelete,-z,defs,--gc-sections,--strip-debug");
    let exports = "-Wl,--version-script=crates/ffi/package/exports.map";
    // The entry points are in one object, so asking for one brings all.
    cmd!(
        sh,
        "cc -shared -o {library} {flags} {exports} -u pshmem_init {archive} -lpthread -ldl -lm"
    )
    .quiet()
    .run()?;
    Ok(())
}

/// Makes a new file, so that programs that are running keep the old one.
fn replace(sh: &Shell, from: &Path, to: &Path) -> Result<()> {
    sh.remove_path(to)?;
    Ok(sh.copy_file(from, to)?)
}

fn link(sh: &Shell, target: &str, path: &Path) -> Result<()> {
    if path.symlink_metadata().is_ok() {
        std::fs::remove_file(sh.current_dir().join(path))?;
    }
    symlink(target, path).with_context(|| format!("cannot make the link {}", path.display()))
}

fn copy_tree(sh: &Shell, from: &Path, to: &Path) -> Result<()> {
    sh.create_dir(to)?;
    for entry in sh.read_dir(from)? {
        let copy = to.join(entry.file_name().context("a folder's entry has a name")?);
        if entry.is_dir() { copy_tree(sh, &entry, &copy) } else { replace(sh, &entry, &copy) }?;
    }
    Ok(())
}
