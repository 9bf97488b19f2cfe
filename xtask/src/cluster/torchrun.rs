//! The real `torchrun`, whose ranks cannot form a job if they are Rust programs. They must say so, and their advice must work.

use std::process::Command;

use anyhow::{Result, ensure};
use xshell::Shell;

use super::cases::BRIEF;
use super::job::Job;
use super::programs;
use crate::{conda, python};

pub fn test(sh: &Shell) -> Result<()> {
    let torchrun = python::tools().join("torchrun");
    if !torchrun.exists() {
        ensure!(!conda::is_available(sh), "PyTorch is missing; pass --install");
        println!("NOT RUN under torchrun, which needs micromamba on the PATH");
        return Ok(());
    }
    programs::build_tests(sh)?;
    let isomem = crate::install::staged(sh)?.join("bin/isomem").to_string_lossy().into_owned();
    // The ranks run `inner`, and torchrun itself runs under `outer`. Only loopback exists for them.
    let run = |outer: &[&str], inner: &[&str], status| -> Result<Job> {
        let mut command = Command::from(crate::network::isolated(sh));
        command.args(outer).arg(&torchrun);
        command.args(["--master-addr", "127.0.0.1", "--nproc-per-node", "2", "--no-python"]);
        let mut job = Job::start(command.args(inner).arg(programs::pe()).arg("layout"))?;
        job.allow(BRIEF).finish(&[status])?;
        Ok(job)
    };

    // Under mpirun, both ranks inherit the PMIx variables of torchrun's one rank.
    for outer in [&[][..], &["mpirun.openmpi", "--allow-run-as-root", "-n", "1"]] {
        let refused = run(outer, &[], 1)?;
        refused.complains(&["WORLD_SIZE=2", "isomem run -n", "ISOMEM_PES=1"])?;
        refused.prints(0, "PE 0: ")?;
        run(outer, &["env", "ISOMEM_PES=1"], 0)?.prints(2, "PE 0: one of 1 ")?;
    }
    run(&[], &[&isomem, "run", "-n", "3"], 0)?.prints(6, ": one of 3 ")?;
    run(&[], &["mpirun.openmpi", "--allow-run-as-root", "-n", "1"], 0)?.prints(2, ": one of 1 ")?;
    println!("torchrun: ok");
    Ok(())
}
