//! `cargo xtask test-gpu`: the device suite, here or as a bundle.

use std::path::PathBuf;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::cuda::{compiler, nvrtc};
use crate::{debian, gpu_bundle};

/// The environment that turns on Vulkan's validation layer and its synchronisation checks.
pub const VALIDATION: [(&str, &str); 2] = [
    ("VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation"),
    (
        "VK_LAYER_ENABLES",
        "VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT:\
         VALIDATION_CHECK_ENABLE_SYNCHRONIZATION_VALIDATION_QUEUE_SUBMIT",
    ),
];

#[derive(clap::Args)]
pub struct Args {
    /// Run nothing, and pack the suite and the benchmarks for a machine with no Rust and no network.
    #[arg(long, value_name = "DIR", conflicts_with = "suite")]
    bundle: Option<PathBuf>,
    /// First install Vulkan's loader, validation layers and lavapipe, and NVRTC (on Debian, as root or through sudo).
    #[arg(long)]
    install: bool,
    /// Run under Vulkan's validation layer, with its synchronisation checks. Any finding is a failure.
    #[arg(long, conflicts_with = "bundle")]
    validate: bool,
    /// Arguments of the suite, after `--`: try `-- --help`.
    #[arg(last = true)]
    suite: Vec<String>,
}

pub fn run(sh: &Shell, args: &Args) -> Result<()> {
    if args.install {
        install(sh)?;
        nvrtc::install(sh)?;
    }
    if let Some(folder) = &args.bundle {
        if args.install {
            gpu_bundle::install(sh)?;
        }
        return gpu_bundle::pack(sh, &std::path::absolute(folder)?);
    }
    build(sh)?;
    // Only a machine with a CUDA device needs them, and there the suite asks for them.
    if nvrtc::is_installed(sh) {
        compiler::build_cases(sh, &crate::target_dir().join("debug"))?;
    }
    let suite = sh.cmd(suite()).args(&args.suite);
    Ok(suite.envs(VALIDATION.into_iter().filter(|_| args.validate)).run()?)
}

pub fn install(sh: &Shell) -> Result<()> {
    debian::install(sh, &["libvulkan1", "mesa-vulkan-drivers", "vulkan-validationlayers"])
}

pub fn suite() -> PathBuf {
    crate::target_dir().join("debug/device-suite")
}

/// Builds the suite, the command and the examples at once, so that they share one build of the library.
pub fn build(sh: &Shell) -> Result<()> {
    let packages = ["isomem", "isomem-cli", "isomem-gpu", "isomem-gpu-tests"]
        .map(|it| format!("--package={it}"));
    let targets = [
        "--bins",
        "--example=gpu_experts",
        "--example=gpu_stencil",
        "--example=gradients",
        "--example=tensor_parallel",
    ];
    Ok(cmd!(sh, "cargo build --all-features {packages...} {targets...}").run()?)
}
