//! One PE's device, and collective allocation on it.

use crate::backend::{Access, Action};
use crate::group::{FixedText, Group, agree, gather};
use crate::guest::ParentOnly;
use crate::heap::{Allocation, Heap, SEGMENT_LEN, SharedLease};
use crate::layout::{Peer, RegionTable};
use crate::pool::{RANGE_ALIGN, Range};
use crate::sharing::{Allocator, GRANULE};
use crate::transport::{DeviceTransport, OpQueue, ProgressThread, StandaloneTransport};
use crate::{Description, Device, Error, Region, Result, Sharing};
use isomem_core::process::ReservedStreams;
use isomem_core::{Bytes, Element, ErrorKind, Location, Transport};
use std::sync::Arc;
use std::time::Duration;
use zerocopy::{FromBytes, Immutable, IntoBytes};

/// A region's table follows its elements, at a multiple of this.
const TABLE_ALIGN: u64 = 256;

/// How a [`Gpu`] works. Every PE gives the same.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Options {
    /// How the PEs of one machine reach each other's regions.
    pub sharing: Sharing,
    /// How long a kernel may wait for a peer or a signal: 10 minutes unless set.
    pub timeout: Duration,
}

impl Default for Options {
    fn default() -> Self {
        Self { sharing: Sharing::default(), timeout: Duration::from_secs(600) }
    }
}

/// One PE's device, as a part of the job. Clones share it.
pub struct Gpu<D: Device> {
    pub(crate) heap: ParentOnly<Arc<Heap<D>>>,
    pub(crate) transport: Arc<dyn Transport + Send + Sync>,
    pub(crate) options: Options,
    has_proxy: bool,
    progress: Arc<ParentOnly<ProgressThread>>,
}

impl<D: Device> Clone for Gpu<D> {
    fn clone(&self) -> Self {
        Self {
            heap: self.heap.clone(),
            transport: self.transport.clone(),
            options: self.options,
            has_proxy: self.has_proxy,
            progress: self.progress.clone(),
        }
    }
}

/// What the members of an allocation must agree on.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
struct CallRecord {
    call: FixedText,
    pe: u64,
}

impl<D: Device> Gpu<D> {
    /// Joins the PEs of `world`, which are all on this machine. It is collective.
    ///
    /// `device` is this PE's, from [`Gpu::pick`] or from the caller. If any PE has an error instead, all fail.
    pub fn standalone(world: &mut impl Group, device: Result<D>, options: Options) -> Result<Self> {
        let (pe, _streams) = (world.rank(), ReservedStreams::new());
        let device = agree(world, pe, device)?;
        let op_queue = Arc::new(OpQueue::default());
        let transport = Arc::new(DeviceTransport::new(
            Arc::new(StandaloneTransport::connect(world)?),
            op_queue.clone(),
        ));
        Self::attach(world, transport, op_queue, None, Ok(device), options)
    }

    /// Joins the PEs of `transport`, which hands its device ops to `op_queue`. It is collective.
    ///
    /// This is for a runtime that has a host transport, and has wrapped that in a [`DeviceTransport`]. `slots` is the start
    /// of [`request_slots_len`](crate::transport::request_slots_len) zeroed bytes of symmetric host memory. With those, the
    /// PEs also reach the regions that they cannot map.
    pub fn attach(
        world: &mut impl Group,
        transport: Arc<dyn Transport + Send + Sync>,
        op_queue: Arc<OpQueue>,
        slots: Option<Location>,
        device: Result<D>,
        options: Options,
    ) -> Result<Self> {
        let pe = transport.pe();
        let heap = Arc::new(Heap::new(agree(world, pe, device)?));
        check_same_call(
            world,
            pe,
            &format!("a {} device with {:?} sharing", D::BACKEND, options.sharing),
        )?;
        let progress = ProgressThread::start(heap.clone(), transport.clone(), op_queue, slots);
        let progress = Arc::new(ParentOnly::new(agree(world, pe, progress)?));
        Ok(Self {
            heap: ParentOnly::new(heap),
            transport,
            options,
            has_proxy: slots.is_some(),
            progress,
        })
    }

    /// Opens a device for the `index`th PE of this machine. They take the [preferred](Description::preferred) ones in turn.
    pub fn pick(index: usize) -> Result<D> {
        let best = Description::preferred(&D::list()?);
        D::open(best[index % best.len()])
    }

    /// This PE's device.
    pub fn device(&self) -> &D {
        &self.heap.device
    }

    /// What carries the host's ops on [device regions](Region::location).
    pub fn transport(&self) -> &(dyn Transport + Send + Sync) {
        &*self.transport
    }

    /// Allocates `len` zeroed elements on the device of every member of `team`. It is collective.
    ///
    /// If it fails on one member, it fails on all.
    pub fn alloc<T: Element>(&self, team: &mut impl Group, len: usize) -> Result<Region<T, D>> {
        const { assert!(size_of::<T>() != 0, "an element must not be zero-sized") };
        let call = format!("an allocation of {len} {}", std::any::type_name::<T>());
        self.allocate(team, &call, len as u128 * size_of::<T>() as u128).map(Region::new)
    }

    /// Frees the regions of `team` that all its members have dropped, as an allocation does. It is collective.
    pub fn reclaim(&self, team: &mut impl Group) -> Result<()> {
        self.check_call_and_reclaim(team, "reclaiming").map(drop)
    }

    /// A failure of a kernel that no [`finish`](crate::Channel::finish) has reported yet. It waits for no queue.
    pub fn check_channels(&self) -> Result<()> {
        self.heap.check_not_forked()?;
        self.heap.live_statuses().iter().try_for_each(|status| status.peek())
    }

    fn check_call_and_reclaim(&self, team: &mut dyn Group, call: &str) -> Result<Arc<[u32]>> {
        self.heap.check_not_forked()?;
        let members = check_same_call(team, self.transport.pe(), call)?;
        self.heap.reclaim(team, &members, || self.progress.catch_up())?;
        Ok(members)
    }

    pub(crate) fn allocate(
        &self,
        team: &mut dyn Group,
        call: &str,
        bytes: u128,
    ) -> Result<SharedLease<D>> {
        let (device, transport) = (self.device(), &*self.transport);
        let members = self.check_call_and_reclaim(team, call)?;
        let _streams = ReservedStreams::new();
        let room = device.description().memory.min(SEGMENT_LEN >> 20);
        let too_much = || {
            let message = format_args!("cannot allocate {bytes} bytes on a device that has {room}");
            Error::new(ErrorKind::OutOfMemory, message)
        };
        let len = u64::try_from(bytes).ok().filter(|&len| len <= room).ok_or_else(too_much);
        let len = agree(team, transport.pe(), len)?;

        let table_at = len.next_multiple_of(TABLE_ALIGN);
        let table_len = size_of::<RegionTable>() + members.len() * size_of::<Peer>();
        let padded = (table_at + table_len as u64).next_multiple_of(RANGE_ALIGN);
        let (offset, rank) = (self.heap.reserve(team, padded)?, team.rank());
        let range = match self.heap.pools.take(team, &members, padded)? {
            Some(range) => range,
            None => self.take_from_new_pool(team, &members, offset, padded)?,
        };

        let build = || {
            // SAFETY: the parts are dropped first, here and in an `Allocation`.
            let parts = unsafe { range.parts(device)? };
            let own = parts.mapped[rank].as_ref().expect("a PE maps its own part");
            device.clear(own, padded)?;
            let (table, releases) = (D::address(own) + table_at, Default::default());
            let allocation =
                Allocation { offset, len, members, rank, table, parts, range, releases };
            self.write_table(&allocation, table_at).map(|()| self.heap.insert(allocation))
        };
        // No member writes to the region before every part of it has been cleared.
        agree(team, transport.pe(), build()).inspect_err(|_| self.heap.remove(offset))
    }

    fn take_from_new_pool(
        &self,
        team: &mut dyn Group,
        members: &Arc<[u32]>,
        id: u64,
        len: u64,
    ) -> Result<Range<D>> {
        let Heap { device, pools, history, .. } = &**self.heap;
        let allocator = Allocator {
            device,
            transport: &*self.transport,
            group: team,
            members,
            sharing: self.options.sharing,
            has_proxy: self.has_proxy,
            history,
            len: pools.next_len(members, len, device.description().memory),
        };
        let made = allocator.allocate(len.next_multiple_of(GRANULE))?;
        Ok(pools.add(id, members.clone(), made, len))
    }

    fn write_table(&self, allocation: &Allocation<D>, at: u64) -> Result<()> {
        let Allocation { offset, len, members, rank, parts, .. } = allocation;
        let address = |memory: &Option<D::Memory>| memory.as_ref().map_or(0, D::address);
        let head = RegionTable {
            len: *len,
            offset: *offset,
            multicast: address(&parts.multicast),
            pe: *rank as u32,
            pes: members.len() as u32,
        };
        let mut table = head.as_bytes().to_vec();
        for ((&world_pe, part), &atomics) in members.iter().zip(&parts.mapped).zip(&parts.atomics) {
            let peer = Peer { address: address(part), world_pe, atomics: atomics.into() };
            table.extend(peer.as_bytes());
        }
        self.write(parts.mapped[*rank].as_ref().expect("a PE maps its own part"), at, &table)
    }

    pub(crate) fn write(&self, memory: &D::Memory, offset: u64, data: &[u8]) -> Result<()> {
        self.device().apply(&[Access { memory, offset, action: Action::Write(Bytes::of(data)) }])
    }
}

impl<D: Device> std::fmt::Debug for Gpu<D> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Gpu").field(self.device().description()).finish()
    }
}

/// Checks that the members of `team` make the same `call`, and returns their numbers in the world.
fn check_same_call(team: &mut dyn Group, pe: usize, call: &str) -> Result<Arc<[u32]>> {
    let calls = gather(team, CallRecord { call: FixedText::new(call), pe: pe as u64 })?;
    let first = calls[0];
    if let Some(other) = calls.iter().find(|record| record.call != first.call) {
        let message = format_args!(
            "PE {} asks for {}, but PE {} for {}",
            first.pe, first.call, other.pe, other.call
        );
        return Err(Error::new(ErrorKind::Mismatch, message).about(other.pe as usize));
    }
    Ok(calls.iter().map(|record| record.pe as u32).collect())
}
