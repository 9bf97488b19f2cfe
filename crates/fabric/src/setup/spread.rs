//! Spreads the PEs of a machine over its NICs.

use crate::ofi::Info;
use isomem_net::rdma;

/// One of the NICs that a PE could take.
struct Nic {
    /// Its place among the offers.
    index: usize,
    speed: usize,
    is_near: bool,
}

pub(super) fn is_near(info: &Info) -> bool {
    // efa names a domain after its device and its kind of endpoint.
    rdma::is_near(info.interface().trim_end_matches("-rdm"))
}

/// The offer to open instead of `first`, for the PE that has this `place` among those of its machine that are near the same NICs.
pub(super) fn choose(offers: &[Info], near: &[bool], first: usize, place: usize) -> usize {
    // The kernel routes TCP by the target's address, whichever interface the source's is on.
    let is_routed = offers[first].is_tcp() || offers[first].is_psm3_on_sockets();
    // opx takes a near NIC by its own rule, whichever offer is opened (`fi_opx_hfi1.c`).
    if is_routed || offers[first].family() == "opx" {
        return first;
    }
    let kind =
        |info: &Info| (info.provider(), info.network(), info.address_format(), info.has_atomics());
    let mut nics: Vec<Nic> = Vec::new();
    for (index, info) in offers.iter().enumerate() {
        let is_new = nics.iter().all(|nic| offers[nic.index].interface() != info.interface());
        if is_new && kind(info) == kind(&offers[first]) {
            nics.push(Nic { index, speed: info.speed(), is_near: near[index] });
        }
    }
    take_turns(nics, place)
}

/// Only the fastest count, since a slower NIC is usually there for storage or management. Of those, near ones come first.
fn take_turns(mut nics: Vec<Nic>, place: usize) -> usize {
    let best = nics.iter().map(|nic| (nic.speed, nic.is_near)).max();
    nics.retain(|nic| Some((nic.speed, nic.is_near)) == best);
    nics[place % nics.len()].index
}

#[cfg(test)]
mod tests {
    use super::*;

    fn taken(nics: &[(usize, bool)]) -> [usize; 3] {
        let nics =
            || (0..).zip(nics).map(|(index, &(speed, is_near))| Nic { index, speed, is_near });
        [0, 1, 2].map(|place| take_turns(nics().collect(), place))
    }

    #[test]
    fn pes_take_turns_at_the_nearest_of_the_fastest() {
        assert_eq!(taken(&[(200, false), (200, true), (25, true), (200, true)]), [1, 3, 1]);
        assert_eq!(taken(&[(25, true), (200, false), (200, false)]), [1, 2, 1]);
    }
}
