//! Binds the members' parts of a pool to one multicast address.

use super::route::Route;
use super::{Allocator, Capabilities, MemberInfo, Parts, close_on_exec};
use crate::group::share_outcome;
use crate::{Device, Result};
use isomem_core::process::FdSocket;
use std::os::fd::AsFd;

impl<D: Device> Allocator<'_, D> {
    /// Why the members do not try, if they do not. Either all do or none does.
    pub(super) fn multicast_obstacle(&self, infos: &[MemberInfo], route: &Route) -> Option<String> {
        let lacks = |info: &MemberInfo| !info.capabilities.contains(Capabilities::MULTICAST);
        let twins = |later: usize| {
            let earlier = infos[..later].iter().position(|it| it.identity == infos[later].identity);
            Some([earlier?, later].map(|rank| self.members[rank]))
        };
        if infos.len() == 1 {
            Some("the team has one member".to_owned())
        } else if let Some(rank) = infos.iter().position(lacks) {
            Some(format!("the device of PE {} has none", self.members[rank]))
        } else if route.neighbours.len() + 1 < infos.len() {
            Some("a member is reached through the proxy".to_owned())
        } else if route.in_host_memory {
            Some("the region is in host memory".to_owned())
        } else {
            let [one, other] = (0..infos.len()).find_map(twins)?;
            Some(format!("PEs {one} and {other} share a device"))
        }
    }

    /// Devices that report multicast may still lack a switch, or a free slot in it. That is the inner error, which
    /// every member gets.
    pub(super) fn bind_multicast(
        &mut self,
        socket: &FdSocket,
        infos: &[MemberInfo],
        parts: &mut Parts<D>,
    ) -> Result<Result<()>> {
        let (me, pe) = (self.group.rank(), self.transport.pe());
        let created = (me == 0)
            .then(|| self.device.create_multicast(self.len, infos.len()).and_then(close_on_exec));
        let created = match share_outcome(self.group, pe, created.transpose())? {
            Ok(created) => created,
            Err(error) => return Ok(Err(error)),
        };

        let outgoing =
            created.iter().flat_map(|fd| infos[1..].iter().map(|info| (info.socket, fd.as_fd())));
        let senders = &self.members[..usize::from(me != 0)];
        let received = self.exchange(socket, outgoing.collect(), senders);
        let object = created.or(self.agree(received)?.into_values().next());
        let joined = self.device.join_multicast(object.expect("made or received"), self.len);
        let mut object = match share_outcome(self.group, pe, joined)? {
            Ok(object) => object,
            Err(error) => return Ok(Err(error)),
        };

        let own = parts.mapped[me].as_ref().expect("a PE maps its own part");
        let bound = self.device.bind_multicast(&mut object, own);
        Ok(share_outcome(self.group, pe, bound)?.map(|()| parts.multicast = Some(object)))
    }
}
