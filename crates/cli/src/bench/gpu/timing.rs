//! The device cases, for any backend. PE 0 copies and puts while the others wait, and then all copy and reduce.

use std::time::Duration;

use anyhow::{Result, ensure};
use isomem::gpu::{Device, Gpu, Region};
use isomem::{Sum, World};

use super::Report;
use crate::bench::clock::timed;

const BYTES: usize = 64 << 20;
const LEN: usize = BYTES / size_of::<f32>();
const ROUNDS: usize = 7;
/// Long enough to hide the wait for the queue at its end.
const BATCH: Duration = Duration::from_millis(50);
/// A launch blocks once a queue has too many, and may then hold up those of another thread, for which they wait.
const MOST_OPS: u32 = 200;
/// A prime, so that no misplaced block of a round length goes unseen.
const PERIOD: usize = 4099;

#[derive(Clone, Copy)]
enum Case {
    Copy,
    Put,
    CopyOnAll,
    Allreduce,
}

const CASES: [Case; 4] = [Case::Copy, Case::Put, Case::CopyOnAll, Case::Allreduce];

pub fn measure<D: Device>(world: &World, pes_are: &'static str) -> Result<Report> {
    let (gpu, me, pes) = (Gpu::<D>::open(world)?, world.pe(), world.size());
    let [source, copies, sums] = [(); 3].map(|()| gpu.alloc::<f32>(world, LEN));
    let (source, copies, sums) = (source?, copies?, sums?);
    let mut channel = gpu.channel(world, gpu.device().queue())?;
    source.mine().put(&values(|index| value(me, index)))?.wait()?;

    let mut time = |case: Case, ops: u32| -> Result<Duration> {
        let ((), elapsed) = timed(world, || {
            (0..ops).try_for_each(|_| match case {
                Case::Copy if me == 0 => channel.copy(&source, &copies),
                Case::Put if me == 0 => channel.put(1, &copies, &source),
                Case::CopyOnAll => channel.copy(&source, &sums),
                Case::Allreduce => channel.allreduce(&source, &sums, Sum),
                _ => Ok(()),
            })?;
            channel.finish()?;
            // PEs that share a GPU may copy one after the other, so the slowest counts.
            world.barrier()
        })?;
        Ok(elapsed / ops)
    };
    let mut batches = Vec::new();
    for case in CASES {
        // The first call builds the kernel.
        let once = time(case, 1).and_then(|_| time(case, 1))?;
        batches.push((case, MOST_OPS.min(BATCH.div_duration_f64(once).ceil() as u32), Vec::new()));
    }
    for _ in 0..ROUNDS {
        for (case, ops, times) in &mut batches {
            times.push(time(*case, *ops)?);
        }
    }

    if me <= 1 {
        check(&copies, ["the copy", "the put"][me], |index| value(0, index))?;
    }
    check(&sums, "the allreduce", |index| (0..pes).map(|pe| value(pe, index)).sum())?;
    world.barrier()?;
    let [copy_ns, put_ns, copy_on_all_ns, allreduce_ns] = std::array::from_fn(|case| {
        let (.., times) = &mut batches[case];
        times.select_nth_unstable(ROUNDS / 2).1.as_nanos() as f64
    });
    let description = gpu.device().description();
    let (device, is_hardware) = (description.name.clone(), description.is_hardware);
    Ok(Report {
        backend: D::BACKEND,
        device,
        is_hardware,
        pes,
        pes_are,
        bytes: BYTES,
        copy_ns,
        put_ns,
        copy_on_all_ns,
        allreduce_ns,
    })
}

/// Small, so that sums are exact in any order.
fn value(pe: usize, index: usize) -> f32 {
    (1 + (index + 7 * pe) % 1021) as f32
}

fn values(value: impl Fn(usize) -> f32) -> Vec<f32> {
    let mut values = (0..PERIOD).map(value).collect::<Vec<_>>().repeat(LEN.div_ceil(PERIOD));
    values.truncate(LEN);
    values
}

fn check<D: Device>(region: &Region<f32, D>, case: &str, due: impl Fn(usize) -> f32) -> Result<()> {
    ensure!(region.mine().get().wait()? == values(due), "{case} gave a wrong result");
    Ok(())
}
