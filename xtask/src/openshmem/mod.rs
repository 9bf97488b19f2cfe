//! The tests of the C interface. They use an installation, as a user does.

mod endings;
mod guest;
mod header;
mod linking;
mod stalls;
mod suite;
mod wrapper;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};
use xshell::{Cmd, Shell};

use crate::cluster::Job;
use crate::{debian, install, network};

pub use suite::{build_inlined, inlined};

const DEADLINE: Duration = Duration::from_secs(120);
const STRICT: [&str; 4] = ["-Wall", "-Wextra", "-Werror", "-pedantic"];
/// Without optimization, which is slow, a compiler would inline no routine by itself.
const ALWAYS_INLINE: &str = "-DISOMEM_ROUTINE=ISOMEM_INLINE";

type Check = fn(&Shell) -> Result<()>;

/// Later ones run the programs that the first builds.
const CHECKS: &[(&str, Check)] = &[
    ("the suite builds without a warning", suite::build_all),
    ("it calls every exported function", suite::calls_everything),
    ("it passes on one machine", suite::on_one_machine),
    ("it passes over a network", suite::over_a_network),
    ("jobs start and end", endings::lives),
    ("a job outlives a lost PE", endings::recovers),
    ("a misuse ends the job", endings::misuses),
    ("signals, forks and streams", guest::signals_forks_and_streams),
    ("different builds", guest::different_builds),
    ("a stall is reported", stalls::reports),
    ("the SHMEM_ variables", endings::variables),
    ("the header in each standard", header::standards),
    ("the header uses no name of a program's", header::names),
    ("the header under a compiler's options", header::options),
    ("the wrapper's queries", wrapper::queries),
    ("the wrapper precompiles", wrapper::precompiles),
    ("each way to link", linking::ways),
    ("dlopen", linking::loaded_late),
    ("under Valgrind", linking::under_valgrind),
    ("under LeakSanitizer", linking::under_leak_sanitizer),
    ("a profiler sees inlined calls", linking::profiled),
    ("another layout is refused", linking::other_layout),
];

pub fn install(sh: &Shell) -> Result<()> {
    debian::install(
        sh,
        &["clang", "cmake", "pkg-config", "libfabric1", "libucx0", "iproute2", "valgrind", "mpich"],
    )
}

/// Runs every check, going on after a failure so that one run shows them all.
pub fn test(sh: &Shell) -> Result<()> {
    install::staged(sh)?;
    let mut failed = 0;
    for (name, check) in CHECKS {
        let outcome = check(sh).inspect_err(|_| failed += 1);
        eprintln!(
            "{name}: {}",
            outcome.map_or_else(|e| format!("FAILED: {e:#}"), |()| "ok".into())
        );
    }
    ensure!(failed == 0, "{failed} of {} checks", CHECKS.len());
    Ok(())
}

fn installed(file: &str) -> PathBuf {
    install::staged_prefix().join(file)
}

fn built(file: &str) -> PathBuf {
    crate::target_dir().join("openshmem").join(file)
}

fn source(file: &str) -> PathBuf {
    crate::root().join("crates/ffi/tests").join(file)
}

fn oshcc(sh: &Shell) -> Cmd<'_> {
    sh.cmd(installed("bin/oshcc")).args(STRICT).arg(ALWAYS_INLINE).quiet()
}

fn oshrun(pes: usize, program: &Path) -> Command {
    let mut command = Command::new(installed("bin/oshrun"));
    // Cargo sets this, and the programs must not need it.
    command.env_remove("LD_LIBRARY_PATH").args(["-np", &pes.to_string()]).arg(program);
    command
}

/// `job` on this transport, with no network but loopback.
fn on_transport(sh: &Shell, transport: &str, job: &Command) -> Command {
    let mut command =
        Command::from(network::isolated(sh).arg(job.get_program()).args(job.get_args()));
    command.env("ISOMEM_TRANSPORT", transport);
    command
}

/// Runs a job that must end with `status`.
fn run(command: &mut Command, status: i32) -> Result<Job> {
    let mut job = Job::start(command)?;
    job.allow(DEADLINE).finish(&[status]).map_err(|error| error.context(format!("{command:?}")))?;
    Ok(job)
}

/// Runs a job in which each of `pes` PEs must say that it is done.
fn all_done(pes: usize, command: &mut Command) -> Result<Job> {
    let job = run(command, 0)?;
    job.prints(pes, ": done").map(|()| job)
}
