//! An ordered stream of frames between each pair of PEs, made of puts with a signal.
//!
//! A frame's signal is the first word of its slot, and has the frame's number. So ops may arrive in any order, a short
//! frame is one cache line, and nothing needs clearing. The receiver says now and then how many it has handled.

use super::layout::{EAGER_HEADER, LINE, Layout};
use isomem_core::{
    Admission, AtomicOp, Bytes, Completion, ContextId, Location, Op, Result, Signal, Transport,
    Update, Window, racy,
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
    /// The team. A note of its agreement follows.
    Note([u64; 1]),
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
            Self::Note(words) => (7, words),
        }
    }

    #[inline]
    fn read(kind: u8, body: Bytes<'_>) -> Self {
        match kind {
            0 => Self::Eager(words(body)),
            1 => Self::Offer(words(body)),
            2 => Self::Credit(words(body)),
            3 => Self::Grant(words(body)),
            5 => Self::Withdraw(words(body)),
            6 => Self::Refuse(words(body)),
            _ => Self::Note(words(body)),
        }
    }
}

#[inline(always)]
fn words<const N: usize>(body: Bytes<'_>) -> [u64; N] {
    // SAFETY: the slice has the bytes of that many words.
    unsafe { racy::read(body.slice(0..8 * N).as_ptr().cast()) }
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

impl Inbound {
    /// The signal of the next frame, if that has arrived.
    #[inline(always)]
    fn signal(&self, layout: &Layout, memory: Window<'_>) -> Option<u64> {
        let word = load(memory, layout.slot(self.pe, self.handled.frames));
        (word >> 40 == signal(self.handled.frames, 0, 0) >> 40).then_some(word)
    }

    /// The `len` bytes of the next frame's body, and the position after that frame.
    #[inline(always)]
    fn body<'a>(&self, layout: &Layout, memory: Window<'a>, len: usize) -> (Bytes<'a>, Position) {
        let Position { frames, bodies } = self.handled;
        let (at, bodies) = match len {
            ..=INLINE => (layout.slot(self.pe, frames).plus(8), bodies),
            _ => layout.body(self.pe, bodies, len),
        };
        let start = at.offset as usize;
        (memory.slice(start..start + len).bytes(), Position { frames: frames + 1, bodies })
    }

    /// With less than this unreported, the sender has room for any frame.
    #[inline(always)]
    fn is_report_due(&self, layout: &Layout) -> bool {
        self.handled.frames - self.reported.frames >= layout.slots as u64 / 4
            || self.handled.bodies - self.reported.bodies >= layout.bodies / 4
    }
}

pub(super) struct Links {
    pub(super) layout: Layout,
    pe: usize,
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
    pub(super) fn new(layout: Layout, pe: usize) -> Self {
        let (outbound, inbound, staging) = Default::default();
        Self {
            layout,
            pe,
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
        let (layout, me) = (&self.layout, self.pe);
        if self.outbound.is_empty() {
            self.outbound.resize_with(layout.pes, || None);
        }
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
    #[inline(always)]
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
        if len <= INLINE && self.send_directly(transport, pe, frame, payload) {
            return Ok(true);
        }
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

    /// Fills a slot with plain stores, if they reach it. The receiver polls that cache line, and takes it back if they are slow to follow each other.
    #[inline(always)]
    fn send_directly(
        &mut self,
        transport: &dyn Transport,
        pe: usize,
        frame: Frame,
        payload: Bytes<'_>,
    ) -> bool {
        let (layout, (kind, words)) = (&self.layout, frame.parts());
        let Some(ring) =
            self.outbound[pe].as_deref_mut().filter(|it| it.is_announced && layout.is_direct)
        else {
            return false;
        };
        let (Position { frames, bodies }, at) = (ring.sent, layout.slot(self.pe, ring.sent.frames));
        let Some(Ok(slot)) =
            transport.direct(pe, at.segment).map(|all| all.part(at.offset, LINE as u64))
        else {
            return false;
        };
        let header = size_of_val(words);
        slot.slice(8 + header..LINE).write(payload);
        slot.slice(8..8 + header).write(Bytes::of(words));
        slot.store(0, signal(frames, kind, (header + payload.len()) as u32))
            .expect("a slot is aligned");
        transport.wake(pe);
        ring.ends[frames as usize & (layout.slots - 1)] = bodies;
        ring.sent.frames += 1;
        true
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
        let (layout, me) = (&self.layout, self.pe);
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

    /// Gives back this PE's ring for `pe`, which has been emptied, and in which nothing can arrive any more.
    pub(super) fn close(&mut self, transport: &dyn Transport, pe: usize) {
        self.inbound.retain(|ring| ring.pe != pe);
        self.known[pe / 64] |= 1 << (pe % 64);
        self.outbound.get_mut(pe).map(Option::take);
        let (start, end) = (self.layout.ring(pe), self.layout.ring(pe + 1));
        // If that fails, the pages only stay.
        let _ = transport.clear(start.segment, start.offset..end.offset);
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

    /// Looks up to `spins` times for the next frame from `pe`. If that is an eager message, `take` gets its words and its
    /// bytes in the ring, and the frame counts as handled unless `take` gives `None`.
    #[inline(always)]
    pub(super) fn receive_eager<R>(
        &mut self,
        transport: &dyn Transport,
        pe: usize,
        spins: u32,
        take: impl FnOnce([u64; 3], Bytes<'_>) -> Option<R>,
    ) -> Option<R> {
        let (layout, memory) = (&self.layout, self.memory(transport));
        // Only a poll reports, so one must come in time.
        let ring = self
            .inbound
            .iter_mut()
            .find(|it| it.pe == pe)
            .filter(|it| !it.is_report_due(layout))?;
        let word = (0..spins).find_map(|_| {
            ring.signal(layout, memory).or_else(|| {
                std::hint::spin_loop();
                None
            })
        })?;
        if (word >> 32) as u8 != Frame::Eager([0; 3]).parts().0 {
            return None;
        }
        let (body, next) = ring.body(layout, memory, word as u32 as usize);
        take(words(body), body.slice(EAGER_HEADER..body.len())).inspect(|_| ring.handled = next)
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
            let ring = self.inbound.get_mut(cursor.sender)?;
            if let Some(word) =
                ring.signal(layout, cursor.memory).filter(|_| cursor.frames_left > 0)
            {
                cursor.frames_left -= 1;
                let (kind, len) = ((word >> 32) as u8, word as u32 as usize);
                if kind == Frame::Delivered(0).parts().0 {
                    ring.handled.frames += 1;
                    return Some((ring.pe, Frame::Delivered(word as u32), Vec::new()));
                }
                let (body, next) = ring.body(layout, cursor.memory, len);
                ring.handled = next;
                let frame = Frame::read(kind, body);
                return Some((ring.pe, frame, copy(body.slice(size_of_val(frame.parts().1)..len))));
            }
            if ring.is_report_due(layout) {
                let update = Update::new(AtomicOp::Max, ring.handled.frames);
                let report = Op::Atomic { at: layout.ring(self.pe), update, fetch: false };
                match transport.inject(ContextId::LIBRARY, ring.pe, &report) {
                    Ok(Admission::Busy) => self.owes_room = true,
                    // A sender that cannot be reached needs no room.
                    _ => ring.reported = ring.handled,
                }
            }
            (cursor.sender, cursor.frames_left) = (cursor.sender + 1, layout.slots);
        }
    }
}

#[inline]
pub(super) fn copy(bytes: Bytes<'_>) -> Vec<u8> {
    let mut copy = Vec::with_capacity(bytes.len());
    // SAFETY: the vector has room for the bytes, and all of them are written.
    unsafe {
        Window::from_raw(copy.as_mut_ptr(), bytes.len()).write(bytes);
        copy.set_len(bytes.len());
    }
    copy
}
