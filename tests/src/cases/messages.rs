//! Sending and receiving.

use super::collectives::twin;
use super::{left, right};
use crate::refused;
use isomem::ErrorKind::{InvalidArgument, Misaligned, OutOfBounds, Poisoned, Timeout};
use isomem::{Envelope, Result, World};
use std::time::Duration;

cases![
    have_any_length,
    go_into_regions,
    match_by_sender_and_tag_in_order,
    receives_match_in_the_order_of_posting,
    stay_on_their_team,
    a_slow_receiver_pushes_back,
    a_short_buffer_loses_nothing,
    a_timeout_loses_and_doubles_nothing,
    a_dropped_receive_is_taken_back_or_reported,
    a_dropped_team_refuses_its_offers,
    go_on_while_their_pes_are_in_a_barrier,
    a_posted_receive_needs_no_further_call,
    dropped_receives_keep_the_order,
    a_withdrawn_offer_holds_up_no_receive,
    bad_arguments,
];

const MOMENT: Duration = Duration::from_millis(3);
/// It takes several of the buffers for rendezvous, and ends inside one.
const LONG: usize = 700_001;

fn bytes(salt: usize, len: usize) -> Vec<u8> {
    let mut bytes = vec![0; len];
    fastrand::Rng::with_seed(salt as u64).fill(&mut bytes);
    bytes
}

fn have_any_length(world: &World) -> Result<()> {
    let eager = world.eager_limit();
    for len in [0, 1, 32, 33, eager, eager + 1, 128 << 10, LONG] {
        let (mine, due) = (bytes(world.pe(), len), bytes(left(world), len));
        let sent = world.nonblocking().send(right(world), 5, mine.clone());
        let message = world.receive(None, 5)?;
        assert!((message.from, message.tag) == (left(world), 5) && message.bytes == due, "{len}");
        assert!(sent.wait()? == mine);

        let received = world.nonblocking().receive_into(left(world), None, vec![9u8; len + 2]);
        world.send(right(world), 6, &mine)?;
        let (buffer, envelope) = received.wait()?;
        assert_eq!(envelope, Envelope { from: left(world), tag: 6, len });
        assert!(buffer == [due, vec![9, 9]].concat(), "{len}");
    }
    Ok(())
}

fn go_into_regions(world: &World) -> Result<()> {
    for len in [3, LONG] {
        let region = world.alloc::<u8>(len + 2)?;
        let sent = world.nonblocking().send(right(world), 0, bytes(world.pe(), len));
        world.receive_into(None, None, region.slice(1..)?)?;
        sent.wait()?;
        let local = world.unshare(region)?;
        assert!(*local == [vec![0], bytes(left(world), len), vec![0]].concat());

        let received = world.nonblocking().receive_into(None, None, local);
        world.send(right(world), 0, vec![7u8; len + 2])?;
        assert!(*received.wait()?.0 == vec![7; len + 2]);
    }
    Ok(())
}

/// The sends are more than the credit, so eager and offered messages mix.
fn match_by_sender_and_tag_in_order(world: &World) -> Result<()> {
    let message = |from: usize, nth: usize| {
        bytes(
            1000 * from + nth,
            if nth.is_multiple_of(5) { world.eager_limit() + nth % 2 } else { nth },
        )
    };
    for (nth, pe) in (0..120).flat_map(|nth| (0..world.size()).map(move |pe| (nth, pe))) {
        world.nonblocking().send(pe, nth as u64 % 3, message(world.pe(), nth)).detach();
    }
    for from in (0..world.size()).rev() {
        for nth in (2..120).step_by(3) {
            assert!(world.receive(from, 2)?.bytes == message(from, nth), "{from} {nth}");
        }
    }
    let mut due = Vec::from_iter((0..world.size()).map(|_| (0..120).filter(|nth| nth % 3 != 2)));
    for _ in 0..80 * world.size() {
        let found = world.receive(None, None)?;
        let nth = due[found.from].next().unwrap();
        assert!(
            found.tag == nth as u64 % 3 && found.bytes == message(found.from, nth),
            "{} {nth}",
            found.from
        );
    }
    world.quiet()?;
    assert_eq!(world.try_receive(None, None)?, None);
    Ok(())
}

fn receives_match_in_the_order_of_posting(world: &World) -> Result<()> {
    let posted = [Some(1), None, None, Some(2)].map(|tag| world.nonblocking().receive(None, tag));
    for (nth, tag) in [2, 1, 1, 2].into_iter().enumerate() {
        world.send(right(world), tag, [nth as u32])?;
    }
    for (handle, nth) in posted.into_iter().zip([1, 0, 2, 3]).rev() {
        assert_eq!(handle.wait()?.elements::<u32>()?, [nth]);
    }
    Ok(())
}

fn stay_on_their_team(world: &World) -> Result<()> {
    let reversed = world.split_strided(world.size() - 1, -1, world.size())?.unwrap();
    let other = twin(world)?;
    world.send(right(world), 0, [1u8])?;
    other.send(right(world), 0, [2u8])?;
    reversed.send((reversed.pe() + 1) % world.size(), 0, [3u8])?;
    let found = reversed.receive(None, None)?;
    assert_eq!(((found.from + 1) % world.size(), found.bytes), (reversed.pe(), vec![3]));
    assert_eq!(other.receive(None, None)?.bytes, [2]);
    assert_eq!(world.receive(None, None)?.bytes, [1]);
    Ok(())
}

fn a_slow_receiver_pushes_back(world: &World) -> Result<()> {
    let (team, block) = (twin(world)?, vec![1u8; world.eager_limit()]);
    let mut sent = 0;
    for _ in 0..12 {
        while team.try_send(right(world), 0, &block)? {
            sent += 1;
            assert!(sent * block.len() <= 512 << 10, "nothing holds the sender back");
        }
        world.barrier()?;
    }
    // Another team has credit of its own.
    world.send(right(world), 0, [sent])?;
    let [due] = world.receive(left(world), 0)?.elements::<usize>()?[..] else { panic!() };
    assert!(due > 0);
    (0..due).try_for_each(|_| team.receive(None, None).map(drop))?;
    while !team.try_send(right(world), 1, &block)? {
        team.await_message_or_room(&[right(world)])?;
    }
    assert_eq!(team.receive(None, None)?.tag, 1);
    Ok(())
}

fn a_short_buffer_loses_nothing(world: &World) -> Result<()> {
    for len in [10, LONG] {
        let sent = world.nonblocking().send(right(world), 4, bytes(len, len));
        let (text, from) = (format!("{len} bytes"), format!("from PE {} with tag 4", left(world)));
        refused(
            world.receive_into(None, None, &mut [0u8; 9]),
            OutOfBounds,
            &[&text, &from, "buffer of 9"],
        );
        refused(
            world.nonblocking().receive_into(None, None, vec![0u32; len]).wait(),
            Misaligned,
            &[&text, "4 bytes"],
        );
        assert_eq!(world.probe(None, 4)?.len, len);
        let message = world.try_receive(None, None)?.unwrap();
        refused(message.elements::<u64>(), Misaligned, &["8 bytes"]);
        assert!(message.bytes == sent.wait()?);
        world.barrier()?;
    }
    Ok(())
}

fn a_timeout_loses_and_doubles_nothing(world: &World) -> Result<()> {
    let hasty = world.with_timeout(MOMENT);
    refused(hasty.receive(None, 1), Timeout, &["receive"]);
    refused(hasty.probe(None, 1), Timeout, &["probe"]);
    refused(world.nonblocking().receive(None, 1).wait_timeout(MOMENT), Timeout, &["receive"]);
    world.barrier()?;
    refused(hasty.send(right(world), 1, bytes(1, LONG)), Timeout, &["send"]);
    refused(
        world.nonblocking().send(right(world), 1, bytes(2, LONG)).wait_timeout(MOMENT),
        Timeout,
        &["send"],
    );
    world.barrier()?;
    let sent = world.nonblocking().send(right(world), 1, bytes(3, LONG));
    let found = std::iter::repeat_with(|| hasty.receive(None, 1))
        .find(|it| !it.as_ref().is_err_and(|it| it.kind() == Timeout));
    assert!(found.unwrap()?.bytes == sent.wait()?);
    Ok(())
}

fn a_dropped_receive_is_taken_back_or_reported(world: &World) -> Result<()> {
    let (owning, filling) =
        (world.nonblocking().receive(None, 1), world.nonblocking().receive_into(None, 2, [0u8]));
    let mut tested = world.nonblocking().receive(None, 3);
    (1..=4).try_for_each(|tag| world.send(right(world), tag, [tag as u8]))?;
    world.receive(None, 4)?;
    drop(owning);
    assert_eq!(world.receive(None, None)?.bytes, [1]);
    drop(filling);
    refused(world.quiet(), InvalidArgument, &["receive", "with tag 2"]);
    assert!(tested.is_done());
    drop(tested);
    refused(world.quiet(), InvalidArgument, &["receive", "dropped"]);
    Ok(())
}

fn a_dropped_team_refuses_its_offers(world: &World) -> Result<()> {
    for is_dropped_first in [false, true] {
        let mut team = Some(twin(world)?).filter(|_| !(is_dropped_first && world.pe() == 1));
        world.barrier()?;
        match (world.pe(), team.take()) {
            (0, Some(team)) if world.size() > 1 => {
                drop(refused(team.send(1, 8, bytes(0, LONG)), Poisoned, &["PE 1", "tag 8"]))
            }
            (1, Some(team)) => drop(team.probe(0, 8)?),
            _ => {}
        }
    }
    Ok(())
}

fn a_posted_receive_needs_no_further_call(world: &World) -> Result<()> {
    let (flag, last) = (world.alloc::<u64>(1)?, world.size() - 1);
    let received = (world.pe() == last).then(|| world.nonblocking().receive(0, 0));
    if world.pe() == 0 {
        world.send(last, 0, bytes(0, LONG))?;
        flag.at(last, 0).put(1)?.wait()?;
    }
    if let Some(received) = received {
        while super::peek(flag.view()) == [0] {
            std::thread::sleep(MOMENT);
        }
        assert!(received.wait()?.bytes == bytes(0, LONG));
    }
    Ok(())
}

fn dropped_receives_keep_the_order(world: &World) -> Result<()> {
    let posted = [(); 2].map(|()| world.nonblocking().receive(None, 1));
    [(2, 0u8), (1, 1), (1, 2), (3, 3)]
        .into_iter()
        .try_for_each(|(tag, nth)| world.send(right(world), tag, [nth]))?;
    world.probe(None, 3)?;
    drop(posted);
    (0..4).try_for_each(|nth| world.receive(None, None).map(|found| assert_eq!(found.bytes, [nth])))
}

/// The sender gives up at once, so many offers are withdrawn after they have been matched.
fn a_withdrawn_offer_holds_up_no_receive(world: &World) -> Result<()> {
    let (hasty, data) = (world.with_timeout(Duration::ZERO), vec![1u8; world.eager_limit() + 1]);
    let (mut sent, mut received) = (0, 0);
    for round in 0..40 {
        sent += usize::from(
            hasty
                .send(right(world), 0, &data)
                .map_err(|error| assert_eq!(error.kind(), Timeout))
                .is_ok(),
        );
        received += usize::from(if round % 2 == 0 {
            world.try_receive(None, 0)?.is_some()
        } else {
            hasty.receive(None, 0).is_ok()
        });
    }
    world.barrier()?;
    while world.try_receive(None, 0)?.is_some() {
        received += 1;
    }
    let [sent, received] = world.allreduce([sent, received], isomem::Sum)?;
    assert_eq!(sent, received);
    Ok(())
}

fn go_on_while_their_pes_are_in_a_barrier(world: &World) -> Result<()> {
    let (team, last) = (twin(world)?, world.size() - 1);
    let long = (world.pe() == last).then(|| team.nonblocking().receive(0, 1));
    if world.pe() == 0 {
        team.send(last, 1, bytes(0, LONG))?;
        // They are more than the ring holds, and fewer than the credit allows.
        (0..6).try_for_each(|_| team.send(last, 2, bytes(0, team.eager_limit())))?;
    }
    world.barrier()?;
    if let Some(long) = long {
        assert!(long.wait()?.bytes == bytes(0, LONG));
        (0..6).try_for_each(|_| team.receive(0, 2).map(drop))?;
    }
    Ok(())
}

fn bad_arguments(world: &World) -> Result<()> {
    let (pe, text) = (world.size(), format!("PE {}", world.size()));
    refused(world.send(pe, 0, [0u8]), OutOfBounds, &["send", &text]);
    refused(world.nonblocking().send(pe, 0, [0u8]).wait(), OutOfBounds, &["send", &text]);
    refused(world.receive(pe, 0), OutOfBounds, &["receive", &text]);
    refused(world.nonblocking().receive(pe, 0).wait(), OutOfBounds, &["receive", &text]);
    refused(world.await_message_or_room(&[pe]), OutOfBounds, &[&text]);
    refused(
        world.try_send(0, 0, bytes(0, world.eager_limit() + 1)),
        InvalidArgument,
        &["try_send", "no wait"],
    );
    Ok(())
}
