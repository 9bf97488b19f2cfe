//! The programs that the cases run: how each is built, and what it must print.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use super::cases::{BRIEF, Cluster};
use super::hosts::Hosts;
use super::job::Job;
use super::launcher::{Kind, Launcher};
use crate::genomes;

pub fn release(file: &str) -> PathBuf {
    crate::target_dir().join("release").join(file)
}

/// The PE of the cases that are judged from outside.
pub fn pe() -> PathBuf {
    release("cluster")
}

/// Builds [`pe`] and the conformance suite.
pub fn build_tests(sh: &Shell) -> Result<()> {
    Ok(cmd!(
        sh,
        "cargo build --quiet --release --package isomem-tests --bin cluster --bin conformance"
    )
    .run()?)
}

pub fn conformance(cluster: &Cluster) -> Result<()> {
    all_cases_pass(cluster, cluster.launcher.command().arg(release("conformance")))
}

/// Users' shaders and the built-in collectives, on a team that spans the hosts.
pub fn gpu(cluster: &Cluster) -> Result<()> {
    let cases = [
        "vulkan::transfers::of_any_length",
        "vulkan::transfers::a_signal",
        "vulkan::atomics::none_is_lost",
        "vulkan::collectives::beside_a_flood",
        "streams::queued_collectives",
    ];
    all_cases_pass(cluster, suite(&cluster.launcher, "vulkan", 1).args(cases))
}

/// The same for CUDA, on the test driver.
pub fn cuda(cluster: &Cluster) -> Result<()> {
    let cases = [
        "cuda::transfers::a_signal",
        "cuda::transfers::a_quiet",
        "cuda::atomics::none_is_lost",
        "cuda::collectives::barriers_of_each_block",
        "cuda::grids::long_collectives",
        "cuda::streams::a_graph",
        "streams::queued_collectives",
    ];
    all_cases_pass(cluster, suite(&cluster.launcher, "cuda", 1).args(cases))
}

/// The device suite on `backend`. CUDA's runs on the test driver, with that many `devices` on each host.
fn suite(launcher: &Launcher, backend: &str, devices: usize) -> Command {
    let mut command = launcher.command();
    if backend == "cuda" {
        let driver = format!("LD_LIBRARY_PATH={}", crate::cuda::folder().display());
        command.args(["env", &driver, &format!("TEST_CUDA_DEVICES={devices}")]);
    }
    command.arg(crate::gpu::suite()).args(["--as-pe", "--backend", backend]);
    command
}

/// An allreduce among 2 hosts of 2 PEs sends about one copy of the data each way, by the interfaces' counters.
pub fn gpu_traffic(cluster: &Cluster, backend: &str) -> Result<()> {
    let Some(all) = &cluster.hosts else { return Ok(()) };
    let hosts = Hosts { names: all.names[..2].to_vec(), pes_per_host: 2, ..all.clone() };
    let launcher =
        Launcher::start(Kind::Hydra, &hosts)?.with(vec!["ISOMEM_TRANSPORT=shmem,tcp".into()]);
    let before = hosts.bytes_sent()?;
    let mut job = Job::start(suite(&launcher, backend, 2).arg("counted::one_allreduce"))?;
    job.allow(BRIEF).finish(&[0])?;
    let len =
        job.stdout.iter().find_map(|line| line.strip_prefix("reduced ")?.strip_suffix(" bytes"));
    let len: f64 = len.context("the job reduced nothing")?.parse()?;
    for ((host, before), after) in hosts.names.iter().zip(before).zip(hosts.bytes_sent()?) {
        let copies = (after - before) as f64 / len;
        println!("{host} sent {copies:.2} copies of an allreduce's data");
        ensure!((1.0..1.25).contains(&copies), "{host} sent {copies:.2} copies, and not about one");
    }
    Ok(())
}

fn all_cases_pass(cluster: &Cluster, command: &mut Command) -> Result<()> {
    let mut job = Job::start(command)?;
    let passed = format!(" cases passed on {} PEs", cluster.pes());
    job.allow(super::job::DEADLINE * cluster.pes().div_ceil(8) as u32);
    job.read_until("all cases passed", |job| {
        job.stdout.iter().any(|line| line.ends_with(&passed))
    })?;
    job.finish(&[0])
}

pub fn openshmem(cluster: &Cluster) -> Result<()> {
    cluster.all_say("done", cluster.launcher.command().arg(crate::openshmem::inlined()))
}

pub fn build_examples(sh: &Shell) -> Result<()> {
    let examples =
        ["bfs", "kmer", "pagerank", "resilient", "sort", "stealing", "stencil", "wordcount"]
            .map(|it| format!("--example={it}"));
    Ok(cmd!(sh, "cargo build --quiet --release --package isomem {examples...}").run()?)
}

/// Runs an example on the cluster, and returns its standard output.
fn example(cluster: &Cluster, name: &str, args: &[impl AsRef<OsStr>]) -> Result<Vec<String>> {
    let program = release("examples").join(name);
    let mut job = Job::start(cluster.launcher.command().arg(program).args(args))?;
    job.allow(BRIEF).finish(&[0]).with_context(|| format!("in {name}"))?;
    Ok(job.stdout.clone())
}

/// These check themselves.
pub fn examples(cluster: &Cluster) -> Result<()> {
    for (name, size) in
        [("bfs", "100000"), ("sort", "1000000"), ("stealing", "12"), ("stencil", "200")]
    {
        let report = example(cluster, name, &[size])?.concat();
        ensure!(report.contains("checked"), "{name} printed {report:?}");
    }
    let ranks = example(cluster, "pagerank", &[] as &[&str])?.concat();
    ensure!(ranks.contains("checked"), "pagerank printed {ranks:?}");
    let (sh, wordcount, text) = (
        Shell::new()?,
        release("examples/wordcount"),
        crate::root().join("crates/ffi/src/generated.rs"),
    );
    let alone = cmd!(sh, "{wordcount} {text}").env("ISOMEM_PES", "1").read()?;
    let counts = example(cluster, "wordcount", &[text])?.join("\n");
    ensure!(counts == alone && !alone.is_empty(), "wordcount counted otherwise than alone");
    let experts = crate::target_dir().join("debug/examples/gpu_experts");
    let mut job = Job::start(cluster.launcher.command().arg(experts))?;
    job.allow(BRIEF).finish(&[0]).context("in gpu_experts")?;
    ensure!(job.stdout.concat().contains("checked"), "gpu_experts printed {:?}", job.stdout);
    Ok(())
}

/// It must count as it does alone.
pub fn kmer(cluster: &Cluster) -> Result<()> {
    let (sh, kmer, reads) = (Shell::new()?, release("examples/kmer"), ["--reads", "20000"]);
    let alone = cmd!(sh, "{kmer} {reads...}").env("ISOMEM_PES", "1").ignore_stderr().read()?;
    let spectrum = example(cluster, "kmer", &reads)?.join("\n");
    ensure!(spectrum == alone && !alone.is_empty(), "kmer counted otherwise than alone");
    Ok(())
}

pub fn genomes(cluster: &Cluster) -> Result<()> {
    genomes::check(&example(cluster, "kmer", &genomes::files()?)?)
}

pub fn build_mpi(sh: &Shell) -> Result<()> {
    let folder = crate::target_dir();
    let build = cmd!(sh, "cargo build --quiet --release --manifest-path examples/mpi/Cargo.toml");
    Ok(build.arg("--target-dir").arg(folder).env("MPICC", "mpicc.mpich").run()?)
}

/// The example is built with MPICH, so it runs under MPICH's launcher whichever is being tested.
pub fn inside_mpi(cluster: &Cluster) -> Result<()> {
    let mut command = Launcher::start(Kind::Hydra, cluster.our_hosts()?)?.command();
    cluster.all_say("drew ticket", command.arg(release("isomem-in-mpi")))
}
