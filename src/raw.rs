//! Ops on whole segments, for bindings to languages that have raw pointers. The C and Python interfaces are built on it.
//!
//! This module may change in any release. Its ops can reach any allocation, so they could break the exclusive access
//! that a [`Local`](crate::Local) promises.

use crate::error::{Error, Result};
use crate::job::Setup;
use crate::memory::buffer::BorrowedTarget;
use crate::memory::buffer::sealed::{Readable, Writable};
use crate::memory::{Operand, Region, Shared, View};
use crate::runtime::{
    self, Awaited, Call, Runtime, Site, Sleep, Submission, Wait, WaitTarget, location_name,
};
use crate::team::{Context, Team, World};
use isomem_core::executor::execute;
use isomem_core::{Completion, ContextId, Element, PeState, QuietScope};
use std::marker::PhantomData;
use std::sync::Arc;
use std::task::Poll;

pub use crate::runtime::{exit_once, interrupt_waits_if};
pub use isomem_core::{AtomicOp, Bytes, Location, Op, Segment, Update, Window};
pub use isomem_shmem::{Image, globals};

/// A setup whose job has [`Segment::GLOBALS`], if all its PEs run one build of one executable.
///
/// # Safety
/// As for [`globals::make_shareable`], during init. A forked child makes no op on the job.
pub unsafe fn with_globals() -> Setup {
    let mut setup = Setup::new();
    setup.0.for_c = true;
    setup
}

/// A setup that takes its settings from the environment even for [`Setup::connect`].
pub fn with_environment() -> Setup {
    Setup(Setup::new().with_environment())
}

/// A collective that does nothing but fail with a mismatch, which shows `name`, unless every member makes it.
pub fn agree_on_call(team: &Team, name: &'static str) -> Result<()> {
    team.agree_on_call(name)
}

/// The `len` elements at `offset` of [`Segment::DEVICE`], on the members of `team`.
///
/// # Safety
/// A GPU is open. The host cannot address the elements, so the result and its views are never a buffer, and it is never
/// unshared or freed.
pub unsafe fn device_region<T: Element>(team: &Team, offset: u64, len: usize) -> Shared<T> {
    // SAFETY: the caller's promise.
    unsafe { Shared::on_device(&team.inner, offset, len) }
}

/// Whether this process is on its way out in a global exit.
pub fn is_exiting() -> bool {
    crate::job::has_ended()
}

/// Whether the caller is an exit handler that runs after an error, or after this PE has left its job.
pub fn is_in_late_exit_handler() -> bool {
    runtime::is_in_exit() || is_exiting()
}

/// Whether another thread is in `exit`, and is taking this PE out of its job.
pub fn is_exiting_elsewhere() -> bool {
    runtime::is_exiting_elsewhere()
}

/// Whether the caller is a signal handler that has interrupted a call on `world`, which a collective would wait for.
pub fn is_interrupted(world: &World) -> bool {
    world.is_interrupted()
}

/// A context, with the state of its non-blocking ops, which use the caller's buffers until its next quiet.
#[derive(Default)]
pub struct RawContext {
    /// `None` is the default context.
    context: Option<Context>,
    /// Counts the non-blocking ops that still use a buffer of the caller's.
    completion: Completion,
}

impl RawContext {
    /// A new context. `default` gives the default context.
    pub fn new(world: &World) -> Self {
        Self { context: Some(world.context()), completion: Completion::default() }
    }

    #[inline]
    fn id(&self) -> ContextId {
        self.context.as_ref().map_or(ContextId::DEFAULT, |context| context.id)
    }

    /// Fails if the non-blocking ops have all finished, and one of them failed. It reports that once.
    #[inline]
    pub fn check(&self) -> Result<()> {
        if let Poll::Ready(Err(error)) = self.completion.take() {
            Err(error.into())
        } else {
            Ok(())
        }
    }
}

/// Makes ops on the world's heap and on the globals. PEs are numbered in the world.
pub struct Memory {
    runtime: Arc<Runtime>,
    heap: (Arc<Region>, usize),
    globals: Option<(Arc<Region>, usize)>,
}

impl Memory {
    /// Peers may reach the globals once every PE has called this.
    ///
    /// # Safety
    /// No allocation of `world` ever becomes a `Local`, and no op reaches beyond the highest allocation made so far.
    pub unsafe fn new(world: &World) -> Result<Self> {
        let (runtime, whole) = (world.runtime(), |s| Region::whole_segment(&world.inner, s));
        let globals = runtime.transport.local(Segment::GLOBALS).map(|_| whole(Segment::GLOBALS));
        if let Some((_, len)) = globals {
            runtime.transport.grow(Segment::GLOBALS, len as u64)?;
        }
        Ok(Self { runtime: runtime.clone(), heap: whole(Segment::WORLD), globals })
    }

    /// All of [`Segment::WORLD`] or [`Segment::GLOBALS`].
    #[inline]
    pub fn segment(&self, segment: Segment) -> Option<View<'_, u8>> {
        let (region, len) =
            if segment == Segment::WORLD { &self.heap } else { self.globals.as_ref()? };
        // SAFETY: that is the segment's reservation, which holds no `Local`.
        Some(unsafe { View::new(region, &region.bases, 0, *len) })
    }

    /// Whether the job counts its ops, so that inline code must not bypass the library.
    pub fn is_counted(&self) -> bool {
        self.runtime.config.counts_ops
    }

    /// Whether ops take effect within their calls, on every PE.
    pub fn is_all_direct(&self) -> bool {
        self.runtime.quiet_is_a_fence()
    }

    /// Applies `op` with loads and stores, or gives `None` if they do not reach `pe`.
    #[inline(always)]
    fn try_direct(&self, pe: usize, op: &Op<'_>, reply: Window<'_>) -> Option<Result<()>> {
        self.segment(Segment::WORLD)?.direct(pe)?;
        let window = |segment| {
            let all = self.segment(segment)?;
            // SAFETY: the segment is mapped there, and accessed only through `racy`.
            Some(unsafe { Window::from_raw(all.direct_ptr(pe)?, all.len()) })
        };
        let outcome = execute(op, window, reply).map_err(Into::into);
        if let Op::PutSignal { .. } = op {
            self.wake(pe);
        }
        Some(outcome)
    }

    /// Starts `op`, and blocks until its data may be reused and its reply is there.
    #[inline(always)]
    pub fn run(
        &self,
        context: &RawContext,
        pe: usize,
        op: &Op<'_>,
        reply: Window<'_>,
    ) -> Result<()> {
        match self.try_direct(pe, op, reply) {
            Some(outcome) => {
                if let Op::Get { from: at, .. } | Op::Atomic { at, fetch: true, .. } = op
                    && !self.is_read_direct(pe)
                {
                    self.runtime.note_own_read(at.offset as usize);
                }
                outcome
            }
            None => {
                let (id, completion) = (context.id(), Completion::default());
                // SAFETY: if the op is started, the wait below returns only once the completion is ready.
                match unsafe { self.runtime.submit(id, pe, op, reply, &completion) }? {
                    Submission::Injected => Ok(()),
                    Submission::Started => {
                        let scope = QuietScope { context: Some(id), pe: Some(pe) };
                        self.runtime.await_completion(&completion, scope, Site::default())
                    }
                }
            }
        }
    }

    /// A faster way to [`run`](Self::run) an atomic that has no reply. It may do nothing, and return false.
    #[inline(always)]
    pub fn try_update(
        &self,
        context: &RawContext,
        pe: usize,
        at: Location,
        update: Update,
    ) -> bool {
        self.runtime.try_update(context.id(), pe, at, update)
    }

    /// Starts `op`, and does not wait for it to finish with its buffers.
    ///
    /// # Safety
    /// Its data, `reply` and `context` stay valid until the context's next quiet has returned.
    #[inline(always)]
    pub unsafe fn start(
        &self,
        context: &RawContext,
        pe: usize,
        op: &Op<'_>,
        reply: Window<'_>,
    ) -> Result<()> {
        match self.try_direct(pe, op, reply) {
            Some(outcome) => outcome,
            None => {
                // SAFETY: the caller's promise. A quiet returns only once its ops are finished.
                unsafe { self.runtime.submit(context.id(), pe, op, reply, &context.completion) }
                    .map(drop)
            }
        }
    }

    /// Blocks until `is_granted` says that this PE has `lock`, which only `pe` can hand over.
    ///
    /// It fails once `pe` is leaving or any PE has failed.
    pub fn wait_for_lock(
        &self,
        lock: Location,
        pe: usize,
        is_granted: impl Fn() -> Result<bool>,
    ) -> Result<()> {
        let runtime = &self.runtime;
        let target = || {
            let detail = format!("for the lock at {}", location_name(lock));
            WaitTarget { call: Call::named("wait"), awaited: Awaited::Other(detail, Some(pe)) }
        };
        runtime.block(Wait::on(&target).sleeping(Sleep::Briefly), &mut || {
            // Read first: a PE may do its part and then leave.
            let state = runtime.transport.state(pe);
            match runtime.any_failure().or((state != PeState::Running).then(|| state.error(pe))) {
                _ if is_granted()? => Poll::Ready(Ok(())),
                Some(error) => Poll::Ready(Err(error.into())),
                None => Poll::Pending,
            }
        })
    }

    /// Is called when a `shmem_test` or a `shmem_test_lock` finds nothing. Where PEs share CPUs, a loop of such calls
    /// would keep the awaited PE from running.
    #[inline]
    pub fn pause_if_oversubscribed(&self) {
        self.runtime.pause_if_oversubscribed();
    }

    /// Wakes the sleeping waits of `pe`, whose memory has been signalled with a store. It does nothing for a PE on another machine,
    /// which the op's arrival wakes.
    #[inline]
    pub fn wake(&self, pe: usize) {
        self.runtime.transport.wake(pe);
    }

    /// Whether a get or fetch that waits for its value from `pe` may be a bare instruction. It must go through
    /// [`run`](Self::run) if the PE reads its own memory in a job with a network.
    pub fn is_read_direct(&self, pe: usize) -> bool {
        self.heap.0.bases.for_reads().get(pe).is_some_and(|base| !base.is_null())
    }

    /// See [`Context::fence`].
    #[inline]
    pub fn fence(&self, context: &RawContext) {
        self.runtime.fence(context.id());
    }

    /// Completes the context's ops at one PE, or at all.
    #[inline]
    pub fn quiet(&self, context: &RawContext, pe: Option<usize>) -> Result<()> {
        match self.runtime.quiet(QuietScope { context: Some(context.id()), pe }) {
            Ok(()) if self.is_all_direct() => Ok(()),
            Ok(()) => context.check(),
            Err(error) => Err(self.release_buffers(context, error)),
        }
    }

    /// A quiet may fail early, as by `ISOMEM_TIMEOUT`, but its caller will reuse the buffers in any case.
    #[cold]
    fn release_buffers(&self, context: &RawContext, error: Error) -> Error {
        let scope = QuietScope { context: Some(context.id()), pe: None };
        let _ = self.runtime.await_completion(&context.completion, scope, Site::default());
        let _ = context.check();
        error
    }
}

/// A collective's buffer that is symmetric or not. One type for both keeps the collectives' code small.
#[derive(Clone, Copy)]
pub struct Buffer<'a, T>(Operand<'a, Window<'a>>, PhantomData<T>);

impl<'a, T> Buffer<'a, T> {
    /// This PE's part of `bytes`.
    #[inline]
    pub fn symmetric(bytes: View<'a, u8>) -> Self {
        Self(bytes.operand(), PhantomData)
    }

    /// Memory that peers do not reach.
    #[inline]
    pub fn private(memory: Window<'a>) -> Self {
        Self(Operand { memory, home: None }, PhantomData)
    }

    /// The memory.
    #[inline]
    pub fn window(self) -> Window<'a> {
        self.0.memory
    }
}

impl<T: Element> Readable for Buffer<'_, T> {
    type Item = T;
    #[inline]
    fn read(&self) -> Operand<'_, Bytes<'_>> {
        self.0.readable()
    }
}

impl<T: Element> Writable for Buffer<'_, T> {
    #[inline]
    fn write(&mut self) -> Operand<'_, Window<'_>> {
        self.0
    }
}

impl<T: Element> BorrowedTarget for Buffer<'_, T> {}

/// Bytes that belong to an object of another language, for a handle, which keeps that object until it has done with them.
pub struct Owned<O> {
    memory: Window<'static>,
    _owner: O,
}

// SAFETY: any thread may reach the bytes, as `new` requires.
unsafe impl<O: Send> Send for Owned<O> {}

impl<O> Owned<O> {
    /// # Safety
    /// `memory` stays valid, on any thread, for as long as `owner` lives.
    pub unsafe fn new(memory: Window<'static>, owner: O) -> Self {
        Self { memory, _owner: owner }
    }
}

impl<O> Readable for Owned<O> {
    type Item = u8;
    fn read(&self) -> Operand<'_, Bytes<'_>> {
        Operand { memory: self.memory.bytes(), home: None }
    }
}

impl<O> Writable for Owned<O> {
    fn write(&mut self) -> Operand<'_, Window<'_>> {
        Operand { memory: self.memory, home: None }
    }
}

/// Whether the allocations of `team` lie in [`Segment::WORLD`]: it is the world, or has been shrunk from it.
pub fn allocates_in_world_segment(team: &crate::team::Team) -> bool {
    team.inner.segment == Segment::WORLD
}
