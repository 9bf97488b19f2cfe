//! The bindings of the networks' libraries. bindgen is slow to build, so it has a package of its own.

use anyhow::Result;
use xshell::{Shell, cmd};

use super::Generated;

const FILES: [(&str, &str); 4] = [
    ("libfabric", "crates/fabric/src/sys/bindings.rs"),
    ("ucx", "crates/ucx/src/bindings.rs"),
    ("mpich", "crates/mpi/src/abi/mpich.rs"),
    ("open-mpi", "crates/mpi/src/abi/open_mpi.rs"),
];

pub fn generate(sh: &Shell) -> Result<Vec<Generated>> {
    let file = |(library, path)| {
        let bindings =
            cmd!(sh, "cargo run --quiet --package xtask-bindings -- {library}").read()?;
        Ok(Generated::new(path, bindings + "\n"))
    };
    FILES.into_iter().map(file).collect()
}
