//! How the members of a team come to map each other's parts of an allocation.

use crate::backend::Identity;
use crate::fd_passing::exchange;
use crate::group::{Group, agree, gather};
use crate::{Device, Error, Result};
use isomem_core::process::{FdAddress, FdSocket, ForkGuard};
use isomem_core::{ErrorKind, Transport};
use rustix::fs::{MemfdFlags, fallocate, memfd_create};
use rustix::io::{Errno, FdFlags, fcntl_setfd};
use rustix::mm::{MapFlags, ProtFlags, mmap, munmap};
use std::collections::BTreeMap;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use zerocopy::{FromBytes, Immutable, IntoBytes};

/// How the PEs of one machine reach each other's device regions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sharing {
    /// As device memory where the devices allow it, and else as host memory.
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

/// The members' parts of an allocation, as this device has them.
pub(crate) struct Parts<D: Device> {
    // The fields are dropped in this order, which the drivers ask for.
    pub(crate) multicast: Option<D::Memory>,
    /// By member. This PE's own is always there.
    pub(crate) mapped: Vec<Option<D::Memory>>,
    /// By member, whether this device may apply atomics to its part.
    pub(crate) atomics: Vec<bool>,
    host_mappings: Vec<HostMapping>,
}

struct HostMapping {
    address: usize,
    len: usize,
    guard: Option<ForkGuard>,
}

impl Drop for HostMapping {
    fn drop(&mut self) {
        self.guard = None;
        // SAFETY: the range is ours, and the device's import of it has been dropped.
        let _ = unsafe { munmap(std::ptr::without_provenance_mut(self.address), self.len) };
    }
}

/// One member's side of a collective allocation. Each step ends on every member or on none.
pub(crate) struct Allocator<'a, D> {
    pub(crate) device: &'a D,
    pub(crate) transport: &'a dyn Transport,
    pub(crate) group: &'a mut dyn Group,
    /// Each member's number in the world.
    pub(crate) members: &'a [u32],
    pub(crate) sharing: Sharing,
    /// In bytes, a multiple of 64 KiB.
    pub(crate) len: u64,
}

impl<D: Device> Allocator<'_, D> {
    pub(crate) fn allocate(mut self) -> Result<Parts<D>> {
        let socket = self.agree(FdSocket::open().map_err(Error::from))?;
        let description = self.device.description();
        let mut capabilities = Capabilities::empty();
        capabilities.set(Capabilities::IMPORTS_HOST_MEMORY, description.imports_host_memory);
        capabilities.set(Capabilities::MULTICAST, description.has_multicast);
        let info =
            MemberInfo { socket: socket.address, identity: description.identity, capabilities };
        let infos = gather(self.group, info)?;
        let (me, neighbours) = (self.group.rank(), self.neighbours());
        let in_host_memory = self.choose_memory(&infos, &neighbours)?;

        let mut parts = Parts {
            multicast: None,
            mapped: self.members.iter().map(|_| None).collect(),
            atomics: (0..self.members.len()).map(|rank| rank == me).collect(),
            host_mappings: Vec::new(),
        };
        let exported = self.allocate_own(&mut parts, in_host_memory, !neighbours.is_empty());
        let exported = self.agree(exported)?;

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

        if !in_host_memory && neighbours.len() + 1 == infos.len() && can_multicast(&infos) {
            self.bind_multicast(&socket, &infos, &mut parts)?;
        }
        Ok(parts)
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

    /// The other members whose parts this device is to map.
    fn neighbours(&self) -> Vec<usize> {
        let machine = |rank: usize| self.transport.machine(self.members[rank] as usize);
        let me = self.group.rank();
        let is_near = |&rank: &usize| rank != me && machine(rank) == machine(me);
        (0..self.members.len())
            .filter(|rank| self.sharing != Sharing::Proxy && is_near(rank))
            .collect()
    }

    /// Whether the parts on this machine lie in host memory.
    fn choose_memory(&mut self, infos: &[MemberInfo], neighbours: &[usize]) -> Result<bool> {
        let unreachable = neighbours
            .iter()
            .find(|&&rank| !self.device.peer_access(&infos[rank].identity).imports);
        let lacks_access = gather(self.group, u8::from(unreachable.is_some()))?;
        let here = || neighbours.iter().copied().chain([self.group.rank()]);
        let wanted = self.sharing == Sharing::Host || here().any(|rank| lacks_access[rank] != 0);
        let possible =
            here().all(|rank| infos[rank].capabilities.contains(Capabilities::IMPORTS_HOST_MEMORY));
        let outcome = match unreachable {
            Some(&rank) if !possible => Err(format!(
                "sharing memory with the device of PE {} takes {}; `Sharing::Proxy` does without",
                self.members[rank],
                D::SHARING_NEEDS
            )),
            _ if self.sharing == Sharing::Host && !possible => {
                Err("a device on this machine cannot import host memory".to_owned())
            }
            _ => Ok(wanted),
        };
        self.agree(outcome.map_err(|why| Error::new(ErrorKind::Unsupported, why)))
    }

    fn allocate_own(
        &self,
        parts: &mut Parts<D>,
        in_host_memory: bool,
        export: bool,
    ) -> Result<Option<OwnedFd>> {
        let (own, exported) = if in_host_memory {
            let fd = memfd_create("isomem-gpu", MemfdFlags::CLOEXEC)?;
            fallocate(&fd, rustix::fs::FallocateFlags::empty(), 0, self.len)?;
            (self.map_host(&fd, &mut parts.host_mappings)?, Some(fd))
        } else {
            let own = self.device.allocate(self.len)?;
            let exported =
                export.then(|| self.device.export(&own).and_then(close_on_exec)).transpose()?;
            (own, exported)
        };
        parts.mapped[self.group.rank()] = Some(own);
        Ok(exported)
    }

    fn map_host(&self, fd: &OwnedFd, mappings: &mut Vec<HostMapping>) -> Result<D::Memory> {
        let (len, access) = (self.len as usize, ProtFlags::READ | ProtFlags::WRITE);
        // SAFETY: the kernel picks an unused range.
        let start = unsafe { mmap(std::ptr::null_mut(), len, access, MapFlags::SHARED, fd, 0)? };
        // SAFETY: the guard is dropped before the range is unmapped, and only the device accesses the range.
        let guard = Some(unsafe { ForkGuard::mapping(start.cast(), len, None) });
        mappings.push(HostMapping { address: start.addr(), len, guard });
        // SAFETY: `Parts` drops its mappings last.
        unsafe { self.device.import_host(start.cast(), self.len) }
    }

    /// Devices that report multicast may still lack the switch for it. The region then has none.
    fn bind_multicast(
        &mut self,
        socket: &FdSocket,
        infos: &[MemberInfo],
        parts: &mut Parts<D>,
    ) -> Result<()> {
        let me = self.group.rank();
        let created = (me == 0)
            .then(|| self.device.create_multicast(self.len, infos.len()).and_then(close_on_exec));
        let Some(created) = self.on_all(created.transpose())? else { return Ok(()) };

        let outgoing =
            created.iter().flat_map(|fd| infos[1..].iter().map(|info| (info.socket, fd.as_fd())));
        let senders = &self.members[..usize::from(me != 0)];
        let received = self.exchange(socket, outgoing.collect(), senders);
        let object = created.or(self.agree(received)?.into_values().next());
        let joined = self.device.join_multicast(object.expect("made or received"), self.len);
        let Some(mut object) = self.on_all(joined)? else { return Ok(()) };

        let own = parts.mapped[me].as_ref().expect("a PE maps its own part");
        let bound = self.device.bind_multicast(&mut object, own);
        parts.multicast = self.on_all(bound)?.map(|()| object);
        Ok(())
    }

    /// The value of `outcome` if the step worked on every member, and else `None`.
    fn on_all<T>(&mut self, outcome: Result<T>) -> Result<Option<T>> {
        let worked = gather(self.group, u8::from(outcome.is_ok()))?;
        Ok(outcome.ok().filter(|_| !worked.contains(&0)))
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

/// A multicast object takes two or more devices, each of them once.
fn can_multicast(infos: &[MemberInfo]) -> bool {
    let is_new = |rank: usize| infos[..rank].iter().all(|o| o.identity != infos[rank].identity);
    infos.len() > 1
        && (0..infos.len())
            .all(|rank| infos[rank].capabilities.contains(Capabilities::MULTICAST) && is_new(rank))
}
