//! The network where it meets its process: descriptors, signals and child processes.

use crate::Arguments;
use crate::jobs::{done, exchange};
use isomem::{Compare, ErrorKind, Result, World};
use rustix::event::{EventfdFlags, eventfd};
use rustix::process::{Resource, Rlimit, Signal, getpid, getrlimit, kill_process, setrlimit};
use std::collections::BTreeMap;
use std::ffi::c_int;
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::SeqCst};
use std::time::{Duration, Instant};
use std::{fs, mem, ptr, thread};

/// With six PEs, these two have no connection until one needs the other. Neither is PE 0, which reads every PE's
/// status when a wait lasts.
const ORIGIN: usize = 1;
const TARGET: usize = 4;
/// A neighbour of both.
const BETWEEN: usize = 2;

/// This process's descriptors, and what each stands for.
fn descriptors() -> BTreeMap<c_int, String> {
    let target = |number| fs::read_link(format!("/proc/self/fd/{number}")).ok();
    (0..1024).filter_map(|number| Some((number, target(number)?.display().to_string()))).collect()
}

/// Lets this process open no further descriptor, and returns the limit that it had.
fn use_up_descriptors() -> Rlimit {
    let limit = getrlimit(Resource::Nofile);
    setrlimit(Resource::Nofile, Rlimit { current: Some(3), ..limit }).unwrap();
    limit
}

/// Has `ORIGIN` dial `TARGET` once `prepare` has run on `TARGET` and on itself. It uses no collective, which would
/// connect them sooner, so `BETWEEN` passes the word on.
fn first_contact(world: &World, prepare: impl FnOnce()) -> Result<()> {
    let words = world.alloc::<u64>(1)?;
    let wait_for = |count| words.mine().at(0).until(Compare::Ge, count).wait().map(drop);
    let pass_to = |pe| words.at(pe, 0).add(1).and_then(|_| world.quiet());
    match world.pe() {
        TARGET => {
            prepare();
            pass_to(BETWEEN)?;
            wait_for(1)
        }
        BETWEEN => wait_for(1).and_then(|()| pass_to(ORIGIN)),
        ORIGIN => {
            wait_for(1)?;
            prepare();
            pass_to(TARGET)
        }
        _ => Ok(()),
    }?;
    world.barrier()
}

fn lack_descriptors(arguments: &Arguments, lacking: usize) -> Result<()> {
    let world = arguments.init()?;
    let prepare = || _ = (world.pe() == lacking).then(use_up_descriptors);
    let error = first_contact(&world, prepare).unwrap_err();
    assert_eq!((error.kind(), error.pe()), (ErrorKind::PeerFailed, Some(lacking)), "{error}");
    println!("PE {} saw: {error}", world.pe());
    Err(error)
}

pub fn cannot_dial(arguments: &Arguments) -> Result<()> {
    lack_descriptors(arguments, ORIGIN)
}

pub fn cannot_accept(arguments: &Arguments) -> Result<()> {
    lack_descriptors(arguments, TARGET)
}

/// Both ends have no descriptor for a moment.
pub fn briefly_out_of_descriptors(arguments: &Arguments) -> Result<()> {
    let world = arguments.init()?;
    first_contact(&world, || {
        let limit = use_up_descriptors();
        thread::spawn(move || {
            thread::sleep(Duration::from_millis(150));
            setrlimit(Resource::Nofile, limit).unwrap();
        });
    })?;
    done(&world)
}

/// Spends longer than a peer timeout of 4 s in a handler that has interrupted the network's lock holder, while the
/// others wait for an answer. PE `ORIGIN` is no neighbour of it.
pub fn long_signal_handler(arguments: &Arguments) -> Result<()> {
    /// The others count up this word of `TARGET`, which stands still only if its engine does.
    static COUNTER: AtomicU64 = AtomicU64::new(0);
    static STALLS: AtomicU32 = AtomicU32::new(0);
    extern "C" fn handler(_: c_int) {
        // SAFETY: the address is that of a word in a live region.
        let counter = unsafe { &*(COUNTER.load(SeqCst) as *const AtomicU64) };
        let (before, start) = (counter.load(SeqCst), Instant::now());
        while counter.load(SeqCst) == before {
            if start.elapsed() > Duration::from_secs(6) {
                return STALLS.store(1, SeqCst);
            }
            thread::sleep(Duration::from_millis(5));
        }
    }
    let world = arguments.init()?;
    let words = world.alloc::<u64>(2)?;
    if world.pe() == TARGET {
        COUNTER.store(words.as_ptr() as u64, SeqCst);
        // SAFETY: the handler only reads atomics and the clock, and sleeps.
        let main = unsafe {
            libc::signal(libc::SIGUSR1, handler as *const () as usize);
            libc::pthread_self()
        };
        thread::scope(|scope| {
            scope.spawn(|| {
                while STALLS.load(SeqCst) == 0 {
                    // SAFETY: the main thread outlives this scope.
                    unsafe { libc::pthread_kill(main, libc::SIGUSR1) };
                    thread::sleep(Duration::from_millis(20));
                }
            });
            while STALLS.load(SeqCst) == 0 {
                words.at(BETWEEN, 0).add(1).and_then(|_| world.quiet()).unwrap();
            }
        });
        words.at_all(1).add(1)?;
    } else {
        while !words.mine().at(1).test(Compare::Ne, 0)? {
            words.at(TARGET, 0).fetch_add(1).wait()?;
            thread::sleep(Duration::from_millis(2));
        }
    }
    world.barrier()?;
    done(&world)
}

/// Forks. The child runs `body` and ends by `exit`, with its hooks and the libraries' destructors.
fn fork(body: impl FnOnce()) -> libc::pid_t {
    // SAFETY: glibc's allocator works in a child, and the bodies take no other lock.
    let child = unsafe { libc::fork() };
    if child == 0 {
        body();
        // SAFETY: as above.
        unsafe { libc::exit(0) };
    }
    child
}

/// PE 1 is killed while a program that it started, and a child that it forked, live on.
pub fn killed_with_children(arguments: &Arguments) -> Result<()> {
    // SAFETY: this is the disposition that a C program has.
    unsafe { libc::signal(libc::SIGPIPE, libc::SIG_DFL) };
    let world = arguments.init()?;
    let mut survivor = [std::process::id()];
    world.broadcast(&mut survivor, 0)?;
    let region = world.alloc::<u8>(1 << 20)?;
    if world.pe() == 1 {
        // Both children end with the survivor.
        let mut tail = Command::new("tail");
        tail.args(["-f", "/dev/null", "--pid", &survivor[0].to_string()]);
        #[allow(clippy::zombie_processes)]
        tail.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        fork(|| {
            while fs::exists(format!("/proc/{}", survivor[0])).unwrap() {
                thread::sleep(Duration::from_millis(10));
            }
        });
        world.barrier()?;
        kill_process(getpid(), Signal::KILL).unwrap();
    }
    let put = || region.on(1).put(vec![1; 1 << 20]).and_then(|_| world.quiet());
    let outcomes = [world.barrier()].into_iter().chain(std::iter::repeat_with(put));
    let error = outcomes.into_iter().find_map(Result::err).unwrap();
    println!("survivor {}: {error}", world.pe());
    Err(error)
}

/// A forked child has none of the network's descriptors and all of the program's, and its exit harms nothing.
pub fn forked_child(arguments: &Arguments) -> Result<()> {
    // The program gets the numbers that an earlier endpoint had.
    arguments.init()?.finalize()?;
    let sockets = UnixStream::pair()?;
    let events = [(); 8].map(|()| eventfd(0, EventfdFlags::empty()).unwrap());
    let numbers = [sockets.0.as_raw_fd(), sockets.1.as_raw_fd()].into_iter();
    let numbers = Vec::from_iter(numbers.chain(events.iter().map(AsRawFd::as_raw_fd)));
    let mut own = descriptors();
    own.retain(|number, _| numbers.contains(number));

    let world = arguments.init()?;
    exchange(&world)?;
    let child = fork(|| {
        let mut inherited = descriptors();
        inherited.retain(|&number, target| {
            number > 2 && (target.starts_with("socket:") || target.starts_with("anon_inode:"))
        });
        assert_eq!(inherited, own);
    });
    let mut status = -1;
    // SAFETY: the call only fills in the status.
    unsafe { libc::waitpid(child, &mut status, 0) };
    assert_eq!(status, 0);
    exchange(&world)?;
    done(&world)
}

/// Handlers and the environment stay, the new threads take no signal, and closed streams stay free of connections.
pub fn process_stays_as_it_was(arguments: &Arguments) -> Result<()> {
    let handlers = || {
        let handler = |signal| {
            // SAFETY: zeros are a valid action, which the call only fills in.
            unsafe {
                let mut action: libc::sigaction = mem::zeroed();
                libc::sigaction(signal, ptr::null(), &mut action);
                action.sa_sigaction
            }
        };
        Vec::from_iter((1..32).map(handler))
    };
    let (before, environment) = (handlers(), Vec::from_iter(std::env::vars_os()));
    let world = arguments.init()?;
    assert_eq!(handlers(), before);
    let changed = std::env::vars_os().filter(|variable| !environment.contains(variable));
    assert_eq!(changed.map(|(name, _)| name).next(), None);
    for thread in fs::read_dir("/proc/self/task")? {
        let thread = thread?;
        let status = fs::read_to_string(thread.path().join("status"))?;
        let mask = status.lines().find_map(|line| line.strip_prefix("SigBlk:")).unwrap();
        let blocks_term =
            u64::from_str_radix(mask.trim(), 16).unwrap() >> (libc::SIGTERM - 1) & 1 == 1;
        let is_main = thread.file_name() == *std::process::id().to_string();
        assert_eq!(blocks_term, !is_main, "{status}");
    }

    // SAFETY: nothing reads the input.
    first_contact(&world, || _ = unsafe { libc::close(0) })?;
    let input = descriptors().remove(&0).unwrap_or_default();
    assert!(!input.starts_with("socket:"), "descriptor 0 is {input}");
    done(&world)
}
