//! `isomem info`.

use std::env;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, anyhow, ensure};
use rustix::fs::{Access, access};
use rustix::process::{Resource, getrlimit};

use crate::backends::{self, Backend};

/// Describes something that the machine offers, or fails with the reason why it does not.
type Probe = fn() -> Result<String>;

const PROBES: &[(&str, Probe)] = &[
    ("CPUs", cpus),
    ("vectors", vectors),
    ("memory", memory),
    ("shared memory", shared_memory),
    ("network", network),
    ("TCP", tcp),
    ("libfabric", libfabric),
    ("UCX", ucx),
    ("MPI", mpi),
    ("GPUs", gpus),
    ("launchers", launchers),
    ("PMIx", pmix),
    ("settings", settings),
];

const LAUNCHERS: [&str; 3] = ["srun", "mpiexec", "mpirun"];

/// Show what this machine offers, and why anything is missing
#[derive(clap::Args)]
pub struct Info {
    /// Be a PE of the job that tries shared memory
    #[arg(long, hide = true)]
    trial_pe: bool,
}

impl Info {
    pub fn execute(self) -> Result<ExitCode> {
        if self.trial_pe {
            return trial_pe().map(|()| ExitCode::SUCCESS);
        }
        let mut report = format!("isomem {} on {}\n", env!("CARGO_PKG_VERSION"), env::consts::ARCH);
        for (name, probe) in PROBES {
            let text = probe().unwrap_or_else(|reason| format!("missing: {reason:#}"));
            for (index, line) in text.lines().enumerate() {
                report += &format!("{:<15}{line}\n", if index == 0 { name } else { "" });
            }
        }
        io::stdout().write_all(report.as_bytes())?;
        Ok(ExitCode::SUCCESS)
    }
}

fn cpus() -> Result<String> {
    let allowed = rustix::thread::sched_getaffinity(None)?.count() as usize;
    let usable = std::thread::available_parallelism()?.get();
    Ok(if usable < allowed {
        format!("{allowed} allowed, but the cgroup's quota is the time of {usable}")
    } else {
        format!("{allowed} allowed")
    })
}

#[cfg(target_arch = "x86_64")]
fn vectors() -> Result<String> {
    use std::arch::is_x86_feature_detected as has;
    let avx512 = has!("avx512f") && has!("avx512bw") && has!("avx512dq") && has!("avx512vl");
    Ok(match (has!("avx2"), avx512) {
        (true, true) => "SSE2, AVX2, AVX-512",
        (true, false) => "SSE2, AVX2; the CPU lacks AVX-512 (F, BW, DQ and VL)",
        (false, _) => "SSE2; the CPU lacks AVX2",
    }
    .to_owned())
}

#[cfg(not(target_arch = "x86_64"))]
fn vectors() -> Result<String> {
    ensure!(cfg!(target_feature = "neon"), "there are no vector kernels for this architecture");
    Ok("NEON".to_owned())
}

fn memory() -> Result<String> {
    let gib = |bytes: u64| format!("{:.1} GiB", bytes as f64 / f64::from(1 << 30));
    let (ram, limit) = (isomem::ram(), isomem::memory_limit());
    let mut text = format!("{} of RAM", gib(ram));
    if limit < ram {
        text += &format!(", of which the cgroup allows {}", gib(limit));
    }
    if let Some(addresses) = getrlimit(Resource::As).current {
        text += &format!("\n`ulimit -v` limits each PE to {} of addresses", gib(addresses));
    }
    Ok(text)
}

/// Runs a real job, since a sandbox can forbid any step of one.
fn shared_memory() -> Result<String> {
    let isomem = env::current_exe().context("cannot find this program's file")?;
    let mut job = Command::new(&isomem);
    job.args(["run", "-n", "2"]).arg(&isomem).args(["info", "--trial-pe"]);
    let output = job.env("ISOMEM_TRANSPORT", "shmem").output().context("cannot start a job")?;
    let complaints = String::from_utf8_lossy(&output.stderr);
    let first = complaints.lines().next().unwrap_or_default().trim_start_matches("isomem: ");
    ensure!(output.status.success(), "a job of 2 PEs failed: {first}");
    Ok("works: 2 processes just updated each other's memory".to_owned())
}

fn trial_pe() -> Result<()> {
    let world = isomem::init()?;
    let arrivals = world.alloc::<usize>(1)?;
    arrivals.at_all(0).add(1)?;
    let seen = world.unshare(arrivals)?[0];
    ensure!(seen == world.size(), "PE {} saw {seen} of {} updates", world.pe(), world.size());
    Ok(())
}

fn network() -> Result<String> {
    Ok(match isomem::has_rdma_device() {
        true => "by default the first of libfabric, UCX and TCP that opens, if every machine of a job has an RDMA device as this one has",
        false => "TCP by default, since this machine has no RDMA device",
    }
    .to_owned())
}

fn tcp() -> Result<String> {
    Ok(Vec::from_iter(isomem::survey_tcp()?.iter().map(ToString::to_string)).join(" or "))
}

fn libfabric() -> Result<String> {
    let survey = isomem::survey_network()
        .map_err(|reason| anyhow!("{reason}\nonly jobs on an RDMA network need it"))?;
    let ((major, minor), best) = (survey.version, &survey.usable[0]);
    let interfaces: Vec<&str> = survey.usable.iter().map(|usable| &*usable.interface).collect();
    let mut text = format!(
        "version {major}.{minor}: provider {} on {}, {} NIC atomics",
        best.provider,
        interfaces.join(" or "),
        if best.atomics { "with" } else { "without" },
    );
    for (provider, reason) in &survey.passed_over {
        text += &format!("\nnot {provider}, which {reason}");
    }
    Ok(text)
}

fn ucx() -> Result<String> {
    isomem::survey_ucx()
        .map_err(|reason| anyhow!("{reason}\nonly jobs on an RDMA network may need it"))
}

fn mpi() -> Result<String> {
    isomem::survey_mpi()
        .map_err(|reason| anyhow!("{reason}\nonly jobs with ISOMEM_TRANSPORT=mpi need it"))
}

fn gpus() -> Result<String> {
    let mut lines = Vec::new();
    for Backend { name, devices, .. } in backends::all()? {
        match devices() {
            Ok(devices) => {
                lines.extend((0..).zip(devices).map(|(n, it)| format!("{name} {n}: {it}")))
            }
            Err(reason) => lines.push(format!("{name}: missing: {reason}")),
        }
    }
    Ok(lines.join("\n"))
}

fn launchers() -> Result<String> {
    let describe = |name| match find_program(name) {
        Some(path) => format!("\n{name}: {}", path.display()),
        None => format!("\n{name}: not in PATH"),
    };
    Ok(format!("isomem run, ISOMEM_PES: built in{}", LAUNCHERS.map(describe).concat()))
}

fn find_program(name: &str) -> Option<PathBuf> {
    env::split_paths(&env::var_os("PATH")?)
        .map(|folder| folder.join(name))
        .find(|path| path.is_file() && access(path, Access::EXEC_OK).is_ok())
}

fn pmix() -> Result<String> {
    let file = isomem::launch::find_pmix()
        .map_err(|reason| anyhow!("{reason}\nonly launchers that speak PMIx need it"))?;
    Ok(format!("{} loads", file.display()))
}

fn settings() -> Result<String> {
    let mut lines: Vec<String> = env::vars_os()
        .filter(|(name, _)| name.as_encoded_bytes().starts_with(b"ISOMEM_"))
        .map(|(name, value)| format!("{}={value:?}", name.display()))
        .collect();
    if lines.is_empty() {
        return Ok("no ISOMEM_ variable is set".to_owned());
    }
    lines.sort();
    if let Err(error) = isomem::threads(1, |_| Ok(())) {
        lines.push(format!("a job would not start: {error}"));
    }
    Ok(lines.join("\n"))
}
