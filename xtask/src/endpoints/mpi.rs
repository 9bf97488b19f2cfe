//! MPICH and Open MPI, each under its own launcher.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use super::{conformance, scenarios_with_timeouts};
use crate::cluster::Job;
use crate::network::isolated;
use crate::{conda, debian, install};

pub const OPEN_MPI_5: &str = "openmpi5";

/// The namespace maps the user to root. Probing for NICs through libfabric only slows the start.
const OPEN_MPI_FLAGS: &str =
    "--allow-run-as-root --oversubscribe --bind-to none --mca mtl ^ofi --mca btl ^ofi,openib";

/// The scenarios about isomem's own supervisor, those that go on after a death, and those about descriptors and handlers, which here are MPI's.
const SKIPPED: [&str; 9] = [
    "recovery::",
    "faults::the_launcher_names",
    "faults::a_survivor_has_time",
    "jobs::a_killed_launcher",
    "jobs::a_job_runs_and_its_failure_shows",
    "settings::a_bad_setting_is_named",
    "settings::untidy_settings",
    "network::connections",
    "network::process",
];

/// MPI aborts a rank that copies straight from a process which has been killed, and the scenarios need their survivors.
const NO_DIRECT_COPIES: [(&str, &str); 3] = [
    ("UCX_TLS", "^cma"),
    ("OMPI_MCA_btl_vader_single_copy_mechanism", "none"),
    ("OMPI_MCA_smsc", "^cma"),
];

struct Mpi {
    name: &'static str,
    compiler: PathBuf,
    /// Its words are separated by spaces.
    launcher: String,
}

pub fn install(sh: &Shell) -> Result<()> {
    debian::install(sh, &["iproute2", "mpich", "libmpich-dev", "openmpi-bin", "libopenmpi-dev"])?;
    if conda::is_available(sh) { install_open_mpi_5(sh) } else { Ok(()) }
}

pub fn install_open_mpi_5(sh: &Shell) -> Result<()> {
    conda::install(sh, OPEN_MPI_5, &["openmpi=5", "ucx"])
}

fn all(sh: &Shell) -> Result<Vec<Mpi>> {
    let mut all = vec![
        Mpi { name: "MPICH", compiler: "mpicc.mpich".into(), launcher: "mpiexec.hydra".into() },
        Mpi {
            name: "Open MPI 4",
            compiler: "mpicc.openmpi".into(),
            launcher: format!("mpirun.openmpi {OPEN_MPI_FLAGS}"),
        },
    ];
    if conda::libraries(sh, OPEN_MPI_5)?.is_some() {
        let bin = conda::prefix(OPEN_MPI_5).join("bin");
        let launcher = format!("{} {OPEN_MPI_FLAGS}", bin.join("mpirun").display());
        all.push(Mpi { name: "Open MPI 5", compiler: bin.join("mpicc"), launcher });
    }
    Ok(all)
}

pub fn test(sh: &Shell, is_short: bool) -> Result<()> {
    install::staged(sh)?;
    for (index, mpi) in all(sh)?.iter().enumerate() {
        eprintln!("-- {}", mpi.name);
        let run = || {
            // The launcher's own library must be found from behind a script.
            let script = ["sh".into(), "-c".into(), r#""$0"; exit"#.into(), conformance()];
            mpi.run(sh, 3, &script, &[0])?.prints(1, "cases passed on 3 PEs")?;
            mpi.beside_the_programs_calls(sh)?;
            mpi.bad_setups(sh)?;
            if !is_short && mpi.name == "MPICH" {
                mpi.differing_transports(sh)?;
            }
            if is_short && index > 0 {
                return Ok(());
            }
            scenarios_with_timeouts(
                sh,
                || isolated(sh).envs(NO_DIRECT_COPIES).env("SCENARIO_MPIEXEC", &mpi.launcher),
                &SKIPPED,
                is_short,
            )
        };
        run().context(mpi.name)?;
    }
    Ok(())
}

impl Mpi {
    /// Runs `words` as that many `ranks`, after `env`, and requires one of `statuses` of the launcher.
    fn run(
        &self,
        sh: &Shell,
        ranks: usize,
        words: &[impl AsRef<OsStr>],
        statuses: &[i32],
    ) -> Result<Job> {
        let launcher = isolated(sh).args(self.launcher.split(' ')).args(["-n", &ranks.to_string()]);
        let mut command = Command::from(launcher.args(["env", "ISOMEM_TRANSPORT=mpi"]).args(words));
        // Cargo sets this, and the library must be found without it.
        let mut job = Job::start(command.env_remove("LD_LIBRARY_PATH"))?;
        job.allow(Duration::from_secs(600))
            .finish(statuses)
            .with_context(|| format!("{command:?}"))?;
        Ok(job)
    }

    fn beside_the_programs_calls(&self, sh: &Shell) -> Result<()> {
        let (compiler, prefix) = (&self.compiler, install::staged_prefix().display().to_string());
        let program = crate::target_dir().join("beside_mpi").display().to_string();
        let source = "crates/ffi/tests/programs/beside_mpi.c";
        let build = cmd!(
            sh,
            "{compiler} {source} -o {program} -I{prefix}/include -L{prefix}/lib -Wl,-rpath,{prefix}/lib -lisomem"
        );
        // conda-forge's wrapper would look for conda-forge's compiler.
        build.env("OMPI_CC", "cc").quiet().run()?;
        for order in [
            "nested",
            "mpi-finalizes-first",
            "isomem-left-to-exit",
            "no-mpi-init",
            "half-of-the-ranks",
        ] {
            let job = self.run(sh, 4, &[&*program, order], &[0])?;
            job.prints(4, ": done")?;
            // What is left unreceived at the end, MPI reports here.
            job.prints(0, "WARN")?;
        }
        self.run(sh, 4, &["ISOMEM_TRANSPORT=shmem,mpi", &program, "nested"], &[0])?
            .prints(4, "shares memory with 4")?;
        self.run(sh, 4, &[&*program, "global-exit"], &[7])?;
        self.run(sh, 2, &[&*program, "low-thread-level"], &[1])?
            .complains(&["MPI_THREAD_FUNNELED", "ask MPI_Init_thread"])
    }

    fn bad_setups(&self, sh: &Shell) -> Result<()> {
        let program = conformance().display().to_string();
        let other_family = if self.name == "MPICH" { "libmpi.so.40" } else { "libmpich.so.12" };
        for (library, advice) in [
            ("libmpi.so.0", "install the MPI"),
            ("libm.so.6", "too old or no MPI"),
            (other_family, "MPI sees one"),
        ] {
            let setting = format!("ISOMEM_MPI_LIBRARY={library}");
            // The shell keeps the launcher from ending one PE before it has spoken.
            let words = [&setting, "sh", "-c", r#""$0" 2>&1; true"#, &program];
            self.run(sh, 2, &words, &[0])?.prints(2, advice)?;
        }
        Ok(())
    }

    /// It is a race with MPI's own complaint, which MPICH usually loses.
    fn differing_transports(&self, sh: &Shell) -> Result<()> {
        let program = conformance().display().to_string();
        // Rank 0 is then inside `MPI_Init`, and its launcher kills it. hydra may report that signal's number.
        let differing =
            r#"[ ${PMI_RANK:-$PMIX_RANK} = 0 ] || export ISOMEM_TRANSPORT=tcp; exec "$0""#;
        self.run(sh, 2, &["sh", "-c", differing, &program], &[1, 9])?
            .complains(&["the same ISOMEM_TRANSPORT"])
    }
}
