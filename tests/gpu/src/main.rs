//! The device suite: one program that finds the devices, starts the jobs, and is their PEs.

// With no backend there is nothing to run the cases on.
#![cfg_attr(not(any(feature = "cuda", feature = "vulkan")), allow(dead_code))]

mod backends;
mod cases;
#[cfg(feature = "cuda")]
mod cuda_module;
mod jobs;
mod rig;

use std::process::ExitCode;

use clap::{Parser, ValueEnum};
use isomem::gpu::Sharing;
use isomem_tests::Meeting;

use backends::BACKENDS;

/// Runs the device suite on every backend and device that it finds.
#[derive(Parser)]
struct Arguments {
    /// Run only the cases whose names contain one of these
    filters: Vec<String>,
    /// Only this backend
    #[arg(long, ignore_case = true)]
    #[arg(value_parser = clap::builder::PossibleValuesParser::new(BACKENDS.iter().map(|backend| backend.name)))]
    backend: Option<String>,
    /// Only the device with this number, for all PEs
    #[arg(long, value_name = "N", requires = "backend")]
    device: Option<usize>,
    /// Only jobs whose PEs take the devices in turn
    #[arg(long, conflicts_with = "device")]
    spread: bool,
    /// Only jobs whose PEs reach each other in this way
    #[arg(long, value_enum)]
    sharing: Option<Route>,
    /// Only jobs of this many PEs
    #[arg(long, value_name = "N")]
    pes: Option<usize>,
    /// Only every Nth job, starting with the Kth
    #[arg(long, value_name = "K/N", value_parser = parse_shard, default_value = "1/1")]
    shard: (usize, usize),
    /// Be a PE of a job that a launcher has started
    #[arg(long, requires = "backend")]
    as_pe: bool,
    #[command(flatten)]
    meeting: Option<Meeting>,
}

fn parse_shard(text: &str) -> Result<(usize, usize), &'static str> {
    let numbers = text.split_once('/').and_then(|(k, n)| k.parse().ok().zip(n.parse().ok()));
    numbers.filter(|(k, n)| (1..=*n).contains(k)).ok_or("a shard is K/N, with K from 1 to N")
}

/// [`Sharing`], as an argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Route {
    Automatic,
    Host,
    Proxy,
}

impl From<Route> for Sharing {
    fn from(route: Route) -> Self {
        match route {
            Route::Automatic => Self::Automatic,
            Route::Host => Self::Host,
            Route::Proxy => Self::Proxy,
        }
    }
}

impl Arguments {
    fn backends(&self) -> impl Iterator<Item = &'static backends::Backend> {
        let is_wanted = |name| self.backend.iter().all(|only| only.eq_ignore_ascii_case(name));
        BACKENDS.iter().filter(move |backend| is_wanted(backend.name))
    }
}

fn main() -> isomem::Result<ExitCode> {
    let arguments = Arguments::parse();
    if !arguments.as_pe {
        return jobs::run(&arguments);
    }
    arguments.backends().try_for_each(|backend| (backend.run_as_pe)(&arguments))?;
    Ok(ExitCode::SUCCESS)
}
