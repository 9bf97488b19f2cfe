//! Running a team's collectives one after another, in the order of their calls, blocking or not.

use super::session::Session;
use super::shortcut::Neighbours;
use super::{Team, TeamInner};
use crate::runtime::{Kind, Wait};
use crate::stall::{Awaited, Call, Subject};
#[cfg(feature = "proxy")]
use crate::stall::{Manner, Vigil};
use crate::{Error, ErrorKind, Handle, Result};
use isomem_core::Segment;
use isomem_core::collective::{self, Queue, SENT_WORD, Shortcut};
use std::cell::UnsafeCell;
use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::task::{Context, Poll, Waker};
use std::time::{Duration, Instant};

/// How long a collective goes on after any PE has exited with an error, or a member has left in any way. That
/// PE may have done its part, and the collective may be about to give the same error here.
const FAILURE_GRACE: Duration = Duration::from_millis(500);

const GIVEN_UP: isomem_core::Error =
    isomem_core::Error::new(ErrorKind::Timeout, "the collective was given up");

/// A ticket lock around core's state of the team.
pub(super) struct Turns {
    queue: Queue,
    core: UnsafeCell<collective::Team<Arc<[u32]>>>,
}

// SAFETY: only the holder of the ticket being served touches `core`.
unsafe impl Sync for Turns {}

impl Turns {
    pub(super) fn new(core: collective::Team<Arc<[u32]>>) -> Self {
        Self { queue: Queue::default(), core: UnsafeCell::new(core) }
    }
}

/// Ends the waits that core cannot: in a collective's data phase it does not know whose message is missing.
struct Lookout<'a> {
    team: &'a TeamInner,
    watched: usize,
    first_seen: Option<Instant>,
    sent: Option<u64>,
}

impl<'a> Lookout<'a> {
    #[inline]
    fn new(team: &'a TeamInner) -> Self {
        Self { team, watched: team.rank, first_seen: None, sent: None }
    }

    /// Looks at one member in each call, so that a call costs the same on any team.
    fn poll(&mut self) -> Poll<isomem_core::Error> {
        let TeamInner { runtime, members, pad, .. } = self.team;
        if runtime.watchman.has_posts() {
            let sent = runtime
                .transport
                .local(Segment::SYNC)
                .and_then(|all| all.load(pad + SENT_WORD as u64).ok());
            if std::mem::replace(&mut self.sent, sent) != sent {
                runtime.watchman.stir();
            }
        }
        match runtime.alarm().or_else(|| runtime.transport.gone(members[self.watched] as usize)) {
            None => self.watched = (self.watched + 1) % members.len(),
            Some(error) => {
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
    team: &'a Arc<TeamInner>,
    ticket: usize,
}

impl<'a> Turn<'a> {
    #[inline]
    async fn run<R>(
        self,
        body: impl AsyncFnOnce(&mut Session<'_>) -> isomem_core::Result<R>,
    ) -> Result<R> {
        let TeamInner { turns, runtime, .. } = &**self.team;
        poll_fn(|_| if turns.queue.serves(self.ticket) { Poll::Ready(()) } else { Poll::Pending })
            .await;
        let outcome = {
            // SAFETY: this ticket is being served, until the store below.
            let core = unsafe { &mut *turns.core.get() };
            let mut session = Session { core: core.on(&*runtime.transport), team: self.team };
            session.core.forget_explanation();
            let outcome = {
                let (mut body, mut lookout) = (pin!(body(&mut session)), Lookout::new(self.team));
                poll_fn(|context| match body.as_mut().poll(context) {
                    Poll::Pending => lookout.poll().map(Err),
                    ready => ready,
                })
                .await
            };
            match outcome {
                Ok(value) => Ok(value),
                Err(cause) => Err(session.fail(cause).await),
            }
        };
        self.pass_on();
        outcome
    }

    fn subject(&self, call: Call) -> impl Fn() -> Subject + use<'a> {
        let (team, number) = (self.team, self.ticket as u64 + 1);
        move || Subject { call, awaited: Awaited::Members(team.clone(), number) }
    }

    #[inline(always)]
    fn pass_on(self) {
        let TeamInner { turns, runtime, .. } = &**self.team;
        if turns.queue.pass_on(self.ticket) {
            runtime.transport.wake(runtime.transport.pe());
        }
        std::mem::forget(self);
    }

    /// Lets `attempt` run the collective by core's shortcut. The turn comes back if that did not finish it.
    #[inline(always)]
    pub(super) fn try_shortcut(
        self,
        attempt: impl FnOnce(Shortcut<'_, Neighbours<'_>>) -> bool,
    ) -> Result<(), Self> {
        let turns = &self.team.turns;
        if !turns.queue.serves(self.ticket) || self.team.runtime.observer.is_on() {
            return Err(self);
        }
        // SAFETY: this ticket is being served, until it is passed on.
        let core = unsafe { &mut *turns.core.get() };
        if !core.shortcut(Neighbours::of(self.team)).is_some_and(attempt) {
            return Err(self);
        }
        self.pass_on();
        Ok(())
    }
}

impl Drop for Turn<'_> {
    #[cold]
    fn drop(&mut self) {
        let give_up = async |session: &mut Session<'_>| {
            session.core.abandon(GIVEN_UP).await;
            Ok(())
        };
        let subject = self.subject(Call::named("giving up"))();
        spawn(self.team, subject, self.ticket, give_up).detach();
    }
}

#[inline]
pub(crate) fn poll_once<F: Future + ?Sized>(future: Pin<&mut F>) -> Poll<F::Output> {
    future.poll(&mut Context::from_waker(Waker::noop()))
}

fn spawn<R: Send + 'static>(
    team: &Arc<TeamInner>,
    subject: Subject,
    ticket: usize,
    body: impl AsyncFnOnce(&mut Session<'_>) -> isomem_core::Result<R> + Send + 'static,
) -> Handle<R> {
    struct Movable<R>(Pin<Box<dyn Future<Output = Result<R>>>>);
    // SAFETY: the future owns `body`, which is `Send`. All else in it is this crate's and core's own: pointers
    // to mapped memory and to what the future owns, none of which is tied to a thread.
    unsafe impl<R: Send> Send for Movable<R> {}

    let (owner, observed) =
        (team.clone(), team.runtime.observer.is_on().then(|| Box::new(subject.clone())));
    let mut future = Movable(Box::pin(async move {
        let _activity = observed.map(|subject| Box::new(owner.runtime.begin(&subject)));
        Turn { team: &owner, ticket }.run(body).await
    }));
    Handle::pending(&team.runtime, subject, Kind::Collective, move || {
        let future = &mut future;
        poll_once(future.0.as_mut())
    })
}

impl Team {
    #[inline(always)]
    pub(super) fn take_turn(&self, call: Call) -> Turn<'_> {
        let ticket = self.inner.turns.queue.take_ticket();
        self.runtime.slate.note(call, self.inner.key, ticket as u64 + 1);
        Turn { team: &self.inner, ticket }
    }

    /// Runs a collective that the caller polls, and that a device waits for.
    #[cfg(feature = "proxy")]
    pub(super) async fn in_turn<R>(
        &self,
        name: &'static str,
        body: impl AsyncFnOnce(&mut Session<'_>) -> isomem_core::Result<R>,
    ) -> Result<R> {
        let turn = self.take_turn(Call::named(name));
        let (subject, start, mut vigil) =
            (turn.subject(Call::named(name)), Instant::now(), Vigil::default());
        let _activity = self.runtime.observer.is_on().then(|| self.runtime.begin(&subject()));
        let mut future = pin!(turn.run(body));
        poll_fn(|context| match future.as_mut().poll(context) {
            Poll::Ready(outcome) => Poll::Ready(outcome.map_err(|error| vigil.explain(error))),
            Poll::Pending => vigil
                .keep(&self.runtime, start.elapsed(), || (subject(), Manner::Loose))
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
        body: impl AsyncFnOnce(&mut Session<'_>) -> isomem_core::Result<R>,
    ) -> Result<R> {
        let call = Call::here(name);
        self.block_in(self.take_turn(call), call, body)
    }

    /// Not inlined, so that a shortcut before it need not make room for the future.
    #[inline(never)]
    pub(super) fn block_in<R>(
        &self,
        turn: Turn<'_>,
        call: Call,
        body: impl AsyncFnOnce(&mut Session<'_>) -> isomem_core::Result<R>,
    ) -> Result<R> {
        let subject = turn.subject(self.on_behalf_of.unwrap_or(call));
        let activity = self.runtime.observer.is_on().then(|| self.runtime.begin(&subject()));
        let _entered = activity.as_ref().map(|activity| activity.span.enter());
        let mut future = pin!(turn.run(body));
        let outcome = match poll_once(future.as_mut()) {
            Poll::Ready(outcome) => outcome.inspect_err(|_| self.runtime.follow_global_exit()),
            Poll::Pending => self
                .runtime
                .block(Wait::on(&subject).within(self.timeout), &mut || poll_once(future.as_mut())),
        };
        outcome.map_err(|error: Error| error.during(call.name))
    }

    /// Starts a collective that goes on in the background.
    #[track_caller]
    pub(super) fn spawn<R: Send + 'static>(
        &self,
        name: &'static str,
        body: impl AsyncFnOnce(&mut Session<'_>) -> isomem_core::Result<R> + Send + 'static,
    ) -> Handle<R> {
        let call = Call::here(name);
        let turn = std::mem::ManuallyDrop::new(self.take_turn(call));
        spawn(&self.inner, turn.subject(call)(), turn.ticket, body)
    }
}
