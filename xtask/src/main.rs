//! Chores of the workspace, one module per task. Run `cargo xtask --help`.

mod aarch64;
mod api;
mod bare_metal;
mod bench;
mod cluster;
mod codegen;
mod compile_errors;
mod conda;
mod cuda;
mod debian;
mod endpoints;
mod fabric;
mod firmware;
mod fuzz;
mod genomes;
mod gpu;
mod gpu_bundle;
mod install;
mod installs;
mod instructions;
mod layers;
mod manual;
mod network;
mod openshmem;
mod package;
mod pypi;
mod python;
mod rdma;
mod recovery;
mod sanitize;
mod stress;
mod test;
mod vulkan;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use xshell::Shell;

/// Tests, benchmarks and other chores of the isomem workspace.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Run every lint and test, and print a result for each step.
    Test(test::Args),
    /// Run jobs on several hosts under a real launcher, with faults.
    TestCluster(cluster::Args),
    /// Run the conformance suite and the scenarios on UCX, MPI and psm3.
    TestEndpoints(endpoints::Args),
    /// Run libfabric and UCX on real verbs, in an emulated guest with Soft-RoCE.
    TestRdma(rdma::Args),
    /// Run a solver many times while its PEs are killed at random.
    TestRecovery(recovery::Args),
    /// Run bare-metal firmware under QEMU, alone and in jobs.
    TestFirmware(firmware::Args),
    /// Run the device suite on every GPU backend and device, or pack it for another machine.
    TestGpu(gpu::Args),
    /// Run the shared-memory conformance suite for aarch64, under QEMU.
    TestAarch64(aarch64::Args),
    /// Install each part from a git URL and from packages, and run the README's programs on it.
    TestInstall(installs::Args),
    /// Run random programs against a model, on every transport, with kills, stops and packet loss.
    Stress(stress::Args),
    /// Fuzz the parsers.
    Fuzz(fuzz::Args),
    /// Run the suite under AddressSanitizer and ThreadSanitizer.
    Sanitize(sanitize::Args),
    /// Time isomem beside its peers and the limit, and print the ratios.
    Bench(bench::Args),
    /// Write the generated files.
    Codegen(codegen::Args),
    /// Record the examples, the manual's programs and the C interface in `api/`, for a release.
    Api,
    /// Install the commands, and the OpenSHMEM headers and libraries.
    Install(install::Args),
}

fn main() -> ExitCode {
    let Err(error) = run(Task::parse()) else { return ExitCode::SUCCESS };
    eprintln!("xtask: {error:#}");
    ExitCode::FAILURE
}

fn run(task: Task) -> anyhow::Result<()> {
    let sh = Shell::new()?;
    sh.change_dir(root());
    match task {
        Task::Test(args) => test::run(&sh, &args),
        Task::TestCluster(args) => cluster::run(&sh, &args),
        Task::TestEndpoints(args) => endpoints::run(&sh, &args),
        Task::TestRdma(args) => rdma::run(&sh, &args),
        Task::TestRecovery(args) => recovery::run(&sh, &args),
        Task::TestFirmware(args) => firmware::run(&sh, &args),
        Task::TestGpu(args) => gpu::run(&sh, &args),
        Task::TestAarch64(args) => aarch64::run(&sh, &args),
        Task::TestInstall(args) => installs::run(&sh, &args),
        Task::Stress(args) => stress::run(&sh, &args),
        Task::Fuzz(args) => fuzz::run(&sh, &args),
        Task::Sanitize(args) => sanitize::run(&sh, &args),
        Task::Codegen(args) => codegen::run(&sh, &args),
        Task::Api => api::record(&sh),
        Task::Install(args) => install::run(&sh, &args),
        Task::Bench(args) => bench::run(&sh, &args),
    }
}

/// The top folder of the workspace.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is a folder of the workspace")
}

/// Cargo's build folder, which also holds whatever a task installs or builds.
fn target_dir() -> PathBuf {
    root().join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()))
}

/// The files in `folder` and in the folders below it.
fn files_under(sh: &Shell, folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in sh.read_dir(folder)? {
        files.extend(if entry.is_dir() { files_under(sh, &entry)? } else { vec![entry] });
    }
    Ok(files)
}
