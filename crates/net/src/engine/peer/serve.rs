//! Handles the packets that a peer has sent: applies its batches, and ends the requests that it acknowledges.

use super::{Peer, Resources};
use crate::Capabilities;
use crate::wire::{Ask, Extent, HEADER, Header, Kind, Piece, Place, Rejection, StateChange};
use isomem_core::executor::execute_ops;
use std::ops::ControlFlow;
use zerocopy::little_endian::U64;
use zerocopy::{FromBytes, IntoBytes, TryFromBytes};

impl Peer {
    /// Handles `packet` in the order of the numbers, and adds what it says of PEs' states to `changes`.
    pub fn receive(
        &mut self,
        resources: &mut Resources,
        number: u64,
        packet: &[u8],
        changes: &mut Vec<StateChange>,
    ) {
        if number == self.sequence.next_in {
            // Only the packet with the next number is a sign of life. A connection that is reset and opened again
            // loses packets, and the later ones would make a peer seem alive although the gap never closes.
            self.health.note_heard(resources.now);
            self.health.is_broken |= self.handle(resources, packet, changes).is_none();
            while !self.sequence.early.is_empty()
                && let Some(packet) = self.sequence.early.remove(&self.sequence.next_in)
            {
                self.health.is_broken |= self.handle(resources, &packet, changes).is_none();
            }
        } else if resources.properties.capabilities.contains(Capabilities::ORDERED) {
            self.health.is_broken = true;
        } else if number > self.sequence.next_in {
            self.sequence.early.insert(number, packet.to_vec());
        }
    }

    /// Returns `None` if the packet is malformed, after which the connection counts as broken.
    fn handle(
        &mut self,
        resources: &mut Resources,
        packet: &[u8],
        changes: &mut Vec<StateChange>,
    ) -> Option<()> {
        self.sequence.next_in += 1;
        let (header, body) = Header::ref_from_prefix(packet).ok()?;
        let kind = Kind::try_read_from_bytes(&[header.kind]).ok()?;
        let ask = Ask::try_read_from_bytes(&[header.ask]).ok()?;
        if !(kind == Kind::PutPiece && resources.is_stream()) {
            self.sequence.owes = self.sequence.owes.max(ask);
        }
        resources.has_served_user |= (kind == Kind::Batch && ask != Ask::No)
            || matches!(kind, Kind::PutPiece | Kind::GetPiece);
        if self.gone.is_none() {
            let reply = if kind == Kind::Reply { body } else { &[] };
            self.acknowledge(resources, header.served.get(), reply)?;
        }
        match kind {
            Kind::Empty | Kind::Reply | Kind::Heartbeat => {}
            Kind::Batch => self.serve_batch(resources, body),
            Kind::StateChanges => {
                changes.extend(<[StateChange]>::ref_from_bytes(body).ok()?);
                self.sequence.served += 1;
            }
            Kind::Rejections => {
                let rejections = <[Rejection]>::ref_from_bytes(body).ok()?;
                self.unacknowledged.front_mut()?.rejections = rejections.to_vec();
            }
            Kind::KeyQuery => {
                let place = Place::read_from_bytes(body).ok()?;
                self.writes_unchecked |=
                    resources.properties.capabilities.contains(Capabilities::RMA);
                let (extent, key) = resources.segments.extent_at(place.into());
                let answer = [extent.as_bytes(), key].concat();
                self.send(resources, Kind::Key, &[&answer]);
            }
            Kind::Key => {
                let (extent, key) = Extent::read_from_prefix(body).ok()?;
                self.transfers.note_key(extent, key);
            }
            Kind::PutPiece | Kind::GetPiece => {
                self.serve_piece(resources, (kind, ask), Piece::read_from_bytes(body).ok()?)?;
            }
            Kind::PieceArrived => {
                self.transfers.note_arrived(U64::read_from_bytes(body).ok()?.get())
            }
        }
        Some(())
    }

    /// Ends the requests up to number `served`. The last of them returned `reply`.
    fn acknowledge(&mut self, resources: &mut Resources, served: u64, reply: &[u8]) -> Option<()> {
        while self.acknowledged < served {
            self.acknowledged += 1;
            let reply = if self.acknowledged == served { reply } else { &[] };
            self.unacknowledged.pop_front()?.complete(resources, self.pe, reply);
        }
        Some(())
    }

    fn serve_batch(&mut self, resources: &mut Resources, ops: &[u8]) {
        let (mut reply, mut rejections) = (resources.pool.take(), Vec::new());
        // A batch mixes contexts, so an op that fails does not stop the rest.
        let reject = |op: usize, error: isomem_core::Error| {
            rejections.push(Rejection::new(op as u32, error.kind()));
            ControlFlow::Continue(())
        };
        let room = &mut reply.bytes[HEADER..][..resources.data_limit];
        let filled =
            execute_ops(ops, |segment| resources.segments.window(segment), room, reject).filled;
        if !rejections.is_empty() {
            self.send(resources, Kind::Rejections, &[rejections.as_bytes()]);
        }
        self.sequence.served += 1;
        if filled == 0 {
            resources.pool.give_back(reply);
        } else {
            reply.len = HEADER + filled;
            self.send_packet(resources, Kind::Reply, reply);
        }
    }
}
