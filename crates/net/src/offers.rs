//! Picks the network that the machines of a job have in common. Each kind of endpoint uses it while it opens.

use isomem_core::ErrorKind;
use isomem_core::process::{Error, Result};
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::os::unix::fs::MetadataExt;
use zerocopy::little_endian::U64;
use zerocopy::{FromBytes, Immutable, IntoBytes};

/// How many of its best networks a PE tells the others.
const MOST_OFFERS: usize = 8;

/// A network that a PE is on, and its address there, as digests.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct Offer {
    network: U64,
    address: U64,
}

impl Offer {
    /// The network that reaches no other machine.
    pub const LOOPBACK: Self = Self { network: U64::ZERO, address: U64::ZERO };

    /// `network` is equal for the PEs that are on it. `address` is empty if it is not known before the endpoint is open.
    pub fn new(network: impl Hash, address: &[u8]) -> Self {
        Self { network: digest(network), address: digest(address) }
    }

    /// Whether it is [`LOOPBACK`](Self::LOOPBACK).
    pub fn is_loopback(&self) -> bool {
        self.network == 0
    }
}

/// What a PE tells the others of its networks.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct Offers {
    /// Equal for PEs that have the same loopback interface.
    machine: U64,
    /// Equal for PEs that are near the same NICs.
    locality: U64,
    offers: [Offer; MOST_OFFERS],
}

fn digest(value: impl Hash) -> U64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish().into()
}

impl Offers {
    /// From this PE's `own` offers, best first.
    pub fn of(own: &[Offer]) -> Result<Self> {
        let boot = std::fs::read("/proc/sys/kernel/random/boot_id")?;
        let namespace = std::fs::metadata("/proc/self/ns/net")?.ino();
        let mut offers = [Offer::LOOPBACK; MOST_OFFERS];
        for offer in own.iter().filter(|offer| !offer.is_loopback()) {
            let place =
                offers.iter_mut().find(|it| it.is_loopback() || it.network == offer.network);
            place.filter(|it| it.is_loopback()).into_iter().for_each(|free| *free = *offer);
        }
        Ok(Self { machine: digest((boot, namespace)), locality: U64::ZERO, offers })
    }

    /// Adds which of its offers this PE is `near`.
    pub fn with_locality(self, near: &[bool]) -> Self {
        Self { locality: digest(near), ..self }
    }

    /// How many PEs before `pe` are on its machine and near the same NICs.
    pub fn place_among_alike(all: &[Self], pe: usize) -> usize {
        let site = |offers: &Self| (offers.machine, offers.locality);
        all[..pe].iter().filter(|other| site(other) == site(&all[pe])).count()
    }

    /// A number that is equal for the PEs that have the same loopback interface.
    pub fn machine(&self) -> u64 {
        self.machine.get()
    }

    /// The index of the offer to open among this PE's `own`. It is `None` if `all` are on one machine, so that nobody outside
    /// needs to reach the endpoint.
    pub fn choose(all: &[Self], own: &[Offer]) -> Result<Option<usize>> {
        if all.iter().all(|other| other.machine == all[0].machine) {
            return Ok(None);
        }
        // With no network in common, routers may still join them.
        let shared = shared_network(all);
        let fits = |offer: &Offer| {
            !offer.is_loopback() && shared.is_none_or(|network| network == offer.network)
        };
        own.iter().position(fits).map(Some).ok_or_else(|| {
            let message = "the job spans machines, but only the loopback interface is usable; \
                bring up another, or name one in ISOMEM_INTERFACE";
            Error::new(ErrorKind::Setting, message)
        })
    }

    fn on(&self, network: U64) -> Option<&Offer> {
        self.offers.iter().find(|offer| offer.network == network && !offer.is_loopback())
    }
}

/// The first PE's best network that everyone is on.
///
/// One on which two machines have the same address, such as a container bridge, is really two. A
/// provider that has no address before its endpoint is open cannot be told apart in that way.
fn shared_network(all: &[Offers]) -> Option<U64> {
    let unknown = digest(b"".as_slice());
    let joins_all = |network: &U64| {
        let mut owners = HashMap::new();
        all.iter().all(|pe| {
            pe.on(*network).is_some_and(|offer| {
                offer.address == unknown
                    || *owners.entry(offer.address).or_insert(pe.machine) == pe.machine
            })
        })
    };
    all[0].offers.iter().map(|offer| offer.network).find(joins_all)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pe(machine: u64, networks: &[(u64, u64)]) -> Offers {
        let mut pe =
            Offers { machine: machine.into(), locality: U64::ZERO, offers: [Offer::LOOPBACK; _] };
        for (offer, &(network, address)) in pe.offers.iter_mut().zip(networks) {
            *offer = Offer { network: network.into(), address: address.into() };
        }
        pe
    }

    #[test]
    fn pes_that_alternate_between_sockets_are_counted_on_each() {
        let on = |machine, is_first: bool| pe(machine, &[]).with_locality(&[is_first, !is_first]);
        let all = [on(1, true), on(1, false), on(2, true), on(1, true), on(1, false)];
        assert_eq!([0, 1, 2, 3, 4].map(|pe| Offers::place_among_alike(&all, pe)), [0, 0, 0, 1, 1]);
    }

    #[test]
    fn a_bridge_that_every_machine_has_for_itself_is_passed_over() {
        let (bridge, private, cluster) = (1, 2, 3);
        let first = pe(1, &[(bridge, 7), (private, 5), (cluster, 10)]);
        let second = pe(2, &[(cluster, 11), (bridge, 7)]);
        assert_eq!(shared_network(&[first, first, second]), Some(cluster.into()));
        assert_eq!(shared_network(&[first, pe(2, &[(bridge, 7)])]), None);
    }
}
