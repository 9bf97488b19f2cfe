//! Sequence numbers and acknowledgements for the packets between this PE and a peer. Every packet but a heartbeat gets
//! its header here.

use super::{Peer, Resources};
use crate::wire::{Ask, HEADER, Header, Kind};
use crate::{Buffer, SendFlags};
use std::collections::HashMap;
use std::mem::take;
use zerocopy::IntoBytes;

#[derive(Default)]
pub(super) struct Sequence {
    /// How many packets the endpoint still holds.
    pub sending: usize,
    next_out: u64,
    /// What the next packet asks for.
    pub asks: Ask,

    pub next_in: u64,
    /// By number, the packets that overtook an earlier one.
    pub early: HashMap<u64, Vec<u8>>,
    /// How many of the peer's requests have been served.
    pub served: u64,
    /// What the peer has asked for and not yet got.
    pub owes: Ask,
}

impl Sequence {
    pub fn is_settled(&self) -> bool {
        self.sending == 0 && self.owes == Ask::No
    }
}

impl Peer {
    /// Sends a packet whose body is `parts`, one after the other.
    pub(super) fn send(&mut self, resources: &mut Resources, kind: Kind, parts: &[&[u8]]) {
        let mut packet = resources.pool.take();
        packet.len = HEADER;
        for part in parts {
            packet.bytes[packet.len..][..part.len()].copy_from_slice(part);
            packet.len += part.len();
        }
        self.send_packet(resources, kind, packet);
    }

    /// Sends `packet`, which starts with room for the header.
    #[inline(always)]
    pub(super) fn send_packet(
        &mut self,
        resources: &mut Resources,
        kind: Kind,
        mut packet: Buffer,
    ) {
        let sequence = &mut self.sequence;
        let header = Header {
            secret: resources.secret.into(),
            number: sequence.next_out.into(),
            served: sequence.served.into(),
            from: (resources.pe as u32).into(),
            kind: kind as u8,
            ask: take(&mut sequence.asks) as u8,
            grace: resources.grace,
            padding: 0,
        };
        packet.bytes[..HEADER].copy_from_slice(header.as_bytes());
        sequence.next_out += 1;
        sequence.owes = Ask::No;
        // A state change must be sure to arrive before this PE closes. A ping is confirmed so that it counts in `sending`,
        // which keeps further pings from piling up for a peer that is stopped.
        let flags = match kind {
            Kind::StateChanges => SendFlags::CONFIRM,
            Kind::Empty if header.ask != 0 => SendFlags::CONFIRM,
            Kind::PutPiece => SendFlags::MORE,
            _ => SendFlags::empty(),
        };
        match resources.with_endpoint(|endpoint| endpoint.send(self.pe, packet, flags)) {
            Some(Some(buffer)) => resources.pool.give_back(buffer),
            Some(None) => sequence.sending += 1,
            None => {}
        }
    }

    /// Notes that the endpoint has given back a packet that it held.
    pub fn note_sent(&mut self) {
        self.sequence.sending -= 1;
    }
}
