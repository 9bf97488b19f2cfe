//! Puts and gets.

use super::placement::Placement;
use super::{left, right};
use isomem::{Compare, Result, Signal, World};

cases![
    one_element,
    every_pair_of_pes,
    slices_of_many_lengths_and_alignments,
    a_source_may_be_reused_at_once,
    constants_as_a_source,
    one_source_for_many_puts_at_once,
    symmetric_buffers_across_the_heaps_growth,
    owned_buffers_come_back,
    symmetric_memory_as_a_buffer,
    overlapping_on_one_pe,
    to_all_pes,
    strided,
    scattered,
    a_signal_follows_its_data,
    added_signals_count_every_sender,
    zero_counts_succeed,
    a_flood_loses_nothing,
];

/// Around the lengths at which ops are inlined, injected, batched or split.
const LENGTHS: [usize; 14] =
    [1, 2, 7, 8, 9, 63, 511, 512, 513, 4095, 4097, 16_385, 65_537, 1_100_003];

/// Bytes that differ from place to place and from seed to seed.
fn noise(seed: usize, len: usize) -> Vec<u8> {
    // A prime period, so that no misplaced block of a round length goes unseen.
    let mut period = vec![0; len.min(4099)];
    fastrand::Rng::with_seed(seed as u64).fill(&mut period);
    let mut bytes = period.repeat(len.div_ceil(4099));
    bytes.truncate(len);
    bytes
}

fn one_element(world: &World) -> Result<()> {
    let region = world.place::<usize>(3)?;
    region.at(right(world), 1).put(world.pe() + 7)?;
    world.barrier()?;
    assert_eq!(region.at(right(world), 1).get().wait()?, world.pe() + 7);
    assert_eq!(*world.contents(region)?, [0, left(world) + 7, 0]);
    Ok(())
}

/// A NIC's library may refuse to register memory that cannot be written.
fn constants_as_a_source(world: &World) -> Result<()> {
    static CONSTANT: [u8; 700_001] = {
        let mut bytes = [7; _];
        (bytes[0], bytes[333_333], bytes[700_000]) = (1, 2, 3);
        bytes
    };
    let region = world.place::<u8>(CONSTANT.len())?;
    region.on(right(world)).put(&CONSTANT[..])?;
    assert!(world.contents(region)?[..] == CONSTANT);
    Ok(())
}

/// A NIC's library may refuse to register the same memory twice.
fn one_source_for_many_puts_at_once(world: &World) -> Result<()> {
    const LEN: usize = 200_000;
    let region = world.place::<u8>(LEN)?;
    if world.pe() == 0 {
        region.put_all(&noise(5, LEN)[..])?;
    }
    assert!(world.contents(region)?[..] == noise(5, LEN));
    Ok(())
}

/// Each step of the heap's growth is registered by itself, and these buffers lie across several.
fn symmetric_buffers_across_the_heaps_growth(world: &World) -> Result<()> {
    const LEN: usize = 5 << 20;
    let (sent, fetched) = (world.place::<u8>(LEN)?, world.alloc::<u8>(LEN)?);
    sent.mine().put(&noise(world.pe(), LEN)[..])?;
    world.barrier()?;
    sent.on(right(world)).get_into(&fetched)?;
    assert!(world.contents(fetched)?[..] == noise(right(world), LEN));
    Ok(())
}

fn every_pair_of_pes(world: &World) -> Result<()> {
    let region = world.place::<[usize; 2]>(world.size())?;
    for pe in 0..world.size() {
        region.at(pe, world.pe()).put([world.pe(), pe])?;
    }
    world.barrier()?;
    for pe in 0..world.size() {
        let due: Vec<_> = (0..world.size()).map(|sender| [sender, pe]).collect();
        assert_eq!(region.on(pe).get().wait()?, due);
    }
    Ok(())
}

fn slices_of_many_lengths_and_alignments(world: &World) -> Result<()> {
    for (len, start) in LENGTHS.into_iter().zip([0, 1, 3, 8, 13].into_iter().cycle()) {
        let region = world.place::<u8>(start + len + 9)?;
        let (theirs, data) = (region.on(right(world)).slice(start..), noise(world.pe(), len));
        theirs.put(&data)?.wait()?;
        let mut back = vec![0xaa; len + 2];
        theirs.get_into(&mut back[1..=len])?;
        assert!(back == [&[0xaa], &data[..], &[0xaa]].concat(), "get of {len} bytes");
        let due = [vec![0; start], noise(left(world), len), vec![0; 9]].concat();
        assert!(*world.contents(region)? == *due, "put of {len} bytes");
    }
    Ok(())
}

fn a_source_may_be_reused_at_once(world: &World) -> Result<()> {
    for len in [8, 512, 513, 40_000] {
        let (region, mut buffer) = (world.place::<u8>(8 * len)?, vec![0; len]);
        for block in 0..8 {
            buffer.copy_from_slice(&noise(block, len));
            region.on(right(world)).slice(block * len..).put(&buffer)?;
        }
        buffer.fill(0);
        let due = [0, 1, 2, 3, 4, 5, 6, 7].map(|block| noise(block, len)).concat();
        assert!(*world.contents(region)? == *due, "puts of {len} bytes");
    }
    Ok(())
}

fn owned_buffers_come_back(world: &World) -> Result<()> {
    let region = world.place::<u8>(70_000)?;
    for len in [1, 600, 70_000] {
        let data = noise(len, len);
        let address = data.as_ptr();
        let mut buffer = region.on(right(world)).put_owned(data).wait()?;
        buffer.fill(0);
        let buffer = region.on(right(world)).get_owned(buffer).wait()?;
        assert!(buffer == noise(len, len) && buffer.as_ptr() == address, "{len} bytes");
    }
    Ok(())
}

fn symmetric_memory_as_a_buffer(world: &World) -> Result<()> {
    let [source, sent, fetched] = [(); 3].map(|()| world.alloc::<u8>(2000));
    let (mut source, sent, fetched) = (world.unshare(source?)?, sent?, fetched?);
    source.copy_from_slice(&noise(world.pe(), 2000));
    sent.on(right(world)).put(&source[..900])?;
    let source = world.share(source)?;
    sent.on(right(world)).slice(900..).put(source.slice(900..)?)?;
    source.on(right(world)).get_into(&fetched)?;
    assert_eq!(*world.unshare(sent)?, noise(left(world), 2000));
    let mut fetched = world.unshare(fetched)?;
    assert_eq!(*fetched, noise(right(world), 2000));
    source.on(0).get_into(&mut fetched)?;
    assert_eq!(*fetched, noise(0, 2000));
    Ok(())
}

fn overlapping_on_one_pe(world: &World) -> Result<()> {
    for (len, from, to) in [(20, 0, 3), (20, 3, 0), (9000, 0, 70), (9000, 70, 0), (9000, 5, 5)] {
        let (region, mut due) = (world.alloc::<u8>(len + 70)?, noise(len, len + 70));
        region.mine().put(&due)?.wait()?;
        region.mine().slice(to..).put(region.slice(from..from + len)?)?;
        due.copy_within(from..from + len, to);
        assert!(*world.unshare(region)? == *due, "{len} bytes from {from} to {to}");
    }
    Ok(())
}

fn to_all_pes(world: &World) -> Result<()> {
    let region = world.place::<u8>(1000 * world.size())?;
    let block = region.slice(1000 * world.pe()..)?;
    block.put_all(noise(world.pe(), 999))?.wait()?;
    block.at_all(999).put(7)?.wait()?;
    assert_eq!(block.at_all(999).get().wait()?, vec![7; world.size()]);
    let due: Vec<_> = (0..world.size()).map(|pe| [noise(pe, 999), vec![7]].concat()).collect();
    assert_eq!(*world.contents(region)?, due.concat());
    Ok(())
}

fn strided(world: &World) -> Result<()> {
    let region = world.place::<u16>(9)?;
    let theirs = region.on(right(world));
    theirs.slice(1..).step_by(3).put([1, 9, 2, 9, 3].iter().step_by(2))?.wait()?;
    theirs.step_by(usize::MAX).put(4)?.wait()?;
    assert_eq!(theirs.step_by(2).get().wait()?, [4, 0, 2, 0, 0]);
    let mut back = [8; 6];
    theirs.slice(1..8).step_by(3).get_into(back.iter_mut().step_by(2))?;
    assert_eq!(back, [1, 8, 2, 8, 3, 8]);
    assert_eq!(*world.contents(region)?, [4, 1, 0, 0, 2, 0, 0, 3, 0]);
    Ok(())
}

fn scattered(world: &World) -> Result<()> {
    let (me, size) = (world.pe(), world.size());
    let region = world.place::<usize>(100 * size)?;
    let places: Vec<_> = (0..100).map(|step| (step % size, step * 37 % 100 * size + me)).collect();
    let values: Vec<_> = places.iter().map(|(pe, index)| 1 + pe + 10 * index).collect();
    region.at_each(&places).put(&values)?.wait()?;
    assert_eq!(region.at_each(&places).get().wait()?, values);
    let mut back = vec![0; 100];
    region.at_each(&places).get_into(&mut back)?;
    assert_eq!(back, values);
    for (index, &value) in world.contents(region)?.iter().enumerate() {
        let written = places.iter().any(|&(pe, at)| pe == me && at / size == index / size);
        assert_eq!(value, if written { 1 + me + 10 * index } else { 0 });
    }
    Ok(())
}

fn a_signal_follows_its_data(world: &World) -> Result<()> {
    let flags = world.place::<u64>(LENGTHS.len())?;
    for (index, len) in LENGTHS.into_iter().enumerate() {
        let (region, due) = (world.place::<u8>(len)?, noise(left(world), len));
        let (word, signal) = (flags.at(right(world), index), Signal::Set(len as u64));
        region.on(right(world)).put_signal(noise(world.pe(), len), word, signal)?;
        assert_eq!(flags.mine().at(index).until(Compare::Ne, 0).wait()?, len as u64);
        assert!(super::peek(region.view()) == due, "the signal overtook {len} bytes");
    }
    Ok(())
}

fn added_signals_count_every_sender(world: &World) -> Result<()> {
    let (size, count) = (world.size(), world.place::<u64>(1)?);
    let region = world.place::<u8>(700 * size)?;
    for pe in 0..size {
        let block = region.on(pe).slice(700 * world.pe()..);
        block.put_signal(noise(world.pe(), 700), count.at(pe, 0), Signal::Add(3))?;
    }
    count.mine().at(0).until(Compare::Eq, 3 * size as u64).wait()?;
    assert_eq!(
        super::peek(region.view()),
        (0..size).flat_map(|pe| noise(pe, 700)).collect::<Vec<_>>()
    );
    Ok(())
}

fn zero_counts_succeed(world: &World) -> Result<()> {
    let (region, pe) = (world.place::<u64>(2)?, right(world));
    for span in [region.on(pe).slice(..0), region.on(pe).slice(2..)] {
        span.put([])?.wait()?;
        span.get_into(&mut [])?;
        span.step_by(3).put(1)?.wait()?;
        span.put_signal([], region.at(pe, 1), Signal::Add(1))?.wait()?;
        assert!(span.put_owned(vec![]).wait()?.is_empty() && span.get().wait()?.is_empty());
        world.scope(|scope| scope.put_slice(span, &[]).and(scope.get_slice(span, &mut [])))?;
    }
    region.put_all([])?.wait()?;
    region.at_each(&[]).add(1)?.wait()?;
    assert!(region.at_each(&[]).fetch_add(1).wait()?.is_empty());
    assert_eq!(*world.contents(region)?, [0, 2]);
    Ok(())
}

fn a_flood_loses_nothing(world: &World) -> Result<()> {
    let numbers: Vec<u32> = (1..=5000).collect();
    let region = world.place::<u32>(numbers.len())?;
    for (index, &number) in numbers.iter().enumerate() {
        region.at(right(world), index).put(number)?;
    }
    assert!(*world.contents(region)? == *numbers);
    Ok(())
}
