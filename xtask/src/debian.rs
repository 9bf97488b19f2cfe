//! Installs Debian packages.

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

/// Installs those of `packages` that are missing, as root or through `sudo`.
pub fn install(sh: &Shell, packages: &[&str]) -> Result<()> {
    let missing: Vec<&str> = packages.iter().copied().filter(|p| !is_installed(sh, p)).collect();
    if missing.is_empty() {
        return Ok(());
    }
    let names = &missing;
    update(sh)
        .and_then(|()| apt_get(sh, &["install", "--yes", "--no-install-recommends"], names))
        .with_context(|| format!("cannot install these Debian packages: {}", names.join(" ")))
}

/// Fetches the lists of packages.
pub fn update(sh: &Shell) -> Result<()> {
    apt_get(sh, &["update"], &[])
}

fn is_installed(sh: &Shell, package: &str) -> bool {
    let format = "--showformat=${db:Status-Status}\n";
    let status = cmd!(sh, "dpkg-query --show {format} {package}").ignore_stderr().read();
    status.is_ok_and(|status| status.lines().any(|line| line == "installed"))
}

fn apt_get(sh: &Shell, action: &[&str], packages: &[&str]) -> Result<()> {
    let runner = if rustix::process::geteuid().is_root() { "env" } else { "sudo" };
    cmd!(sh, "{runner} DEBIAN_FRONTEND=noninteractive apt-get -qq {action...} {packages...}")
        .run()?;
    Ok(())
}
