//! What runs inside the guest. A job gets no setting but its transport, unless the check is about one.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::cluster::Job;
use crate::network::Network;
use crate::{endpoints, fabric, install, openshmem};

const DEBIANS_LIBFABRIC: &str = "libfabric 1.17";

const ONE_DEVICE: &str = "ip address add 10.77.0.1/24 dev dummy0; ip link set dummy0 up; rdma link add rxe0 type rxe netdev dummy0";

/// Two devices on the ends of one wire. Each takes packets from an address of the same machine.
const TWO_DEVICES: &str = "rdma link delete rxe0; ip link delete dummy0; ip link add wire0 type veth peer name wire1
    for end in 0 1; do
        echo 1 >/proc/sys/net/ipv4/conf/wire$end/accept_local; echo 1 >/proc/sys/net/ipv4/conf/wire$end/arp_ignore
        ip address add 10.77.0.1$end/24 dev wire$end; ip link set wire$end up; rdma link add rxe$end type rxe netdev wire$end
    done
    ip rule add priority 2 table local; ip rule delete priority 0
    for end in 0 1; do
        ip route add 10.77.0.1$((1 - end)) dev wire$end table 1$end; ip rule add priority 1 iif lo from 10.77.0.1$end table 1$end
    done";

/// Each end then sends to a hardware address that nobody has.
const CUT_WIRE: &str = "for end in 0 1; do
        ip neighbour replace 10.77.0.1$((1 - end)) lladdr 02:00:00:00:00:99 dev wire$end nud permanent
    done";

/// Makes each PE a machine of its own, by giving it another kernel's id.
const OWN_MACHINE: &str = r#"cat /proc/sys/kernel/random/uuid >/run/id$$ && mount --bind /run/id$$ /proc/sys/kernel/random/boot_id && exec "$@""#;

/// Takes away the privilege by which root ignores the limit.
const LITTLE_LOCKED_MEMORY: [&str; 4] =
    ["setpriv", "--bounding-set=-ipc_lock", "prlimit", "--memlock=8388608"];

/// The conformance cases of the short form: those whose memory is registered in ways that differ.
const SHORT_CONFORMANCE: [&str; 4] =
    ["transfers::", "nic_atomics::", "regions::", "messages::have_any_length"];

struct Checks<'a> {
    sh: &'a Shell,
    filters: &'a [String],
    failed: Vec<String>,
}

fn release(program: &str) -> PathBuf {
    crate::target_dir().join("release").join(program)
}

/// How many packets `device` has sent.
fn packets(device: &str) -> Result<u64> {
    // The kernel keeps a reading for 10 ms.
    sleep(Duration::from_millis(20));
    Ok(fs::read_to_string(format!("/sys/class/infiniband/{device}/ports/1/hw_counters/sent_pkts"))?
        .trim()
        .parse()?)
}

/// A job of `pes` under `isomem run`, to which the caller adds the program.
fn job(variables: &[String], pes: usize) -> Command {
    let mut command = Command::new("env");
    command.args(variables).arg(install::staged_prefix().join("bin/isomem")).args([
        "run",
        "-n",
        &pes.to_string(),
    ]);
    command
}

fn finish(command: &mut Command, status: i32) -> Result<Job> {
    let mut job = Job::start(command)?;
    job.allow(Duration::from_mins(30)).finish(&[status]).map(|()| job)
}

impl Checks<'_> {
    /// Runs a check during which each of `devices` must send packets, and goes on if it fails.
    fn check(&mut self, name: String, devices: &[&str], run: impl FnOnce() -> Result<()>) {
        if !self.filters.iter().all(|word| name.to_lowercase().contains(&word.to_lowercase())) {
            return;
        }
        let (start, count) =
            (Instant::now(), || devices.iter().map(|it| packets(it)).collect::<Result<Vec<_>>>());
        let outcome = count().and_then(|before| {
            run()?;
            let sent =
                Vec::from_iter(count()?.iter().zip(before).map(|(after, before)| after - before));
            ensure!(!sent.contains(&0), "{devices:?} have sent {sent:?} packets");
            Ok(sent.iter().sum::<u64>())
        });
        let verdict = outcome.as_ref().map_or_else(
            |error| format!("FAILED: {error:#}"),
            |sent| format!("ok, {sent} packets"),
        );
        println!("{name:<52} {:>6.1} s  {verdict}", start.elapsed().as_secs_f64());
        self.failed.extend(outcome.err().map(|_| name));
    }

    fn network(&mut self, Network { name, variables }: &Network, scenarios: &Path, is_short: bool) {
        self.check(format!("{name}: conformance"), &["rxe0"], || {
            let cases = SHORT_CONFORMANCE.iter().filter(|_| is_short);
            finish(job(variables, 2).arg(release("conformance")).args(cases), 0)?
                .prints(1, "cases passed on 2 PEs")
        });
        self.check(format!("{name}: OpenSHMEM"), &["rxe0"], || {
            finish(job(variables, 2).arg(openshmem::inlined()), 0)?.prints(2, ": done")
        });
        self.check(format!("{name}: failure scenarios"), &["rxe0"], || {
            let tests: &[&str] = if is_short {
                &["--exact", "faults::a_global_exit_ends_all_with_its_status_and_their_output"]
            } else {
                &["faults::"]
            };
            // Not every death breaks a connection, and the default timeout would make this take an hour.
            let mut command = Command::new("env");
            command
                .args(variables)
                .arg("ISOMEM_PEER_TIMEOUT=8")
                .arg(scenarios)
                .args(tests)
                .arg("--test-threads=1");
            finish(&mut command, 0)?.prints(0, "ok. 0 passed")
        });
        // A job takes seconds here, so only the library that crashes most readily in closing gets many.
        let jobs = match (is_short, name == DEBIANS_LIBFABRIC) {
            (true, _) => 3,
            (_, true) => 200,
            _ => 25,
        };
        self.check(format!("{name}: {jobs} short jobs"), &["rxe0"], || {
            (0..jobs).try_for_each(|_| {
                finish(job(variables, 2).arg(release("cluster")).arg("layout"), 0)?
                    .prints(2, "one of 2")
            })
        });
        self.check(format!("{name}: a low ulimit -l"), &[], || {
            finish(
                job(variables, 2).args(LITTLE_LOCKED_MEMORY).arg(release("cluster")).arg("layout"),
                1,
            )?
            .complains(&["`ulimit -l` is 8192 KiB"])
        });
    }

    /// With no setting at all, a job takes libfabric, else UCX, else TCP, and says once why it has passed one over.
    fn default_network(&mut self) -> Result<()> {
        self.sh.write_file("/run/broken/libfabric.so.1", "")?;
        let ways = [
            ("libfabric", &[][..], &["rxe0"][..], &[][..]),
            (
                "UCX",
                &["env", "LD_LIBRARY_PATH=/run/broken"],
                &["rxe0"],
                &["the job uses UCX", "install libfabric"],
            ),
            ("TCP", &LITTLE_LOCKED_MEMORY, &[], &["the job uses TCP", "ulimit -l"]),
        ];
        for (network, wrapper, devices, notice) in ways {
            self.check(format!("by default: {network}"), devices, || {
                let mut command = job(&[], 2);
                command.args(["unshare", "--mount", "sh", "-c", OWN_MACHINE, "sh"]).args(wrapper);
                let job = finish(command.arg(release("cluster")).arg("traffic"), 0)?;
                ensure!(
                    job.stderr.len() == notice.len().min(1),
                    job.failure("that is not the number of notices that was due")
                );
                if notice.is_empty() { Ok(()) } else { job.complains(notice) }
            });
        }
        Ok(())
    }
}

pub fn run(sh: &Shell, scenarios: &Path, filters: &[String], is_short: bool) -> Result<()> {
    // What follows changes the machine's network.
    ensure!(
        fs::read_to_string("/proc/cmdline")?.contains(super::guest::MARK),
        "--inside is for test-rdma's own use"
    );
    cmd!(sh, "sh -ec {ONE_DEVICE}").quiet().run()?;
    let newer = |folder: PathBuf| {
        Network::new("libfabric 2", "fabric").with("LD_LIBRARY_PATH", folder.display())
    };
    let libfabric = Vec::from_iter(
        [Network::new(DEBIANS_LIBFABRIC, "fabric")]
            .into_iter()
            .chain(fabric::libfabric_2(sh)?.map(newer)),
    );
    let mut checks = Checks { sh, filters, failed: Vec::new() };
    for versions in [&libfabric, &endpoints::ucx::versions(sh)?] {
        versions
            .iter()
            .take(if is_short { 1 } else { usize::MAX })
            .for_each(|it| checks.network(it, scenarios, is_short));
    }
    checks.default_network()?;
    checks.check("isomem info".into(), &[], || {
        let info =
            finish(Command::new(install::staged_prefix().join("bin/isomem")).arg("info"), 0)?;
        info.prints(1, "provider verbs;ofi_rxm on rxe0, with")
            .and_then(|()| info.prints(1, "rc_verbs/rxe0:1"))
    });

    cmd!(sh, "sh -ec {TWO_DEVICES}").quiet().run()?;
    checks.check("two PEs take a device each".into(), &["rxe0", "rxe1"], || {
        finish(job(&libfabric[0].variables, 2).arg(release("cluster")).arg("traffic"), 0)?
            .prints(2, ": done")
    });
    cmd!(sh, "sh -ec {CUT_WIRE}").quiet().run()?;
    checks.check("devices that cannot reach each other".into(), &["rxe0"], || {
        finish(job(&libfabric[0].variables, 2).arg(release("cluster")).arg("traffic"), 0)?
            .complains(&["every PE uses the first NIC"])
    });
    ensure!(checks.failed.is_empty(), "failed: {}", checks.failed.join("; "));
    Ok(())
}
