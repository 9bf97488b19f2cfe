//! Traffic on a team that is shrunk after each failure.

use crate::say;
use isomem::{Result, Sum, Team, World};
use rustix::process::{Signal, getpid, kill_process};
use std::thread;
use std::time::Duration;

/// Says `running as ID`, and after each shrink who is left. With `stops`, the last PE stops itself, and writes to all if it wakes.
pub fn recovers(world: &World, stops: bool) -> Result<()> {
    let (words, mut team) = (world.alloc::<usize>(2)?, Team::clone(world));
    words.mine().at(0).put(world.pe())?;
    world.barrier()?;
    say(world, format_args!("running as {}", std::process::id()));
    if stops && world.pe() == world.size() - 1 {
        kill_process(getpid(), Signal::STOP).expect("a process may stop itself");
        say(world, "awake");
        words.at_all(1).put(1)?;
    }
    let mut is_new = false;
    loop {
        let members = Vec::from_iter((0..team.size()).filter_map(|pe| team.translate(pe, world)));
        let round = || {
            let far = members[(team.pe() + team.size() / 2) % team.size()];
            assert_eq!(words.on(far).get().wait()?, [far, 0]);
            team.alloc::<u8>(1 << 17)?.on(0).put(vec![1; 1 << 17])?.wait()?;
            team.allreduce(1, Sum).map(|count| assert_eq!(count, team.size()))
        };
        let recover = || (!team.agree(round().is_ok())?).then(|| team.shrink()).transpose();
        match recover() {
            Ok(Some(survivors)) => (team, is_new) = (survivors, true),
            Ok(None) if std::mem::take(&mut is_new) => {
                say(world, format_args!("goes on with {members:?}"))
            }
            Ok(None) => thread::sleep(Duration::from_millis(5)),
            Err(error) => {
                say(world, format_args!("stays out: {error}"));
                // Its exit would prove its death to the others.
                thread::sleep(Duration::from_secs(600));
                return Err(error);
            }
        }
    }
}
