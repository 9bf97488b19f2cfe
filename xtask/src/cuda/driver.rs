//! The host code on the strict test driver, which runs the kernels on the CPU.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use super::{TESTS, compiler, folder, nvrtc, through_the_shim};
use crate::gpu;

/// The driver's settings, the suite's arguments, and what it must print.
const RUNS: &[[&str; 3]] = &[
    ["DEVICES=3", "--spread --pes 3 --sharing automatic", "multicast ran"],
    ["DEVICES=1 MULTIPROCESSORS=13", "--pes 3 --sharing proxy", "jobs passed"],
    ["DEVICES=1", "--pes 2 --sharing proxy fatal::", "jobs passed"],
    ["DEVICES=1", "--pes 1", "jobs passed"],
    ["DEVICES=1 ARCHITECTURE=80", "--pes 2 --sharing automatic ::", "jobs passed"],
    ["DEVICES=2", "--spread --sharing host cuda:: streams:: guest::", "jobs passed"],
    [
        "DEVICES=2 PEER_ATOMICS=0",
        "--spread --pes 2 --sharing automatic cuda:: streams::",
        "jobs passed",
    ],
];

pub fn test(sh: &Shell) -> Result<()> {
    let (suite, programs) = (gpu::suite(), crate::target_dir().join("debug"));
    build(sh)?;
    let (faults, example) =
        (programs.join("cuda-faults"), programs.join("examples/tensor_parallel"));
    if Path::new("/proc/driver/nvidia").exists() {
        println!("not run: the case of no driver, since this machine has one");
    } else {
        cmd!(sh, "{faults} 'no driver'").run()?;
    }

    let libraries = std::env::join_paths([folder(), nvrtc::toolkit().join("lib")])?;
    let _libraries = sh.push_env("LD_LIBRARY_PATH", libraries);
    sh.cmd(faults).run()?;
    for devices in ["1", "4"] {
        cmd!(sh, "timeout 600 {example}").env("TEST_CUDA_DEVICES", devices).run()?;
    }
    cmd!(sh, "timeout 600 {programs}/cuda-bench --once").run()?;
    let info = cmd!(sh, "{programs}/isomem info").read()?;
    ensure!(
        info.contains("cuda 0: Test driver on the CPU (software"),
        "`isomem info` says:\n{info}"
    );
    for [settings, arguments, due] in RUNS {
        let settings = settings.split_whitespace().map(|setting| format!("TEST_CUDA_{setting}"));
        let arguments = arguments.split_whitespace();
        let run = cmd!(sh, "env {settings...} {suite} --backend cuda {arguments...}");
        eprintln!("$ {run}");
        let output = run.ignore_status().output()?;
        let printed = String::from_utf8_lossy(&output.stdout);
        print!("{printed}{}", String::from_utf8_lossy(&output.stderr));
        ensure!(
            output.status.success() && printed.contains(due),
            "the suite failed on the test driver"
        );
    }
    Ok(())
}

/// Builds the suite, its kernels, and the driver in [`folder`].
pub fn build(sh: &Shell) -> Result<()> {
    // Several cases of one run need the kernels and the driver, which cargo does not track.
    static IS_BUILT: AtomicBool = AtomicBool::new(false);
    gpu::build(sh)?;
    if !IS_BUILT.load(Ordering::Relaxed) {
        build_kernels_and_driver(sh)?;
        IS_BUILT.store(true, Ordering::Relaxed);
    }
    Ok(())
}

fn build_kernels_and_driver(sh: &Shell) -> Result<()> {
    compiler::build_cases(sh, &crate::target_dir().join("debug"))?;
    let library = sh.create_dir(folder())?.join("libcuda.so");
    let mut sources = sh.read_dir(format!("{TESTS}/driver"))?;
    sources.retain(|path| path.extension().is_some_and(|it| it == "cpp"));
    let compile = through_the_shim(sh).arg("-isystem").arg(nvrtc::toolkit().join("include"));
    // cudarc loads it, unloads it and loads it again.
    let compile = compile.args(["-shared", "-fPIC", "-Wl,-z,nodelete,-z,defs,-Bsymbolic"]);
    Ok(compile
        .args(sources)
        .arg(format!("{TESTS}/shim/fibers.cpp"))
        .arg("-o")
        .arg(library)
        .run()?)
}
