//! The network's settings, and the choice of its endpoint.

use super::connect::AnyBootstrap;
use super::router::Router;
use super::settings::{SettingSource, bad_value, parse_duration};
use crate::error::Result;
use isomem_core::Transport;
use isomem_fabric::{Fabric, Options, Survey};
use isomem_shmem::SharedMemory;
use std::time::Duration;

/// Less would take a busy machine for a dead one.
const SHORTEST_TIMEOUT: Duration = Duration::from_secs(1);

pub(super) fn options(source: &SettingSource) -> Result<Options> {
    let name = |setting| Some(source.read(setting)).filter(|name| !name.is_empty());
    let mut options = Options::default();
    options.provider = name("ISOMEM_PROVIDER");
    options.interface = name("ISOMEM_INTERFACE");
    options.nic_atomics = source.one_of("ISOMEM_ATOMICS", ["cpu", "nic"])? == "nic";
    if let Some(text) = name("ISOMEM_PEER_TIMEOUT") {
        options.peer_timeout = timeout(&text)?;
    }
    Ok(options)
}

fn timeout(text: &str) -> Result<Duration> {
    parse_duration(text).filter(|timeout| *timeout >= SHORTEST_TIMEOUT).ok_or_else(|| {
        bad_value("ISOMEM_PEER_TIMEOUT", text, "seconds or a time such as 5m, and at least 1 s")
    })
}

/// The provider that a job on several machines would use here, under the `ISOMEM_` settings, and why not the
/// others. It loads libfabric, but opens no port.
pub fn survey_network() -> Result<Survey> {
    Survey::take(&options(&SettingSource::default().with_environment())?)
}

/// Joins the machines of a job, each of which has its `memory`.
pub(super) fn connect(
    bootstrap: &mut AnyBootstrap<'_>,
    memory: SharedMemory,
    options: &Options,
) -> Result<Router> {
    Router::new(memory, options.nic_atomics, |host| {
        let fabric = Fabric::connect(bootstrap, host, options)?;
        let (provider, interface) = (&fabric.chosen().provider, &fabric.chosen().interface);
        tracing::info!(target: "isomem", pe = fabric.pe(), provider, interface, "network open");
        Ok(fabric.into())
    })
}
