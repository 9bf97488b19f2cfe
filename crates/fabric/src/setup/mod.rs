//! How the PEs of a job agree on a provider and exchange their addresses.

mod spread;
mod survey;

pub use survey::{Candidate, Survey};

use crate::endpoint::FabricEndpoint;
use crate::ofi::{ADDRESS_LEN, Info, Objects};
use isomem_core::process::{Error, Result, notify};
use isomem_core::{Bootstrap, ErrorKind};
use isomem_net::library::set_default;
use isomem_net::{Host, MIN_PACKET, Network, Offer, Offers, Settings, Startup, rdma};
use std::ffi::CString;
use std::ops::Deref;
use std::sync::Arc;
use std::time::Duration;
use zerocopy::little_endian::U64;
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes};

/// What the user may choose. The messages name the `isomem` crate's setting for each.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// The provider, such as `verbs` or `tcp;ofi_rxm` (`ISOMEM_PROVIDER`).
    pub provider: Option<String>,
    /// The interface, such as `eth0` or `mlx5_0` (`ISOMEM_INTERFACE`).
    pub interface: Option<String>,
    /// How long a PE may be unreachable before it counts as dead (`ISOMEM_PEER_TIMEOUT`).
    pub peer_timeout: Duration,
    /// Whether only providers with atomics will do (`ISOMEM_ATOMICS`).
    pub nic_atomics: bool,
    /// Whether only a NIC's own provider will do, for a caller that has a TCP of its own.
    pub nic_only: bool,
    /// Whether the job is meant to outlive a lost PE (`ISOMEM_KEEP_GOING`).
    pub keeps_going: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            provider: None,
            interface: None,
            peer_timeout: Duration::from_secs(20),
            nic_atomics: false,
            nic_only: false,
            keeps_going: false,
        }
    }
}

/// A [`Network`] over libfabric, with the provider that it took. It dereferences to the network.
pub struct Fabric {
    network: Network,
    chosen: Candidate,
}

impl Fabric {
    /// Joins the PEs of `bootstrap`, to serve the segments of `host`. Every one of them calls this.
    pub fn connect<B: Bootstrap + ?Sized>(
        bootstrap: &mut B,
        host: Arc<dyn Host>,
        options: &Options,
    ) -> Result<Self> {
        let Options { peer_timeout, nic_atomics, .. } = *options;
        let mut spread = Spread::Allowed;
        let attempt = |bootstrap: &mut B, spread: &mut Spread| {
            let (settings, mut chosen) = (Settings { peer_timeout, nic_atomics }, None);
            let network = Network::connect(bootstrap, host.clone(), settings, |startup| {
                let (endpoint, candidate) = open_endpoint(startup, options, spread)?;
                chosen = Some(candidate);
                Ok(Box::new(endpoint))
            })?;
            Ok(Self { network, chosen: chosen.expect("an endpoint was opened") })
        };
        let outcome = attempt(bootstrap, &mut spread);
        // libfabric cannot tell whether two NICs are on the same fabric.
        let (Err(cause), Spread::Done) = (&outcome, spread) else { return outcome };
        let fabric = attempt(bootstrap, &mut Spread::Forbidden)?;
        if bootstrap.rank() == 0 {
            notify(format_args!(
                "every PE uses the first NIC of its machine, since with the others {cause}"
            ));
        }
        Ok(fabric)
    }

    /// The provider and interface in use.
    pub fn chosen(&self) -> &Candidate {
        &self.chosen
    }
}

impl Deref for Fabric {
    type Target = Network;

    fn deref(&self) -> &Network {
        &self.network
    }
}

impl From<Fabric> for Network {
    fn from(fabric: Fabric) -> Self {
        fabric.network
    }
}

/// Whether PEs take other NICs than the first of their machine. It is the same on every PE.
#[derive(Clone, Copy, PartialEq)]
enum Spread {
    Allowed,
    Done,
    Forbidden,
}

/// What a PE tells the others of the endpoint that it has opened.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
struct EndpointRecord {
    provider: [u8; 32],
    address: [u8; ADDRESS_LEN],
    max_message: U64,
    /// The id of its process.
    process: U64,
}

fn open_endpoint(
    startup: &mut Startup<'_>,
    options: &Options,
    spread: &mut Spread,
) -> Result<(FabricEndpoint, Candidate)> {
    let (pe, pes) = (startup.member.pe, startup.member.size);
    let usable = survey::usable(options, pes).and_then(|usable| {
        let own = Vec::from_iter(usable.iter().map(offer));
        let near = Vec::from_iter(usable.iter().map(spread::is_near));
        Ok((Offers::of(&own)?.with_locality(&near), (usable, own, near)))
    });
    let (offers, (mut usable, own, near)) = startup.share(usable)?;
    let chosen = Offers::choose(&offers, &own).map(|chosen| {
        let on_loopback =
            |info: &Info| info.is_loopback() && info.provider() == usable[0].provider();
        let first = chosen.or_else(|| usable.iter().position(on_loopback)).unwrap_or(0);
        let place = Offers::place_among_alike(&offers, pe);
        let index = if *spread == Spread::Allowed {
            spread::choose(&usable, &near, first, place)
        } else {
            first
        };
        (u8::from(index != first), index)
    });
    let (have_moved, index) = startup.share(chosen)?;
    if have_moved.contains(&1) {
        *spread = Spread::Done;
    }
    // opx does not look at the name of its domain.
    let unit = options.interface.as_deref().and_then(|name| name.strip_prefix("hfi1_"));
    if let Some(Ok(unit)) = unit.map(CString::new) {
        set_default(c"FI_OPX_HFI_SELECT", &unit);
    }
    let (records, objects) = startup.share(open(usable.swap_remove(index), pes))?;
    startup
        .require_equal("providers (set ISOMEM_PROVIDER)", records.iter().map(|it| it.provider))?;

    let max_packet = records.iter().map(|it| it.max_message.get() as usize).min().unwrap_or(0);
    if max_packet < MIN_PACKET {
        let message = "the provider cannot send messages of 4 KiB; name another in ISOMEM_PROVIDER";
        return Err(Error::new(ErrorKind::Unsupported, message));
    }
    let without_padding = |EndpointRecord { address, .. }: &EndpointRecord| {
        address[..address.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)].into()
    };
    let addresses = records.iter().map(without_padding).collect();
    let process = |pe: usize| (offers[pe].machine(), records[pe].process);
    let shares_process = (0..pes).any(|other| other != pe && process(other) == process(pe));
    let chosen = Candidate::of(objects.info());
    match FabricEndpoint::new(objects, addresses, max_packet, shares_process) {
        Ok(mut endpoint) => {
            endpoint.connect_early(pe, options.keeps_going);
            Ok((endpoint, chosen))
        }
        Err((pe, failure)) => Err(Error::new(
            ErrorKind::System,
            format!("cannot use the address of PE {pe}: {failure}"),
        )),
    }
}

fn offer(info: &Info) -> Offer {
    if info.is_loopback() {
        Offer::LOOPBACK
    } else {
        Offer::new((info.provider(), info.network()), info.source())
    }
}

fn open(info: Info, pes: usize) -> Result<(EndpointRecord, Objects)> {
    let chosen = Candidate::of(&info);
    if matches!(&*chosen.provider, "verbs;ofi_rxm" | "efa") {
        rdma::require_lockable_memory(&chosen)?;
    }
    let mut record = EndpointRecord {
        provider: Startup::text(&chosen.provider),
        process: u64::from(std::process::id()).into(),
        ..FromZeros::new_zeroed()
    };
    let opened = Objects::open(info, pes).and_then(|objects| {
        objects.address(&mut record.address)?;
        record.max_message.set(objects.max_message() as u64);
        Ok((record, objects))
    });
    opened.map_err(|failure| {
        Error::new(
            ErrorKind::System,
            format!("cannot open {chosen}: {failure}; ISOMEM_PROVIDER can name another"),
        )
    })
}

#[cfg(all(test, feature = "network-tests"))]
mod tests {
    use super::*;
    use isomem_core::Segment;
    use isomem_net::Reservations;

    #[test]
    fn keys_differ_from_job_to_job_where_we_choose_them() {
        let options =
            Options { provider: std::env::var("ISOMEM_PROVIDER").ok(), ..Options::default() };
        let memory = Reservations::new(1).unwrap();
        let key = || {
            let (_, mut objects) = open(survey::usable(&options, 1).unwrap().remove(0), 1).unwrap();
            // SAFETY: the memory outlives the objects.
            unsafe { objects.expose(memory.local(Segment::WORLD).unwrap()) }.unwrap().key
        };
        let provider_chooses =
            survey::usable(&options, 1).unwrap()[0].needs(crate::sys::FI_MR_PROV_KEY);
        assert!(key() != key() || provider_chooses);
    }
}
