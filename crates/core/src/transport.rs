//! The seam between isomem and whatever carries ops between PEs.

use crate::{
    AtomicOp, AtomicType, Bytes, Completion, Location, Membership, Op, OpGroup, Result, Segment,
    Window,
};
use core::ops::Range;
use core::task::Poll;
use core::time::Duration;

/// A stream of ops with its own ordering and completion. Ids are small, and are reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ContextId(pub u32);

impl ContextId {
    /// The library's own messages. An op on this context [wakes](Transport::wake) its target on arrival, as does any put with a signal.
    pub const LIBRARY: Self = Self(0);
    /// Ops for which the user named no context.
    pub const DEFAULT: Self = Self(1);
}

/// The ops that a quiet covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct QuietScope {
    /// One context, or every context but [`ContextId::LIBRARY`].
    pub context: Option<ContextId>,
    /// One target, or all.
    pub pe: Option<usize>,
}

/// Whether a transport took an op.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Admission {
    /// The op is under way.
    Accepted,
    /// The queues are full, and nothing was done. Make progress and offer the op again.
    Busy,
}

/// Carries ops between the PEs of a job. PEs are numbered in the world throughout.
///
/// Ops are unordered unless a fence or a quiet stands between them. An accepted op takes effect even
/// if neither side calls the transport again. No method blocks, except `park`, `grow` and where it
/// says so.
///
/// # Safety
/// An implementation changes segments only as ops ask, and keeps every promise made below: callers
/// free buffers and hand out exclusive references on the strength of them.
pub unsafe trait Transport: Membership {
    /// This PE's number.
    fn pe(&self) -> usize;

    /// The number of PEs.
    fn size(&self) -> usize;

    /// A number that is equal for the PEs of one machine.
    fn machine(&self, pe: usize) -> usize;

    // Ops.

    /// The most data that [`inject`](Self::inject) takes: the same on every PE, and at least 512.
    fn inject_limit(&self) -> usize;

    /// Starts an op that has no reply, copying its data. A later failure surfaces at the next quiet.
    fn inject(&self, context: ContextId, pe: usize, op: &Op<'_>) -> Result<Admission>;

    /// A shortcut for [`inject`](Self::inject)ing an atomic with one operand. It may do nothing, and return false.
    ///
    /// Its arguments fit the registers. Stores queue up behind an atomic that misses the cache, so a loop of
    /// local and remote atomics overlaps its cache misses only if each remote atomic makes few stores.
    fn try_update(
        &self,
        _how: (ContextId, AtomicType, AtomicOp),
        _pe: usize,
        _at: Location,
        _operand: u64,
    ) -> bool {
        false
    }

    /// A shortcut for [`inject`](Self::inject)ing the ops of a group. It takes the first few, or none, and returns how many.
    fn inject_some(&self, _context: ContextId, _group: OpGroup<'_>) -> usize {
        0
    }

    /// Starts an op of any length on borrowed buffers.
    ///
    /// If it is accepted, the transport [finishes](Completion::finish) it once, when the data may be
    /// reused and the reply is there. That may be before the target has a put. It also does so, with an
    /// error and in bounded time, when the target has gone. It never touches the buffers afterwards.
    ///
    /// # Safety
    /// The op is counted in `completion`. The completion, the data and `reply` stay valid until the op is finished.
    unsafe fn start(
        &self,
        context: ContextId,
        pe: usize,
        op: &Op<'_>,
        reply: Window<'_>,
        completion: &Completion,
    ) -> Result<Admission>;

    /// Like a put by [`inject`](Self::inject), of any length, but it reads `data` in place. It has done so by the
    /// next quiet, or once it accepts an op of the context for `pe` that follows a fence.
    ///
    /// It does nothing, and gives `None`, if `data` is outside this PE's segments or a copy would serve as well.
    fn put_in_place(
        &self,
        _context: ContextId,
        _pe: usize,
        _to: Location,
        _data: Bytes<'_>,
    ) -> Result<Option<Admission>> {
        Ok(None)
    }

    /// At each target, the context's earlier ops take effect before its later ones.
    fn fence(&self, context: ContextId);

    /// Whether a fence would now wait for [offloaded](Self::offload_atomics) atomics, for a caller that must not block.
    fn fence_would_wait(&self, _context: ContextId) -> bool {
        false
    }

    /// Sends the ops accepted so far in `scope` without waiting for a batch to fill. It returns a mark below 2^50, by which
    /// [`poll_quiet`](Self::poll_quiet) knows those ops.
    fn flush(&self, scope: QuietScope) -> u64;

    /// Ready once the ops of the flush that returned `mark` have taken effect or failed, and are finished. Each failure
    /// of an op that no completion reported is returned once.
    fn poll_quiet(&self, scope: QuietScope, mark: u64) -> Poll<Result<()>>;

    // Waiting.

    /// Sends what is queued and serves what has arrived. Returns whether there was any work.
    fn progress(&self) -> bool;

    /// Announces a [`park`](Self::park). The caller then looks once more for what it waits for.
    fn prepare_park(&self) -> u32;

    /// Sleeps until this PE is woken after `ticket` was taken, an op or quiet finishes, or `timeout`
    /// passes. It may return early, and may miss a wake that races with the announcement.
    fn park(&self, ticket: u32, timeout: Duration);

    /// Wakes the parked threads of `pe`, which is this PE or one whose memory is [`direct`](Self::direct).
    fn wake(&self, pe: usize);

    // Memory.

    /// All that is reserved for one of this PE's own segments, if the host can address it.
    /// Every PE's reservation of a segment has the same length. A heap starts at a multiple of 2 MiB.
    fn local(&self, segment: Segment) -> Option<Window<'_>>;

    /// The segment of `pe`, if loads, stores and CPU atomics may stand in for ops. The answer never
    /// changes, and two PEs that each reach a third also reach each other.
    fn direct(&self, pe: usize, segment: Segment) -> Option<Window<'_>>;

    /// Makes the first `len` bytes of this PE's segment reachable for peers.
    fn grow(&self, segment: Segment, len: u64) -> Result<()>;

    /// Zeroes a range of this PE's segment, and gives its memory back where it can.
    fn clear(&self, segment: Segment, range: Range<u64>) -> Result<()>;

    /// Gives the atomics on a range of a segment to the NIC, or with `on` false takes the same range
    /// back. Every PE does so while none of them uses the range. In between, atomics and signals
    /// there must be ops, even where the memory is [`direct`](Self::direct), and a fence may wait
    /// for them. Returns false if the job has no network, so that they stay with the CPU.
    fn offload_atomics(&self, _segment: Segment, _range: Range<u64>, _on: bool) -> Result<bool> {
        Ok(false)
    }
}
