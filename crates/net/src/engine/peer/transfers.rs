//! Hands the large ops for a peer to the endpoint, piece by piece, with the keys that the peer gives when asked.
//!
//! With RMA, a piece is one transfer. Without, a packet tells the target of the piece, and each side starts its half. On a
//! stream, that packet is a request for a put, which is acknowledged like a batch. Elsewhere the target confirms each piece.

use super::staging::Staging;
use super::transfer_op::{Copy, TransferOp};
use super::{Peer, PriorOps, Request, Resources, WINDOW, Waiter};
use crate::wire::{Ask, Extent, Kind, Piece, Place, Rejection};
use crate::{Capabilities, Remote, Tag, Transfer};
use isomem_core::{Bytes, ContextId, Error, ErrorKind, Location, Op, Result, Window};
use std::mem::take;
use zerocopy::IntoBytes;

const MOST_OPS: usize = 32;
/// A connection carries this much at most ahead of a packet, so a long transfer does not look like silence.
const MOST_BYTES_STARTED: usize = 16 << 20;
const LONGEST_PIECE: usize = MOST_BYTES_STARTED / 4;

/// Tells the protocol which transfer has ended. The default one is for driving an endpoint without the protocol.
#[derive(Clone, Copy, Debug, Default)]
pub struct Token(Purpose);

#[derive(Clone, Copy, Debug, Default)]
enum Purpose {
    /// A part of this PE's op with that id, and its slot if the op is staged.
    Own { id: u64, len: u32, slot: Option<u8> },
    /// A piece of the peer's put with that id.
    PeersPut { id: u64 },
    /// The same on a stream, with what the peer has asked for once the piece is in place.
    PeersRequest(Ask),
    #[default]
    PeersGet,
}

#[derive(Default)]
pub(super) struct Transfers {
    ops: Vec<TransferOp>,
    last_id: u64,
    bytes_started: usize,
    /// How many pieces of the peer's ops the endpoint has.
    serving: usize,
    /// What the peer has answered of its extents, with their keys. They are few.
    keys: Vec<(Extent, Vec<u8>)>,
    queries: u64,
    answers: u64,
}

impl Transfers {
    /// Whether this PE has no such op for the peer.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.ops.is_empty()
    }

    pub fn is_settled(&self) -> bool {
        self.is_empty() && self.serving == 0
    }

    fn among(&self, prior: PriorOps) -> impl Iterator<Item = &TransferOp> {
        self.ops
            .iter()
            .filter(move |op| op.epoch <= prior.epoch && prior.contexts.contain(op.context))
    }

    pub fn note_key(&mut self, extent: Extent, key: &[u8]) {
        if extent.start != extent.end {
            self.keys.retain(|(old, _)| (old.segment, old.start) != (extent.segment, extent.start));
            self.keys.push((extent, key.into()));
        }
        self.answers += 1;
    }

    /// An op that has failed meanwhile is no longer there.
    pub fn note_arrived(&mut self, id: u64) {
        if let Some(op) = self.ops.iter_mut().find(|op| op.id == id) {
            op.unconfirmed = op.unconfirmed.saturating_sub(1);
        }
    }

    /// Where the `len` bytes at `at` start, and how many bytes have the same key from there, if all are known to exist.
    fn find(&self, at: Location, len: usize) -> Option<(Remote<'_>, u64)> {
        let holds = |extent: &Extent| {
            extent.segment == at.segment.0
                && (extent.start.get()..extent.end.get()).contains(&at.offset)
        };
        let (extent, key) = self.keys.iter().find(|(extent, _)| holds(extent))?;
        let exists = at.offset.saturating_add(len as u64) <= extent.segment_len.get();
        let remote = Remote { key, offset: at.offset - extent.start.get() };
        exists.then_some((remote, extent.end.get() - at.offset))
    }
}

impl Peer {
    /// Whether any of `ops` is a transfer that is under way.
    pub fn has_transfers(&self, ops: PriorOps) -> bool {
        self.transfers.among(ops).next().is_some()
    }

    /// Whether the endpoint has a piece of an op of the peer's.
    pub fn is_serving(&self) -> bool {
        self.transfers.serving != 0
    }

    pub fn has_nic_atomics(&self, ops: PriorOps) -> bool {
        self.transfers.among(ops).any(|op| op.has_nic_atomic)
    }

    /// Starts `op` as a transfer, which must not overtake `fenced`. Returns false if busy.
    ///
    /// An op that has no `waiter` has a NIC atomic in it and data that fits a packet, or else data in a segment.
    pub fn transfer(
        &mut self,
        resources: &mut Resources,
        context: ContextId,
        op: &Op<'_>,
        waiter: Option<Waiter>,
        fenced: PriorOps,
    ) -> Result<bool> {
        // A stream keeps the order of whatever has been sent.
        if resources.is_stream() && !self.has_transfers(fenced) {
            self.send_batch(resources);
        } else if self.has_pending(fenced) {
            self.flush(resources, fenced);
            return Ok(false);
        }
        if self.transfers.ops.len() >= MOST_OPS || !resources.has_buffer_for(context) {
            return Ok(false);
        }
        self.transfers.last_id += 1;
        let op = TransferOp::new(resources, self.transfers.last_id, context, op, waiter)?;
        self.transfers.ops.push(op);
        self.advance_transfers(resources);
        Ok(true)
    }

    /// The endpoint is done with a transfer.
    pub fn note_done(&mut self, resources: &mut Resources, token: Token, outcome: Result<u64>) {
        if outcome.is_ok() {
            self.note_alive();
        }
        let Purpose::Own { id, len, slot } = token.0 else {
            self.transfers.serving -= 1;
            self.health.is_broken |= outcome.is_err();
            match (token.0, outcome) {
                (Purpose::PeersPut { id }, Ok(_)) => {
                    self.send(resources, Kind::PieceArrived, &[&id.to_le_bytes()]);
                }
                (Purpose::PeersRequest(ask), Ok(_)) => {
                    self.sequence.served += 1;
                    self.sequence.owes = self.sequence.owes.max(ask);
                }
                _ => {}
            }
            return;
        };
        self.transfers.bytes_started -= len as usize;
        let op = self.transfers.ops.iter_mut().find(|op| op.id == id);
        let op = op.expect("an op stays listed while the endpoint has a part of it");
        op.started -= 1;
        if let (Some(staging), Some(slot)) = (&mut op.staging, slot) {
            // SAFETY: the op is not finished, so its memory is still lent.
            unsafe { staging.end(&mut resources.pool, slot, outcome.is_ok()) };
        }
        match outcome {
            Ok(value) => op.deliver(value),
            Err(error) => _ = op.error.get_or_insert(self.gone.unwrap_or(error)),
        }
    }

    /// The endpoint has nothing any more, and no event will say so.
    pub fn note_endpoint_closed(&mut self, error: Error) {
        (self.sequence.sending, self.transfers.serving) = (0, 0);
        for op in self.transfers.ops.iter_mut().filter(|op| op.started != 0) {
            op.started = 0;
            op.error.get_or_insert(self.gone.unwrap_or(error));
        }
    }

    pub(super) fn advance_transfers(&mut self, resources: &mut Resources) {
        let mut ops = take(&mut self.transfers.ops);
        ops.retain_mut(|op| {
            if op.error.is_none() && !op.is_over() {
                op.error = self.gone.or_else(|| self.advance_op(resources, op).err());
            }
            let is_over = op.is_over();
            if is_over {
                op.finish(resources, self.pe);
            }
            !is_over
        });
        self.transfers.ops = ops;
    }

    fn advance_op(&mut self, resources: &mut Resources, op: &mut TransferOp) -> Result<()> {
        while let Some(copy) = op.copy {
            let Some(room) = self.room_at(resources, op, copy.remote, copy.len)? else {
                return Ok(());
            };
            let longest =
                if op.staging.is_some() { resources.pool.buffer_len() } else { LONGEST_PIECE };
            let room = room.min(resources.segments.room_in_extent(copy.local)) as usize;
            let len = copy.len.min(room).min(longest).min(resources.properties.max_transfer);
            if self.transfers.bytes_started + len > MOST_BYTES_STARTED
                || op.staging.as_ref().is_some_and(|staging| staging.is_full())
            {
                return Ok(());
            }
            if copy.is_put && resources.is_stream() {
                self.send_batch(resources);
                if self.unacknowledged.len() >= WINDOW {
                    return Ok(());
                }
                let mut request = Request::new(resources, op.epoch);
                request.enter_run(op.context, None);
                self.note_request(request);
            }
            if !self.start_piece(resources, op, Copy { len, ..copy }) {
                if op.staging.is_some() {
                    let reason = "the NIC would not register a buffer; see `ulimit -l`";
                    return Err(Error::new(ErrorKind::OutOfMemory, reason));
                }
                op.staging = Some(Box::<Staging>::default());
                continue;
            }
            let (local, remote) = (copy.local.wrapping_add(len), copy.remote.plus(len));
            op.copy =
                (len < copy.len).then_some(Copy { local, remote, len: copy.len - len, ..copy });
        }
        // The atomic waits until all of the copy has arrived or is in the stream, so a signal cannot overtake its data.
        let (Some((at, update)), 0, 0) = (op.atomic, op.started, op.unconfirmed) else {
            return Ok(());
        };
        if !op.has_nic_atomic {
            let signal = Op::Atomic { at, update, fetch: false };
            op.atomic.take_if(|_| self.send_signal(resources, op.context, &signal, op.epoch));
        } else if self.room_at(resources, op, at, update.ty.size())?.is_some() {
            let (remote, _) = self.transfers.find(at, 0).expect("its key has just been found");
            // SAFETY: an atomic has no local memory.
            unsafe { start(resources, self.pe, op, Transfer::Atomic(update, remote), 0, None) };
            op.atomic = None;
        }
        Ok(())
    }

    /// Returns false if the endpoint cannot register the piece's memory.
    fn start_piece(&mut self, resources: &mut Resources, op: &mut TransferOp, piece: Copy) -> bool {
        // SAFETY: the op's memory is lent until it is finished.
        let staged = op.staging.as_mut().map(|staging| unsafe { staging.begin(resources, piece) });
        let (slot, local) = staged.map_or((None, piece.local), |(slot, local)| (Some(slot), local));
        let Copy { is_put, remote: at, len, .. } = piece;
        let has_rma = resources.properties.capabilities.contains(Capabilities::RMA);
        if !has_rma {
            let piece = Piece { at: at.into(), len: (len as u64).into(), id: op.id.into() };
            let kind = if is_put { Kind::PutPiece } else { Kind::GetPiece };
            self.send(resources, kind, &[piece.as_bytes()]);
            op.unconfirmed += usize::from(is_put && !resources.is_stream());
        }
        let (remote, _) = self.transfers.find(at, len).expect("its key has just been found");
        // SAFETY: the piece lies in a segment, in a buffer of the op, or in memory that the caller has lent until the
        // op is finished. An op is not finished while the endpoint has a part of it.
        let is_started = unsafe {
            let transfer = match (is_put, has_rma) {
                (true, true) => Transfer::Write(Bytes::from_raw(local, len), remote),
                (true, false) => Transfer::Send(Bytes::from_raw(local, len), Tag::Put),
                (false, true) => Transfer::Read(Window::from_raw(local, len), remote),
                (false, false) => Transfer::Receive(Window::from_raw(local, len), Tag::Get),
            };
            start(resources, self.pe, op, transfer, len, slot)
        };
        self.transfers.bytes_started += if is_started { len } else { 0 };
        is_started
    }

    /// Starts this PE's half of a piece of the peer's op. The peer has checked its bounds, so `None` means nonsense.
    pub(super) fn serve_piece(
        &mut self,
        resources: &mut Resources,
        (kind, ask): (Kind, Ask),
        piece: Piece,
    ) -> Option<()> {
        let at = Location::from(piece.at);
        let memory =
            resources.segments.window(at.segment)?.part(at.offset, piece.len.get()).ok()?;
        let (transfer, purpose) = match kind {
            _ if resources.properties.capabilities.contains(Capabilities::RMA) => return None,
            Kind::PutPiece if resources.is_stream() => {
                (Transfer::Receive(memory, Tag::Put), Purpose::PeersRequest(ask))
            }
            Kind::PutPiece => {
                (Transfer::Receive(memory, Tag::Put), Purpose::PeersPut { id: piece.id.get() })
            }
            _ => (Transfer::Send(memory.bytes(), Tag::Get), Purpose::PeersGet),
        };
        // SAFETY: segments outlive the endpoint.
        resources.with_endpoint(|endpoint| unsafe {
            endpoint.start(self.pe, transfer, Token(purpose))
        })?;
        self.transfers.serving += 1;
        Some(())
    }

    /// How many bytes at `at` have the same key, or `None` while the peer is being asked.
    ///
    /// A peer grows its segments without telling anyone, so the `len` bytes there are out of bounds only if they
    /// still are in an answer that was asked for after the op began.
    fn room_at(
        &mut self,
        resources: &mut Resources,
        op: &mut TransferOp,
        at: Location,
        len: usize,
    ) -> Result<Option<u64>> {
        let room = self.transfers.find(at, len).map(|(_, room)| room);
        match (room, op.query) {
            (Some(_), _) => op.query = None,
            (None, Some(query)) if query <= self.transfers.answers => {
                return Err(Rejection::new(0, ErrorKind::OutOfBounds).error(self.pe));
            }
            (None, Some(_)) => {}
            (None, None) => {
                self.transfers.queries += 1;
                op.query = Some(self.transfers.queries);
                self.send(resources, Kind::KeyQuery, &[Place::from(at).as_bytes()]);
            }
        }
        Ok(room)
    }
}

/// Starts a part of `op` that has `len` bytes, as [`Endpoint::start`](crate::Endpoint::start) does.
///
/// # Safety
/// The local memory is valid until `op` is finished.
unsafe fn start(
    resources: &mut Resources,
    pe: usize,
    op: &mut TransferOp,
    transfer: Transfer<'_>,
    len: usize,
    slot: Option<u8>,
) -> bool {
    let token = Token(Purpose::Own { id: op.id, len: len as u32, slot });
    // SAFETY: the caller's promise. `started` keeps the op from being finished.
    let started =
        resources.with_endpoint(|endpoint| unsafe { endpoint.start(pe, transfer, token) });
    let is_started = started.expect("every peer is abandoned when the endpoint closes");
    op.started += usize::from(is_started);
    is_started
}
