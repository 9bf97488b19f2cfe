//! Running a team's collectives one after another, in the order of their calls, blocking or not.

use super::Team;
use super::collective_context::CollectiveContext;
use super::shortcut::Peers;
use crate::error::{Error, ErrorKind, Result};
use crate::memory::TeamState;
use crate::runtime::{Activity, Awaited, Call, Handle, Wait, WaitTarget};
#[cfg(feature = "proxy")]
use crate::runtime::{WaitGuard, WaitPolicy};
use isomem_core::collective::{SENT_WORD, Shortcut};
use isomem_core::process::in_signal_handler;
use isomem_core::{ContextId, Segment};
use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::task::{Context, Poll, Waker};
use std::time::{Duration, Instant};

/// How long a collective goes on after a member has exited with an error, or has left in any way. That
/// member may have done its part, and the collective may be about to give the same error here.
const FAILURE_GRACE: Duration = Duration::from_millis(500);

const GIVEN_UP: isomem_core::Error =
    isomem_core::Error::new(ErrorKind::Timeout, "the collective was given up");

/// Ends the waits that core cannot: in a collective's data phase it does not know whose message is missing.
struct FailureCheck<'a> {
    team: &'a TeamState,
    watched: usize,
    first_seen: Option<Instant>,
    sent: Option<u64>,
}

impl<'a> FailureCheck<'a> {
    #[inline]
    fn new(team: &'a TeamState) -> Self {
        Self { team, watched: team.rank, first_seen: None, sent: None }
    }

    /// Looks at one member in each call, so that a call costs the same on any team.
    fn poll(&mut self) -> Poll<isomem_core::Error> {
        let TeamState { runtime, members, pad, .. } = self.team;
        if runtime.monitor.is_watching() {
            let sent = runtime
                .transport
                .local(Segment::SYNC)
                .and_then(|all| all.load(pad + SENT_WORD as u64).ok());
            if std::mem::replace(&mut self.sent, sent) != sent {
                runtime.end_epoch();
            }
        }
        match self.team.failure().or_else(|| runtime.transport.gone(members[self.watched] as usize))
        {
            None => self.watched = (self.watched + 1) % members.len(),
            Some(error) => {
                // This wait will end by itself, so it is no part of a deadlock.
                runtime.end_epoch();
                if self.first_seen.get_or_insert_with(Instant::now).elapsed() > FAILURE_GRACE {
                    return Poll::Ready(error);
                }
            }
        }
        Poll::Pending
    }
}

/// A place in the queue. If it is dropped unused or in mid-collective, the team is abandoned in its stead.
pub(super) struct Turn<'a> {
    team: &'a Arc<TeamState>,
    ticket: usize,
}

impl<'a> Turn<'a> {
    #[inline]
    async fn run<R>(
        self,
        body: impl AsyncFnOnce(&mut CollectiveContext<'_>) -> isomem_core::Result<R>,
    ) -> Result<R> {
        let TeamState { queue, core, runtime, .. } = &**self.team;
        poll_fn(|_| if queue.serves(self.ticket) { Poll::Ready(()) } else { Poll::Pending }).await;
        let outcome = {
            // SAFETY: this ticket is being served, until the store below.
            let core = unsafe { &mut *core.0.get() }.on(&*runtime.transport);
            let mut context = CollectiveContext { core, team: self.team, own_error: None };
            context.core.forget_explanation();
            let outcome = {
                let (mut body, mut failures) =
                    (pin!(body(&mut context)), FailureCheck::new(self.team));
                poll_fn(|context| match body.as_mut().poll(context) {
                    Poll::Pending => failures.poll().map(Err),
                    ready => ready,
                })
                .await
            };
            match outcome {
                Ok(value) => context.own_error.take().map_or(Ok(value), Err),
                Err(cause) => Err(context.fail(cause).await),
            }
        };
        self.pass_on();
        outcome
    }

    fn target(&self, call: Call) -> impl Fn() -> WaitTarget + use<'a> {
        let (team, number) = (self.team, self.ticket as u64 + 1);
        move || WaitTarget {
            call,
            awaited: Awaited::Members(team.members.clone(), team.key, number),
        }
    }

    #[inline(always)]
    fn pass_on(self) {
        let TeamState { queue, runtime, .. } = &**self.team;
        if queue.pass_on(self.ticket) {
            runtime.transport.wake(runtime.transport.pe());
        }
        std::mem::forget(self);
    }

    /// Begins to record the blocking collective `call`, which `team` is making.
    #[cold]
    fn record(&self, team: &Team, call: Call) -> Activity {
        team.runtime
            .monitor
            .record_collective(&self.target(team.on_behalf_of.unwrap_or(call))(), true)
    }

    /// Lets `attempt` run the collective by core's shortcut. If that did not finish it, the turn comes back, with the
    /// record that has been begun of it.
    #[inline(always)]
    pub(super) fn try_shortcut(
        self,
        team: &Team,
        call: Call,
        attempt: impl FnOnce(Shortcut<'_, Peers<'_>>) -> bool,
    ) -> Result<(), (Self, Option<Activity>)> {
        let activity = team.runtime.is_recorded().then(|| self.record(team, call));
        // SAFETY: this ticket is being served, until it is passed on.
        let is_done = self.team.queue.serves(self.ticket)
            && unsafe { &mut *self.team.core.0.get() }
                .shortcut(Peers::of(self.team))
                .is_some_and(attempt);
        if !is_done {
            return Err((self, activity));
        }
        self.pass_on();
        Ok(())
    }

    /// An error if this turn cannot come. Dropping the turn then gives the team up.
    #[inline]
    fn check(&self) -> Result<()> {
        let TeamState { queue, backlog, runtime, .. } = &**self.team;
        runtime.fork_generation.check()?;
        if !queue.serves(self.ticket) && backlog.is_empty() && in_signal_handler() {
            let message =
                "a signal handler called it, and has interrupted another collective of this team";
            return Err(Error::new(ErrorKind::InvalidArgument, message));
        }
        Ok(())
    }
}

impl Turn<'_> {
    /// Abandons the team, and tells its members that `cause` is to blame.
    pub(super) fn give_up_for(self, cause: isomem_core::Error) {
        std::mem::ManuallyDrop::new(self).abandon(cause);
    }

    #[cold]
    fn abandon(&self, cause: isomem_core::Error) {
        let TeamState { runtime, backlog, .. } = &**self.team;
        if runtime.fork_generation.is_inherited() {
            return;
        }
        let give_up = async move |context: &mut CollectiveContext<'_>| {
            context.core.abandon(cause).await;
            Ok(())
        };
        let target = self.target(Call::named("giving up"))();
        let poll = in_background(self.team, &target, self.ticket, give_up);
        runtime.run_unattended(target, (backlog, self.ticket), poll);
    }
}

impl Drop for Turn<'_> {
    #[cold]
    fn drop(&mut self) {
        self.abandon(GIVEN_UP);
    }
}

#[inline]
pub(crate) fn poll_once<F: Future + ?Sized>(future: Pin<&mut F>) -> Poll<F::Output> {
    future.poll(&mut Context::from_waker(Waker::noop()))
}

/// A poll that runs `body` in the turn of `ticket`, and that any thread may call.
fn in_background<R, F>(
    team: &Arc<TeamState>,
    target: &WaitTarget,
    ticket: usize,
    body: F,
) -> impl FnMut() -> Poll<Result<R>> + Send + use<R, F>
where
    R: Send + 'static,
    F: AsyncFnOnce(&mut CollectiveContext<'_>) -> isomem_core::Result<R> + Send + 'static,
{
    struct Movable<R>(Pin<Box<dyn Future<Output = Result<R>>>>);
    // SAFETY: the future owns `body`, which is `Send`. All else in it is this crate's and core's own: pointers
    // to mapped memory and to what the future owns, none of which is tied to a thread.
    unsafe impl<R: Send> Send for Movable<R> {}

    let (owner, runtime) = (team.clone(), &team.runtime);
    let activity = runtime.is_recorded().then(|| runtime.monitor.record_collective(target, false));
    let mut future = Movable(Box::pin(async move {
        let _activity = activity;
        Turn { team: &owner, ticket }.run(body).await
    }));
    move || {
        let future = &mut future;
        poll_once(future.0.as_mut())
    }
}

impl Team {
    #[inline(always)]
    pub(super) fn take_turn(&self, call: Call) -> Turn<'_> {
        let ticket = self.inner.queue.take_ticket();
        self.runtime.calls.note(call, self.inner.key, ticket as u64 + 1);
        Turn { team: &self.inner, ticket }
    }

    /// Runs a collective that the caller polls, and that a device waits for.
    #[cfg(feature = "proxy")]
    pub(super) async fn in_turn<R>(
        &self,
        name: &'static str,
        body: impl AsyncFnOnce(&mut CollectiveContext<'_>) -> isomem_core::Result<R>,
    ) -> Result<R> {
        let turn = self.take_turn(Call::named(name));
        let (target, start, mut guard) =
            (turn.target(Call::named(name)), Instant::now(), WaitGuard::default());
        let _activity = self
            .runtime
            .is_recorded()
            .then(|| self.runtime.monitor.record_collective(&target(), false));
        let mut future = pin!(turn.run(body));
        poll_fn(|context| match future.as_mut().poll(context) {
            Poll::Ready(outcome) => Poll::Ready(outcome.map_err(|error| guard.explain(error))),
            Poll::Pending => guard
                .check(&self.runtime, start.elapsed(), || (target(), WaitPolicy::Interruptible))
                .map_or(Poll::Pending, |error| Poll::Ready(Err(error))),
        })
        .await
    }

    /// Runs a collective on this thread's stack.
    #[inline]
    #[track_caller]
    pub(super) fn block<R>(
        &self,
        name: &'static str,
        body: impl AsyncFnOnce(&mut CollectiveContext<'_>) -> isomem_core::Result<R>,
    ) -> Result<R> {
        self.block_as(Call::here(name), body)
    }

    #[inline]
    pub(super) fn block_as<R>(
        &self,
        call: Call,
        body: impl AsyncFnOnce(&mut CollectiveContext<'_>) -> isomem_core::Result<R>,
    ) -> Result<R> {
        self.block_in(self.take_turn(call), None, call, body)
    }

    /// Not inlined, so that a shortcut before it need not make room for the future.
    #[inline(never)]
    pub(super) fn block_in<R>(
        &self,
        turn: Turn<'_>,
        activity: Option<Activity>,
        call: Call,
        body: impl AsyncFnOnce(&mut CollectiveContext<'_>) -> isomem_core::Result<R>,
    ) -> Result<R> {
        let target = turn.target(self.on_behalf_of.unwrap_or(call));
        turn.check().map_err(|error| error.during(call.name))?;
        let _activity =
            activity.or_else(|| self.runtime.is_recorded().then(|| turn.record(self, call)));
        let mut future = pin!(turn.run(body));
        let outcome = match poll_once(future.as_mut()) {
            Poll::Ready(outcome) => outcome.inspect_err(|_| self.runtime.follow_global_exit()),
            Poll::Pending => self
                .runtime
                .block(Wait::on(&target).within(self.timeout), &mut || poll_once(future.as_mut())),
        };
        outcome.map_err(|error: Error| error.during(call.name))
    }

    /// Starts a collective that goes on in the background.
    #[track_caller]
    pub(super) fn spawn<R: Send + 'static>(
        &self,
        name: &'static str,
        body: impl AsyncFnOnce(&mut CollectiveContext<'_>) -> isomem_core::Result<R> + Send + 'static,
    ) -> Handle<R> {
        let call = Call::here(name);
        if let Err(in_child) = self.runtime.fork_generation.check() {
            return Handle::refused(&self.runtime, ContextId::DEFAULT, name, in_child.into());
        }
        let turn = std::mem::ManuallyDrop::new(self.take_turn(call));
        let target = turn.target(call)();
        let poll = in_background(&self.inner, &target, turn.ticket, body);
        Handle::collective(&self.runtime, target, (&self.inner.backlog, turn.ticket), poll)
    }
}
