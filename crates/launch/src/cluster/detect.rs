//! Recognises launchers of several ranks by their variables, so that `connect` can refuse those that
//! offer no way to join. Otherwise each rank would run alone, and nobody would be told.

use std::{env, process};

use crate::{Error, ErrorKind, PES};
use isomem_core::process::procfs;

/// How a launcher's variable shows that there are several ranks.
#[derive(Clone, Copy)]
enum Shows {
    /// It is the number of ranks.
    Size,
    /// It starts with this process's rank. No size is announced, so rank 0 cannot tell.
    Rank,
    /// The launcher announces no numbers that we know, so any job of it counts.
    Nothing,
}

struct Signature {
    variable: &'static str,
    shows: Shows,
    /// These must be set too. Batch scripts export a size for the commands that they start, but
    /// only a process that was started as a rank has a rank.
    beside: &'static [&'static str],
    advice: &'static str,
}

const fn signature(
    variable: &'static str,
    shows: Shows,
    beside: &'static [&'static str],
    advice: &'static str,
) -> Signature {
    Signature { variable, shows, beside, advice }
}

const USE_ANOTHER: &str = "start the program with `isomem run -n N PROGRAM` instead \
                           (on several machines, with mpiexec, mpirun or srun --mpi=pmi2)";

const SRUN_OPTION: &str = "run srun with --mpi=pmi2 or --mpi=pmix";

/// Launchers that usually run inside others come first.
const SIGNATURES: [Signature; 14] = [
    // torchrun, Accelerate, DeepSpeed and Ray Train.
    signature("WORLD_SIZE", Shows::Size, &["RANK", "LOCAL_RANK"], USE_ANOTHER),
    // Kubeflow's PyTorchJob.
    signature("WORLD_SIZE", Shows::Size, &["RANK", "MASTER_ADDR"], USE_ANOTHER),
    signature("HOROVOD_SIZE", Shows::Size, &["HOROVOD_RANK"], "use horovodrun --mpi"),
    // charmrun.
    signature("NETSTART", Shows::Rank, &[], USE_ANOTHER),
    signature("OMPI_COMM_WORLD_SIZE", Shows::Size, &[], "use the mpirun of Open MPI 2 or later"),
    signature("PMI_PORT", Shows::Nothing, &[], "run mpiexec without -pmi-port"),
    signature(
        "PMI_SIZE",
        Shows::Size,
        &[],
        "use a launcher that offers PMI_FD or PMIx, and have any wrapper keep PMI_FD open",
    ),
    signature("FLUX_JOB_SIZE", Shows::Size, &["FLUX_TASK_RANK"], "use flux run -o pmi=simple"),
    signature("PALS_APID", Shows::Nothing, &[], "run mpiexec with --pmi=pmix"),
    // Cray's aprun.
    signature("ALPS_APP_PE", Shows::Rank, &[], USE_ANOTHER),
    // IBM's jsrun and poe.
    signature("JSM_NAMESPACE_SIZE", Shows::Size, &["JSM_NAMESPACE_RANK"], USE_ANOTHER),
    signature("MP_PROCS", Shows::Size, &["MP_CHILD"], USE_ANOTHER),
    signature("MV2_COMM_WORLD_SIZE", Shows::Size, &[], "use mpiexec.hydra"),
    signature("SLURM_STEP_NUM_TASKS", Shows::Size, &[], SRUN_OPTION),
];

/// A launcher that has announced several ranks to this process.
pub struct Announcement {
    signature: &'static Signature,
    value: String,
}

/// Whether `srun` has started this process, or something that started it.
pub fn is_under_srun() -> bool {
    env::var_os("SLURM_STEP_NUM_TASKS").is_some()
}

/// There are several where one launcher has started another.
pub fn announcements() -> impl Iterator<Item = Announcement> {
    let value_of = |name| env::var(name).ok().filter(|value| !value.is_empty());
    SIGNATURES.iter().filter_map(move |signature| {
        let announcement = Announcement { signature, value: value_of(signature.variable)? };
        let is_several = match signature.shows {
            Shows::Size => announcement.number() > Some(1),
            Shows::Rank => announcement.number() > Some(0),
            Shows::Nothing => true,
        };
        (is_several && signature.beside.iter().all(|&name| value_of(name).is_some()))
            .then_some(announcement)
    })
}

impl Announcement {
    fn number(&self) -> Option<usize> {
        self.value.split_whitespace().next()?.parse().ok()
    }

    /// Its variable as `NAME=VALUE`, if that is a number of ranks.
    pub fn size_variable(&self) -> Option<String> {
        matches!(self.signature.shows, Shows::Size)
            .then(|| format!("{}={}", self.signature.variable, self.value))
    }

    /// Whether the launcher was itself started as a rank of the PMIx job of `size` ranks, and has
    /// started several of its own. These have all inherited that one rank's PMIx variables.
    pub fn is_inside_pmix_job(&self, size: usize) -> bool {
        let job = env::var("PMIX_NAMESPACE").unwrap_or_default();
        let is_between = |ancestor| {
            procfs::started_with(ancestor, "PMIX_NAMESPACE", &job)
                && !procfs::started_with(ancestor, self.signature.variable, &self.value)
        };
        let torchrun_has_several = env::var_os("TORCHELASTIC_RUN_ID").is_some()
            && env::var("LOCAL_WORLD_SIZE").is_ok_and(|ranks| ranks != "1");
        matches!(self.signature.shows, Shows::Size)
            && (self.number() != Some(size) || torchrun_has_several)
            && procfs::ancestors(process::id()).any(is_between)
    }

    /// The error that says what to do.
    pub fn refusal(&self) -> Error {
        let Self { signature: Signature { variable, advice, .. }, value } = self;
        // Slurm's other plugins set the variables of the launchers that they stand in for.
        let is_from_plugin =
            ["PMI_", "PALS_", "ALPS_", "OMPI_"].iter().any(|it| variable.starts_with(it));
        let advice = if is_from_plugin && is_under_srun() { SRUN_OPTION } else { advice };
        let message = format!(
            "a launcher started this process ({variable}={value}) but offers neither PMI-1 nor PMIx: \
             {advice}, or set {PES}=1 to run each task as a job of its own"
        );
        Error::new(ErrorKind::Unsupported, message)
    }
}
