//! How jobs start and end, well or badly. The scenarios are in `lives.c` and `misuses.c`.

use std::process::Command;

use anyhow::Result;
use xshell::Shell;

use super::{all_done, built, inlined, on_transport, oshcc, oshrun, run, source};

/// Each scenario, with the call and the cause that a PE must name.
const MISUSES: &[(&str, &str, &str)] = &[
    ("stack_address", "PE 1: shmem_long_p", "is not symmetric"),
    ("malloc_address", "PE 1: shmem_long_atomic_inc", "is not symmetric"),
    ("put_to_constant", "PE 1: shmem_long_p", "it is a constant"),
    ("past_heap", "PE 1: shmem_long_put", "leave symmetric memory, which ends after 32"),
    ("just_past_heap", "PE 1: shmem_long_g", "beyond the last block"),
    ("past_globals", "PE 1: shmem_getmem", "leave symmetric memory"),
    ("length_overflows", "PE 1: shmem_long_put", "leave symmetric memory"),
    ("stride_past_heap", "PE 1: shmem_long_iput", "beyond the last block"),
    ("high_pe", "PE 1: shmem_long_g", "PE 2 is out of bounds for 2 PEs"),
    ("negative_pe", "PE 1: shmem_ctx_long_p", "PE -1 is out of bounds"),
    ("misaligned", "PE 1: shmem_int_atomic_add", "not aligned to 4"),
    ("signal_op", "PE 1: shmem_long_put_signal", "9 is neither SHMEM_SIGNAL_SET"),
    ("comparison", "PE 1: shmem_long_wait_until", "0 is none of the SHMEM_CMP_"),
    ("dead_context", "PE 1: shmem_ctx_long_p", "the context has been destroyed"),
    ("unheld_lock", "PE 1: shmem_clear_lock", "does not hold the lock"),
    ("spoiled_lock", "PE 1: shmem_set_lock", "did not start as 0"),
    ("abandoned_lock", "PE 1: shmem_set_lock", "waiting behind PE 0 for the lock"),
    ("outside_set", "PE 1: shmem_barrier", "PE 1 is not in the subset"),
    ("double_free", ": shmem_free", "freed already"),
    ("dead_team", ": shmem_team_sync", "the team has been destroyed"),
    ("other_collective", ": shmem_", "called barrier"),
    ("other_root", ": shmem_long_broadcast", "root 1"),
    ("collective_past_heap", ": shmem_long_broadcast", "leave symmetric memory"),
    ("collect_past_heap", ": shmem_long_collect", "the destination is too short"),
    ("odd_alignment", ": shmem_align", "24 is not a power of two"),
    ("other_size", ": shmem_malloc", "9"),
    ("early_finalize", ": shmem_", "finalize"),
    ("after_finalize", ": shmem_long_p", "called after shmem_finalize"),
    ("before_init", ": shmem_long_p", "called before shmem_init"),
    ("handler_fails_too", ": shmem_quiet", "called before shmem_init"),
];

pub fn misuses(_: &Shell) -> Result<()> {
    for program in [inlined(), built("called")] {
        for (scenario, call, cause) in MISUSES {
            run(oshrun(2, &program).arg(scenario), 1)?.complains(&[call, cause])?;
        }
    }
    Ok(())
}

pub fn lives(_: &Shell) -> Result<()> {
    let job = |scenario, status| run(oshrun(3, &inlined()).arg(scenario), status);
    job("restarts", 0)?.prints(3, "restarted")?;
    job("never_finalizes", 0)?.prints(3, "left")?;
    job("exits_globally", 7)?.prints(3, " was flushed;")?;
    for (name, value) in [("SHMEM_SYMMETRIC_SIZE", "lots"), ("ISOMEM_TRANSPORT", "pigeon")] {
        let failed = run(oshrun(2, &inlined()).arg("survives_failed_init").env(name, value), 0)?;
        failed.prints(2, "went on").and(failed.complains(&["shmem_init_thread", value]))?;
    }
    run(Command::new(inlined()).arg("own_all_gather"), 0)?.prints(1, "gathered")?;
    run(Command::new(inlined()).env("ISOMEM_PES", "2").arg("restarts"), 0)?.prints(2, "restarted")
}

pub fn recovers(sh: &Shell) -> Result<()> {
    let program = built("recovers");
    oshcc(sh).arg(source("programs/recovers.c")).arg("-o").arg(&program).run()?;
    for transport in ["shmem", "tcp"] {
        let mut job = on_transport(sh, transport, &oshrun(4, &program));
        all_done(3, job.env("ISOMEM_KEEP_GOING", "1"))?.complains(&["PE 0 was killed"])?;
    }
    Ok(())
}

pub fn variables(_: &Shell) -> Result<()> {
    let with = |name: &str, value: &str, status| {
        run(oshrun(2, &inlined()).arg("never_finalizes").env(name, value), status)
    };
    with("SHMEM_VERSION", "", 0)?.prints(1, "OpenSHMEM 1.6")?;
    with("SMA_INFO", "1", 0)?.prints(1, "SHMEM_SYMMETRIC_SIZE")?;
    with("SHMEM_DEBUG", "1", 0)?.complains(&["PE 1: 2 of 2 PEs", "the inline path is on"])?;
    for size in ["0", "3.1M", "20kk", "1T"] {
        with("SHMEM_SYMMETRIC_SIZE", size, 0)?.prints(2, "left")?;
    }
    with("SHMEM_SYMMETRIC_SIZE", "lots", 1)?.complains(&["SHMEM_SYMMETRIC_SIZE is \"lots\""])
}
