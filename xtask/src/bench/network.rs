//! What carries the PEs' traffic in a run over a network.

use anyhow::Result;
use xshell::{Shell, cmd};

/// Sends what this namespace addresses to itself out of one end of a veth pair, and takes it in at the other. The peers'
/// launchers would not reach a PE in a second namespace. UCX finds the interface in `/sys`.
const VETH_PAIR: &str = "
mount -t sysfs sysfs /sys
ip link add veth0 mtu 1500 type veth peer name veth1 mtu 1500 address 02:00:00:00:00:01
ip address add 10.0.0.1/24 dev veth0
ip link set veth0 up
ip link set veth1 up
echo 1 > /proc/sys/net/ipv4/conf/all/accept_local
echo 0 | tee /proc/sys/net/ipv4/conf/*/rp_filter > /dev/null
ip neighbour add 10.0.0.1 lladdr 02:00:00:00:00:01 dev veth0
ip route add 10.0.0.1 dev veth0 table 1
ip rule add priority 1 iif lo to 10.0.0.1 table 1
ip rule add priority 2 table local
ip rule delete priority 0";

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Network {
    /// Our own TCP endpoint on loopback.
    Tcp,
    /// The same on a veth pair with an MTU of 1,500 bytes.
    Veth,
    /// libfabric's TCP on loopback.
    Fabric,
    /// UCX's TCP on loopback.
    Ucx,
    /// MPICH, which uses UCX's TCP on loopback.
    Mpi,
}

impl Network {
    pub fn title(self) -> &'static str {
        match self {
            Self::Tcp => "Over TCP on loopback",
            Self::Veth => "Over TCP on a veth pair",
            Self::Fabric => "Over libfabric on loopback",
            Self::Ucx => "Over UCX on loopback",
            Self::Mpi => "Over MPI on loopback",
        }
    }

    /// Makes its interface, in the namespace that the task has to itself.
    pub fn set_up(self, sh: &Shell) -> Result<()> {
        if self == Self::Veth {
            cmd!(sh, "sh -ec {VETH_PAIR}").quiet().run()?;
        }
        Ok(())
    }

    /// Keeps each library to TCP on the interface.
    pub fn environment(self) -> [(&'static str, &'static str); 7] {
        let (interface, address) =
            if self == Self::Veth { ("veth0", "10.0.0.1") } else { ("lo", "127.0.0.1") };
        let transport = match self {
            Self::Tcp | Self::Veth => "tcp",
            Self::Fabric => "fabric",
            Self::Ucx => "ucx",
            Self::Mpi => "mpi",
        };
        [
            ("ISOMEM_TRANSPORT", transport),
            ("ISOMEM_INTERFACE", interface),
            ("BENCH_ADDRESS", address),
            ("UCX_TLS", "tcp,self"),
            ("UCX_NET_DEVICES", interface),
            ("OMPI_MCA_btl_tcp_if_include", interface),
            ("MPIR_CVAR_NOLOCAL", "1"),
        ]
    }
}
