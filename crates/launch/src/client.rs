//! A PE's end of the connection to isomem's own supervisor.

use std::env;
use std::io::{self, Read, Write};
use std::os::fd::{BorrowedFd, FromRawFd, OwnedFd, RawFd};

use isomem_core::Bootstrap;
use rustix::fs::FileType;
use zerocopy::IntoBytes;

use crate::error;
use crate::inherited::{Socket, inode_of, keep_from_children, rank_and_size};
use crate::protocol::{self, Header};
use crate::{ErrorKind, Launcher, Result, death_pipe};

pub struct SupervisorClient {
    socket: Socket,
    rank: usize,
    size: usize,
}

impl SupervisorClient {
    /// Takes over the socket that a supervisor left to this process, if one did.
    pub fn inherit() -> Result<Option<Self>> {
        let Ok(address) = env::var(protocol::SUPERVISOR) else { return Ok(None) };
        let fields: Option<Vec<u64>> = address.split(':').map(|field| field.parse().ok()).collect();
        let Some(&[protocol::VERSION, socket, inode, death_pipe]) = fields.as_deref() else {
            return Err(error::setting(format!(
                "{} is {address:?}: start this program with the isomem command of its own version",
                protocol::SUPERVISOR
            )));
        };
        let (socket, death_pipe) = (socket as RawFd, death_pipe as RawFd);
        if inode_of(socket, FileType::Socket) != Some(inode)
            || inode_of(death_pipe, FileType::Fifo).is_none()
        {
            return Err(error::setting(format!(
                "descriptors {socket} and {death_pipe}, which lead to the supervisor, were closed: \
                 have the wrapper pass them on, or unset {} to run alone",
                protocol::SUPERVISOR
            )));
        }
        let (rank, size) = rank_and_size(protocol::PE, protocol::NPES)?;
        death_pipe::arm(death_pipe)
            .map_err(|cause| error::system("cannot watch the supervisor", cause))?;
        // SAFETY: it was open just now, and nothing in this process owns it.
        keep_from_children(unsafe { BorrowedFd::borrow_raw(death_pipe) })?;
        // SAFETY: the inode shows that this is the socket left to us, and `Socket` never closes it.
        let socket = Socket::new(unsafe { OwnedFd::from_raw_fd(socket) })?;
        Ok(Some(Self { socket, rank, size }))
    }

    fn send(&self, kind: u32, value: u32, body: &[u8]) -> io::Result<()> {
        let mut stream = self.socket.stream()?;
        stream.write_all(Header { kind, value }.as_bytes())?;
        stream.write_all(body)
    }

    fn receive(&self, bytes: &mut [u8]) -> io::Result<()> {
        self.socket.stream()?.read_exact(bytes)
    }
}

impl Bootstrap for SupervisorClient {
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
        self.send(protocol::GATHER, mine.len() as u32, mine).map_err(lost)?;
        self.receive(reply.as_mut_bytes()).map_err(lost)?;
        let (kind, predicate) = match reply.kind {
            protocol::GATHER => return self.receive(all).map_err(lost),
            protocol::LEFT => {
                (ErrorKind::PeerLeft, "exited while the others waited for it to join")
            }
            protocol::MISMATCH => (ErrorKind::Mismatch, "is at another step of start-up than PE 0"),
            _ => (ErrorKind::PeerFailed, "failed while the others waited for it to join"),
        };
        Err(io::Error::other(isomem_core::Error::about(reply.value as usize, kind, predicate)))
    }
}

impl Launcher for SupervisorClient {
    fn prepare_abort(&mut self) {
        let _ = self.send(protocol::ABORTING, 0, &[]);
    }

    fn abort(&mut self, status: i32) {
        // Without a supervisor the death pipe has ended the job already.
        let _ = self.send(protocol::ABORT, status as u32, &[]);
    }

    fn fail(&mut self, status: i32) {
        let _ = self.send(protocol::FAILING, status as u32, &[]);
    }

    fn report_loss(&mut self, pe: usize, _: bool) {
        let _ = self.send(protocol::LOST, pe as u32, &[]);
    }

    /// The supervisor sees the exit for itself.
    fn disconnect(&mut self) {}
}
