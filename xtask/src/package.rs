//! The crates as users get them: with one feature at a time, and packaged.

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

/// Each crate that has features, and the ways to choose at most one.
const FEATURES: &[(&str, &[&str])] = &[
    // A program may choose cudarc's CUDA version, and link to the driver as candle does.
    (
        "isomem-gpu",
        &["cuda,cudarc/cuda-13040,cudarc/dynamic-linking", "cuda,cudarc/cuda-11040", "vulkan"],
    ),
    ("isomem", &["", "cuda", "fabric", "mpi", "proxy", "ucx", "vulkan"]),
    // These also check `isomem` with its defaults, and with `gpu` and no backend.
    ("isomem-cli", &["", "gpu"]),
];

/// The published crates, and files that each must hold beside its licences.
const PUBLISHED: &[(&str, &[&str])] = &[
    ("isomem", &["docs/guide.md", "examples/gpu_stencil/stencil.spv"]),
    ("isomem-cli", &[]),
    ("isomem-collections", &[]),
    ("isomem-core", &["include/isomem/ring.h"]),
    ("isomem-fabric", &[]),
    ("isomem-ffi", &["include/shmem.h", "package/exports.map"]),
    ("isomem-gpu", &["include/isomem.cuh", "include/isomem.glsl", "src/vulkan/kernels/copy.spv"]),
    ("isomem-launch", &["examples/all_gather.rs"]),
    ("isomem-mpi", &[]),
    ("isomem-net", &[]),
    ("isomem-shmem", &[]),
    ("isomem-ucx", &[]),
];

/// The names of the published crates.
pub fn names() -> impl Iterator<Item = &'static str> {
    PUBLISHED.iter().map(|(name, _)| *name)
}

/// The arguments that select the published crates.
pub fn published() -> impl Iterator<Item = String> {
    names().map(|name| format!("--package={name}"))
}

pub fn check(sh: &Shell) -> Result<()> {
    for (package, features) in FEATURES {
        for feature in *features {
            cmd!(sh, "cargo check -p {package} --no-default-features --features {feature}")
                .run()?;
        }
    }

    let packages = published();
    cmd!(sh, "cargo package --no-verify --allow-dirty {packages...}").run()?;
    for (name, files) in PUBLISHED {
        let folder = format!("{name}-{}", env!("CARGO_PKG_VERSION"));
        let archive = crate::target_dir().join(format!("package/{folder}.crate"));
        let listing = cmd!(sh, "tar --list --file {archive}").read()?;
        for file in ["LICENSE-APACHE", "LICENSE-MIT", "README.md"].iter().chain(*files) {
            let entry = format!("{folder}/{file}");
            ensure!(listing.lines().any(|line| line == entry), "{name} is packaged without {file}");
        }
    }
    Ok(())
}
