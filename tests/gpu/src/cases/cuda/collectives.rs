//! A kernel's barriers, `multimem` calls and collectives through the proxy, and the built-in ones on `f64`.

use std::fmt::Debug;

use isomem::gpu::cuda::{Cuda, Together};
use isomem::gpu::{Channel, Gpu, Options, Region};
use isomem::{Element, ErrorKind, Max, Min, Product, Result, Sum, World, bf16, f16};
use isomem_core::ring::Number;

use super::{Case, Rig, THREADS, kernel, trial};
use crate::cases::reductions::{Bench, small};
use crate::rig::{expect, refused, write};

pub fn cases() -> Vec<Case<Cuda>> {
    cases![
        barriers_of_each_block,
        processes_launch_together,
        threads_share_one_launch,
        sums_and_stores_on_all_pes,
        through_the_proxy,
        reductions_of_f64,
    ]
}

pub const BLOCKS: usize = 3;

/// The operands of `case_rotate`.
pub struct Rotation {
    inbox: Region<u32, Cuda>,
    values: Region<u32, Cuda>,
}

impl Rotation {
    pub fn new(rig: &Rig) -> Result<Self> {
        let values = rig.alloc(BLOCKS * THREADS)?;
        write(&values, &Self::values(rig.world.pe(), 0))?;
        Ok(Self { inbox: rig.alloc(BLOCKS * THREADS)?, values })
    }

    fn values(pe: usize, added: usize) -> Vec<u32> {
        (0..BLOCKS * THREADS).map(|index| (100_000 * pe + 100 * index + added) as u32).collect()
    }

    pub fn tables(&self) -> [u64; 2] {
        [self.inbox.table(), self.values.table()]
    }

    pub fn expect(&self, rig: &Rig, rounds: usize) -> Result<()> {
        let (me, size) = rig.place();
        let origin = (me + 2 * rounds * (size - 1)) % size;
        expect(&self.values, &Self::values(origin, rounds), "the rotated values")
    }
}

fn barriers_of_each_block(rig: &Rig) -> Result<()> {
    let (rotate, rotation) = (kernel(rig, "rotate"), Rotation::new(rig)?);
    let mut channel = rig.channel()?;
    for rounds in [3, 0, 4] {
        rotate.launch(&channel, BLOCKS, &rotation.tables(), &[rounds])?;
    }
    channel.finish()?;
    rotation.expect(rig, 7)
}

fn rotate_together(rig: &Rig, kernel: Together<'_>) -> Result<()> {
    let (rotation, mut channel) = (Rotation::new(rig)?, rig.channel()?);
    let arguments = trial(&channel, &rotation.tables(), &[5]);
    // SAFETY: that is what the kernel takes, and no device runs so many blocks at once.
    unsafe {
        let vast = Together { blocks: 1 << 20, ..kernel };
        let outcome = rig.gpu.launch_together(&rig.world, &mut channel, vast, &arguments);
        refused(outcome, ErrorKind::InvalidArgument, &["COOPERATIVE_LAUNCH_TOO_LARGE"]);
        rig.gpu.launch_together(&rig.world, &mut channel, kernel, &arguments)?;
    }
    rotation.expect(rig, 5)
}

fn together(rig: &Rig) -> Together<'static> {
    let function = kernel(rig, "rotate_together").0;
    Together { function, blocks: BLOCKS as u32, threads: THREADS as u32 }
}

fn processes_launch_together(rig: &Rig) -> Result<()> {
    rotate_together(rig, together(rig))
}

/// They also work in a context of the caller's.
fn threads_share_one_launch(rig: &Rig) -> Result<()> {
    let (kernel, context) = (together(rig), rig.gpu.device().context());
    let as_pe = |world: World| {
        let gpu = Gpu::with(&world, Cuda::from_context(context.clone()), Options::default())?;
        rotate_together(&Rig { world, gpu, options: Default::default() }, kernel)
    };
    if rig.world.pe() == 0 {
        isomem::threads(3, as_pe)?;
    }
    Ok(())
}

fn sums_and_stores_on_all_pes(rig: &Rig) -> Result<()> {
    fn check<T: Number + Element + PartialEq + Debug>(
        rig: &Rig,
        channel: &mut Channel<Cuda>,
        from: fn(f32) -> T,
    ) -> Result<bool> {
        const LEN: usize = 360;
        let (me, size) = rig.place();
        let (source, target) = (rig.alloc::<T>(LEN)?, rig.alloc::<T>(LEN)?);
        for bytes in [4, 8, 16] {
            let value = |pe, index| small(pe, index + bytes);
            write(&source, &(0..LEN).map(|index| from(value(me, index))).collect::<Vec<_>>())?;
            let numbers = [T::CODE as u64, bytes as u64];
            kernel(rig, "multimem").launch(
                channel,
                1,
                &[source.table(), target.table()],
                &numbers,
            )?;
            channel.finish()?;
            let sum = |index| from((0..size).map(|pe| value(pe, index)).sum());
            expect(&target, &(0..LEN).map(sum).collect::<Vec<_>>(), (T::CODE, bytes))?;
        }
        Ok(source.multicast_address().is_some())
    }
    let (_, channel) = (kernel(rig, "multimem"), &mut rig.channel()?);
    check(rig, channel, f16::from_f32)?;
    check(rig, channel, bf16::from_f32)?;
    if check(rig, channel, f32::from)? && rig.world.pe() == 0 {
        println!("note: multicast ran");
    }
    Ok(())
}

fn through_the_proxy(rig: &Rig) -> Result<()> {
    let ((me, size), proxied, mut channel) = (rig.place(), kernel(rig, "proxied"), rig.channel()?);
    // The second takes several exchanges.
    for count in [3, 600_001 / size + 1] {
        let len = size * count;
        let value = |pe: usize, index: usize| (index + 7 * pe * (index % 5 + 1)) as u32;
        let mine: Vec<_> = (0..len).map(|index| value(me, index)).collect();
        let (source, target) = (rig.holding(&mine)?, rig.holding(&mine)?);
        let calls: [(usize, &dyn Fn(usize) -> u32); 4] = [
            (len, &|index| value(size - 1, index)),
            (count, &|index| value(index / count, index % count)),
            (count, &|index| value(index / count, me * count + index % count)),
            (len, &|index| (0..size).map(|pe| value(pe, index)).sum()),
        ];
        for (which, (count, due)) in calls.into_iter().enumerate() {
            proxied.launch(
                &channel,
                1,
                &[source.table(), target.table()],
                &[which as u64, count as u64],
            )?;
            channel.finish()?;
            expect(&target, &(0..len).map(due).collect::<Vec<_>>(), (which, count))?;
        }
    }
    Ok(())
}

fn reductions_of_f64(rig: &Rig) -> Result<()> {
    // No `f32` holds these sums.
    let mut bench = Bench::<f64, Cuda>::new(rig, 9001, |pe, index| {
        f64::from(small(pe, index)) + if pe == 0 { 1e12 } else { 0.0 }
    })?;
    for shape in [(7, 1, 0), (9001, 1, 1)] {
        bench.check((Sum, |a, b| a + b), shape)?;
        bench.check((Product, |a, b| a * b), shape)?;
        bench.check((Min, f64::min), shape)?;
        bench.check((Max, f64::max), shape)?;
    }
    Ok(())
}
