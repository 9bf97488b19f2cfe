//! A shader's non-blocking puts and gets, `isomem_test` and `isomem_wait_any`.

use isomem::ErrorKind::{InvalidArgument, Misaligned, OutOfBounds};
use isomem::gpu::Error;
use isomem::gpu::vulkan::{Shader, Vulkan};
use isomem::{Result, Signal};

use super::{Case, Channel, Rig, pair, shader};
use crate::rig::{MARGIN, expect, framed, noise, refused, write};

pub fn cases() -> Vec<Case<Vulkan>> {
    cases![a_quiet_completes_them, any_word_ends_a_wait]
}

#[derive(Clone, Copy, Debug)]
pub enum Call {
    Put,
    Get,
    GroupPut,
    GroupGet,
    Look,
}

/// `tables` are those of the remote side, the local side, and what the shader saw. The caller finishes the channel
/// before it drops the regions.
pub fn call(
    (channel, shader): (&mut Channel, &Shader),
    [remote, local, seen]: [u64; 3],
    (call, pe): (Call, usize),
    (offset, len): (usize, usize),
) -> Result<(), Error> {
    let arguments = [remote, local, seen, offset as u64, len as u64, pair(pe, call as usize)];
    // SAFETY: the shader checks its ranges against the regions, and every caller's local ranges fit.
    unsafe { channel.dispatch(shader, 1, &arguments) }
}

fn a_quiet_completes_them(rig: &Rig) -> Result<()> {
    // That is more than the staging memory holds.
    const LONGEST: usize = 2_200_003;
    let ((me, size), left, right) = (rig.place(), rig.left(), rig.right());
    let [remote, local, seen] = [(); 3].map(|()| rig.alloc::<u8>(16 + LONGEST + MARGIN));
    let (remote, local, seen, mut channel) = (remote?, local?, seen?, rig.channel()?);
    let (tables, shader) =
        ([&remote, &local, &seen].map(|it| it.table()), shader!(rig, "nonblocking"));
    let (single, group) = ((Call::Put, Call::Get), (Call::GroupPut, Call::GroupGet));
    for ((put, get), shape @ (offset, len)) in
        [(single, (0, 0)), (single, (3, 40_001)), (group, (5, 37)), (group, (16, LONGEST))]
    {
        write(&remote, &framed(offset, &vec![1; len], 1))?;
        write(&local, &framed(0, &noise(me, len), 2))?;
        channel.barrier()?;
        call((&mut channel, shader), tables, (put, right), shape)?;
        channel.barrier()?;
        call((&mut channel, shader), tables, (get, left), shape)?;
        channel.barrier()?;
        channel.finish()?;
        let fetched = noise((left + size - 1) % size, len);
        expect(&remote, &framed(offset, &noise(left, len), 1), (put, shape))?;
        expect(&local, &framed(0, &fetched, 2), (get, shape))?;
        expect(&seen, &fetched, (get, shape, "right after the quiet"))?;
    }
    call((&mut channel, shader), tables, (Call::Get, right), (usize::MAX, 2))?;
    refused(channel.finish(), OutOfBounds, &[&format!("range on PE {right}")]);
    Ok(())
}

fn any_word_ends_a_wait(rig: &Rig) -> Result<()> {
    let (words, seen) = (rig.holding(&[9_u64, 4, 0, 0])?, rig.alloc::<u32>(3)?);
    let (mut channel, shader) = (rig.channel()?, shader!(rig, "nonblocking"));
    let look = |channel: &mut Channel, shape| {
        call((channel, shader), [words.table(), 0, seen.table()], (Call::Look, 0), shape)
    };
    // The signal goes round, so every PE but the first has to wait for it.
    let signal =
        |channel: &mut Channel| channel.signal(rig.right(), words.slice(2..)?, Signal::Set(5));
    if rig.world.pe() == 0 {
        signal(&mut channel)?;
    }
    look(&mut channel, (8, 3))?;
    if rig.world.pe() != 0 {
        signal(&mut channel)?;
    }
    channel.finish()?;
    expect(&seen, &[1, 0, 1], "the index, and the two tests")?;

    for (shape, kind) in [((8, 4), OutOfBounds), ((4, 1), Misaligned), ((0, 0), InvalidArgument)] {
        look(&mut channel, shape)?;
        refused(channel.finish(), kind, &["a kernel"]);
    }
    Ok(())
}
