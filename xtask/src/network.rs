//! Jobs on a network that has only loopback, and the step that tests our own TCP endpoint there.

use std::fmt::Display;

use anyhow::Result;
use xshell::{Cmd, Shell, cmd};

use crate::debian;

/// A command that runs its arguments with no network but loopback, and a `/dev/shm` of their own. UCX reads the network in `/sys`.
pub fn isolated(sh: &Shell) -> Cmd<'_> {
    let prepare = r#"ip link set lo up && mount -t tmpfs shm /dev/shm && mount -t sysfs sysfs /sys && exec "$@""#;
    cmd!(sh, "unshare --user --map-root-user --net --mount sh -c {prepare} isolated")
}

/// Like [`isolated`], with one more interface, which leads nowhere.
pub fn isolated_with_interface(sh: &Shell) -> Cmd<'_> {
    let add = r#"ip link add eth0 up type veth peer name eth1 && ip link set eth1 up &&
        ip address add 10.0.0.1/24 dev eth0 && exec "$@""#;
    isolated(sh).args(["sh", "-c", add, "sh"])
}

/// A network with one version of its library, as the environment that selects them.
#[derive(Clone)]
pub struct Network {
    pub name: String,
    /// Each is `NAME=VALUE`.
    pub variables: Vec<String>,
}

impl Network {
    pub fn new(name: impl Into<String>, transport: &str) -> Self {
        Self { name: name.into(), variables: Vec::new() }.with("ISOMEM_TRANSPORT", transport)
    }

    pub fn with(mut self, variable: &str, value: impl Display) -> Self {
        self.variables.push(format!("{variable}={value}"));
        self
    }

    /// A command, to which the caller adds the program, that runs a whole job over this network.
    pub fn isolated<'a>(&self, sh: &'a Shell) -> Cmd<'a> {
        isolated(sh).arg("env").args(&self.variables)
    }
}

/// Like [`isolated`], with every PE on TCP.
pub fn over_tcp(sh: &Shell) -> Cmd<'_> {
    isolated(sh).env("ISOMEM_TRANSPORT", "tcp")
}

pub fn install(sh: &Shell) -> Result<()> {
    debian::install(sh, &["iproute2"])
}

/// Runs the scenarios that `filter` selects, as the arguments of `on`.
pub fn scenarios(sh: &Shell, on: Cmd<'_>, filter: &[&str]) -> Result<()> {
    let test = ["cargo", "test", "--quiet", "--package", "isomem-tests", "--test", "scenarios"];
    cmd!(sh, "env {test...} --no-run").quiet().run()?;
    let test = on.args(["timeout", "900"]).args(test).args(["--offline", "--", "--test-threads=4"]);
    Ok(test.args(filter).quiet().run()?)
}

/// The conformance suite and the scenarios, with every PE on TCP.
pub fn test(sh: &Shell) -> Result<()> {
    cmd!(sh, "cargo build --package isomem-tests --bin conformance").run()?;
    let program = crate::target_dir().join("debug/conformance");
    let conformance = || over_tcp(sh).args(["timeout", "600"]).arg(&program);
    conformance().env("ISOMEM_PES", "3").run()?;
    conformance().args(["--threads", "2"]).run()?;
    conformance().arg("--through-ring").env("ISOMEM_PES", "2").run()?;
    scenarios(sh, over_tcp(sh), &["--include-ignored"])
}
