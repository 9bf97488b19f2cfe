//! A team's work on one queue: what its kernels share, and transfers in the queue's order.

use crate::backend::ChannelInfo;
use crate::group::{Group, agree, gather};
use crate::guest::ParentOnly;
use crate::heap::{SharedLease, lock};
use crate::launch::{Launch, Operand, Task};
use crate::layout::ChannelTable;
use crate::proxy_link::QueueState;
use crate::status::Status;
use crate::{Algorithm, Device, Error, Gpu, ProxyLink, Result, View};
use isomem_core::process::ReservedStreams;
use isomem_core::ring::layout::ring_len;
use isomem_core::{Compare, Element, ErrorKind, Signal};
use std::any::Any;
use std::collections::btree_map::{BTreeMap, Entry};
use std::panic::Location;
use std::sync::Arc;
use std::time::Duration;
use zerocopy::IntoBytes;

/// A channel's state follows its table at this offset.
const STATE_OFFSET: u64 = 256;

/// The host memory of a channel's ring, for a proxy to serve.
pub struct RingMemory {
    /// The start and the length in bytes of the ring itself.
    pub words: (*mut u8, usize),
    /// The same for the buffer that the ring's transfers go through.
    pub staging: (*mut u8, usize),
    /// How many commands the ring holds.
    pub slots: u32,
    /// How many reply cells the ring has.
    pub cells: u32,
    /// Keeps both ranges mapped.
    pub owner: Arc<dyn Any + Send + Sync>,
}

/// Lets a runtime watch a [`Channel`], for its stall reports and its exit status.
pub trait ChannelObserver: Send + Sync {
    /// Runs `wait`, the body of a [`finish`](Channel::finish) that was called at `site`.
    fn around_finish(
        &self,
        site: &'static Location<'static>,
        wait: &mut dyn FnMut() -> Result<()>,
    ) -> Result<()>;

    /// Takes a failure that no `finish` has reported by the time that the channel is dropped.
    fn unreported(&self, error: Error);
}

/// A team on one queue, with its own signal pads.
///
/// Its calls are ordered on the queue, like the caller's kernels there. What they find wrong on the device is
/// reported by [`finish`](Self::finish). Every member makes the same collective calls in the same order, and work
/// on different channels may interleave. Dropping a channel waits for its queue. With the `isomem` crate, a failure
/// that it then finds is reported by the next quiet, and at the latest in the exit status.
pub struct Channel<D: Device> {
    // The fields are dropped in this order: the kernels, then the memory that they use.
    pub(crate) runner: ParentOnly<D::Runner>,
    _ring: ParentOnly<Option<Box<dyn Any + Send>>>,
    proxy: ParentOnly<Option<Arc<ProxyLink>>>,
    /// By offset, the regions that queued work uses.
    in_use: BTreeMap<u64, SharedLease<D>>,
    /// The regions that a captured graph uses.
    for_replay: BTreeMap<u64, SharedLease<D>>,
    pads: SharedLease<D>,
    scratch: SharedLease<D>,
    /// The table and the state.
    memory: ParentOnly<Arc<D::Memory>>,
    pub(crate) status: ParentOnly<Arc<Status<D>>>,
    pub(crate) algorithm: Algorithm,
    observer: Option<Box<dyn ChannelObserver>>,
    /// Whether a `finish` has reported an error of the driver, which every later one would repeat.
    has_driver_failed: bool,
    /// Whether a call has queued work since the last `finish`.
    has_new_work: bool,
    pub(crate) gpu: Gpu<D>,
}

/// Starts a proxy on a ring, and returns what stops it when dropped.
type Serve<'a> = &'a mut dyn FnMut(RingMemory) -> Result<Box<dyn Any + Send>>;

impl<D: Device> Gpu<D> {
    /// Makes a channel for `team` on `queue`. It is collective.
    pub fn channel(&self, team: &mut impl Group, queue: D::Queue) -> Result<Channel<D>> {
        self.channel_with(team, queue, self.options.timeout, None)
    }

    /// Makes a channel whose kernels also reach a proxy, and whose waits end after `timeout`. It is collective.
    ///
    /// `serve` starts the proxy on the channel's ring, and returns a value whose drop stops it.
    pub fn channel_with(
        &self,
        team: &mut impl Group,
        queue: D::Queue,
        timeout: Duration,
        serve: Option<Serve<'_>>,
    ) -> Result<Channel<D>> {
        let needs = D::needs(team.size());
        let pads = self.allocate(team, "a channel", needs.pads.into())?;
        let scratch = self.allocate(team, "a channel", needs.scratch.into())?;
        let maps_all = pads.parts.mapped.iter().all(Option::is_some);
        let all_mapped = !gather(team, u8::from(maps_all))?.contains(&0);
        let first_mapped = pads.parts.mapped.iter().take_while(|part| part.is_none()).count();
        let machine_of = gather(team, first_mapped as u32)?;
        let identity = self.device().description().identity;
        let on_this_device = gather(team, identity)?.iter().filter(|&&it| it == identity).count();

        let build = || {
            let (device, _streams) = (self.device(), ReservedStreams::new());
            let status = Arc::new(Status::new(device, pads.members.clone())?);
            let memory = device.allocate(STATE_OFFSET + needs.state)?;
            let address = D::address(&memory);
            let mut table = ChannelTable {
                pads: pads.table,
                scratch: scratch.table,
                state: address + STATE_OFFSET,
                status: status.address(),
                ring: 0,
                staging: 0,
                staging_len: 0,
                timeout: timeout.as_nanos().min(i64::MAX as u128) as u64,
            };
            let all_direct = !pads.parts.atomics.contains(&false);
            let ring = match serve {
                Some(serve) => {
                    Some(self.start_ring(serve, pads.members.len(), all_direct, &mut table)?)
                }
                None if all_mapped => None,
                None => {
                    return Err(Error::new(ErrorKind::Unsupported, "the channel needs a proxy"));
                }
            };
            let (ring, proxy) = ring.unzip();
            self.write(&memory, 0, table.as_bytes())?;
            let (pe, pes) = (pads.rank, pads.members.len());
            let info = ChannelInfo {
                table: address,
                pe,
                pes,
                all_mapped,
                all_direct,
                machine_of,
                on_this_device: on_this_device as u32,
                state: table.state,
                scratch: scratch.parts.mapped[pe].as_ref().map_or(0, D::address),
                staging: table.staging,
                timeout,
                status: status.clone(),
                proxy: proxy.clone(),
            };
            let runner = device.runner(queue, info)?;
            lock(&self.heap.statuses).push(Arc::downgrade(&status));
            Ok(Channel {
                runner: ParentOnly::new(runner),
                _ring: ParentOnly::new(ring),
                proxy: ParentOnly::new(proxy),
                in_use: BTreeMap::new(),
                for_replay: BTreeMap::new(),
                pads,
                scratch,
                memory: ParentOnly::new(Arc::new(memory)),
                status: ParentOnly::new(status),
                algorithm: Algorithm::default(),
                observer: None,
                has_driver_failed: false,
                has_new_work: false,
                gpu: self.clone(),
            })
        };
        agree(team, self.transport.pe(), build())
    }

    fn start_ring(
        &self,
        serve: Serve<'_>,
        pes: usize,
        all_direct: bool,
        table: &mut ChannelTable,
    ) -> Result<(Box<dyn Any + Send>, Arc<ProxyLink>)> {
        let (needs, mut memory) = (D::needs(pes), Vec::new());
        let mut host_memory = |len: u64| -> Result<(u64, (*mut u8, usize))> {
            let (part, start) = self.device().allocate_host(len)?;
            let address = D::address(&part);
            memory.push(part);
            Ok((address, (start, len as usize)))
        };
        let (slots, cells) = (needs.ring_slots, needs.ring_cells);
        let len = ring_len(slots, cells);
        let (address, words) = host_memory(len as u64)?;
        let (address, (for_kernels, _)) =
            if D::MIRRORS_RING { host_memory(len as u64)? } else { (address, words) };
        table.ring = address;
        let staging;
        (table.staging, staging) = host_memory(needs.staging)?;
        table.staging_len = needs.staging;
        let (owner, transport) = (Arc::new(memory), self.transport.clone());
        // SAFETY: `owner` has both allocations, which are for the ring's words alone.
        let link = unsafe {
            ProxyLink::new(([words.0, for_kernels], len), owner.clone(), transport, !all_direct)
        };
        Ok((serve(RingMemory { words, staging, slots, cells, owner })?, Arc::new(link)))
    }
}

impl<D: Device> Channel<D> {
    /// This PE's number in the team.
    pub fn pe(&self) -> usize {
        self.pads.rank
    }

    /// The number of members.
    pub fn size(&self) -> usize {
        self.pads.members.len()
    }

    /// What a kernel on this channel's queue takes as the channel: the device address of its table.
    pub fn table(&self) -> u64 {
        D::address(&self.memory)
    }

    /// The link to the proxy that serves this channel, if one does.
    pub fn proxy(&self) -> Option<&Arc<ProxyLink>> {
        self.proxy.as_ref().filter(|_| self.proxy.check_not_forked().is_ok())
    }

    /// Has later collectives use `algorithm`. Every member sets the same.
    pub fn set_algorithm(&mut self, algorithm: Algorithm) {
        self.algorithm = algorithm;
    }

    /// Blocks until all that is on the queue has ended, and returns the first failure of a kernel since last time.
    ///
    /// After a bad PE or range, or a signal that timed out, the channel goes on. After a barrier or a collective
    /// that failed half way, its collectives fail with [`ErrorKind::Poisoned`].
    #[track_caller]
    pub fn finish(&mut self) -> Result<()> {
        self.runner.check_not_forked()?;
        let mut wait = || {
            let finished = wait_for_queue(&self.gpu, &mut self.runner, self.proxy.as_deref());
            (self.has_driver_failed, self.has_new_work) = (finished.is_err(), false);
            finished?;
            self.in_use.clear();
            self.status.take()
        };
        match &self.observer {
            Some(observer) => observer.around_finish(Location::caller(), &mut wait),
            None => wait(),
        }
    }

    /// Has `observer` watch the channel from now on.
    pub fn set_observer(&mut self, observer: Box<dyn ChannelObserver>) {
        self.observer = Some(observer);
    }

    /// Copies this PE's `source` to the start of the `target` of member `pe`.
    pub fn put<'a, T: Element>(
        &mut self,
        pe: usize,
        target: impl Into<View<'a, T, D>>,
        source: impl Into<View<'a, T, D>>,
    ) -> Result<()> {
        let source = source.into();
        let (source, target) = self.transfer(pe, source, target.into().slice(..source.len())?)?;
        self.launch(Task::Put { pe, source, target }, 0)
    }

    /// Fills this PE's `target` from the start of the `source` of member `pe`.
    pub fn get<'a, T: Element>(
        &mut self,
        pe: usize,
        source: impl Into<View<'a, T, D>>,
        target: impl Into<View<'a, T, D>>,
    ) -> Result<()> {
        let target = target.into();
        let (source, target) = self.transfer(pe, source.into().slice(..target.len())?, target)?;
        self.launch(Task::Get { pe, source, target }, 0)
    }

    /// Copies this PE's `source` to the start of its `target`, with the driver's own copy command.
    pub fn copy<'a, T: Element>(
        &mut self,
        source: impl Into<View<'a, T, D>>,
        target: impl Into<View<'a, T, D>>,
    ) -> Result<()> {
        let (source, target) = (source.into(), target.into());
        let (from, to) = self.transfer(self.pe(), source, target.slice(..source.len())?)?;
        if from.len == 0 {
            return Ok(());
        }
        let (target, source) =
            ((target.region.own(), to.offset), (source.region.own(), from.offset));
        self.note_new_work();
        self.gpu.heap.device.copy(&mut self.runner, target, source, from.len)
    }

    /// Changes the first of `words` on member `pe`. Whoever sees that sees what the queue wrote before.
    pub fn signal<'a>(
        &mut self,
        pe: usize,
        words: impl Into<View<'a, u64, D>>,
        signal: Signal,
    ) -> Result<()> {
        self.check_pe(pe)?;
        let word = self.retain(words.into().slice(..1)?)?;
        self.launch(Task::Signal { pe, word, signal }, 0)
    }

    /// Holds the queue until the first of this PE's `words` compares so with `value`, or the deadline passes.
    pub fn wait_until<'a>(
        &mut self,
        words: impl Into<View<'a, u64, D>>,
        compare: Compare,
        value: u64,
    ) -> Result<()> {
        let word = self.retain(words.into().slice(..1)?)?;
        self.launch(Task::Wait { word, compare, value }, 0)
    }

    fn transfer<'a, T: Element>(
        &mut self,
        pe: usize,
        source: View<'a, T, D>,
        target: View<'a, T, D>,
    ) -> Result<Pair<'a, D>> {
        self.check_pe(pe)?;
        if pe == self.pe() {
            apart(source, target)?;
        }
        Ok((self.retain(source)?, self.retain(target)?))
    }

    pub(crate) fn check_pe(&self, pe: usize) -> Result<()> {
        let size = self.size();
        let outside = || {
            Error::new(
                ErrorKind::OutOfBounds,
                format_args!("PE {pe} is out of bounds for {size} PEs"),
            )
        };
        (pe < size).then_some(()).ok_or_else(outside)
    }

    /// Keeps the region of `view` until the queue has been waited for.
    pub(crate) fn retain<'a, T: Element>(
        &mut self,
        view: View<'a, T, D>,
    ) -> Result<Operand<'a, D::Memory>> {
        self.runner.check_not_forked()?;
        let allocation = &view.region.allocation;
        if !self.gpu.heap.owns(allocation) {
            return Err(foreign_region());
        }
        if let Entry::Vacant(entry) = self.in_use.entry(allocation.offset) {
            if allocation.members != self.pads.members {
                return Err(foreign_region());
            }
            entry.insert(allocation.clone());
        }
        Ok(view.operand())
    }

    pub(crate) fn launch(&mut self, task: Task<'_, D::Memory>, call: u32) -> Result<()> {
        let launch = Launch { task, call, algorithm: self.algorithm };
        self.note_new_work();
        self.gpu.heap.device.launch(&mut self.runner, &launch)
    }

    /// Precedes all work on the queue. If the queue is recording, it keeps the regions in use for as long as the channel lives.
    pub(crate) fn note_new_work(&mut self) {
        self.has_new_work = true;
        self.expect_kernel();
        if D::records(&self.runner) {
            // `append` would rebuild the whole map each time.
            self.for_replay.extend(std::mem::take(&mut self.in_use));
        }
    }

    /// Keeps the proxy awake for a while, since a kernel may be about to be queued.
    pub(crate) fn expect_kernel(&self) {
        if let Some(proxy) = self.proxy().filter(|_| !D::MIRRORS_RING) {
            proxy.report(QueueState::Unknown);
        }
    }
}

/// Blocks until the queue is idle, and keeps the proxy awake until then.
fn wait_for_queue<D: Device>(
    gpu: &Gpu<D>,
    runner: &mut D::Runner,
    proxy: Option<&ProxyLink>,
) -> Result<()> {
    let proxy = proxy.filter(|_| !D::MIRRORS_RING);
    proxy.inspect(|proxy| proxy.report(QueueState::Busy));
    let finished = gpu.heap.device.finish(runner);
    proxy.inspect(|proxy| proxy.report(QueueState::Idle));
    finished
}

fn foreign_region() -> Error {
    Error::new(
        ErrorKind::InvalidArgument,
        "the region was allocated on another team than the channel's",
    )
}

pub(crate) type Pair<'a, D> = (
    Operand<'a, <D as crate::backend::Backend>::Memory>,
    Operand<'a, <D as crate::backend::Backend>::Memory>,
);

/// An error if the two ranges overlap.
pub(crate) fn apart<T: Element, U: Element, D: Device>(
    one: View<'_, T, D>,
    other: View<'_, U, D>,
) -> Result<()> {
    let (one, other) = (one.extent(), other.extent());
    if one.start.max(other.start) < one.end.min(other.end) {
        return Err(Error::new(ErrorKind::InvalidArgument, "a source and a target overlap"));
    }
    Ok(())
}

impl<D: Device> Drop for Channel<D> {
    fn drop(&mut self) {
        if self.runner.check_not_forked().is_err() {
            return;
        }
        // A queue that is recording cannot be waited for, which is no failure of its work.
        let is_news = !self.has_driver_failed && !D::records(&self.runner);
        let failure = wait_for_queue(&self.gpu, &mut self.runner, self.proxy.as_deref()).err();
        if failure.is_some() {
            // Its kernels may still be running, so their memory is neither freed nor given to a later region.
            let mut retired = lock(&self.gpu.heap.retired);
            let regions = self.in_use.values().chain(self.for_replay.values());
            for lease in regions.chain([&self.pads, &self.scratch]) {
                retired.push(lease.range.retire());
            }
            retired.push(Arc::<D::Memory>::clone(&self.memory));
            retired.push(Arc::<Status<D>>::clone(&self.status));
            retired.extend(self.proxy.as_ref().map(|proxy| proxy.owner.clone()));
        }
        let failure = failure.filter(|_| is_news);
        // Once a PE has died, even the quiet in that last `finish` fails, although no work of the program's is lost.
        let concerns_work =
            |error: &Error| self.has_new_work || error.kind() != ErrorKind::PeerFailed;
        if let Some(error) = failure.or(self.status.take().err().filter(concerns_work))
            && let Some(observer) = &self.observer
        {
            observer.unreported(error);
        }
    }
}

impl<D: Device> std::fmt::Debug for Channel<D> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Channel").field("members", &self.pads.members).finish()
    }
}
