//! The cases on messages. Those that have a namesake in `cases` do the same work.

use std::hint::black_box;

use isomem_collections::Mailbox;

use super::cases::{GATHER_WINDOW, Outcome};
use super::clock::timed;
use super::fixture::{Bench, MIB_WORDS, TABLE_WORDS};

pub fn pingpong(b: &Bench, ops: u64) -> Outcome {
    let (me, ops) = (b.world.pe(), b.ops_of(0, ops) + b.ops_of(1, ops));
    timed(&b.world, || {
        let (mut word, mut right) = ([0], true);
        for i in 1..=ops {
            if me == 0 {
                b.world.send(1, 0, [i])?;
            }
            b.world.receive_into(me ^ 1, 0, &mut word)?;
            right &= word == [i];
            if me == 1 {
                b.world.send(0, 0, word)?;
            }
        }
        Ok(right)
    })
}

pub fn mebibyte(b: &Bench, ops: u64) -> Outcome {
    let words = |pe| Vec::from_iter((0..MIB_WORDS).map(|index| b.pattern(pe, index)));
    let mut buffer = words(b.world.pe());
    let ((), elapsed) = timed(&b.world, || {
        (0..b.ops_of(0, ops)).try_for_each(|_| b.world.send(1, 0, &buffer))?;
        (0..b.ops_of(1, ops))
            .try_for_each(|_| b.world.receive_into(0, 0, &mut buffer).map(drop))?;
        b.world.barrier()
    })?;
    Ok((b.world.pe() != 1 || buffer == words(0), elapsed))
}

pub fn histogram(b: &Bench, ops: u64) -> Outcome {
    let (me, mut mailbox, mut table) =
        (b.world.pe(), Mailbox::plain(&b.world)?, vec![1; TABLE_WORDS]);
    let ((), elapsed) = timed(&b.world, || {
        let mut draw = b.places(me);
        mailbox.run(
            |out| {
                (0..ops).map(|_| draw()).try_for_each(|(pe, index)| out.send(pe, [index as u64, 1]))
            },
            |_, _, [index, addend]| {
                table[index as usize] += addend;
                Ok(())
            },
        )
    })?;
    for mut draw in (0..b.world.size()).map(|pe| b.places(pe)) {
        (0..ops)
            .map(|_| draw())
            .filter(|&(pe, _)| pe == me)
            .for_each(|(_, index)| table[index] -= 1);
    }
    Ok((table.iter().all(|&count| count == 1), elapsed))
}

pub fn gather(b: &Bench, ops: u64) -> Outcome {
    let (me, mut mailbox) = (b.world.pe(), Mailbox::<usize, _>::plain(&b.world)?);
    let table = Vec::from_iter((0..TABLE_WORDS).map(|index| b.pattern(me, index)));
    let (sum, elapsed) = timed(&b.world, || {
        let (mut draw, mut sum) = (b.places(me), 0);
        for done in (0..ops as usize).step_by(GATHER_WINDOW) {
            let requests = (0..GATHER_WINDOW.min(ops as usize - done)).map(|_| draw());
            sum = mailbox
                .ask(requests, |_, index| Ok(table[index]))?
                .into_iter()
                .fold(sum, u64::wrapping_add);
        }
        Ok(sum)
    })?;
    let mut draw = b.places(me);
    let expected = (0..ops).map(|_| draw()).map(|(pe, index)| b.pattern(pe, index));
    Ok((sum == expected.fold(0, u64::wrapping_add), elapsed))
}

/// PE 0's own handler passes its messages on, which no credit would hold back.
pub fn slow_receiver(b: &Bench, ops: u64) -> Outcome {
    let (me, mut mailbox, mut count) = (b.world.pe(), Mailbox::plain(&b.world)?, 0);
    let (right, elapsed) = timed(&b.world, || {
        let mut right = true;
        mailbox.run(
            |out| (0..b.ops_of(0, ops)).try_for_each(|i| out.send(0, [i, b.salt])),
            |out, _, message| {
                if me == 0 {
                    return out.send(1, message);
                }
                (0..50).for_each(|step| _ = black_box(step));
                right &= message == [count, b.salt];
                count += 1;
                Ok(())
            },
        )?;
        Ok(right)
    })?;
    Ok((right && count == b.ops_of(1, ops), elapsed))
}
