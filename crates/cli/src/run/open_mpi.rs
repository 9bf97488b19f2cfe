//! Open MPI's options for the PEs' environment, folder and streams, and for the end of the job.

use std::env;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use isomem::launch::Launch;

use super::parameters::{Parameters, significant_lines};
use super::{search, time};

#[derive(clap::Args)]
#[command(next_help_heading = "Options of Open MPI")]
pub struct OpenMpi {
    /// Set a variable: for all PEs, or after a `:` for that program's. PEs inherit the others anyway
    #[arg(short = 'x', value_name = "NAME[=VALUE]")]
    export: Vec<OsString>,
    /// Start the program in this folder
    #[arg(long, alias = "wd", value_name = "DIR")]
    wdir: Option<PathBuf>,
    /// Look for the program in these folders first
    #[arg(long, value_name = "DIRS")]
    path: Option<OsString>,
    /// Read the programs from a file, one line for each with its options
    #[arg(long, value_name = "FILE")]
    pub app: Option<PathBuf>,
    /// Which PE reads the input, or none [default: 0]
    #[arg(long, value_name = "PE")]
    stdin: Option<String>,
    /// Send the PEs' stderr to stdout
    #[arg(long)]
    merge_stderr_to_stdout: bool,
    /// A list of tag and merge-stderr-to-stdout
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    output: Vec<String>,
    /// End the job with status 110 after this time (also MPIEXEC_TIMEOUT)
    #[arg(long, value_name = "TIME", value_parser = time)]
    timeout: Option<Duration>,
    /// With ulfm or mpi, the same as --keep-going
    #[arg(long, value_name = "KIND", value_parser = ["ulfm", "mpi", "yes", "no"], hide_possible_values = true)]
    with_ft: Option<String>,
    #[command(flatten)]
    pub parameters: Parameters,
}

impl OpenMpi {
    /// The words of each line of the file that `--app` names.
    pub fn app_file(&self) -> Result<Option<Vec<Vec<OsString>>>> {
        let Some(file) = &self.app else { return Ok(None) };
        ensure!(
            self.wdir.is_none() && self.path.is_none(),
            "--wdir and --path are about one program; write them in the lines of {file:?}"
        );
        let lines = significant_lines(file)?;
        ensure!(!lines.is_empty(), "{file:?} names no program");
        let words = |line: &String| line.split_whitespace().map(OsString::from).collect();
        Ok(Some(lines.iter().map(words).collect()))
    }

    /// What to execute for `program`.
    pub fn find(&self, program: &OsStr) -> OsString {
        let exported = self.variables().filter(|(name, _)| *name == "PATH").last();
        let path = exported.map(|(_, value)| value.to_owned()).or_else(|| env::var_os("PATH"));
        search::find(program, self.path.as_deref(), path.as_deref(), self.wdir.as_deref())
    }

    /// Applies them to a job whose latest program is theirs.
    pub fn apply(&self, mut launch: Launch, is_first: bool) -> Result<Launch> {
        for (name, value) in self.variables() {
            launch =
                if is_first { launch.env(name, value) } else { launch.program_env(name, value) };
        }
        launch = self.wdir.iter().fold(launch, Launch::current_dir);
        launch = match self.stdin.as_deref() {
            None => launch,
            Some("none") => launch.stdin_reader(None),
            Some(pe) => {
                let bad = || format!("--stdin is {pe:?}: it must be one PE, or none");
                launch.stdin_reader(Some(pe.parse().ok().with_context(bad)?))
            }
        };
        if self.merge_stderr_to_stdout {
            launch = launch.merge_stderr(true);
        }
        for directive in &self.output {
            launch = match &*directive.to_lowercase() {
                "tag" | "tag-detailed" | "tag-fullname" | "rank" => launch.tag_output(true),
                "merge" | "merge-stderr-to-stdout" => launch.merge_stderr(true),
                "timestamp" | "raw" | ":raw" => launch,
                _ => bail!(
                    "--output {directive} is not supported; start the same program with Open MPI's mpirun"
                ),
            };
        }
        if self.with_ft.as_ref().is_some_and(|kind| kind != "no") {
            launch = launch.keep_going(true);
        }
        let timeout = match self.timeout {
            None if is_first => inherited_timeout()?,
            given => given,
        };
        Ok(timeout.filter(|time| !time.is_zero()).into_iter().fold(launch, Launch::timeout))
    }

    /// Those that are given a value. A name alone asks for what the PEs inherit anyway.
    fn variables(&self) -> impl Iterator<Item = (&OsStr, &OsStr)> {
        let listed = self.parameters.exports();
        listed.chain(self.export.iter().map(|entry| entry.as_bytes())).filter_map(|entry| {
            let equals = entry.iter().position(|&byte| byte == b'=')?;
            Some((OsStr::from_bytes(&entry[..equals]), OsStr::from_bytes(&entry[equals + 1..])))
        })
    }
}

fn inherited_timeout() -> Result<Option<Duration>> {
    let text = env::var("MPIEXEC_TIMEOUT").ok().filter(|text| !text.trim().is_empty());
    let parse = |text: String| {
        time(&text).map_err(|why| anyhow::anyhow!("MPIEXEC_TIMEOUT is {text:?}: {why}"))
    };
    text.map(parse).transpose()
}
