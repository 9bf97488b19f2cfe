//! `cargo xtask test-gpu --bundle`: the suite and the benchmarks, for a machine with no Rust and no network.

use std::os::unix::fs::symlink;
use std::path::Path;

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::cuda::compiler;
use crate::debian;
use crate::vulkan::says;

const LARGEST_BUNDLE: u64 = 50 << 20;
const SCRIPT: &str = "tests/gpu/run";
const PROGRAMS: [&str; 3] = ["device-suite", "cuda-bench", "isomem"];
/// GPU machines often have a Vulkan driver and no loader. With no display, NVIDIA's driver also needs EGL's.
const LOADERS: [&str; 3] = ["libvulkan.so.1", "libEGL.so.1", "libGLdispatch.so.0"];

pub fn install(sh: &Shell) -> Result<()> {
    debian::install(sh, &["libegl1"])
}

pub fn pack(sh: &Shell, folder: &Path) -> Result<()> {
    let libraries = sh.create_dir(folder.join("lib"))?;
    let mut files = Vec::new();
    for name in LOADERS {
        let loader = cmd!(sh, "cc -print-file-name={name}").read()?;
        ensure!(Path::new(&loader).is_absolute(), "{name} is missing; pass --install");
        sh.copy_file(loader, libraries.join(name))?;
        files.push(libraries.join(name));
    }
    let packages = ["--package", "isomem-gpu-tests", "--package", "isomem-cli"];
    cmd!(sh, "cargo build --release --all-features {packages...}").run()?;
    files.extend(compiler::build_cases(sh, folder)?);
    for program in PROGRAMS {
        let (built, packed) =
            (crate::target_dir().join("release").join(program), folder.join(program));
        cmd!(sh, "strip -o {packed} {built}").run()?;
        files.push(packed);
    }
    sh.copy_file("benches/gpu_peers.py", folder)?;
    sh.copy_file(SCRIPT, folder)?;

    let bytes = files.iter().map(|file| Ok(file.metadata()?.len())).sum::<Result<u64>>()?;
    ensure!(bytes <= LARGEST_BUNDLE, "the bundle has {bytes} bytes, over {LARGEST_BUNDLE}");
    println!("packed {} MiB; on the GPU machine, see {}/run --help", bytes >> 20, folder.display());
    Ok(())
}

/// Checks the bundle's script on Vulkan with the debug programs, and then its failures with stand-ins.
pub fn test(sh: &Shell) -> Result<()> {
    let temporary = sh.create_temp_dir()?;
    let (folder, out) = (temporary.path(), temporary.path().join("the results"));
    sh.copy_file(SCRIPT, folder)?;
    for program in PROGRAMS {
        symlink(crate::target_dir().join("debug").join(program), folder.join(program))?;
    }
    let run = |arguments: &str| {
        sh.cmd(folder.join("run")).arg("--out").arg(&out).args(arguments.split_whitespace())
    };
    let has = |file: &str, texts: &[&str]| {
        let found = sh.read_file(out.join(file))?;
        ensure!(texts.iter().all(|text| found.contains(text)), "{file} lacks {texts:?}:\n{found}");
        Ok(())
    };

    says(run("--software --without cuda smoke bench"), 0, "Every step passed")?;
    has("smoke.log", &["2 of 2 jobs passed"])?;
    has("bench.log", &["as threads", "x the driver's copy", "x a copy on every PE"])?;
    let no_driver = run("--software --without cuda smoke").env("VK_DRIVER_FILES", "/nowhere.json");
    says(no_driver, 1, "smoke: vulkan: FAILED: it did not run")?;
    for arguments in ["suite5", "--without metal", "--without cuda --without vulkan", "--limit 0"] {
        says(run(arguments), 2, "Usage: run")?;
    }

    let stand_in = |program: &str, script: &str| -> Result<()> {
        let path = folder.join(program);
        std::fs::remove_file(&path)?;
        sh.write_file(&path, format!("#!/bin/sh\n{script}\n"))?;
        Ok(cmd!(sh, "chmod +x {path}").quiet().run()?)
    };
    stand_in("isomem", "echo 'cuda 0: A (a GPU)'; echo 'vulkan 0: B (software, not a GPU)'")?;
    stand_in("device-suite", r#"case "$*" in *cuda*2/4) exec sleep 60;; *3/4) exit 7;; esac"#)?;
    says(run("suite1"), 1, "suite1: vulkan: FAILED: it did not run")?;
    says(run("--without vulkan suite1"), 0, "suite1: cuda: passed")?;
    says(run("--software --limit 2 suite2"), 1, "suite2: cuda: FAILED: it was stopped")?;
    has("suite2.log", &["--backend vulkan"])?;
    says(run("--software suite3 suite4"), 1, "suite3: cuda: FAILED with status 7")?;
    has("summary.txt", &["bench: vulkan: passed", "suite4: vulkan: passed"])
}
