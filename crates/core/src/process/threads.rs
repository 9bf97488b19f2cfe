//! Starts the library's threads, and tells them from the program's.

use super::{BlockedSignals, registry};
use std::thread::{Builder, JoinHandle};
use std::{format, fs, io};

/// Starts the thread `isomem:{name}`, which takes no signal. An error says what could not be started, and why.
///
/// It counts as a [library thread](is_library_thread): one that acts only when the program or a peer has asked for
/// something, and so cannot end a deadlock.
pub fn spawn<T: Send + 'static>(
    name: &str,
    body: impl FnOnce() -> T + Send + 'static,
) -> io::Result<JoinHandle<T>> {
    let _blocked = BlockedSignals::new();
    let started = Builder::new().name(format!("isomem:{name}")).spawn(move || {
        let _listed = Listed::new();
        body()
    });
    started.map_err(|cause| {
        let message = format!(
            "cannot start the {name} thread: {cause}; see `ulimit -u`, `ulimit -v` and the cgroup's pids.max"
        );
        io::Error::new(cause.kind(), message)
    })
}

/// Keeps the calling thread on the list of the library's. A name would not do, since new threads inherit theirs.
struct Listed(Option<u32>);

impl Listed {
    fn new() -> Self {
        let id = thread_id();
        registry().threads.extend(id);
        Self(id)
    }
}

impl Drop for Listed {
    fn drop(&mut self) {
        registry().threads.retain(|&thread| Some(thread) != self.0);
    }
}

/// Makes the calling thread, which a network's library has started for isomem, a [library thread](is_library_thread) until it ends.
pub fn adopt_this_thread() {
    std::thread_local!(static LISTED: Listed = Listed::new());
    LISTED.with(|_| {});
}

/// Makes the threads that `start` leaves running [library threads](is_library_thread) for good.
///
/// It adopts none if the program has another thread, which could have started some meanwhile.
pub fn adopt_threads_of<T>(start: impl FnOnce() -> T) -> T {
    let of_program = || {
        let id = |entry: io::Result<fs::DirEntry>| entry.ok()?.file_name().to_str()?.parse().ok();
        let all = fs::read_dir("/proc/self/task").into_iter().flatten().filter_map(id);
        std::vec::Vec::from_iter(
            all.filter(|&thread| Some(thread) != thread_id() && !is_library_thread(thread)),
        )
    };
    let (earlier, started) = (of_program(), start());
    // A thread of the library that had only just started has listed itself by now.
    if earlier.into_iter().all(is_library_thread) {
        let new = of_program();
        registry().threads.extend(new);
    }
    started
}

/// Whether the thread with this [id](thread_id) came from [`spawn`], or has been adopted.
pub fn is_library_thread(id: u32) -> bool {
    registry().threads.contains(&id)
}

/// The calling thread's id as `/proc` shows it, which may be that of an outer PID namespace.
pub fn thread_id() -> Option<u32> {
    number_behind("/proc/thread-self")
}

/// This process's id as `/proc` shows it.
pub fn process_id() -> Option<u32> {
    number_behind("/proc/self")
}

fn number_behind(link: &str) -> Option<u32> {
    fs::read_link(link).ok()?.file_name()?.to_str()?.parse().ok()
}
