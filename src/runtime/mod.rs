//! What all of one PE's teams, regions and handles share: its transport and how it waits.

mod background;
mod registry;
mod task;
mod wait;

pub(crate) use registry::RuntimeId;
pub(crate) use task::{Kind, Operation, Task};
pub(crate) use wait::{Sleep, Wait};

use crate::cold::out_of_line;
use crate::memory::Heaps;
use crate::observe::Observer;
use crate::stall::{Call, Crew, Patience, Site, Slate, Subject, Watchman};
use crate::{Result, SharedTransport};
use background::Background;
use isomem_core::collective::{Tuning, Vectors};
use isomem_core::{
    Admission, Completion, ContextId, Location, Op, QuietScope, Segment, Update, Window, racy,
};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError, TryLockError};
use std::task::Poll;
use std::time::Duration;

/// Every op of the user's.
pub(crate) const EVERYTHING: QuietScope = QuietScope { context: None, pe: None };

/// The messages of collectives.
pub(crate) const LIBRARY: QuietScope = QuietScope { context: Some(ContextId::LIBRARY), pe: None };

pub(crate) struct Runtime {
    pub(crate) id: RuntimeId,
    pub(crate) transport: SharedTransport,
    pub(crate) tuning: Tuning,
    pub(crate) vectors: Vectors,
    pub(crate) heaps: Heaps,
    pub(crate) contexts: crate::context::ContextIds,
    /// Whether the machine has more PEs than CPUs, so that spinning only keeps the awaited one out.
    pub(crate) crowded: bool,
    /// Set in a job of threads.
    pub(crate) crew: OnceLock<Crew>,
    pub(crate) slate: Slate,
    pub(crate) watchman: Watchman,
    pub(crate) observer: Observer,
    /// Zero while a quiet is only a fence. Counts the network, a GPU, each detached op and an unreported error.
    quiet_duties: AtomicUsize,
    background: Background,
    /// Where `transport` leaves the ops on device memory.
    #[cfg(feature = "gpu")]
    pub(crate) desk: std::sync::Arc<isomem_gpu::transport::Desk>,
}

/// How often a wait looks at a word before it does anything else.
const SPINS: u32 = 200;
/// The same where each look polls the network. Either takes about 10 µs.
const POLLS: u32 = 16;

/// What a runtime is made from, besides its transport.
pub(crate) struct Temper {
    pub(crate) tuning: Tuning,
    pub(crate) vectors: Vectors,
    pub(crate) crowded: bool,
    pub(crate) patience: Patience,
    /// The same on all PEs of the job, and on no other.
    pub(crate) job: u64,
    pub(crate) shows_sites: bool,
    #[cfg(feature = "gpu")]
    pub(crate) desk: std::sync::Arc<isomem_gpu::transport::Desk>,
}

impl Runtime {
    pub(crate) fn new(
        transport: SharedTransport,
        temper: Temper,
        observer: Observer,
    ) -> Result<Self> {
        let Temper { mut tuning, vectors, crowded, .. } = temper;
        let all_direct =
            (0..transport.size()).all(|pe| transport.direct(pe, Segment::WORLD).is_some());
        // What is to be counted must pass through the transport, and what is to be timed through `block`.
        let is_counted = observer.counts().is_some();
        tuning.straight &= !is_counted;
        (tuning.spins, tuning.polls) = match all_direct {
            _ if crowded || is_counted => (0, 0),
            true => (SPINS, 0),
            false => (0, POLLS),
        };
        let heaps = Heaps::new(transport.clone());
        Ok(Self {
            id: RuntimeId::new(),
            slate: Slate::new(&transport, &heaps, temper.job, temper.shows_sites)?,
            watchman: Watchman::new(temper.patience),
            observer,
            heaps,
            transport,
            tuning,
            vectors,
            contexts: Default::default(),
            crowded,
            crew: OnceLock::new(),
            quiet_duties: AtomicUsize::new(usize::from(!all_direct)),
            background: Background::default(),
            #[cfg(feature = "gpu")]
            desk: temper.desk,
        })
    }

    /// From now on, some ops outlast their call.
    #[cfg(feature = "gpu")]
    pub(crate) fn expect_device_ops(&self) {
        self.watchman.expect_devices();
        self.quiet_duties.fetch_add(1, Ordering::AcqRel);
    }

    /// Starts an op that has no reply and is at most the inject limit long.
    #[inline]
    pub(crate) fn inject(&self, context: ContextId, pe: usize, op: &Op<'_>) -> Result<()> {
        self.offer(context, pe, move || self.transport.inject(context, pe, op))
    }

    /// Tries the transport's shortcut for an atomic that has no reply.
    #[inline(always)]
    pub(crate) fn try_update(
        &self,
        context: ContextId,
        pe: usize,
        at: Location,
        Update { ty, op, operand, expected }: Update,
    ) -> bool {
        expected == 0 && self.transport.try_update((context, ty, op), pe, at, operand)
    }

    /// Starts an op on borrowed buffers. If it cannot start, `completion` is as it was.
    ///
    /// # Safety
    /// The op's data, `reply` and `completion` stay valid until `completion` is ready.
    #[inline]
    pub(crate) unsafe fn start(
        &self,
        context: ContextId,
        pe: usize,
        op: &Op<'_>,
        reply: Window<'_>,
        completion: &Completion,
    ) -> Result<()> {
        completion.begin();
        // SAFETY: the op is counted, and the caller keeps everything valid.
        let started = self.offer(context, pe, || unsafe {
            self.transport.start(context, pe, op, reply, completion)
        });
        // SAFETY: the transport did not take the op that was counted above.
        started.inspect_err(|_| unsafe { Completion::finish(completion, 1, Ok(())) })
    }

    #[inline(always)]
    fn offer(
        &self,
        context: ContextId,
        pe: usize,
        attempt: impl Fn() -> isomem_core::Result<Admission>,
    ) -> Result<()> {
        if let Ok(Admission::Accepted) = attempt() {
            Ok(())
        } else {
            self.offer_again(context, pe, attempt)
        }
    }

    #[cold]
    #[inline(never)]
    fn offer_again(
        &self,
        context: ContextId,
        pe: usize,
        attempt: impl Fn() -> isomem_core::Result<Admission>,
    ) -> Result<()> {
        let subject = || Subject::ops(Call::named("the queue"), Some(pe));
        self.block(
            Wait::on(&subject).within(self.contexts.timeout(context)),
            &mut || match attempt()? {
                Admission::Accepted => Poll::Ready(Ok(())),
                Admission::Busy => self
                    .transport
                    .gone(pe)
                    .map_or(Poll::Pending, |error| Poll::Ready(Err(error.into()))),
            },
        )
    }

    #[inline]
    pub(crate) fn fence(&self, context: ContextId) {
        if self.quiet_is_a_fence() { racy::release_fence() } else { self.transport.fence(context) }
    }

    #[inline]
    pub(crate) fn quiet_is_a_fence(&self) -> bool {
        self.quiet_duties.load(Ordering::Acquire) == 0
    }

    /// Completes the ops in `scope`, detached ones included.
    #[inline]
    #[track_caller]
    pub(crate) fn quiet(&self, scope: QuietScope) -> Result<()> {
        self.quiet_within(scope, &None)
    }

    /// The timeout is a reference so that the direct path does not load it.
    #[inline]
    #[track_caller]
    pub(crate) fn quiet_within(&self, scope: QuietScope, timeout: &Option<Duration>) -> Result<()> {
        if !self.quiet_is_a_fence() {
            let (QuietScope { context, pe }, site) = (scope, Site::here());
            out_of_line(move || self.quiet_slowly(QuietScope { context, pe }, *timeout, site))?;
        }
        racy::full_fence();
        Ok(())
    }

    #[cold]
    fn quiet_slowly(&self, scope: QuietScope, timeout: Option<Duration>, site: Site) -> Result<()> {
        let subject = || Subject::ops(Call { name: "quiet", site }, scope.pe);
        let wait = Wait::on(&subject).within(timeout);
        let mut drained = self.drain(scope);
        self.block(wait, &mut || drained().map_err(Into::into))
            .and_then(|()| self.settle_detached((scope == EVERYTHING).then_some(wait)))
            .map_err(|error| error.during("quiet"))
    }

    /// Waits until the peers have the messages of this PE's collectives, or for `timeout`.
    pub(crate) fn drain_messages(&self, timeout: Option<Duration>) {
        let mut drained = self.drain(LIBRARY);
        // A message that fails was for a peer that has gone, which the others learn by themselves.
        let _ = self.block(Wait::of_library(timeout), &mut || drained().map(Ok));
    }

    /// Returns a poll that is ready once the transport has completed what `scope` holds now.
    pub(crate) fn drain(&self, scope: QuietScope) -> impl FnMut() -> Poll<isomem_core::Result<()>> {
        let mark = self.transport.flush(scope);
        move || self.transport.poll_quiet(scope, mark)
    }
}

/// No lock of ours guards anything that a panic could leave half done.
pub(crate) fn lock<T: ?Sized>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn try_lock<T>(mutex: &Mutex<T>) -> Option<MutexGuard<'_, T>> {
    match mutex.try_lock() {
        Ok(guard) => Some(guard),
        Err(TryLockError::Poisoned(poisoned)) => Some(poisoned.into_inner()),
        Err(TryLockError::WouldBlock) => None,
    }
}
