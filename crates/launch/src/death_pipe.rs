//! Ends PEs when their supervisor dies, however it dies.
//!
//! A death pipe is a pipe that nobody writes to. When one end closes, Linux signals the owner of the
//! other (`pipe_release` in `fs/pipe.c`). The owner may be a process group, and `F_SETSIG` makes the
//! signal SIGKILL.
//!
//! The supervisor holds both ends, so the PE's group is killed whichever closes first, even if the PE
//! has exited and its children hold nothing. The PE has the read end too, so that it can make itself
//! the owner if a wrapper has moved it out of the group.

use std::io;
use std::os::fd::RawFd;

use crate::error::check;

/// From `asm-generic/fcntl.h`; the libc crate lacks it for glibc.
const F_SETSIG: libc::c_int = 10;

/// Makes sure that `pipe` kills this process, and its whole group if it leads one.
///
/// May be called between `fork` and `exec`.
pub fn arm(pipe: RawFd) -> io::Result<()> {
    // SAFETY: these calls take and return plain integers.
    unsafe {
        let (me, group) = (libc::getpid(), libc::getpgrp());
        if libc::fcntl(pipe, libc::F_GETOWN) != -group {
            check(libc::fcntl(pipe, libc::F_SETOWN, if me == group { -group } else { me }))?;
            check(libc::fcntl(pipe, F_SETSIG, libc::SIGKILL))?;
            check(libc::fcntl(pipe, libc::F_SETFL, libc::O_ASYNC))?;
        }
    }
    Ok(())
}
