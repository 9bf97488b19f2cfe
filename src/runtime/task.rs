//! An op under way, which its handle, waiting threads and the progress thread may all advance.

use super::handle::outcome;
use super::{
    Backlog, Call, Runtime, Site, Sleep, Wait, WaitGuard, WaitPolicy, WaitTarget, lock, try_lock,
};
use crate::error::{Error, ErrorKind, Result};
use isomem_core::{ContextId, HandleState};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, MutexGuard};
use std::task::{Poll, Waker};
use std::time::{Duration, Instant};

/// What remains to be done of an op.
pub(super) struct Operation<T> {
    pub(super) target: WaitTarget,
    pub(super) poll: Box<dyn FnMut(Interest) -> Poll<Result<T>> + Send>,
}

/// Who polls a transfer.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Interest {
    /// Somebody wants its result, so it is worth hurrying.
    Awaited,
    /// Its handle is gone, so all that matters is when its buffer is free.
    Detached,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    /// An op on this context. The transport has its buffers, so it always runs to its end.
    Transfer(ContextId),
    /// It goes on when detached, and is given up on a timeout.
    Collective,
    /// It only looks at memory, so it ends with its handle.
    Watch,
    /// It ends with its handle too, but a message that it has got by then is lost.
    Receive,
}

pub(super) struct Task<T> {
    runtime: Arc<Runtime>,
    name: &'static str,
    kind: Kind,
    inner: Mutex<Inner<T>>,
}

struct Inner<T> {
    state: HandleState<Result<T>, Operation<T>>,
    waker: Option<Waker>,
    /// Since when it has been awaited as a future.
    awaited: Option<(Instant, WaitGuard)>,
    /// The serial number of a collective that has been detached.
    detached: Option<u64>,
}

/// A task of any type.
pub(super) trait AnyTask: Send + Sync {
    /// Returns whether the op has ended. It returns false at once if another thread is at it.
    fn advance(&self) -> bool;
    /// Like `advance`, but an op that is still pending ends with `error`.
    fn fail(&self, error: &Error) -> bool;
    fn kind(&self) -> Kind;
}

impl<T: Send + 'static> Task<T> {
    pub(super) fn new(runtime: &Arc<Runtime>, kind: Kind, operation: Operation<T>) -> Arc<Self> {
        let name = operation.target.call.name;
        let state = HandleState::Pending(operation);
        let inner = Mutex::new(Inner { state, waker: None, awaited: None, detached: None });
        Arc::new(Self { runtime: runtime.clone(), name, kind, inner })
    }

    /// Starts a collective here. It needs polling to get anywhere, so if it does not end at once it joins `backlog`.
    ///
    /// An error says that no thread will do that polling.
    pub(super) fn start_collective(
        self: &Arc<Self>,
        backlog: &Arc<Backlog>,
        ticket: usize,
    ) -> Result<()> {
        if self.advance() {
            return Ok(());
        }
        self.runtime.add_collective(backlog, ticket, self.clone());
        self.runtime.start_progress_thread()
    }

    /// Ends the op with `error`, unless it has ended.
    pub(super) fn end_with(&self, error: &Error) {
        self.step(lock(&self.inner), Some(error));
        self.runtime.flush_background();
    }

    /// Takes the outcome if there is one. Otherwise `waker` is woken when there is.
    pub(super) fn poll(self: &Arc<Self>, waker: Option<&Waker>) -> Poll<Result<T>> {
        self.runtime.fork_generation.check()?;
        self.advance();
        let mut inner = lock(&self.inner);
        match (&inner.state, waker) {
            (HandleState::Pending(_), None) => Poll::Pending,
            (HandleState::Pending(_), Some(waker)) => {
                inner.waker = Some(waker.clone());
                if inner.awaited.is_none() {
                    inner.awaited = Some((Instant::now(), WaitGuard::default()));
                    drop(inner);
                    self.runtime.add_awaited(self.clone());
                    if let Err(error) = self.runtime.start_progress_thread() {
                        return Poll::Ready(self.give_up(error));
                    }
                }
                Poll::Pending
            }
            _ => {
                let outcome = outcome(inner.state.take());
                drop(inner);
                Poll::Ready(outcome.inspect_err(|_| self.runtime.follow_global_exit()))
            }
        }
    }

    /// Returns whether the op has ended. Its outcome stays here, so that detaching the task still reports an error.
    pub(super) fn test(self: &Arc<Self>) -> bool {
        if self.runtime.fork_generation.is_inherited() {
            return true;
        }
        self.runtime.drive();
        self.advance();
        let has_failed = match lock(&self.inner).state {
            HandleState::Pending(_) => return false,
            ref ended => matches!(ended, HandleState::Done(Err(_))),
        };
        if has_failed {
            self.runtime.follow_global_exit();
        }
        true
    }

    #[inline]
    pub(super) fn wait(self: &Arc<Self>, timeout: Option<Duration>, site: Site) -> Result<T> {
        self.runtime.fork_generation.check()?;
        if self.runtime.poll_briefly(|| self.advance())
            && let HandleState::Done(Ok(value)) = self.take_if_succeeded()
        {
            return Ok(value);
        }
        let sleep = if self.kind == Kind::Watch { Sleep::Briefly } else { Sleep::UntilWoken };
        let target = || match &lock(&self.inner).state {
            HandleState::Pending(operation) => operation.target.clone().or_at(site),
            _ => WaitTarget::ops(Call { name: self.name, site }, None),
        };
        let wait = Wait::on(&target).sleeping(sleep).within(timeout);
        self.runtime.block(wait, &mut || self.poll(None)).or_else(|error| self.give_up(error))
    }

    /// The outcome for a caller that has stopped waiting with `error`.
    fn give_up(&self, error: Error) -> Result<T> {
        // Another thread may have finished a collective just now, in which case it was not given up.
        let outcome = match matches!(self.kind, Kind::Collective | Kind::Receive)
            .then(|| self.cancel())
            .flatten()
        {
            // A poisoned team only follows from a peer's giving up, and says less.
            Some(Err(late)) if late.kind() == ErrorKind::Poisoned => Err(error),
            outcome => outcome.unwrap_or(Err(error)),
        };
        outcome.map_err(|error| error.during(self.name))
    }

    /// Takes the op out of the task.
    fn take(&self) -> HandleState<Result<T>, Operation<T>> {
        let mut inner = lock(&self.inner);
        let (state, _awaited) = (inner.state.take(), (inner.awaited.take(), inner.waker.take()));
        drop(inner);
        state
    }

    fn take_if_succeeded(&self) -> HandleState<Result<T>, Operation<T>> {
        let state = &mut lock(&self.inner).state;
        if matches!(state, HandleState::Done(Ok(_))) { state.take() } else { HandleState::Spent }
    }

    /// Drops the op, and returns its outcome if it had one.
    fn cancel(&self) -> Option<Result<T>> {
        if let HandleState::Done(outcome) = self.take() { Some(outcome) } else { None }
    }

    /// Lets the op end with no handle. Its error, if any, goes to a later quiet.
    pub(super) fn detach(self: &Arc<Self>) {
        if self.runtime.fork_generation.is_inherited() {
            // In a forked child the op never ends, and dropping it could act on the job.
            return std::mem::forget(self.clone());
        }
        match self.kind {
            Kind::Watch => drop(self.cancel()),
            Kind::Receive => {
                if let Some(Ok(_)) = self.cancel() {
                    let message = "its handle was dropped with a message in it";
                    self.runtime.keep_error(
                        None,
                        Error::new(ErrorKind::InvalidArgument, message).during(self.name),
                    );
                }
            }
            Kind::Transfer(context) => match self.take() {
                HandleState::Pending(Operation { mut poll, .. }) => {
                    let name = self.name;
                    let ended =
                        move || poll(Interest::Detached).map_ok(drop).map_err(|e| e.during(name));
                    self.runtime.detach_transfer(Some(context), Box::new(ended));
                }
                HandleState::Done(Err(error)) => self.runtime.keep_error(Some(context), error),
                HandleState::Done(Ok(_)) | HandleState::Spent => {}
            },
            Kind::Collective => {
                let mut inner = lock(&self.inner);
                if !matches!(inner.state, HandleState::Spent) {
                    (inner.waker, inner.awaited) = (None, None);
                    inner.detached = Some(self.runtime.detach_collective());
                    self.step(inner, None);
                }
            }
        }
    }

    /// Polls the op, or ends it with `failure`. It never unwinds, though it runs the user's operator and waker:
    /// the thread that gets here may be guarding buffers of some other op.
    fn step(&self, mut inner: MutexGuard<'_, Inner<T>>, failure: Option<&Error>) -> bool {
        let panicked =
            || Poll::Ready(Err(Error::new(ErrorKind::Poisoned, "the operator panicked")));
        let Inner { state, awaited, .. } = &mut *inner;
        let mut poll = |operation: &mut Operation<T>| {
            let outcome = match failure {
                Some(error) => Poll::Ready(Err(error.clone())),
                None => catching(|| (operation.poll)(Interest::Awaited)).unwrap_or_else(panicked),
            };
            let Some((since, guard)) = awaited else { return outcome };
            if outcome.is_ready() {
                return outcome.map_err(|error| guard.explain(error));
            }
            let policy = match self.kind {
                Kind::Transfer(_) => WaitPolicy::Uninterruptible,
                Kind::Collective | Kind::Watch | Kind::Receive => WaitPolicy::Interruptible,
            };
            let stalled =
                guard.check(&self.runtime, since.elapsed(), || (operation.target.clone(), policy));
            stalled.map_or(Poll::Pending, |error| Poll::Ready(Err(error)))
        };
        let named =
            |operation: &mut Operation<T>| poll(operation).map_err(|error| error.during(self.name));
        if catching(|| state.advance(named)) == Some(false) {
            return false;
        }
        inner.awaited = None;
        if self.kind == Kind::Collective || inner.waker.is_some() {
            self.runtime.end_epoch();
        }
        // A detached collective's value is dropped only after the lock, since that may run the user's code.
        let unclaimed = inner.detached.take().map(|serial| {
            let outcome = outcome(inner.state.take());
            self.runtime.end_detached_collective(serial, outcome.as_ref().err().cloned());
            outcome
        });
        let waker = inner.waker.take();
        drop(inner);
        catching(|| (waker.map(Waker::wake), drop(unclaimed)));
        true
    }
}

/// `None` if `user_code` panicked. The payload is leaked, since dropping it could panic again.
fn catching<R>(user_code: impl FnOnce() -> R) -> Option<R> {
    catch_unwind(AssertUnwindSafe(user_code)).map_err(std::mem::forget).ok()
}

impl<T: Send + 'static> AnyTask for Task<T> {
    fn advance(&self) -> bool {
        try_lock(&self.inner).is_some_and(|inner| self.step(inner, None))
    }

    fn fail(&self, error: &Error) -> bool {
        try_lock(&self.inner).is_some_and(|inner| self.step(inner, Some(error)))
    }

    fn kind(&self) -> Kind {
        self.kind
    }
}
