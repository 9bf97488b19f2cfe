//! Receiving messages on a team.

use super::send::{Lent, withdrawal};
use super::{Nonblocking, Team};
use crate::error::{Error, ErrorKind, Result};
use crate::memory::buffer::{BorrowedTarget, Target};
use crate::memory::{Hazard, Operand, Region, TeamState};
use crate::messages::{Destination, Envelope, Filter, Message};
use crate::runtime::{Awaited, Call, Handle, Kind, WaitTarget};
use isomem_core::{ContextId, Window};
use std::sync::Arc;
use std::task::Poll;

/// A receive that spins polls this often each time that it takes the lock, which costs more than a poll.
const SPINS_UNDER_LOCK: u32 = 16;

/// The envelope, and the bytes unless they have gone to a destination.
type Received = (Envelope, Vec<u8>);

/// A posted receive. Dropping it gives the receive up.
struct Receiving {
    team: Arc<TeamState>,
    from: Option<usize>,
    id: u64,
    /// The region that the sender may write. Whoever has `self` keeps it alive.
    region: Option<*const Region>,
    /// Whether its caller has been given an outcome.
    has_ended: bool,
}

// SAFETY: a region is `Sync`.
unsafe impl Send for Receiving {}

impl Receiving {
    /// # Safety
    /// The buffer outlives the result, which is dropped.
    unsafe fn post(team: &Arc<TeamState>, filter: Filter, buffer: Option<Buffer<'_>>) -> Self {
        let destination = buffer.map(|buffer| buffer.destination(team));
        // SAFETY: the caller's promise. The drop quarantines a home that the sender may still write.
        let id = team.runtime.with_messages(|engine, transport| unsafe {
            engine.post(transport, filter, destination)
        });
        let region =
            buffer.and_then(|it| it.operand.home_in(team)).map(|(region, _)| &raw const *region);
        Self { team: team.clone(), from: filter.from, id, region, has_ended: false }
    }

    fn sender(&self) -> Option<usize> {
        self.team.runtime.with_messages(|engine, _| engine.sender_of(self.id))
    }

    fn poll(&mut self) -> Poll<Result<Received>> {
        let runtime = &self.team.runtime;
        // Read first: a PE may send and then leave.
        let sender = self.sender();
        let failure = sender.map_or_else(
            || cannot_receive(&self.team, self.from),
            |pe| runtime.cannot_take_part(pe),
        );
        let outcome = runtime.with_messages(|engine, transport| {
            engine.poll(transport);
            engine.take_receive(self.id).or_else(|| match engine.sender_of(self.id) {
                now if now != sender => None,
                Some(_) => failure.map(Err),
                None => failure
                    .or_else(|| withdrawal(engine, transport, &self.team, self.from))
                    .map(Err),
            })
        });
        self.has_ended = outcome.is_some();
        outcome.map_or(Poll::Pending, Poll::Ready)
    }
}

impl Drop for Receiving {
    fn drop(&mut self) {
        let runtime = &self.team.runtime;
        if runtime.fork_generation.is_inherited() {
            return;
        }
        let (sender, lost) = runtime.with_messages(|engine, transport| {
            (engine.sender_of(self.id), engine.cancel_receive(transport, self.id))
        });
        if let (Some(sender), Some(region)) = (sender, self.region) {
            // SAFETY: the buffer, which holds its region, outlives `self`.
            unsafe { &*region }
                .allocation
                .iter()
                .for_each(|allocation| allocation.quarantine(Hazard::Sender(sender)));
        }
        if let Some(Envelope { from, tag, .. }) = lost.filter(|_| !self.has_ended) {
            let message =
                format_args!("it was given up with the message from PE {from} with tag {tag}");
            runtime.keep_error(
                None,
                Error::new(ErrorKind::InvalidArgument, message).during("receive"),
            );
        }
    }
}

#[derive(Clone, Copy)]
struct Buffer<'a> {
    operand: Operand<'a, Window<'a>>,
    element: usize,
}

impl<'a> Buffer<'a> {
    #[inline]
    fn of<D: Target>(buffer: &'a mut D) -> Self {
        Self { operand: buffer.write(), element: size_of::<D::Item>() }
    }

    #[inline]
    fn destination(self, team: &TeamState) -> Destination<'a> {
        // Memory that has no allocation could not be quarantined.
        let home = self.operand.home_in(team).filter(|(region, _)| region.allocation.is_some());
        Destination {
            memory: self.operand.memory,
            element: self.element,
            home: home.map(|(_, at)| at),
        }
    }
}

/// Why no more messages will come from the member `from`, or why a wait for any member's is in vain.
fn cannot_receive(team: &TeamState, from: Option<usize>) -> Option<Error> {
    match from {
        Some(from) => team.runtime.cannot_take_part(team.members[from] as usize),
        None => team.failure().map(Error::from),
    }
}

fn target(call: Call, team: &TeamState, Filter { from, tag, .. }: Filter) -> WaitTarget {
    let sender = from.map_or("any PE".into(), |from| format!("PE {from}"));
    let tag = tag.map(|tag| format!(" with tag {tag}")).unwrap_or_default();
    WaitTarget {
        call,
        awaited: Awaited::Other(
            format!("from {sender}{tag}"),
            from.map(|from| team.members[from] as usize),
        ),
    }
}

#[inline]
fn message((Envelope { from, tag, .. }, bytes): Received) -> Message {
    Message { from, tag, bytes }
}

impl Team {
    #[inline]
    fn filter(&self, from: Option<usize>, tag: Option<u64>) -> Result<Filter> {
        self.runtime.fork_generation.check()?;
        from.map(|from| self.inner.world_pe(from)).transpose()?;
        Ok(Filter { team: self.inner.message_key, from, tag })
    }

    /// Waits for the first message that member `from` has [sent](Self::send) on this team with `tag`. `None` stands for any.
    ///
    /// It fails once that member has left or failed with no such message sent, or for any member once one has failed.
    /// A [timeout](Self::with_timeout) ends it only until a message has begun to arrive, so nothing is lost, and the team goes on.
    ///
    /// ```
    /// # isomem::threads(3, |world| {
    /// world.send(0, 0, [world.pe() as f64])?;
    /// for _ in (0..3).filter(|_| world.pe() == 0) {
    ///     let message = world.receive(None, None)?;
    ///     assert_eq!(message.elements::<f64>()?, [message.from as f64]);
    /// }
    /// # Ok(()) }).unwrap();
    /// ```
    #[inline]
    #[track_caller]
    pub fn receive(
        &self,
        from: impl Into<Option<usize>>,
        tag: impl Into<Option<u64>>,
    ) -> Result<Message> {
        self.receive_to(Call::here("receive"), from.into(), tag.into(), None).map(message)
    }

    /// Like [`receive`](Self::receive), into the start of `buffer`. A long message goes straight into a region.
    ///
    /// If the message does not fit, or is not whole elements, that is an error and the message stays to be received.
    #[inline]
    #[track_caller]
    pub fn receive_into(
        &self,
        from: impl Into<Option<usize>>,
        tag: impl Into<Option<u64>>,
        mut buffer: impl BorrowedTarget,
    ) -> Result<Envelope> {
        let buffer = Some(Buffer::of(&mut buffer));
        self.receive_to(Call::here("receive"), from.into(), tag.into(), buffer)
            .map(|(envelope, _)| envelope)
    }

    fn receive_to(
        &self,
        call: Call,
        from: Option<usize>,
        tag: Option<u64>,
        buffer: Option<Buffer<'_>>,
    ) -> Result<Received> {
        let receive = |filter| {
            let (runtime, destination) =
                (&self.runtime, buffer.map(|buffer| buffer.destination(&self.inner)));
            let tuning = &runtime.config.tuning;
            let sender = from.map(|from| self.inner.members[from] as usize);
            let spins = tuning.spins.clamp(1, SPINS_UNDER_LOCK);
            for _ in 0..if runtime.is_recorded() {
                0
            } else {
                1 + tuning.spins / SPINS_UNDER_LOCK + tuning.polls
            } {
                let found = runtime.with_messages(|engine, transport| {
                    let next =
                        |pe| engine.receive_next(transport, (pe, spins), filter, destination);
                    if let Some(outcome) = sender.and_then(next).map(Ok) {
                        return Ok(outcome);
                    }
                    if let Some(outcome) = engine.receive_eager(transport, filter, destination) {
                        return Ok(outcome);
                    }
                    (0..if sender.is_some() { 1 } else { spins }).any(|_| engine.poll(transport));
                    engine
                        .receive_eager(transport, filter, destination)
                        .ok_or_else(|| engine.probe(filter))
                });
                match found {
                    Ok(outcome) => return outcome,
                    Err(Some(_)) => break,
                    Err(None) if runtime.has_network => _ = runtime.transport.progress(),
                    Err(None) => std::hint::spin_loop(),
                }
            }
            // SAFETY: it does not leave this call.
            let mut receiving = unsafe { Receiving::post(&self.inner, filter, buffer) };
            let (id, target) = (receiving.id, || target(call, &self.inner, filter));
            self.block_for_message(call, &target, || self.withdraw_receive(id), &mut || {
                receiving.poll()
            })
        };
        self.filter(from, tag).and_then(receive).map_err(|error| error.during(call.name))
    }

    /// Takes a receive back, unless it has been matched.
    fn withdraw_receive(&self, id: u64) -> bool {
        self.runtime.with_messages(|engine, transport| {
            !engine.is_receive_matched(id) && engine.cancel_receive(transport, id).is_none()
        })
    }

    /// Like [`receive`](Self::receive), but it gives `None` if no such message has come. It waits only for the rest of a long one.
    #[inline]
    #[track_caller]
    pub fn try_receive(
        &self,
        from: impl Into<Option<usize>>,
        tag: impl Into<Option<u64>>,
    ) -> Result<Option<Message>> {
        self.receive_if_any(Call::here("receive"), from.into(), tag.into())
            .map_err(|error| error.during("try_receive"))
    }

    fn receive_if_any(
        &self,
        call: Call,
        from: Option<usize>,
        tag: Option<u64>,
    ) -> Result<Option<Message>> {
        let (runtime, filter) = (&self.runtime, self.filter(from, tag)?);
        if let Some(outcome) =
            runtime.with_messages(|engine, transport| engine.receive_eager(transport, filter, None))
        {
            return outcome.map(message).map(Some);
        }
        runtime.drive();
        let failure = cannot_receive(&self.inner, from);
        let posted = runtime.with_messages(|engine, transport| {
            engine.poll(transport);
            // SAFETY: there is no destination.
            let posted =
                engine.probe(filter).map(|_| unsafe { engine.post(transport, filter, None) });
            posted
                .ok_or_else(|| failure.or_else(|| withdrawal(engine, transport, &self.inner, from)))
        });
        let id = match posted {
            Ok(id) => id,
            Err(failure) => {
                runtime.follow_global_exit();
                return failure.map_or(Ok(None), Err);
            }
        };
        let mut receiving =
            Receiving { team: self.inner.clone(), from, id, region: None, has_ended: false };
        if let Poll::Ready(outcome) = receiving.poll() {
            return outcome.map(message).map(Some);
        }
        let target = || target(call, &self.inner, filter);
        Ok(self
            .finish_matched(&target, || self.withdraw_receive(id), &mut || receiving.poll())?
            .map(message))
    }

    /// Waits as [`receive`](Self::receive) does, but leaves the message to be received.
    #[inline]
    #[track_caller]
    pub fn probe(
        &self,
        from: impl Into<Option<usize>>,
        tag: impl Into<Option<u64>>,
    ) -> Result<Envelope> {
        let found = self.probe_as(Call::here("probe"), from.into(), tag.into(), &[])?;
        Ok(found.expect("with no receiver named, only a message ends the wait"))
    }

    /// Waits until any message has come, or until one of the members `pes` has room for any [`try_send`](Self::try_send).
    /// With those two calls and [`try_receive`](Self::try_receive), members can all send to each other and never deadlock.
    #[inline]
    #[track_caller]
    pub fn await_message_or_room(&self, pes: &[usize]) -> Result<()> {
        self.probe_as(Call::here("wait for a message"), None, None, pes).map(drop)
    }

    fn probe_as(
        &self,
        call: Call,
        from: Option<usize>,
        tag: Option<u64>,
        pes: &[usize],
    ) -> Result<Option<Envelope>> {
        let probe = |filter| {
            let routes = pes.iter().map(|&pe| self.route(pe, 0)).collect::<Result<Vec<_>>>()?;
            // A ring may have room while the transport pushes back, and the caller then comes straight back here.
            if !routes.is_empty() && !self.runtime.drive() {
                self.runtime.pause_if_oversubscribed();
            }
            self.block_for_message(
                call,
                &|| target(call, &self.inner, filter),
                || true,
                &mut || {
                    let failure = cannot_receive(&self.inner, from);
                    let failure = failure.or_else(|| {
                        routes.iter().find_map(|route| self.runtime.cannot_take_part(route.pe))
                    });
                    self.runtime.with_messages(|engine, transport| {
                        engine.poll(transport);
                        let found = engine.probe(filter);
                        if found.is_some()
                            || routes.iter().any(|&route| engine.has_room(transport, route))
                        {
                            return Poll::Ready(Ok(found));
                        }
                        let failure =
                            failure.or_else(|| withdrawal(engine, transport, &self.inner, from));
                        failure.map_or(Poll::Pending, |error| Poll::Ready(Err(error)))
                    })
                },
            )
        };
        self.filter(from, tag).and_then(probe).map_err(|error| error.during(call.name))
    }
}

impl Nonblocking<'_> {
    /// See [`Team::receive`]. Receives take messages in the order that they were posted.
    ///
    /// Dropping the handle, or a timeout, takes the receive back. If a message is lost by that, the next quiet fails.
    #[must_use = "a receive ends when its handle is dropped"]
    #[track_caller]
    #[inline]
    pub fn receive(
        self,
        from: impl Into<Option<usize>>,
        tag: impl Into<Option<u64>>,
    ) -> Handle<Message> {
        // SAFETY: there is no buffer.
        unsafe { self.post(from.into(), tag.into(), None, message) }
    }

    /// See [`Team::receive_into`] and [`receive`](Self::receive). The handle gives `buffer` back.
    #[must_use = "a receive ends when its handle is dropped"]
    #[track_caller]
    pub fn receive_into<D: Target + Send + 'static>(
        self,
        from: impl Into<Option<usize>>,
        tag: impl Into<Option<u64>>,
        buffer: D,
    ) -> Handle<(D, Envelope)> {
        let buffer = Lent::new(buffer);
        // SAFETY: the buffer is on the heap, and belongs to the closure that finishes the receive.
        unsafe {
            let place = Buffer::of(&mut *buffer.0);
            self.post(from.into(), tag.into(), Some(place), move |(envelope, _)| {
                (buffer.into_inner(), envelope)
            })
        }
    }

    /// # Safety
    /// `finish` owns the buffer.
    #[track_caller]
    unsafe fn post<R: Send + 'static>(
        self,
        from: Option<usize>,
        tag: Option<u64>,
        buffer: Option<Buffer<'_>>,
        finish: impl FnOnce(Received) -> R + Send + 'static,
    ) -> Handle<R> {
        let (team, call) = (&self.0.inner, Call::here("receive"));
        let filter = match self.0.filter(from, tag) {
            Ok(filter) => filter,
            Err(error) => {
                return Handle::refused(&team.runtime, ContextId::DEFAULT, call.name, error);
            }
        };
        // SAFETY: the fields of a tuple are dropped in order, so the receive ends before its buffer does.
        let mut both = (unsafe { Receiving::post(team, filter, buffer) }, Some(finish));
        if let Err(no_thread) = team.runtime.receive_in_background() {
            return Handle::refused(&team.runtime, ContextId::DEFAULT, call.name, no_thread);
        }
        Handle::pending(&team.runtime, target(call, team, filter), Kind::Receive, move |_| {
            let (receiving, finish) = { &mut both };
            receiving
                .poll()
                .map_ok(|received| finish.take().expect("a receive ends once")(received))
        })
    }
}
