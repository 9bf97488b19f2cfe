//! The protocol of messages, over any [`Transport`]. `Team::send` and `Team::receive` are its front, and the runtime polls it.
//!
//! It never blocks and reads no clock, so the simulator runs it too.
//!
//! - Each ordered pair of PEs has a ring of frames in the receiver's memory (`link`), which the receiver empties whenever
//!   it polls. So no message holds up another.
//! - A short message travels *eagerly*, inside a frame, and waits in private memory for its receive. The sender's credit
//!   bounds that memory, for each team apart.
//! - Any other message is only *offered*. Its data moves once a receive has matched it (`rendezvous`).
//! - The rings also carry the notes of the `agreement` by which a team outlives a lost member.

mod agreement;
mod layout;
mod link;
mod matching;
mod rendezvous;

pub use agreement::{Decision, Survivors, Vote};
pub use layout::Layout;
pub use matching::{Destination, Envelope, Filter, Message};

use crate::error::Result;
use agreement::{Agreement, Note};
use isomem_core::{Bytes, Completion, ContextId, Transport, Window};
use link::{Frame, Links};
use matching::{Arrival, Body, Receive, TeamQueues};
use rendezvous::{Grant, Piece};
use std::collections::{HashMap, VecDeque};
use std::hash::{BuildHasherDefault, Hasher};
use std::mem::take;
use std::sync::Arc;

/// The team of the library's own messages, whose ranks are those of the world.
pub const LIBRARY_TEAM: u64 = 0;

/// It is set in the key of a team that can be dropped. A message to any other may come before its receiver has the team.
pub const DROPPABLE: u64 = 1 << 63;

/// Its keys are PEs, counters and hashes, none of which a user picks.
type Table<V> = HashMap<u64, V, BuildHasherDefault<KeyHasher>>;

#[derive(Default)]
struct KeyHasher(u64);

impl Hasher for KeyHasher {
    fn write(&mut self, _: &[u8]) {
        unreachable!("every key is a u64");
    }

    #[inline]
    fn write_u64(&mut self, key: u64) {
        self.0 = key.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}

/// Where a message goes, and what it is matched by.
#[derive(Clone, Copy)]
pub struct Route {
    /// The receiver, numbered in the world.
    pub pe: usize,
    /// The same on all members of a team, and on no other team.
    pub team: u64,
    /// The sender's number in that team.
    pub rank: usize,
    /// The user's.
    pub tag: u64,
}

struct Outgoing {
    route: Route,
    data: Bytes<'static>,
    /// Counts the pieces of `data` that the transport has been lent.
    lent: Option<Arc<Completion>>,
    /// How many bytes the transport has taken, once the message has been offered.
    taken: Option<usize>,
    outcome: Option<Result<()>>,
}

/// What waits for room in a peer's ring.
enum Queued {
    Frame(Frame),
    /// The message of the send with this id.
    Message(u64),
    Piece(Piece),
    /// For the agreements of this team.
    Note(u64, Box<Note>),
}

/// One PE's side of the protocol. Every call must be given the same transport.
pub struct Engine {
    links: Links,
    teams: Table<TeamQueues>,
    /// By team. One outlives its team here, since other members may still ask.
    agreements: Table<Agreement>,
    sends: Table<Outgoing>,
    receives: Table<Receive>,
    /// By PE. None is empty.
    queues: Table<VecDeque<Queued>>,
    /// The receives that have more to ask for, in the order that they were matched.
    streams: VecDeque<u64>,
    grants: Vec<Option<Grant>>,
    free_buffers: Vec<usize>,
    last_id: u64,
    /// How many messages were left on teams that have been dropped, and the first of them.
    abandoned: (usize, Option<(usize, u64)>),
    has_worked: bool,
}

// SAFETY: its pointers lead to buffers that are lent until their op is taken or cancelled, which any thread may use.
unsafe impl Send for Engine {}

impl Engine {
    /// The memory of `layout` is zero on every PE.
    pub fn new(layout: Layout, pe: usize) -> Self {
        let (teams, agreements, sends, receives, queues, streams, grants) = Default::default();
        Self {
            links: Links::new(layout, pe),
            teams,
            agreements,
            sends,
            receives,
            queues,
            streams,
            grants,
            free_buffers: (0..layout::BUFFERS).collect(),
            last_id: 0,
            abandoned: (0, None),
            has_worked: false,
        }
    }

    /// Whether anything depends on further polls.
    #[inline]
    pub fn is_busy(&self) -> bool {
        !(self.sends.is_empty() && self.receives.is_empty() && self.queues.is_empty())
            || self.links.owes_room()
    }

    /// Whether any receive has yet to be taken or cancelled.
    pub fn has_receives(&self) -> bool {
        !self.receives.is_empty()
    }

    /// Whether anything has been sent or has arrived since the last call.
    #[inline]
    pub fn take_worked(&mut self) -> bool {
        take(&mut self.has_worked)
    }

    /// Handles what has arrived, and sends what can be sent. Returns whether any frame had arrived.
    pub fn poll(&mut self, transport: &dyn Transport) -> bool {
        let (mut cursor, mut has_arrived) = (self.links.look_for_senders(transport), false);
        while let Some((pe, frame, payload)) = self.links.receive(transport, &mut cursor) {
            (self.has_worked, has_arrived) = (true, true);
            self.handle(cursor.memory, pe, frame, payload);
        }
        self.flush(transport);
        has_arrived
    }

    fn handle(&mut self, memory: Window<'_>, pe: usize, frame: Frame, payload: Vec<u8>) {
        self.last_id += 1;
        let serial = self.last_id;
        let arrival = |rank: u64, tag, len, body| Arrival {
            serial,
            pe,
            envelope: Envelope { from: rank as usize, tag, len },
            body,
        };
        match frame {
            Frame::Eager([team, rank, tag]) => {
                let len = payload.len();
                self.arrive(team, arrival(rank, tag, len, Body::Eager(payload, Layout::cost(len))));
            }
            Frame::Offer([team, rank, tag, len, id]) => {
                self.arrive(team, arrival(rank, tag, len as usize, Body::Offer(id)))
            }
            Frame::Credit([team, cost]) => {
                if let Some(team) = self.teams.get_mut(&team) {
                    team.credit(pe).spent -= cost as usize;
                }
            }
            Frame::Grant(words) => self.queue(pe, Queued::Piece(Piece::from(words))),
            Frame::Delivered(token) => self.note_delivered(memory, token),
            Frame::Withdraw([team, id]) => self.note_withdrawn(pe, team, id),
            Frame::Refuse([id]) => self.note_refused(id),
            Frame::Note([team]) => self.hear_note(pe, team, &payload),
        }
    }

    fn queue(&mut self, pe: usize, item: Queued) {
        self.queues.entry(pe as u64).or_default().push_back(item);
    }

    /// Sends what has been queued, as far as there is room.
    #[inline]
    pub fn flush(&mut self, transport: &dyn Transport) {
        if !(self.streams.is_empty() && self.queues.is_empty()) {
            self.flush_queues(transport);
        }
    }

    fn flush_queues(&mut self, transport: &dyn Transport) {
        // A PE that has gone gives its sends up. If it withdrew one or sent a later one, the receiver would skip that message unawares.
        if transport.gone(transport.pe()).is_some() {
            return;
        }
        self.grant(transport);
        let mut queues = take(&mut self.queues);
        queues.retain(|&pe, queue| {
            while queue.front().is_some_and(|item| self.offer(transport, pe as usize, item)) {
                queue.pop_front();
                self.has_worked = true;
            }
            !queue.is_empty()
        });
        // A failure may have queued more.
        for (pe, later) in std::mem::replace(&mut self.queues, queues) {
            self.queues.entry(pe).or_default().extend(later);
        }
    }

    /// Returns whether `item` has left, or has failed. Nothing waits for a PE that has gone.
    fn offer(&mut self, transport: &dyn Transport, pe: usize, item: &Queued) -> bool {
        let (id, sent) = match *item {
            Queued::Frame(frame) => {
                (0, self.links.send(transport, ContextId::LIBRARY, pe, frame, Bytes::of::<u8>(&[])))
            }
            Queued::Message(id) => (id, self.announce(transport, id)),
            Queued::Piece(piece) => (piece.id, self.deliver(transport, piece)),
            Queued::Note(team, ref note) => (0, self.send_note(transport, pe, team, note)),
        };
        let failure = match sent {
            Ok(true) => return true,
            Ok(false) => transport.gone(pe),
            Err(error) => Some(error),
        };
        if let (Some(error), Some(send)) = (failure, self.sends.get_mut(&id)) {
            send.outcome = Some(Err(error.into()));
            // A receiver that is still there would wait for the rest.
            let withdrawal = send.taken.map(|_| Frame::Withdraw([send.route.team, id]));
            withdrawal.into_iter().for_each(|frame| self.queue(pe, Queued::Frame(frame)));
        }
        failure.is_some()
    }

    fn announce(&mut self, transport: &dyn Transport, id: u64) -> isomem_core::Result<bool> {
        let Some(&Outgoing { route, data, .. }) = self.sends.get(&id) else { return Ok(true) };
        let eagerly = self.send_eagerly(transport, route, data)?;
        let offer = Frame::Offer([route.team, route.rank as u64, route.tag, data.len() as u64, id]);
        let is_sent = match eagerly {
            Some(is_sent) => is_sent,
            None => self.links.send(
                transport,
                route.context(),
                route.pe,
                offer,
                Bytes::of::<u8>(&[]),
            )?,
        };
        match self.sends.get_mut(&id).filter(|_| is_sent) {
            Some(send) if eagerly.is_some() => send.outcome = Some(Ok(())),
            Some(send) => send.taken = Some(0),
            None => {}
        }
        Ok(is_sent)
    }

    /// Returns whether there was room for it, or `None` if it is too long or has no credit.
    #[inline(always)]
    fn send_eagerly(
        &mut self,
        transport: &dyn Transport,
        route: Route,
        data: Bytes<'_>,
    ) -> isomem_core::Result<Option<bool>> {
        let credit = self.teams.entry(route.team).or_default().credit(route.pe);
        if !credit.covers(&self.links.layout, data.len()) {
            return Ok(None);
        }
        let frame = Frame::Eager([route.team, route.rank as u64, route.tag]);
        let is_sent = self.links.send(transport, route.context(), route.pe, frame, data)?;
        if is_sent {
            credit.spent += Layout::cost(data.len());
            self.has_worked = true;
        }
        Ok(Some(is_sent))
    }

    /// Sends a message eagerly, if it can at once.
    pub fn try_send(
        &mut self,
        transport: &dyn Transport,
        route: Route,
        data: Bytes<'_>,
    ) -> Result<bool> {
        let is_next = !self.queues.contains_key(&(route.pe as u64));
        Ok(is_next && self.send_eagerly(transport, route, data)? == Some(true))
    }

    /// Whether a [`try_send`](Self::try_send) of any eager length would find credit, and room in the ring.
    pub fn has_room(&mut self, transport: &dyn Transport, route: Route) -> bool {
        let layout = &self.links.layout;
        !self.queues.contains_key(&(route.pe as u64))
            && self
                .teams
                .entry(route.team)
                .or_default()
                .credit(route.pe)
                .covers(layout, layout.eager_limit)
            && self.links.has_room(transport, route.pe)
    }

    /// Starts a send, and returns its id.
    ///
    /// # Safety
    /// `data` stays valid until the send has been [taken](Self::take_send), or else until the completion that
    /// [cancelling](Self::cancel_send) it gives is ready.
    pub unsafe fn start_send(
        &mut self,
        transport: &dyn Transport,
        route: Route,
        data: Bytes<'_>,
    ) -> u64 {
        // SAFETY: the caller's promise.
        let data = unsafe { Bytes::from_raw(data.as_ptr(), data.len()) };
        self.last_id += 1;
        self.sends
            .insert(self.last_id, Outgoing { route, data, lent: None, taken: None, outcome: None });
        self.queue(route.pe, Queued::Message(self.last_id));
        self.flush(transport);
        self.last_id
    }

    /// The outcome of a send, once it has ended and its data is free.
    pub fn take_send(&mut self, id: u64) -> Option<Result<()>> {
        let send = self.sends.get(&id).filter(|send| send.outcome.is_some())?;
        let std::task::Poll::Ready(lent) =
            send.lent.as_ref().map_or(Ok(()).into(), |lent| lent.poll())
        else {
            return None;
        };
        Some(self.sends.remove(&id)?.outcome?.and(lent.map_err(Into::into)))
    }

    /// Whether all of a send's data has left, so that it needs no more of its receiver.
    pub fn has_left(&self, id: u64) -> bool {
        self.sends.get(&id).is_none_or(|send| send.outcome.is_some())
    }

    /// Whether any of a send's data has been asked for.
    pub fn is_send_matched(&self, id: u64) -> bool {
        self.sends.get(&id).is_some_and(|send| send.outcome.is_some() || send.taken > Some(0))
    }

    /// Gives a send up. Unless all of it has left, no part of it is received. The transport may still have its data.
    pub fn cancel_send(&mut self, transport: &dyn Transport, id: u64) -> Option<Arc<Completion>> {
        let send = self.sends.remove(&id)?;
        if send.taken.is_some() && send.outcome.is_none() {
            self.queue(send.route.pe, Queued::Frame(Frame::Withdraw([send.route.team, id])));
            self.flush(transport);
        }
        send.lent
    }

    /// Handles the last frames of `pe`, which has been isolated, and gives back the memory that they came through.
    pub fn disconnect(&mut self, transport: &dyn Transport, pe: usize) {
        self.poll(transport);
        self.links.close(transport, pe);
    }

    /// Takes messages for a team whose key has [`DROPPABLE`], from now until it is forgotten.
    pub fn register(&mut self, team: u64) {
        self.teams.entry(team).or_default();
    }

    /// Forgets a team that has no op left.
    pub fn forget(&mut self, transport: &dyn Transport, team: u64) {
        if self.agreements.get(&team).is_some_and(|agreement| !agreement.has_begun()) {
            self.agreements.remove(&team);
        }
        self.teams
            .remove(&team)
            .into_iter()
            .flat_map(|team| team.arrivals)
            .for_each(|arrival| self.abandon(arrival));
        self.flush(transport);
    }

    /// Refuses a message to a team that has been dropped, or counts it if its send has ended.
    fn abandon(&mut self, Arrival { pe, envelope, body, .. }: Arrival) {
        match body {
            Body::Offer(id) => self.queue(pe, Queued::Frame(Frame::Refuse([id]))),
            Body::Eager(..) => {
                self.abandoned =
                    (self.abandoned.0 + 1, self.abandoned.1.or(Some((pe, envelope.tag))))
            }
        }
    }

    /// How many of the users' messages were sent in full and never received, with the PE and the tag of one.
    pub fn unreceived(&self) -> Option<(usize, usize, u64)> {
        let teams = self.teams.iter().filter(|&(&team, _)| team != LIBRARY_TEAM);
        let mut waiting = teams
            .flat_map(|(_, team)| &team.arrivals)
            .filter(|it| matches!(it.body, Body::Eager(..)));
        let count = self.abandoned.0 + waiting.clone().count();
        let (pe, tag) = self.abandoned.1.or(waiting.next().map(|it| (it.pe, it.envelope.tag)))?;
        Some((count, pe, tag))
    }
}

impl Route {
    /// The network batches the users' signals while they come in a stream, and sends the library's one by one.
    #[inline]
    fn context(self) -> ContextId {
        if self.team == LIBRARY_TEAM { ContextId::LIBRARY } else { ContextId::DEFAULT }
    }
}
