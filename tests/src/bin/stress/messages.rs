//! Messages from every member to random others, received in every way. Each member can work out what is due to it.

use crate::program::length;
use fastrand::Rng;
use isomem::{ErrorKind, Result, Team};
use isomem_collections::Mailbox;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

/// The receiver, the tag and the bytes of each message that `sender` sends.
fn plan(seed: u64, sender: usize, size: usize) -> Vec<(usize, u64, Vec<u8>)> {
    let random = &mut Rng::with_seed(seed.wrapping_add(sender as u64));
    let longest = length(random, 1 << 20);
    let count = length(random, 1 << 9).min((2 << 20) / (longest + 1));
    let message = |_| {
        let mut bytes = vec![0; random.usize(..=longest)];
        random.fill(&mut bytes);
        (random.usize(..size), random.u64(..2), bytes)
    };
    (0..count).map(message).collect()
}

pub fn run(team: &Team, random: &mut Rng) -> Result<()> {
    let (seed, me, size) = (random.u64(..), team.pe(), team.size());
    let plans = Vec::from_iter((0..size).map(|sender| plan(seed, sender, size)));
    let due = |from: usize| plans[from].iter().filter(move |message| message.0 == me);
    if random.u8(..3) == 0 {
        let mut due = Vec::from_iter((0..size).map(due));
        Mailbox::new(team)?.run(
            |out| plans[me].iter().try_for_each(|(to, _, bytes)| out.send(*to, bytes.clone())),
            |_, from, bytes: Vec<u8>| {
                assert!(
                    due[from].next().is_some_and(|it| it.2 == bytes),
                    "a mailbox has delivered another message"
                );
                Ok(())
            },
        )?;
        assert!(due.into_iter().flatten().next().is_none(), "a mailbox has lost a message");
        return Ok(());
    }

    // One thread receives each tag, while a third sends.
    let receive = |tag: u64| {
        let random = &mut Rng::with_seed(seed ^ tag);
        let mut due = Vec::from_iter((0..size).map(|from| due(from).filter(move |it| it.1 == tag)));
        for _ in 0..due.iter().cloned().flatten().count() {
            let (from, bytes) = match random.u8(..3) {
                0 => team.receive(None, tag).map(|it| (it.from, it.bytes))?,
                1 => team.nonblocking().receive(None, tag).wait().map(|it| (it.from, it.bytes))?,
                _ => {
                    let envelope = team.probe(None, tag)?;
                    let mut bytes = vec![0; envelope.len];
                    team.receive_into(envelope.from, tag, &mut bytes).map(|it| (it.from, bytes))?
                }
            };
            assert!(
                due[from].next().is_some_and(|it| it.2 == bytes),
                "another message from {from} was due"
            );
        }
        Ok(())
    };
    // A blocking send to a live member would wait for ever once that one's receivers have failed at a death.
    let (impatient, has_failed) =
        (team.with_timeout(Duration::from_millis(300)), &AtomicBool::new(false));
    let send = |to: usize, tag: u64, bytes: &[u8]| loop {
        match impatient.send(to, tag, bytes) {
            Err(error)
                if error.kind() == ErrorKind::Timeout && !has_failed.load(Ordering::Relaxed) => {}
            outcome => return outcome,
        }
    };
    thread::scope(|scope| {
        let fail = |_: &isomem::Error| has_failed.store(true, Ordering::Relaxed);
        let receivers = [0, 1].map(|tag| scope.spawn(move || receive(tag).inspect_err(fail)));
        let random = &mut Rng::with_seed(!seed);
        let sent = plans[me].iter().try_for_each(|&(to, tag, ref bytes)| {
            if random.bool() {
                return send(to, tag, bytes);
            }
            team.nonblocking().send(to, tag, bytes.clone()).detach();
            Ok(())
        });
        let received = receivers.map(|it| it.join().expect("the thread does not panic"));
        received.into_iter().chain([sent]).collect::<Result<()>>()
    })?;
    team.quiet()?;
    team.barrier()
}
