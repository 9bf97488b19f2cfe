//! The network's settings, and the choice of its endpoint.

use super::connect::AnyBootstrap;
use super::settings::{SettingSource, TransportName, bad_value, parse_duration};
use crate::error::{Error, ErrorKind, Result};
use isomem_core::process::notify;
use isomem_net::tcp::{self, Interface};
use isomem_net::{Host, Network};
use std::sync::Arc;
use std::time::Duration;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(20);
/// Less would take a busy machine for a dead one.
const SHORTEST_TIMEOUT: Duration = Duration::from_secs(1);

/// Where Linux lists the devices of verbs, which include EFA's and Omni-Path's, and those of Slingshot.
const RDMA_CLASSES: [&str; 2] = ["/sys/class/infiniband", "/sys/class/cxi"];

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
    has_default_timeout: bool,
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
            has_default_timeout: source.name("ISOMEM_PEER_TIMEOUT").is_none(),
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
        hints.set(Hints::HAS_RDMA_DEVICE, has_rdma_device());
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
        if named.map_or(needs_fabric, |name| name == TransportName::Fabric) {
            return self.connect_fabric(bootstrap, host, false);
        }
        if cfg!(feature = "fabric")
            && named.is_none()
            && hints.iter().all(|it| it.contains(Hints::HAS_RDMA_DEVICE))
        {
            match self.connect_fabric(bootstrap, host.clone(), true) {
                Ok(network) => return Ok(network),
                Err(cause) if bootstrap.rank() == 0 => notify(format_args!(
                    "every machine has an RDMA device, but the job uses TCP, because {cause}"
                )),
                Err(_) => {}
            }
        }
        Network::connect(bootstrap, host, self.protocol, |startup| {
            if self.protocol.nic_atomics {
                let message = "ISOMEM_ATOMICS=nic needs libfabric, but ISOMEM_TRANSPORT is tcp";
                return Err(Error::new(ErrorKind::Setting, message));
            }
            tcp::open(startup, self.interface.as_deref())
        })
    }

    #[cfg(feature = "fabric")]
    fn fabric_options(&self, nic_only: bool) -> isomem_fabric::Options {
        let mut options = isomem_fabric::Options::default();
        (options.provider, options.interface) = (self.provider.clone(), self.interface.clone());
        (options.peer_timeout, options.nic_atomics) =
            (self.protocol.peer_timeout, self.protocol.nic_atomics);
        options.nic_only = nic_only;
        options
    }

    #[cfg(feature = "fabric")]
    fn connect_fabric(
        &self,
        bootstrap: &mut AnyBootstrap<'_>,
        host: Arc<dyn Host>,
        nic_only: bool,
    ) -> Result<Network> {
        isomem_fabric::Fabric::connect(bootstrap, host, &self.fabric_options(nic_only))
            .map(Network::from)
    }

    #[cfg(not(feature = "fabric"))]
    fn connect_fabric(
        &self,
        _: &mut AnyBootstrap<'_>,
        _: Arc<dyn Host>,
        _: bool,
    ) -> Result<Network> {
        let message =
            "the job's settings ask for libfabric; build isomem with its `fabric` feature";
        Err(Error::new(ErrorKind::Unsupported, message))
    }
}

pub(super) fn interface(source: &SettingSource) -> Option<String> {
    source.name("ISOMEM_INTERFACE")
}

/// Whether this machine has an RDMA device. Unless a setting says otherwise, a job tries libfabric only if all its machines have.
pub fn has_rdma_device() -> bool {
    RDMA_CLASSES
        .iter()
        .any(|class| std::fs::read_dir(class).is_ok_and(|mut devices| devices.next().is_some()))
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
