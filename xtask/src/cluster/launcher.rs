//! The command that starts one PE in each place of the cluster.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::hosts::{AGENT, HEAD_ADDRESS, Hosts};
use super::slurm;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Kind {
    /// MPICH's mpiexec.hydra (PMI-1)
    Hydra,
    /// Open MPI's mpirun (PMIx)
    #[value(alias = "mpirun", alias = "openmpi")]
    OpenMpi,
    /// srun --mpi=pmi2, with one slurmd on each host
    Slurm,
    /// srun --mpi=pmix, likewise
    SlurmPmix,
}

impl Kind {
    pub fn is_slurm(self) -> bool {
        matches!(self, Self::Slurm | Self::SlurmPmix)
    }

    pub fn packages(self) -> &'static [&'static str] {
        match self {
            Self::Hydra => &["mpich"],
            Self::OpenMpi => &["openmpi-bin", "libpmix2"],
            // Slurm's plugin loads libpmix by its development name.
            Self::Slurm | Self::SlurmPmix => {
                &["slurmctld", "slurmd", "slurm-client", "libpmix-dev"]
            }
        }
    }
}

/// The words that come before a program.
#[derive(Clone)]
pub struct Launcher(Vec<String>);

impl Launcher {
    /// A launcher for hosts of our own, with its daemons running if it has any.
    pub fn start(kind: Kind, hosts: &Hosts) -> Result<Self> {
        let places = hosts.names.iter().map(|name| format!("{name}:{}", hosts.pes_per_host));
        let places = places.collect::<Vec<_>>().join(",");
        let command = match kind {
            Kind::Hydra => format!(
                "mpiexec.hydra -launcher rsh -launcher-exec {AGENT} -localhost {HEAD_ADDRESS} -hosts {places}"
            ),
            // The daemons talk only to mpirun, so that a partition does not reach them.
            Kind::OpenMpi => format!(
                "mpirun.openmpi --allow-run-as-root --bind-to none --mca plm_rsh_agent {AGENT} \
                 --mca plm_rsh_no_tree_spawn 1 --mca routed direct --host {places}"
            ),
            Kind::Slurm => format!("{} --mpi=pmi2", slurm::start(hosts)?),
            Kind::SlurmPmix => format!("{} --mpi=pmix", slurm::start(hosts)?),
        };
        Self::from_command(&format!("{command} -n {}", hosts.pes()))
    }

    pub fn from_command(command: &str) -> Result<Self> {
        let words = shlex::split(command).filter(|words| !words.is_empty());
        words
            .map(Self)
            .with_context(|| format!("the launcher {command:?} is empty or has an open quote"))
    }

    pub fn from_host_file(file: &Path, pes_per_host: usize) -> Result<Self> {
        let places = fs::read_to_string(file)
            .map_err(Into::into)
            .and_then(|text| parse_hosts(&text, pes_per_host))
            .with_context(|| format!("cannot use the host file {}", file.display()))?;
        let pes: usize = places.iter().map(|(_, pes)| pes).sum();
        let places: Vec<_> = places.iter().map(|(host, pes)| format!("{host}:{pes}")).collect();
        Ok(Self(
            ["mpiexec.hydra", "-hosts", &places.join(","), "-n", &pes.to_string()]
                .map(String::from)
                .into(),
        ))
    }

    /// Gives the PEs `variables`, each as `NAME=VALUE`. Launchers differ in which they pass on, so each PE sets these itself.
    pub fn with(mut self, variables: Vec<String>) -> Self {
        self.0.extend((!variables.is_empty()).then(|| "env".into()).into_iter().chain(variables));
        self
    }

    /// The same, set as the docs say for a job whose survivors run on.
    pub fn keeping_going(&self) -> Self {
        let (mut words, mut wrapper) = (self.0.clone(), &[][..]);
        let flag = if self.mentions("srun") {
            "--kill-on-bad-exit=0"
        } else if self.mentions("mpiexec.hydra") {
            wrapper = &["sh", "-c", r#"trap "" USR1; "$@"; true"#, "sh"];
            "-disable-auto-cleanup"
        } else {
            "--enable-recovery"
        };
        let program = words.iter().position(|word| word.ends_with("srun")).unwrap_or(0);
        words.insert(program + 1, flag.into());
        words.extend(wrapper.iter().map(|&word| word.into()));
        Self(words).with(vec!["ISOMEM_KEEP_GOING=1".into()])
    }

    /// Whether its network reports a killed PE by itself, as those on TCP do.
    pub fn sees_closed_connections(&self) -> bool {
        !self.0.iter().any(|word| {
            word.starts_with("ISOMEM_") && (word.ends_with("mpi") || word.ends_with("psm3"))
        })
    }

    pub fn has_provider(&self) -> bool {
        self.0.iter().any(|word| word.starts_with("ISOMEM_PROVIDER="))
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.0[0]);
        command.args(&self.0[1..]);
        command
    }

    pub fn mentions(&self, program: &str) -> bool {
        self.0.iter().any(|word| word.ends_with(program))
    }
}

impl std::fmt::Display for Launcher {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0.join(" "))
    }
}

/// Lines of `HOST`, MPICH's `HOST:PES` or Open MPI's `HOST slots=PES`, with `#` comments.
fn parse_hosts(text: &str, pes_per_host: usize) -> Result<Vec<(String, usize)>> {
    let place = |line: &str| {
        let words: Vec<_> = line.split([':', ' ', '\t']).filter(|word| !word.is_empty()).collect();
        let pes = match words[..] {
            [_] => Some(pes_per_host),
            [_, pes] => pes.to_lowercase().trim_start_matches("slots=").parse().ok(),
            _ => None,
        };
        let pes =
            pes.filter(|&pes| pes > 0 && !words[0].starts_with('-') && !words[0].contains(','));
        let pes =
            pes.with_context(|| format!("{line:?} is not HOST, HOST:PES or HOST slots=PES"))?;
        Ok((words[0].to_owned(), pes))
    };
    let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('#').next());
    let places: Vec<_> =
        lines.map(str::trim).filter(|line| !line.is_empty()).map(place).collect::<Result<_>>()?;
    ensure!(!places.is_empty(), "it lists no host");
    Ok(places)
}

#[cfg(test)]
mod tests {
    use super::parse_hosts;

    #[test]
    fn host_files_are_read_as_people_write_them() {
        let places =
            parse_hosts("\u{feff}# rack 1\r\n a \r\n\r\nb:3 # big\r\nc\tSlots=1", 2).unwrap();
        assert_eq!(places, [("a".into(), 2), ("b".into(), 3), ("c".into(), 1)]);
    }

    #[test]
    fn a_bad_line_is_quoted() {
        for line in ["a:many", "a:0", "a b c", ":", "a,b"] {
            assert!(parse_hosts(line, 2).unwrap_err().to_string().contains(line));
        }
        assert!(parse_hosts("# nothing\n", 2).is_err());
    }
}
