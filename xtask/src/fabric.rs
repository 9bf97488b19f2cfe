//! The tests that load libfabric, on each provider that runs without a NIC.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use xshell::{Cmd, Shell, cmd};

use crate::network::{Network, isolated, scenarios};
use crate::{conda, debian, pypi};

const LIBFABRIC_2: &str = "libfabric2";
const SCENARIO_PROVIDERS: [&str; 2] = ["net", "tcp of libfabric 2"];
/// The providers that run the scenarios of `network.rs`, and which of those.
const NETWORK_SCENARIOS: [(&str, &str); 5] = [
    ("net", "network::"),
    ("tcp;ofi_rxm", "network::"),
    ("tcp of libfabric 2", "network::"),
    ("shm", "network::process"),
    ("strict as opx", "network::process"),
];
const STRICT_MODES: [&str; 5] = ["verbs", "efa", "cxi", "opx", "psm3"];

/// Intel's own build of psm3, which neither Debian nor conda-forge has.
const PSM3_WHEEL: [&str; 1] = ["impi-rt==2021.16.0"];
const PSM3_IN_WHEEL: &str = "impi_rt-2021.16.0.data/data/lib/libpsm3-fi.so";

/// The system's libfabric, on this provider.
pub fn provider(name: impl Into<String>, provider: &str) -> Network {
    Network::new(name, "fabric").with("ISOMEM_PROVIDER", provider)
}

/// Like [`isolated`], with every PE on libfabric's TCP.
pub fn over_rxm(sh: &Shell) -> Cmd<'_> {
    provider("", "tcp;ofi_rxm").isolated(sh)
}

/// The folder of libfabric 2, unless it cannot be installed here.
pub fn libfabric_2(sh: &Shell) -> Result<Option<PathBuf>> {
    conda::libraries(sh, LIBFABRIC_2)
}

pub fn install_psm3(sh: &Shell) -> Result<()> {
    install(sh)?;
    let wheel = crate::target_dir().join("intel-mpi");
    pypi::install(sh, &wheel, &PSM3_WHEEL)?;
    // It is alone in its folder, or libfabric would take the wheel's other providers too.
    Ok(sh.copy_file(wheel.join(PSM3_IN_WHEEL), sh.create_dir(psm3_folder())?)?)
}

fn psm3_folder() -> PathBuf {
    crate::target_dir().join("psm3")
}

/// psm3 on the kernel's TCP, which needs an interface other than loopback.
pub fn psm3(sh: &Shell) -> Result<Option<Network>> {
    let Some(libraries) = libfabric_2(sh)? else { return Ok(None) };
    ensure!(psm3_folder().exists(), "psm3 is missing; pass --install");
    let psm3 = provider("psm3", "psm3").with("FI_PROVIDER_PATH", psm3_folder().display());
    // PEs of one host then use its sockets too, and not its shared memory.
    let psm3 = psm3.with("PSM3_DEVICES", "self,nic").with("PSM3_NIC_LOOPBACK", 1);
    Ok(Some(psm3.with("LD_LIBRARY_PATH", libraries.display())))
}

pub fn install(sh: &Shell) -> Result<()> {
    debian::install(sh, &["libfabric1", "iproute2"])?;
    if conda::is_available(sh) { conda::install(sh, LIBFABRIC_2, &["libfabric=2"]) } else { Ok(()) }
}

/// Builds the strict provider, and lists all.
pub fn providers(sh: &Shell) -> Result<Vec<Network>> {
    let plugins = crate::target_dir().join("providers");
    cmd!(sh, "cargo build --package isomem-strict-provider").run()?;
    sh.create_dir(&plugins)?;
    sh.copy_file(
        crate::target_dir().join("debug/libstrict_fi.so"),
        plugins.join("libstrict-fi.so"),
    )?;

    let strict = |mode| {
        let strict = provider(format!("strict as {mode}"), &format!("strict_{mode}"));
        strict.with("FI_PROVIDER_PATH", plugins.display()).with("FI_STRICT_MODE", mode)
    };
    let mut all = Vec::from(["net", "tcp;ofi_rxm", "shm"].map(|name| provider(name, name)));
    all.extend(STRICT_MODES.map(strict));
    if let Some(newer) = libfabric_2(sh)? {
        // Only a newer library can show which version of the interface efa is asked for.
        let efa = all.iter().position(|it| it.name == "strict as efa").expect("it is a mode");
        all[efa] = strict("efa").with("LD_LIBRARY_PATH", newer.display());
        all.push(provider("tcp of libfabric 2", "tcp").with("LD_LIBRARY_PATH", newer.display()));
    }
    Ok(all)
}

/// Runs `command` on every provider, going on after a failure.
fn on_each(sh: &Shell, command: &[&str]) -> Result<()> {
    let mut failed = Vec::new();
    for provider in providers(sh)? {
        eprintln!("-- {}", provider.name);
        let outcome = provider.isolated(sh).args(["timeout", "600"]).args(command).quiet().run();
        failed.extend(outcome.err().map(|_| provider.name));
    }
    ensure!(failed.is_empty(), "on {}", failed.join(", "));
    Ok(())
}

/// The conformance suite, with every PE on the network.
pub fn test_conformance(sh: &Shell) -> Result<()> {
    cmd!(sh, "cargo build --package isomem-tests --bin conformance").run()?;
    let program = crate::target_dir().join("debug/conformance").display().to_string();
    on_each(sh, &["env", "ISOMEM_PES=3", &program])?;
    Ok(over_rxm(sh).arg(&program).args(["--threads", "2"]).run()?)
}

/// The scenarios, over TCP. Other providers tell of a death only after the peer timeout.
pub fn test_scenarios(sh: &Shell) -> Result<()> {
    for provider in providers(sh)? {
        let run = |filter: &[&str]| {
            eprintln!("-- {} {}", provider.name, filter.join(" "));
            // Opening an endpoint takes too long for a thousand cycles.
            scenarios(sh, provider.isolated(sh).env("SCENARIO_CYCLES", "30"), filter)
        };
        if SCENARIO_PROVIDERS.contains(&&*provider.name) {
            run(&[])?;
        }
        if let Some((_, filter)) = NETWORK_SCENARIOS.iter().find(|it| it.0 == provider.name) {
            run(&["--ignored", filter])?;
        }
    }
    Ok(())
}

/// The transport's own tests, and the example that needs nothing else of ours.
pub fn test_transport(sh: &Shell) -> Result<()> {
    let tests = ["--package", "isomem-fabric", "--features", "network-tests", "--tests"];
    cmd!(sh, "cargo test --no-run {tests...}").run()?;
    // Most of a test's time is libfabric's sleep as it loads.
    let test = ["cargo", "test", "--offline", "--quiet"];
    on_each(sh, &[&test[..], &tests, &["--", "--test-threads=4"]].concat())?;
    cmd!(sh, "cargo build --package isomem-fabric --example histogram").run()?;
    let example = crate::target_dir().join("debug/examples/histogram");
    Ok(isolated(sh).args(["timeout", "120"]).arg(example).args(["3", "100000"]).run()?)
}
