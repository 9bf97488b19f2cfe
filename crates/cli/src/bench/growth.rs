//! Whether time and memory stay flat over many ops, and what a PE costs while it waits.

use std::time::{Duration, Instant};
use std::{fmt, fs, thread};

use anyhow::Result;
use isomem::{Compare, Max, World};
use rustix::time::{ClockId, clock_gettime};
use serde::Serialize;

use super::cases::{CASES, Case};
use super::clock::show;
use super::fixture::Bench;
use super::live_objects::{self, LiveObjects};

pub const DEFAULT_CASES: [&str; 5] = ["put8", "get8", "fetch_add", "histogram", "gather"];

const OPS: [u64; 3] = [1_000_000, 10_000_000, 100_000_000];
/// A batch that would take longer is left out: over a network, so many round trips take hours.
const LONGEST_BATCH: Duration = Duration::from_secs(200);
const IDLE_TIME: Duration = Duration::from_secs(2);

/// What still counts as flat, and as idle.
const SLOWDOWN: f64 = 1.3;
const EXTRA_MIB: f64 = 1.0;
const IDLE_CPU_PERCENT: f64 = 1.0;
const IDLE_MIB: f64 = 10.0;

#[derive(Serialize)]
pub struct Growth {
    ops: [u64; 3],
    cases: Vec<Series>,
    live_objects: LiveObjects,
    idle_resident_mib: f64,
    idle_in_barrier_cpu_percent: f64,
    idle_in_word_wait_cpu_percent: f64,
}

/// One figure for each of [`OPS`] that ran.
#[derive(Serialize)]
struct Series {
    case: &'static str,
    ns: Vec<f64>,
    resident_mib: Vec<f64>,
    flat: bool,
}

pub fn measure(world: &World, names: &[&str]) -> Result<Growth> {
    let word = world.alloc::<u64>(1)?;
    let in_barrier = idle_cpu_percent(world, || world.barrier(), || world.barrier())?;
    let in_word_wait = idle_cpu_percent(
        world,
        || word.at_all(0).store(1)?.wait(),
        || word.mine().at(0).until(Compare::Eq, 1).wait().map(drop),
    )?;
    let idle_resident_mib = resident_mib(world)?;
    let mut bench = Bench::new(world)?;
    let cases = CASES.iter().filter(|case| names.contains(&case.name));
    let cases = cases.map(|case| series(&mut bench, case)).collect::<Result<_>>()?;
    drop(bench);
    let objects =
        Vec::from_iter(live_objects::CASES.iter().filter(|(name, _)| names.contains(name)));
    Ok(Growth {
        ops: OPS,
        cases,
        live_objects: live_objects::measure(world, &objects)?,
        idle_resident_mib,
        idle_in_barrier_cpu_percent: in_barrier,
        idle_in_word_wait_cpu_percent: in_word_wait,
    })
}

fn series(bench: &mut Bench, case: &Case) -> Result<Series> {
    // Touches the case's data, which would otherwise count as growth.
    case.batch(bench, OPS[0])?;
    let (mut ns, mut resident) = (Vec::new(), Vec::new());
    for ops in OPS {
        if ns.last().is_some_and(|each| each * ops as f64 > LONGEST_BATCH.as_nanos() as f64) {
            break;
        }
        ns.push(case.batch(bench, ops)?.as_nanos() as f64 / ops as f64);
        resident.push(resident_mib(&bench.world)?);
    }
    let flat = ns.iter().all(|&later| later <= SLOWDOWN * ns[0])
        && resident.iter().all(|&later| later <= resident[0] + EXTRA_MIB);
    Ok(Series { case: case.name, ns, resident_mib: resident, flat })
}

/// The largest share of a CPU that any PE takes in `wait`, while PE 0 is late to `release` them.
fn idle_cpu_percent(
    world: &World,
    release: impl FnOnce() -> isomem::Result<()>,
    wait: impl FnOnce() -> isomem::Result<()>,
) -> Result<f64> {
    let cpu_time = || Duration::try_from(clock_gettime(ClockId::ProcessCPUTime));
    world.barrier()?;
    let (start, used_before) = (Instant::now(), cpu_time()?);
    if world.pe() == 0 {
        thread::sleep(IDLE_TIME);
        release()?;
    } else {
        wait()?;
    }
    let share = (cpu_time()? - used_before).div_duration_f64(start.elapsed());
    Ok(world.allreduce([100.0 * share], Max)?[0])
}

/// The most that any PE has resident, the pages of its peers that it has touched included.
pub fn resident_mib(world: &World) -> isomem::Result<f64> {
    let statm = fs::read_to_string("/proc/self/statm")?;
    let pages: usize = statm
        .split(' ')
        .nth(1)
        .and_then(|pages| pages.parse().ok())
        .ok_or_else(|| std::io::Error::other("/proc/self/statm has no resident size"))?;
    let mib = (pages * rustix::param::page_size()) as f64 / f64::from(1 << 20);
    Ok(world.allreduce([mib], Max)?[0])
}

impl fmt::Display for Growth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:<12}", "ops")?;
        OPS.iter().try_for_each(|ops| write!(f, "{:>22}", format!("10^{}", ops.ilog10())))?;
        for series in &self.cases {
            write!(f, "\n{:<12}", series.case)?;
            for (&ns, mib) in series.ns.iter().zip(&series.resident_mib) {
                write!(f, "{:>12}{mib:>6.1} MiB", show(ns))?;
            }
            (series.ns.len()..OPS.len())
                .try_for_each(|_| write!(f, "{:>22}", "too long to run"))?;
            write!(f, "  {}", if series.flat { "flat" } else { "NOT FLAT" })?;
        }
        write!(f, "\n\n{}\n\nAn idle PE:", self.live_objects)?;
        let idle = [
            ("in a barrier", self.idle_in_barrier_cpu_percent, IDLE_CPU_PERCENT, "% of a CPU"),
            ("in a word wait", self.idle_in_word_wait_cpu_percent, IDLE_CPU_PERCENT, "% of a CPU"),
            ("resident", self.idle_resident_mib, IDLE_MIB, " MiB"),
        ];
        idle.iter().try_for_each(|(what, figure, most, unit)| {
            let verdict = if figure < most { "under" } else { "OVER" };
            write!(f, "\n  {what:<15}{figure:>6.2}{unit}, {verdict} {most}")
        })
    }
}
