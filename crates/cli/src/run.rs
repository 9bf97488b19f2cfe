//! `isomem run`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use isomem::launch::{Launch, parse_duration};

/// Run a program as a job of several PEs on this machine
#[derive(clap::Args)]
pub struct Run {
    /// The number of PEs (also -np)
    #[arg(short = 'n', long, alias = "np", value_name = "N", allow_negative_numbers = true)]
    pes: usize,
    /// Start each line of output with its PE
    #[arg(long)]
    tag: bool,
    /// Let every PE use all CPUs instead of its own share
    #[arg(long)]
    no_pin: bool,
    /// Write a timeline of all PEs, which Perfetto opens
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// End with each PE's ops and waiting time, and a map of who talks to whom
    #[arg(long)]
    stats: bool,
    /// Let the other PEs run on when one is lost, and end with their status
    #[arg(long)]
    keep_going: bool,
    /// How long PEs get to exit before they are killed, once the job is to end [default: 1s]
    #[arg(long, value_name = "TIME", value_parser = time)]
    grace: Option<Duration>,
    /// The program and its arguments
    #[arg(required = true, trailing_var_arg = true, value_name = "PROGRAM")]
    command: Vec<OsString>,
}

impl Run {
    /// Returns the job's exit status.
    pub fn execute(self) -> anyhow::Result<u8> {
        let mut launch = Launch::new(&self.command[0], self.pes).args(&self.command[1..]);
        if let Some(file) = self.trace {
            // A PE may change its folder before it joins the job.
            launch = launch.env("ISOMEM_TRACE", std::path::absolute(file)?);
        }
        if self.stats {
            launch = launch.env("ISOMEM_STATS", "1");
        }
        if self.keep_going {
            launch = launch.keep_going(true);
        }
        launch = self.grace.into_iter().fold(launch, Launch::grace);
        Ok(launch.tag_output(self.tag).pin(!self.no_pin).run()? as u8)
    }
}

fn time(text: &str) -> Result<Duration, &'static str> {
    parse_duration(text).ok_or("it must be seconds, or a time such as 500ms or 5m")
}

/// Rewrites the traditional `-np`, which clap would read as `-n p`, unless it is the program's.
pub fn respell_np(args: &mut [OsString]) {
    let mut options =
        args.iter_mut().take_while(|arg| *arg != "--" && arg.as_encoded_bytes().starts_with(b"-"));
    if let Some(arg) = options.find(|arg| *arg == "-np") {
        *arg = "--np".into();
    }
}
