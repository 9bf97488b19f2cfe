//! How the members of a team come to map each other's parts of a pool.

mod host_memory;
mod multicast;
mod route;

use crate::backend::Identity;
use crate::fd_passing::exchange;
use crate::group::{Group, agree, gather, share_outcome};
use crate::placement::{Notice, Placement};
use crate::{Device, Error, Result};
use host_memory::HostMapping;
use isomem_core::process::{FdAddress, FdSocket};
use isomem_core::{ErrorKind, Transport};
use route::Route;
use rustix::fs::{MemfdFlags, memfd_create};
use rustix::io::{Errno, FdFlags, fcntl_setfd};
use std::collections::BTreeMap;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::sync::OnceLock;
use zerocopy::{FromBytes, Immutable, IntoBytes};

/// A pool's length is a multiple of this, which is whole pages on any system. Importing host memory needs that.
pub(crate) const GRANULE: u64 = 64 << 10;

/// How the PEs of one machine reach each other's device regions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sharing {
    /// As device memory where the devices allow it, else as host memory, and else through the proxy.
    #[default]
    Automatic,
    /// Regions lie in host memory, which each device imports.
    Host,
    /// Through the proxy, like PEs on other machines.
    Proxy,
}

/// What a member tells the others of its device.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
struct MemberInfo {
    socket: FdAddress,
    identity: Identity,
    capabilities: Capabilities,
    /// How long it would make the pool.
    len: u64,
}

#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(transparent)]
struct Capabilities(u64);

bitflags::bitflags! {
    impl Capabilities: u64 {
        const IMPORTS_HOST_MEMORY = 1;
        const MULTICAST = 1 << 1;
    }
}

/// The members' parts of a pool or a region, as this device has them.
pub(crate) struct Parts<D: Device> {
    // The fields are dropped in this order, which the drivers ask for.
    pub(crate) multicast: Option<D::Memory>,
    /// By member. This PE's own is always there.
    pub(crate) mapped: Vec<Option<D::Memory>>,
    /// By member, whether this device may apply atomics to its part.
    pub(crate) atomics: Vec<bool>,
    host_mappings: Vec<HostMapping>,
}

impl<D: Device> Parts<D> {
    /// The same range of every part.
    ///
    /// # Safety
    /// As for [`Backend::slice`](crate::backend::Backend::slice).
    pub(crate) unsafe fn slice(&self, device: &D, start: u64, len: u64) -> Result<Self> {
        let slice = |whole: &Option<D::Memory>| {
            // SAFETY: the caller's promise.
            whole.as_ref().map(|whole| unsafe { device.slice(whole, start, len) }).transpose()
        };
        Ok(Self {
            multicast: slice(&self.multicast)?,
            mapped: self.mapped.iter().map(slice).collect::<Result<_>>()?,
            atomics: self.atomics.clone(),
            host_mappings: Vec::new(),
        })
    }
}

/// What a PE has found out and said while it made earlier pools.
#[derive(Default)]
pub(crate) struct History {
    /// Once the device has tried to import host memory, why that failed, if it did.
    host_refusal: OnceLock<Option<String>>,
    fallback: Notice,
    no_multicast: Notice,
}

/// One member's side of a collective allocation. Each step ends on every member or on none.
pub(crate) struct Allocator<'a, D> {
    pub(crate) device: &'a D,
    pub(crate) transport: &'a dyn Transport,
    pub(crate) group: &'a mut dyn Group,
    /// Each member's number in the world.
    pub(crate) members: &'a [u32],
    pub(crate) sharing: Sharing,
    pub(crate) has_proxy: bool,
    pub(crate) history: &'a History,
    /// The bytes that this member would like, a multiple of [`GRANULE`].
    pub(crate) len: u64,
}

impl<D: Device> Allocator<'_, D> {
    /// Also returns the length, which is no less than `least` bytes, a multiple of [`GRANULE`].
    pub(crate) fn allocate(mut self, least: u64) -> Result<(Parts<D>, Placement, u64)> {
        let socket = self.agree(FdSocket::open().map_err(Error::from))?;
        let description = self.device.description();
        let mut capabilities = Capabilities::empty();
        capabilities.set(Capabilities::IMPORTS_HOST_MEMORY, description.imports_host_memory);
        capabilities.set(Capabilities::MULTICAST, description.has_multicast);
        let (identity, len) = (description.identity, self.len);
        let info = MemberInfo { socket: socket.address, identity, capabilities, len };
        let infos = gather(self.group, info)?;
        self.len = infos.iter().map(|info| info.len).fold(len, u64::min);
        let (me, route) = (self.group.rank(), self.choose_route(&infos)?);
        let Route { in_host_memory, ref neighbours, .. } = route;

        let (mut parts, exported) = loop {
            let own = self.allocate_own(&route).map_err(blame_descriptors);
            match share_outcome(self.group, self.transport.pe(), own)? {
                // A device that is nearly full may still have room for the one region.
                Err(_) if self.len > least => self.len = least,
                own => break own?,
            }
            // Members that share a device all free what they got before any of them tries again.
            gather(self.group, 0_u8)?;
        };

        let outgoing = exported
            .iter()
            .flat_map(|fd| neighbours.iter().map(|&rank| (infos[rank].socket, fd.as_fd())));
        let senders: Vec<u32> = neighbours.iter().map(|&rank| self.members[rank]).collect();
        let received = self.exchange(&socket, outgoing.collect(), &senders);
        let mut received = self.agree(received)?;

        // Lavapipe reads a descriptor through the offset that all its copies share. So in each turn, no two members
        // import the same part.
        let turns = gather(self.group, neighbours.len())?.into_iter().fold(0, usize::max);
        let (before, after) = neighbours.split_at(neighbours.partition_point(|&rank| rank < me));
        let mut waiting = after.iter().chain(before);
        for _ in 0..turns {
            let imported = waiting.next().map_or(Ok(()), |&rank| {
                let fd = received
                    .remove(&self.members[rank])
                    .expect("`exchange` waits for every sender");
                parts.mapped[rank] = Some(if in_host_memory {
                    self.map_host(&fd, &mut parts.host_mappings)?
                } else {
                    self.device.import(fd, self.len)?
                });
                let identity = &infos[rank].identity;
                // On host memory, only the atomics of one device agree with each other.
                parts.atomics[rank] = self.device.peer_access(identity).atomics
                    && (!in_host_memory || *identity == description.identity);
                Ok(())
            });
            self.agree(imported)?;
        }

        let (multicast, failure) = match self.multicast_obstacle(&infos, &route) {
            Some(obstacle) => (Err(obstacle), None),
            None => {
                let bound = self.bind_multicast(&socket, &infos, &mut parts)?;
                let bound = bound.map_err(|error| error.to_string());
                (bound.clone(), bound.err())
            }
        };
        let means =
            if in_host_memory { "lie in host memory" } else { "are reached through the proxy" };
        let fallback = route.fallback.as_ref().map(|cause| format!("GPU regions {means}: {cause}"));
        self.history.fallback.say(self.group, fallback)?;
        let failure = failure.map(|cause| format!("some GPU regions have no multicast: {cause}"));
        self.history.no_multicast.say(self.group, failure)?;

        let through_proxy = (0..infos.len()).filter(|&rank| parts.mapped[rank].is_none()).collect();
        let placement =
            Placement { in_host_memory, through_proxy, fallback: route.fallback, multicast };
        Ok((parts, placement, self.len))
    }

    fn agree<T>(&mut self, outcome: Result<T>) -> Result<T> {
        agree(self.group, self.transport.pe(), outcome.map_err(blame_descriptors))
    }

    fn exchange(
        &self,
        socket: &FdSocket,
        outgoing: Vec<(FdAddress, BorrowedFd<'_>)>,
        senders: &[u32],
    ) -> Result<BTreeMap<u32, OwnedFd>> {
        let watch = isomem_core::FailureWatch::default();
        let failure = || watch.find(self.transport, self.members.iter().map(|&pe| pe as usize));
        exchange(socket, self.transport.pe(), failure, outgoing, senders)
    }

    /// This member's part, and its descriptor if a neighbour needs that.
    fn allocate_own(&self, route: &Route) -> Result<(Parts<D>, Option<OwnedFd>)> {
        let me = self.group.rank();
        let mut parts = Parts {
            multicast: None,
            mapped: self.members.iter().map(|_| None).collect(),
            atomics: (0..self.members.len()).map(|rank| rank == me).collect(),
            host_mappings: Vec::new(),
        };
        let (own, exported) = if route.in_host_memory {
            let file = host_memory::new_file(self.len)?;
            (self.map_host(&file, &mut parts.host_mappings)?, Some(file))
        } else {
            let own = self.device.allocate(self.len)?;
            let export = || self.device.export(&own).and_then(close_on_exec);
            let exported = (!route.neighbours.is_empty()).then(export).transpose()?;
            (own, exported)
        };
        parts.mapped[me] = Some(own);
        Ok((parts, exported))
    }

    fn map_host(&self, file: &OwnedFd, mappings: &mut Vec<HostMapping>) -> Result<D::Memory> {
        let mapping = HostMapping::new(file, self.len)?;
        // SAFETY: `Parts` drops its mappings last.
        unsafe { mapping.import(self.device) }.inspect(|_| mappings.push(mapping))
    }
}

/// A driver that cannot open a descriptor may say that it is out of memory. This names the real cause.
fn blame_descriptors(error: Error) -> Error {
    if memfd_create("isomem-gpu", MemfdFlags::CLOEXEC).err() != Some(Errno::MFILE) {
        return error;
    }
    let message = format_args!("the process is out of file descriptors (see `ulimit -n`): {error}");
    Error::new(ErrorKind::System, message)
}

/// Drivers do not promise this of the descriptors that they export.
fn close_on_exec(descriptor: OwnedFd) -> Result<OwnedFd> {
    fcntl_setfd(&descriptor, FdFlags::CLOEXEC)?;
    Ok(descriptor)
}
