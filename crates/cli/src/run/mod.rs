//! `isomem run`, which as `oshrun` also takes the command lines of Open MPI's launcher.

mod hosts;
mod open_mpi;
mod parameters;
mod placement;
mod search;
mod spelling;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::{Args, FromArgMatches};
use isomem::launch::{Launch, parse_duration};

use open_mpi::OpenMpi;
use placement::Placement;
pub use spelling::respell_np;

const NO_PROGRAM: &str = "no program is named; see --help";

/// Run a program as a job of several PEs on this machine
#[derive(Args)]
#[command(args_override_self = true)]
pub struct Run {
    /// The number of PEs (also -np) [default: one for each core]
    #[arg(short = 'n', long, short_alias = 'c', aliases = ["np", "n"])]
    #[arg(value_name = "N", allow_negative_numbers = true)]
    pes: Option<usize>,
    /// Start each line of output with its PE
    #[arg(long, alias = "tag-output")]
    tag: bool,
    /// Let every PE use all CPUs instead of its own share
    #[arg(long, alias = "bind-to-none")]
    no_pin: bool,
    /// Write a timeline of all PEs, which Perfetto opens
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// End with each PE's ops and waiting time, and a map of who talks to whom
    #[arg(long)]
    stats: bool,
    /// Let the other PEs run on when one is lost, and end with their status
    #[arg(long, aliases = ["enable-recovery", "continuous"])]
    keep_going: bool,
    /// How long PEs get to exit before they are killed, once the job is to end [default: 1s]
    #[arg(long, value_name = "TIME", value_parser = time)]
    grace: Option<Duration>,
    /// The program and its arguments. Under the name oshrun, after a lone `:` come the options and the program of further PEs
    #[arg(trailing_var_arg = true, value_name = "PROGRAM")]
    command: Vec<OsString>,
    /// The command was called by one of Open MPI's names, so `:` and the environment mean what they do there.
    #[arg(long, hide = true)]
    as_oshrun: bool,
    #[command(flatten)]
    respelled: spelling::Respelled,
    #[command(flatten)]
    open_mpi: OpenMpi,
    #[command(flatten)]
    placement: Placement,
}

impl Run {
    /// Returns the job's exit status.
    pub fn execute(mut self) -> Result<u8> {
        self.complete()?;
        let (shared, parts) = match self.open_mpi.app_file()? {
            Some(lines) => {
                ensure!(
                    self.pes.is_none() && self.command.is_empty(),
                    "with --app, write each program and its -np in a line of that file"
                );
                let parts: Result<Vec<_>> = lines.into_iter().map(Self::parse_parts).collect();
                (Some(self), parts.context("in the file of --app")?.into_iter().flatten().collect())
            }
            None if self.as_oshrun => (None, self.split()?),
            None => (None, vec![self]),
        };
        ensure!(!parts[0].command.is_empty(), NO_PROGRAM);
        let all = || shared.iter().chain(&parts);
        all().try_for_each(|part| part.placement.confine())?;
        if !all().any(|part| part.placement.names_hosts()) {
            hosts::note_unused_machines();
        }
        let job = &shared.as_ref().unwrap_or(&parts[0]).placement;
        let mut launch = parts[0].add_to(None, job)?;
        if let Some(shared) = &shared {
            shared.placement.slots()?;
            launch = shared.configure(launch, true)?;
        }
        let launch =
            parts[1..].iter().try_fold(launch, |launch, part| part.add_to(Some(launch), job))?;
        Ok(launch.run()? as u8)
    }

    /// Adds what files and the environment say to the options.
    fn complete(&mut self) -> Result<()> {
        self.respelled.check()?;
        self.open_mpi.parameters.read_files()?;
        if self.as_oshrun {
            self.open_mpi.parameters.read_environment();
        }
        self.placement.complete(&self.open_mpi.parameters)
    }

    /// One for each program between the colons, of which there is at least one.
    fn split(mut self) -> Result<Vec<Self>> {
        let end = self.command.iter().position(|word| word == ":").unwrap_or(self.command.len());
        let rest: Vec<OsString> = self.command.drain(end..).skip(1).collect();
        ensure!(!self.command.is_empty(), NO_PROGRAM);
        let mut parts = vec![self];
        if !rest.is_empty() {
            let advice = "after `:`, which starts another program here, but not under `isomem run`";
            parts.extend(Self::parse_parts(rest).context(advice)?);
        }
        Ok(parts)
    }

    fn grammar() -> clap::Command {
        Self::augment_args(clap::Command::new("isomem run").version(env!("CARGO_PKG_VERSION")))
    }

    fn parse_parts(mut words: Vec<OsString>) -> Result<Vec<Self>> {
        respell_np(&mut words);
        let matches = Self::grammar().no_binary_name(true).try_get_matches_from(words)?;
        let mut first = Self::from_arg_matches(&matches)?;
        first.complete()?;
        ensure!(first.open_mpi.app.is_none(), "write --app once, in place of all programs");
        first.split()
    }

    /// A program whose own options say nothing of its number of PEs goes by those of the `job`.
    fn add_to(&self, earlier: Option<Launch>, job: &Placement) -> Result<Launch> {
        let is_first = earlier.is_none();
        let placement = if self.placement.affects_count() { &self.placement } else { job };
        let (program, pes) = (self.open_mpi.find(&self.command[0]), placement.count(self.pes)?);
        let launch = match earlier {
            Some(launch) => launch.program(program, pes),
            None => Launch::new(program, pes),
        };
        self.configure(launch.args(&self.command[1..]), is_first)
    }

    /// Only options that were given change `launch`, so that each part may have any of them.
    fn configure(&self, mut launch: Launch, is_first: bool) -> Result<Launch> {
        if let Some(file) = &self.trace {
            // A PE may change its folder before it joins the job.
            launch = launch.env("ISOMEM_TRACE", std::path::absolute(file)?);
        }
        if self.stats {
            launch = launch.env("ISOMEM_STATS", "1");
        }
        if self.keep_going {
            launch = launch.keep_going(true);
        }
        if self.tag {
            launch = launch.tag_output(true);
        }
        if self.no_pin {
            launch = launch.pin(false);
        }
        launch = self.grace.into_iter().fold(launch, Launch::grace);
        self.open_mpi.apply(self.placement.apply(launch), is_first)
    }
}

fn time(text: &str) -> Result<Duration, &'static str> {
    parse_duration(text).ok_or("it must be seconds, or a time such as 500ms or 5m")
}
