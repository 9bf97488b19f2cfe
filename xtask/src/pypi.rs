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

/// Makes `folder` hold just the files of `wheels`, such as `numpy==2.1`.
pub fn install(sh: &Shell, folder: &Path, wheels: &[&str]) -> Result<()> {
    if is_installed(sh, folder, wheels) {
        return Ok(());
    }
    debian::install(sh, &["python3-pip"])?;
    sh.remove_path(folder)?;
    // `pip install --target` would drop the libraries that a wheel ships as data.
    let downloads = sh.create_temp_dir()?;
    let downloads = downloads.path();
    cmd!(sh, "python3 -m pip download --quiet --no-deps --only-binary :all: --dest {downloads} {wheels...}").run()?;
    for wheel in sh.read_dir(downloads)? {
        cmd!(sh, "python3 -m zipfile --extract {wheel} {folder}").run()?;
    }
    Ok(sh.write_file(folder.join(STAMP), wheels.join(" "))?)
}
