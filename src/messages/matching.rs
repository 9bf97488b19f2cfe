//! Pairs the messages that have arrived with the receives that have been posted, each in their order.

use super::link::{Frame, copy};
use super::rendezvous::Stream;
use super::{DROPPABLE, Engine, Layout, Queued, Table};
use crate::error::{Error, ErrorKind, Result};
use isomem_core::{Bytes, Element, Location, Transport, Window};
use std::collections::VecDeque;

/// What is known of a message apart from its bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Envelope {
    /// The sender, numbered in the team.
    pub from: usize,
    /// The sender's tag.
    pub tag: u64,
    /// The length in bytes.
    pub len: usize,
}

/// A message that has been received.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    /// The sender, numbered in the team.
    pub from: usize,
    /// The sender's tag.
    pub tag: u64,
    /// What was sent.
    pub bytes: Vec<u8>,
}

impl Message {
    /// The bytes as elements, or an error if they are no whole number of them.
    pub fn elements<T: Element>(&self) -> Result<Vec<T>> {
        let Self { from, tag, ref bytes } = *self;
        Envelope { from, tag, len: bytes.len() }.check(size_of::<T>(), usize::MAX)?;
        let mut elements = vec![T::new_zeroed(); bytes.len() / size_of::<T>().max(1)];
        Window::of(&mut elements).write(Bytes::of(bytes));
        Ok(elements)
    }
}

impl Envelope {
    /// An error unless the message is whole elements of `size` bytes, and fits `room` bytes.
    #[inline]
    fn check(self, size: usize, room: usize) -> Result<()> {
        let Self { from, tag, len } = self;
        let misfit = |kind, why: std::fmt::Arguments<'_>| {
            Err(Error::new(
                kind,
                format_args!("the message of {len} bytes from PE {from} with tag {tag} {why}"),
            ))
        };
        if len > room {
            return misfit(ErrorKind::OutOfBounds, format_args!("does not fit a buffer of {room}"));
        }
        if !len.is_multiple_of(size) {
            return misfit(
                ErrorKind::Misaligned,
                format_args!("is not whole elements of {size} bytes"),
            );
        }
        Ok(())
    }
}

/// Which messages a receive takes. `None` stands for any.
#[derive(Clone, Copy)]
pub struct Filter {
    /// As in a [`Route`](super::Route).
    pub team: u64,
    /// Numbered in the team.
    pub from: Option<usize>,
    /// The sender's tag.
    pub tag: Option<u64>,
}

impl Filter {
    #[inline]
    fn takes(&self, envelope: &Envelope) -> bool {
        self.from.is_none_or(|from| from == envelope.from)
            && self.tag.is_none_or(|tag| tag == envelope.tag)
    }
}

/// The caller's buffer for a message.
#[derive(Clone, Copy)]
pub struct Destination<'a> {
    /// The buffer itself.
    pub memory: Window<'a>,
    /// The size of its elements.
    pub element: usize,
    /// Where it lies, if the sender can put there.
    pub home: Option<Location>,
}

pub(super) struct Arrival {
    /// It grows with each frame that arrives.
    pub(super) serial: u64,
    /// The sender, numbered in the world.
    pub(super) pe: usize,
    pub(super) envelope: Envelope,
    pub(super) body: Body,
}

pub(super) enum Body {
    /// The bytes, and the credit that they hold.
    Eager(Vec<u8>, usize),
    /// The id of the send.
    Offer(u64),
}

#[derive(Clone, Copy, Default)]
pub(super) struct Credit {
    /// What this PE's messages hold at the peer.
    pub(super) spent: usize,
    /// What the peer's messages held here, and has not been given back.
    owed: usize,
}

impl Credit {
    /// Whether a message of `len` bytes may go eagerly.
    #[inline]
    pub(super) fn covers(&self, layout: &Layout, len: usize) -> bool {
        len <= layout.eager_limit && self.spent + Layout::cost(len) <= layout.credit()
    }

    /// Counts a message as received, and returns the credit that is now to be given back, if any is.
    #[inline]
    fn release(&mut self, layout: &Layout, cost: usize) -> Option<u64> {
        self.owed += cost;
        // With less than this owed, the sender has credit for any eager message.
        (self.owed >= layout.credit() / 4).then(|| std::mem::take(&mut self.owed) as u64)
    }
}

#[derive(Default)]
pub(super) struct TeamQueues {
    /// No posted receive takes any of them.
    pub(super) arrivals: VecDeque<Arrival>,
    posted: VecDeque<(u64, Filter)>,
    /// By PE.
    credits: Table<Credit>,
}

impl TeamQueues {
    #[inline]
    pub(super) fn credit(&mut self, pe: usize) -> &mut Credit {
        self.credits.entry(pe as u64).or_default()
    }
}

pub(super) struct Receive {
    pub(super) filter: Filter,
    pub(super) destination: Option<Destination<'static>>,
    pub(super) state: ReceiveState,
    /// That of the message that it has matched.
    serial: u64,
}

pub(super) enum ReceiveState {
    Posted,
    Streaming(Stream),
    /// The sender, the envelope, and the bytes unless they are in the destination.
    Done(Result<(usize, Envelope, Vec<u8>)>),
}

impl Engine {
    /// The first message that `filter` takes, and that no receive has.
    pub fn probe(&self, filter: Filter) -> Option<Envelope> {
        self.teams
            .get(&filter.team)?
            .arrivals
            .iter()
            .map(|arrival| arrival.envelope)
            .find(|it| filter.takes(it))
    }

    /// Receives that message if it has come eagerly, which needs no posted receive.
    #[inline]
    pub fn receive_eager(
        &mut self,
        transport: &dyn Transport,
        filter: Filter,
        destination: Option<Destination<'_>>,
    ) -> Option<Result<(Envelope, Vec<u8>)>> {
        let arrivals = &mut self.teams.get_mut(&filter.team)?.arrivals;
        let index = arrivals.iter().position(|arrival| filter.takes(&arrival.envelope))?;
        let Arrival { pe, envelope, body: Body::Eager(..), .. } = arrivals[index] else {
            return None;
        };
        if let Err(error) = check(envelope, destination) {
            return Some(Err(error));
        }
        let Body::Eager(bytes, cost) = arrivals.remove(index)?.body else { return None };
        let bytes = self.consume(filter.team, pe, (bytes, cost), destination);
        self.flush(transport);
        Some(Ok((envelope, bytes)))
    }

    /// Receives the next frame from `pe` straight out of its ring, if within `spins` looks that is an eager message which
    /// `filter` takes and `destination` holds. It does nothing while an earlier message or receive could come first.
    #[inline]
    pub fn receive_next(
        &mut self,
        transport: &dyn Transport,
        (pe, spins): (usize, u32),
        filter: Filter,
        destination: Option<Destination<'_>>,
    ) -> Option<(Envelope, Vec<u8>)> {
        let team = self.teams.get_mut(&filter.team);
        let credit = team.filter(|it| it.arrivals.is_empty() && it.posted.is_empty())?.credit(pe);
        let (envelope, bytes) =
            self.links.receive_eager(transport, pe, spins, |[team, rank, tag], data| {
                let envelope = Envelope { from: rank as usize, tag, len: data.len() };
                let suits = team == filter.team
                    && filter.takes(&envelope)
                    && check(envelope, destination).is_ok();
                suits.then(|| match destination {
                    Some(destination) => {
                        destination.memory.write(data);
                        (envelope, Vec::new())
                    }
                    None => (envelope, copy(data)),
                })
            })?;
        self.has_worked = true;
        if let Some(owed) = credit.release(&self.links.layout, Layout::cost(envelope.len)) {
            self.queue(pe, Queued::Frame(Frame::Credit([filter.team, owed])));
            self.flush(transport);
        }
        Some((envelope, bytes))
    }

    /// Gives an eager message's credit back, and moves its bytes to the destination if there is one.
    #[inline]
    fn consume(
        &mut self,
        team: u64,
        pe: usize,
        (bytes, cost): (Vec<u8>, usize),
        destination: Option<Destination<'_>>,
    ) -> Vec<u8> {
        let credit = self.teams.entry(team).or_default().credit(pe);
        if let Some(owed) = credit.release(&self.links.layout, cost) {
            self.queue(pe, Queued::Frame(Frame::Credit([team, owed])));
        }
        let Some(destination) = destination else { return bytes };
        destination.memory.write(Bytes::of(&bytes));
        Vec::new()
    }

    /// Posts a receive, and returns its id.
    ///
    /// # Safety
    /// The destination stays valid until the receive has been [taken](Self::take_receive) or [cancelled](Self::cancel_receive).
    /// If it has a home and cancelling says that the message is lost, the sender may still write there.
    pub unsafe fn post(
        &mut self,
        transport: &dyn Transport,
        filter: Filter,
        destination: Option<Destination<'_>>,
    ) -> u64 {
        // SAFETY: the caller's promise.
        let destination = destination.map(|Destination { memory, element, home }| unsafe {
            Destination { memory: Window::from_raw(memory.as_ptr(), memory.len()), element, home }
        });
        self.last_id += 1;
        self.receives.insert(
            self.last_id,
            Receive { filter, destination, state: ReceiveState::Posted, serial: 0 },
        );
        self.find_message(self.last_id, filter);
        self.flush(transport);
        self.last_id
    }

    pub(super) fn find_message(&mut self, id: u64, filter: Filter) {
        let team = self.teams.entry(filter.team).or_default();
        let Some(index) = team.arrivals.iter().position(|arrival| filter.takes(&arrival.envelope))
        else {
            // Ids are in the order of posting, which a receive keeps when its message is withdrawn.
            return team
                .posted
                .insert(team.posted.partition_point(|&(other, _)| other < id), (id, filter));
        };
        if let Some(arrival) =
            team.arrivals.remove(index).and_then(|arrival| self.pair(id, arrival))
        {
            self.teams.entry(filter.team).or_default().arrivals.insert(index, arrival);
        }
    }

    /// Gives a message to the first receive that takes it, or else queues it. One that is put back gets its old place.
    #[inline]
    pub(super) fn arrive(&mut self, team: u64, mut arrival: Arrival) {
        loop {
            let Some(TeamQueues { arrivals, posted, .. }) = self.teams.get_mut(&team) else {
                if team & DROPPABLE != 0 {
                    return self.abandon(arrival);
                }
                self.register(team);
                continue;
            };
            let Some(index) = posted.iter().position(|(_, filter)| filter.takes(&arrival.envelope))
            else {
                return arrivals
                    .insert(arrivals.partition_point(|it| it.serial < arrival.serial), arrival);
            };
            let Some(unsuited) = posted.remove(index).and_then(|(id, _)| self.pair(id, arrival))
            else {
                return;
            };
            arrival = unsuited;
        }
    }

    /// Gives a message to a receive. If that cannot hold it, the receive fails and the message comes back.
    fn pair(&mut self, id: u64, arrival: Arrival) -> Option<Arrival> {
        let (&Receive { filter, destination, .. }, Arrival { pe, envelope, .. }) =
            (&self.receives[&id], &arrival);
        let (pe, envelope, serial, mut bytes) = (*pe, *envelope, arrival.serial, Vec::new());
        let room = check(envelope, destination).and_then(|()| match (&arrival.body, destination) {
            (Body::Offer(_), None) => bytes.try_reserve_exact(envelope.len).map_err(|_| {
                Error::new(
                    ErrorKind::OutOfMemory,
                    format_args!("there is no memory for a message of {} bytes", envelope.len),
                )
            }),
            _ => Ok(()),
        });
        let (state, unsuited) = match (room, arrival) {
            (Err(error), arrival) => (ReceiveState::Done(Err(error)), Some(arrival)),
            (Ok(()), Arrival { body: Body::Eager(bytes, cost), .. }) => (
                ReceiveState::Done(Ok((
                    pe,
                    envelope,
                    self.consume(filter.team, pe, (bytes, cost), destination),
                ))),
                None,
            ),
            (Ok(()), Arrival { body: Body::Offer(send), .. }) => {
                // One that needs no buffer need not wait behind those that do.
                let has_home = destination.is_some_and(|it| it.home.is_some());
                self.streams.insert(if has_home { 0 } else { self.streams.len() }, id);
                (ReceiveState::Streaming(Stream::new(pe, envelope, send, bytes)), None)
            }
        };
        let receive = self.receives.get_mut(&id)?;
        (receive.state, receive.serial) = (state, serial);
        unsuited
    }

    /// The world's number for the PE whose message a receive is in the middle of.
    pub fn sender_of(&self, id: u64) -> Option<usize> {
        if let ReceiveState::Streaming(stream) = &self.receives.get(&id)?.state {
            Some(stream.pe)
        } else {
            None
        }
    }

    /// Whether a receive has got a message, or has ended.
    pub fn is_receive_matched(&self, id: u64) -> bool {
        self.receives.get(&id).is_some_and(|receive| !matches!(receive.state, ReceiveState::Posted))
    }

    /// The outcome of a receive, once it has ended.
    pub fn take_receive(&mut self, id: u64) -> Option<Result<(Envelope, Vec<u8>)>> {
        let ReceiveState::Done(_) = self.receives.get(&id)?.state else { return None };
        let ReceiveState::Done(outcome) = self.receives.remove(&id)?.state else { return None };
        Some(outcome.map(|(_, envelope, bytes)| (envelope, bytes)))
    }

    /// Gives a receive up, and returns the message that is lost by that, if any is.
    pub fn cancel_receive(&mut self, transport: &dyn Transport, id: u64) -> Option<Envelope> {
        let Receive { filter, destination, state, serial } = self.receives.remove(&id)?;
        let lost = match state {
            ReceiveState::Posted => {
                let posted = &mut self.teams.entry(filter.team).or_default().posted;
                posted.remove(posted.partition_point(|&(other, _)| other < id));
                None
            }
            ReceiveState::Streaming(stream) => {
                self.queue(stream.pe, Queued::Frame(Frame::Refuse([stream.send])));
                Some(stream.envelope)
            }
            ReceiveState::Done(Ok((pe, envelope, bytes))) if destination.is_none() => {
                self.arrive(
                    filter.team,
                    Arrival { serial, pe, envelope, body: Body::Eager(bytes, 0) },
                );
                None
            }
            ReceiveState::Done(outcome) => outcome.ok().map(|(_, envelope, _)| envelope),
        };
        self.flush(transport);
        lost
    }
}

#[inline]
fn check(envelope: Envelope, destination: Option<Destination<'_>>) -> Result<()> {
    destination.map_or(Ok(()), |it| envelope.check(it.element, it.memory.len()))
}
