//! Sending messages on a team.

use super::{Nonblocking, Team};
use crate::error::{Error, ErrorKind, Result};
use crate::memory::TeamState;
use crate::memory::buffer::Source;
use crate::messages::{Engine, Route};
use crate::runtime::{Awaited, Call, Handle, Runtime, TeamKey, Wait, WaitTarget};
use isomem_core::{Bytes, Completion, ContextId, PeState, QuietScope, Transport};
use std::sync::Arc;
use std::task::Poll;

/// A send under way, which has the data of `buffer` or of its caller. Dropping it gives the send up.
struct Sending<B: Send + 'static> {
    team: Arc<TeamState>,
    /// The receiver, numbered in the team.
    to: usize,
    route: Route,
    id: u64,
    buffer: Option<Lent<B>>,
}

impl<B: Send> Sending<B> {
    fn poll(&self) -> Poll<Result<()>> {
        let runtime = &self.team.runtime;
        // Read first: the receiver may take the message and then leave.
        let failure = runtime.cannot_take_part(self.route.pe);
        runtime.with_messages(|engine, transport| {
            engine.poll(transport);
            match (engine.take_send(self.id), failure) {
                (Some(outcome), _) => Poll::Ready(outcome.map_err(|error| self.explain(error))),
                (None, Some(error)) if !engine.has_left(self.id) => Poll::Ready(Err(error)),
                (None, _) if engine.is_send_matched(self.id) => Poll::Pending,
                (None, _) => withdrawal(engine, transport, &self.team, Some(self.to))
                    .map_or(Poll::Pending, |error| Poll::Ready(Err(error))),
            }
        })
    }

    /// A receiver refuses its messages when it goes, or drops its team after a failure. Either cause says more than the refusal.
    #[cold]
    fn explain(&self, error: Error) -> Error {
        let runtime = &self.team.runtime;
        if error.kind() != ErrorKind::Poisoned {
            return error;
        }
        let cause = runtime.cannot_take_part(self.route.pe);
        cause.or_else(|| runtime.any_failure().map(Error::from)).unwrap_or(error)
    }
}

impl<B: Send> Drop for Sending<B> {
    fn drop(&mut self) {
        let runtime = &self.team.runtime;
        if runtime.fork_generation.is_inherited() {
            return;
        }
        let lent =
            runtime.with_messages(|engine, transport| engine.cancel_send(transport, self.id));
        let Some(lent): Option<Arc<Completion>> = lent.filter(|lent| lent.poll().is_pending())
        else {
            return;
        };
        // The caller has an error already, so only the end of the transport's use matters.
        match self.buffer.take() {
            Some(buffer) => {
                let ended = move || {
                    let _kept = &buffer;
                    lent.poll().map(|_| Ok(()))
                };
                runtime.detach_transfer(None, Box::new(ended));
            }
            None => {
                let scope =
                    QuietScope { context: Some(ContextId::DEFAULT), pe: Some(self.route.pe) };
                let _ = runtime.await_completion(&lent, scope, Default::default());
            }
        }
    }
}

impl Runtime {
    /// Why `pe`, or this PE, will send and receive no more messages.
    pub(super) fn cannot_take_part(&self, pe: usize) -> Option<Error> {
        let transport = &self.transport;
        let is_leaving = || pe != transport.pe() && transport.state(pe) == PeState::Leaving;
        let gone = transport.gone(pe).or_else(|| transport.gone(transport.pe()));
        gone.or_else(|| is_leaving().then(|| PeState::Leaving.error(pe))).map(Error::from)
    }
}

/// The error for a wait on the member `rank`, or on any, if that one has turned to recovery or revoked the team.
#[inline]
pub(super) fn withdrawal(
    engine: &mut Engine,
    transport: &dyn Transport,
    team: &TeamState,
    rank: Option<usize>,
) -> Option<Error> {
    let awaited = rank.map(|rank| team.members[rank] as usize);
    let pe = engine.withdrawn_member(transport, team.message_key, awaited)?;
    let message = format_args!("PE {pe} is recovering from a failure, or has revoked the team");
    Some(Error::new(ErrorKind::Poisoned, message).about(pe))
}

fn target(call: Call, rank: usize, route: Route) -> WaitTarget {
    WaitTarget {
        call,
        awaited: Awaited::Other(format!("to PE {rank} with tag {}", route.tag), Some(route.pe)),
    }
}

impl Team {
    #[inline]
    pub(super) fn route(&self, pe: usize, tag: u64) -> Result<Route> {
        let (team, runtime) = (&self.inner, &self.runtime);
        runtime.fork_generation.check()?;
        let pe = team.world_pe(pe)?;
        // On one machine, a put to a PE that has gone would succeed.
        runtime.transport.gone(pe).map_or(Ok(()), Err)?;
        Ok(Route { pe, team: team.message_key, rank: team.rank, tag })
    }

    /// Sends the bytes of `data` to member `pe`, which [receives](Self::receive) them. It returns once `data` may be reused.
    ///
    /// A member's messages to one receiver are matched in the order that they were sent. One of up to
    /// [`eager_limit`](Self::eager_limit) bytes normally leaves at once. A longer one waits for its receive, as does any
    /// while the receiver has many of this member's messages that it has not received. So two members that both send
    /// before they receive should send [without blocking](Nonblocking::send).
    ///
    /// It fails if the receiver has gone. A [timeout](Self::with_timeout) ends it only until a receive has matched it, and the
    /// message is then never received.
    ///
    /// ```
    /// # isomem::threads(2, |world| {
    /// if world.pe() == 0 {
    ///     world.send(1, 7, b"hello")?;
    /// } else {
    ///     assert_eq!(world.receive(0, 7)?.bytes, b"hello");
    /// }
    /// # Ok(()) }).unwrap();
    /// ```
    #[inline]
    #[track_caller]
    pub fn send(&self, pe: usize, tag: u64, data: impl Source) -> Result<()> {
        self.send_bytes(Call::here("send"), pe, tag, data.read().memory)
            .map_err(|error| error.during("send"))
    }

    fn send_bytes(&self, call: Call, pe: usize, tag: u64, data: Bytes<'_>) -> Result<()> {
        let (runtime, route) = (&self.runtime, self.route(pe, tag)?);
        if !runtime.is_recorded()
            && runtime.with_messages(|engine, transport| engine.try_send(transport, route, data))?
        {
            return Ok(());
        }
        // SAFETY: `sending` does not leave this call, and its drop waits for the transport.
        let id = runtime.with_messages(|engine, transport| unsafe {
            engine.start_send(transport, route, data)
        });
        let sending = Sending::<()> { team: self.inner.clone(), to: pe, route, id, buffer: None };
        // A send that has not been matched has lent nothing.
        let withdraw = || {
            runtime.with_messages(|engine, transport| {
                let is_matched = engine.is_send_matched(id);
                if !is_matched {
                    engine.cancel_send(transport, id);
                }
                !is_matched
            })
        };
        self.block_for_message(call, &|| target(call, pe, route), withdraw, &mut || sending.poll())
    }

    /// Blocks until `poll` is ready. The team's timeout ends that only if the op can still be withdrawn, as it can until it is matched.
    pub(super) fn block_for_message<R>(
        &self,
        call: Call,
        target: &dyn Fn() -> WaitTarget,
        withdraw: impl Fn() -> bool,
        poll: &mut dyn FnMut() -> Poll<Result<R>>,
    ) -> Result<R> {
        self.runtime.calls.note(call, TeamKey::NONE, 0);
        match self.runtime.block(Wait::on(target).within(self.timeout), poll) {
            Err(error)
                if error.kind() == ErrorKind::Timeout && self.timeout.is_some() && !withdraw() =>
            {
                self.finish_matched(target, withdraw, poll)?.ok_or(error)
            }
            outcome => outcome,
        }
    }

    /// Blocks until an op that has been matched ends, or can be withdrawn after all because its peer has given up.
    pub(super) fn finish_matched<R>(
        &self,
        target: &dyn Fn() -> WaitTarget,
        withdraw: impl Fn() -> bool,
        poll: &mut dyn FnMut() -> Poll<Result<R>>,
    ) -> Result<Option<R>> {
        self.runtime.block(Wait::on(target), &mut || match poll() {
            Poll::Pending if withdraw() => Poll::Ready(Ok(None)),
            outcome => outcome.map_ok(Some),
        })
    }

    /// Sends `data` if that needs no wait, and returns whether it has. It is an error if `data` is longer than
    /// [`eager_limit`](Self::eager_limit).
    #[inline]
    pub fn try_send(&self, pe: usize, tag: u64, data: impl Source) -> Result<bool> {
        self.try_send_bytes(pe, tag, data.read().memory).map_err(|error| error.during("try_send"))
    }

    fn try_send_bytes(&self, pe: usize, tag: u64, data: Bytes<'_>) -> Result<bool> {
        let (route, len, limit) = (self.route(pe, tag)?, data.len(), self.eager_limit());
        if len > limit {
            let message =
                format_args!("{len} bytes are more than the {limit} that can be sent with no wait");
            return Err(Error::new(ErrorKind::InvalidArgument, message));
        }
        self.runtime.with_messages(|engine, transport| {
            Ok(engine.try_send(transport, route, data)? || {
                engine.poll(transport);
                engine.try_send(transport, route, data)?
            })
        })
    }

    /// The most bytes of a message that can leave before its receive. It is the same on every PE, and shrinks as jobs grow.
    #[inline]
    pub fn eager_limit(&self) -> usize {
        self.runtime.messaging.eager_limit
    }
}

impl Nonblocking<'_> {
    /// See [`Team::send`]. The handle gives `data` back. If it is dropped the send goes on, and a quiet waits for it.
    ///
    /// A timeout of the handle gives the send up. If all of the message had left by then, it is still received.
    #[track_caller]
    pub fn send<S: Source + Send + 'static>(self, pe: usize, tag: u64, data: S) -> Handle<S> {
        let (team, runtime, call) = (self.0, &self.0.runtime, Call::here("send"));
        let try_send = |route| {
            Ok((
                route,
                runtime.with_messages(|engine, transport| {
                    engine.try_send(transport, route, data.read().memory)
                })?,
            ))
        };
        let route = match team.route(pe, tag).and_then(try_send) {
            Ok((_, true)) => return Handle::done(Ok(data)),
            Ok((route, false)) => route,
            Err(error) => return Handle::refused(runtime, ContextId::DEFAULT, call.name, error),
        };
        let buffer = Lent::new(data);
        // SAFETY: the buffer is on the heap, and `sending` keeps it for as long as the engine or the transport has its data.
        let mut sending = unsafe {
            let id = runtime.with_messages(|engine, transport| {
                engine.start_send(transport, route, (*buffer.0).read().memory)
            });
            Sending { team: team.inner.clone(), to: pe, route, id, buffer: Some(buffer) }
        };
        Handle::collective(runtime, target(call, pe, route), (&Arc::default(), 0), move || {
            sending
                .poll()
                .map_ok(|()| sending.buffer.take().expect("a send ends once").into_inner())
        })
    }
}

/// A buffer that the engine points into. Unlike a `Box`, it may be moved meanwhile.
pub(super) struct Lent<B>(pub(super) *mut B);

// SAFETY: it owns the buffer.
unsafe impl<B: Send> Send for Lent<B> {}

impl<B> Lent<B> {
    pub(super) fn new(buffer: B) -> Self {
        Self(Box::into_raw(Box::new(buffer)))
    }

    pub(super) fn into_inner(self) -> B {
        // SAFETY: the pointer is a box's, and `self` is not dropped.
        *unsafe { Box::from_raw(std::mem::ManuallyDrop::new(self).0) }
    }
}

impl<B> Drop for Lent<B> {
    fn drop(&mut self) {
        // SAFETY: the pointer is a box's.
        drop(unsafe { Box::from_raw(self.0) });
    }
}
