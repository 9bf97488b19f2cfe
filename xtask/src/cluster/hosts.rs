//! Hosts made from network namespaces on a bridge.
//!
//! All of it lives in namespaces of our own, for mounts and PIDs too. When their first process ends,
//! however it does, the kernel kills every other and removes the network.

use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

/// The bridge's name and address. Launchers run there, and no fault touches their traffic.
pub const HEAD: &str = "head";
pub const HEAD_ADDRESS: &str = "10.77.0.254";

/// Stands in for `ssh HOST COMMAND...`, which also hands the words to a shell.
pub const AGENT: &str = "/run/agent";
const AGENT_SCRIPT: &str = r#"#!/bin/sh
host=$1
shift
exec ip netns exec "$host" unshare --uts sh -c 'hostname "$0" && eval "$*"' "$host" "$@"
"#;

/// The folder of a copy of libfabric, for the cases that want it after it has been removed.
pub const KEPT_LIBFABRIC: &str = "/run/libfabric";

#[derive(Clone)]
pub struct Hosts {
    pub sh: Shell,
    pub names: Vec<String>,
    pub pes_per_host: usize,
}

/// Runs this program again, with `--inside`, in new namespaces.
pub fn run_inside(needs_real_root: bool) -> Result<()> {
    // Slurm's daemons call setgroups, which a user namespace forbids.
    ensure!(!needs_real_root || rustix::process::geteuid().is_root(), "Slurm must be run as root");
    let mut inside = Command::new("setpriv");
    inside.args(["--pdeathsig", "KILL", "unshare"]);
    inside.args((!needs_real_root).then_some("--map-root-user"));
    inside.args(["--net", "--mount", "--uts", "--ipc", "--pid", "--mount-proc", "--kill-child"]);
    // The first process of a PID namespace must reap orphans, as a shell does.
    inside.args(["sh", "-c", r#""$@"; exit"#, "sh"]);
    inside.arg(env::current_exe()?).args(env::args_os().skip(1)).arg("--inside");
    let path = env::var("PATH").unwrap_or_default();
    inside.env("PATH", format!("{path}:/usr/sbin:/sbin")).env("TMPDIR", "/run");
    // Ctrl-C then ends only this process, and with it the namespaces, rather than a case.
    let status = inside.process_group(0).status().context("cannot run setpriv")?;
    ensure!(status.success(), "the run inside the namespaces ended with {status}");
    Ok(())
}

impl Hosts {
    pub fn make(sh: &Shell, count: usize, pes_per_host: usize) -> Result<Self> {
        ensure!(
            rustix::process::getppid().is_some_and(|parent| parent.is_init())
                && env::var("TMPDIR").is_ok_and(|folder| folder == "/run"),
            "--inside is for test-cluster's own use"
        );
        let names = (1..=count).map(|number| format!("host{number}")).collect();
        let hosts = Self { sh: sh.clone(), names, pes_per_host };
        hosts.wire().context("cannot make the hosts (--install brings the tools)")?;
        Ok(hosts)
    }

    fn wire(&self) -> Result<()> {
        let sh = &self.sh;
        let ip = |args: String| cmd!(sh, "ip").args(args.split(' ')).quiet().run();
        cmd!(sh, "mount -t tmpfs none /run").quiet().run()?;
        rustix::system::sethostname(HEAD.as_bytes())?;
        ip("link set lo up".into())?;
        ip(format!("link add {HEAD} up type bridge"))?;
        ip(format!("address add {HEAD_ADDRESS}/24 dev {HEAD}"))?;
        let mut table = format!("127.0.0.1 localhost\n{HEAD_ADDRESS} {HEAD}\n");
        for (host, number) in self.names.iter().zip(1..) {
            let address = format!("10.77.0.{number}");
            ip(format!("netns add {host}"))?;
            ip(format!(
                "link add name {host} up master {HEAD} type veth peer name eth0 netns {host}"
            ))?;
            ip(format!("-netns {host} address add {address}/24 dev eth0"))?;
            ip(format!("-netns {host} link set eth0 up"))?;
            ip(format!("-netns {host} link set lo up"))?;
            table += &format!("{address} {host}\n");
        }
        fs::write("/run/hosts", table)?;
        cmd!(sh, "mount --bind /run/hosts /etc/hosts").quiet().run()?;
        fs::write(AGENT, AGENT_SCRIPT)?;
        Ok(fs::set_permissions(AGENT, fs::Permissions::from_mode(0o755))?)
    }

    /// Makes every libfabric that the loader knows an empty file.
    pub fn remove_libfabric(&self) -> Result<()> {
        let libraries = cmd!(self.sh, "ldconfig --print-cache").read()?;
        let paths = Vec::from_iter(
            libraries.split_whitespace().filter(|word| word.contains("/libfabric.so")),
        );
        let copy = self.sh.create_dir(KEPT_LIBFABRIC)?.join("libfabric.so.1");
        paths.iter().take(1).try_for_each(|path| self.sh.copy_file(path, &copy))?;
        for path in paths {
            cmd!(self.sh, "mount --bind /dev/null {path}").quiet().run()?;
        }
        Ok(())
    }

    pub fn pes(&self) -> usize {
        self.names.len() * self.pes_per_host
    }

    /// By host, how many bytes its interface has sent so far, with all headers.
    pub fn bytes_sent(&self) -> Result<Vec<u64>> {
        let counter = "/sys/class/net/eth0/statistics/tx_bytes";
        let read =
            |host| Ok(cmd!(self.sh, "ip netns exec {host} cat {counter}").read()?.parse()?);
        self.names.iter().map(read).collect()
    }

    /// Drops `percent` of the packets between `cut_off` and the other hosts, until the result is dropped.
    pub fn lose(&self, cut_off: &[String], percent: u32) -> Result<Loss<'_>> {
        let rule = format!("numgen random mod 100 <= {} counter drop", percent - 1);
        let loss = Loss { hosts: self };
        // A sender would be told of its own drops, so each side drops what it receives.
        for name in &self.names {
            let beyond =
                self.names.iter().filter(|other| cut_off.contains(other) != cut_off.contains(name));
            let from = format!("{{ {} }}", Vec::from_iter(beyond.cloned()).join(", "));
            let chain =
                format!("type filter hook input priority 0; iif eth0 ip saddr {from} {rule};");
            self.nft(name, &format!("table ip loss {{ chain input {{ {chain} }}; }}"))?;
        }
        Ok(loss)
    }

    fn nft(&self, host: &str, command: &str) -> Result<String> {
        Ok(cmd!(self.sh, "ip netns exec {host} nft {command}").read()?)
    }
}

pub struct Loss<'a> {
    hosts: &'a Hosts,
}

impl Loss<'_> {
    /// How many packets have been dropped.
    pub fn packets(&self) -> Result<u64> {
        let count = |host: &String| -> Result<u64> {
            let rules = self.hosts.nft(host, "list table ip loss")?;
            let count = rules.split_whitespace().skip_while(|&word| word != "packets").nth(1);
            Ok(count.context("nft listed no counter")?.parse()?)
        };
        self.hosts.names.iter().map(count).sum()
    }
}

impl Drop for Loss<'_> {
    fn drop(&mut self) {
        for host in &self.hosts.names {
            if let Err(error) = self.hosts.nft(host, "flush ruleset") {
                eprintln!("cannot restore the network of {host}: {error:#}");
            }
        }
    }
}
