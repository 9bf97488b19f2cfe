//! The Vulkan step of `cargo xtask test`, under the validation layer. Without a GPU, it runs on lavapipe.

use anyhow::{Result, ensure};
use xshell::{Cmd, Shell, cmd};

use crate::gpu::{self, VALIDATION};
use crate::{gpu_bundle, network};

pub fn install(sh: &Shell) -> Result<()> {
    gpu::install(sh)?;
    network::install(sh)
}

pub fn test(sh: &Shell) -> Result<()> {
    gpu::build(sh)?;
    let _layer = VALIDATION.map(|(name, value)| sh.push_env(name, value));
    let (suite, built) = (gpu::suite(), crate::target_dir().join("debug"));
    let bounded = |program| sh.cmd("timeout").arg("300").arg(built.join(program));

    let planted = cmd!(sh, "{suite} --as-pe --backend vulkan planted::").read()?;
    ensure!(planted.contains("SYNC-HAZARD"), "the validation layer missed a planted hazard");
    cmd!(sh, "{suite} --backend vulkan").run()?;
    network::over_tcp(sh).arg(&suite).args(["--backend", "vulkan", "stalled::"]).run()?;

    says(bounded("examples/gradients"), 0, "checked")?;
    for example in ["examples/gpu_experts", "examples/gpu_stencil"] {
        says(bounded(example).env("ISOMEM_PES", "3"), 0, "checked")?;
    }

    let isomem = |args: &[&str]| bounded("isomem").args(args);
    says(isomem(&["info"]), 0, "vulkan 0: ")?;
    gpu_bundle::test(sh)?;
    let no_driver = isomem(&["bench", "--gpu", "vulkan"]).env("VK_DRIVER_FILES", "/nowhere.json");
    says(no_driver, 1, "there is no Vulkan device")?;
    let folder = sh.create_temp_dir()?;
    sh.write_file(folder.path().join("libvulkan.so.1"), "")?;
    says(
        isomem(&["info"]).env("LD_LIBRARY_PATH", folder.path()),
        0,
        "cannot load the Vulkan loader",
    )
}

/// Checks that `command` ends with `status` and prints `text`, and that the validation layer prints nothing.
pub fn says(command: Cmd<'_>, status: i32, text: &str) -> Result<()> {
    let (line, output) = (command.to_string(), command.ignore_status().output()?);
    let printed = String::from_utf8([output.stdout, output.stderr].concat())?;
    let is_right = output.status.code() == Some(status) && printed.contains(text);
    ensure!(
        is_right && !printed.contains("Validation "),
        "`{line}` ended with {}:\n{printed}",
        output.status
    );
    Ok(())
}
