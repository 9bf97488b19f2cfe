//! Ops on whole segments, for the C interface. Nothing here is stable, and no [`Local`](crate::Local) is safe from it.

use crate::buffer::Operand;
use crate::buffer::sealed::{Readable, Writable};
use crate::memory::Region;
use crate::runtime::{Runtime, Sleep, Wait};
use crate::stall::{Awaited, Call, Subject, place_name};
use crate::{Context, Element, Result, Setup, View, World};
use isomem_core::executor::execute;
use isomem_core::{Completion, ContextId, PeState, QuietScope};
use std::marker::PhantomData;
use std::sync::Arc;
use std::task::{Poll, ready};

pub use crate::job::exit_once;
pub use isomem_core::{AtomicOp, Bytes, Location, Op, Segment, Update, Window};
pub use isomem_shmem::{Image, globals};

/// A setup whose job has [`Segment::GLOBALS`], if all its PEs run one executable.
///
/// # Safety
/// As for [`globals::make_shareable`], during init.
pub unsafe fn with_globals() -> Setup {
    let mut setup = Setup::new();
    setup.for_c = true;
    setup
}

/// Whether this process is on its way out in a global exit.
pub fn is_exiting() -> bool {
    crate::job::has_ended()
}

/// Whether the caller is an exit handler that runs after an error, or after this PE has left its job.
pub fn is_too_late() -> bool {
    is_exiting() || crate::job::is_in_exit()
}

/// A context, with the buffers that have been lent to it until its next quiet.
#[derive(Default)]
pub struct Stream {
    /// `None` is the default context.
    context: Option<Context>,
    lent: Completion,
}

impl Stream {
    /// A stream of its own.
    pub fn new(world: &World) -> Self {
        Self { context: Some(world.context()), lent: Completion::default() }
    }

    #[inline]
    fn id(&self) -> ContextId {
        self.context.as_ref().map_or(ContextId::DEFAULT, |context| context.id)
    }

    /// The error of an op that had a buffer on loan.
    #[inline]
    pub fn check(&self) -> Result<()> {
        if let Poll::Ready(Err(error)) = self.lent.poll() { Err(error.into()) } else { Ok(()) }
    }
}

/// The world's heap and the globals. PEs are numbered in the world.
pub struct Memory {
    runtime: Arc<Runtime>,
    heap: (Arc<Region>, usize),
    globals: Option<(Arc<Region>, usize)>,
    inject_limit: usize,
}

impl Memory {
    /// Peers may reach the globals once every PE has called this.
    ///
    /// # Safety
    /// No allocation of `world` ever becomes a `Local`.
    pub unsafe fn new(world: &World) -> Result<Self> {
        let (runtime, whole) = (world.runtime(), |s| Region::whole_segment(&world.inner, s));
        let globals = runtime.transport.local(Segment::GLOBALS).map(|_| whole(Segment::GLOBALS));
        if let Some((_, len)) = globals {
            runtime.transport.grow(Segment::GLOBALS, len as u64)?;
        }
        let (heap, inject_limit) = (whole(Segment::WORLD), runtime.transport.inject_limit());
        Ok(Self { runtime: runtime.clone(), heap, globals, inject_limit })
    }

    /// All of [`Segment::WORLD`] or [`Segment::GLOBALS`].
    #[inline]
    pub fn segment(&self, segment: Segment) -> Option<View<'_, u8>> {
        let (region, len) =
            if segment == Segment::WORLD { &self.heap } else { self.globals.as_ref()? };
        // SAFETY: that is the segment's reservation, which holds no `Local`.
        Some(unsafe { View::new(region, &region.bases, 0, *len) })
    }

    /// Whether the job counts its ops, so that none may go round the library.
    pub fn is_counted(&self) -> bool {
        self.runtime.observer.counts().is_some()
    }

    /// Whether ops take effect within their calls, on every PE.
    pub fn is_all_direct(&self) -> bool {
        self.runtime.quiet_is_a_fence()
    }

    /// Applies `op` with loads and stores, if they reach `pe`.
    #[inline(always)]
    fn directly(&self, pe: usize, op: &Op<'_>, reply: Window<'_>) -> Option<Result<()>> {
        self.segment(Segment::WORLD)?.direct(pe)?;
        let window = |segment| {
            let all = self.segment(segment)?;
            // SAFETY: the segment is mapped there, and accessed only through `racy`.
            Some(unsafe { Window::from_raw(all.direct_ptr(pe)?, all.len()) })
        };
        Some(execute(op, window, reply).map_err(Into::into))
    }

    /// Starts `op`, and blocks until its data may be reused and its reply is there.
    #[inline(always)]
    pub fn run(&self, stream: &Stream, pe: usize, op: &Op<'_>, reply: Window<'_>) -> Result<()> {
        match self.directly(pe, op, reply) {
            Some(outcome) => outcome,
            None if self.can_inject(op) => self.runtime.inject(stream.id(), pe, op),
            None => self.start_and_wait(stream.id(), pe, op, reply),
        }
    }

    /// A faster way to [`run`](Self::run) an atomic that has no reply. It may do nothing, and return false.
    #[inline(always)]
    pub fn try_update(&self, stream: &Stream, pe: usize, at: Location, update: Update) -> bool {
        self.runtime.try_update(stream.id(), pe, at, update)
    }

    /// Starts `op`.
    ///
    /// # Safety
    /// Its data, `reply` and `stream` stay valid until the stream's next quiet has returned.
    #[inline(always)]
    pub unsafe fn start(
        &self,
        stream: &Stream,
        pe: usize,
        op: &Op<'_>,
        reply: Window<'_>,
    ) -> Result<()> {
        match self.directly(pe, op, reply) {
            Some(outcome) => outcome,
            None if self.can_inject(op) => self.runtime.inject(stream.id(), pe, op),
            // SAFETY: a quiet returns only once its ops are finished.
            None => unsafe { self.runtime.start(stream.id(), pe, op, reply, &stream.lent) },
        }
    }

    #[inline(always)]
    fn can_inject(&self, op: &Op<'_>) -> bool {
        op.reply_len() == 0 && op.data_len() <= self.inject_limit
    }

    fn start_and_wait(
        &self,
        context: ContextId,
        pe: usize,
        op: &Op<'_>,
        reply: Window<'_>,
    ) -> Result<()> {
        let completion = Completion::default();
        // SAFETY: the wait below returns only once the completion is ready.
        unsafe { self.runtime.start(context, pe, op, reply, &completion) }?;
        self.runtime.transport.flush(QuietScope { context: Some(context), pe: Some(pe) });
        let subject = || Subject::ops(Call::named("completion"), Some(pe));
        self.runtime.block(Wait::on(&subject).unbreakable(), &mut || {
            Poll::Ready(Ok(ready!(completion.poll())?))
        })
    }

    /// Blocks until the `lock` `is_granted`, which only `pe` can bring about. It fails once that PE is leaving or any has failed.
    pub fn wait_behind(
        &self,
        lock: Location,
        pe: usize,
        is_granted: impl Fn() -> Result<bool>,
    ) -> Result<()> {
        let runtime = &self.runtime;
        let subject = || {
            let detail = format!("for the lock at {}", place_name(lock));
            Subject { call: Call::named("wait"), awaited: Awaited::Other(detail, Some(pe)) }
        };
        runtime.block(Wait::on(&subject).sleeping(Sleep::Briefly), &mut || {
            // Read first: a PE may do its part and then leave.
            let has_left = runtime.transport.state(pe) != PeState::Running;
            match runtime.alarm().or(has_left.then(|| PeState::Left.error(pe))) {
                _ if is_granted()? => Poll::Ready(Ok(())),
                Some(error) => Poll::Ready(Err(error.into())),
                None => Poll::Pending,
            }
        })
    }

    /// For a test that failed. Where PEs share CPUs, a loop of those would keep out the PE that it waits for.
    #[inline]
    pub fn give_way(&self) {
        if self.runtime.crowded {
            std::thread::yield_now();
        }
    }

    /// See [`Context::fence`].
    #[inline]
    pub fn fence(&self, stream: &Stream) {
        self.runtime.fence(stream.id());
    }

    /// Completes the stream's ops at one PE, or at all.
    #[inline]
    pub fn quiet(&self, stream: &Stream, pe: Option<usize>) -> Result<()> {
        self.runtime.quiet(QuietScope { context: Some(stream.id()), pe })?;
        if self.is_all_direct() { Ok(()) } else { stream.check() }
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
