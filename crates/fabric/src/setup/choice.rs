//! Picking the provider and network that the machines of a job have in common.

use crate::ofi::Info;
use isomem_core::ErrorKind;
use isomem_core::process::{Error, Result};
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::os::unix::fs::MetadataExt;
use zerocopy::little_endian::U64;
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes};

/// How many of its best networks a PE tells the others.
const MOST_OFFERS: usize = 8;

/// A provider on a network, and a PE's address there, as digests. Zeros stand for none.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
struct Offer {
    network: U64,
    address: U64,
}

#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct Offers {
    /// Equal for PEs that have the same loopback interface.
    machine: U64,
    /// Equal for the PEs of one process. Its id alone may recur on another machine.
    pub process: U64,
    offers: [Offer; MOST_OFFERS],
}

fn digest(value: impl Hash) -> U64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish().into()
}

impl Offer {
    fn of(info: &Info) -> Self {
        Self { network: digest((info.provider(), info.network())), address: digest(info.source()) }
    }
}

impl Offers {
    pub fn of(usable: &[Info]) -> Result<Self> {
        let boot = std::fs::read("/proc/sys/kernel/random/boot_id")?;
        let namespace = std::fs::metadata("/proc/self/ns/net")?.ino();
        let mut offers: Vec<Offer> = Vec::new();
        for offer in usable.iter().filter(|info| !is_loopback(info)).map(Offer::of) {
            if offers.iter().all(|seen| seen.network != offer.network) {
                offers.push(offer);
            }
        }
        let offers =
            std::array::from_fn(|index| offers.get(index).copied().unwrap_or(Offer::new_zeroed()));
        let machine = digest((boot, namespace));
        Ok(Self { machine, process: digest((machine, std::process::id())), offers })
    }

    fn on(&self, network: U64) -> Option<&Offer> {
        self.offers.iter().find(|offer| offer.network == network && network != 0)
    }
}

pub fn is_loopback(info: &Info) -> bool {
    info.interface() == "lo"
}

/// The index in `usable`, which is this PE's own list, of the offer to open.
pub fn choose(all: &[Offers], pe: usize, usable: &[Info]) -> Result<usize> {
    if all.iter().all(|other| other.machine == all[pe].machine) {
        // Nobody outside needs to reach the port.
        let best = usable[0].provider();
        return Ok(usable
            .iter()
            .position(|info| is_loopback(info) && info.provider() == best)
            .unwrap_or(0));
    }
    // With no network in common, routers may still join them.
    let shared = shared_network(all);
    let fits = |info: &Info| {
        !is_loopback(info) && shared.is_none_or(|network| network == Offer::of(info).network)
    };
    usable.iter().position(fits).ok_or_else(|| {
        let message = "the job spans machines, but only the loopback interface is usable; \
            bring up another, or name one in ISOMEM_INTERFACE";
        Error::new(ErrorKind::Setting, message)
    })
}

/// PE 0's best network that everyone is on.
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
        let mut pe = Offers { machine: machine.into(), ..Offers::new_zeroed() };
        for (offer, &(network, address)) in pe.offers.iter_mut().zip(networks) {
            *offer = Offer { network: network.into(), address: address.into() };
        }
        pe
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
