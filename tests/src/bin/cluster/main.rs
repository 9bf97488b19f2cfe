//! The PE of the cases that `cargo xtask test-cluster` judges from outside. Each line it prints
//! begins with `PE N: `.

mod recovery;
mod startup;

use std::process::{Command, ExitCode, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, hint, io, thread};

use isomem::{Compare, Result, Shared, Sum, World};
use rustix::process::{DumpableBehavior, set_dumpable_behavior};

const WORDS: usize = 16 << 10;

fn main() -> Result<ExitCode> {
    let args: Vec<String> = env::args().skip(1).collect();
    match args.first().map(String::as_str) {
        Some("launcher-alone") => return startup::launcher_alone().map(|()| ExitCode::SUCCESS),
        Some("count-gets") => return startup::count_gets().map(|()| ExitCode::SUCCESS),
        Some("footprint") => return startup::footprint().map(|()| ExitCode::SUCCESS),
        Some("undumpable-layout") => {
            set_dumpable_behavior(DumpableBehavior::NotDumpable).expect("a process may")
        }
        _ => {}
    }
    let world = isomem::init()?;
    match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["size"] => return Ok(ExitCode::from(world.size() as u8)),
        ["layout" | "undumpable-layout"] => layout(&world)?,
        ["restarts"] => restarts(world)?,
        ["spawns"] => spawns(&world),
        ["leaves-daemon", folder] => leaves_daemon(&world, folder)?,
        ["traffic"] => traffic(&world)?,
        ["computes", seconds] => computes(&world, seconds.parse().expect("a number of seconds"))?,
        ["slow-target"] => slow_target(&world)?,
        ["exits", status] => exits(&world, status.parse().expect("a status"), false)?,
        ["exits-past-busy", status] => exits(&world, status.parse().expect("a status"), true)?,
        ["until-failure"] => until_failure(&world, false)?,
        ["until-killed"] => until_failure(&world, true)?,
        ["recovers"] => recovery::recovers(&world, false)?,
        ["recovers-from-a-stop"] => recovery::recovers(&world, true)?,
        _ => panic!("there is no case {args:?}"),
    }
    Ok(ExitCode::SUCCESS)
}

fn say(world: &World, what: impl std::fmt::Display) {
    println!("PE {}: {what}", world.pe());
}

fn layout(world: &World) -> Result<()> {
    let word = world.alloc::<u64>(1)?;
    let mapped = (0..world.size()).filter(|&pe| word.direct_ptr(pe).is_some()).count();
    let machine = world.split_by_machine()?;
    assert_eq!(mapped, machine.size(), "PEs on one machine share memory");
    let first = machine.translate(0, world).expect("a member of the world");
    say(world, format_args!("one of {} on the machine of {first}", world.size()));
    Ok(())
}

fn restarts(mut world: World) -> Result<()> {
    for _ in 0..5 {
        round(&world, &world.alloc(WORDS + 1)?, 1)?;
        world.finalize()?;
        world = isomem::init()?;
    }
    say(&world, "done");
    Ok(())
}

fn spawns(world: &World) {
    let child = Command::new(env::current_exe().expect("a file")).arg("size").status();
    assert_eq!(child.expect("a child").code(), Some(1), "a PE's child runs alone");
    // As `system("prog &")` does, but the shell has surely exited by the time the program starts.
    let script =
        r#"(while kill -0 $$; do sleep 0.01; done; "$0" size 2>&1; echo $?) 2>/dev/null &"#;
    let mut shell = in_shell(script).stdout(Stdio::piped()).spawn().expect("a shell");
    shell.wait().expect("the shell exits");
    let said = io::read_to_string(shell.stdout.take().expect("piped")).expect("text");
    assert_eq!(said, "1\n", "an orphan of a PE runs alone");
    say(world, "done");
}

/// Leaves a process that runs this program after the PE has exited, and writes the size of that
/// program's job to `FOLDER/PE`.
fn leaves_daemon(world: &World, folder: &str) -> Result<()> {
    // Hydra leaves the PE a zombie until the daemon has closed the pipes that it inherited.
    let later = r#"while grep -qs "^State:.[^Z]" /proc/$1/status; do sleep 0.1; done
        echo "$("$0" size 2>&1; echo $?)" >"$2""#;
    // The output ends when the daemon has left this PE's process group, which a launcher may kill.
    let script = format!(r#"setsid --fork sh -c 'exec >/dev/null 2>&1; {later}' "$0" $PPID "$1""#);
    assert!(in_shell(&script).arg(format!("{folder}/{}", world.pe())).output()?.status.success());
    say(world, "done");
    Ok(())
}

/// A shell that runs `script` with this program as `$0`.
fn in_shell(script: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", script]).arg(env::current_exe().expect("a file"));
    shell
}

/// Small ops to everyone, a large put and a large get, all checked. Rounds count from 1.
fn round(world: &World, region: &Shared<u64>, round: u64) -> Result<()> {
    let (me, size) = (world.pe(), world.size());
    let pattern = |pe: usize| (0..WORDS as u64).map(|i| i * round + pe as u64).collect::<Vec<_>>();
    // Half way round is another machine, if there is one.
    let far = (me + size / 2) % size;
    for index in 0..100 * size {
        region.at(index % size, WORDS).add(1)?;
    }
    region.on(far).slice(..WORDS).put(&pattern(far)[..])?;
    world.barrier()?;
    assert!(region.on(far).slice(..WORDS).get().wait()? == pattern(far), "round {round}");
    let mut total = [region.at(me, WORDS).load().wait()?];
    world.allreduce(&mut total, Sum)?;
    assert_eq!(total[0], 100 * round * (size * size) as u64);
    Ok(())
}

fn traffic(world: &World) -> Result<()> {
    let region = world.alloc(WORDS + 1)?;
    (1..=10).try_for_each(|number| round(world, &region, number))?;
    say(world, "done");
    Ok(())
}

/// The last PE stays out of the library for `seconds`, and until the others' ops on it have ended.
fn computes(world: &World, seconds: u64) -> Result<()> {
    let (me, target) = (world.pe(), world.size() - 1);
    let words = world.alloc::<u64>(world.size())?;
    if me == target {
        let end = Instant::now() + Duration::from_secs(seconds);
        // SAFETY: the word is in our own part of a live region, and is only reached atomically.
        let finished =
            unsafe { std::sync::atomic::AtomicU64::from_ptr(words.as_ptr().add(target)) };
        while Instant::now() < end
            || finished.load(std::sync::atomic::Ordering::Acquire) < target as u64
        {
            hint::spin_loop();
        }
    } else {
        words.at(target, me).put(40)?.wait()?;
        world.quiet()?;
        assert_eq!(words.at(target, me).fetch_add(2).wait()?, 40);
        assert_eq!(words.at(target, me).get().wait()?, 42);
        words.at(target, target).add(1)?;
    }
    world.barrier()?;
    say(world, "done");
    Ok(())
}

/// PE 0 aims 10^8 adds at the last PE, which is stopped for half of the time. Nobody's memory grows.
fn slow_target(world: &World) -> Result<()> {
    const OPS: u64 = 100_000_000;
    /// Room for the packets in flight. The ops themselves come to 3 GiB.
    const SLACK_KIB: u64 = 8 << 10;
    let (me, target) = (world.pe(), world.size() - 1);
    let count = world.alloc::<u64>(1)?;
    let before = peak_resident_kib()?;
    if me == 0 {
        (0..OPS).try_for_each(|_| count.at(target, 0).add(1).map(drop))?;
    }
    while me == target && !count.at(me, 0).test(Compare::Eq, OPS)? {
        let stall = "kill -STOP $PPID; sleep 0.2; kill -CONT $PPID; sleep 0.2";
        assert!(Command::new("sh").args(["-c", stall]).status()?.success());
    }
    world.barrier()?;
    // The kernel's count is approximate, so the peak may even fall a little.
    let grown = peak_resident_kib()?.saturating_sub(before);
    assert!(grown < SLACK_KIB, "the memory of PE {me} grew by {grown} KiB");
    say(world, format_args!("done, having grown by {grown} KiB"));
    Ok(())
}

fn peak_resident_kib() -> Result<u64> {
    let status = fs::read_to_string("/proc/self/status")?;
    let figure = status.split_whitespace().skip_while(|&word| word != "VmHWM:").nth(1);
    Ok(figure.and_then(|figure| figure.parse().ok()).expect("Linux gives the peak"))
}

/// The last PE ends the job. The others wait in a barrier, but for PE 0 if it is `busy`.
fn exits(world: &World, status: i32, busy: bool) -> Result<()> {
    // Without a newline it stays in the buffer, until the exit flushes it.
    print!("PE {}: flushed;", world.pe());
    world.barrier()?;
    if busy && world.pe() == 0 {
        thread::sleep(Duration::from_secs(600));
    }
    interrupt_often();
    if world.pe() == world.size() - 1 {
        world.exit(status);
    }
    world.barrier()?;
    panic!("the barrier ended without the last PE");
}

/// Interrupts this process's system calls every 10 ms, as a profiler's timer does.
fn interrupt_often() {
    extern "C" fn ignore(_: libc::c_int) {}
    let period = libc::timeval { tv_sec: 0, tv_usec: 10_000 };
    let timer = libc::itimerval { it_interval: period, it_value: period };
    // SAFETY: zeros are an action without SA_RESTART, and the handler does nothing.
    unsafe {
        let sa_sigaction = ignore as *const () as libc::sighandler_t;
        let action = libc::sigaction { sa_sigaction, ..std::mem::zeroed() };
        libc::sigaction(libc::SIGALRM, &action, std::ptr::null_mut());
        libc::syscall(libc::SYS_setitimer, libc::ITIMER_REAL, &timer, 0usize);
    }
}

/// Runs traffic until it fails. With `kill`, the last PE kills itself in the midst of it.
fn until_failure(world: &World, kill: bool) -> Result<()> {
    let region = world.alloc(WORDS + 1)?;
    round(world, &region, 1)?;
    say(world, "running");
    let outcome = (2..).try_for_each(|number| {
        if kill && number == 4 && world.pe() == world.size() - 1 {
            region.at(0, WORDS).add(0)?;
            rustix::process::kill_process(rustix::process::getpid(), rustix::process::Signal::KILL)
                .expect("a process may kill itself");
        }
        round(world, &region, number)
    });
    let error = outcome.expect_err("only an error ends the loop");
    let named = error.pe().map_or("nobody".into(), |pe| pe.to_string());
    say(world, format_args!("{:?} {named} {error}", error.kind()));
    // Staying on keeps this PE's exit from being what the others notice.
    thread::sleep(Duration::from_secs(600));
    Ok(())
}
