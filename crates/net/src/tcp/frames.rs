//! Packets and transfers on a byte stream. It does no I/O of its own, so it can be fuzzed.
//!
//! A frame is a [`FrameHeader`] and then its body. A packet's header takes the place of the job's secret, with which
//! every packet starts. So a packet is written in one piece, and the secret is never sent.

use crate::{Buffer, BufferPool, Event, Token};
use arrayvec::ArrayVec;
use isomem_core::{Bytes, Error, Window};
use std::collections::VecDeque;
use zerocopy::little_endian::U64;
use zerocopy::{FromBytes, Immutable, IntoBytes, Unaligned};

#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C)]
struct FrameHeader {
    /// A transfer's tag, or [`PACKET`].
    kind: U64,
    /// The length of the body.
    len: U64,
}

const PACKET: u64 = 2;
const HEADER_LEN: usize = size_of::<FrameHeader>();
const _: () = assert!(HEADER_LEN == size_of::<u128>());

/// How much is read beyond the current frame, so that a short frame takes one system call. It is also the most of a
/// transfer that is copied.
pub const READ_AHEAD: usize = 4 << 10;

/// The stream has ended or failed, or does not hold valid frames.
pub struct Broken;

enum Queued {
    Packet(Buffer),
    Transfer(FrameHeader, Bytes<'static>, Token),
}

impl Queued {
    fn parts(&self) -> [Bytes<'_>; 2] {
        match self {
            Self::Packet(packet) => [Bytes::of(packet.packet()), Window::EMPTY.bytes()],
            Self::Transfer(header, data, _) => [Bytes::of(header.as_bytes()), *data],
        }
    }

    fn ended(self, pe: usize, outcome: Result<u64, Error>) -> Event {
        match self {
            Self::Packet(packet) => Event::Sent(pe, packet),
            Self::Transfer(.., token) => Event::Done(pe, token, outcome),
        }
    }
}

/// Turns a packet into its frame.
#[inline]
pub fn frame(packet: &mut Buffer) {
    let header = FrameHeader {
        kind: PACKET.into(),
        len: ((packet.packet().len() - HEADER_LEN) as u64).into(),
    };
    packet.room()[..HEADER_LEN].copy_from_slice(header.as_bytes());
}

/// The frames that wait for room in a stream.
#[derive(Default)]
pub struct Outgoing {
    queue: VecDeque<Queued>,
    /// How much of the first has been written.
    written: usize,
}

impl Outgoing {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    /// Adds a [framed](frame) packet. The caller may have `written` its start, if nothing was queued.
    pub fn push_packet(&mut self, packet: Buffer, written: usize) {
        self.queue.push_back(Queued::Packet(packet));
        self.written += written;
    }

    /// `data` is read until its `token` comes back.
    pub fn push_transfer(&mut self, tag: u8, data: Bytes<'static>, token: Token) {
        let header = FrameHeader { kind: u64::from(tag).into(), len: (data.len() as u64).into() };
        self.queue.push_back(Queued::Transfer(header, data, token));
    }

    /// The first parts of what is still to be written.
    pub fn parts<const N: usize>(&self) -> ArrayVec<Bytes<'_>, N> {
        let (mut parts, mut skip) = (ArrayVec::new(), self.written);
        for part in self.queue.iter().flat_map(Queued::parts) {
            if skip < part.len() && parts.try_push(part.slice(skip..part.len())).is_err() {
                break;
            }
            skip = skip.saturating_sub(part.len());
        }
        parts
    }

    /// Notes that `count` more bytes have been written, and reports the frames that this ends.
    pub fn advance(&mut self, count: usize, pe: usize, events: &mut Vec<Event>) {
        self.written += count;
        while let Some([header, body]) = self.queue.front().map(Queued::parts)
            && let Some(rest) = self.written.checked_sub(header.len() + body.len())
        {
            self.written = rest;
            events.extend(self.queue.pop_front().map(|frame| frame.ended(pe, Ok(0))));
        }
    }

    /// Gives up every frame.
    pub fn fail(&mut self, pe: usize, error: Error, events: &mut Vec<Event>) {
        self.written = 0;
        events.extend(self.queue.drain(..).map(|frame| frame.ended(pe, Err(error))));
    }
}

/// Where the body of the current frame goes.
enum Target {
    Packet(Buffer),
    Transfer(Window<'static>, Token),
}

impl Target {
    #[inline]
    fn body(&mut self) -> Window<'_> {
        match self {
            Self::Packet(buffer) => {
                let len = buffer.packet().len();
                Window::of(&mut buffer.room()[HEADER_LEN..len])
            }
            Self::Transfer(window, _) => *window,
        }
    }
}

/// What the streams of one endpoint share while they are read.
pub struct Inbox<'a> {
    pub secret: u128,
    pub pool: &'a mut BufferPool,
    pub events: &'a mut Vec<Event>,
    pub read_ahead: &'a mut [u8; READ_AHEAD],
}

/// The state of reading a stream.
#[derive(Default)]
pub struct Incoming {
    /// With how much of the body it has.
    target: Option<(Target, usize)>,
    /// What has been read and has no target yet: a part of a header, or the start of a transfer that comes early.
    unplaced: Vec<u8>,
    /// By tag, the windows for the transfers to come.
    receives: [VecDeque<(Window<'static>, Token)>; 2],
}

impl Incoming {
    /// `window` is written until its `token` comes back.
    pub fn push_receive(&mut self, tag: u8, window: Window<'static>, token: Token) {
        self.receives[usize::from(tag)].push_back((window, token));
    }

    /// Whether the stream holds a transfer that has no window yet, and so cannot be read on.
    #[inline]
    pub fn is_blocked(&self) -> bool {
        self.unplaced.len() >= HEADER_LEN
    }

    pub fn awaits_transfer(&self) -> bool {
        matches!(self.target, Some((Target::Transfer(..), _)))
            || self.receives.iter().any(|it| !it.is_empty())
    }

    /// Calls `read` at most once, and reports the frames from `pe` that are whole. `read` fills its first window and then
    /// its second, and returns how much it has filled. This returns that too.
    #[inline(always)]
    pub fn read(
        &mut self,
        pe: usize,
        inbox: &mut Inbox<'_>,
        read: impl FnOnce(Window<'_>, Window<'_>) -> Result<usize, Broken>,
    ) -> Result<usize, Broken> {
        if self.is_blocked() {
            let len = self.restore_unplaced(inbox);
            self.place(pe, inbox, len)?;
            if self.is_blocked() {
                return Ok(0);
            }
        }
        let kept = self.unplaced.len();
        let rest = self.target.as_mut().map_or(Window::EMPTY, |(target, filled)| {
            let body = target.body();
            body.slice(*filled..body.len())
        });
        let (rest_len, count) =
            (rest.len(), read(rest, Window::of(&mut inbox.read_ahead[kept..]))?);
        if count > 0 {
            self.fill(pe, inbox, count.min(rest_len));
            let len = self.restore_unplaced(inbox) + count.saturating_sub(rest_len);
            self.place(pe, inbox, len)?;
        }
        Ok(count)
    }

    /// Moves the unplaced bytes to the start of the read-ahead, and returns how many they are.
    fn restore_unplaced(&mut self, inbox: &mut Inbox<'_>) -> usize {
        let len = self.unplaced.len();
        inbox.read_ahead[..len].copy_from_slice(&self.unplaced);
        self.unplaced.clear();
        len
    }

    /// Takes the first `len` bytes of the read-ahead to their targets. They start with a header.
    fn place(&mut self, pe: usize, inbox: &mut Inbox<'_>, len: usize) -> Result<(), Broken> {
        let mut at = 0;
        while let Ok((header, _)) = FrameHeader::read_from_prefix(&inbox.read_ahead[at..len])
            && let Some(mut target) = self.target_for(header, inbox)?
        {
            at += HEADER_LEN;
            let count = target.body().len().min(len - at);
            target.body().write(Bytes::of(&inbox.read_ahead[at..at + count]));
            at += count;
            self.target = Some((target, 0));
            self.fill(pe, inbox, count);
        }
        self.unplaced.extend_from_slice(&inbox.read_ahead[at..len]);
        Ok(())
    }

    fn target_for(
        &mut self,
        header: FrameHeader,
        inbox: &mut Inbox<'_>,
    ) -> Result<Option<Target>, Broken> {
        let len = header.len.get();
        if header.kind == PACKET {
            if len > (inbox.pool.buffer_len() - HEADER_LEN) as u64 {
                return Err(Broken);
            }
            let mut buffer = inbox.pool.take();
            buffer.room()[..HEADER_LEN].copy_from_slice(&inbox.secret.to_le_bytes());
            buffer.set_len(HEADER_LEN + len as usize);
            return Ok(Some(Target::Packet(buffer)));
        }
        let receives = self.receives.get_mut(header.kind.get() as usize).ok_or(Broken)?;
        if receives.front().is_some_and(|(window, _)| window.len() as u64 != len) {
            return Err(Broken);
        }
        Ok(receives.pop_front().map(|(window, token)| Target::Transfer(window, token)))
    }

    /// Notes that the target has `count` more bytes, and reports it if it is full.
    fn fill(&mut self, pe: usize, inbox: &mut Inbox<'_>, count: usize) {
        let is_full = |(target, filled): &mut (Target, usize)| {
            *filled += count;
            *filled == target.body().len()
        };
        match self.target.take_if(is_full) {
            Some((Target::Packet(buffer), _)) => inbox.events.push(Event::Received(buffer)),
            Some((Target::Transfer(_, token), _)) => {
                inbox.events.push(Event::Done(pe, token, Ok(0)))
            }
            None => {}
        }
    }

    /// Gives up every transfer, and returns the buffer of a packet that was cut short.
    pub fn fail(&mut self, pe: usize, error: Error, events: &mut Vec<Event>) -> Option<Buffer> {
        let Self { target, receives, .. } = std::mem::take(self);
        let mut fail = |token| events.push(Event::Done(pe, token, Err(error)));
        receives.into_iter().flatten().for_each(|(_, token)| fail(token));
        match target?.0 {
            Target::Packet(buffer) => return Some(buffer),
            Target::Transfer(_, token) => fail(token),
        }
        None
    }
}
