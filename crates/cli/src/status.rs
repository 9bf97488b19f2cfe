//! `isomem status`.

use std::io::{self, Write};

/// Show what the PEs of your running jobs on this machine wait for
#[derive(clap::Args)]
pub struct Status {
    /// Show only the job of this process: a PE, or what started it
    #[arg(value_name = "PID")]
    process: Option<u32>,
}

impl Status {
    pub fn execute(self) -> anyhow::Result<()> {
        writeln!(io::stdout(), "{}", isomem::launch::status(self.process)?)?;
        Ok(())
    }
}
