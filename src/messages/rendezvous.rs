//! Moves the data of an offered message, once a receive has matched it.
//!
//! The receiver grants the sender a place for each piece, and the sender puts the piece there straight from its caller's
//! buffer. In symmetric memory, the place is the destination itself. No PE can reach another's private memory, so for such a
//! destination it is one of a few buffers, which the receiver empties while the next is filled.

use super::link::Frame;
use super::matching::{Arrival, Body, Envelope, Receive, ReceiveState};
use super::{Engine, Queued, layout};
use crate::error::{Error, ErrorKind};
use isomem_core::{Location, Segment, Transport, Window};
use std::mem::take;

/// One sender leaves buffers for others, in case it stalls or dies.
const MOST_BUFFERS: usize = layout::BUFFERS / 2;

/// So many receives that have no place yet are passed over in search of one that has. It bounds the time of a poll.
const MOST_PASSED: usize = 64;

/// A message whose data is on its way.
pub(super) struct Stream {
    pub(super) pe: usize,
    pub(super) envelope: Envelope,
    /// The id of the send.
    pub(super) send: u64,
    /// Room for the message, if the receive has no destination.
    bytes: Vec<u8>,
    /// How many bytes have been asked for, once any piece has been. An empty message is one empty piece.
    granted: Option<usize>,
    awaited: usize,
}

impl Stream {
    pub(super) fn new(pe: usize, envelope: Envelope, send: u64, bytes: Vec<u8>) -> Self {
        Self { pe, envelope, send, bytes, granted: None, awaited: 0 }
    }
}

/// A piece that has been asked for. It outlives a receive that is given up, since the sender may still put it.
pub(super) struct Grant {
    pe: usize,
    receive: u64,
    piece: Piece,
    buffer: Option<usize>,
}

/// The bytes from `start` on of the send `id`, and where they go.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub(super) id: u64,
    start: usize,
    len: usize,
    to: Location,
    /// The index of its grant.
    token: u32,
}

impl From<[u64; 6]> for Piece {
    fn from([id, start, len, segment, offset, token]: [u64; 6]) -> Self {
        let to = Location { segment: Segment(segment as u32), offset };
        Self { id, start: start as usize, len: len as usize, to, token: token as u32 }
    }
}

impl From<Piece> for [u64; 6] {
    fn from(Piece { id, start, len, to, token }: Piece) -> Self {
        [id, start as u64, len as u64, to.segment.0.into(), to.offset, token.into()]
    }
}

impl Engine {
    /// Asks for as many pieces as there are places for.
    pub(super) fn grant(&mut self, transport: &dyn Transport) {
        if !self.streams.is_empty() && transport.departures().all > 0 {
            self.revoke_buffers(transport);
        }
        let mut index = 0;
        while let Some(&id) = self.streams.get(index) {
            match self.grant_piece(transport, id) {
                Some(true) => {}
                // The rest get their turn when a buffer is free.
                Some(false) if self.free_buffers.is_empty() || index == MOST_PASSED => break,
                Some(false) => index += 1,
                None => _ = self.streams.remove(index),
            }
        }
    }

    /// Takes back the buffers of the PEs that can no longer write, and whose last pieces no receive waits for.
    fn revoke_buffers(&mut self, transport: &dyn Transport) {
        for grant in self.grants.iter_mut().flatten() {
            if grant.buffer.is_some()
                && !self.receives.contains_key(&grant.receive)
                && transport.is_isolated(grant.pe)
            {
                self.free_buffers.extend(grant.buffer.take());
            }
        }
    }

    /// Returns whether there was a place, or `None` if the receive has no more to ask for.
    fn grant_piece(&mut self, transport: &dyn Transport, receive: u64) -> Option<bool> {
        let Receive { destination, state, .. } = self.receives.get_mut(&receive)?;
        let ReceiveState::Streaming(stream) = state else { return None };
        let (pe, start) = (stream.pe, stream.granted.unwrap_or(0));
        let rest = Some(stream.envelope.len - start)
            .filter(|&rest| rest > 0 || stream.granted.is_none())?;
        let holders = || self.grants.iter().flatten().filter(|grant| grant.buffer.is_some());
        let (to, len, buffer) = match destination.and_then(|it| it.home) {
            Some(home) => (home, rest, None),
            None if holders().filter(|grant| grant.pe == pe).count() >= MOST_BUFFERS => {
                return Some(false);
            }
            None => {
                let Some(buffer) = self.free_buffers.pop() else {
                    // A PE that was taken for dead may still write, so its buffers stay out of use until it is isolated.
                    let Some(lost) =
                        holders().map(|grant| transport.gone(grant.pe)).reduce(Option::and)?
                    else {
                        return Some(false);
                    };
                    let refusal = Frame::Refuse([stream.send]);
                    *state = ReceiveState::Done(Err(lost.into()));
                    self.queue(pe, Queued::Frame(refusal));
                    return None;
                };
                (
                    self.links.layout.buffer(buffer),
                    rest.min(self.links.layout.buffer_len),
                    Some(buffer),
                )
            }
        };
        (stream.granted, stream.awaited) = (Some(start + len), stream.awaited + 1);
        let token = self.grants.iter().position(Option::is_none).unwrap_or(self.grants.len());
        let piece = Piece { id: stream.send, start, len, to, token: token as u32 };
        self.grants.resize_with(self.grants.len().max(token + 1), || None);
        self.grants[token] = Some(Grant { pe, receive, piece, buffer });
        self.queue(pe, Queued::Frame(Frame::Grant(piece.into())));
        Some(true)
    }

    /// Returns false if the piece must wait.
    pub(super) fn deliver(
        &mut self,
        transport: &dyn Transport,
        piece: Piece,
    ) -> isomem_core::Result<bool> {
        let Some(send) = self.sends.get_mut(&piece.id).filter(|send| send.outcome.is_none()) else {
            return Ok(true);
        };
        let (data, lent) = (
            send.data.slice(piece.start..piece.start + piece.len),
            send.lent.get_or_insert_default(),
        );
        // SAFETY: the send is taken only once `lent` is ready, and whoever cancels it keeps both until then.
        let is_sent = unsafe {
            self.links.deliver(transport, send.route.pe, (piece.to, data), piece.token, lent)
        }?;
        if is_sent {
            send.taken = Some(piece.start + piece.len);
            send.outcome = (send.taken == Some(send.data.len())).then_some(Ok(()));
        }
        Ok(is_sent)
    }

    pub(super) fn note_delivered(&mut self, memory: Window<'_>, token: u32) {
        let Some(Grant { receive, piece, buffer, .. }) = self.grants[token as usize].take() else {
            return;
        };
        self.free_buffers.extend(buffer);
        let Some(Receive { destination, state, .. }) = self.receives.get_mut(&receive) else {
            return;
        };
        let ReceiveState::Streaming(stream) = state else { return };
        let len = stream.envelope.len;
        if buffer.is_some() {
            // SAFETY: with no destination, the vector has room for the whole message.
            let whole = destination.map_or_else(
                || unsafe { Window::from_raw(stream.bytes.as_mut_ptr(), len) },
                |it| it.memory,
            );
            let start = piece.to.offset as usize;
            whole.slice(piece.start..len).write(memory.slice(start..start + piece.len).bytes());
        }
        stream.awaited -= 1;
        if stream.awaited == 0 && stream.granted == Some(len) {
            if destination.is_none() {
                // SAFETY: the pieces have covered the message.
                unsafe { stream.bytes.set_len(len) };
            }
            *state = ReceiveState::Done(Ok((stream.pe, stream.envelope, take(&mut stream.bytes))));
        }
    }

    /// The frames before this one have been handled, so no piece of the send is on its way.
    pub(super) fn note_withdrawn(&mut self, pe: usize, team: u64, send: u64) {
        for grant in &mut self.grants {
            self.free_buffers.extend(
                grant.take_if(|it| it.pe == pe && it.piece.id == send).and_then(|it| it.buffer),
            );
        }
        if let Some(team) = self.teams.get_mut(&team) {
            team.arrivals.retain(|arrival| !matches!(*arrival, Arrival { pe: from, body: Body::Offer(id), .. } if from == pe && id == send));
        }
        let has_it = |it: &Receive| matches!(&it.state, ReceiveState::Streaming(it) if it.pe == pe && it.send == send);
        if let Some((&id, receive)) = self.receives.iter_mut().find(|(_, receive)| has_it(receive))
        {
            receive.state = ReceiveState::Posted;
            let filter = receive.filter;
            self.streams.retain(|&other| other != id);
            self.find_message(id, filter);
        }
    }

    pub(super) fn note_refused(&mut self, id: u64) {
        let Some(send) = self.sends.get_mut(&id).filter(|send| send.outcome.is_none()) else {
            return;
        };
        let route = send.route;
        let message = format_args!(
            "PE {} has given up the message with tag {}, or its team",
            route.pe, route.tag
        );
        send.outcome = Some(Err(Error::new(ErrorKind::Poisoned, message).about(route.pe)));
        self.queue(route.pe, Queued::Frame(Frame::Withdraw([route.team, id])));
    }
}
