//! Chooses how the members on one machine reach each other: in device memory, in host memory or through the proxy.
//!
//! The choice is the same for every pool of a team, since a channel's kernels take that of their pads for all regions.

use super::{Allocator, Capabilities, MemberInfo, Sharing, host_memory};
use crate::group::{FixedText, gather};
use crate::{Device, Error, Result};
use isomem_core::ErrorKind;

pub(super) struct Route {
    pub(super) in_host_memory: bool,
    /// The other members whose parts this device is to map.
    pub(super) neighbours: Vec<usize>,
    /// Why it is not the best one, although the program left the choice to us.
    pub(super) fallback: Option<String>,
}

impl<D: Device> Allocator<'_, D> {
    pub(super) fn choose_route(&mut self, infos: &[MemberInfo]) -> Result<Route> {
        let (me, members) = (self.group.rank(), self.members);
        let machine = |rank: usize| self.transport.machine(members[rank] as usize);
        let is_here = |&rank: &usize| {
            rank == me || (self.sharing != Sharing::Proxy && machine(rank) == machine(me))
        };
        let here: Vec<usize> = (0..members.len()).filter(is_here).collect();
        let neighbours: Vec<usize> = here.iter().copied().filter(|&rank| rank != me).collect();

        let imports = |rank: usize| self.device.peer_access(&infos[rank].identity).imports;
        let unreachable = neighbours.iter().copied().find(|&rank| !imports(rank));
        let unreachable = gather(self.group, unreachable.unwrap_or(usize::MAX))?;
        let obstacle = here.iter().find_map(|&rank| {
            let (pe, peer) = (members[rank], members.get(unreachable[rank])?);
            let needs = D::SHARING_NEEDS;
            Some(format!(
                "the devices of PEs {pe} and {peer} cannot share memory, which takes {needs}"
            ))
        });
        let obstacle = obstacle.filter(|_| self.sharing == Sharing::Automatic);
        let wants_host_memory = self.sharing == Sharing::Host || obstacle.is_some();

        let refusal = if wants_host_memory { self.host_refusal(&infos[me]) } else { Ok(None) };
        let refusal = self.agree(refusal)?.unwrap_or_default();
        let refusals = gather(self.group, FixedText::new(&refusal))?;
        let refusal =
            here.iter().find(|&&rank| refusals[rank] != FixedText::new("")).map(|&rank| {
                let (pe, cause) = (members[rank], refusals[rank]);
                format!("the device of PE {pe} cannot import host memory: {cause}")
            });

        let route = match (obstacle, refusal) {
            (fallback, None) => {
                Ok(Route { in_host_memory: wants_host_memory, neighbours, fallback })
            }
            (None, Some(refusal)) => Err(refusal),
            (Some(obstacle), Some(refusal)) if self.has_proxy => Ok(Route {
                in_host_memory: false,
                neighbours: Vec::new(),
                fallback: Some(format!("{obstacle}; and {refusal}")),
            }),
            (Some(obstacle), Some(refusal)) => {
                Err(format!("{obstacle}; {refusal}; and there is no proxy"))
            }
        };
        self.agree(route.map_err(|why| Error::new(ErrorKind::Unsupported, why)))
    }

    /// Why this PE's device cannot import host memory, if it cannot.
    fn host_refusal(&self, mine: &MemberInfo) -> Result<Option<String>> {
        if !mine.capabilities.contains(Capabilities::IMPORTS_HOST_MEMORY) {
            return Ok(Some("its driver does not offer that".to_owned()));
        }
        // A choice that the program has made never falls back, so the allocation itself reports a refusal.
        if self.sharing == Sharing::Host {
            return Ok(None);
        }
        let known = &self.history.host_refusal;
        if let Some(refusal) = known.get() {
            return Ok(refusal.clone());
        }
        let found = host_memory::refusal(self.device)?;
        Ok(known.get_or_init(|| found).clone())
    }
}
