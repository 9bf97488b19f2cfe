//! Who in this process could still end a wait.

use crate::runtime::{EVERYTHING, Runtime, lock};
use crate::{Error, ErrorKind};
use isomem_core::PeState;
use rustix::io::Errno;
use rustix::process::{WaitId, WaitIdOptions, waitid};
use std::collections::HashSet;
use std::fs;
use std::sync::{Arc, Mutex};

/// In a job of threads, the PEs' own threads and the one that started them. No PE works for another.
#[derive(Clone, Default)]
pub(crate) struct Crew {
    all: Arc<Mutex<HashSet<u32>>>,
    own: Option<u32>,
}

impl Crew {
    /// The crew as the calling thread sees it, which is now one of them.
    pub(crate) fn joined(&self) -> Self {
        let own = this_thread();
        lock(&self.all).extend(own);
        Self { all: self.all.clone(), own }
    }

    fn has_colleague(&self, thread: u32) -> bool {
        self.own != Some(thread) && lock(&self.all).contains(&thread)
    }
}

/// `/proc` may number things as an outer PID namespace does.
fn number_behind(link: &str) -> Option<u32> {
    fs::read_link(link).ok()?.file_name()?.to_str()?.parse().ok()
}

pub(super) fn this_thread() -> Option<u32> {
    number_behind("/proc/thread-self")
}

pub(super) fn this_process() -> u32 {
    number_behind("/proc/self").unwrap_or(0)
}

fn is_ours(thread: u32) -> bool {
    fs::read(format!("/proc/self/task/{thread}/comm"))
        .is_ok_and(|name| name.starts_with(b"isomem:"))
}

/// A forked child shares the symmetric memory, and its end may bring a signal.
fn has_children() -> bool {
    let only_look = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    !matches!(waitid(WaitId::All, only_look), Err(Errno::CHILD))
}

/// Whether the program has a handler that a timer or another process could set off.
fn catches_signals() -> bool {
    use libc::{SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGINT, SIGSEGV, SIGSYS, SIGTRAP};
    // Runtimes catch faults and Ctrl-C, and glibc keeps 32 and 33 for itself (`nptl(7)`).
    let harmless = [SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGINT, SIGSEGV, SIGSYS, SIGTRAP, 32, 33];
    let status = fs::read("/proc/self/status").unwrap_or_default();
    let status = String::from_utf8_lossy(&status);
    let caught = status
        .lines()
        .find_map(|line| u64::from_str_radix(line.strip_prefix("SigCgt:")?.trim(), 16).ok());
    caught.is_none_or(|caught| {
        harmless.iter().fold(caught, |rest, signal| rest & !(1 << (signal - 1))) != 0
    })
}

impl Runtime {
    /// Whether the `blocked` threads are all that could run this PE's program.
    pub(super) fn has_only(&self, blocked: &[u32]) -> bool {
        let is_idle = |thread: u32| {
            blocked.contains(&thread)
                || self.crew.get().is_some_and(|crew| crew.has_colleague(thread))
                || is_ours(thread)
        };
        // Twice, since a listing can miss a thread that was started by one that then ended.
        let all_idle = |_| {
            fs::read_dir("/proc/self/task").is_ok_and(|mut threads| {
                threads.all(|entry| {
                    entry
                        .ok()
                        .and_then(|entry| entry.file_name().to_str()?.parse().ok())
                        .is_some_and(is_idle)
                })
            })
        };
        (0..2).all(all_idle)
    }

    /// Whether something other than a thread could write this PE's memory, or a peer's.
    pub(super) fn has_outside_help(&self) -> bool {
        self.watchman.has_devices() || has_children() || catches_signals()
    }

    /// An error if nobody is left who could write a word: no other PE, no other thread of the user's, and no op
    /// that this PE has under way.
    pub(crate) fn deserted(&self) -> Option<Error> {
        let mut others =
            (0..self.transport.size()).filter(|&pe| pe != self.transport.pe()).peekable();
        let first = *others.peek()?;
        if others.any(|pe| self.transport.state(pe) == PeState::Running) {
            return None;
        }
        let message =
            format_args!("PE {first} has left the job, and no other PE remains to end the wait");
        (self.has_only(&[this_thread()?]) && !self.has_outside_help() && self.has_no_op_in_flight())
            .then(|| Error::new(ErrorKind::PeerLeft, message).about(first))
    }

    fn has_no_op_in_flight(&self) -> bool {
        let drained = self.drain(EVERYTHING)();
        drained.map_err(|error| self.keep_for_quiet(error.into())).is_ready()
    }
}
