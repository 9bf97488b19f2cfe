//! The PMI-1 wire protocol on `PMI_FD`, as MPICH's `mpiexec` and `srun --mpi=pmi2` speak it.
//!
//! Flux's RFC 13 describes it: one line of request, then one line of reply.

use std::io::{self, BufRead, BufReader, Write};
use std::os::fd::RawFd;
use std::os::unix::net::UnixStream;
use std::time::Duration;
use std::{env, mem};

use rustix::fs::FileType;

use super::pmi_reply::{Reply, from_hex, to_hex};
use super::{Service, launcher, length_differs};
use crate::Result;
use crate::launch::inherited::{adopt, inode_of, place};
use crate::launch::{GRACE, Launcher, system};

/// Slurm allows values of 1,024 bytes, but reads no more than that of the whole request.
const LONGEST_VALUE: usize = 640;
/// Ends a record's last value, so that a record of another length is noticed.
const END: char = '.';

struct Pmi {
    socket: BufReader<UnixStream>,
    /// The reply that has arrived so far.
    line: Vec<u8>,
    rank: usize,
    space: String,
    bytes_per_value: usize,
}

/// The launcher's socket, if it reached this process.
pub fn socket() -> Option<RawFd> {
    env::var("PMI_FD").ok()?.parse().ok().filter(|&fd| inode_of(fd, FileType::Socket).is_some())
}

pub fn connect(socket: RawFd) -> Result<Box<dyn Launcher>> {
    let (rank, size) = place("PMI_RANK", "PMI_SIZE")?;
    // SAFETY: the launcher left this socket to its PMI client, and a process connects once.
    let inherited = mem::ManuallyDrop::new(unsafe { adopt(socket) }?);
    // An MPI library in the same program closes the original, whose number a file may then get.
    let copy = inherited.try_clone().map_err(|cause| system("cannot copy PMI_FD", cause))?;
    let socket = BufReader::new(copy);
    let mut pmi = Pmi { socket, line: Vec::new(), rank, space: String::new(), bytes_per_value: 0 };
    pmi.greet().map_err(|cause| system("cannot join the job through PMI_FD", cause))?;
    Ok(launcher(pmi, rank, size))
}

impl Pmi {
    fn greet(&mut self) -> io::Result<()> {
        self.ask("cmd=init pmi_version=1 pmi_subversion=1", "response_to_init")?;
        let longest: usize = self.ask("cmd=get_maxes", "maxes")?.field("vallen_max")?;
        // The limit counts a final NUL, and `END` needs room too.
        self.bytes_per_value = (longest.min(LONGEST_VALUE).saturating_sub(2) / 2).max(1);
        self.space = self.ask("cmd=get_my_kvsname", "my_kvsname")?.field("kvsname")?;
        Ok(())
    }

    fn ask(&mut self, request: &str, reply: &str) -> io::Result<Reply> {
        self.send(request)?;
        self.receive(reply, None)
    }

    fn send(&self, request: &str) -> io::Result<()> {
        self.socket.get_ref().write_all(format!("{request}\n").as_bytes())
    }

    fn receive(&mut self, reply: &str, timeout: Option<Duration>) -> io::Result<Reply> {
        self.socket.get_ref().set_read_timeout(timeout)?;
        if self.socket.read_until(b'\n', &mut self.line)? == 0 {
            return Err(io::Error::other("the launcher closed its PMI connection"));
        }
        Reply::parse(&mem::take(&mut self.line), reply)
    }

    fn key(&self, round: u64, rank: usize, part: usize) -> String {
        format!("kvsname={} key=isomem-{round}-{rank}-{part}", self.space)
    }
}

impl Service for Pmi {
    fn put(&mut self, round: u64, record: &[u8]) -> io::Result<()> {
        let parts = record.len().div_ceil(self.bytes_per_value);
        for (part, bytes) in record.chunks(self.bytes_per_value).enumerate() {
            let mut request =
                format!("cmd=put {} value={}", self.key(round, self.rank, part), to_hex(bytes));
            request.extend((part + 1 == parts).then_some(END));
            self.ask(&request, "put_result")?;
        }
        Ok(())
    }

    fn enter_barrier(&mut self) -> io::Result<()> {
        self.send("cmd=barrier_in")
    }

    fn await_barrier(&mut self, timeout: Duration) -> io::Result<bool> {
        match self.receive("barrier_out", Some(timeout)) {
            Err(cause) if cause.kind() == io::ErrorKind::WouldBlock => Ok(false),
            reply => reply.map(|_| true),
        }
    }

    fn get(&mut self, round: u64, rank: usize, record: &mut [u8]) -> io::Result<()> {
        let mut text = String::new();
        for part in 0..record.len().div_ceil(self.bytes_per_value) {
            if !text.ends_with(END) {
                let request = format!("cmd=get {}", self.key(round, rank, part));
                text += &self.ask(&request, "get_result")?.field::<String>("value")?;
            }
        }
        let bytes =
            text.strip_suffix(END).and_then(from_hex).filter(|bytes| bytes.len() == record.len());
        record.copy_from_slice(&bytes.ok_or_else(|| length_differs(rank))?);
        Ok(())
    }

    fn abort(&mut self, status: i32) {
        // No reply comes. Exiting before the launcher has read the request would look like a crash.
        let _ = self
            .send(&format!("cmd=abort exitcode={status}"))
            .and_then(|()| self.receive("", Some(GRACE)));
    }

    fn finalize(&mut self) {
        // The process is exiting, with or without the launcher's blessing.
        let _ = self.ask("cmd=finalize", "finalize_ack");
    }
}
