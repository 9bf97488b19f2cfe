//! The PMI-1 wire protocol on `PMI_FD`, as MPICH's `mpiexec` and `srun --mpi=pmi2` speak it.
//!
//! Flux's RFC 13 describes it: one line of request, then one line of reply.

use std::env;
use std::io::{self, Read, Write};
use std::os::fd::{BorrowedFd, RawFd};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::FileType;
use rustix::io::{Errno, retry_on_intr};

use super::pmi_reply::{Reply, from_hex, to_hex};
use super::{KeyValueStore, launcher, length_differs};
use crate::error;
use crate::inherited::{Socket, inode_of, keep_from_children, rank_and_size};
use crate::{GRACE_PERIOD, Launcher, Result};

/// Slurm allows values of 1,024 bytes, but reads no more than that of the whole request.
const LONGEST_VALUE: usize = 640;
/// Ends a record's last value, so that a record of another length is noticed.
const END: char = '.';
/// Room for any reply, so that reading one does not allocate. MPICH's lines have at most 1,024 bytes.
const LONGEST_REPLY: usize = 4096;

struct Pmi {
    socket: Socket,
    /// The reply is in the first `received` bytes.
    buffer: [u8; LONGEST_REPLY],
    received: usize,
    rank: usize,
    kvs_name: String,
    bytes_per_value: usize,
}

/// The launcher's socket, if it reached this process.
pub fn socket() -> Option<RawFd> {
    env::var("PMI_FD").ok()?.parse().ok().filter(|&fd| inode_of(fd, FileType::Socket).is_some())
}

pub fn connect(socket: RawFd) -> Result<Box<dyn Launcher>> {
    let (rank, size) = rank_and_size("PMI_RANK", "PMI_SIZE")?;
    // SAFETY: the launcher left this socket to its PMI client, and it was open just now.
    let inherited = unsafe { BorrowedFd::borrow_raw(socket) };
    keep_from_children(inherited)?;
    // An MPI library in the same program closes the original, whose number a file may then get.
    let copy = inherited
        .try_clone_to_owned()
        .map_err(|cause| error::system("cannot copy PMI_FD", cause))?;
    let (socket, buffer) = (Socket::new(copy)?, [0; LONGEST_REPLY]);
    let mut pmi =
        Pmi { socket, buffer, received: 0, rank, kvs_name: String::new(), bytes_per_value: 0 };
    pmi.handshake().map_err(|cause| error::system("cannot join the job through PMI_FD", cause))?;
    Ok(launcher(pmi, rank, size))
}

impl Pmi {
    fn handshake(&mut self) -> io::Result<()> {
        self.request("cmd=init pmi_version=1 pmi_subversion=1", "response_to_init")?;
        let longest: usize = self.request("cmd=get_maxes", "maxes")?.field("vallen_max")?;
        // The limit counts a final NUL, and `END` needs room too.
        self.bytes_per_value = (longest.min(LONGEST_VALUE).saturating_sub(2) / 2).max(1);
        self.kvs_name = self.request("cmd=get_my_kvsname", "my_kvsname")?.field("kvsname")?;
        Ok(())
    }

    fn request(&mut self, request: &str, reply: &str) -> io::Result<Reply<'_>> {
        self.send(format!("{request}\n").as_bytes())?;
        Reply::parse(self.receive(None)?, reply)
    }

    /// A line goes in one write, since Slurm takes what one read gives for a whole request.
    fn send(&self, line: &[u8]) -> io::Result<()> {
        self.socket.stream()?.write_all(line)
    }

    /// The next line. After the `timeout` it fails with `TimedOut`, and may be called again.
    fn receive(&mut self, timeout: Option<Duration>) -> io::Result<&[u8]> {
        // A socket's own timeout starts anew after each signal, so a timer could keep it from ending.
        let deadline = timeout.map(|timeout| Instant::now() + timeout);
        let mut stream = self.socket.stream()?;
        while !self.buffer[..self.received].ends_with(b"\n") {
            let ready = retry_on_intr(|| {
                let left = deadline.map(|end| end.saturating_duration_since(Instant::now()));
                let left = left.and_then(|left| Timespec::try_from(left).ok());
                poll(&mut [PollFd::new(stream, PollFlags::IN)], left.as_ref())
            })?;
            if ready == 0 {
                return Err(io::ErrorKind::TimedOut.into());
            }
            match stream.read(&mut self.buffer[self.received..])? {
                0 if self.received == LONGEST_REPLY => return Err(Errno::MSGSIZE.into()),
                0 => return Err(Errno::CONNRESET.into()),
                count => self.received += count,
            }
        }
        Ok(&self.buffer[..std::mem::take(&mut self.received)])
    }

    fn key(&self, round: u64, rank: usize, part: usize) -> String {
        format!("kvsname={} key=isomem-{round}-{rank}-{part}", self.kvs_name)
    }
}

impl KeyValueStore for Pmi {
    fn put(&mut self, round: u64, record: &[u8]) -> io::Result<()> {
        let parts = record.len().div_ceil(self.bytes_per_value);
        for (part, bytes) in record.chunks(self.bytes_per_value).enumerate() {
            let mut request =
                format!("cmd=put {} value={}", self.key(round, self.rank, part), to_hex(bytes));
            request.extend((part + 1 == parts).then_some(END));
            self.request(&request, "put_result")?;
        }
        Ok(())
    }

    fn enter_barrier(&mut self) -> io::Result<()> {
        self.send(b"cmd=barrier_in\n")
    }

    fn await_barrier(&mut self, timeout: Duration) -> io::Result<bool> {
        match self.receive(Some(timeout)) {
            Err(cause) if cause.kind() == io::ErrorKind::TimedOut => Ok(false),
            line => Reply::parse(line?, "barrier_out").map(|_| true),
        }
    }

    fn get(&mut self, round: u64, rank: usize, record: &mut [u8]) -> io::Result<()> {
        let mut text = String::new();
        for part in 0..record.len().div_ceil(self.bytes_per_value) {
            if !text.ends_with(END) {
                let request = format!("cmd=get {}", self.key(round, rank, part));
                text += &self.request(&request, "get_result")?.field::<String>("value")?;
            }
        }
        let bytes =
            text.strip_suffix(END).and_then(from_hex).filter(|bytes| bytes.len() == record.len());
        record.copy_from_slice(&bytes.ok_or_else(|| length_differs(rank))?);
        Ok(())
    }

    fn abort(&mut self, status: i32) {
        let mut line = io::Cursor::new([0; 32]);
        let _ = writeln!(line, "cmd=abort exitcode={status}");
        // No reply comes. Exiting before the launcher has read the request would look like a crash.
        if self.send(&line.get_ref()[..line.position() as usize]).is_ok() {
            let _ = self.receive(Some(GRACE_PERIOD));
        }
    }

    fn finalize(&mut self) {
        // The process is exiting, whatever the launcher replies.
        if self.send(b"cmd=finalize\n").is_ok() {
            let _ = self.receive(None);
        }
    }
}
