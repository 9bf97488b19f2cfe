//! The device code on the CPU under ThreadSanitizer, as it is and with an ordering left out.

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use super::{TESTS, folder, through_the_shim};

/// The check that must then fail, what is left out, and in which function or file.
const PLANTED: &[[&str; 3]] = &[
    ["barriers", "release", "arrive"],
    ["barriers", "acquire", "barrier.cuh"],
    ["signals", "release", "signal.cuh"],
    ["signals", "acquire", "signal.cuh"],
    ["signals", "barrier", "sync"],
    ["signals-proxy", "release", "post"],
    ["collectives", "release", "meet"],
    ["collectives", "release", "is_last_block"],
    ["collectives", "barrier", "is_last_block"],
    ["collectives-proxy", "barrier", "exchange"],
    ["collectives", "acquire", "await_admission"],
    ["collectives-machines", "barrier", "send"],
    ["collectives-machines", "acquire", "pipelined.cuh"],
];

pub fn test(sh: &Shell) -> Result<()> {
    let folder = sh.create_dir(folder())?;
    let (fibers, races) = (folder.join("fibers-tsan.o"), folder.join("races"));
    let source = format!("{TESTS}/shim/fibers.cpp");
    through_the_shim(sh).args(["-DWITH_TSAN", "-c", &source, "-o"]).arg(&fibers).run()?;
    let source = format!("{TESTS}/races/main.cpp");
    through_the_shim(sh)
        .args(["-fsanitize=thread", &source, "-o"])
        .args([&races, &fibers])
        .run()?;

    // GCC 12's runtime cannot cope with the address randomisation of recent kernels.
    let run = || {
        cmd!(sh, "timeout 600 setarch --addr-no-randomize {races}")
            .env("TSAN_OPTIONS", "halt_on_error=1")
    };
    run().run()?;
    for planted @ [check, what, place] in PLANTED {
        let output = run().args(planted).quiet().ignore_status().output()?;
        let report = String::from_utf8_lossy(&output.stderr);
        ensure!(
            !output.status.success() && report.contains("ThreadSanitizer: data race"),
            "no race was found in {check} without the {what} in {place}: {report}"
        );
        println!("ok {check} has a race without the {what} in {place}");
    }
    Ok(())
}
