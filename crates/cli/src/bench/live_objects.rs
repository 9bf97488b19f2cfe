//! Whether the time per op stays flat however many regions, teams, contexts or handles are live.

use std::fmt;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use isomem::{Compare, Max, Sum, World};
use serde::Serialize;

use super::clock::show;
use super::growth::resident_mib;

const COUNTS: [usize; 2] = [3_000, 30_000];
/// Each figure is the median of so many runs.
const RUNS: usize = 5;
/// What still counts as flat. Ten times as many objects no longer fit the same cache.
const SLOWDOWN: f64 = 2.0;

/// Makes `count` objects, keeps all of them live, and ends them. It gives the time, and the MiB resident at the peak.
type Measure = fn(&World, usize) -> Result<(Duration, f64)>;

pub const CASES: [(&str, Measure); 7] = [
    ("regions", regions),
    ("dropped_regions", dropped_regions),
    ("teams", teams),
    ("contexts", contexts),
    ("collective_handles", collective_handles),
    ("op_handles", op_handles),
    ("detached_ops", detached_ops),
];

#[derive(Serialize)]
pub struct LiveObjects {
    counts: [usize; 2],
    cases: Vec<Series>,
}

/// One figure for each of [`COUNTS`].
#[derive(Serialize)]
struct Series {
    case: &'static str,
    ns: Vec<f64>,
    resident_mib: Vec<f64>,
    flat: bool,
}

pub fn measure(world: &World, cases: &[&(&'static str, Measure)]) -> Result<LiveObjects> {
    let series = |&&(case, measure): &&(&'static str, Measure)| {
        let (mut ns, mut resident_mib) = (Vec::new(), Vec::new());
        for count in COUNTS {
            let run = |_| world.barrier().map_err(Into::into).and_then(|()| measure(world, count));
            let mut runs = (0..RUNS).map(run).collect::<Result<Vec<_>>>()?;
            runs.sort_unstable_by_key(|&(time, _)| time);
            let (time, mib) = runs[RUNS / 2];
            ns.extend(world.allreduce([time.as_nanos() as f64 / count as f64], Max)?);
            resident_mib.push(mib);
        }
        Ok(Series { case, flat: ns[1] <= SLOWDOWN * ns[0], ns, resident_mib })
    };
    Ok(LiveObjects { counts: COUNTS, cases: cases.iter().map(series).collect::<Result<_>>()? })
}

/// Times `make` and then `end` on each of `count` objects.
fn make_and_end<T>(
    world: &World,
    count: usize,
    make: impl Fn() -> isomem::Result<T>,
    end: impl FnMut(T) -> Result<()>,
) -> Result<(Duration, f64)> {
    let start = Instant::now();
    let objects = (0..count).map(|_| make()).collect::<isomem::Result<Vec<T>>>()?;
    let (making, mib) = (start.elapsed(), resident_mib(world)?);
    let start = Instant::now();
    objects.into_iter().try_for_each(end)?;
    Ok((making + start.elapsed(), mib))
}

/// Blocks of this length leave a gap before the next page.
fn regions(world: &World, count: usize) -> Result<(Duration, f64)> {
    let len = 70_000.min(isomem::memory_limit() as usize / world.size() / COUNTS[1] / 2);
    make_and_end(world, count, || world.alloc::<u8>(len), |region| Ok(world.free(region)?))
}

fn dropped_regions(world: &World, count: usize) -> Result<(Duration, f64)> {
    make_and_end(
        world,
        count,
        || world.alloc::<u64>(1),
        |region| {
            drop(region);
            Ok(world.barrier()?)
        },
    )
}

fn teams(world: &World, count: usize) -> Result<(Duration, f64)> {
    let split = || Ok(world.split_strided(0, 1, world.size())?.expect("every PE is a member"));
    make_and_end(world, count, split, |team| Ok(team.destroy().and_then(|()| world.barrier())?))
}

fn contexts(world: &World, count: usize) -> Result<(Duration, f64)> {
    let (word, right) = (world.alloc::<usize>(1)?, (world.pe() + 1) % world.size());
    let figures = make_and_end(
        world,
        count,
        || Ok(world.context()),
        |context| {
            word.via(&context).at(right, 0).add(1)?;
            Ok(context.quiet()?)
        },
    )?;
    ensure!(world.unshare(word)?[0] == count, "an add was lost");
    Ok(figures)
}

/// PE 0 starts all its collectives before any other PE starts one.
fn collective_handles(world: &World, count: usize) -> Result<(Duration, f64)> {
    let (team, started) =
        (world.split(Some(0), 0)?.expect("it has a colour"), world.alloc::<usize>(1)?);
    let start_one = || {
        match world.pe() {
            0 => drop(started.mine().at(0).add(1)?),
            _ => drop(started.mine().at(0).until(Compare::Eq, count).wait()?),
        }
        let sum = team.nonblocking().allreduce([1], Sum);
        if world.pe() == 0 && started.mine().at(0).load().wait()? == count {
            started.at_all(0).store(count)?;
        }
        Ok(sum)
    };
    make_and_end(world, count, start_one, |sum| {
        ensure!(sum.wait()? == [world.size()], "a sum is wrong");
        Ok(())
    })
}

fn op_handles(world: &World, count: usize) -> Result<(Duration, f64)> {
    let (word, right, mut sum) = (world.alloc::<usize>(1)?, (world.pe() + 1) % world.size(), 0);
    let figures = make_and_end(
        world,
        count,
        || Ok(word.at(right, 0).fetch_add(1)),
        |ticket| {
            sum += ticket.wait()?;
            Ok(())
        },
    )?;
    ensure!(sum == count * (count - 1) / 2, "a ticket is wrong");
    Ok(figures)
}

fn detached_ops(world: &World, count: usize) -> Result<(Duration, f64)> {
    let (word, right) = (world.alloc::<usize>(1)?, (world.pe() + 1) % world.size());
    let detach_one = || {
        word.at(right, 0).fetch_add(1).detach();
        Ok(())
    };
    let (time, mib) = make_and_end(world, count, detach_one, |()| Ok(()))?;
    let start = Instant::now();
    world.quiet()?;
    let time = time + start.elapsed();
    ensure!(world.unshare(word)?[0] == count, "a fetch-add was lost");
    Ok((time, mib))
}

impl fmt::Display for LiveObjects {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:<20}", "live objects")?;
        COUNTS.iter().try_for_each(|count| write!(f, "{count:>22}"))?;
        for series in &self.cases {
            write!(f, "\n{:<20}", series.case)?;
            for (&ns, mib) in series.ns.iter().zip(&series.resident_mib) {
                write!(f, "{:>12}{mib:>6.1} MiB", show(ns))?;
            }
            write!(f, "  {}", if series.flat { "flat" } else { "NOT FLAT" })?;
        }
        Ok(())
    }
}
