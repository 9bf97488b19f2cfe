//! Installs wheels from PyPI under the build folder, for libraries that their makers ship that way.

use std::path::Path;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::debian;

/// It is written last, so that an interrupted install is done again.
const STAMP: &str = "xtask-packages";

pub fn is_installed(sh: &Shell, folder: &Path, wheels: &[&str]) -> bool {
    sh.read_file(folder.join(STAMP)).is_ok_and(|installed| installed == wheels.join(" "))
}

/// Makes `folder` hold just `wheels`, such as `numpy==2.1`.
pub fn install(sh: &Shell, folder: &Path, wheels: &[&str]) -> Result<()> {
    if is_installed(sh, folder, wheels) {
        return Ok(());
    }
    debian::install(sh, &["python3-pip"])?;
    sh.remove_path(folder)?;
    cmd!(sh, "python3 -m pip install --quiet --no-deps --target {folder} {wheels...}").run()?;
    Ok(sh.write_file(folder.join(STAMP), wheels.join(" "))?)
}
