//! Installs conda-forge packages under the build folder, for what Debian lacks.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

pub const NOT_RUN: &str = "NOT RUN on libfabric 2, psm3, the current UCX or Open MPI 5, which need micromamba on the PATH";

/// Where the packages of the environment `name` live.
pub fn prefix(name: &str) -> PathBuf {
    crate::target_dir().join("conda").join(name)
}

/// Debian 12 has no micromamba, so `--install` cannot bring it.
pub fn is_available(sh: &Shell) -> bool {
    cmd!(sh, "micromamba --version").output().is_ok()
}

/// The folder of the libraries of the environment `name`. Without micromamba there is none, and it says so.
pub fn libraries(sh: &Shell, name: &str) -> Result<Option<PathBuf>> {
    let folder = prefix(name).join("lib");
    if !folder.exists() {
        ensure!(!is_available(sh), "{name} from conda-forge is missing; pass --install");
        eprintln!("{NOT_RUN}");
    }
    Ok(Some(folder).filter(|folder| folder.exists()))
}

/// Creates the environment `name` from specifications such as `openmpi=5`, unless it has them.
pub fn install(sh: &Shell, name: &str, packages: &[&str]) -> Result<()> {
    let prefix = prefix(name);
    // Written last, so that an interrupted install is done again.
    let stamp = prefix.join("xtask-packages");
    let wanted = packages.join(" ");
    if sh.read_file(&stamp).is_ok_and(|installed| installed == wanted) {
        return Ok(());
    }
    sh.remove_path(&prefix)?;
    cmd!(sh, "micromamba create --quiet --yes --prefix {prefix} --override-channels")
        .args(["--channel", "conda-forge"])
        .args(packages)
        .run()
        .with_context(|| format!("cannot install {wanted} from conda-forge with micromamba"))?;
    Ok(sh.write_file(stamp, wanted)?)
}
