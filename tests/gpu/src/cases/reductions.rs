//! Allreduce and reduce-scatter, against the CPU.

use std::fmt::Debug;

use isomem::gpu::{Algorithm, Channel, Device, Reducible, Reduction, Region};
use isomem::{And, Element, Max, Min, Or, Product, Result, Sum, Xor, bf16, f16};

use super::Case;
use crate::rig::{MARGIN, Rig, expect, framed, read, write};

pub fn cases<D: Device>() -> Vec<Case<D>> {
    cases![
        every_algorithm_length_and_alignment,
        longer_than_any_scratch_space,
        every_type_and_operator,
        half_types_accumulate_in_f32,
        every_pe_and_every_run_get_the_same_bits,
        counted::one_allreduce,
    ]
}

const ALGORITHMS: [Algorithm; 4] =
    [Algorithm::Automatic, Algorithm::OneShot, Algorithm::TwoShot, Algorithm::Multicast];

/// A prime, so that no misplaced block of a round length goes unseen.
const PERIOD: usize = 251;

/// Regions and a channel, for reductions of up to a length.
pub struct Bench<T, D: Device> {
    channel: Channel<D>,
    regions: [Region<T, D>; 2],
    /// The value of a PE at an index. Reducing them is exact, in any order.
    value: fn(usize, usize) -> T,
}

impl<T: Reducible<D> + Element + PartialEq + Debug, D: Device> Bench<T, D> {
    pub fn new(rig: &Rig<D>, longest: usize, value: fn(usize, usize) -> T) -> Result<Self> {
        let room = 8 + longest + MARGIN;
        Ok(Self { channel: rig.channel()?, regions: [rig.alloc(room)?, rig.alloc(room)?], value })
    }

    /// Checks both reductions of `len` elements at the two offsets, in place and not.
    pub fn check<O: Reduction<T> + Copy>(
        &mut self,
        (operator, model): (O, fn(T, T) -> T),
        (len, from, to): (usize, usize, usize),
    ) -> Result<()> {
        let Self { channel, regions: [source, target], value } = self;
        let (me, size, guard) = (channel.pe(), channel.size(), value(1, 2));
        let repeated = |value: &dyn Fn(usize) -> T| {
            let mut values =
                (0..PERIOD).map(value).collect::<Vec<_>>().repeat(len.div_ceil(PERIOD));
            values.truncate(len);
            values
        };
        let mine = framed(from, &repeated(&|index| value(me, index)), guard);
        let due = repeated(&|index| (0..size).map(|pe| value(pe, index)).reduce(model).unwrap());
        let blank = framed(to, &vec![guard; len], guard);
        let what = |call| (call, std::any::type_name::<(T, O)>(), len, from, to);

        write(source, &mine).and(write(target, &blank))?;
        let whole = source.slice(from..from + len)?;
        channel.allreduce(whole, target.slice(to..to + len)?, operator)?;
        channel.allreduce(whole, whole, operator)?;
        channel.finish()?;
        expect(target, &framed(to, &due, guard), what("allreduce"))?;
        expect(source, &framed(from, &due, guard), what("allreduce in place"))?;

        write(source, &mine).and(write(target, &blank))?;
        let each = len / size;
        let (whole, own) = (whole.slice(..each * size)?, me * each..(me + 1) * each);
        channel.reduce_scatter(whole, target.slice(to..to + each)?, operator)?;
        channel.reduce_scatter(whole, whole.slice(own.clone())?, operator)?;
        channel.finish()?;
        expect(target, &framed(to, &due[own.clone()], guard), what("reduce_scatter"))?;
        let found = source.mine().slice(from + own.start..from + own.end).get().wait()?;
        assert!(found == due[own], "{:?}", what("reduce_scatter in place"));
        Ok(())
    }
}

/// One of -2, -1.5 and so on to 2. Sums and products of a few are exact in every type.
pub fn small(pe: usize, index: usize) -> f32 {
    ((index * (pe + 1) + pe * 5 + index / 9) % 9) as f32 / 2.0 - 2.0
}

fn bits(pe: usize, index: usize) -> u64 {
    (1 + pe as u64 + 17 * index as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
}

fn every_algorithm_length_and_alignment<D: Device>(rig: &Rig<D>) -> Result<()> {
    let mut floats = Bench::<f32, D>::new(rig, 70_001, small)?;
    let mut halves = Bench::<bf16, D>::new(rig, 70_001, |pe, i| bf16::from_f32(small(pe, i)))?;
    for algorithm in ALGORITHMS {
        floats.channel.set_algorithm(algorithm);
        halves.channel.set_algorithm(algorithm);
        for shape in [(0, 1, 0), (1, 3, 2), (13, 1, 1), (1024, 0, 0), (70_001, 5, 2)] {
            floats.check((Sum, |a, b| a + b), shape)?;
            halves.check((Sum, |a, b| a + b), shape)?;
        }
    }
    Ok(())
}

fn longer_than_any_scratch_space<D: Device>(rig: &Rig<D>) -> Result<()> {
    const LEN: usize = 4_300_003;
    let mut bench = Bench::<f32, D>::new(rig, LEN, small)?;
    bench.check((Sum, |a, b| a + b), (LEN, 4, 0))?;
    bench.channel.set_algorithm(Algorithm::OneShot);
    bench.check((Sum, |a, b| a + b), (LEN / 2, 0, 1))
}

fn every_type_and_operator<D: Device>(rig: &Rig<D>) -> Result<()> {
    macro_rules! check {
        ($ty:ty, $value:expr, $($operator:expr => $model:expr),*) => {
            let mut bench = Bench::<$ty, D>::new(rig, 1021, $value)?;
            $(bench.check(($operator, $model), (1021, 1, 1))?;)*
        };
    }
    macro_rules! integers {
        ($($ty:ty),*) => {$(
            check!($ty, |pe, index| bits(pe, index) as $ty,
                Sum => <$ty>::wrapping_add, Product => <$ty>::wrapping_mul,
                Min => Ord::min, Max => Ord::max,
                And => |a, b| a & b, Or => |a, b| a | b, Xor => |a, b| a ^ b);
        )*};
    }
    macro_rules! floats {
        ($($ty:ty: $from:expr),*) => {$(
            check!($ty, |pe, index| $from(small(pe, index)),
                Sum => |a, b| a + b, Product => |a, b| a * b, Min => <$ty>::min, Max => <$ty>::max);
        )*};
    }
    integers!(u32, i32, u64, i64);
    floats!(f32: f32::from, f16: f16::from_f32, bf16: bf16::from_f32);
    Ok(())
}

/// Each 1 alone would be rounded away.
fn half_types_accumulate_in_f32<D: Device>(rig: &Rig<D>) -> Result<()> {
    let ((me, size), mut channel) = (rig.place(), rig.channel()?);
    let value = |large: f32| if me == 0 { large } else { 1.0 };
    let halves = rig.holding(&[f16::from_f32(value(2048.0)); 99])?;
    let brains = rig.holding(&[bf16::from_f32(value(256.0)); 99])?;
    channel.allreduce(&halves, &halves, Sum)?;
    channel.allreduce(&brains, &brains, Sum)?;
    channel.finish()?;
    expect(&halves, &[f16::from_f32(2047.0 + size as f32); 99], "f16")?;
    expect(&brains, &[bf16::from_f32(255.0 + size as f32); 99], "bf16")
}

fn every_pe_and_every_run_get_the_same_bits<D: Device>(rig: &Rig<D>) -> Result<()> {
    const LEN: usize = 5003;
    let ((me, size), mut channel) = (rig.place(), rig.channel()?);
    let value = |pe, index| (bits(pe, index) % 100_003) as f32 / 7.0;
    let source = rig.holding(&(0..LEN).map(|index| value(me, index)).collect::<Vec<_>>())?;
    let target = rig.alloc::<f32>(LEN)?;
    for algorithm in ALGORITHMS {
        channel.set_algorithm(algorithm);
        let mut run = || -> Result<Vec<f32>> {
            channel.allreduce(&source, &target, Sum)?;
            channel.finish()?;
            read(&target)
        };
        let first = run()?;
        assert!(run()? == first, "{algorithm:?} differs between runs");
        assert!(
            rig.world.broadcast(first.clone(), 0)? == first,
            "{algorithm:?} differs between PEs"
        );
        for (index, found) in first.into_iter().enumerate() {
            let due: f32 = (0..size).map(|pe| value(pe, index)).sum();
            assert!((found - due).abs() <= due * 1e-5, "{algorithm:?} gave {found}, not {due}");
        }
    }
    Ok(())
}

mod counted {
    use super::*;

    /// It sends little beside one long allreduce, so that `test-cluster` can count its bytes on the network.
    pub fn one_allreduce<D: Device>(rig: &Rig<D>) -> Result<()> {
        const LEN: usize = 2 << 20;
        const SHORT: usize = 30_001;
        let ((me, size), mut channel) = (rig.place(), rig.channel()?);
        let times = |factor: usize, len| (0..len).map(|n| (factor * n) as u32).collect::<Vec<_>>();
        let values = rig.holding(&times(me + 1, LEN))?;
        channel.allreduce(&values, &values, Sum)?;
        channel.finish()?;
        println!("reduced {} bytes", 4 * LEN);
        expect(&values, &times(size * (size + 1) / 2, LEN), "the sums")?;

        // Without PE 0, the machines are uneven. This one is misaligned too, and not in place.
        let Some(team) = rig.world.split_strided(1, 1, size - 1)? else { return Ok(()) };
        let alloc = || rig.gpu.alloc::<u32>(&team, 3 + SHORT + MARGIN);
        let (mut channel, source, target) = (rig.channel_on(&team)?, alloc()?, alloc()?);
        write(&source, &framed(1, &times(me, SHORT), 7))?;
        channel.allreduce(source.slice(1..1 + SHORT)?, target.slice(3..3 + SHORT)?, Sum)?;
        channel.finish()?;
        expect(&target, &framed(3, &times(size * (size - 1) / 2, SHORT), 0), "on uneven machines")
    }
}
