//! The tests that load libfabric, on each provider that runs without a NIC.

use std::ffi::OsString;

use anyhow::{Result, ensure};
use xshell::{Cmd, Shell, cmd};

use crate::network::{isolated, scenarios};
use crate::{conda, debian};

pub const WITHOUT_CONDA: &str = "NOT RUN on libfabric 2, which needs micromamba on the PATH";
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

/// A libfabric and one of its providers, as the environment that selects them.
pub struct Provider {
    pub name: String,
    env: Vec<(&'static str, OsString)>,
}

impl Provider {
    fn new(name: impl Into<String>, provider: &str) -> Self {
        let provider =
            Self { name: name.into(), env: Vec::new() }.with("ISOMEM_PROVIDER", provider);
        provider.with("ISOMEM_TRANSPORT", "fabric")
    }

    fn with(mut self, variable: &'static str, value: impl Into<OsString>) -> Self {
        self.env.push((variable, value.into()));
        self
    }

    /// A command, to which the caller adds the program, that runs a whole job over this provider.
    pub fn isolated<'a>(&self, sh: &'a Shell) -> Cmd<'a> {
        isolated(sh).envs(self.env.iter().cloned())
    }
}

/// Like [`isolated`], with every PE on libfabric's TCP.
pub fn over_rxm(sh: &Shell) -> Cmd<'_> {
    Provider::new("", "tcp;ofi_rxm").isolated(sh)
}

pub fn install(sh: &Shell) -> Result<()> {
    debian::install(sh, &["libfabric1", "iproute2"])?;
    if conda::is_available(sh) { conda::install(sh, LIBFABRIC_2, &["libfabric=2"]) } else { Ok(()) }
}

/// Builds the strict provider, and lists all.
pub fn providers(sh: &Shell) -> Result<Vec<Provider>> {
    let newer = conda::prefix(LIBFABRIC_2).join("lib");
    let has_newer = newer.join("libfabric.so.1").exists();
    ensure!(has_newer || !conda::is_available(sh), "libfabric 2 is missing; pass --install");
    let plugins = crate::target_dir().join("providers");
    cmd!(sh, "cargo build --package isomem-strict-provider").run()?;
    sh.create_dir(&plugins)?;
    sh.copy_file(
        crate::target_dir().join("debug/libstrict_fi.so"),
        plugins.join("libstrict-fi.so"),
    )?;

    let mut all = Vec::from(["net", "tcp;ofi_rxm", "shm"].map(|name| Provider::new(name, name)));
    if has_newer {
        all.push(Provider::new("tcp of libfabric 2", "tcp").with("LD_LIBRARY_PATH", newer));
    } else {
        eprintln!("{WITHOUT_CONDA}");
    }
    all.extend(STRICT_MODES.map(|mode| {
        let strict = Provider::new(format!("strict as {mode}"), &format!("strict_{mode}"));
        strict.with("FI_PROVIDER_PATH", &plugins).with("FI_STRICT_MODE", mode)
    }));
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
    on_each(sh, &[&["cargo", "test", "--offline", "--quiet"], &tests[..]].concat())?;
    cmd!(sh, "cargo build --package isomem-fabric --example histogram").run()?;
    let example = crate::target_dir().join("debug/examples/histogram");
    Ok(isolated(sh).args(["timeout", "120"]).arg(example).args(["3", "100000"]).run()?)
}
