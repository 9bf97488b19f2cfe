//! Worlds that the caller owns, beside the process's own job.

use crate::Arguments;
use crate::jobs::{assert_no_growth, done, exchange};
use isomem::{AllGather, Alone, ErrorKind, Result, Setup, Sum, Team, World};
use isomem_tests::refused;
use std::time::Duration;
use std::{env, thread};

/// `setup` with the job's kind of transport.
fn on_same_transport(setup: Setup) -> Setup {
    let given = |setup: Setup, name| setup.setting(name, env::var_os(name).unwrap_or_default());
    ["ISOMEM_TRANSPORT", "ISOMEM_PROVIDER"].into_iter().fold(setup, given)
}

/// A new world of the members of `team`.
fn connect(setup: Setup, team: &Team) -> Result<World> {
    let all_gather = |mine: &[u8], all: &mut [u8]| team.all_gather(mine, all).map(drop);
    on_same_transport(setup).connect(AllGather::new(team.pe(), team.size(), all_gather))
}

/// Two worlds run at once, from two threads. PE 1 then fails in one, and all go on in the other.
pub fn side_by_side(arguments: &Arguments) -> Result<()> {
    let own = arguments.init()?;
    let (failing, lasting) = (connect(Setup::new(), &own)?, connect(Setup::new(), &own)?);
    let sums = |world: &World, each: usize| {
        (0..200).try_for_each(|round| {
            assert_eq!(world.allreduce([each + round], Sum)?, [(each + round) * world.size()]);
            if round % 50 == 0 { exchange(world) } else { Ok(()) }
        })
    };
    thread::scope(|scope| {
        let other = scope.spawn(|| sums(&failing, 1000));
        sums(&lasting, 1).and(other.join().unwrap())
    })?;

    if own.pe() == 1 {
        drop(failing);
    } else {
        let error = failing.barrier().unwrap_err();
        assert!(error.pe() == Some(1) && error.to_string().contains("PE 1"), "{error}");
        assert!(failing.finalize().is_err());
    }
    sums(&lasting, 2)?;
    lasting.finalize()?;
    exchange(&own)?;
    done(&own)
}

/// PE 1 ends a world that the others own. That is an error for them, and their processes go on.
pub fn exit_of_a_peer(arguments: &Arguments) -> Result<()> {
    let world =
        on_same_transport(Setup::new()).connect(arguments.meeting.as_ref().unwrap().bootstrap())?;
    world.barrier()?;
    if world.pe() == 1 {
        thread::sleep(Duration::from_millis(100));
        world.exit(7);
    }
    refused(world.barrier(), ErrorKind::PeerFailed, &["PE 1 ended the job"]);
    done(&world)
}

/// The test sets `ISOMEM_TIMEOUT` to 50 s, and `ISOMEM_STATS`. Neither reaches a world that the caller owns.
pub fn settings_in_code(arguments: &Arguments) -> Result<()> {
    let own = arguments.init()?;
    refused(Setup::new().init_with(Alone), ErrorKind::InvalidArgument, &["joined its job already"]);
    refused(
        Setup::new().setting("ISOMEM_TIMEOUTS", "1").connect(Alone),
        ErrorKind::Setting,
        &["no setting"],
    );
    let odd = Setup::new().setting("ISOMEM_WARN_AFTER", if own.pe() == 1 { "soon" } else { "1" });
    refused(connect(odd, &own), ErrorKind::Setting, &["ISOMEM_WARN_AFTER is \"soon\""]);

    let alone = Setup::new().timeout(Duration::from_millis(200)).connect(Alone)?;
    let word = alone.alloc::<u64>(1)?;
    // A thread that could end the wait keeps it from being a deadlock.
    let (_sender, never) = std::sync::mpsc::channel::<()>();
    thread::spawn(move || never.recv());
    let error = refused(
        word.mine().at(0).until(isomem::Compare::Eq, 1).wait(),
        ErrorKind::Timeout,
        &["stalled for"],
    );
    assert!(!error.to_string().contains("for 50 s"), "{error}");
    alone.finalize()?;

    // Many at once, and one that is left to the exit.
    let many = (0..40).map(|_| Setup::new().connect(Alone)).collect::<Result<Vec<World>>>()?;
    many.iter().try_for_each(exchange)?;
    std::mem::forget(connect(Setup::new(), &own)?);
    done(&own)
}

pub fn cycles(arguments: &Arguments) -> Result<()> {
    let own = arguments.init()?;
    assert_no_growth(arguments.cycles, || {
        connect(Setup::new(), &own).and_then(|world| exchange(&world).and(world.finalize()))
    })?;
    done(&own)
}
