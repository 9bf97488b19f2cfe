//! Picks up what a launcher left to a PE: descriptors and numbers.

use std::mem::{self, ManuallyDrop};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd, RawFd};
use std::os::unix::net::UnixStream;
use std::{env, io};

use isomem_core::process::{FileId, ForkGuard};
use rustix::fs::{FileType, RawMode};
use rustix::io::{Errno, FdFlags};

use crate::Result;
use crate::error;

/// The inode behind `fd`, if it is open and of that kind.
pub fn inode_of(fd: RawFd, kind: FileType) -> Option<u64> {
    let mut stat = mem::MaybeUninit::uninit();
    // SAFETY: `fstat` takes any number as a descriptor, and fills `stat` when it returns 0.
    let stat = unsafe { (libc::fstat(fd, stat.as_mut_ptr()) == 0).then(|| stat.assume_init()) }?;
    (FileType::from_raw_mode(stat.st_mode as RawMode) == kind).then_some(stat.st_ino as _)
}

/// Keeps a descriptor from every child of this process, forked or executed, for good.
pub fn keep_from_children(fd: BorrowedFd<'_>) -> Result<()> {
    rustix::io::fcntl_setfd(fd, FdFlags::CLOEXEC).map_err(|cause| error::system("fcntl", cause))?;
    // The guard does nothing once the number stands for another file.
    mem::forget(ForkGuard::descriptor(fd));
    Ok(())
}

/// A PE's socket to its launcher, which stays open until the process ends.
pub struct Socket {
    stream: ManuallyDrop<UnixStream>,
    file: FileId,
}

impl Socket {
    pub fn new(socket: OwnedFd) -> Result<Self> {
        keep_from_children(socket.as_fd())?;
        Ok(Self { file: FileId::of(socket.as_fd()), stream: ManuallyDrop::new(socket.into()) })
    }

    /// Fails if the program has closed the socket, whose number may now be a socket of its own.
    ///
    /// The stream's `write_all` and `read_exact` go on after a signal, and raise no SIGPIPE.
    pub fn stream(&self) -> io::Result<&UnixStream> {
        if self.file.is_intact() { Ok(&self.stream) } else { Err(Errno::BADF.into()) }
    }
}

/// A rank and a size, from the variables with these names.
pub fn rank_and_size(rank_name: &str, size_name: &str) -> Result<(usize, usize)> {
    let [rank, size] = [rank_name, size_name].map(|name| env::var(name).unwrap_or_default());
    match (rank.parse(), size.parse()) {
        (Ok(rank), Ok(size)) if rank < size => Ok((rank, size)),
        _ => Err(error::setting(format!(
            "{rank_name} is {rank:?} and {size_name} is {size:?}: that is no PE of a job"
        ))),
    }
}
