//! The numbered packets of a link, in both directions.

use super::Link;
use crate::ofi::{Failure, Work};
use crate::port::{Buffer, Port, Purpose};
use crate::wire::{HEADER, Header, Kind};
use std::collections::{HashMap, VecDeque};
use std::mem::take;
use zerocopy::IntoBytes;

#[derive(Default)]
pub(super) struct Stream {
    /// Packets and their lengths, which the provider has not taken yet.
    outbox: VecDeque<(Buffer, usize)>,
    /// How many packets the provider still holds.
    posted: usize,
    next_out: u64,
    /// Whether the next packet asks for an acknowledgement.
    pub asks: bool,

    next_in: u64,
    /// Packets that overtook an earlier one.
    early: HashMap<u64, Vec<u8>>,
    /// How many of the peer's requests have been served.
    pub served: u64,
    pub owes_acknowledgement: bool,
}

impl Stream {
    pub fn is_settled(&self) -> bool {
        self.outbox.is_empty() && self.posted == 0 && !self.owes_acknowledgement
    }

    pub fn has_posted(&self) -> bool {
        self.posted != 0
    }

    /// Whether it is this packet's turn. If not, it is kept for [`next_early`](Self::next_early).
    pub fn admit(&mut self, number: u64, packet: &[u8]) -> bool {
        let in_turn = number == self.next_in;
        if in_turn {
            self.next_in += 1;
        } else if number > self.next_in {
            self.early.insert(number, packet.to_vec());
        }
        in_turn
    }

    pub fn next_early(&mut self) -> Option<Vec<u8>> {
        if self.early.is_empty() {
            return None;
        }
        self.early.remove(&self.next_in).inspect(|_| self.next_in += 1)
    }

    pub fn discard_outbox(&mut self, port: &mut Port) {
        self.outbox.drain(..).for_each(|(buffer, _)| port.give_back(buffer));
    }
}

impl Link {
    /// Sends a packet whose body is `parts`, one after the other.
    pub(super) fn send(&mut self, port: &mut Port, kind: Kind, parts: &[&[u8]]) {
        let mut buffer = port.take_buffer();
        let mut len = HEADER;
        for part in parts {
            buffer.bytes[len..][..part.len()].copy_from_slice(part);
            len += part.len();
        }
        self.send_buffer(port, kind, buffer, len);
    }

    /// Sends the first `len` bytes of `buffer`, which start with room for the header.
    pub(super) fn send_buffer(
        &mut self,
        port: &mut Port,
        kind: Kind,
        mut buffer: Buffer,
        len: usize,
    ) {
        let stream = &mut self.stream;
        let header = Header {
            secret: port.secret.into(),
            number: stream.next_out.into(),
            served: stream.served.into(),
            from: (port.pe as u32).into(),
            kind: kind as u8,
            ask: take(&mut stream.asks).into(),
            padding: [0; 2],
        };
        buffer.bytes[..HEADER].copy_from_slice(header.as_bytes());
        stream.next_out += 1;
        stream.owes_acknowledgement = false;
        // News must be seen to leave, and a ping waits for the one before it.
        let is_watched = kind == Kind::Notices || (kind == Kind::Empty && header.ask != 0);
        if !is_watched && len <= port.max_inject && stream.outbox.is_empty() {
            let sent = port.endpoint().and_then(|it| it.inject(self.pe, &buffer.bytes[..len]));
            if self.health.note_post(port, sent.map(|()| true)) {
                return port.give_back(buffer);
            }
        }
        stream.outbox.push_back((buffer, len));
        self.post_packets(port);
    }

    pub(super) fn post_packets(&mut self, port: &mut Port) {
        let pe = self.pe;
        while let Some((buffer, len)) = self.stream.outbox.front_mut() {
            let outcome = port.front_of(buffer, *len).and_then(|local| {
                let outbox = &mut self.stream.outbox;
                let purpose =
                    || Purpose::Send { pe, buffer: outbox.pop_front().expect("it is there").0 };
                // SAFETY: the purpose owns the buffer.
                unsafe { port.post(Work::Send(pe, local), purpose) }
            });
            if !self.health.note_post(port, outcome) {
                return;
            }
            self.stream.posted += 1;
        }
    }

    /// The provider is done with a packet.
    pub fn sent(&mut self, port: &mut Port, buffer: Buffer, outcome: Result<usize, Failure>) {
        self.stream.posted -= 1;
        self.health.broken |= outcome.is_err();
        port.give_back(buffer);
    }
}
