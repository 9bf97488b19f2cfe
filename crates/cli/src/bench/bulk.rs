//! The bulk forms of ops, against the loops that they stand for.

use std::hint::black_box;
use std::time::{Duration, Instant};
use std::{any, fmt};

use anyhow::{Result, ensure};
use isomem::{Atomic, Shared, World};
use serde::Serialize;

use super::clock::show;

/// The bytes of a region that fits the cache, and of one that does not.
const SIZES: [(&str, usize); 2] = [("16 KiB", 16 << 10), ("64 MiB", 64 << 20)];
const STRIDE: usize = 3;
/// The most elements that one call touches.
const LONGEST_CALL: usize = 1 << 18;
const ROUNDS: usize = 9;
/// A round lasts at least this long.
const ROUND_TIME: Duration = Duration::from_millis(3);

#[derive(Serialize)]
pub struct Bulk(Vec<Row>);

#[derive(Serialize)]
struct Row {
    case: String,
    /// For each element.
    bulk_ns: f64,
    plain_ns: f64,
}

/// Two ways to do the same work on `elements`.
struct Pair<'a> {
    elements: usize,
    bulk: &'a dyn Fn() -> isomem::Result<()>,
    plain: &'a dyn Fn() -> isomem::Result<()>,
}

/// PE 0 works on the memory of PE 1.
pub fn measure(world: &World) -> Result<Bulk> {
    let mut rows = Vec::new();
    for size in SIZES {
        for time in [
            of_type::<u8>,
            of_type::<u16>,
            of_type::<u32>,
            of_type::<u64>,
            of_type::<f32>,
            of_type::<f64>,
        ] {
            rows.extend(time(world, size)?);
        }
    }
    rows.extend(accumulate(world)?);
    Ok(Bulk(rows))
}

fn of_type<T: Atomic + From<u8>>(world: &World, (size, bytes): (&str, usize)) -> Result<Vec<Row>> {
    let (region, mut rows) = (world.alloc::<T>(bytes / size_of::<T>())?, Vec::new());
    if world.pe() == 0 {
        let count = LONGEST_CALL.min(region.len() / STRIDE);
        let index = |nth: usize| (nth.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) % region.len();
        let places = Vec::from_iter((0..count).map(|nth| (1, index(nth))));
        let values = vec![T::from(1); count];
        let span = region.on(1).slice(..count * STRIDE);
        macro_rules! time {
            ($form:literal, $each:expr, $places:expr) => {
                let name = |op| format!("{} {op}, {}, {size}", $form, any::type_name::<T>());
                let singles = || black_box($places).map(|(pe, index)| region.at(pe, index));
                time!(name("put"), || $each.put(&values)?.wait(), || {
                    singles().zip(&values).try_for_each(|(at, &value)| at.put(value).map(drop))?;
                    world.quiet()
                });
                time!(name("add"), || $each.add(&values)?.wait(), || {
                    singles().zip(&values).try_for_each(|(at, &value)| at.add(value).map(drop))?;
                    world.quiet()
                });
                time!(
                    name("get"),
                    || $each.get().wait().map(|found| drop(black_box(found))),
                    || {
                        let mut found = vec![T::from(0); count];
                        world.scope(|scope| {
                            singles()
                                .zip(&mut found)
                                .try_for_each(|(at, place)| scope.get(at, place))
                        })?;
                        black_box(found);
                        Ok(())
                    }
                );
            };
            ($name:expr, $bulk:expr, $plain:expr) => {
                let pair = Pair { elements: count, bulk: &$bulk, plain: &$plain };
                rows.push(pair.check($name, &region)?.time($name)?);
            };
        }
        time!("at_each", region.at_each(&places), places.iter().copied());
        time!("step_by", span.step_by(STRIDE), (0..count).map(|nth| (1, nth * STRIDE)));
    }
    world.free(region)?;
    Ok(rows)
}

/// Here the plain form is a put of the same block.
fn accumulate(world: &World) -> Result<Option<Row>> {
    let (region, block) = (world.alloc::<f64>(1 << 17)?, vec![1.0; 1 << 17]);
    let pair = Pair {
        elements: block.len(),
        bulk: &|| region.on(1).add(&block)?.wait(),
        plain: &|| region.on(1).put(&block)?.wait(),
    };
    let name = || "add against put, f64, 1 MiB".to_owned();
    let row = (world.pe() == 0).then(|| pair.check(name(), &region)?.time(name())).transpose()?;
    world.barrier()?;
    Ok(row)
}

impl Pair<'_> {
    /// Both must leave the same in a region that was zero.
    fn check<T: Atomic>(&self, case: String, region: &Shared<T>) -> Result<&Self> {
        let zeros = vec![T::from_operand(0); region.len()];
        let [bulk, plain] = [self.bulk, self.plain].map(|work| {
            region.on(1).put(&zeros)?.wait()?;
            work().and_then(|()| region.on(1).get().wait())
        });
        ensure!(bulk? == plain?, "{case}: the two forms leave different values");
        Ok(self)
    }

    /// The medians of rounds in which the two take turns.
    fn time(&self, case: String) -> Result<Row> {
        let mut times = [Vec::new(), Vec::new()];
        for _ in 0..ROUNDS {
            for (work, times) in [self.bulk, self.plain].into_iter().zip(&mut times) {
                let (start, mut calls) = (Instant::now(), 0);
                while start.elapsed() < ROUND_TIME {
                    work()?;
                    calls += 1;
                }
                times.push(start.elapsed().as_nanos() as f64 / (calls * self.elements) as f64);
            }
        }
        let [bulk_ns, plain_ns] =
            times.map(|mut times| *times.select_nth_unstable_by(ROUNDS / 2, f64::total_cmp).1);
        Ok(Row { case, bulk_ns, plain_ns })
    }
}

impl fmt::Display for Bulk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:<30}{:>12}{:>12}{:>8}", "for each element", "bulk", "plain", "speed")?;
        self.0.iter().try_for_each(|Row { case, bulk_ns, plain_ns }| {
            write!(
                f,
                "\n{case:<30}{:>12}{:>12}{:>7.2}x",
                show(*bulk_ns),
                show(*plain_ns),
                plain_ns / bulk_ns
            )
        })
    }
}
