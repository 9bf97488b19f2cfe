//! Open MPI's options for the PEs' environment, folder and streams, and for the end of the job.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result, bail};
use isomem::launch::Launch;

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
    app: Option<PathBuf>,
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
    /// Only mca_base_env_list and a binding policy of none have an effect
    #[arg(long, aliases = ["gmca", "omca", "gomca", "prtemca", "pmixmca", "gpmixmca"])]
    #[arg(num_args = 2, value_names = ["NAME", "VALUE"], allow_hyphen_values = true)]
    mca: Vec<OsString>,
}

impl OpenMpi {
    /// The words of the file that `--app` names, with a `:` after each line.
    pub fn app_file(&self) -> Result<Option<Vec<OsString>>> {
        let Some(file) = &self.app else { return Ok(None) };
        let text = fs::read_to_string(file).with_context(|| format!("cannot read {file:?}"))?;
        let lines = text.lines().map(|line| line.split('#').next().unwrap_or_default().trim());
        let words = lines
            .filter(|line| !line.is_empty())
            .flat_map(|line| line.split_whitespace().chain([":"]));
        Ok(Some(words.map(OsString::from).collect()))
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
        let policies = ["hwloc_base_binding_policy", "hwloc_default_binding_policy"];
        if policies.iter().any(|name| self.parameter(name).any(|value| value == "none")) {
            launch = launch.pin(false);
        }
        let timeout = match self.timeout {
            None if is_first => inherited_timeout()?,
            given => given,
        };
        Ok(timeout.filter(|time| !time.is_zero()).into_iter().fold(launch, Launch::timeout))
    }

    fn parameter(&self, name: &str) -> impl Iterator<Item = &OsString> {
        self.mca.chunks(2).filter(move |pair| pair[0] == name).map(|pair| &pair[1])
    }

    /// Those that are given a value. A name alone asks for what the PEs inherit anyway.
    fn variables(&self) -> impl Iterator<Item = (&OsStr, &OsStr)> {
        let lists = self.parameter("mca_base_env_list");
        let listed = lists.flat_map(|list| list.as_bytes().split(|&byte| byte == b';'));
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
