//! Mailboxes, maps and arrays.

#![allow(clippy::unit_arg)] // A handler of one expression reads best as `Ok(...)`.

use super::right;
use crate::refused;
use isomem::ErrorKind::{InvalidArgument, Malformed, Mismatch, OutOfBounds, PeerFailed};
use isomem::{Error, Max, Result, Sum, World};
use isomem_collections::{Array, Mailbox, Map};
use serde::{Deserialize, Serialize};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

cases![
    a_mailbox_delivers_each_message_once_and_in_order,
    messages_may_be_empty_or_longer_than_a_batch,
    handlers_send_in_cycles,
    answers_come_in_the_order_of_the_requests,
    a_failure_ends_the_run_on_all_members,
    types_that_differ_or_do_not_decode,
    a_map_holds_what_a_serial_one_does,
    arrays_of_each_distribution,
    bad_arrays,
];

fn a_mailbox_delivers_each_message_once_and_in_order(world: &World) -> Result<()> {
    let mut mailbox = Mailbox::plain(world)?;
    for (run, count) in [(0, 0), (1, 1), (2, 12_000)] {
        let mut next = vec![0u64; world.size()];
        let produced = mailbox.run(
            |out| {
                (0..count)
                    .try_for_each(|nth| {
                        (0..world.size()).try_for_each(|pe| out.send(pe, [run, nth]))
                    })
                    .map(|()| run)
            },
            |_, from, message| {
                assert_eq!(message, [run, next[from]]);
                next[from] += 1;
                Ok(())
            },
        )?;
        assert_eq!((produced, next), (run, vec![count; world.size()]));
    }
    Ok(())
}

fn messages_may_be_empty_or_longer_than_a_batch(world: &World) -> Result<()> {
    let mut count = 0;
    Mailbox::new(world)?.run(
        |out| (0..5).try_for_each(|_| out.send(right(world), ())),
        |_, _, ()| Ok(count += 1),
    )?;
    assert_eq!(count, 5);

    let limit = world.eager_limit();
    let texts = [0, 3 * limit, 1, limit - 4, limit - 3, limit, 2].map(|len| "x".repeat(len));
    let mut found = Vec::new();
    let produce = |out: &mut isomem_collections::Outbox<'_, _>| {
        texts.iter().try_for_each(|text| out.send(right(world), text.clone()))
    };
    Mailbox::<String>::new(world)?.run(produce, |_, _, text| Ok(found.push(text)))?;
    assert!(found == texts);
    Ok(())
}

/// The messages are large enough to fill every queue.
fn handlers_send_in_cycles(world: &World) -> Result<()> {
    let mut handled = 0u64;
    Mailbox::plain(world)?.run(
        |out| (0..300).try_for_each(|_| out.send(right(world), [4u64; 512])),
        |out, _, mut message| {
            (handled, message[0]) = (handled + 1, message[0] - 1);
            let copies = [0, 2, 1, 1][message[0] as usize];
            (0..copies).try_for_each(|_| out.send(right(world), message))
        },
    )?;
    assert_eq!(handled, 300 * 5);
    Ok(())
}

fn answers_come_in_the_order_of_the_requests(world: &World) -> Result<()> {
    let requests = || (0..3000 * world.pe()).map(|nth| (nth * nth % world.size(), nth));
    let answers = Mailbox::<usize>::new(world)?
        .ask(requests(), |from, nth| Ok(format!("{} {from} {nth}", world.pe())))?;
    assert!(
        answers.into_iter().eq(requests().map(|(pe, nth)| format!("{pe} {} {nth}", world.pe())))
    );
    Ok(())
}

/// The producers would never end by themselves.
fn a_failure_ends_the_run_on_all_members(world: &World) -> Result<()> {
    let (mut mailbox, last) = (Mailbox::<[u64; 128], _>::plain(world)?, world.size() - 1);
    let on_purpose = || Err(Error::new(InvalidArgument, "on purpose"));
    let panic = || resume_unwind(Box::new("on purpose"));
    let faults: [&dyn Fn() -> Result<()>; 2] = [&on_purpose, &panic];
    for (panics, in_handler) in [(false, false), (false, true), (true, false), (true, true)] {
        let fault = |is_here: bool| {
            if is_here && world.pe() == last { faults[usize::from(panics)]() } else { Ok(()) }
        };
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            mailbox.run(
                |out| {
                    fault(!in_handler)
                        .and_then(|()| (0..).try_for_each(|_| out.send(right(world), [0; 128])))
                },
                |_, _, _| fault(in_handler),
            )
        }));
        match outcome {
            Ok(outcome) if world.pe() == last => assert!(
                !panics
                    && refused(outcome, InvalidArgument, &[]).to_string().contains("on purpose")
            ),
            Ok(outcome) => {
                drop(refused(outcome, PeerFailed, &[&format!("PE {last}"), "on purpose"]))
            }
            Err(_) => assert!(panics && world.pe() == last),
        }
    }
    refused(
        mailbox.run(|out| out.send(world.size(), [0; 128]), |_, _, _| Ok(())),
        OutOfBounds,
        &["send"],
    );
    let mut found = Vec::new();
    mailbox
        .run(|out| out.send(right(world), [7; 128]), |_, _, message| Ok(found.push(message[0])))?;
    assert_eq!(found, [7]);
    Ok(())
}

fn types_that_differ_or_do_not_decode(world: &World) -> Result<()> {
    #[derive(Serialize, Deserialize)]
    struct Lopsided(u8, #[serde(skip_deserializing)] u8);
    #[derive(Serialize, Deserialize)]
    #[serde(untagged)]
    enum Untagged {
        Number(u8),
    }

    refused(
        Mailbox::new(world)?
            .run(|out| out.send(world.pe(), Lopsided(1, 2)), |_, _, _| unreachable!())
            .map_err(decoding),
        Malformed,
        &["Lopsided"],
    );
    refused(
        Mailbox::new(world)?
            .run(|out| out.send(world.pe(), Untagged::Number(1)), |_, _, _| unreachable!())
            .map_err(decoding),
        Malformed,
        &["Untagged"],
    );
    if world.size() > 1 {
        let made = if world.pe() == 0 {
            Mailbox::<u32>::new(world).map(drop)
        } else {
            Mailbox::<i32>::new(world).map(drop)
        };
        refused(made, Mismatch, &["PE 0", "u32", "PE 1", "i32"]);
        let mut map = Map::<u8, u8>::new(world)?;
        refused(if world.pe() == 0 { map.get([]) } else { map.remove([]) }, Mismatch, &["Removed"]);
    }
    Ok(())
}

/// A member may hear of another's failure before it has its own.
fn decoding(error: Error) -> Error {
    assert!(error.to_string().contains("does not decode"), "{error}");
    Error::new(Malformed, error)
}

fn a_map_holds_what_a_serial_one_does(world: &World) -> Result<()> {
    let (mut map, size) = (Map::<String, Vec<usize>>::new(world)?, world.size());
    let keys = |range: std::ops::Range<usize>| range.map(|nth| format!("key {nth}"));
    assert!(map.is_empty()?);
    map.insert(keys(0..600).skip(world.pe()).step_by(size).map(|key| (key, vec![size])))?;
    map.update(keys(300..900).map(|key| (key, world.pe())), |list, pe| list.push(pe))?;
    map.iter_local_mut().for_each(|(_, list)| list.sort());
    assert!(map.local().keys().all(|key| map.owner(key) == world.pe()) && !map.local().is_empty());
    assert_eq!(map.len()?, 900);

    let due = |nth| {
        Some(Vec::from_iter((if nth < 300 { size } else { 0 })..size + usize::from(nth < 600)))
            .filter(|_| nth < 900)
    };
    assert!(map.get(keys(0..1000))?.into_iter().eq((0..1000).map(due)));
    let removed = map.remove(keys(0..100))?.into_iter().flatten().count();
    assert_eq!((world.allreduce(removed, Sum)?, map.len()?), (100, 800));
    Ok(())
}

fn arrays_of_each_distribution(world: &World) -> Result<()> {
    let (me, size) = (world.pe(), world.size() as u64);
    for len in [0, 2, 41] {
        // Every second part of the uneven one is empty.
        let holders = world.size().div_ceil(2);
        let own_len = if me % 2 == 0 { (me / 2..len).step_by(holders).len() } else { 0 };
        for mut array in [
            Array::<u64>::block(world, len)?,
            Array::cyclic(world, len)?,
            Array::uneven(world, own_len)?,
        ] {
            let indices = array.local_indices();
            assert!(
                indices
                    .clone()
                    .enumerate()
                    .all(|(place, index)| array.locate(index).unwrap() == (me, place))
            );
            array.with_local(|part| {
                part.iter_mut().zip(indices).for_each(|(value, index)| *value = index as u64)
            })?;
            assert_eq!(array.len(), len);
            assert_eq!(array.slice(..)?.get()?, Vec::from_iter(0..len as u64));
            world.barrier()?;

            let inner = len / 4..len - len / 3;
            (0..len).try_for_each(|index| array.at(index)?.add(100).map(drop))?;
            array.at_each((0..len).rev())?.add((0..len as u64).rev().map(|index| 1000 * index))?;
            array
                .slice(inner.clone())?
                .add(&Vec::from_iter(inner.clone().map(|index| (index as u64) << 32)))?;
            let due = Vec::from_iter((0..len).map(|index| {
                index as u64
                    + size
                        * (100
                            + 1000 * index as u64
                            + if inner.contains(&index) { (index as u64) << 32 } else { 0 })
            }));
            assert_eq!(array.reduce(Sum)?, Some(due.iter().sum()));
            assert_eq!(array.reduce(|a: u64, b| a.max(b))?, due.iter().copied().max());
            assert_eq!(array.at_each(0..len)?.load().wait()?, due);
            assert_eq!(array.slice(inner.clone())?.get()?, due[inner.clone()]);
            world.barrier()?;

            array.slice(inner.clone())?.put(&vec![u64::MAX; inner.len()])?;
            assert_eq!(array.reduce(Max)? == Some(u64::MAX), len > 0);
        }
    }
    Ok(())
}

fn bad_arrays(world: &World) -> Result<()> {
    let array = Array::<u8>::block(world, 10)?;
    refused(array.at(10), OutOfBounds, &["index 10", "10 elements"]);
    refused(array.at_each([0, 11]), OutOfBounds, &["index 11"]);
    refused(array.slice(5..11), OutOfBounds, &["5..11"]);
    refused(array.slice(..3)?.put(&[1, 2]), InvalidArgument, &["2 values", "3 elements"]);
    if world.size() > 1 {
        refused(
            Array::<u8>::block(world, 2 * world.size() - world.pe().min(1)),
            Mismatch,
            &["arrays of"],
        );
        refused(
            if world.pe() == 0 { Array::<u8>::block(world, 4) } else { Array::cyclic(world, 4) },
            Mismatch,
            &["block", "cyclic"],
        );
    }
    Ok(())
}
