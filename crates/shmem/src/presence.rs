//! Telling whether a process is alive, under any launcher.
//!
//! Each PE locks one byte of the shared file. The lock belongs to an open file description
//! (`fcntl(2)`), which only a mapping keeps open. The kernel drops it when the process ends, however it
//! ends. A forked child does not inherit the mapping, so it cannot keep a dead PE's lock.

use crate::mapping::Mapping;
use std::fs::File;
use std::io;
use std::os::fd::AsRawFd;

/// Holds a PE's lock until dropped.
pub(crate) struct Presence {
    _holder: Mapping,
}

impl Presence {
    pub(crate) fn take(file: &File, local_rank: usize) -> io::Result<Self> {
        let description = reopen(file)?;
        lock_call(&description, libc::F_OFD_SETLK, local_rank)?;
        Ok(Self { _holder: Mapping::hold(&description)? })
    }
}

/// Whether the PE at `local_rank` is known to have ended.
pub(crate) fn is_absent(file: &File, local_rank: usize) -> bool {
    lock_call(file, libc::F_OFD_GETLK, local_rank)
        .is_ok_and(|lock| i32::from(lock.l_type) == libc::F_UNLCK)
}

/// Opens a new description of `file`.
fn reopen(file: &File) -> io::Result<File> {
    File::options().read(true).write(true).open(format!("/proc/self/fd/{}", file.as_raw_fd()))
}

fn lock_call(file: &File, command: i32, local_rank: usize) -> io::Result<libc::flock> {
    let mut lock = libc::flock {
        l_type: libc::F_WRLCK as _,
        l_whence: libc::SEEK_SET as _,
        l_start: local_rank as _,
        l_len: 1,
        l_pid: 0,
    };
    // SAFETY: both commands take a `flock`, and `lock` outlives the call.
    match unsafe { libc::fcntl(file.as_raw_fd(), command, &raw mut lock) } {
        -1 => Err(io::Error::last_os_error()),
        _ => Ok(lock),
    }
}
