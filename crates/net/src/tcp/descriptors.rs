//! Room for a connection to every PE, at no cost to the program's own descriptors.
//!
//! The usual soft limit is 1,024, because `select` takes no higher descriptor. So a large job raises that limit by what it may
//! need, and keeps most of its sockets above what `select` takes.

use super::listener::MOST_STRANGERS;
use rustix::io::fcntl_dupfd_cloexec;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use std::os::fd::{AsRawFd, OwnedFd, RawFd};
use std::sync::OnceLock;

const SELECTABLE: RawFd = libc::FD_SETSIZE as RawFd;
/// So many descriptors are few enough to come out of the program's share.
const FEW: RawFd = 128;

/// Raises the soft limit for a job of `pes`, as far as the hard limit allows. Two PEs that dial each other briefly have two connections.
pub fn make_room(pes: usize) {
    static PROGRAMS_SHARE: OnceLock<u64> = OnceLock::new();
    if let Rlimit { current: Some(current), maximum } = getrlimit(Resource::Nofile)
        && pes > FEW as usize
    {
        let wanted = *PROGRAMS_SHARE.get_or_init(|| current) + (2 * pes + MOST_STRANGERS) as u64;
        let current = Some(wanted.min(maximum.unwrap_or(u64::MAX)).max(current));
        // Without it, a connection that finds no descriptor says so.
        let _ = setrlimit(Resource::Nofile, Rlimit { current, maximum });
    }
}

/// Moves `socket` out of the range of `select`, if that range is filling up and the limit allows it.
pub fn move_aside(socket: OwnedFd) -> OwnedFd {
    if (FEW..SELECTABLE).contains(&socket.as_raw_fd()) {
        return fcntl_dupfd_cloexec(&socket, SELECTABLE).unwrap_or(socket);
    }
    socket
}
