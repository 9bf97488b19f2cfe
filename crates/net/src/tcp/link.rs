//! The connection to one peer, from the first dial to its end, with the frames that wait for it.

use super::frames::{Broken, Inbox, Incoming, Outgoing, frame};
use super::handshake::{Block, Hello, Session};
use super::poller::{Poller, Source, Watched};
use super::socket::{Address, MOST_PARTS, Socket};
use crate::{Buffer, Event};
use isomem_core::process::random;
use isomem_core::{Bytes, Error, ErrorKind, PeState, Window};
use rustix::event::epoll::EventFlags;
use rustix::io::Errno;
use zerocopy::IntoBytes;

/// A PE that refuses a connection may have just left in good order. Dialling once more gives that news a tick to arrive.
const MOST_REFUSALS: u8 = 2;

/// A listener whose backlog is full may forget a connection that the dialler takes for made. No challenge then comes.
/// The peer may just be slow, so each further dial waits longer.
const TICKS_TO_CHALLENGE: u32 = 20;

/// A PE has two links at each peer: the usual one, and one on which its second endpoint sends heartbeats.
pub fn link_index(pe: usize, is_second: bool) -> u32 {
    2 * pe as u32 + u32::from(is_second)
}

#[derive(Default)]
pub enum Connection {
    /// There is none yet.
    #[default]
    Absent,
    Dialling(Dial),
    Open(Watched),
    /// Bytes may have been lost, so there will be no other.
    Closed,
}

pub struct Dial {
    socket: Watched,
    /// The acceptor's challenge and its proof, and how many bytes of them have arrived.
    blocks: [Block; 2],
    received: usize,
    /// The proof that is due, once the hello has been sent.
    expected: Option<Block>,
    ticks: u32,
}

#[derive(Default)]
pub struct Link {
    index: u32,
    pub connection: Connection,
    pub outgoing: Outgoing,
    pub incoming: Incoming,
    /// Whether every poll tries the socket, which is then out of the epoll set.
    pub is_polled_directly: bool,
    /// Whether the stream has stayed blocked beyond a poll, so that its being readable is no news.
    pub is_paused: bool,
    refusals: u8,
    unanswered_dials: u32,
    pub lacks_descriptors: bool,
    /// Why its transfers fail, if that is not the peer's death.
    error: Option<Error>,
}

impl Link {
    pub fn new(index: u32) -> Self {
        Self { index, ..Self::default() }
    }

    #[inline]
    pub fn pe(&self) -> usize {
        self.index as usize / 2
    }

    /// Whether its peer only sends heartbeats on it.
    pub fn is_second(&self) -> bool {
        self.index % 2 == 1
    }

    pub fn needs_dial(&self) -> bool {
        matches!(self.connection, Connection::Absent) && !self.outgoing.is_empty()
    }

    /// Begins to connect. Unless the peer is known to have gone, a failure leaves the link to be dialled again.
    pub fn dial(&mut self, address: &Address, poller: &Poller) -> Result<(), Broken> {
        let dialled = Socket::dial(address).and_then(|socket| {
            let mut socket = poller.adopt(socket);
            socket.watch(Source::Link(self.index), EventFlags::IN).map(|()| socket)
        });
        self.lacks_descriptors = matches!(dialled, Err(Errno::MFILE | Errno::NFILE));
        match dialled {
            Ok(socket) => {
                let dial = Dial {
                    socket,
                    blocks: [Block::ZERO; 2],
                    received: 0,
                    expected: None,
                    ticks: 0,
                };
                self.connection = Connection::Dialling(dial);
                Ok(())
            }
            Err(errno) => self.drop_dial(errno),
        }
    }

    /// A peer closes a connection that crosses its own, or that has taken too long. Whether one that cannot be reached is dead
    /// is for the protocol's timeout to say.
    fn drop_dial(&mut self, errno: Errno) -> Result<(), Broken> {
        self.connection = Connection::Absent;
        self.refusals += u8::from(errno == Errno::CONNREFUSED);
        if self.refusals < MOST_REFUSALS { Ok(()) } else { Err(Broken) }
    }

    /// Drops a dial that has had no challenge for too long. One that has sent its hello stays, since the peer may be using it.
    pub fn tick(&mut self) {
        if let Connection::Dialling(Dial { expected: None, ticks, .. }) = &mut self.connection {
            *ticks += 1;
            if *ticks >= TICKS_TO_CHALLENGE * (1 + self.unanswered_dials) {
                self.unanswered_dials += 1;
                self.connection = Connection::Absent;
            }
        }
    }

    /// Goes on with a dial. `own_index` is what this endpoint is among the peer's links.
    fn continue_dial(&mut self, secret: u128, own_index: u32) -> Result<(), Broken> {
        let acceptor = self.pe();
        let Connection::Dialling(dial) = &mut self.connection else { return Ok(()) };
        let room = Window::of(&mut dial.blocks.as_mut_bytes()[dial.received..]);
        match dial.socket.read(Window::EMPTY, room) {
            Ok(count) => dial.received += count,
            Err(errno) => return self.drop_dial(errno),
        }
        let [challenge, proof] = dial.blocks;
        if dial.expected.is_none() && dial.received >= size_of::<Block>() {
            let session = Session { secret, acceptor, challenge };
            let send = |(hello, expected): (Hello, Block)| {
                dial.socket.write_whole(Bytes::of(hello.as_bytes())).map(|()| expected)
            };
            dial.expected =
                random().ok().map(|nonce| session.hello(own_index, nonce)).and_then(send);
            if dial.expected.is_none() {
                return self.drop_dial(Errno::CONNRESET);
            }
        }
        if dial.received < size_of_val(&dial.blocks) {
            return Ok(());
        }
        if dial.expected != Some(proof) {
            // Another program has the peer's port now.
            return self.drop_dial(Errno::CONNREFUSED);
        }
        if let Connection::Dialling(dial) = std::mem::take(&mut self.connection) {
            self.connection = Connection::Open(dial.socket);
        }
        Ok(())
    }

    /// Does what the socket allows now, and returns whether anything had arrived.
    #[inline(always)]
    pub fn serve(
        &mut self,
        inbox: &mut Inbox<'_>,
        own_index: u32,
        tries: u32,
    ) -> Result<bool, Broken> {
        if let Connection::Dialling(_) = self.connection {
            self.continue_dial(inbox.secret, own_index)?;
        }
        self.write(inbox.events);
        let has_read = self.read(inbox, tries)?;
        self.watch().map(|()| has_read)
    }

    /// Writes `packet` if it can, unless it `waits`, and otherwise queues it. Returns the buffer if it is done with it.
    #[inline]
    pub fn send(&mut self, mut packet: Buffer, waits: bool) -> Option<Buffer> {
        frame(&mut packet);
        let written = match &self.connection {
            Connection::Closed => return Some(packet),
            // After an error, the write of the queue fails in turn.
            Connection::Open(socket) if self.outgoing.is_empty() && !waits => {
                socket.write(&[Bytes::of(packet.packet())]).unwrap_or(0)
            }
            _ => 0,
        };
        if written == packet.packet().len() {
            return Some(packet);
        }
        self.outgoing.push_packet(packet, written);
        None
    }

    /// Writes as much of the queue as there is room for.
    #[inline]
    pub fn write(&mut self, events: &mut Vec<Event>) {
        if let (Connection::Open(socket), false) = (&self.connection, self.outgoing.is_empty()) {
            let written = socket.write(&self.outgoing.parts::<MOST_PARTS>());
            match written {
                Ok(count) => self.outgoing.advance(count, self.pe(), events),
                // The link breaks only when it has been read to its end, since the peer's last packets may say why it went.
                Err(errno) => {
                    socket.shut_down();
                    self.error = self.error.or(bad_buffer(errno));
                }
            }
        }
    }

    /// Reads once, in at most so many `tries`, and returns whether anything had arrived.
    #[inline(always)]
    fn read(&mut self, inbox: &mut Inbox<'_>, tries: u32) -> Result<bool, Broken> {
        let (pe, was_blocked) = (self.pe(), self.incoming.is_blocked());
        let Connection::Open(socket) = &self.connection else { return Ok(false) };
        let count = self.incoming.read(
            pe,
            inbox,
            #[inline(always)]
            |first, second| {
                let mut outcome = Ok(0);
                for _ in 0..tries {
                    outcome = socket.read(first, second);
                    if outcome != Ok(0) {
                        break;
                    }
                }
                outcome.map_err(|errno| {
                    self.error = self.error.or(bad_buffer(errno));
                    Broken
                })
            },
        )?;
        self.is_paused = was_blocked && count == 0 && self.incoming.is_blocked();
        Ok(count > 0)
    }

    /// Brings the socket's entry in the epoll set up to date.
    #[inline]
    pub fn watch(&mut self) -> Result<(), Broken> {
        let Connection::Open(socket) = &mut self.connection else { return Ok(()) };
        let mut events = EventFlags::empty();
        events.set(EventFlags::IN, !self.is_polled_directly && !self.is_paused);
        events.set(EventFlags::OUT, !self.is_polled_directly && !self.outgoing.is_empty());
        socket.watch(Source::Link(self.index), events).map_err(|_| Broken)
    }

    /// Ends the link, and gives up what it holds. Returns the buffer of a packet that was cut short.
    pub fn close(&mut self, events: &mut Vec<Event>) -> Option<Buffer> {
        let error = self.error.unwrap_or(PeState::Dead.error(self.pe()));
        (self.connection, self.lacks_descriptors) = (Connection::Closed, false);
        self.outgoing.fail(self.pe(), error, events);
        self.incoming.fail(self.pe(), error, events)
    }
}

/// A C program may pass any pointer.
fn bad_buffer(errno: Errno) -> Option<Error> {
    let reason = "the buffer of a put or get is not accessible memory";
    (errno == Errno::FAULT).then_some(Error::new(ErrorKind::InvalidArgument, reason))
}
