//! The ring, through the real proxy. The input is slots, each of whose last words says how far its number is off.

use isomem::proxy::device::{Command, Control, NO_REPLY, Region, Slot, Team, layout};
use isomem::proxy::{DeviceMemory, RingSetup};
use isomem::{Result, Signal, World};
use std::sync::atomic::Ordering;
use zerocopy::IntoBytes;

const SLOTS: u32 = 16;
const WORDS: usize = 16;

pub fn check(input: &[u8]) -> bool {
    let world = isomem::init().expect("one PE can start");
    let is_accepted = serve(&world, input).expect("the PE outlives its ring");
    // This joins the proxy's thread. One that is just ending looks like a leak.
    world.finalize().expect("nothing is left under way");
    is_accepted
}

fn serve(world: &World, input: &[u8]) -> Result<bool> {
    let region = world.alloc::<u64>(3 * WORDS)?;
    let mut memory = DeviceMemory::anonymous(1 << 14)?;
    let setup =
        RingSetup::new(memory.take(1 << 13)?, SLOTS).region(region.slice(WORDS..2 * WORDS)?);
    let team = world.split_by_machine()?;
    let ring = setup.buffer(memory.take(8 * WORDS)?).team(&team).attach(world)?;
    let first = ring.words()[layout::FIRST_WORD].load(Ordering::Acquire);
    ring.words()[layout::DEVICE_VERSION_WORD].store(layout::VERSION, Ordering::Release);

    for (index, slot) in (0..SLOTS).zip(input.as_chunks::<{ size_of::<Slot>() }>().0) {
        let number = first.wrapping_add(index);
        let mut words: [u32; layout::SLOT_WORDS] = zerocopy::transmute!(*slot);
        words[layout::SLOT_WORDS - 1] =
            words[layout::SLOT_WORDS - 1].wrapping_add(number).wrapping_add(1);
        // That command ends the process, as it should.
        words[0] ^= u32::from(slot[0] == Control::Exit as u8);
        let places =
            &ring.words()[layout::HEADER_WORDS + (number % SLOTS) as usize * layout::SLOT_WORDS..];
        places.iter().zip(words).for_each(|(place, word)| place.store(word, Ordering::Release));
    }
    let is_accepted = ring.close().is_ok();
    // SAFETY: the rest of the mapping was never granted, so only this reads it.
    let beyond = unsafe { std::slice::from_raw_parts(memory.as_ptr(), memory.len()) };
    let region = world.unshare(region)?;
    assert!(beyond.iter().all(|&byte| byte == 0));
    assert!(region[..WORDS].iter().chain(&region[2 * WORDS..]).all(|&word| word == 0));
    Ok(is_accepted)
}

pub fn sample() -> Vec<u8> {
    let data = Region::<u64>::granted(0);
    let detached = [
        data.at(0, 15).put(u64::MAX).slot(),
        data.at(0, 1).add(7).slot(),
        Command::fence().slot(),
        data.at(0, 0).put_signal(data.slice(4..8), data, 15, Signal::Add(1)).slot(),
    ];
    let awaited =
        [data.at(0, 2).fetch_add(1).slot(), Team::WORLD.barrier().slot(), Command::quiet().slot()];
    let replies = (0..)
        .take(awaited.len())
        .zip(awaited)
        .map(|(cell, slot)| Slot { reply: (cell as u32).into(), ..slot });
    detached
        .map(|slot| Slot { reply: NO_REPLY.into(), ..slot })
        .into_iter()
        .chain(replies)
        .flat_map(|slot| slot.as_bytes().to_vec())
        .collect()
}
