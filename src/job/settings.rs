//! The `ISOMEM_` settings, from a `Setup` and from the environment.

use super::network::NetworkSettings;
use crate::diagnostics::WaitLimits;
use crate::error::{Error, ErrorKind, Result};
use isomem_core::collective::{Tuning, Vectors};
use isomem_core::process::settings::{parse_duration, parse_switch};
use std::env;
use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::time::Duration;

/// The settings that a `Setup` can give. The others concern the launcher.
const NAMES: [&str; 12] = [
    "ISOMEM_TRANSPORT",
    "ISOMEM_PROVIDER",
    "ISOMEM_INTERFACE",
    "ISOMEM_MPI_LIBRARY",
    "ISOMEM_PEER_TIMEOUT",
    "ISOMEM_ATOMICS",
    "ISOMEM_ALGORITHMS",
    "ISOMEM_WARN_AFTER",
    "ISOMEM_TIMEOUT",
    "ISOMEM_TRACE",
    "ISOMEM_STATS",
    "ISOMEM_KEEP_GOING",
];

/// Names that limit the vector instructions of reductions, from the strictest.
const VECTOR_CAPS: [&str; 2] = ["baseline-vectors", "avx2"];

const WARNING: Duration = Duration::from_secs(60);

/// The values of `ISOMEM_TRANSPORT`.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum TransportName {
    Shmem,
    Tcp,
    Fabric,
    Ucx,
    Mpi,
}

impl TransportName {
    const ALL: [Self; 5] = [Self::Shmem, Self::Tcp, Self::Fabric, Self::Ucx, Self::Mpi];
    const NAMES: [&str; 5] = ["shmem", "tcp", "fabric", "ucx", "mpi"];

    pub(super) fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// What `ISOMEM_TRANSPORT` allows. By default the PEs of a machine share memory, and the best network joins the machines.
#[derive(Clone, Copy, Default)]
pub(super) struct Transports {
    pub(super) names_shmem: bool,
    pub(super) network: Option<TransportName>,
}

impl Transports {
    pub(super) fn read(source: &SettingSource) -> Result<Self> {
        let (text, mut named) = (source.read("ISOMEM_TRANSPORT"), Self::default());
        for word in text.split(',').flat_map(str::split_whitespace) {
            match TransportName::ALL.into_iter().find(|it| it.name() == word) {
                Some(TransportName::Shmem) => named.names_shmem = true,
                network @ Some(_) if named.network.is_none() => named.network = network,
                _ => {
                    let expected =
                        "shmem, tcp, fabric, ucx or mpi, or shmem and one network, as in shmem,mpi";
                    return Err(bad_value("ISOMEM_TRANSPORT", &text, expected));
                }
            }
        }
        Ok(named)
    }
}

pub(super) struct Settings {
    pub(super) transports: Transports,
    pub(super) network: NetworkSettings,
    pub(super) tuning: Tuning,
    pub(super) vectors: Vectors,
    pub(super) limits: WaitLimits,
    pub(super) trace: Option<PathBuf>,
    pub(super) stats: bool,
    pub(super) keeps_going: bool,
    /// The settings in a standard spelling, to compare between PEs and to show.
    pub(super) summary: String,
}

/// Where settings come from.
#[derive(Default)]
pub(super) struct SettingSource {
    given: Vec<(String, OsString)>,
    reads_environment: bool,
}

impl SettingSource {
    /// The same, with the environment for the settings that were not given.
    pub(super) fn with_environment(self) -> Self {
        Self { reads_environment: true, ..self }
    }

    pub(super) fn set(&mut self, name: &str, value: &OsStr) {
        self.given.push((name.to_owned(), value.to_owned()));
    }

    /// Unset is empty.
    fn raw(&self, name: &str) -> OsString {
        let given =
            self.given.iter().rfind(|(known, _)| known == name).map(|(_, value)| value.clone());
        given
            .or_else(|| self.reads_environment.then(|| env::var_os(name)).flatten())
            .unwrap_or_default()
    }

    /// A setting's value with no case and no space around it.
    pub(super) fn read(&self, name: &str) -> String {
        self.raw(name).to_string_lossy().trim().to_lowercase()
    }

    /// A setting that names something, unless it is empty.
    pub(super) fn name(&self, name: &str) -> Option<String> {
        Some(self.read(name)).filter(|value| !value.is_empty())
    }

    /// The index of a setting's value among the `known`, unless it is empty.
    pub(super) fn one_of(&self, name: &str, known: &[&str]) -> Result<Option<usize>> {
        let index = |value: String| {
            let index = known.iter().position(|known| *known == value);
            index.ok_or_else(|| bad_value(name, &value, &known.join(" or ")))
        };
        self.name(name).map(index).transpose()
    }

    /// A time that can be switched off.
    fn time_limit(&self, name: &str, default: Option<Duration>) -> Result<Option<Duration>> {
        match &*self.read(name) {
            "" => Ok(default),
            "off" | "never" | "none" => Ok(None),
            text => parse_duration(text)
                .map(|limit| Some(limit).filter(|limit| !limit.is_zero()))
                .ok_or_else(|| {
                    bad_value(name, text, "seconds, a time such as 500ms or 5m, or off")
                }),
        }
    }

    pub(super) fn switch(&self, name: &str) -> Result<bool> {
        let text = self.read(name);
        parse_switch(&text).ok_or_else(|| bad_value(name, &text, "1 or 0"))
    }

    pub(super) fn file(&self, name: &str) -> Option<PathBuf> {
        let value = self.raw(name);
        let path = value.to_str().map_or(PathBuf::from(&value), |text| text.trim().into());
        Some(path).filter(|path| !path.as_os_str().is_empty())
    }
}

pub(super) fn bad_value(name: &str, value: &str, expected: &str) -> Error {
    Error::new(ErrorKind::Setting, format_args!("{name} is {value:?}: it must be {expected}"))
}

pub(super) fn algorithm_names() -> impl Iterator<Item = &'static str> {
    Tuning::algorithms().chain(VECTOR_CAPS)
}

impl Settings {
    /// Whether even the PEs of one machine are to use the network, in a job of that many `processes`.
    pub(super) fn forces_network(&self, processes: usize) -> bool {
        // MPI joins only processes. A program that a PE spawns must not initialize it with that PE's variables.
        let is_needed = |network| network != TransportName::Mpi || processes > 1;
        !self.transports.names_shmem && self.transports.network.is_some_and(is_needed)
    }

    /// In a job `for_c`, a timeout or a deadlock ends the job, since most C calls cannot return an error.
    pub(super) fn read(source: &SettingSource, for_c: bool) -> Result<Self> {
        if let Some((name, _)) = source.given.iter().find(|(name, _)| !NAMES.contains(&&**name)) {
            let message =
                format_args!("there is no setting {name:?}; there are {}", NAMES.join(", "));
            return Err(Error::new(ErrorKind::Setting, message));
        }
        let transports = Transports::read(source)?;
        let named = [transports.names_shmem.then_some(TransportName::Shmem), transports.network];

        let algorithms = source.read("ISOMEM_ALGORITHMS");
        let names: Vec<&str> = algorithms.split(',').flat_map(str::split_whitespace).collect();
        let mut tuning = Tuning::default();
        if let Some(name) =
            names.iter().find(|name| !VECTOR_CAPS.contains(name) && !tuning.force(name))
        {
            let known = algorithm_names().collect::<Vec<&str>>().join(", ");
            return Err(Error::new(
                ErrorKind::Setting,
                format_args!("ISOMEM_ALGORITHMS names {name:?}, which is none of {known}"),
            ));
        }
        let vectors = vectors(VECTOR_CAPS.map(|cap| names.contains(&cap)));

        let limits = WaitLimits {
            warning: source.time_limit("ISOMEM_WARN_AFTER", Some(WARNING))?,
            timeout: source.time_limit("ISOMEM_TIMEOUT", None)?,
            ends_job: for_c,
        };
        let stats = source.switch("ISOMEM_STATS")?;
        let version = env!("CARGO_PKG_VERSION");
        let summary = format!(
            "isomem {version}, ISOMEM_TRANSPORT={}, ISOMEM_STATS={}, ISOMEM_ALGORITHMS={}",
            Vec::from_iter(named.into_iter().flatten().map(TransportName::name)).join(","),
            u8::from(stats),
            names.join(",")
        );
        Ok(Self {
            transports,
            network: NetworkSettings::read(source)?,
            tuning,
            vectors,
            limits,
            trace: source.file("ISOMEM_TRACE"),
            stats,
            keeps_going: source.switch("ISOMEM_KEEP_GOING")?,
            summary,
        })
    }
}

/// The widest vectors that the CPU has and the caps allow.
#[cfg(target_arch = "x86_64")]
fn vectors([baseline_only, avx2_only]: [bool; 2]) -> Vectors {
    use std::arch::is_x86_feature_detected as has;
    if baseline_only || !has!("avx2") {
        Vectors::BASELINE
    } else if !avx2_only
        && has!("avx512f")
        && has!("avx512bw")
        && has!("avx512dq")
        && has!("avx512vl")
    {
        // SAFETY: just detected.
        unsafe { Vectors::avx512() }
    } else {
        // SAFETY: just detected.
        unsafe { Vectors::avx2() }
    }
}

#[cfg(not(target_arch = "x86_64"))]
fn vectors(_caps: [bool; 2]) -> Vectors {
    Vectors::BASELINE
}
