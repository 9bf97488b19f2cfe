//! Open MPI's options for how many PEs there are, and on which CPUs they run.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use isomem::launch::Launch;
use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

use super::hosts;
use super::parameters::Parameters;

/// The parts of a machine that are larger than a core.
const GROUPS: [&str; 8] =
    ["l1cache", "l2cache", "l3cache", "numa", "socket", "package", "board", "node"];

#[derive(clap::Args)]
#[command(next_help_heading = "Options of Open MPI")]
pub struct Placement {
    /// The number of PEs, unless -n gives it
    #[arg(short = 'N', long, alias = "ppn", value_name = "N")]
    npernode: Option<usize>,
    #[arg(long, hide = true)]
    pernode: bool,
    #[arg(long, hide = true, value_name = "N")]
    npersocket: Option<usize>,
    /// Names of this machine, whose slots are the default number of PEs
    #[arg(short = 'H', long, alias = "hosts", value_name = "NAME[:SLOTS]", value_delimiter = ',')]
    host: Vec<String>,
    /// The same, from a file
    #[arg(long, alias = "machinefile", value_name = "FILE")]
    hostfile: Option<PathBuf>,
    #[arg(long, hide = true, value_name = "FILE")]
    default_hostfile: Option<PathBuf>,
    /// Only ppr:N:RESOURCE, :PE=CORES and :PE-LIST=CPUS have an effect
    #[arg(long, value_name = "POLICY", value_parser = Mapping::parse)]
    map_by: Option<Mapping>,
    /// With none, as --no-pin. With core or hwthread, one core for each PE. Otherwise its share
    #[arg(long, value_name = "POLICY", value_parser = Binding::parse)]
    bind_to: Option<Binding>,
    #[arg(long, hide = true)]
    bind_to_core: bool,
    /// Pin each PE to this many cores of its share
    #[arg(long, alias = "cpus-per-rank", value_name = "N")]
    cpus_per_proc: Option<usize>,
    /// Confine the job to these CPUs, such as 0,2-5
    #[arg(long, alias = "cpu-list", value_name = "CPUS", value_parser = cpu_list)]
    cpu_set: Option<CpuSet>,
    /// Start one PE for each hardware thread by default
    #[arg(long)]
    use_hwthread_cpus: bool,
    /// List each PE's CPUs
    #[arg(long)]
    report_bindings: bool,
}

impl Placement {
    /// Fills in the options that were not given from the defaults for them.
    pub fn complete(&mut self, parameters: &Parameters) -> Result<()> {
        let hostfile = parameters.get(&["prte_default_hostfile", "orte_default_hostfile"]);
        let default = self.default_hostfile.take().or(hostfile.map(PathBuf::from));
        self.hostfile = self.hostfile.take().or(default.filter(|file| file.as_os_str() != "none"));

        let text = |names| parameters.get(names).map(|value| value.to_string_lossy());
        let mapping = text(&["rmaps_default_mapping_policy", "rmaps_base_mapping_policy"]);
        if let (None, Some(policy)) = (&self.map_by, mapping) {
            let what = || format!("the default mapping policy is {policy:?}");
            self.map_by = Some(Mapping::parse(&policy).with_context(what)?);
        }
        let binding = text(&["hwloc_default_binding_policy", "hwloc_base_binding_policy"]);
        if let (None, false, Some(policy)) = (self.bind_to, self.bind_to_core, binding) {
            let what = || format!("the default binding policy is {policy:?}");
            self.bind_to = Some(Binding::parse(&policy).with_context(what)?);
        }
        Ok(())
    }

    /// Whether any option bears on the number of PEs.
    pub fn affects_count(&self) -> bool {
        self.names_hosts()
            || self.npernode.or(self.npersocket).or(self.cpus_per_proc).is_some()
            || self.map_by.is_some()
            || self.pernode
            || self.use_hwthread_cpus
    }

    pub fn names_hosts(&self) -> bool {
        !self.host.is_empty() || self.hostfile.is_some()
    }

    /// Confines this process, and so its PEs, to the CPUs that were named.
    pub fn confine(&self) -> Result<()> {
        let Some(cpus) = self.cpu_set.or(self.mapping().cpus) else { return Ok(()) };
        sched_setaffinity(None, &cpus).context("this process may use none of the listed CPUs")
    }

    /// How many PEs the hosts have room for. It fails if one is another machine.
    pub fn slots(&self) -> Result<usize> {
        let counts_threads = self.use_hwthread_cpus || self.mapping().counts_threads;
        let cpus = if counts_threads { allowed_threads()? } else { Launch::allowed_cores()? };
        match &self.hostfile {
            _ if !self.host.is_empty() => hosts::slots_of_list(&self.host),
            Some(file) => hosts::slots_of_file(file, cpus),
            None => Ok((cpus / self.cores_per_pe().unwrap_or(1).max(1)).max(1)),
        }
    }

    /// The number of PEs. The hosts are checked even if `-n` has `given` it.
    pub fn count(&self, given: Option<usize>) -> Result<usize> {
        let slots = self.slots()?;
        if let Some(count) = given.or(self.npernode).or(self.pernode.then_some(1)) {
            return Ok(count);
        }
        let per_socket = self.npersocket.map(|count| (count, "socket".to_owned()));
        let Some((count, resource)) = self.mapping().per_resource.or(per_socket) else {
            return Ok(slots);
        };
        match &*resource {
            "node" | "board" => Ok(count),
            "core" => Ok(count.saturating_mul(Launch::allowed_cores()?)),
            "hwthread" => Ok(count.saturating_mul(allowed_threads()?)),
            _ => bail!("PEs are not counted by {resource} here; give their number with -np"),
        }
    }

    pub fn apply(&self, mut launch: Launch) -> Launch {
        if self.report_bindings {
            launch = launch.report_pinning(true);
        }
        let binds_to_core = self.bind_to_core || self.bind_to == Some(Binding::Core);
        match self.cores_per_pe().or(binds_to_core.then_some(1)) {
            _ if self.bind_to == Some(Binding::None) => launch.pin(false),
            Some(cores) => launch.cores_per_pe(cores),
            None => launch,
        }
    }

    fn mapping(&self) -> Mapping {
        self.map_by.clone().unwrap_or_default()
    }

    fn cores_per_pe(&self) -> Option<usize> {
        self.cpus_per_proc.or(self.mapping().cores_per_pe)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Binding {
    None,
    Core,
    Share,
}

impl Binding {
    /// The qualifiers after a colon only permit things.
    fn parse(text: &str) -> Result<Self> {
        match text.to_lowercase().split(':').next().unwrap_or_default() {
            "none" => Ok(Self::None),
            "core" | "hwthread" => Ok(Self::Core),
            group if GROUPS.contains(&group) || ["", "cpu-list"].contains(&group) => {
                Ok(Self::Share)
            }
            _ => bail!("it must be none, hwthread, core or one of {}", GROUPS.join(", ")),
        }
    }
}

/// What matters of `--map-by` on one machine.
#[derive(Clone, Default)]
struct Mapping {
    per_resource: Option<(usize, String)>,
    cores_per_pe: Option<usize>,
    cpus: Option<CpuSet>,
    counts_threads: bool,
}

impl Mapping {
    fn parse(text: &str) -> Result<Self> {
        let (text, mut mapping) = (text.to_lowercase(), Self::default());
        let mut fields = text.split(':');
        while let Some(field) = fields.next() {
            match field.split_once('=').unwrap_or((field, "")) {
                ("ppr", _) => {
                    let (count, resource) = fields
                        .next()
                        .zip(fields.next())
                        .context("ppr needs a number and a resource")?;
                    mapping.per_resource = Some((count.parse()?, resource.into()));
                }
                // Open MPI 4 separates the qualifiers by commas.
                ("pe", value) => {
                    mapping.cores_per_pe = Some(value.split(',').next().unwrap_or(value).parse()?)
                }
                ("pe-list", list) => mapping.cpus = Some(cpu_list(list)?),
                ("hwthread" | "hwtcpus", _) => mapping.counts_threads = true,
                ("nolocal" | "rankfile" | "seq", _) => {
                    bail!("for {field}, start the same program with Open MPI's mpirun")
                }
                _ => {}
            }
        }
        Ok(mapping)
    }
}

fn allowed_threads() -> Result<usize> {
    Ok(sched_getaffinity(None)?.count() as usize)
}

fn cpu_list(text: &str) -> Result<CpuSet> {
    let mut cpus = CpuSet::new();
    for range in text.split(',') {
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        let (first, last): (usize, usize) = (first.parse()?, last.parse()?);
        ensure!(first <= last && last < CpuSet::MAX_CPU, "{range} is no range of CPUs");
        (first..=last).for_each(|cpu| cpus.set(cpu));
    }
    Ok(cpus)
}
