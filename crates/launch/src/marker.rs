//! Tells a PE from a program that a PE spawned, although both have the launcher's variables.
//!
//! A PE cannot remove the variables: that would race with other threads, and miss the copies that
//! runtimes such as Python keep. It leaves a marker instead, which must reach descendants that have
//! closed their descriptors, lost their parent or outlived the job. A resource limit does, and Linux
//! has ignored `RLIMIT_LOCKS` since 2.4.25 (getrlimit(2)). So a PE sets its soft limit to a huge
//! number that holds a hash of the launcher's variables, and its own process id.
//!
//! gVisor refuses to set that limit, and a site may have given it a maximum. There the marker is
//! the name of an empty memfd, which a program finds for as long as the PE is its ancestor.

use std::os::fd::{AsFd, OwnedFd};
use std::sync::OnceLock;
use std::{env, process};

use isomem_core::process::ForkGuard;
use rustix::fs::{MemfdFlags, memfd_create};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use crate::error;
use crate::{Result, cluster, protocol};
use isomem_core::process::procfs;

/// A job that a PE launches changes at least one of these.
const JOB_VARIABLES: [&str; 9] = [
    protocol::SUPERVISOR,
    "PMI_FD",
    "PMI_RANK",
    "PMI_SIZE",
    "PMIX_NAMESPACE",
    "PMIX_RANK",
    "SLURM_JOB_ID",
    "SLURM_STEP_ID",
    "TORCHELASTIC_ERROR_FILE",
];

/// The low bits of the limit hold a process id, which is below 2^22 (`PID_MAX_LIMIT`).
const PID_BITS: u32 = 22;

/// Claims the launcher's variables for this process, so that its descendants run alone.
///
/// [`connect`](crate::connect) does this. Call it in a process that joins its job in another way,
/// such as through MPI. It does nothing if no launcher started the process.
pub fn mark_as_pe() -> Result<()> {
    static MEMFD: OnceLock<(ForkGuard, OwnedFd)> = OnceLock::new();
    if !has_launcher() {
        return Ok(());
    }
    let current = Some(job_hash() << PID_BITS | u64::from(process::id()));
    if !try_limit(|_| current) && MEMFD.get().is_none() {
        let memfd = memfd_create(memfd_name(), MemfdFlags::CLOEXEC)
            .map_err(|cause| error::system("cannot mark this process as a PE", cause))?;
        let _ = MEMFD.set((ForkGuard::descriptor(memfd.as_fd()), memfd));
    }
    Ok(())
}

/// Whether the launcher's variables were meant for a PE that this process descends from.
///
/// A PE that has executed another program is no descendant. All PEs may have done that, and each
/// would then run alone without anybody having asked for it.
pub fn descends_from_pe() -> bool {
    if let Some(limit) = getrlimit(Resource::Locks).current
        && limit >> PID_BITS == job_hash()
    {
        return limit % (1 << PID_BITS) != u64::from(process::id());
    }
    if !has_launcher() || try_limit(|same| same) {
        return false;
    }
    let name = memfd_name();
    procfs::ancestors(process::id())
        .any(|ancestor| procfs::descriptors(ancestor).any(|(_, file)| file.contains(&name)))
}

/// Whether the limit holds the marker of any job.
pub fn is_set() -> bool {
    getrlimit(Resource::Locks).current.is_some_and(|limit| limit >> PID_BITS >> 39 == 1)
}

fn has_launcher() -> bool {
    env::var_os(protocol::SUPERVISOR).is_some() || cluster::is_announced()
}

/// Changes the soft limit, and returns whether the limit can hold a marker.
fn try_limit(change: impl FnOnce(Option<u64>) -> Option<u64>) -> bool {
    let Rlimit { current, maximum } = getrlimit(Resource::Locks);
    maximum.is_none()
        && setrlimit(Resource::Locks, Rlimit { current: change(current), maximum }).is_ok()
}

fn memfd_name() -> String {
    format!("isomem-pe-{:x}", job_hash())
}

/// A number of exactly 40 bits. It is FNV-1a, since std's hasher may differ between two programs.
fn job_hash() -> u64 {
    let values = JOB_VARIABLES.map(|name| env::var(name).unwrap_or_default()).join("\n");
    let hash = values.bytes().fold(0xcbf2_9ce4_8422_2325, |hash: u64, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    });
    (1 << 39) | ((hash ^ (hash >> 39)) % (1 << 39))
}
