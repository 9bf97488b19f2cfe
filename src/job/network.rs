//! The network's settings, and the choice of its endpoint.

use super::connect::AnyBootstrap;
use super::settings::{SettingSource, TransportName, bad_value};
use crate::error::{Error, ErrorKind, Result};
use isomem_core::process::notify;
use isomem_core::process::settings::parse_duration;
use isomem_net::tcp::{self, Interface};
use isomem_net::{Host, Network, rdma};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(20);
/// Less would take a busy machine for a dead one.
const SHORTEST_TIMEOUT: Duration = Duration::from_secs(1);

/// What a job tries before TCP if every machine has an RDMA device, best first, each with its name in messages.
const RDMA_NETWORKS: &[(TransportName, &str)] = &[
    #[cfg(feature = "fabric")]
    (TransportName::Fabric, "libfabric"),
    #[cfg(feature = "ucx")]
    (TransportName::Ucx, "UCX"),
];

bitflags::bitflags! {
    /// What a PE tells the others so that all choose the same network.
    #[derive(Clone, Copy)]
    pub(super) struct Hints: u32 {
        const HAS_RDMA_DEVICE = 1 << 0;
        /// It has a setting that only libfabric can honour.
        const NEEDS_FABRIC = 1 << 1;
    }
}

pub(super) struct NetworkSettings {
    provider: Option<String>,
    /// Whether libfabric's own variable names one.
    has_foreign_provider: bool,
    interface: Option<String>,
    #[cfg_attr(not(feature = "mpi"), expect(dead_code))]
    mpi_library: Option<PathBuf>,
    has_default_timeout: bool,
    #[cfg(feature = "fabric")]
    keeps_going: bool,
    pub(super) protocol: isomem_net::Settings,
}

impl NetworkSettings {
    pub(super) fn read(source: &SettingSource) -> Result<Self> {
        let timeout = |text: String| {
            parse_duration(&text).filter(|timeout| *timeout >= SHORTEST_TIMEOUT).ok_or_else(|| {
                bad_value(
                    "ISOMEM_PEER_TIMEOUT",
                    &text,
                    "seconds or a time such as 5m, and at least 1 s",
                )
            })
        };
        let protocol = isomem_net::Settings {
            peer_timeout: source
                .name("ISOMEM_PEER_TIMEOUT")
                .map_or(Ok(DEFAULT_TIMEOUT), timeout)?,
            nic_atomics: source.one_of("ISOMEM_ATOMICS", &["cpu", "nic"])? == Some(1),
        };
        Ok(Self {
            provider: source.name("ISOMEM_PROVIDER"),
            // A list that starts with `^` names what to leave out.
            has_foreign_provider: source
                .name("FI_PROVIDER")
                .is_some_and(|list| !list.starts_with('^')),
            interface: interface(source),
            mpi_library: source.file("ISOMEM_MPI_LIBRARY"),
            has_default_timeout: source.name("ISOMEM_PEER_TIMEOUT").is_none(),
            #[cfg(feature = "fabric")]
            keeps_going: source.switch("ISOMEM_KEEP_GOING")?,
            protocol,
        })
    }

    /// A PE that has a small part of a CPU takes that much longer to answer.
    pub(super) fn allow_for(&mut self, slowdown: u32) {
        if self.has_default_timeout {
            self.protocol.peer_timeout = DEFAULT_TIMEOUT * slowdown;
        }
    }

    pub(super) fn hints(&self) -> Hints {
        let mut hints = Hints::empty();
        hints.set(Hints::HAS_RDMA_DEVICE, rdma::has_rdma_device());
        hints.set(
            Hints::NEEDS_FABRIC,
            self.provider.is_some() || self.has_foreign_provider || self.protocol.nic_atomics,
        );
        hints
    }

    /// Joins the machines of a job by the network that is `named`, or else by the best that works on all. `hints` has those of each PE.
    pub(super) fn connect(
        &self,
        bootstrap: &mut AnyBootstrap<'_>,
        host: Arc<dyn Host>,
        named: Option<TransportName>,
        hints: &[Hints],
    ) -> Result<Network> {
        let needs_fabric = hints.iter().any(|it| it.contains(Hints::NEEDS_FABRIC));
        if let Some(name) = named.or(needs_fabric.then_some(TransportName::Fabric)) {
            return self.connect_by(name, false, bootstrap, host);
        }
        let has_rdma = hints.iter().all(|it| it.contains(Hints::HAS_RDMA_DEVICE));
        let mut causes = Vec::new();
        let mut attempts =
            RDMA_NETWORKS.iter().filter(|_| has_rdma).filter_map(|&(name, title)| {
                let opened = self.connect_by(name, true, bootstrap, host.clone());
                opened
                    .map(|network| (network, title))
                    .map_err(|cause| causes.push(format!("for {title}, {cause}")))
                    .ok()
            });
        let (network, title) = match attempts.next() {
            Some(opened) => opened,
            None => (self.connect_by(TransportName::Tcp, false, bootstrap, host)?, "TCP"),
        };
        if bootstrap.rank() == 0 && !causes.is_empty() {
            notify(format_args!(
                "every machine has an RDMA device, but the job uses {title}: {}",
                causes.join("; and ")
            ));
        }
        Ok(network)
    }

    /// With `rdma_only`, a library's own TCP will not do.
    #[cfg_attr(not(any(feature = "fabric", feature = "ucx")), expect(unused_variables))]
    fn connect_by(
        &self,
        name: TransportName,
        rdma_only: bool,
        bootstrap: &mut AnyBootstrap<'_>,
        host: Arc<dyn Host>,
    ) -> Result<Network> {
        #[cfg(feature = "fabric")]
        if name == TransportName::Fabric {
            return isomem_fabric::Fabric::connect(
                bootstrap,
                host,
                &self.fabric_options(rdma_only),
            )
            .map(Network::from);
        }
        let interface = self.interface.as_deref();
        Network::connect(bootstrap, host.clone(), self.protocol, |startup| match name {
            _ if self.protocol.nic_atomics && name != TransportName::Fabric => {
                let message = format_args!(
                    "ISOMEM_ATOMICS=nic needs libfabric, but ISOMEM_TRANSPORT is {}",
                    name.name()
                );
                Err(Error::new(ErrorKind::Setting, message))
            }
            TransportName::Tcp => tcp::open(startup, interface),
            #[cfg(feature = "ucx")]
            TransportName::Ucx => {
                isomem_ucx::open(startup, isomem_ucx::Options { interface, rdma_only })
            }
            #[cfg(feature = "mpi")]
            TransportName::Mpi => {
                isomem_mpi::open(startup, isomem_mpi::Mpi::start(self.mpi_library.as_deref()), host)
            }
            _ => {
                let message = format_args!(
                    "the job's settings ask for {0}; build isomem with its `{0}` feature",
                    name.name()
                );
                Err(Error::new(ErrorKind::Unsupported, message))
            }
        })
    }

    #[cfg(feature = "fabric")]
    fn fabric_options(&self, nic_only: bool) -> isomem_fabric::Options {
        let mut options = isomem_fabric::Options::default();
        (options.provider, options.interface) = (self.provider.clone(), self.interface.clone());
        (options.peer_timeout, options.nic_atomics) =
            (self.protocol.peer_timeout, self.protocol.nic_atomics);
        (options.nic_only, options.keeps_going) = (nic_only, self.keeps_going);
        options
    }
}

pub(super) fn interface(source: &SettingSource) -> Option<String> {
    source.name("ISOMEM_INTERFACE")
}

/// The interfaces that TCP could use here under the `ISOMEM_` settings, best first. A job takes the first that its machines share.
pub fn survey_tcp() -> Result<Vec<Interface>> {
    Interface::usable(interface(&SettingSource::default().with_environment()).as_deref())
}

/// The provider that a job over libfabric would use here, under the `ISOMEM_` settings, and why not the
/// others. It loads libfabric, but opens no port.
#[cfg(feature = "fabric")]
pub fn survey_network() -> Result<isomem_fabric::Survey> {
    let settings = NetworkSettings::read(&SettingSource::default().with_environment())?;
    isomem_fabric::Survey::take(&settings.fabric_options(false))
}

/// The version and the devices of UCX that a job would use here, under the `ISOMEM_` settings. It opens UCX for a moment.
#[cfg(feature = "ucx")]
pub fn survey_ucx() -> Result<String> {
    let interface = interface(&SettingSource::default().with_environment());
    isomem_ucx::survey(isomem_ucx::Options { interface: interface.as_deref(), rdma_only: false })
}

/// The version of the MPI library that a job would use here. It loads the library, but does not initialize it.
#[cfg(feature = "mpi")]
pub fn survey_mpi() -> Result<String> {
    isomem_mpi::survey(
        NetworkSettings::read(&SettingSource::default().with_environment())?.mpi_library.as_deref(),
    )
}
