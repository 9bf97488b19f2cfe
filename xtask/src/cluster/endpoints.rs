//! One case for each endpoint other than our own TCP, which all the other cases use.

use anyhow::Result;

use super::cases::Cluster;
use super::hosts::{AGENT, HEAD_ADDRESS, KEPT_LIBFABRIC};
use super::{faults, programs};
use crate::network::Network;
use crate::{fabric, firmware};

/// Traffic, a target that computes, and a PE that is killed.
fn basics(cluster: &Cluster) -> Result<()> {
    cluster.all_finish(&["traffic"])?;
    cluster.all_finish(&["computes", "1"])?;
    faults::killed_pe(cluster)
}

pub fn libfabric(cluster: &Cluster) -> Result<()> {
    basics(&cluster.over(&Network::new("", "shmem,fabric").with("LD_LIBRARY_PATH", KEPT_LIBFABRIC)))
}

pub fn psm3(cluster: &Cluster) -> Result<()> {
    let Some(psm3) = fabric::psm3(&cluster.our_hosts()?.sh)? else { return Ok(()) };
    let cluster = cluster.over(&psm3.with("ISOMEM_TRANSPORT", "shmem,fabric"));
    basics(&cluster).and_then(|()| programs::conformance(&cluster))
}

pub fn ucx(cluster: &Cluster) -> Result<()> {
    basics(&cluster.over(&Network::new("", "shmem,ucx")))
}

/// MPI's UCX would otherwise find that our hosts can share memory.
fn mpi_over_tcp() -> Network {
    Network::new("", "shmem,mpi").with("UCX_TLS", "tcp,self")
}

/// The puts and collectives of shaders and of kernels cross the hosts too.
pub fn mpi(cluster: &Cluster) -> Result<()> {
    let cluster = cluster.over(&mpi_over_tcp());
    basics(&cluster)?;
    programs::gpu(&cluster)?;
    programs::cuda(&cluster)
}

/// PE 0 serves a board, and the two PEs that its firmware talks to are on another host.
pub fn firmware_over_mpi(cluster: &Cluster) -> Result<()> {
    let sh = &cluster.our_hosts()?.sh;
    let launcher = format!(
        "-launcher rsh -launcher-exec {AGENT} -localhost {HEAD_ADDRESS} -hosts host1:1,host2:2 -n 3 env"
    );
    firmware::every_command_under(
        sh,
        sh.cmd("mpiexec.hydra").args(launcher.split(' ')).args(mpi_over_tcp().variables),
    )
}
