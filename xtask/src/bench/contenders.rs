//! Who takes part, and how each is built and launched.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use xshell::{Shell, cmd};

use super::network::Network;
use super::targets::MESSAGE_HISTOGRAM;
use crate::endpoints::mpi::OPEN_MPI_5;
use crate::{conda, debian, endpoints, install};

const DEBIAN_PACKAGES: &[&str] = &[
    "build-essential",
    "iproute2",
    "openmpi-bin",
    "libopenmpi-dev",
    "mpich",
    "libmpich-dev",
    "libfabric-dev",
];

/// The namespace maps the user to root. Probing for NICs through libfabric only slows the start.
const OPEN_MPI: &str = "--allow-run-as-root --mca mtl ^ofi";
const OPEN_MPI_LOCAL: &str = "--mca btl ^ofi,openib,uct";
const OPEN_MPI_CROWDED: &str = "--oversubscribe --bind-to none --mca mpi_yield_when_idle 1";
/// OSHMEM's collectives go through MPI, which would quietly use shared memory.
const OSHMEM_TCP: &str = "--mca pml ob1 --mca btl tcp,self";
/// Every other one-sided component of Open MPI shares the window's memory on one machine.
const MPI_TCP: &str =
    "--mca osc ucx --mca pml ucx --mca pml_ucx_tls any --mca pml_ucx_devices any --mca btl self";

/// The limit on libfabric is the faster of these.
const TCP_PROVIDERS: [&str; 2] = ["net", "tcp;ofi_rxm"];

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Ours,
    Limit,
    Peer,
    /// Shown beside the peers, but no target is set against it.
    Guest,
}

/// Where the PEs of one launch run.
#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    /// Two PEs, each with a CPU.
    Pair,
    /// Eight PEs on two CPUs.
    Crowded,
    /// Two PEs that talk through TCP.
    Network(Network),
}

pub struct Contender {
    pub name: &'static str,
    pub role: Role,
    kind: Kind,
}

enum Kind {
    /// `isomem bench`.
    Rust,
    /// The limit on one machine, which forks its own PEs.
    BareMemory,
    /// The limits over a network, which do likewise.
    BareSocket,
    BareFabric {
        provider: &'static str,
    },
    /// `benches/lamellar`, which starts its own PEs.
    Lamellar,
    /// A C program that a library's wrapper builds and its launcher starts.
    Library {
        source: &'static str,
        compiler: PathBuf,
        launcher: PathBuf,
        flags: Flags,
    },
}

/// A launcher's flags, separated by spaces.
#[derive(Default)]
struct Flags {
    always: String,
    local: &'static str,
    crowded: &'static str,
    network: &'static str,
}

pub fn install(sh: &Shell) -> Result<()> {
    debian::install(sh, DEBIAN_PACKAGES)?;
    endpoints::mpi::install_open_mpi_5(sh)
}

fn isomem() -> PathBuf {
    crate::target_dir().join("release/isomem")
}

pub fn all(network: Option<Network>) -> Vec<Contender> {
    let conda = conda::prefix(OPEN_MPI_5).join("bin");
    let debian = Path::new("/usr/bin");
    let open_mpi = |more: &str, network| Flags {
        always: format!("{OPEN_MPI} {more}"),
        local: OPEN_MPI_LOCAL,
        crowded: OPEN_MPI_CROWDED,
        network,
    };
    // Open MPI 4.1 crashes at exit with its memory patcher.
    let oshmem4 = open_mpi("--mca memory ^patcher", OSHMEM_TCP);
    let oshmem5 = open_mpi("", OSHMEM_TCP);
    let mpi5 = open_mpi("", MPI_TCP);
    let mpich = Flags { always: "-bind-to core".into(), ..Flags::default() };
    let peer = |name, kind| Contender { name, role: Role::Peer, kind };
    let limit = |name, kind| Contender { name, role: Role::Limit, kind };
    let installed = Kind::openshmem(&install::staged_prefix().join("bin"), Flags::default());
    let mut all = vec![RUST, Contender { name: "C", role: Role::Ours, kind: installed }];
    match network {
        None => all.push(limit("limit", Kind::BareMemory)),
        Some(Network::Tcp | Network::Veth | Network::Ucx | Network::Mpi) => {
            all.push(limit("socket", Kind::BareSocket))
        }
        Some(Network::Fabric) => {
            all.extend(
                TCP_PROVIDERS.map(|provider| limit(provider, Kind::BareFabric { provider })),
            );
        }
    }
    all.extend([
        peer("OSHMEM 4.1", Kind::openshmem(debian, oshmem4)),
        peer("OSHMEM 5", Kind::openshmem(&conda, oshmem5)),
        peer("Open MPI 5", Kind::mpi(&conda, "", mpi5)),
        peer("MPICH", Kind::mpi(debian, ".mpich", mpich)),
    ]);
    all
}

pub const RUST: Contender = Contender { name: "Rust", role: Role::Ours, kind: Kind::Rust };

pub const LAMELLAR: Contender =
    Contender { name: "lamellar", role: Role::Guest, kind: Kind::Lamellar };

impl Kind {
    fn openshmem(bin: &Path, flags: Flags) -> Self {
        let (compiler, launcher) = (bin.join("oshcc"), bin.join("oshrun"));
        Self::Library { source: "openshmem.c", compiler, launcher, flags }
    }

    fn mpi(bin: &Path, suffix: &str, flags: Flags) -> Self {
        let [compiler, launcher] = ["mpicc", "mpiexec"].map(|t| bin.join(format!("{t}{suffix}")));
        Self::Library { source: "mpi.c", compiler, launcher, flags }
    }
}

impl Contender {
    pub fn program(&self) -> PathBuf {
        match self.kind {
            Kind::Rust => isomem(),
            Kind::Lamellar => super::build_dir().join("release/lamellar-contender"),
            _ => super::build_dir().join(self.name.replace([' ', ';'], "-")),
        }
    }

    pub fn build(&self, sh: &Shell) -> Result<()> {
        if self.role == Role::Ours {
            install::staged(sh)?;
        }
        let compile = match &self.kind {
            Kind::Rust => return Ok(()),
            Kind::Lamellar => {
                let build =
                    cmd!(sh, "cargo build --release --manifest-path benches/lamellar/Cargo.toml");
                return Ok(build.arg("--target-dir").arg(super::build_dir()).run()?);
            }
            Kind::BareMemory => cmd!(sh, "cc -march=native benches/limit.c"),
            Kind::BareSocket => cmd!(sh, "cc -march=native benches/limit_tcp.c"),
            Kind::BareFabric { provider } => {
                cmd!(sh, "cc -march=native benches/limit_fabric.c -lfabric")
                    .arg(format!("-DPROVIDER={provider:?}"))
            }
            // conda-forge's wrappers would look for conda-forge's compiler.
            Kind::Library { source, compiler, .. } => {
                cmd!(sh, "{compiler} benches/{source}").env("OMPI_CC", "cc").env("OSHMEM_CC", "cc")
            }
        };
        Ok(compile.args(["-O3", "-o"]).arg(self.program()).quiet().run()?)
    }

    pub fn enters(&self, case: &str) -> bool {
        match self.kind {
            Kind::Rust => case != "fetch_add_global",
            Kind::Lamellar => {
                ["put8", "get8", "fetch_add", "barrier", MESSAGE_HISTOGRAM.case].contains(&case)
            }
            _ if case == MESSAGE_HISTOGRAM.case => false,
            // It sets no limit where the point is to send fewer messages.
            Kind::BareSocket | Kind::BareFabric { .. } => !["histogram", "gather"].contains(&case),
            _ => true,
        }
    }

    /// The command that runs `cases`, or with none only starts and ends a job.
    pub fn command(&self, layout: Layout, cases: &[&str]) -> Command {
        let pes = if layout == Layout::Crowded { "8" } else { "2" };
        let mut command;
        match &self.kind {
            // The launcher is that of the peer MPICH, and so is the library.
            _ if self.role == Role::Ours && layout == Layout::Network(Network::Mpi) => {
                command = Command::new("mpiexec.mpich");
                command.args(["-bind-to", "core", "-np", pes]).arg(self.program());
                command.args(
                    matches!(self.kind, Kind::Rust)
                        .then_some(["bench", "--bare"])
                        .into_iter()
                        .flatten(),
                );
            }
            Kind::Rust => {
                command = Command::new(isomem());
                command.args(["run", "-n", pes]).arg(isomem()).args(["bench", "--bare"]);
            }
            Kind::Lamellar => command = Command::new(self.program()),
            Kind::BareMemory | Kind::BareSocket | Kind::BareFabric { .. } => {
                command = Command::new(self.program());
                command.arg(pes);
            }
            Kind::Library { launcher, flags, .. } => {
                command = Command::new(launcher);
                command.args(flags.for_layout(layout)).args(["-np", pes]).arg(self.program());
            }
        }
        if let Layout::Network(network) = layout {
            command.envs(network.environment());
        }
        command.args(cases);
        command
    }
}

impl Flags {
    fn for_layout(&self, layout: Layout) -> impl Iterator<Item = &str> {
        let more = match layout {
            Layout::Pair => [self.local, ""],
            Layout::Crowded => [self.local, self.crowded],
            Layout::Network(_) => [self.network, ""],
        };
        self.always.split_whitespace().chain(more.into_iter().flat_map(str::split_whitespace))
    }
}
