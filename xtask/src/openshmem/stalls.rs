//! What a C program's job says when it cannot end, and when it is watched.

use anyhow::Result;
use xshell::Shell;

use super::{built, on_transport, oshcc, oshrun, run, source};

pub fn reports(sh: &Shell) -> Result<()> {
    let program = built("stalls");
    oshcc(sh).arg(source("programs/stalls.c")).arg("-o").arg(&program).run()?;
    for transport in ["shmem", "tcp"] {
        let job = |args: &[&str], (name, value): (&str, &str), status| {
            run(
                on_transport(sh, transport, oshrun(3, &program).args(args)).env(name, value),
                status,
            )
        };
        let cycle = job(&["locks"], ("ISOMEM_TIMEOUT", "off"), 1)?;
        cycle.complains(&["isomem: deadlock in wait for the lock at byte ", " of the globals"])?;
        cycle.complains(&[
            "  cycle: PE 0 waits for PE 1, which waits for PE 2, which waits for PE 0",
        ])?;

        let late = job(&["late"], ("ISOMEM_TIMEOUT", "3"), 1)?;
        late.complains(&["isomem: stalled for ", " s in barrier ", " on team world"])?;
        late.complains(&["  waiting: PEs 0, 2"])?;
        late.complains(&["  missing: PE 1, outside the library since "])?;

        job(&[], ("ISOMEM_STATS", "1"), 0)?
            .complains(&["   2          5          0          0 "])?;
        job(&[], ("ISOMEM_LOG", " Debug"), 0)?.complains(&["collective{pe=2 call=\"barrier "])?;
        job(&[], ("ISOMEM_LOG", "loud"), 1)?.complains(&["ISOMEM_LOG is \"loud\""])?;
    }
    Ok(())
}
