//! `isomem bench`.

mod bulk;
mod cases;
mod clock;
mod fixture;
pub mod gpu;
mod growth;
mod jobs;
mod live_objects;
mod messages;
mod ring;
mod sweep;

use std::fmt::{self, Display};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use isomem::World;
use isomem::launch::Launch;
use serde::Serialize;

use self::cases::{CASES, CROWDED_BARRIER, Case};

/// The one case that is timed from outside the job.
const START: &str = "start";

/// Time puts, gets, atomics and collectives, on PEs of its own or under a launcher
#[derive(clap::Args)]
pub struct Bench {
    /// The cases to run, with --sweep the collectives, or with --gpu the backends [default: all]
    #[arg(value_name = "CASE")]
    cases: Vec<String>,
    /// How many PEs to start, where no launcher has
    #[arg(short = 'n', long, value_name = "N", default_value_t = 2)]
    #[arg(value_parser = clap::value_parser!(u16).range(2..=Launch::MAX_PES as i64))]
    pes: u16,
    /// Time each collective from 8 bytes to 64 MiB, and report any cliff
    #[arg(long, conflicts_with = "growth")]
    sweep: bool,
    /// Check that time and memory stay flat up to 10^8 ops and 30,000 live objects, and that an idle PE costs little
    #[arg(long)]
    growth: bool,
    /// Time `at_each`, `step_by` and adding a block, against the plain forms
    #[arg(long, conflicts_with_all = ["cases", "sweep", "growth", "ring", "gpu"])]
    bulk: bool,
    /// Time the command ring, with a thread as the device
    #[arg(long, conflicts_with_all = ["cases", "pes", "sweep", "growth"])]
    ring: bool,
    /// Time a put and an allreduce of 64 MiB on a GPU, beside its driver's copy
    #[arg(long, conflicts_with_all = ["sweep", "growth", "ring"])]
    gpu: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Be a PE that prints `CASE NANOSECONDS` for just the cases named, as those in benches/ do
    #[arg(long, hide = true)]
    bare: bool,
}

impl Bench {
    pub fn execute(self) -> Result<ExitCode> {
        if self.ring {
            println!("{}", self.render(&ring::measure()?)?);
            return Ok(ExitCode::SUCCESS);
        }
        let world = isomem::init()?;
        if self.bare {
            let figures = time_cases(&world, &choose(&self.cases, CASES, |case| case.name)?)?;
            figures
                .iter()
                .filter(|_| world.pe() == 0)
                .for_each(|f| println!("{} {}", f.case, f.ns));
        } else if world.size() > 1 {
            self.run_as_pe(&world)?;
        } else {
            world.finalize()?;
            return self.run_own_jobs();
        }
        world.finalize()?;
        Ok(ExitCode::SUCCESS)
    }

    fn run_as_pe(&self, world: &World) -> Result<()> {
        let report = if self.gpu {
            let backends = gpu::backends(&self.cases)?;
            ensure!(self.cases.len() <= 1, "a job has one backend: name one, or use no launcher");
            self.render(&(backends[0].measure)(world, "processes")?)
        } else if self.bulk {
            self.render(&bulk::measure(world)?)
        } else if self.sweep {
            self.render(&sweep::measure(world, &self.collectives()?)?)
        } else if self.growth {
            self.render(&growth::measure(world, &self.growth_cases()?)?)
        } else {
            let names = self.case_names()?.into_iter();
            let (elsewhere, here): (Vec<_>, _) =
                names.partition(|name| [CROWDED_BARRIER, START].contains(name));
            ensure!(
                self.cases.is_empty() || elsewhere.is_empty(),
                "{} starts its own PEs: run it without a launcher",
                elsewhere[0]
            );
            self.render(&Figures(time_cases(world, &choose(&here, CASES, |case| case.name)?)?))
        }?;
        if world.pe() == 0 {
            println!("{report}");
        }
        Ok(())
    }

    fn run_own_jobs(&self) -> Result<ExitCode> {
        let pes = self.pes.into();
        if self.gpu {
            return self.run_gpu_jobs();
        }
        // A bad name is reported here once, and not by every PE.
        match (self.sweep, self.growth) {
            (true, _) => _ = self.collectives()?,
            (_, true) => _ = self.growth_cases()?,
            _ if self.bulk => {}
            _ => {
                let figures = Figures(jobs::time_cases(&self.case_names()?, pes)?);
                println!("{}", self.render(&figures)?);
                return Ok(ExitCode::SUCCESS);
            }
        }
        let again = Launch::new(std::env::current_exe()?, pes).args(std::env::args_os().skip(1));
        Ok(ExitCode::from(again.run()? as u8))
    }

    fn run_gpu_jobs(&self) -> Result<ExitCode> {
        for backend in gpu::backends(&self.cases)? {
            // The PEs are threads, since processes that share a GPU are given it in turns.
            let reports = isomem::threads(self.pes.into(), |world| {
                Ok((backend.measure)(&world, "threads").map_err(std::io::Error::other)?)
            })?;
            println!("{}", self.render(&reports[0])?);
        }
        Ok(ExitCode::SUCCESS)
    }

    fn case_names(&self) -> Result<Vec<&'static str>> {
        let all: Vec<&str> = CASES.iter().map(|case| case.name).chain([START]).collect();
        let chosen = choose(&self.cases, &all, |name| name)?;
        Ok(if chosen.is_empty() { all } else { chosen.into_iter().copied().collect() })
    }

    fn growth_cases(&self) -> Result<Vec<&'static str>> {
        let objects = live_objects::CASES.map(|(name, _)| name);
        let all = Vec::from_iter(CASES.iter().map(|case| case.name).chain(objects));
        match self.cases[..] {
            [] => Ok([&growth::DEFAULT_CASES[..], &objects].concat()),
            _ => Ok(choose(&self.cases, &all, |name| name)?.into_iter().copied().collect()),
        }
    }

    fn collectives(&self) -> Result<Vec<&'static (&'static str, sweep::Collective)>> {
        match self.cases[..] {
            [] => Ok(sweep::COLLECTIVES.iter().collect()),
            _ => choose(&self.cases, sweep::COLLECTIVES, |&(name, _)| name),
        }
    }

    fn render(&self, report: &(impl Display + Serialize)) -> Result<String> {
        Ok(if self.json { serde_json::to_string_pretty(report)? } else { report.to_string() })
    }
}

/// The entries of `table` that `names` ask for, in any case and with any separator between words.
fn choose<'a, T>(
    names: &[impl AsRef<str>],
    table: &'a [T],
    name_of: impl Fn(&T) -> &str,
) -> Result<Vec<&'a T>> {
    let find = |name: &str| {
        let spelled = name.trim().to_lowercase().replace(['-', ' '], "_");
        table.iter().find(|entry| name_of(entry) == spelled).with_context(|| {
            let known: Vec<&str> = table.iter().map(&name_of).collect();
            format!("there is no case {name:?}; the cases are {}", known.join(", "))
        })
    };
    names.iter().map(|name| find(name.as_ref())).collect()
}

fn time_cases(world: &World, cases: &[&Case]) -> Result<Vec<Figure>> {
    if cases.is_empty() {
        world.barrier()?;
        return Ok(Vec::new());
    }
    ensure!(world.size() > 1, "the cases need at least 2 PEs");
    let mut bench = fixture::Bench::new(world)?;
    let time = |case: &&Case| {
        let ns = case.nanoseconds_per_op(&mut bench)?;
        Ok(Figure { case: case.name, pes: world.size(), ns, work: case.work })
    };
    cases.iter().map(time).collect()
}

#[derive(Serialize)]
struct Figure {
    case: &'static str,
    pes: usize,
    ns: f64,
    work: &'static str,
}

#[derive(Serialize)]
struct Figures(Vec<Figure>);

impl Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:<18}{:>5}{:>12}  work", "case", "PEs", "per op")?;
        self.0.iter().try_for_each(|Figure { case, pes, ns, work }| {
            write!(f, "\n{case:<18}{pes:>5}{:>12}  {work}", clock::show(*ns))
        })
    }
}
