//! Jobs that stall, deadlock, or only seem to. A PE whose wait fails prints `PE N: KIND CULPRIT` and the error.

use crate::Arguments;
use crate::jobs::done;
use isomem::proxy::device::{Client, Team};
use isomem::proxy::{DeviceMemory, HostBoard, RingSetup};
use isomem::{Compare, Result, Shared, Sum, World};
use rustix::process::{Pid, Signal, getpid, kill_process};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;
use std::{io, thread};

/// Several times what it takes to find a deadlock.
const A_WHILE: Duration = Duration::from_millis(1200);

pub fn tell<T>(world: &World, outcome: Result<T>) {
    match outcome {
        Ok(_) => println!("PE {}: went on", world.pe()),
        Err(error) => println!(
            "PE {}: {:?} {:?} {:?}",
            world.pe(),
            error.kind(),
            error.pe(),
            error.to_string()
        ),
    }
}

/// PE 0 stays out of the library until its input ends, while the others run `wait`.
fn without_pe_0(
    arguments: &Arguments,
    wait: impl Fn(&World, &Shared<i32>) -> Result<()>,
) -> Result<()> {
    let world = arguments.init()?;
    let words = world.alloc::<i32>(4)?; // the region
    world.barrier()?; // the last barrier of all
    if world.pe() == 0 {
        io::read_to_string(io::stdin())?;
        words.at_all(3).store(-7)?;
    }
    tell(&world, wait(&world, &words));
    Ok(())
}

pub fn late(arguments: &Arguments) -> Result<()> {
    without_pe_0(arguments, |world, _| world.barrier()) // the stalled barrier
}

pub fn late_for_handles(arguments: &Arguments) -> Result<()> {
    without_pe_0(arguments, |world, _| {
        let sum = world.nonblocking().allreduce([1], Sum); // the stalled handle
        let runtime = tokio::runtime::Builder::new_current_thread().build()?;
        if world.pe() == 1 { sum.wait() } else { runtime.block_on(sum) }.map(drop)
    })
}

pub fn late_for_rings(arguments: &Arguments) -> Result<()> {
    without_pe_0(arguments, |world, _| {
        let ring = RingSetup::new(DeviceMemory::anonymous(64 << 10)?, 16).attach(world)?;
        Ok(Client::new(ring.words(), HostBoard::new(&ring))?.run(Team::WORLD.barrier())?)
    })
}

pub fn no_signal(arguments: &Arguments) -> Result<()> {
    without_pe_0(arguments, |_, words| words.mine().at(3).until(Compare::Le, -7).wait().map(drop)) // the stalled wait
}

/// PE 0 is the one that stops, since it is also the first that the others ask.
pub fn stopped(arguments: &Arguments) -> Result<()> {
    let world = arguments.init()?;
    let [process] = world.broadcast([getpid().as_raw_nonzero().get()], 0)?;
    let others = world.split_strided(1, 1, world.size() - 1)?;
    let Some(others) = others else {
        // Its last messages must have left.
        thread::sleep(Duration::from_millis(200));
        return Ok(kill_process(getpid(), Signal::STOP).map_err(io::Error::from)?);
    };
    tell(&world, world.barrier());
    others.sync()?;
    if others.pe() == 0 {
        kill_process(Pid::from_raw(process).unwrap(), Signal::CONT).map_err(io::Error::from)?;
    }
    Ok(())
}

/// Each PE is in a barrier with the next, on a team of the two.
pub fn cycle_of_teams(arguments: &Arguments) -> Result<()> {
    let world = arguments.init()?;
    let pair = |first: usize| {
        world.split([first, (first + 1) % world.size()].contains(&world.pe()).then_some(0), 0)
    };
    let pairs = (0..world.size()).map(pair).collect::<Result<Vec<_>>>()?;
    tell(&world, pairs[world.pe()].as_ref().unwrap().barrier());
    // The job goes on.
    world.barrier()?;
    done(&world)
}

/// PE 1 waits for a word that PE 0 would write after the barrier.
fn word_behind_a_barrier(world: World) -> Result<()> {
    let word = world.alloc::<u64>(1)?;
    match world.pe() {
        1 => tell(&world, word.mine().at(0).until(Compare::Eq, 1).wait()),
        2 => tell(&world, world.nonblocking().barrier().wait()),
        _ => tell(&world, world.barrier().and_then(|()| word.at(1, 0).store(1))),
    }
    Ok(())
}

pub fn deadlock(arguments: &Arguments) -> Result<()> {
    word_behind_a_barrier(arguments.init()?)
}

pub fn deadlock_of_threads(arguments: &Arguments) -> Result<()> {
    arguments.unruly.setup().threads(3, word_behind_a_barrier).map(drop)
}

/// Every PE's main thread is blocked in the library, and each time something else ends the wait.
pub fn no_deadlock(arguments: &Arguments) -> Result<()> {
    static WORD: OnceLock<&AtomicU64> = OnceLock::new();
    extern "C" fn ring(_: i32) {
        WORD.get().inspect(|word| word.store(3, Ordering::Release));
    }

    let world = arguments.init()?;
    let region = world.alloc::<u64>(1)?;
    let until = |value: u64| region.mine().at(0).until(Compare::Eq, value);
    let on_pe_1 = |wait: &dyn Fn() -> Result<u64>| {
        if world.pe() == 1 { wait() } else { Ok(0) }.and_then(|_| world.barrier())
    };
    // SAFETY: the word is aligned, is only accessed atomically, and is not used after the last wait on it.
    let word = *WORD.get_or_init(|| unsafe { AtomicU64::from_ptr(region.as_ptr()) });

    on_pe_1(&|| {
        thread::spawn(|| (thread::sleep(A_WHILE), word.store(1, Ordering::Release)));
        until(1).wait()
    })?;
    on_pe_1(&|| {
        until(99)
            .wait_timeout(A_WHILE)
            .or_else(|error| (error.kind() == isomem::ErrorKind::Timeout).then_some(0).ok_or(error))
    })?;
    // A thread inherits the name of the one that starts it, which may be the library's, running a waker or an operator.
    on_pe_1(&|| {
        let named = thread::Builder::new().name("isomem:progress".into());
        named.spawn(|| (thread::sleep(A_WHILE), word.store(4, Ordering::Release)))?;
        until(4).wait()
    })?;
    // SAFETY: the child only sleeps, stores and exits. Unlike `fork`, the system call leaves it the PE's memory.
    on_pe_1(&|| unsafe {
        if libc::syscall(libc::SYS_clone, libc::SIGCHLD, 0, 0, 0, 0) == 0 {
            libc::usleep(A_WHILE.as_micros() as u32);
            word.store(2, Ordering::Release);
            libc::_exit(0);
        }
        until(2).wait().inspect(|_| _ = libc::wait(std::ptr::null_mut()))
    })?;
    // An operator runs inside the library.
    let once = std::sync::Once::new();
    let slow_sum = |a: u64, b: u64| {
        (once.call_once(|| thread::sleep(A_WHILE * u32::from(world.pe() == 1))), a + b).1
    };
    world.allreduce(vec![1; 100_000], slow_sum)?;
    for signal in [libc::SIGALRM, libc::SIGINT, libc::SIGABRT] {
        // SAFETY: zeros are valid for the structures, and the handler only stores.
        on_pe_1(&|| unsafe {
            word.store(0, Ordering::Release);
            let (mut event, mut timer, mut time): (libc::sigevent, _, libc::itimerspec) =
                std::mem::zeroed();
            (event.sigev_notify, event.sigev_signo) = (libc::SIGEV_SIGNAL, signal);
            time.it_value.tv_sec = 1;
            let previous = libc::signal(signal, ring as *const () as usize);
            assert_eq!(libc::timer_create(libc::CLOCK_MONOTONIC, &mut event, &mut timer), 0);
            libc::timer_settime(timer, 0, &time, std::ptr::null_mut());
            until(3).wait().inspect(|_| _ = libc::signal(signal, previous))
        })?;
    }
    done(&world)
}

/// A token goes round slowly, so that at any moment all PEs but one are blocked, and have been for long.
pub fn slow_ring(arguments: &Arguments) -> Result<()> {
    let world = arguments.init()?;
    let token = world.alloc::<usize>(1)?;
    for lap in 1..=8 {
        token.mine().at(0).until(Compare::Eq, lap - usize::from(world.pe() == 0)).wait()?;
        thread::sleep(Duration::from_millis(15 * lap as u64));
        token.at((world.pe() + 1) % world.size(), 0).add(1)?;
    }
    world.barrier()?;
    done(&world)
}
