//! Accepts connections, and hands on those that prove the job's secret. The others cost bounded memory and time.

use super::handshake::{Block, Hello, Session};
use super::poller::{Poller, Source, Watched};
use super::socket::Socket;
use crate::Member;
use isomem_core::process::random;
use isomem_core::{Bytes, Window};
use rustix::event::epoll::EventFlags;
use rustix::io::{Errno, Result};
use std::collections::VecDeque;
use zerocopy::{FromZeros, IntoBytes};

/// Every PE may be dialling at once. Beside those, at most this many connections have proved nothing, and further ones wait in
/// the kernel's backlog.
pub const MOST_STRANGERS: usize = 64;

/// For how many ticks such a connection is kept, and for how many if others may be waiting. A PE that was too slow dials again.
const TICKS_TO_PROVE: u64 = 50;
const TICKS_TO_PROVE_WHEN_FULL: u64 = 2;

struct Unproven {
    socket: Watched,
    serial: u32,
    accepted_at: u64,
    challenge: Block,
    hello: Hello,
    /// How much of the hello has arrived.
    received: usize,
}

/// A connection from a PE of the job, which waits for this PE's own proof.
pub struct Proven {
    pub socket: Watched,
    /// See [`Hello::link`].
    pub link: u32,
    pub answer: Block,
}

pub struct Listener {
    socket: Watched,
    /// The oldest first.
    unproven: VecDeque<Unproven>,
    most_unproven: usize,
    accepted: u32,
    ticks: u64,
    pub lacks_descriptors: bool,
}

impl Listener {
    pub fn new(socket: Socket, poller: &Poller, pes: usize) -> Result<Self> {
        let mut socket = poller.adopt(socket);
        socket.watch(Source::Listener, EventFlags::IN)?;
        Ok(Self {
            socket,
            unproven: VecDeque::new(),
            most_unproven: pes + MOST_STRANGERS,
            accepted: 0,
            ticks: 0,
            lacks_descriptors: false,
        })
    }

    /// Accepts the connections that wait, as far as there is room, and challenges each.
    pub fn accept(&mut self, poller: &Poller) {
        for _ in 0..MOST_STRANGERS {
            if self.unproven.len() >= self.most_unproven {
                return self.listen(false);
            }
            let accepted = self.socket.accept();
            // Linux looks for a free descriptor first, so that error alone does not mean that anyone waits.
            self.lacks_descriptors =
                matches!(accepted, Err(Errno::MFILE | Errno::NFILE)) && self.socket.is_readable();
            match accepted {
                Ok(socket) => _ = self.challenge(poller.adopt(socket)),
                Err(Errno::CONNABORTED) => {}
                Err(errno) => {
                    return self.listen(errno == Errno::AGAIN || !self.socket.is_readable());
                }
            }
        }
        self.listen(true);
    }

    /// A listener that cannot accept leaves the set, where it would always be ready. Each tick tries again.
    fn listen(&mut self, is_on: bool) {
        let _ = self
            .socket
            .watch(Source::Listener, if is_on { EventFlags::IN } else { EventFlags::empty() });
    }

    fn challenge(&mut self, mut socket: Watched) -> Option<()> {
        let challenge: Block = random().ok()?;
        self.accepted = self.accepted.wrapping_add(1);
        socket.write_whole(Bytes::of(challenge.as_bytes()))?;
        socket.watch(Source::Unproven(self.accepted), EventFlags::IN).ok()?;
        let (serial, accepted_at, hello) = (self.accepted, self.ticks, Hello::new_zeroed());
        self.unproven.push_back(Unproven {
            socket,
            serial,
            accepted_at,
            challenge,
            hello,
            received: 0,
        });
        Some(())
    }

    /// Reads on in the hello of a connection, and nothing beyond it. One that fails is closed.
    pub fn read_hello(&mut self, serial: u32, member: &Member) -> Option<Proven> {
        let first = self.unproven.front()?.serial;
        let index = self
            .unproven
            .binary_search_by_key(&serial.wrapping_sub(first), |it| it.serial.wrapping_sub(first))
            .ok()?;
        let Unproven { socket, hello, received, .. } = &mut self.unproven[index];
        let read = socket.read(Window::EMPTY, Window::of(&mut hello.as_mut_bytes()[*received..]));
        *received += read.unwrap_or(0);
        if read.is_ok() && *received < size_of::<Hello>() {
            return None;
        }
        let Unproven { socket, challenge, hello, .. } = self.unproven.remove(index)?;
        self.listen(true);
        let session = Session { secret: member.secret, acceptor: member.pe, challenge };
        let answer = read.ok().and_then(|_| session.answer(&hello))?;
        Some(Proven { socket, link: hello.link.get(), answer })
    }

    pub fn tick(&mut self, poller: &Poller) {
        self.ticks += 1;
        let is_full = self.unproven.len() >= self.most_unproven;
        let limit = if is_full { TICKS_TO_PROVE_WHEN_FULL } else { TICKS_TO_PROVE };
        self.unproven.retain(|it| self.ticks - it.accepted_at < limit);
        if !self.socket.is_watched() {
            self.accept(poller);
        }
    }
}
