//! An ordered stream of frames between each pair of PEs, made of puts with a signal.
//!
//! A frame's signal is the first word of its slot, and has the frame's number. So ops may arrive in any order, a short
//! frame is one cache line, and nothing needs clearing. The receiver says now and then how many it has handled.

use super::layout::{EAGER_HEADER, LINE, Layout};
use isomem_core::{
    Admission, AtomicOp, Bytes, Completion, ContextId, Location, Op, Result, Signal, Transport,
    Update, Window,
};
use zerocopy::IntoBytes;

/// The longest body that lies in its slot.
const INLINE: usize = LINE - 8;

/// What one PE tells another. Each has its words in the order of their names here.
#[derive(Clone, Copy)]
pub(super) enum Frame {
    /// The team, the sender's rank and the tag. The message follows.
    Eager([u64; 3]),
    /// The same, the message's length and the send's id.
    Offer([u64; 5]),
    /// The team, and the credit that the receiver gives back.
    Credit([u64; 2]),
    /// Asks for a [`Piece`](super::rendezvous::Piece).
    Grant([u64; 6]),
    /// The piece with this token has arrived. It has no body, since its put carries the piece.
    Delivered(u32),
    /// The team and the id of a send that has been given up.
    Withdraw([u64; 2]),
    /// The id of a send that its receiver has given up.
    Refuse([u64; 1]),
}

impl Frame {
    #[inline]
    fn parts(&self) -> (u8, &[u64]) {
        match self {
            Self::Eager(words) => (0, words),
            Self::Offer(words) => (1, words),
            Self::Credit(words) => (2, words),
            Self::Grant(words) => (3, words),
            Self::Delivered(_) => (4, &[]),
            Self::Withdraw(words) => (5, words),
            Self::Refuse(words) => (6, words),
        }
    }

    #[inline]
    fn read(kind: u8, body: Bytes<'_>) -> Self {
        fn words<const N: usize>(body: Bytes<'_>) -> [u64; N] {
            let mut words = [0; N];
            Window::of(&mut words).write(body.slice(0..8 * N));
            words
        }
        match kind {
            0 => Self::Eager(words(body)),
            1 => Self::Offer(words(body)),
            2 => Self::Credit(words(body)),
            3 => Self::Grant(words(body)),
            5 => Self::Withdraw(words(body)),
            _ => Self::Refuse(words(body)),
        }
    }
}

/// The low 24 bits of the frame's number from 1, its kind, and its body's length or its token.
#[inline]
fn signal(frame: u64, kind: u8, value: u32) -> u64 {
    (frame + 1) << 40 | u64::from(kind) << 32 | u64::from(value)
}

/// How far one direction has got: in frames, and in bytes of bodies.
#[derive(Clone, Copy, Default)]
struct Position {
    frames: u64,
    bodies: usize,
}

struct Outbound {
    sent: Position,
    handled: Position,
    /// By slot, where the bodies ended after its frame.
    ends: Box<[usize]>,
    /// Whether the peer has been told to poll this ring.
    is_announced: bool,
}

struct Inbound {
    pe: usize,
    handled: Position,
    reported: Position,
}

pub(super) struct Links {
    pub(super) layout: Layout,
    /// By PE. It is made on first use.
    outbound: Vec<Option<Box<Outbound>>>,
    /// The PEs that have ever sent, and the same as a bitmap.
    inbound: Vec<Inbound>,
    known: Vec<u64>,
    staging: Vec<u8>,
    /// Whether the transport has pushed back a report of handled frames.
    owes_room: bool,
}

/// How far a poll has got through the rings.
pub(super) struct Cursor<'a> {
    pub(super) memory: Window<'a>,
    sender: usize,
    /// It bounds the frames from one sender, which could otherwise keep a poll going.
    frames_left: usize,
}

#[inline]
fn load(memory: Window<'_>, at: Location) -> u64 {
    memory.load(at.offset).expect("the rings lie in their segment")
}

impl Links {
    pub(super) fn new(layout: Layout) -> Self {
        let (outbound, inbound, staging) = Default::default();
        Self {
            layout,
            outbound,
            inbound,
            known: vec![0; layout.pes.div_ceil(64)],
            staging,
            owes_room: false,
        }
    }

    #[inline]
    fn memory<'a>(&self, transport: &'a dyn Transport) -> Window<'a> {
        transport.local(self.layout.start.segment).expect("the host has its heaps")
    }

    #[inline]
    pub(super) fn owes_room(&self) -> bool {
        self.owes_room
    }

    /// Where the body of the next frame for `pe` goes, and where the bodies then end, if there is room.
    #[inline]
    fn room(
        &mut self,
        transport: &dyn Transport,
        pe: usize,
        len: usize,
    ) -> Option<(Location, usize)> {
        let (layout, me) = (self.layout, transport.pe());
        self.outbound.resize_with(layout.pes, || None);
        let ring = self.outbound[pe].get_or_insert_with(|| {
            let (sent, handled) = Default::default();
            Box::new(Outbound {
                sent,
                handled,
                ends: vec![0; layout.slots].into(),
                is_announced: false,
            })
        });
        let (at, end) = match len {
            ..=INLINE => (layout.slot(me, ring.sent.frames).plus(8), ring.sent.bodies),
            _ => layout.body(me, ring.sent.bodies, len),
        };
        let fits = |ring: &Outbound| {
            ring.sent.frames - ring.handled.frames < layout.slots as u64
                && end - ring.handled.bodies <= layout.bodies
        };
        if !fits(ring) {
            let frames = load(transport.local(layout.start.segment)?, layout.ring(pe));
            if frames > ring.handled.frames {
                ring.handled =
                    Position { frames, bodies: ring.ends[(frames - 1) as usize % layout.slots] };
            }
        }
        fits(ring).then_some((at, end))
    }

    /// Whether the ring to `pe` has room for any eager message.
    pub(super) fn has_room(&mut self, transport: &dyn Transport, pe: usize) -> bool {
        self.room(transport, pe, self.layout.eager_limit + EAGER_HEADER).is_some()
    }

    /// Returns false if there is no room, or the transport has pushed back.
    #[inline]
    pub(super) fn send(
        &mut self,
        transport: &dyn Transport,
        context: ContextId,
        pe: usize,
        frame: Frame,
        payload: Bytes<'_>,
    ) -> Result<bool> {
        let (kind, words) = frame.parts();
        let (header, len) = (size_of_val(words), size_of_val(words) + payload.len());
        let Some((to, end)) = self.room(transport, pe, len) else { return Ok(false) };
        let mut staging = std::mem::take(&mut self.staging);
        staging.resize(staging.len().max(len), 0);
        staging[..header].copy_from_slice(words.as_bytes());
        Window::of(&mut staging[header..]).write(payload);
        let put = (to, Bytes::of(&staging[..len]));
        let sent = self.publish(transport, pe, put, (kind, len as u32), end, &|op| {
            transport.inject(context, pe, op)
        });
        self.staging = staging;
        sent
    }

    /// Puts a piece at its place, with a [`Frame::Delivered`] as the signal.
    ///
    /// # Safety
    /// `data` and `lent` stay valid until `lent` is ready.
    pub(super) unsafe fn deliver(
        &mut self,
        transport: &dyn Transport,
        pe: usize,
        (to, data): (Location, Bytes<'_>),
        token: u32,
        lent: &Completion,
    ) -> Result<bool> {
        let Some((_, end)) = self.room(transport, pe, 0) else { return Ok(false) };
        self.publish(
            transport,
            pe,
            (to, data),
            (Frame::Delivered(token).parts().0, token),
            end,
            &|op| {
                if data.len() <= transport.inject_limit() {
                    return transport.inject(ContextId::DEFAULT, pe, op);
                }
                lent.begin();
                // SAFETY: the caller's promise. The op is counted, and if it was not taken it is counted no more.
                unsafe {
                    let admission =
                        transport.start(ContextId::DEFAULT, pe, op, Window::EMPTY, lent);
                    if admission != Ok(Admission::Accepted) {
                        Completion::finish(lent, 1, Ok(()));
                    }
                    admission
                }
            },
        )
    }

    #[inline]
    fn publish(
        &mut self,
        transport: &dyn Transport,
        pe: usize,
        (to, data): (Location, Bytes<'_>),
        (kind, value): (u8, u32),
        end: usize,
        submit: &dyn Fn(&Op<'_>) -> Result<Admission>,
    ) -> Result<bool> {
        let (layout, me) = (&self.layout, transport.pe());
        let ring = self.outbound[pe].as_mut().expect("room has been found");
        if !ring.is_announced {
            let bit = Op::Atomic {
                at: layout.senders(me),
                update: Update::new(AtomicOp::Or, 1u64 << (me % 64)),
                fetch: false,
            };
            ring.is_announced =
                transport.inject(ContextId::LIBRARY, pe, &bit)? == Admission::Accepted;
        }
        let frame = ring.sent.frames;
        let op = Op::PutSignal {
            to,
            data,
            word: layout.slot(me, frame),
            signal: Signal::Set(signal(frame, kind, value)),
        };
        if !ring.is_announced || submit(&op)? == Admission::Busy {
            return Ok(false);
        }
        ring.ends[frame as usize & (layout.slots - 1)] = end;
        ring.sent = Position { frames: frame + 1, bodies: end };
        Ok(true)
    }

    /// Begins a poll.
    #[inline]
    pub(super) fn look_for_senders<'a>(&mut self, transport: &'a dyn Transport) -> Cursor<'a> {
        let memory = self.memory(transport);
        for (index, known) in self.known.iter_mut().enumerate() {
            let mut new = load(memory, self.layout.senders(64 * index)) & !*known;
            *known |= new;
            while new != 0 {
                let (handled, reported) = Default::default();
                self.inbound.push(Inbound {
                    pe: 64 * index + new.trailing_zeros() as usize,
                    handled,
                    reported,
                });
                new &= new - 1;
            }
        }
        self.owes_room = false;
        Cursor { memory, sender: 0, frames_left: self.layout.slots }
    }

    /// The next frame of a poll, with its sender and its payload.
    #[inline]
    pub(super) fn receive(
        &mut self,
        transport: &dyn Transport,
        cursor: &mut Cursor<'_>,
    ) -> Option<(usize, Frame, Vec<u8>)> {
        let layout = &self.layout;
        loop {
            let Inbound { pe, handled, reported } = self.inbound.get_mut(cursor.sender)?;
            let slot = layout.slot(*pe, handled.frames);
            let word = load(cursor.memory, slot);
            if word >> 40 == signal(handled.frames, 0, 0) >> 40 && cursor.frames_left > 0 {
                cursor.frames_left -= 1;
                handled.frames += 1;
                let (kind, len) = ((word >> 32) as u8, word as u32 as usize);
                if kind == Frame::Delivered(0).parts().0 {
                    return Some((*pe, Frame::Delivered(word as u32), Vec::new()));
                }
                let mut at = slot.plus(8);
                if len > INLINE {
                    (at, handled.bodies) = layout.body(*pe, handled.bodies, len);
                }
                let body =
                    cursor.memory.slice(at.offset as usize..at.offset as usize + len).bytes();
                let frame = Frame::read(kind, body);
                return Some((*pe, frame, copy(body.slice(size_of_val(frame.parts().1)..len))));
            }
            // With less than this unreported, the sender has room for any frame.
            if handled.frames - reported.frames >= layout.slots as u64 / 4
                || handled.bodies - reported.bodies >= layout.bodies / 4
            {
                let update = Update::new(AtomicOp::Max, handled.frames);
                let report = Op::Atomic { at: layout.ring(transport.pe()), update, fetch: false };
                match transport.inject(ContextId::LIBRARY, *pe, &report) {
                    Ok(Admission::Busy) => self.owes_room = true,
                    // A sender that cannot be reached needs no room.
                    _ => *reported = *handled,
                }
            }
            (cursor.sender, cursor.frames_left) = (cursor.sender + 1, layout.slots);
        }
    }
}

#[inline]
fn copy(bytes: Bytes<'_>) -> Vec<u8> {
    let mut copy = Vec::with_capacity(bytes.len());
    // SAFETY: the vector has room for the bytes, and all of them are written.
    unsafe {
        Window::from_raw(copy.as_mut_ptr(), bytes.len()).write(bytes);
        copy.set_len(bytes.len());
    }
    copy
}
