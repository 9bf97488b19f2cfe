//! PE 1 goes, in one of several ways, while the others are at one of several activities.
//!
//! Each survivor checks that its error names PE 1, prints `survivor N: ERROR`, and returns the error.

use crate::Arguments;
use isomem::{Compare, Error, ErrorKind, Result, Shared, World};
use isomem_reference::Kind;
use isomem_tests::{Trial, Way};
use rustix::process::{Signal, getpid, kill_process};
use std::thread;
use std::time::Duration;

const VICTIM: usize = 1;

/// Words of the region: one that counts the survivors who are ready, one that stays 0, and then any data.
const READY: usize = 0;
const NEVER: usize = 1;
const DATA: usize = 2;
const LEN: usize = 100_000;

type Fault = fn(&World) -> Result<()>;
type Activity = fn(&World, &Shared<u64>) -> Result<()>;

const FAULTS: &[(&str, Fault)] = &[
    ("kill", |_| {
        kill_process(getpid(), Signal::KILL).map_err(|errno| std::io::Error::from(errno).into())
    }),
    ("panic", |_| panic!("on purpose")),
    ("error", |_| Err(Error::new(ErrorKind::System, "on purpose"))),
    ("return", |_| Ok(())),
    ("exit-0", |world| world.exit(0)),
    ("exit-7", |world| world.exit(7)),
];

/// One round of each. The survivors repeat it until it fails.
const ACTIVITIES: &[(&str, Activity)] = &[
    ("puts", |world, region| {
        region.on(VICTIM).slice(DATA..).put(vec![1; LEN - DATA])?;
        (DATA..100).try_for_each(|index| region.at(VICTIM, index).put(2).map(drop))?;
        world.quiet().and_then(|()| look_up(region))
    }),
    ("gets", |_, region| {
        region.on(VICTIM).get_into(&mut vec![0; LEN])?;
        region.at(VICTIM, DATA).get().wait().and_then(|_| look_up(region))
    }),
    ("atomics", |_, region| {
        (DATA..100).try_for_each(|index| region.at(VICTIM, index).add(1).map(drop))?;
        region.at(VICTIM, DATA).fetch_add(1).wait().and_then(|_| look_up(region))
    }),
    ("wait", |_, region| region.mine().at(NEVER).until(Compare::Ne, 0).wait().map(drop)),
    ("await", |_, region| {
        let runtime = tokio::runtime::Builder::new_current_thread().build()?;
        runtime.block_on(region.mine().at(NEVER).until(Compare::Ne, 0)).map(drop)
    }),
    ("messages", |world, _| match world.pe() {
        0 => world.receive(None, None).map(drop),
        _ => world.send(VICTIM, 0, vec![0u64; LEN]),
    }),
    ("barrier", |world, _| world.barrier()),
    ("alloc", |world, _| world.alloc::<u64>(1).map(drop)),
    ("finalize", |world, _| world.clone().finalize()),
];

/// On the direct path, only a wait or a test shows a death.
fn look_up(region: &Shared<u64>) -> Result<()> {
    thread::yield_now();
    region.mine().at(NEVER).test(Compare::Ne, 0).map(drop)
}

/// A PE that returns still serves its memory, so only some activities notice. A wait does if there are 2 PEs.
fn plays() -> impl Iterator<Item = (String, Fault, Activity)> {
    FAULTS.iter().flat_map(|&(how, fault)| {
        let notices = move |what| how != "return" || ["wait", "barrier", "alloc"].contains(what);
        let activities = ACTIVITIES.iter().filter(move |(what, _)| notices(what));
        activities.map(move |&(what, activity)| (format!("{how}:{what}"), fault, activity))
    })
}

pub fn names() -> impl Iterator<Item = String> {
    plays().map(|(name, ..)| name).chain(collective_plays().map(|(name, ..)| name))
}

fn collective_plays() -> impl Iterator<Item = (String, Fault, Kind)> {
    let play = |&(how, fault)| Kind::ALL.map(|kind| (format!("{how}:{kind:?}"), fault, kind));
    FAULTS.iter().flat_map(play)
}

/// A kill strikes at any point of a collective. The other faults come between two.
fn play_collective(arguments: &Arguments, fault: Fault, kind: Kind) -> Result<()> {
    let world = arguments.init()?;
    let trial = Trial::new(&world, LEN / 10)?;
    let forms = [(LEN / 10, Way::Slices), (1, Way::Handle), (LEN / 10, Way::Regions)];
    let rounds = forms.into_iter().cycle().zip(0..);
    let mut outcomes = rounds.map(|((len, way), salt)| trial.run(kind, len, salt, way));
    if world.pe() == VICTIM {
        outcomes.by_ref().take(forms.len()).collect::<Result<()>>()?;
        if !arguments.name.starts_with("kill") {
            return fault(&world);
        }
        let world = world.clone();
        thread::spawn(move || {
            thread::sleep(Duration::from_micros(fastrand::u64(..20_000)));
            fault(&world)
        });
    }
    let error = outcomes.find_map(Result::err).unwrap();
    assert!(error.to_string().contains("PE 1"), "{error}");
    println!("survivor {}: {error}", world.pe());
    Err(error)
}

pub fn play(arguments: &Arguments) -> Result<()> {
    if let Some((_, fault, kind)) = collective_plays().find(|(name, ..)| *name == arguments.name) {
        return play_collective(arguments, fault, kind);
    }
    let (_, fault, activity) = plays().find(|(name, ..)| *name == arguments.name).unwrap();
    let world = arguments.init()?;
    let region = world.alloc::<u64>(LEN)?;
    // With no newline this stays in the buffer, until an orderly exit flushes it.
    print!("[buffered by {}]", world.pe());
    if world.pe() == VICTIM {
        region.mine().at(READY).until(Compare::Eq, world.size() as u64 - 1).wait()?;
        thread::sleep(Duration::from_millis(30));
        region.on(0).slice(DATA..).put_owned(vec![3; LEN - DATA]).detach();
        return fault(&world);
    }

    region.at(VICTIM, READY).add(1)?;
    let error = std::iter::repeat_with(|| activity(&world, &region)).find_map(Result::err).unwrap();
    assert!(error.to_string().contains("PE 1"), "{error}");
    if !arguments.name.starts_with("return") {
        assert_eq!((error.kind(), error.pe()), (ErrorKind::PeerFailed, Some(VICTIM)), "{error}");
        if !arguments.name.ends_with("finalize") {
            later_calls_fail(&world, &region);
        }
    }
    println!("survivor {}: {error}", world.pe());
    Err(error)
}

fn later_calls_fail(world: &World, region: &Shared<u64>) {
    let names_victim = |outcome: Result<()>| assert_eq!(outcome.unwrap_err().pe(), Some(VICTIM));
    if region.direct_ptr(VICTIM).is_none() {
        // An earlier op's error may be waiting.
        let _ = world.quiet();
        let word = region.at(VICTIM, DATA);
        names_victim(word.load().wait().map(drop));
        names_victim(word.add(1).and_then(|_| world.quiet()));
        word.fetch_add(1).detach();
        names_victim(world.quiet());
        // PE 2 goes too by now, and is not to be blamed.
        if world.pe() == 0 && world.size() == 3 {
            let mut loads = std::iter::repeat_with(|| region.at(2, DATA).load().wait().map(drop));
            names_victim(loads.find(Result::is_err).unwrap());
            thread::sleep(Duration::from_millis(100));
            names_victim(loads.find(Result::is_err).unwrap());
        }
    }
    names_victim(look_up(region));
}
