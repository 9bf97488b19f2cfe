//! A kernel's puts, gets and signals, by a thread, a warp and a block.

use isomem::Result;
use isomem::gpu::cuda::Cuda;

use super::{Case, Rig, kernel};
use crate::rig::{MARGIN, expect, framed, noise, write};

pub fn cases() -> Vec<Case<Cuda>> {
    cases![
        of_any_length_and_alignment,
        a_signal_or_a_fence_follows_the_data,
        a_quiet_completes_nonblocking_ones,
        a_signal_is_found_by_test_and_wait_any
    ]
}

const GROUPS: [&str; 3] = ["a thread", "a warp", "a block"];

fn of_any_length_and_alignment(rig: &Rig) -> Result<()> {
    // Longer than a piece of the staging memory.
    const LONGEST: usize = 150_001;
    // The length and the two offsets, which call for words of 16, 8, 4 and 1 bytes.
    const SHAPES: [(usize, usize, usize); 9] = [
        (0, 1, 0),
        (1, 3, 2),
        (8, 8, 0),
        (11, 3, 3),
        (4099, 5, 5),
        (4099, 1, 9),
        (4099, 6, 2),
        (4099, 1, 2),
        (LONGEST, 7, 7),
    ];
    let (transfer, mut channel) = (kernel(rig, "transfer"), rig.channel()?);
    let (remote, local) = (rig.alloc(16 + LONGEST + MARGIN)?, rig.alloc(16 + LONGEST + MARGIN)?);
    let (me, tables) = (rig.world.pe(), [remote.table(), local.table()]);
    for (kind, group) in GROUPS.into_iter().enumerate() {
        for shape @ (len, there, here) in SHAPES {
            let numbers = |is_put| [2 * kind + is_put, len, there, here].map(|it| it as u64);
            write(&remote, &framed(there, &vec![1; len], 1))?;
            write(&local, &framed(here, &noise(me, len), 2))?;
            channel.barrier()?;
            transfer.launch(&channel, 1, &tables, &numbers(1))?;
            channel.barrier()?;
            channel.finish()?;
            expect(&remote, &framed(there, &noise(rig.left(), len), 1), ("put", group, shape))?;

            write(&local, &framed(here, &vec![2; len], 2))?;
            transfer.launch(&channel, 1, &tables, &numbers(0))?;
            channel.barrier()?;
            channel.finish()?;
            expect(&local, &framed(here, &noise(me, len), 2), ("get", group, shape))?;
        }
    }
    Ok(())
}

fn a_signal_or_a_fence_follows_the_data(rig: &Rig) -> Result<()> {
    const LEN: usize = 3001;
    const ROUNDS: usize = 7;
    let ((me, size), pass_on, mut channel) = (rig.place(), kernel(rig, "pass_on"), rig.channel()?);
    let values = |pe: usize, added: usize| -> Vec<u32> {
        (0..LEN).map(|index| (1_000_000 * pe + 10 * index + added) as u32).collect()
    };
    for (kind, group) in GROUPS.into_iter().enumerate() {
        let (slots, count) = (rig.alloc::<u32>(ROUNDS * LEN)?, rig.alloc::<u64>(1)?);
        let passed = rig.holding(&values(me, 0))?;
        let tables = [slots.table(), passed.table(), count.table()];
        pass_on.launch(&channel, 1, &tables, &[kind as u64, ROUNDS as u64])?;
        channel.finish()?;
        expect(&passed, &values((me + ROUNDS * (size - 1)) % size, ROUNDS), group)?;
    }
    Ok(())
}

fn a_quiet_completes_nonblocking_ones(rig: &Rig) -> Result<()> {
    const LONGEST: usize = 150_001;
    // The length and the bytes in a call. There are more calls than reply cells, and a call longer than a cell's piece.
    const SHAPES: [(usize, usize); 3] = [(11, 8), (3001, 37), (LONGEST, LONGEST)];
    let (nonblocking, mut channel) = (kernel(rig, "nonblocking"), rig.channel()?);
    let [remote, source, fetched] = [(); 3].map(|()| rig.alloc::<u8>(3 + LONGEST + MARGIN));
    let (remote, source, fetched) = (remote?, source?, fetched?);
    for (kind, group) in GROUPS.into_iter().enumerate() {
        for (number, shape @ (len, each)) in SHAPES.into_iter().enumerate() {
            let mut sent = noise(rig.world.pe() + kind + number, len);
            write(&source, &sent).and(write(&fetched, &framed(3, &vec![2; len], 2)))?;
            let numbers = [kind, len, each, (kind + number) % 2].map(|it| it as u64);
            let tables = [remote.table(), source.table(), fetched.table()];
            nonblocking.launch(&channel, 1, &tables, &numbers)?;
            channel.finish()?;
            expect(&fetched, &framed(3, &sent, 2), (group, shape))?;
            sent.reverse();
            expect(&source, &sent, ("as the kernel saw it", group, shape))?;
        }
    }
    rig.world.barrier()
}

fn a_signal_is_found_by_test_and_wait_any(rig: &Rig) -> Result<()> {
    let (select, mut channel, left) = (kernel(rig, "select"), rig.channel()?, rig.left() as u64);
    for (kind, group) in GROUPS.into_iter().enumerate() {
        let (words, slots) = (rig.alloc::<u64>(5)?, rig.alloc::<u64>(2)?);
        let seen = rig.holding(&[9_u64; 4])?;
        select.launch(
            &channel,
            1,
            &[words.table(), slots.table(), seen.table()],
            &[kind as u64],
        )?;
        channel.finish()?;
        expect(&seen, &[2 + left % 3, 100 + left, 200 + left, 0], group)?;
    }
    Ok(())
}
