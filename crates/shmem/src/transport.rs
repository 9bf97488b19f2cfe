//! The transport itself. Every op takes effect before its call returns.

use crate::arena::Arena;
use crate::control::{Control, FileHeader, PeRecord};
use crate::mapping::Mapping;
use crate::presence::{Presence, is_absent};
use crate::{MemoryBudget, Separation};
use isomem_core::executor::execute;
use isomem_core::process::ForkGeneration;
use isomem_core::{
    Admission, Completion, ContextId, Departures, Error, ErrorKind, Isolation, Membership, Op,
    PeState, QuietScope, Result, Segment, Transport, Window, racy,
};
use rustix::io::Errno;
use rustix::process::{Pid, Signal, kill_process, test_kill_process};
use rustix::time::{ClockId, clock_gettime};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::task::Poll;
use std::time::Duration;

/// The PEs of a machine, taken together, look for dead peers after this many nanoseconds for each of them, since each costs a system call.
const LIVENESS_PERIOD_PER_PE: u64 = 100_000;
const LONGEST_LIVENESS_PERIOD: u64 = 10_000_000;

/// Which machine a PE is on, and its number there.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement {
    pub(crate) machine: u32,
    pub(crate) local_rank: u32,
}

/// One PE's end of the shared-memory transport.
///
/// Dropping it tells the others that the PE has left, or during a panic that it died.
pub struct SharedMemory {
    pe: usize,
    pub(crate) placement: Placement,
    pub(crate) placements: Arc<[Placement]>,
    /// The PEs of this machine, by local rank.
    pub(crate) neighbours: Box<[usize]>,
    /// The globals of each of those, if the job shares them.
    pub(crate) globals: Vec<Mapping>,
    pub(crate) arena: Arc<Arena>,
    budget: Arc<MemoryBudget>,
    /// The PEs in the other processes of this machine that this one can name, in ascending order.
    pub(crate) processes: Vec<(usize, Pid)>,
    pub(crate) separation: Option<Separation>,
    made: ForkGeneration,
    /// Threads of one process live and die together, and need none.
    presence: Option<Presence>,
}

impl SharedMemory {
    pub(crate) fn new(
        pe: usize,
        placements: Arc<[Placement]>,
        arena: Arc<Arena>,
        budget: Arc<MemoryBudget>,
        presence: Option<Presence>,
    ) -> Self {
        let placement = placements[pe];
        let neighbours = (0..placements.len())
            .filter(|&other| placements[other].machine == placement.machine)
            .collect();
        let (globals, made) = (Vec::new(), ForkGeneration::current());
        let memory = Self {
            pe,
            placement,
            placements,
            neighbours,
            globals,
            arena,
            budget,
            processes: Vec::new(),
            separation: None,
            made,
            presence,
        };
        if placement.local_rank == 0 {
            memory.write_header();
        }
        memory
    }

    /// The memory that this PE and the others on its machine may allocate. The transport does not enforce it.
    pub fn budget(&self) -> &Arc<MemoryBudget> {
        &self.budget
    }

    /// The first two PEs that run on one machine and could not share memory. It is the same on every PE.
    pub fn separation(&self) -> Option<&Separation> {
        self.separation.as_ref()
    }

    fn write_header(&self) {
        let header = FileHeader {
            starts: Segment::HEAPS
                .map(|heap| self.arena.layout.range(0, heap).map_or(0, |range| range.start as u64)),
            stride: self.arena.layout.stride() as u64,
            has_locks: self.presence.is_some().into(),
            local_pes: self.neighbours.len() as u64,
        };
        let words: [u64; size_of::<FileHeader>() / 8] = zerocopy::transmute!(header);
        self.control()
            .header
            .iter()
            .zip(words)
            .for_each(|(cell, word)| cell.store(word, Ordering::Release));
    }

    #[inline]
    fn control(&self) -> &Control {
        // SAFETY: the file starts with a `Control`, which is all atomics and valid when zeroed.
        unsafe { &*self.arena.base().cast() }
    }

    #[inline]
    fn local_rank(&self, pe: usize) -> Option<usize> {
        self.placements
            .get(pe)
            .filter(|placement| placement.machine == self.placement.machine)
            .map(|placement| placement.local_rank as usize)
    }

    #[inline]
    fn record_of(&self, pe: usize) -> Option<&PeRecord> {
        self.control().records.get(self.local_rank(pe)?)
    }

    fn own_record(&self) -> &PeRecord {
        &self.control().records[self.placement.local_rank as usize]
    }

    #[inline]
    fn apply(
        &self,
        context: ContextId,
        pe: usize,
        op: &Op<'_>,
        reply: Window<'_>,
    ) -> Result<Admission> {
        let record = self.record_of(pe).ok_or(Error::about(
            pe,
            ErrorKind::Unsupported,
            "shares no memory with this PE",
        ))?;
        execute(op, |segment| self.direct(pe, segment), reply)?;
        if context == ContextId::LIBRARY || matches!(op, Op::PutSignal { .. }) {
            record.doorbell.ring();
        }
        Ok(Admission::Accepted)
    }

    fn set_state(&self, local_rank: usize, state: PeState) {
        let control = self.control();
        if !control.enter(&self.neighbours, local_rank, state) {
            return;
        }
        control.records[..self.neighbours.len()].iter().for_each(|record| record.doorbell.ring());
    }

    /// Tells the PEs of this machine what another transport has found out about `pe`.
    pub fn learn(&self, pe: usize, state: PeState) {
        match self.local_rank(pe) {
            Some(local_rank) => self.set_state(local_rank, state),
            None => self.control().alarm.raise(pe, state),
        }
    }

    /// The PEs that share this memory, in ascending order.
    pub fn neighbours(&self) -> &[usize] {
        &self.neighbours
    }

    /// Lets a neighbour that [isolates](Membership::isolate) this PE kill its process.
    pub fn allow_kill(&self) {
        self.own_record().may_be_killed.store(true, Ordering::Relaxed);
    }

    fn process_of(&self, pe: usize) -> Option<Pid> {
        let index = self.processes.binary_search_by_key(&pe, |&(pe, _)| pe).ok()?;
        Some(self.processes[index].1)
    }

    fn check_liveness(&self) {
        if self.presence.is_none() || self.neighbours.len() == 1 {
            return;
        }
        let now = clock_gettime(ClockId::Monotonic);
        let period =
            LONGEST_LIVENESS_PERIOD.min(LIVENESS_PERIOD_PER_PE * self.neighbours.len() as u64);
        let tick = (now.tv_sec * 1_000_000_000 + now.tv_nsec) as u64 / period;
        let Control { last_liveness_check, records, .. } = self.control();
        if last_liveness_check.load(Ordering::Relaxed) == tick
            || last_liveness_check.swap(tick, Ordering::Relaxed) == tick
        {
            return;
        }
        let Some(file) = self.arena.file() else { return };
        for (number, record) in records[..self.neighbours.len()].iter().enumerate() {
            if record.state.get().is_present() && is_absent(file, number) {
                self.set_state(number, PeState::Dead);
            }
        }
    }
}

impl Drop for SharedMemory {
    fn drop(&mut self) {
        self.announce(if std::thread::panicking() { PeState::Dead } else { PeState::Left });
        if !self.made.is_inherited() {
            self.own_record().has_ended.store(true, Ordering::Release);
        }
    }
}

// SAFETY: every op is applied by the executor before its call returns, so nothing is ever in flight.
// The windows lie in the arena, which lives as long as `self` and never moves.
unsafe impl Transport for SharedMemory {
    fn pe(&self) -> usize {
        self.pe
    }

    fn size(&self) -> usize {
        self.placements.len()
    }

    fn machine(&self, pe: usize) -> usize {
        self.placements[pe].machine as usize
    }

    fn inject_limit(&self) -> usize {
        usize::MAX
    }

    #[inline]
    fn inject(&self, context: ContextId, pe: usize, op: &Op<'_>) -> Result<Admission> {
        self.apply(context, pe, op, Window::EMPTY)
    }

    unsafe fn start(
        &self,
        context: ContextId,
        pe: usize,
        op: &Op<'_>,
        reply: Window<'_>,
        completion: &Completion,
    ) -> Result<Admission> {
        let admission = self.apply(context, pe, op, reply)?;
        // SAFETY: the caller counted this op.
        unsafe { Completion::finish(completion, 1, Ok(())) };
        Ok(admission)
    }

    fn fence(&self, _: ContextId) {
        racy::release_fence();
    }

    fn flush(&self, _: QuietScope) -> u64 {
        racy::full_fence();
        0
    }

    fn poll_quiet(&self, _: QuietScope, _: u64) -> Poll<Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn progress(&self) -> bool {
        self.check_liveness();
        false
    }

    fn prepare_park(&self) -> u32 {
        self.own_record().doorbell.arm()
    }

    fn park(&self, ticket: u32, timeout: Duration) {
        self.own_record().doorbell.sleep(ticket, timeout);
        self.check_liveness();
    }

    #[inline]
    fn wake(&self, pe: usize) {
        if let Some(record) = self.record_of(pe) {
            record.doorbell.ring();
        }
    }

    #[inline]
    fn local(&self, segment: Segment) -> Option<Window<'_>> {
        self.direct(self.pe, segment)
    }

    #[inline]
    fn direct(&self, pe: usize, segment: Segment) -> Option<Window<'_>> {
        let local_rank = self.local_rank(pe)?;
        if segment == Segment::GLOBALS {
            return self.globals.get(local_rank).map(Mapping::window);
        }
        self.arena.segment(local_rank, segment)
    }

    fn grow(&self, segment: Segment, len: u64) -> Result<()> {
        if self.local(segment).is_none_or(|reserved| len > reserved.len() as u64) {
            return Err(Error::new(ErrorKind::OutOfMemory, "the segment's reservation is used up"));
        }
        let own = self.placement.local_rank as usize;
        let mut owners =
            if segment == Segment::OWN { own..own + 1 } else { 0..self.arena.local_pes };
        owners.try_for_each(|owner| self.arena.open(owner, segment, len as usize))
    }

    fn clear(&self, segment: Segment, range: Range<u64>) -> Result<()> {
        let heap = self.local(segment).filter(|_| segment != Segment::GLOBALS);
        let reserved = heap.unwrap_or(Window::EMPTY);
        let part = reserved.part(range.start, range.end.saturating_sub(range.start))?;
        self.made.check().map(|()| self.arena.clear(part))
    }
}

impl Membership for SharedMemory {
    fn announce(&self, state: PeState) {
        if !self.made.is_inherited() {
            self.set_state(self.placement.local_rank as usize, state);
        }
    }

    #[inline]
    fn state(&self, pe: usize) -> PeState {
        self.record_of(pe).map_or(PeState::Running, |record| record.state.get())
    }

    #[inline]
    fn alarm(&self) -> Option<(usize, PeState)> {
        self.control().alarm.get()
    }

    #[inline]
    fn departures(&self) -> Departures {
        self.control().alarm.departures()
    }

    fn clear_alarm(&self) {
        self.control().alarm.clear();
    }

    /// A store has no check, so only the end of a neighbour's mapping isolates it.
    fn isolate(&self, pe: usize, may_kill: bool) -> Isolation {
        let process = self.process_of(pe);
        let Some(local_rank) = self.local_rank(pe) else {
            let has_exited = process.is_some_and(|it| test_kill_process(it) == Err(Errno::SRCH));
            return if has_exited { Isolation::Ended } else { Isolation::Excluded };
        };
        let record = &self.control().records[local_rank];
        if record.has_ended.load(Ordering::Acquire) {
            return Isolation::Ended;
        }
        let Some(file) = self.presence.as_ref().and(self.arena.file()) else {
            return Isolation::Impossible;
        };
        if is_absent(file, local_rank) {
            record.has_ended.store(true, Ordering::Release);
            return Isolation::Ended;
        }
        let may_kill = may_kill && !record.state.get().is_present();
        if let Some(process) =
            process.filter(|_| may_kill && record.may_be_killed.load(Ordering::Relaxed))
        {
            // It has just held its lock, so the id is still its own. If the kernel refuses, the caller's patience ends the wait.
            let _ = kill_process(process, Signal::KILL);
        }
        Isolation::Pending
    }
}
