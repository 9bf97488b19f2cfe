//! The built-in collectives that take several blocks. Where the team spans machines, they are pipelined.

use isomem::gpu::cuda::Cuda;
use isomem::{ErrorKind, Result, Sum, Team, bf16};

use super::{Case, Rig};
use crate::rig::{MARGIN, expect, framed, refused, write};

pub fn cases() -> Vec<Case<Cuda>> {
    cases![long_collectives_on_uneven_machines, members_agree_on_a_cap]
}

/// In a cluster, the team that lacks PE 0 has a machine with fewer members than the others.
fn long_collectives_on_uneven_machines(rig: &Rig) -> Result<()> {
    let first = usize::from(rig.world.size() > 3);
    let team = rig.world.split_strided(first, 1, rig.world.size() - first)?;
    team.map_or(Ok(()), |team| each_collective(rig, &team))
}

fn each_collective(rig: &Rig, team: &Team) -> Result<()> {
    const EACH: usize = 9001;
    let (me, size, mut channel) = (team.pe(), team.size(), rig.channel_on(team)?);
    let (len, own) = (size * EACH, me * EACH..(me + 1) * EACH);
    let value = |pe: usize, index: usize| (1_000_003 * pe + index) as u32;
    let all = |value: &dyn Fn(usize) -> u32| (0..len).map(value).collect::<Vec<_>>();
    let (mine, sums) = (all(&|n| value(me, n)), all(&|n| (0..size).map(|pe| value(pe, n)).sum()));
    let alloc = || rig.gpu.alloc::<u32>(team, 3 + len + MARGIN);
    let (source, other) = (alloc()?, alloc()?);
    for in_place in [false, true] {
        let (target, at) = if in_place { (&source, 1) } else { (&other, 3) };
        let (from, to) = (source.slice(1..1 + len)?, target.slice(at..at + len)?);
        for call in ["allreduce", "reduce_scatter", "all_gather", "all_to_all", "broadcast"] {
            write(&source, &framed(1, &mine, 7)).and(write(&other, &framed(3, &mine, 7)))?;
            // Only in place do the members pass different blocks.
            let block = if in_place { own.clone() } else { 0..EACH };
            let due = match call {
                "allreduce" => channel.allreduce(from, to, Sum).map(|()| sums.clone()),
                "reduce_scatter" => {
                    let mut due = mine.clone();
                    due[block.clone()].copy_from_slice(&sums[own.clone()]);
                    channel.reduce_scatter(from, to.slice(block)?, Sum).map(|()| due)
                }
                "all_gather" => channel
                    .all_gather(from.slice(block)?, to)
                    .map(|()| all(&|n| value(n / EACH, if in_place { n } else { n % EACH }))),
                "all_to_all" => channel
                    .all_to_all(from, to)
                    .map(|()| all(&|n| value(n / EACH, own.start + n % EACH))),
                _ => {
                    let root = if in_place { 0 } else { size - 1 };
                    channel.broadcast(to, root).map(|()| all(&|n| value(root, n)))
                }
            }?;
            channel.finish()?;
            expect(target, &framed(at, &due, 7), (call, in_place))?;
        }
    }

    // A machine's partial sum would lose a 1 if it were rounded to `bf16`.
    let halves = rig.gpu.alloc::<bf16>(team, 2 * EACH)?;
    write(&halves, &vec![bf16::from_f32(if me == size - 1 { 256.0 } else { 1.0 }); 2 * EACH])?;
    channel.allreduce(&halves, &halves, Sum).and_then(|()| channel.finish())?;
    expect(&halves, &vec![bf16::from_f32(255.0 + size as f32); 2 * EACH], "bf16")
}

fn members_agree_on_a_cap(rig: &Rig) -> Result<()> {
    const LEN: usize = 50_001;
    let ((me, size), mut channel) = (rig.place(), rig.channel()?);
    let ones = rig.holding(&vec![1_u32; LEN])?;
    refused(channel.set_max_blocks(0), ErrorKind::InvalidArgument, &["at least one block"]);
    if size > 1 {
        channel.set_max_blocks(if me == 1 { 3 } else { 2 })?;
        channel.allreduce(&ones, &ones, Sum)?;
        refused(channel.finish(), ErrorKind::Mismatch, &["another collective"]);
    }
    channel.set_max_blocks(2)?;
    channel.allreduce(&ones, &ones, Sum).and_then(|()| channel.finish())?;
    expect(&ones, &vec![size as u32; LEN], "with equal caps")
}
