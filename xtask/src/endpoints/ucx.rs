//! UCX, in Debian's version and in conda-forge's.

use anyhow::{Context, Result};
use xshell::Shell;

use super::conformance;
use crate::network::{Network, scenarios};
use crate::{conda, debian};

const CURRENT: &str = "ucx";

pub fn install(sh: &Shell) -> Result<()> {
    debian::install(sh, &["libucx0", "iproute2"])?;
    if conda::is_available(sh) { conda::install(sh, CURRENT, &["ucx"]) } else { Ok(()) }
}

pub fn versions(sh: &Shell) -> Result<Vec<Network>> {
    let current = |folder: std::path::PathBuf| {
        Network::new("conda-forge's UCX", "ucx").with("LD_LIBRARY_PATH", folder.display())
    };
    Ok([Network::new("Debian's UCX", "ucx")]
        .into_iter()
        .chain(conda::libraries(sh, CURRENT)?.map(current))
        .collect())
}

pub fn test(sh: &Shell, is_short: bool) -> Result<()> {
    for (index, ucx) in versions(sh)?.iter().enumerate() {
        eprintln!("-- {}", ucx.name);
        let run = || {
            ucx.isolated(sh)
                .args(["ISOMEM_PES=3", "timeout", "600"])
                .arg(conformance())
                .quiet()
                .run()?;
            if is_short && index > 0 {
                return Ok(());
            }
            // Opening an endpoint takes too long for a thousand cycles.
            scenarios(sh, ucx.isolated(sh).env("SCENARIO_CYCLES", "30"), &["--include-ignored"])
        };
        run().context(ucx.name.clone())?;
    }
    Ok(())
}
