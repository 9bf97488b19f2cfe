//! `cargo xtask test-cluster`: real jobs on several hosts, under a real launcher.

mod cases;
mod endpoints;
mod faults;
mod hosts;
mod job;
mod launcher;
mod programs;
mod pytorch;
mod recovery;
mod slurm;
mod startup;
mod torchrun;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::builder::PossibleValuesParser;
use clap::value_parser;
use xshell::Shell;

use cases::{CASES, Case, Cluster};
use hosts::Hosts;
pub use job::Job;
use launcher::{Kind, Launcher};

#[derive(clap::Args)]
pub struct Args {
    /// The number of hosts to make from network namespaces.
    #[arg(long, default_value_t = 4, value_parser = value_parser!(u8).range(2..=250))]
    hosts: u8,
    /// The number of PEs on each host.
    #[arg(long, default_value_t = 2, value_parser = value_parser!(u8).range(1..))]
    pes_per_host: u8,
    /// The launcher that starts jobs on those hosts. Slurm needs root.
    #[arg(long, value_enum, default_value_t = Kind::Hydra, ignore_case = true)]
    via: Kind,
    /// Use a real cluster, through a command such as "srun -N 4 -n 8 --mpi=pmi2".
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["hosts", "pes_per_host", "via"])]
    launcher: Option<String>,
    /// Use the real hosts that this file lists, through mpiexec.hydra and ssh.
    #[arg(long, alias = "hostfile", value_name = "FILE", conflicts_with_all = ["hosts", "via", "launcher"])]
    host_file: Option<PathBuf>,
    /// Join the hosts by this provider of libfabric. With neither this nor --transport, hosts of our own have no libfabric.
    #[arg(long, value_name = "NAME")]
    provider: Option<String>,
    /// Join the hosts by this network: tcp, fabric, ucx or mpi.
    #[arg(long, value_name = "NAME")]
    transport: Option<String>,
    /// Run only this case; may be repeated.
    #[arg(long, value_name = "CASE", value_delimiter = ',', ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(CASES.iter().map(|case| case.name)))]
    only: Vec<String>,
    /// First install what the run needs (on Debian, as root or through sudo).
    #[arg(long)]
    install: bool,
    /// Set for the copy of this program that runs inside the namespaces.
    #[arg(long, hide = true)]
    inside: bool,
}

impl Args {
    fn variables(&self) -> Vec<String> {
        let provider = self.provider.iter().map(|name| format!("ISOMEM_PROVIDER={name}"));
        provider
            .chain(self.transport.iter().map(|name| format!("ISOMEM_TRANSPORT=shmem,{name}")))
            .collect()
    }
}

/// What the default run needs from Debian, besides its launcher.
const PACKAGES: &[&str] = &[
    "iproute2",
    "nftables",
    "util-linux",
    "libfabric1",
    "libmpich-dev",
    "libclang-dev",
    "clang",
    crate::genomes::PACKAGE,
];

pub fn run(sh: &Shell, args: &Args) -> Result<()> {
    let chosen = |case: &&Case| {
        args.only.is_empty() || args.only.iter().any(|name| name.eq_ignore_ascii_case(case.name))
    };
    let cases: Vec<&Case> = CASES.iter().filter(chosen).collect();
    if args.inside {
        let hosts = Hosts::make(sh, args.hosts.into(), args.pes_per_host.into())?;
        if args.provider.is_none() && args.transport.is_none() {
            hosts.remove_libfabric()?;
        }
        let launcher = Launcher::start(args.via, &hosts)?.with(args.variables());
        return judge(&Cluster::survey(launcher, Some(hosts))?, &cases);
    }

    let real = match (&args.launcher, &args.host_file) {
        (Some(command), _) => Some(Launcher::from_command(command)?),
        (_, Some(file)) => Some(Launcher::from_host_file(file, args.pes_per_host.into())?),
        _ => None,
    };
    if args.install {
        install(sh, args.via)?;
    }
    programs::build_tests(sh)?;
    let runs = |case: &&&Case| real.is_none() || !case.needs_our_hosts;
    cases.iter().filter(runs).try_for_each(|case| (case.build)(sh))?;
    match real {
        Some(launcher) => judge(&Cluster::survey(launcher.with(args.variables()), None)?, &cases),
        None => hosts::run_inside(args.via.is_slurm()),
    }
}

fn install(sh: &Shell, via: Kind) -> Result<()> {
    crate::gpu::install(sh)?;
    crate::endpoints::install(sh)?;
    crate::firmware::install(sh)?;
    crate::cuda::nvrtc::install(sh)?;
    pytorch::install(sh)?;
    crate::debian::install(sh, &[PACKAGES, via.packages()].concat())
}

/// Installs what [`test()`] needs.
pub fn install_for_test(sh: &Shell) -> Result<()> {
    [Kind::Hydra, Kind::OpenMpi].into_iter().try_for_each(|via| install(sh, via))
}

/// The step of `cargo xtask test`: everything under MPICH's launcher, what a network can affect on libfabric, what a launcher
/// can affect under Open MPI's, and the refusal of torchrun.
pub fn test(sh: &Shell) -> Result<()> {
    let xtask = std::env::current_exe()?;
    let task = || sh.cmd(&xtask).arg("test-cluster");
    task().run()?;
    let cases = "layout,restarts,conformance,bad-setup,computing-target,killed-pe,packet-loss,partition,resilient";
    task().args(["--provider", "net", "--only", cases]).run()?;
    let cases = "layout,restarts,launcher-alone,child-program,daemon,global-exit,killed-pe";
    task().args(["--via", "open-mpi", "--only", cases]).run()?;
    let cases = "layout,restarts,child-program,global-exit";
    task().args(["--via", "open-mpi", "--transport", "mpi", "--only", cases]).run()?;
    torchrun::test(sh)
}

/// Runs every case, going on after a failure so that one run shows them all.
fn judge(cluster: &Cluster, cases: &[&Case]) -> Result<()> {
    println!("{cluster}");
    let mut failed = Vec::new();
    for case in cases {
        let start = Instant::now();
        let verdict = if case.needs_our_hosts && cluster.hosts.is_none() {
            "not run on a real cluster".into()
        } else if let Err(error) = (case.run)(cluster) {
            failed.push(case.name);
            format!("FAILED: {error:#}")
        } else {
            "ok".to_owned()
        };
        println!("{:<18} {:>6.1} s  {verdict}", case.name, start.elapsed().as_secs_f64());
    }
    ensure!(failed.is_empty(), "failed: {}", failed.join(", "));
    Ok(())
}
