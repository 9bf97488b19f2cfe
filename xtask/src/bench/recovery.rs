//! `cargo xtask bench --recovery`: from a SIGKILL to the survivors' first allreduce, beside Open MPI 5.

use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use super::report::median;
use crate::cluster::Job;
use crate::endpoints::mpi::{OPEN_MPI_5, install_open_mpi_5};
use crate::{conda, install};

const PES: usize = 4;
const OPEN_MPI: &str = "--allow-run-as-root --with-ft ulfm --oversubscribe --bind-to none --mca mpi_yield_when_idle 1 \
                        --mca pml ob1 --mca btl_tcp_if_include lo --mca btl";

fn programs() -> [PathBuf; 2] {
    ["recovery", "recovery-mpi"].map(|name| super::build_dir().join(name))
}

pub fn build(sh: &Shell, installs: bool) -> Result<()> {
    if installs {
        install_open_mpi_5(sh)?;
    }
    let ([ours, theirs], oshcc) = (programs(), install::staged(sh)?.join("bin/oshcc"));
    sh.create_dir(super::build_dir())?;
    cmd!(sh, "{oshcc} -O3 benches/recovery.c -o {ours}").run()?;
    let mpicc = conda::prefix(OPEN_MPI_5).join("bin/mpicc");
    let compile =
        cmd!(sh, "{mpicc} -O3 -DWITH_MPI benches/recovery.c -o {theirs}").env("OMPI_CC", "cc");
    compile.run().context("cannot build for Open MPI 5 (--install installs it)")
}

pub fn run(rounds: u32) -> Result<()> {
    println!("Milliseconds at {PES} PEs, median of {rounds} rounds.\n");
    let [ours, theirs] = programs();
    for (transport, btl) in [("shmem", "sm,self"), ("tcp", "tcp,self")] {
        let mut isomem = Command::new(install::staged_prefix().join("bin/oshrun"));
        isomem
            .args(["-np", &PES.to_string(), "--keep-going"])
            .arg(&ours)
            .env("ISOMEM_TRANSPORT", transport);
        let mut mpi = Command::new(conda::prefix(OPEN_MPI_5).join("bin/mpiexec"));
        mpi.args(OPEN_MPI.split_whitespace()).args([btl, "-n", &PES.to_string()]).arg(&theirs);
        let (mut our_times, mut their_times) = (Vec::new(), Vec::new());
        for _ in 0..rounds {
            our_times.push(measure(&mut isomem)?);
            // Open MPI does not always recover, and such a round only counts against it.
            their_times
                .extend(measure(&mut mpi).inspect_err(|error| eprintln!("Open MPI: {error:#}")));
        }
        anyhow::ensure!(!their_times.is_empty(), "Open MPI has never recovered");
        let (time, peer, recovered) = (median(&our_times), median(&their_times), their_times.len());
        let verdict = if time <= peer { "holds" } else { "MISSED" };
        println!(
            "{transport:<6} isomem {time:>6.1}   Open MPI {peer:>6.1} ({recovered} rounds)   {:>5.1}x   1x: {verdict}",
            peer / time
        );
    }
    Ok(())
}

/// The milliseconds until the last survivor has recovered.
fn measure(command: &mut Command) -> Result<f64> {
    let times = |job: &Job, what: &str| -> Vec<f64> {
        job.stdout.iter().filter_map(|line| line.strip_prefix(what)?.trim().parse().ok()).collect()
    };
    let mut job = Job::start(command)?;
    job.allow(Duration::from_secs(20))
        .read_until("all have said when they died or recovered", |job| {
            [times(job, "killed").len(), times(job, "recovered").len()] == [1, PES - 1]
        })?;
    Ok((times(&job, "recovered").into_iter().fold(0.0, f64::max) - times(&job, "killed")[0]) / 1e6)
}
