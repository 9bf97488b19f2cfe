//! Open MPI's MCA parameters, some of which stand for options of its launcher.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, bail};

#[derive(clap::Args)]
#[command(next_help_heading = "Options of Open MPI")]
pub struct Parameters {
    /// Only mca_base_env_list and the default hostfile, mapping and binding have an effect
    #[arg(long, aliases = ["gmca", "omca", "gomca", "prtemca", "pmixmca", "gpmixmca"])]
    #[arg(num_args = 2, value_names = ["NAME", "VALUE"], allow_hyphen_values = true)]
    mca: Vec<OsString>,
    /// Read -x and --mca options from these files
    #[arg(long, alias = "am", value_name = "FILES", value_delimiter = ',')]
    tune: Vec<PathBuf>,
    /// The names and values from outside the command line. Later ones count for more.
    #[arg(skip)]
    defaults: Vec<(OsString, OsString)>,
    /// The values of `-x` in the files.
    #[arg(skip)]
    exports: Vec<OsString>,
}

impl Parameters {
    pub fn read_files(&mut self) -> Result<()> {
        for file in std::mem::take(&mut self.tune) {
            significant_lines(&file)?.iter().try_for_each(|line| {
                self.read_line(line).with_context(|| format!("in the line {line:?} of {file:?}"))
            })?;
        }
        Ok(())
    }

    fn read_line(&mut self, line: &str) -> Result<()> {
        if let Some((name, value)) = line.split_once('=').filter(|_| !line.starts_with('-')) {
            self.defaults.push((name.trim().into(), value.trim().trim_matches('"').into()));
            return Ok(());
        }
        let words: Vec<&str> = line.split_whitespace().collect();
        let mut rest = &words[..];
        while !rest.is_empty() {
            rest = match rest {
                ["-x" | "--x", entry, later @ ..] if !entry.contains(['"', '\'']) => {
                    self.exports.push(entry.into());
                    later
                }
                ["-mca" | "--mca", name, value, later @ ..] => {
                    self.defaults.push((name.into(), value.trim_matches('"').into()));
                    later
                }
                _ => bail!(
                    "only -x and --mca with plain words are read; write the rest on the command line"
                ),
            };
        }
        Ok(())
    }

    pub fn read_environment(&mut self) {
        self.defaults.extend(env::vars_os().filter_map(|(name, value)| {
            let name = name.to_str()?;
            Some((name.strip_prefix("OMPI_MCA_").or(name.strip_prefix("PRTE_MCA_"))?.into(), value))
        }));
    }

    /// The value of the parameter that has these names in different versions of Open MPI.
    pub fn get(&self, names: &[&str]) -> Option<&OsStr> {
        let given = self.mca.chunks(2).map(|pair| (&pair[0], &pair[1]));
        let all = self.defaults.iter().map(|(name, value)| (name, value)).chain(given);
        let (_, value) = all.rev().find(|(name, _)| names.iter().any(|known| name == known))?;
        Some(value.as_os_str()).filter(|value| !value.is_empty())
    }

    /// Entries for the PEs' environment, each `NAME` or `NAME=VALUE`.
    pub fn exports(&self) -> impl Iterator<Item = &[u8]> {
        let delimiter =
            self.get(&["mca_base_env_list_delimiter"]).map_or(b';', |text| text.as_bytes()[0]);
        let list = self.get(&["mca_base_env_list"]).unwrap_or_default().as_bytes();
        let listed = list.split(move |&byte| byte == delimiter);
        self.exports.iter().map(|entry| entry.as_bytes()).chain(listed)
    }
}

/// The lines of `file` that are neither blank nor start with `#`.
pub fn significant_lines(file: &Path) -> Result<Vec<String>> {
    let text = fs::read_to_string(file).with_context(|| format!("cannot read {file:?}"))?;
    let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim);
    Ok(lines.filter(|line| !line.is_empty() && !line.starts_with('#')).map(Into::into).collect())
}
