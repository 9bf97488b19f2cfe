//! Finds out what in this process could still end a wait. A deadlock is declared only if nothing could.

use crate::runtime::{Runtime, lock};
use isomem_core::process::{catches_signals, is_library_thread, thread_id};
use rustix::io::Errno;
use rustix::process::{WaitId, WaitIdOptions, waitid};
use std::collections::HashMap;
use std::fs;
use std::sync::{Arc, Mutex};

/// In a job of threads, each PE's own thread, and the one that started them. No PE works for another.
#[derive(Clone, Default)]
pub(crate) struct JobThreads(Arc<Mutex<HashMap<u32, Option<usize>>>>);

impl JobThreads {
    /// Adds the calling thread, as that of `pe`.
    pub(crate) fn join(&self, pe: Option<usize>) {
        lock(&self.0).extend(thread_id().map(|thread| (thread, pe)));
    }

    fn has_other_than(&self, pe: usize, thread: u32) -> bool {
        lock(&self.0).get(&thread).is_some_and(|&owner| owner != Some(pe))
    }
}

/// Whether the `blocked` threads are all that could run this PE's program or write its memory.
pub(super) fn are_only_writers(
    runtime: &Runtime,
    job_threads: &JobThreads,
    blocked: &[u32],
) -> bool {
    let is_idle = |thread: u32| {
        blocked.contains(&thread)
            || job_threads.has_other_than(runtime.transport.pe(), thread)
            || is_library_thread(thread)
    };
    let id = |entry: std::io::Result<fs::DirEntry>| entry.ok()?.file_name().to_str()?.parse().ok();
    // Twice, since a listing can miss a thread that was started by one that then ended.
    let all_idle = |_| {
        fs::read_dir("/proc/self/task")
            .is_ok_and(|mut threads| threads.all(|entry| id(entry).is_some_and(is_idle)))
    };
    // The progress thread of another world may run a collective on this one's memory.
    let is_busy = |other: &Arc<Runtime>| {
        other.config.job != runtime.config.job
            && (other.has_background_tasks() || other.has_devices())
    };
    !runtime.has_devices()
        && (0..2).all(all_idle)
        && !Runtime::all().iter().any(is_busy)
        && !has_children()
        && !catches_signals()
        && !has_asynchronous_io()
}

/// A child that was made with `clone` may share this process's memory.
fn has_children() -> bool {
    let only_look = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    let of_any_kind = WaitIdOptions::from_bits_retain(libc::__WALL as u32);
    !matches!(waitid(WaitId::All, only_look | of_any_kind), Err(Errno::CHILD))
}

/// Whether the kernel may be reading into this process's memory with no thread of it running. Both ways map a ring.
fn has_asynchronous_io() -> bool {
    let Ok(maps) = fs::read("/proc/self/maps") else { return true };
    let maps = String::from_utf8_lossy(&maps);
    maps.contains("anon_inode:[io_uring]") || maps.contains("/[aio]")
}
