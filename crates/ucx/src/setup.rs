//! How the PEs of a job choose UCX's devices and exchange their addresses.

use crate::endpoint::{Job, UcxEndpoint};
use crate::library::{load, version};
use crate::worker::{Devices, Worker};
use isomem_core::ErrorKind;
use isomem_core::process::{Error, Result};
use isomem_net::tcp::{self, Interface};
use isomem_net::{Endpoint, Member, Startup, rdma};
use std::env;
use std::ffi::CString;
use std::sync::Arc;

/// Addresses differ in length, and are exchanged in pieces of this many bytes.
const PIECE: usize = 512;

/// What the user may choose.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options<'a> {
    /// An RDMA device such as `mlx5_0`, one of its ports, or an IP interface (`ISOMEM_INTERFACE`).
    pub interface: Option<&'a str>,
    /// Whether only an RDMA device will do, for a caller that has a TCP of its own.
    pub rdma_only: bool,
}

/// The active RDMA ports that the options allow.
fn ports(options: Options<'_>) -> Vec<String> {
    let is_named = |port: &str, name: &str| {
        [port, port.split(':').next().unwrap_or(port)]
            .iter()
            .any(|it| it.eq_ignore_ascii_case(name))
    };
    let mut ports = rdma::active_ports();
    ports.retain(|port| options.interface.is_none_or(|name| is_named(port, name)));
    ports
}

/// Whether UCX's own settings are to choose its devices.
fn is_configured(options: Options<'_>) -> bool {
    options.interface.is_none()
        && ["UCX_NET_DEVICES", "UCX_TLS"]
            .iter()
            .any(|name| env::var_os(name).is_some_and(|it| !it.is_empty()))
}

/// Opens a worker on the devices in `list`, unless UCX's own settings are to choose them.
fn open_worker(
    options: Options<'_>,
    list: String,
    is_tcp: bool,
    pes: usize,
) -> Result<(Worker, Devices)> {
    let list = Some(list).filter(|_| !is_configured(options));
    let shown = list.clone().unwrap_or("the devices that UCX_NET_DEVICES and UCX_TLS allow".into());
    let list = list.map(|list| CString::new(list).expect("the kernel's names have no zero byte"));
    let devices = Devices { is_tcp: is_tcp && list.is_some(), list };
    let worker = Worker::open(load()?, &devices, pes).map_err(|cause| {
        Error::new(cause.kind(), format_args!("cannot open UCX on {shown}: {cause}"))
    })?;
    if options.rdma_only && !worker.has_rdma() {
        return Err(no_rdma());
    }
    Ok((worker, devices))
}

fn no_rdma() -> Error {
    Error::new(ErrorKind::Unsupported, "UCX has no RDMA port that is active")
}

/// Opens the endpoint for [`Network::connect`](isomem_net::Network::connect): on the RDMA ports if every machine has one, and
/// else on the IP network that they share. UCX itself picks the nearest ports.
pub fn open(startup: &mut Startup<'_>, options: Options<'_>) -> Result<Box<dyn Endpoint>> {
    let ports = ports(options);
    let has_rdma = if options.rdma_only && ports.is_empty() {
        Err(no_rdma())
    } else {
        Ok((u8::from(!ports.is_empty()), ()))
    };
    let is_tcp = startup.share(has_rdma)?.0.contains(&0);
    let devices = if is_tcp {
        tcp::choose_interface(startup, options.interface).map(|interface| interface.name)
    } else {
        Ok(ports.join(","))
    };
    let opened = devices.and_then(|devices| {
        let (worker, devices) = open_worker(options, devices, is_tcp, startup.member.size)?;
        let address = worker.address()?;
        Ok((address.len() as u64, (worker, devices, address)))
    });
    let (lens, (worker, devices, mut own)) = startup.share(opened)?;

    let mut addresses = vec![Vec::new(); lens.len()];
    own.resize((lens.iter().copied().fold(0, u64::max) as usize).next_multiple_of(PIECE), 0);
    for piece in own.as_chunks::<PIECE>().0 {
        let (pieces, ()) = startup.share(Ok((*piece, ())))?;
        addresses.iter_mut().zip(pieces).for_each(|(address, piece)| address.extend(piece));
    }
    let uses_rma = !startup.share(Ok((u8::from(worker.has_rdma()), ())))?.0.contains(&0);
    let Member { pe, secret, .. } = startup.member;
    Ok(Box::new(UcxEndpoint::new(
        worker,
        Arc::new(Job { pe, secret, devices, uses_rma, addresses }),
    )?))
}

/// Opens UCX as a job on machines like this one would, and describes its version and devices.
pub fn survey(options: Options<'_>) -> Result<String> {
    let ports = ports(options);
    let devices = if ports.is_empty() {
        Interface::usable(options.interface)?.swap_remove(0).name
    } else {
        ports.join(",")
    };
    let (worker, _) = open_worker(options, devices, ports.is_empty(), 1)?;
    let (major, minor) = version(worker.ucp.ucp_get_version);
    Ok(format!("version {major}.{minor}: {}", worker.resources.join(", ")))
}
