//! The library as a guest in a C process, on each transport. The programs are `guest.c` and `builds.c`.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use xshell::Shell;

use super::{DEADLINE, all_done, built, on_transport, oshcc, oshrun, run, source};
use crate::cluster::Job;

const TRANSPORTS: [&str; 3] = ["shmem", "tcp", "fabric"];

/// What the PEs are doing when the signal comes, and how they then end.
const PREEMPTIONS: [&str; 9] = [
    "barrier",
    "atomics",
    "wait",
    "barrier,finalize",
    "atomics,finalize",
    "barrier,atexit",
    "atomics,atexit",
    "atomics,global",
    "barrier,thread",
];

pub fn signals_forks_and_streams(sh: &Shell) -> Result<()> {
    let program = built("guest");
    oshcc(sh)
        .args(["-O1", "-pthread"])
        .arg(source("programs/guest.c"))
        .arg("-o")
        .arg(&program)
        .run()?;
    for transport in TRANSPORTS {
        let job = |args: &[&str]| on_transport(sh, transport, oshrun(2, &program).args(args));
        all_done(2, &mut job(&["blocked-signal"]))?;
        all_done(2, &mut job(&["closed-streams"]))?;
        all_done(2, &mut job(&["children"]))?.complains(&["PE 1: shmem_long_p", "forked child"])?;
        for (ending, status) in [("global", 0), ("crash", 137)] {
            let printed = run(&mut job(&["printed-lines", ending]), status)?;
            printed.prints(2, "before init").and(printed.prints(4, "after init"))?;
        }
        for variant in PREEMPTIONS {
            preempt(&mut job(&["preempted", variant]))
                .with_context(|| format!("{variant} on {transport}"))?;
        }
    }
    run(oshrun(2, &program).args(["slow-exit-handlers", "global"]), 0)?
        .prints(2, "checkpoint: 0 s left")?;
    for network in &TRANSPORTS[1..] {
        run(&mut on_transport(sh, network, oshrun(2, &program).arg("op-in-handler")), 1)?
            .complains(&["shmem_long_atomic_add", "a signal handler made this call"])?;
        // The shell hides the death from the launcher, which would end the job.
        let mut unnoticed = oshrun(2, Path::new("sh"));
        unnoticed.args(["-c", r#""$0" failed-get; true"#]).arg(&program);
        run(&mut on_transport(sh, network, &unnoticed), 0)?.prints(1, "reported once")?;
    }
    let inner_job = format!("mpiexec.hydra -n 3 '{}' command true", program.display());
    run(oshrun(1, &program).args(["command", &inner_job]), 0)?.prints(4, "done")
}

fn preempt(command: &mut Command) -> Result<()> {
    let mut job = Job::start(command)?;
    job.allow(DEADLINE).read_until("both PEs are ready", |job| job.stdout.len() == 2)?;
    // By then the PEs are in their loops, and one that waits has been noticed.
    std::thread::sleep(std::time::Duration::from_millis(250));
    job.terminate()?;
    job.finish(&[0])
}

pub fn different_builds(sh: &Shell) -> Result<()> {
    // How builds are told apart does not depend on the transport.
    for (build_id, transports) in
        [("-Wl,--build-id", &TRANSPORTS[..]), ("-Wl,--build-id=none", &TRANSPORTS[..1])]
    {
        for (name, flag) in [("build0", "-DOLDER"), ("build1", "-DNEWER")] {
            oshcc(sh)
                .args([flag, build_id])
                .arg(source("programs/builds.c"))
                .arg("-o")
                .arg(built(name))
                .run()?;
        }
        for transport in transports {
            let job = |suffix: &str, what: &str, status| {
                let script = format!(r#"exec "$0{suffix}" {what}"#);
                let mut job = oshrun(2, Path::new("sh"));
                run(
                    &mut on_transport(sh, transport, job.args(["-c", &script]).arg(built("build"))),
                    status,
                )
            };
            job("1", "global", 0)?.prints(1, "PE 1: counter 7, sum 6")?;
            job("$ISOMEM_PE", "heap", 0)?.prints(2, "counter 1, sum 6")?;
            for (what, call) in [("global", "shmem_long_p"), ("constant", "shmem_long_g")] {
                job("$ISOMEM_PE", what, 1)?.complains(&[call, "different builds"])?;
            }
        }
    }
    Ok(())
}
