//! A PE's end of the connection to isomem's own supervisor.

use std::env;
use std::io::{self, Read, Write};
use std::os::fd::RawFd;
use std::os::unix::net::UnixStream;

use isomem_core::Bootstrap;
use rustix::fs::FileType;
use zerocopy::IntoBytes;

use super::inherited::{adopt, inode_of, place};
use super::wire::{self, Header};
use super::{Launcher, lifeline, setting, system};
use crate::{ErrorKind, Result};

pub struct Client {
    socket: UnixStream,
    rank: usize,
    size: usize,
}

impl Client {
    /// Takes over the socket that a supervisor left to this process, if one did.
    pub fn inherit() -> Result<Option<Self>> {
        let Ok(contact) = env::var(wire::SUPERVISOR) else { return Ok(None) };
        let fields: Option<Vec<u64>> = contact.split(':').map(|field| field.parse().ok()).collect();
        let Some(&[wire::VERSION, socket, inode, lifeline]) = fields.as_deref() else {
            return Err(setting(format!(
                "{} is {contact:?}: start this program with the isomem command of its own version",
                wire::SUPERVISOR
            )));
        };
        let (socket, lifeline) = (socket as RawFd, lifeline as RawFd);
        if inode_of(socket, FileType::Socket) != Some(inode)
            || inode_of(lifeline, FileType::Fifo).is_none()
        {
            return Err(setting(format!(
                "descriptors {socket} and {lifeline}, which lead to the supervisor, were closed: \
                 have the wrapper pass them on, or unset {} to run alone",
                wire::SUPERVISOR
            )));
        }
        let (rank, size) = place(wire::PE, wire::NPES)?;
        lifeline::hold(lifeline).map_err(|cause| system("cannot watch the supervisor", cause))?;
        // SAFETY: the inode shows that this is the socket left to us, and a process connects once.
        let socket = unsafe { adopt(socket) }?;
        Ok(Some(Self { socket, rank, size }))
    }

    fn send(&self, kind: u32, value: u32, body: &[u8]) -> io::Result<()> {
        (&self.socket).write_all(&[Header { kind, value }.as_bytes(), body].concat())
    }
}

impl Bootstrap for Client {
    type Error = io::Error;

    fn rank(&self) -> usize {
        self.rank
    }

    fn size(&self) -> usize {
        self.size
    }

    fn all_gather(&mut self, mine: &[u8], all: &mut [u8]) -> io::Result<()> {
        let lost = |cause: io::Error| {
            io::Error::new(cause.kind(), format!("lost the supervisor: {cause}"))
        };
        let mut reply = Header::default();
        self.send(wire::GATHER, mine.len() as u32, mine).map_err(lost)?;
        self.socket.read_exact(reply.as_mut_bytes()).map_err(lost)?;
        let (kind, predicate) = match reply.kind {
            wire::GATHER => return self.socket.read_exact(all).map_err(lost),
            wire::LEFT => (ErrorKind::PeerLeft, "exited while the others waited for it to join"),
            wire::MISMATCH => (ErrorKind::Mismatch, "is at another step of start-up than PE 0"),
            _ => (ErrorKind::PeerFailed, "failed while the others waited for it to join"),
        };
        Err(io::Error::other(isomem_core::Error::about(reply.value as usize, kind, predicate)))
    }
}

impl Launcher for Client {
    fn abort(&mut self, status: i32) {
        // Without a supervisor the lifeline has ended the job already.
        let _ = self.send(wire::ABORT, status as u32, &[]);
    }

    fn fail(&mut self, status: i32) {
        let _ = self.send(wire::FAILING, status as u32, &[]);
    }

    /// The supervisor sees the exit for itself.
    fn disconnect(&mut self) {}
}
