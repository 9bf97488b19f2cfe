//! One PE, as a child process.

use std::env;
use std::io::{self, IsTerminal};
use std::os::fd::{AsRawFd, OwnedFd, RawFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};

use rustix::io::{Errno, fcntl_dupfd_cloexec, retry_on_intr};
use rustix::process::{
    self, Pid, PidfdFlags, Resource, Rlimit, Signal, WaitId, WaitIdOptions, waitid,
};
use rustix::thread::{CpuSet, sched_setaffinity};

use super::{Launch, Program, signals};
use crate::error::check;
use crate::{PES, death_pipe, protocol};
use isomem_core::process::procfs;

/// A socket, both ends of a death pipe, two streams, and up to two that tell of its exit.
const DESCRIPTORS_PER_PE: u64 = 7;
/// Shell scripts use the descriptors below this one for themselves.
const FIRST_FREE_DESCRIPTOR: RawFd = 10;
/// From `linux/sched.h`: the task has begun to exit.
const PF_EXITING: u32 = 4;

/// What a PE is given besides its command line.
pub struct SpawnOptions<'a> {
    pub(super) program: &'a Program,
    pub rank: usize,
    pub cpus: Option<CpuSet>,
    pub file_limit: Rlimit,
    pub stdout: OwnedFd,
    pub stderr: OwnedFd,
}

/// Dropping it kills the PE and whatever is left of its process group.
pub struct PeProcess {
    child: Child,
    /// Readable once the PE has exited.
    pub exit: OwnedFd,
    /// Only the terminal's foreground group may read it, so a PE with that input stays in our group.
    /// The others lead their own, which lets signals reach what runs under a wrapper.
    pub shares_our_group: bool,
    running: bool,
    _death_pipe: [OwnedFd; 2],
}

/// Makes room for the descriptors of `pes` PEs, and returns the limit as it was.
pub fn raise_file_limit(pes: usize) -> io::Result<Rlimit> {
    let limit = process::getrlimit(Resource::Nofile);
    let wanted = limit.current.map(|current| current + DESCRIPTORS_PER_PE * pes as u64);
    let current = wanted.map(|wanted| wanted.min(limit.maximum.unwrap_or(u64::MAX)));
    process::setrlimit(Resource::Nofile, Rlimit { current, ..limit })?;
    Ok(limit)
}

impl PeProcess {
    /// Starts a PE, and returns it with our end of its socket.
    pub fn spawn(launch: &Launch, options: SpawnOptions<'_>) -> io::Result<(Self, UnixStream)> {
        let SpawnOptions { program, rank, cpus, file_limit, stdout, stderr } = options;
        let (socket, their_socket) = UnixStream::pair()?;
        socket.set_nonblocking(true)?;
        let (their_death_pipe, death_pipe) = io::pipe()?;
        let their_socket = fcntl_dupfd_cloexec(their_socket, FIRST_FREE_DESCRIPTOR)?;
        let their_death_pipe = fcntl_dupfd_cloexec(their_death_pipe, FIRST_FREE_DESCRIPTOR)?;
        let inherited = [their_socket.as_raw_fd(), their_death_pipe.as_raw_fd()];
        let inode = rustix::fs::fstat(&their_socket)?.st_ino;

        let mut command = command(launch, program, rank);
        command.env(
            protocol::SUPERVISOR,
            format!("{}:{}:{inode}:{}", protocol::VERSION, inherited[0], inherited[1]),
        );
        command.stdout(stdout).stderr(stderr);
        let shares_our_group = launch.stdin_reader == Some(rank) && io::stdin().is_terminal();
        if !shares_our_group {
            command.process_group(0);
        }
        let write_end = death_pipe.as_raw_fd();
        // SAFETY: `prepare` only makes system calls; it takes no lock and does not allocate.
        unsafe {
            command.pre_exec(move || prepare(inherited, write_end, cpus.as_ref(), file_limit))
        };

        let mut child = command.spawn()?;
        let exit = watch_exit(Pid::from_child(&child)).inspect_err(|_| {
            let _ = child.kill().and_then(|()| child.wait());
        })?;
        let _death_pipe = [death_pipe.into(), their_death_pipe];
        Ok((Self { child, exit, shares_our_group, running: true, _death_pipe }, socket))
    }

    pub fn is_running(&self) -> bool {
        self.running
    }

    /// Whether the PE is already on its way out. Unmapping a large heap takes a while.
    pub fn is_exiting(&self) -> bool {
        self.running
            && procfs::stat_field(self.child.id(), 9)
                .is_some_and(|flags: u32| flags & PF_EXITING != 0)
    }

    pub fn signal(&self, signal: Signal) {
        let pid = Pid::from_child(&self.child);
        // Until it is reaped its id cannot be reused. It may have moved to another group.
        if self.running
            && (self.shares_our_group || process::kill_process_group(pid, signal).is_err())
        {
            let _ = process::kill_process(pid, signal);
        }
    }

    pub fn reap(&mut self) -> io::Result<ExitStatus> {
        self.running = false;
        self.child.wait()
    }
}

impl Drop for PeProcess {
    fn drop(&mut self) {
        self.signal(Signal::KILL);
        let _ = self.reap();
    }
}

/// A descriptor that becomes readable once the child `pid` has exited. It leaves the child to be reaped.
fn watch_exit(pid: Pid) -> io::Result<OwnedFd> {
    // Linux has pidfds from 5.3, and older container runtimes refuse them.
    match process::pidfd_open(pid, PidfdFlags::empty()) {
        Err(Errno::NOSYS | Errno::PERM) => {}
        pidfd => return Ok(pidfd?),
    }
    let (exit, writer) = io::pipe()?;
    isomem_core::process::spawn("exit", move || {
        let _ = retry_on_intr(|| {
            waitid(WaitId::Pid(pid), WaitIdOptions::EXITED | WaitIdOptions::NOWAIT)
        });
        drop(writer);
    })?;
    Ok(exit.into())
}

fn command(launch: &Launch, program: &Program, rank: usize) -> Command {
    let mut command = Command::new(&program.file);
    command.arg0(program.arg0.as_ref().unwrap_or(&program.file)).args(&program.args);
    if let Some(folder) = &program.current_dir {
        command.current_dir(folder).envs(folder.canonicalize().map(|path| ("PWD", path)));
    }
    // Python keeps whole lines in a buffer of its own, which a PE that is killed never flushes.
    if env::var_os("PYTHONUNBUFFERED").is_none() {
        command.env("PYTHONUNBUFFERED", "1");
    }
    let variables = launch.env.iter().chain(&program.env);
    command.envs(variables.map(|(name, value)| (name, value))).env_remove(PES);
    command.env(protocol::PE, rank.to_string()).env(protocol::NPES, launch.pes().to_string());
    let reads = launch.stdin_reader == Some(rank);
    command.stdin(if reads { Stdio::inherit() } else { Stdio::null() });
    command
}

/// Runs in the child, between `fork` and `exec`.
fn prepare(
    [socket, death_pipe]: [RawFd; 2],
    write_end: RawFd,
    cpus: Option<&CpuSet>,
    file_limit: Rlimit,
) -> io::Result<()> {
    for fd in [socket, death_pipe] {
        // SAFETY: the call takes plain integers.
        check(unsafe { libc::fcntl(fd, libc::F_SETFD, 0) })?;
    }
    death_pipe::arm(death_pipe)?;
    death_pipe::arm(write_end)?;
    // For a wrapper whose PE takes the death pipe over, or that leaves its group.
    process::set_parent_process_death_signal(Some(Signal::KILL))?;
    process::setrlimit(Resource::Nofile, file_limit)?;
    signals::reset();
    Ok(cpus.map_or(Ok(()), |cpus| sched_setaffinity(None, cpus))?)
}
