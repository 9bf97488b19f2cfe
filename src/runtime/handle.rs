//! The one handle type of every op.

use super::quiet::quiet_poll;
use super::task::{Operation, Task};
use super::{Backlog, Call, Interest, Kind, Runtime, RuntimeId, Site, WaitTarget, out_of_line};
use crate::error::{Error, ErrorKind, Result};
use isomem_core::{ContextId, HandleState, QuietScope, racy};
use std::fmt;
use std::mem::ManuallyDrop;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

/// An op that has started, and will give a `T`.
///
/// [Wait](Self::wait) for it, [test](Self::is_done) it, `.await` it under any executor, or drop it. Dropping
/// *detaches* the op: it goes on, the library keeps its buffer until it ends, and a later
/// [`quiet`](crate::Team::quiet) or barrier completes it and reports its error. At the latest, the PE's exit status
/// does. A wait on a word just ends.
///
/// A handle borrows nothing. When the op finished inside its call, as on one machine, it costs nothing.
///
/// Ops that give no value return `Result<Handle<()>>`, so that `?` catches a bad argument and then
/// detaches. Other ops return the handle itself, and a bad argument comes out of it, or else of the next quiet.
///
/// Awaiting an op that has finished does not yield to the executor, so a loop that polls must do that itself.
///
/// ```
/// # use {isomem::{Compare, ErrorKind}, std::time::Duration};
/// # isomem::threads(2, |world| {
/// let word = world.alloc::<u64>(1)?;
/// word.mine().at(0).store(7)?.wait()?;
/// assert_eq!(word.mine().at(0).swap(8).wait()?, 7);
///
/// let never = word.mine().at(0).until(Compare::Eq, 9);
/// assert_eq!(never.wait_timeout(Duration::from_millis(1)).unwrap_err().kind(), ErrorKind::Timeout);
/// # Ok(()) }).unwrap();
/// ```
pub struct Handle<T: Send + 'static>(ManuallyDrop<HandleState<Result<T>, Pending<T>>>);

/// Small enough to inline, so that a handle that is done at once never leaves the registers.
impl<T: Send + 'static> Drop for Handle<T> {
    #[inline(always)]
    fn drop(&mut self) {
        let owns_nothing = match *self.0 {
            HandleState::Done(Ok(_)) => !std::mem::needs_drop::<T>(),
            HandleState::Pending(Pending::Injected(..)) => true,
            _ => false,
        };
        if !owns_nothing {
            // SAFETY: the state is not used again.
            let state = unsafe { ManuallyDrop::take(&mut self.0) };
            out_of_line(move || drop(state));
        }
    }
}

enum Pending<T: Send + 'static> {
    /// Ops that the transport has copied. They need no task unless someone asks after them.
    Injected(RuntimeId, QuietScope, fn() -> T),
    Task(Attached<T>),
}

/// Detaches its task when dropped.
struct Attached<T: Send + 'static>(Arc<Task<T>>);

impl<T: Send + 'static> Drop for Attached<T> {
    #[inline(never)]
    fn drop(&mut self) {
        self.0.detach();
    }
}

impl<T: Send + 'static> Pending<T> {
    /// The task, or the outcome if the job is over.
    fn task(&mut self) -> Result<&Arc<Task<T>>, Result<T>> {
        match *self {
            Self::Task(ref task) => Ok(&task.0),
            Self::Injected(runtime, scope, value) => {
                // Leaving the job completed the ops, or reported why not.
                let runtime = runtime.find().ok_or_else(|| Ok(value()))?;
                let mut quiet = quiet_poll(&runtime.transport, scope);
                let poll = Box::new(move |interest| match interest {
                    Interest::Awaited => quiet().map_ok(|()| value()),
                    // There is no buffer to wait for, and the transport keeps a failure for the next quiet.
                    Interest::Detached => Poll::Ready(Ok(value())),
                });
                let target = WaitTarget::ops(Call::named("quiet"), scope.pe);
                let kind = Kind::Transfer(scope.context.unwrap_or(ContextId::DEFAULT));
                *self = Self::Task(Attached(Task::new(&runtime, kind, Operation { target, poll })));
                self.task()
            }
        }
    }

    #[inline(never)]
    fn wait(mut self, timeout: Option<Duration>, site: Site) -> Result<T> {
        match self.task() {
            Ok(task) => task.wait(timeout, site),
            Err(outcome) => outcome,
        }
    }
}

/// Orders an op that took the direct path before what its waiter does next. One with no value was a write.
#[inline(always)]
fn settled<T>(value: T) -> T {
    if size_of::<T>() == 0 {
        racy::full_fence()
    } else {
        racy::acquire_fence()
    }
    value
}

#[inline]
pub(super) fn outcome<T, P>(state: HandleState<Result<T>, P>) -> Result<T> {
    match state {
        HandleState::Done(outcome) => outcome,
        _ => Err(Error::new(ErrorKind::InvalidArgument, "the handle's result was already taken")),
    }
}

impl Handle<()> {
    /// The handle of ops that were injected in `scope`.
    #[inline(always)]
    pub(crate) fn injected(runtime: &Runtime, scope: QuietScope) -> Self {
        Self::new(HandleState::Pending(Pending::Injected(runtime.id, scope, || ())))
    }
}

impl<T: Send + 'static> Handle<T> {
    #[inline(always)]
    fn new(state: HandleState<Result<T>, Pending<T>>) -> Self {
        Self(ManuallyDrop::new(state))
    }

    #[inline(always)]
    pub(crate) fn done(outcome: Result<T>) -> Self {
        Self::new(HandleState::Done(outcome))
    }

    /// The handle of a transfer or a wait on a word, which goes on only as far as somebody polls it.
    pub(crate) fn pending(
        runtime: &Arc<Runtime>,
        target: WaitTarget,
        kind: Kind,
        poll: impl FnMut(Interest) -> Poll<Result<T>> + Send + 'static,
    ) -> Self {
        let task = Task::new(runtime, kind, Operation { target, poll: Box::new(poll) });
        Self::new(HandleState::Pending(Pending::Task(Attached(task))))
    }

    /// The handle of a collective that has `ticket` on the team with this `backlog`, and goes on by itself.
    pub(crate) fn collective(
        runtime: &Arc<Runtime>,
        target: WaitTarget,
        (backlog, ticket): (&Arc<Backlog>, usize),
        mut poll: impl FnMut() -> Poll<Result<T>> + Send + 'static,
    ) -> Self {
        let operation = Operation { target, poll: Box::new(move |_| poll()) };
        let task = Task::new(runtime, Kind::Collective, operation);
        if let Err(no_thread) = task.start_collective(backlog, ticket) {
            task.end_with(&no_thread);
        }
        Self::new(HandleState::Pending(Pending::Task(Attached(task))))
    }

    /// The handle of an op on `context` that could not start. It is a task so that, if detached, a quiet reports it.
    #[cold]
    #[inline(never)]
    pub(crate) fn refused(
        runtime: &Arc<Runtime>,
        context: ContextId,
        name: &'static str,
        error: Error,
    ) -> Self {
        let target = WaitTarget::ops(Call::named(name), None);
        Self::pending(runtime, target, Kind::Transfer(context), move |_| {
            Poll::Ready(Err(error.clone()))
        })
    }

    /// Blocks until the op has taken effect at its target, and returns its result.
    ///
    /// It fails, naming the PE, if a peer that it needs dies or leaves.
    #[inline(always)]
    #[track_caller]
    pub fn wait(self) -> Result<T> {
        self.wait_within(None)
    }

    /// Like [`wait`](Self::wait), but fails with [`ErrorKind::Timeout`] after `timeout`.
    ///
    /// A transfer or an atomic is then detached, and may still take effect. A wait on a word ends, and the
    /// job can go on. A collective is given up, which poisons its team.
    #[inline(always)]
    #[track_caller]
    pub fn wait_timeout(self, timeout: Duration) -> Result<T> {
        self.wait_within(Some(timeout))
    }

    #[inline(always)]
    #[track_caller]
    fn wait_within(self, timeout: Option<Duration>) -> Result<T> {
        let site = Site::here();
        // SAFETY: the handle is never dropped. Leaving `Spent` in it would keep it on the stack.
        match unsafe { ManuallyDrop::take(&mut ManuallyDrop::new(self).0) } {
            HandleState::Done(Ok(value)) => Ok(settled(value)),
            HandleState::Done(Err(error)) => Err(error),
            HandleState::Pending(pending) => out_of_line(move || pending.wait(timeout, site)),
            HandleState::Spent => out_of_line(|| outcome::<T, ()>(HandleState::Spent)),
        }
    }

    /// Makes progress without blocking, and returns whether [`wait`](Self::wait) would return at once.
    #[inline]
    pub fn is_done(&mut self) -> bool {
        match &mut *self.0 {
            HandleState::Pending(pending) => pending.task().map_or(true, Task::test),
            HandleState::Done(_) | HandleState::Spent => true,
        }
    }

    /// Lets the op go on alone. The same as dropping the handle.
    #[inline(always)]
    pub fn detach(self) {}

    #[inline]
    fn poll_with(&mut self, waker: &Waker) -> Poll<Result<T>> {
        if self.0.advance(|pending| {
            pending.task().map_or_else(Poll::Ready, |task| task.poll(Some(waker)))
        }) {
            Poll::Ready(outcome(self.0.take()).map(settled))
        } else {
            Poll::Pending
        }
    }
}

impl<T: Send + 'static> Unpin for Handle<T> {}

/// Cancelling the future drops the handle, which detaches the op.
impl<T: Send + 'static> Future for Handle<T> {
    type Output = Result<T>;

    #[inline]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Result<T>> {
        self.get_mut().poll_with(context.waker())
    }
}

impl<T: Send + 'static> fmt::Debug for Handle<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Handle")
            .field("pending", &matches!(*self.0, HandleState::Pending(_)))
            .finish()
    }
}

impl Runtime {
    /// Runs a collective of the library's own that has no handle, and whose outcome concerns nobody.
    ///
    /// If there is no progress thread, it goes on whenever this PE waits for anything.
    pub(crate) fn run_unattended(
        self: &Arc<Self>,
        target: WaitTarget,
        (backlog, ticket): (&Arc<Backlog>, usize),
        mut poll: impl FnMut() -> Poll<Result<()>> + Send + 'static,
    ) {
        let operation = Operation { target, poll: Box::new(move |_| poll().map(|_| Ok(()))) };
        let task = Task::new(self, Kind::Collective, operation);
        let _ = task.start_collective(backlog, ticket);
        task.detach();
    }
}
