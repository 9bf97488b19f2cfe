//! The library in an ordinary process: one that blocks signals, forks, closes its streams, or has no threads left.

use crate::Arguments;
use crate::jobs::{done, exchange};
use isomem::proxy::{DeviceMemory, RingSetup};
use isomem::{Compare, ErrorKind, Result, Sum, World};
use isomem_tests::{refuse_system_calls, refused};
use std::sync::atomic::{AtomicU64, Ordering};
use std::task::{Context, Waker};
use std::time::Duration;
use std::{fs, mem, ptr, thread};

/// Long enough for a wait to be watched.
const A_WHILE: Duration = Duration::from_millis(300);

/// PE 0 has every thread of the library, and then blocks signals that would end it, as round a checkpoint.
pub fn blocked_signals(arguments: &Arguments) -> Result<()> {
    let world = arguments.init()?;
    let word = world.alloc::<u64>(1)?;
    let _ring = RingSetup::new(DeviceMemory::anonymous(64 << 10)?, 16).attach(&world)?;
    let mut never = word.mine().at(0).until(Compare::Eq, 1);
    assert!(
        std::pin::Pin::new(&mut never).poll(&mut Context::from_waker(Waker::noop())).is_pending()
    );
    thread::sleep(A_WHILE * world.pe() as u32);
    world.barrier()?;

    for signal in [libc::SIGTERM, libc::SIGINT, libc::SIGUSR1, libc::SIGALRM, libc::SIGRTMIN()] {
        // SAFETY: the calls get valid sets, and the signal is taken before it is unblocked.
        unsafe {
            let (mut set, mut taken) = (mem::zeroed(), 0);
            libc::sigaddset(&mut set, signal);
            libc::pthread_sigmask(libc::SIG_BLOCK, &set, ptr::null_mut());
            libc::kill(libc::getpid(), signal);
            thread::sleep(Duration::from_millis(20));
            assert_eq!((libc::sigwait(&set, &mut taken), taken), (0, signal));
        }
    }
    world.barrier()?;
    done(&world)
}

/// Runs `child` in a forked child, which ends with `exit`, and checks that it succeeded.
fn in_child(child: impl FnOnce() -> Result<()>) {
    let mut status = 0;
    // SAFETY: the child runs only this thread's code, and leaves by `exit`.
    unsafe {
        match libc::fork() {
            0 => libc::exit(
                std::panic::catch_unwind(std::panic::AssertUnwindSafe(child))
                    .map_or(2, |it| it.map_or(1, |()| 0)),
            ),
            child => assert_eq!(libc::waitpid(child, &mut status, 0), child),
        }
    }
    assert_eq!(status, 0, "the child failed");
}

/// A forked child reads the PE's memory, writes it, drops its values and tries every kind of call.
pub fn meddling_child(arguments: &Arguments) -> Result<()> {
    const LEN: usize = 1 << 17;
    let world = arguments.init()?;
    let (shared, own, freed) =
        (world.alloc::<u64>(LEN)?, world.alloc_own::<u64>(LEN)?, world.alloc_own::<u64>(LEN)?);
    let mut local = world.unshare(world.alloc::<u64>(LEN)?)?;
    local.fill(42);
    for span in [shared.mine(), own.span(), freed.span()] {
        span.put(&local)?;
    }
    world.barrier()?;
    // The fork comes while the library's threads are at work.
    thread::sleep(A_WHILE * world.pe() as u32);
    let pending = world.nonblocking().allreduce([1], Sum);

    let mut values = Some((pending, own, freed, local));
    in_child(|| {
        let (pending, own, freed, mut local) = values.take().unwrap();
        assert_eq!(local[LEN - 1], 42, "a data loader reads its parent's memory");
        local.fill(7);
        // These change only the child's copy, or else fail.
        let _ = (
            shared.put_all(&local),
            shared.at_all(0).add(1),
            own.span().put(&local),
            world.quiet(),
        );
        let cause = ["forked child"];
        refused(world.alloc::<u64>(1), ErrorKind::Unsupported, &cause);
        refused(world.alloc_own::<u64>(1), ErrorKind::Unsupported, &cause);
        refused(world.nonblocking().barrier().wait(), ErrorKind::Unsupported, &cause);
        refused(shared.mine().at(0).until(Compare::Eq, 99).wait(), ErrorKind::Unsupported, &cause);
        refused(isomem::init(), ErrorKind::Unsupported, &cause);
        drop((pending, own, freed, local));
        world.clone().finalize()
    });
    in_child(|| world.exit(0));

    let (pending, own, freed, local) = values.unwrap();
    assert_eq!(pending.wait()?, [world.size()]);
    world.barrier()?;
    for span in [shared.mine(), own.span(), freed.span()] {
        assert!(span.get().wait()? == [42; LEN], "the child has written the PE's memory");
    }
    assert!(local[..] == [42; LEN]);
    exchange(&world)?;
    done(&world)
}

/// The program has closed its standard streams, and goes on logging to them.
pub fn closed_streams(arguments: &Arguments) -> Result<()> {
    let kept =
        rustix::io::fcntl_dupfd_cloexec(std::io::stdout(), 10).map_err(std::io::Error::from)?;
    // The first init starts the PEs, which get their streams anew.
    arguments.init()?.finalize()?;
    // SAFETY: nothing here owns these descriptors.
    (0..3).for_each(|stream| _ = unsafe { libc::close(stream) });
    let world = arguments.init()?;
    let region = world.alloc::<u8>(4096)?;
    for stream in 0..3 {
        let text = vec![b'x'; 3 << 20];
        // SAFETY: the text is that long.
        let written = unsafe { libc::write(stream, text.as_ptr().cast(), text.len()) };
        assert_eq!(
            (written, std::io::Error::last_os_error().raw_os_error()),
            (-1, Some(libc::EBADF))
        );
    }
    exchange(&world)?;
    assert!(world.unshare(region)?[..] == [0; 4096]);
    rustix::stdio::dup2_stdout(kept).map_err(std::io::Error::from)?;
    done(&world)
}

/// The program closes every descriptor, and gets their numbers for a file of its own.
pub fn reused_descriptors(arguments: &Arguments) -> Result<()> {
    const LEN: u64 = 64 << 20;
    let world = arguments.init()?;
    let region = world.alloc::<u8>(1 << 20)?;
    region.mine().put(vec![1; 1 << 20])?;
    let file = fs::File::from(
        rustix::fs::memfd_create("results", rustix::fs::MemfdFlags::empty())
            .map_err(std::io::Error::from)?,
    );
    std::io::copy(&mut std::io::Read::take(std::io::repeat(7), LEN), &mut &file)?;
    for entry in fs::read_dir("/proc/self/fd")?.collect::<Result<Vec<_>, _>>()? {
        if fs::read_link(entry.path()).is_ok_and(|link| link.starts_with("/memfd:isomem (deleted)"))
        {
            let number = entry.file_name().to_str().unwrap().parse().unwrap();
            // SAFETY: this is the mistake under test.
            unsafe { libc::dup2(std::os::fd::AsRawFd::as_raw_fd(&file), number) };
        }
    }
    thread::sleep(A_WHILE * world.pe() as u32);
    world.free(region)?;
    assert!(world.unshare(world.alloc::<u8>(1 << 20)?)?[..] == [0; 1 << 20]);
    assert!(
        std::os::unix::fs::MetadataExt::blocks(&file.metadata()?) * 512 >= LEN,
        "the program's file has a hole"
    );
    done(&world)
}

/// PE 0 can start no thread. What needs one fails with that cause, and a timeout still holds.
pub fn no_threads(arguments: &Arguments) -> Result<()> {
    let world = arguments.init()?;
    let (word, pair) = (world.alloc::<u64>(1)?, world.split(Some(0), 0)?.unwrap());
    if world.pe() == 0 {
        // The watchdog of a slow start-up has ended by then.
        while fs::read_dir("/proc/self/task")?.flatten().any(|thread| {
            fs::read_to_string(thread.path().join("comm"))
                .is_ok_and(|name| name.starts_with("isomem:watch"))
        }) {
            thread::sleep(A_WHILE);
        }
        refuse_system_calls(&[libc::SYS_clone, libc::SYS_clone3], libc::EAGAIN);
        let cause = ["cannot start the progress thread", "temporarily unavailable"];
        refused(pair.nonblocking().barrier().wait(), ErrorKind::System, &cause);
        let mut never = word.mine().at(0).until(Compare::Eq, 1);
        let std::task::Poll::Ready(outcome) =
            std::pin::Pin::new(&mut never).poll(&mut Context::from_waker(Waker::noop()))
        else {
            panic!("nothing would wake this future")
        };
        refused(outcome, ErrorKind::System, &cause);
        refused(
            isomem::threads(2, |_| Ok(())),
            ErrorKind::System,
            &["cannot start the thread of PE 0"],
        );
        let stalled = word.mine().at(0).until(Compare::Eq, 1).wait();
        refused(stalled, ErrorKind::Timeout, &["stalled for", "cannot start the watchdog thread"]);
        word.at(1, 0).store(1)?;
    } else {
        // SAFETY: the word is aligned, and every access to it is atomic.
        while unsafe { AtomicU64::from_ptr(word.as_ptr()) }.load(Ordering::Acquire) == 0 {
            thread::sleep(Duration::from_millis(10));
        }
    }
    world.barrier()?;
    done(&world)
}

/// Both PEs get a signal whose handler exits, while one is in a barrier and the other allocates private memory.
pub fn preempted(arguments: &Arguments) -> Result<()> {
    extern "C" fn quit(_: i32) {
        // SAFETY: this is what such programs do.
        unsafe { libc::exit(0) }
    }
    let world: World = arguments.init()?;
    done(&world)?;
    world.barrier()?;
    // SAFETY: the handler is a plain function.
    unsafe {
        libc::signal(libc::SIGALRM, quit as *const () as usize);
        libc::alarm(1);
    }
    while world.pe() == 0 {
        drop(std::hint::black_box(vec![0u8; 50_000]));
    }
    world.barrier()
}
