//! The supervisor and a PE's client leave the program's streams, signals and children alone.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::os::fd::{AsRawFd, RawFd};
use std::os::unix::net::UnixStream;
use std::process::{Command, exit};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;
use std::{env, io, thread};

use rustix::process::{Resource, Rlimit, setrlimit};

use super::{Launch, PASSED, again, connect, gather, job, join, role};

/// The descriptors that the supervisor left to this PE.
pub fn launcher_descriptors() -> [RawFd; 2] {
    let contact = env::var("ISOMEM_SUPERVISOR").unwrap();
    [1, 3].map(|field| contact.split(':').nth(field).unwrap().parse().unwrap())
}

/// Runs `body` in a process of its own, which it may change for good.
fn in_own_process(body: impl FnOnce()) {
    if role().is_some() {
        body();
        exit(PASSED);
    }
    let output = again("own process").env("RUST_TEST_NOCAPTURE", "1").output().unwrap();
    assert_eq!(output.status.code(), Some(PASSED), "{output:?}");
}

/// A C program has no runtime that reopens its streams before `main`.
#[test]
fn the_supervisor_works_with_any_streams_closed() {
    let is_closed = |set: u32, stream: &RawFd| set >> stream & 1 == 1;
    if let Some(set) = role().map(|set| set.parse().unwrap()) {
        let closed = || (0..3).filter(|stream| is_closed(set, stream));
        let mut script = "echo out; echo error >&2; ".to_owned();
        for stream in closed() {
            // SAFETY: std treats a closed standard stream as one that discards.
            unsafe { libc::close(stream) };
            script += &format!("case $(readlink /proc/$PPID/fd/{stream}) in *:*) exit 1; esac; ");
        }
        let status = Launch::new("sh", 2).args(["-c", &script]).run().unwrap();
        // SAFETY: the call only asks whether a number is open.
        let still_closed = closed().all(|stream| unsafe { libc::fcntl(stream, libc::F_GETFD) } < 0);
        exit(if status == 0 && still_closed { PASSED } else { 1 });
    }
    for set in 1..8 {
        let output = again(&set.to_string()).output().unwrap();
        assert_eq!(output.status.code(), Some(PASSED), "{set:03b}: {output:?}");
        for (stream, bytes, line) in [(1, output.stdout, "out"), (2, output.stderr, "error")] {
            let count = String::from_utf8(bytes).unwrap().lines().filter(|it| *it == line).count();
            assert_eq!(count, if is_closed(set, &stream) { 0 } else { 2 }, "{set:03b}");
        }
    }
}

/// A C program does not ignore SIGPIPE.
#[test]
fn a_broken_stderr_does_not_hide_the_status() {
    in_own_process(|| {
        let (_, writer) = io::pipe().unwrap();
        // SAFETY: the calls take plain integers, and stderr stays open.
        unsafe {
            libc::signal(libc::SIGPIPE, libc::SIG_DFL);
            libc::dup2(writer.as_raw_fd(), 2);
        }
        assert_eq!(Launch::new("sh", 1).args(["-c", "exit 7"]).run().unwrap(), 7);
    });
}

#[test]
fn a_lack_of_descriptors_is_named() {
    in_own_process(|| {
        let limit = |count| Rlimit { current: Some(count), maximum: Some(count) };
        for descriptors in (3..30).rev() {
            setrlimit(Resource::Nofile, limit(descriptors)).unwrap();
            let error = Launch::new("true", 8).run().unwrap_err().to_string();
            assert!(error.contains("ulimit -n"), "{descriptors}: {error}");
        }
    });
}

/// PMIx's library would end the process, or fail without a cause.
#[test]
fn a_lack_of_descriptors_or_threads_for_pmix_is_named() {
    if role().is_some() {
        eprint!("{}", connect().err().unwrap());
        exit(0);
    }
    for (limits, cause) in [
        ("ulimit -n 6", "PMIx cannot open its descriptors: Too many open files"),
        ("ulimit -s 100000000; ulimit -v 50000000", "PMIx cannot start its thread"),
    ] {
        let (program, mut shell) = (again("program"), Command::new("sh"));
        shell.args(["-c", &format!(r#"{limits}; exec timeout "$@" --nocapture"#), "sh"]);
        shell.args(program.get_args()).env("ROLE", "program");
        let output = shell.envs([("PMIX_NAMESPACE", "job"), ("PMIX_RANK", "0")]).output().unwrap();
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
}

#[test]
fn no_child_gets_a_descriptor_of_the_job() {
    let status = job(1, |_| {
        let open = || -> Vec<RawFd> {
            // SAFETY: the call only asks whether a number is open.
            (0..1024).filter(|&fd| unsafe { libc::fcntl(fd, libc::F_GETFD) } != -1).collect()
        };
        let before = open();
        let mut launcher = join();
        let opened = open().into_iter().filter(|fd| !before.contains(fd));
        let ours: Vec<RawFd> = opened.chain(launcher_descriptors()).collect();
        // SAFETY: the calls take plain integers, and the child makes only system calls.
        unsafe {
            assert!(ours.iter().all(|&fd| libc::fcntl(fd, libc::F_GETFD) == libc::FD_CLOEXEC));
            let child = libc::fork();
            if child == 0 {
                let leads_nowhere =
                    |&fd: &RawFd| libc::fcntl(fd, libc::F_GETFL) & libc::O_PATH != 0;
                libc::_exit(if ours.iter().all(leads_nowhere) { 0 } else { 1 });
            }
            let mut status = -1;
            libc::waitpid(child, &mut status, 0);
            assert_eq!(status, 0);
        }
        gather(&mut *launcher, &[0]).unwrap();
    });
    assert_eq!(status, 0);
}

#[test]
fn nothing_is_sent_to_a_socket_that_took_the_number_of_ours() {
    let status = job(1, |_| {
        let (mut launcher, (near, far)) = (join(), UnixStream::pair().unwrap());
        // SAFETY: the number stays open, as in a program that closes all and then opens its own.
        unsafe { libc::dup2(near.as_raw_fd(), launcher_descriptors()[0]) };
        launcher.fail(3);
        assert_eq!(rustix::io::ioctl_fionread(&far).unwrap(), 0);
    });
    assert_eq!(status, 0);
}

thread_local! {
    static HEAP_CALLS: Cell<usize> = const { Cell::new(0) };
}

struct CountingAllocator;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

// SAFETY: it passes every call on to the system's allocator.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        HEAP_CALLS.set(HEAP_CALLS.get() + 1);
        // SAFETY: the caller's promise.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        HEAP_CALLS.set(HEAP_CALLS.get() + 1);
        // SAFETY: the caller's promise.
        unsafe { System.dealloc(block, layout) }
    }
}

/// `exit` in a signal handler may have interrupted the allocator.
#[test]
fn leaving_neither_allocates_nor_raises_sigpipe() {
    let status = job(1, |_| {
        let mut launcher = join();
        // SAFETY: the calls take plain integers.
        unsafe {
            libc::signal(libc::SIGPIPE, libc::SIG_DFL);
            libc::shutdown(launcher_descriptors()[0], libc::SHUT_WR);
        }
        let before = HEAP_CALLS.get();
        launcher.fail(3);
        launcher.abort(3);
        launcher.disconnect();
        assert_eq!(HEAP_CALLS.get(), before);
    });
    assert_eq!(status, 0);
}

#[test]
fn signals_do_not_fail_an_all_gather() {
    static CAUGHT: AtomicUsize = AtomicUsize::new(0);
    extern "C" fn count(_: libc::c_int) {
        CAUGHT.fetch_add(1, Ordering::Relaxed);
    }
    let status = job(2, |rank| {
        let mut launcher = join();
        // SAFETY: zeros are an action without SA_RESTART, and the handler only counts.
        let me = unsafe {
            let sa_sigaction = count as *const () as libc::sighandler_t;
            let action = libc::sigaction { sa_sigaction, ..std::mem::zeroed() };
            libc::sigaction(libc::SIGALRM, &action, std::ptr::null_mut());
            libc::pthread_self()
        };
        thread::spawn(move || {
            loop {
                // SAFETY: that thread runs until the process exits.
                unsafe { libc::pthread_kill(me, libc::SIGALRM) };
                thread::sleep(Duration::from_millis(1));
            }
        });
        while rank == 1 && CAUGHT.load(Ordering::Relaxed) < 100 {
            thread::yield_now();
        }
        assert_eq!(gather(&mut *launcher, &vec![1; 1 << 20]).unwrap(), vec![1; 2 << 20]);
    });
    assert_eq!(status, 0);
}
