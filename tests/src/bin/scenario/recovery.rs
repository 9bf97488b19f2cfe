//! Jobs that lose PEs and go on. Each survivor that gets to the end prints `PE N of M is done`.

use crate::Arguments;
use crate::jobs::done;
use isomem::{Compare, ErrorKind, Result, Sum, Team, World};
use isomem_core::process::procfs;
use isomem_tests::refused;
use rustix::process::{Pid, Signal, getpid, kill_process};
use std::os::unix::fs::MetadataExt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{fs, thread};

fn die() -> ! {
    kill_process(getpid(), Signal::KILL).unwrap();
    unreachable!("SIGKILL cannot be caught")
}

/// `victim` dies once every other member has got here, and so has ended its last collective.
fn lose(team: &Team, victim: usize) -> Result<()> {
    if team.pe() != victim {
        team.send(victim, u64::MAX, [0u8])?;
        // The victim may die before it has acknowledged that.
        return team.quiet().or(Ok(()));
    }
    (1..team.size()).try_for_each(|_| team.receive(None, u64::MAX).map(drop))?;
    die()
}

#[track_caller]
fn names<T>(outcome: Result<T>, pe: usize) {
    let error = outcome.err().expect("an error");
    assert_eq!((error.kind(), error.pe()), (ErrorKind::PeerFailed, Some(pe)), "{error}");
}

fn members(team: &Team, world: &World) -> Vec<usize> {
    (0..team.size()).filter_map(|pe| team.translate(pe, world)).collect()
}

/// With no shrink, all that does not need PE 1 keeps working.
pub fn live_teams(arguments: &Arguments) -> Result<()> {
    let world = arguments.init()?;
    let (everyones, team) =
        (world.alloc::<u64>(1)?, world.split((world.pe() != 1).then_some(0), 0)?);
    let flags = team.as_ref().map(|team| team.alloc::<usize>(1)).transpose()?;
    let spare = world.split((world.pe() != 1).then_some(0), 0)?;
    lose(&world, 1)?;
    names(world.barrier(), 1);
    // The others drop this team because of the death, which PE 0's send is to name.
    if let Some(spare) = spare.filter(|_| world.pe() == 0) {
        names(spare.send(1, 0, vec![0u8; 1 << 20]), 1);
    }
    let (team, flags, context) = (team.unwrap(), flags.unwrap(), world.context());
    let (right, left) = ((team.pe() + 1) % 3, (team.pe() + 2) % 3);
    let [right_pe, left_pe] = [right, left].map(|pe| team.translate(pe, &world).unwrap());
    for round in 1..=30 {
        // A member that is late makes the others' waits look for failures, and the first outlast every grace.
        if team.pe() == round % 3 {
            thread::sleep(Duration::from_millis(if round < 3 { 600 } else { 2 }));
        }
        if round % 2 == 0 {
            assert_eq!(
                team.allreduce(vec![round; round * 1000], Sum)?,
                vec![3 * round; round * 1000]
            );
        }
        flags.at(right, 0).max(round)?;
        flags.mine().at(0).until(Compare::Ge, round).wait()?;
        world.send(right_pe, 0, [round])?;
        assert_eq!(world.receive(left_pe, 0)?.elements::<usize>()?, [round]);
        everyones.via(&context).at(right_pe, 0).add(1)?;
        context.quiet()?;
    }
    // One member's op on the dead PE fails the next allocation on all, and that member is not to blame.
    if everyones.direct_ptr(1).is_none() {
        (world.pe() == 2).then(|| everyones.at(1, 0).fetch_add(1).detach());
        names(team.alloc::<u8>(3), 1);
    }
    assert_eq!(team.unshare(team.alloc::<u8>(3)?)?[..], [0; 3]);
    assert_eq!(everyones.mine().at(0).load().wait()?, 30);
    if world.pe() != 3 {
        world.subset(0, 2, 2)?.barrier()?;
    }
    done(&world)?;
    world.finalize()
}

/// The first PE dies, and later the last one panics.
pub fn shrinks(arguments: &Arguments) -> Result<()> {
    let world = arguments.init()?;
    let (me, last, words) = (world.pe(), world.size() - 1, world.alloc::<usize>(3)?);
    words.mine().at(0).put(100 + me)?;
    assert!(world.agree(true)? && world.lost().is_empty());
    lose(&world, 0)?;
    names(words.mine().at(1).until(Compare::Ne, 0).wait(), 0);
    words.at(0, 2).fetch_add(1).detach();
    assert!(!world.agree(true)?);

    let team = world.shrink()?;
    assert_eq!((members(&team, &world), world.lost()), (Vec::from_iter(1..=last), vec![0]));
    let right = 1 + me % last;
    assert_eq!(words.at(right, 0).get().wait()?, 100 + right);
    thread::sleep(Duration::from_millis(20 * me as u64));
    words.at(right, 1).store(1)?;
    words.mine().at(1).until(Compare::Eq, 1).wait()?;
    assert_eq!(team.unshare(team.alloc::<u64>(2)?)?[..], [0; 2]);
    assert!(team.agree(true)?);

    assert!(me != last, "on purpose");
    names(words.mine().at(1).until(Compare::Eq, 2).wait(), last);
    names(team.barrier(), last);
    // The world may be shrunk again, and the two teams are independent.
    let (rest, again) = (team.shrink()?, world.shrink()?);
    assert_eq!((team.lost(), world.lost()), (vec![last - 1], vec![0, last]));
    for team in [rest, again] {
        assert_eq!(members(&team, &world), Vec::from_iter(1..last));
        assert_eq!(team.allreduce(me, Sum)?, (1..last).sum());
    }
    // A survivor that leaves early still serves its memory.
    thread::sleep(Duration::from_millis(if me == 1 { 200 } else { 0 }));
    assert_eq!(words.at(2, 0).get().wait()?, 102);
    done(&world)?;
    world.finalize()
}

/// PE 1 fails, and then takes longer to exit than the others take to finish.
pub fn slow_loser(arguments: &Arguments) -> Result<()> {
    static IS_SLOW: AtomicBool = AtomicBool::new(false);
    extern "C" fn linger() {
        if IS_SLOW.load(Ordering::Relaxed) {
            thread::sleep(Duration::from_secs(2));
        }
    }
    // SAFETY: the handler is a plain function. It runs after the library's, which is added later.
    unsafe { libc::atexit(linger) };
    let world = arguments.init()?;
    IS_SLOW.store(world.pe() == 1, Ordering::Relaxed);
    // Every PE is past its start after this.
    assert!(world.agree(true)?);
    assert!(world.pe() != 1, "on purpose");
    names(world.barrier(), 1);
    world.shrink()?;
    done(&world)
}

/// Each PE waits for a message from the one before, or for it to receive. Only PE 1 needs the PE that dies.
pub fn chain(arguments: &Arguments) -> Result<()> {
    let world = arguments.init()?;
    let (me, pair) = (world.pe(), world.split([1, 4].contains(&world.pe()).then_some(0), 0)?);
    lose(&world, 0)?;
    match me {
        1 => {
            names(world.receive(0, 0), 0);
            world.send(2, 0, [7u8])?;
            pair.as_ref().unwrap().revoke();
        }
        2 => {
            assert_eq!(world.receive(1, 0)?.bytes, [7]);
            refused(world.receive(1, 0), ErrorKind::Poisoned, &["PE 1 is recovering"]);
        }
        3 => {
            _ = refused(
                world.send(2, 0, vec![0u8; 1 << 20]),
                ErrorKind::Poisoned,
                &["PE 2 is recovering"],
            )
        }
        _ => {
            let pair = pair.as_ref().unwrap();
            refused(pair.receive(None, None), ErrorKind::Poisoned, &["PE 1", "revoked"]);
            refused(pair.barrier(), ErrorKind::Poisoned, &["PE 1"]);
        }
    }
    let team = world.shrink()?;
    if me % 2 == 0 {
        names(world.subset(4, -2, 3), 0);
    }
    // Messages on the old team go on, from anyone too.
    if me == 1 {
        (2..5).try_for_each(|_| world.receive(None, 5).map(drop))?;
    } else {
        thread::sleep(Duration::from_millis(20));
        world.send(1, 5, vec![0u8; 1 << 20])?;
    }
    assert_eq!(team.allreduce(1, Sum)?, 4);
    done(&world)
}

/// Nobody dies.
pub fn agreements(arguments: &Arguments) -> Result<()> {
    let world = arguments.init()?;
    let me = world.pe();
    assert!(world.agree(true)? && !world.agree(me != 1)?);
    // PE 2 leaves its step before a collective.
    assert!(!world.agree(me != 2 && world.allreduce(1, Sum).is_ok())?);
    // A shrink counts as a failure for those that only ask.
    assert!(me == 0 || !world.agree(true)?);
    let same = world.shrink()?;
    assert_eq!((same.allreduce(1, Sum)?, world.allreduce(1, Sum)?), (3, 3));

    // The members' lowest free pads differ by now. PE 0 comes late, and the first calls of the others time out.
    let _pair = (me > 0).then(|| world.subset(1, 1, 2)).transpose()?;
    let impatient = same.with_timeout(Duration::from_millis(20));
    if me == 0 {
        (1..3).try_for_each(|_| world.receive(None, 0).map(drop))?;
    } else {
        let mut calls = std::iter::repeat_with(|| impatient.shrink().unwrap_err().kind());
        assert!(calls.by_ref().take(2).all(|kind| kind == ErrorKind::Timeout));
        refused(same.agree(true), ErrorKind::InvalidArgument, &["must be called again"]);
        world.send(0, 0, [0u8])?;
    }
    assert_eq!(same.shrink()?.allreduce(me, Sum)?, 3);
    done(&world)
}

/// The bytes in this PE's file of shared memory.
fn committed() -> Result<u64> {
    let (file, _) =
        procfs::descriptors("self").find(|(_, name)| name.starts_with("/memfd:isomem ")).unwrap();
    Ok(512 * fs::metadata(format!("/proc/self/fd/{file}"))?.blocks())
}

/// All but two PEs die, one by one. Each team splits, and deals the same amount of data out anew.
pub fn many_losses(arguments: &Arguments) -> Result<()> {
    const WORDS: usize = 1 << 20;
    let world = arguments.init()?;
    let (mut team, mut addresses) = (Team::clone(&world), Vec::new());
    while team.size() > 2 {
        let (data, sums) = (team.alloc::<u8>(8 * WORDS / team.size())?, team.alloc::<u64>(1000)?);
        data.mine().put(vec![1; data.len()])?;
        let half = team.split(Some(team.pe() as u64 % 2), 0)?.unwrap();
        half.alloc::<u8>(64 << 10)?.mine().put(vec![1; 64 << 10])?;
        addresses.push(sums.as_ptr().addr());
        lose(&team, team.size() % 3)?;
        // The failure quarantines the region.
        assert!(team.allreduce(sums.view(), Sum).is_err());
        let survivors = team.shrink()?;
        assert_eq!(survivors.size(), team.size() - 1);
        team = survivors;
    }
    team.barrier()?;
    let (spread, bytes) =
        (addresses.iter().max().unwrap() - addresses.iter().min().unwrap(), committed()?);
    assert!(spread <= 16 * WORDS, "the regions are spread over {spread} bytes");
    // What stays of a dead PE is its status page and its rings.
    assert!(bytes < (1 << 20) + (128 << 10) * world.size() as u64, "{bytes} bytes are committed");
    done(&world)
}

/// PE 0 stops until the others have gone on without it, and then tries to write their memory and to go on itself.
pub fn sleeper(arguments: &Arguments) -> Result<()> {
    let world = arguments.init()?;
    let words = world.alloc::<u64>(1)?;
    let id = world.broadcast([getpid().as_raw_pid()], 0)?[0];
    if world.pe() == 0 {
        (1..world.size()).try_for_each(|_| world.receive(None, 0).map(drop))?;
        kill_process(getpid(), Signal::STOP).unwrap();
        let _ = words.at_all(0).put(1).and_then(|_| world.quiet());
        refused(world.shrink(), ErrorKind::PeerFailed, &["no majority"]);
        println!("the sleeper stays out");
        return Ok(());
    }
    world.send(0, 0, [0u8])?;
    names(world.barrier(), 0);
    let team = world.shrink()?;
    let sleeper = Pid::from_raw(id).unwrap();
    if team.pe() == 0 {
        kill_process(sleeper, Signal::CONT).unwrap();
    }
    if team.pe() == 1 {
        // Its exit must not give the sleeper half of what is left.
        done(&world)?;
        die();
    }
    while procfs::stat_field(id as u32, 3).is_some_and(|state: char| state != 'Z') {
        thread::sleep(Duration::from_millis(20));
    }
    assert_eq!(words.mine().at(0).load().wait()?, 0);
    done(&world)
}

/// PE 2 leaves in good order, and PE 0 waits for a message from PE 1, which shrinks.
pub fn leaver(arguments: &Arguments) -> Result<()> {
    let world = arguments.init()?;
    let team = world.split(Some(0), 0)?.unwrap();
    match world.pe() {
        0 => _ = refused(team.receive(1, 0), ErrorKind::Poisoned, &["PE 1 is recovering"]),
        1 => _ = refused(team.receive(2, 0), ErrorKind::PeerLeft, &["PE 2"]),
        _ => return done(&world),
    }
    assert_eq!((team.shrink()?.size(), team.lost()), (2, vec![2]));
    done(&world)
}

/// After a death elsewhere, the members of a live team wait for each other.
pub fn deadlock_after_a_loss(arguments: &Arguments) -> Result<()> {
    let world = arguments.init()?;
    let pair = world.split((world.pe() < 2).then_some(0), 0)?;
    lose(&world, 2)?;
    let pair = pair.unwrap();
    refused(pair.receive(1 - world.pe(), 0), ErrorKind::Deadlock, &[]);
    pair.barrier()?;
    done(&world)
}
