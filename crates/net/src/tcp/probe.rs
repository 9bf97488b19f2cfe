//! Tells a peer that has died from one whose connection has only broken: its machine refuses a new connection.

use super::poller::{Poller, Source, Watched};
use super::socket::{Address, Socket};
use crate::Event;
use isomem_core::Window;
use rustix::event::epoll::EventFlags;
use rustix::io::Errno;

/// A process that is exiting closes its sockets one by one, so its listener may still take a connection, and then reset it.
const MOST_DIALS: u8 = 4;
const MOST_TICKS: u8 = 20;

#[derive(Default)]
pub struct Probes(Vec<Probe>);

struct Probe {
    pe: usize,
    socket: Option<Watched>,
    dials: u8,
    ticks: u8,
}

impl Probes {
    pub fn add(&mut self, pe: usize) {
        self.0.push(Probe { pe, socket: None, dials: 0, ticks: 0 });
    }

    /// Dials and reads as far as the sockets allow, and reports the peers that have refused.
    pub fn advance(&mut self, addresses: &[Address], poller: &Poller, events: &mut Vec<Event>) {
        self.0.retain_mut(|probe| match probe.advance(&addresses[probe.pe], poller) {
            Ok(has_answered) => !has_answered,
            Err(errno) => {
                events.extend((errno == Errno::CONNREFUSED).then_some(Event::Ended(probe.pe)));
                false
            }
        });
    }

    pub fn tick(&mut self) {
        self.0.retain_mut(|probe| {
            probe.ticks += 1;
            probe.ticks < MOST_TICKS
        });
    }
}

impl Probe {
    /// Returns whether the peer's listener has begun its handshake.
    fn advance(&mut self, address: &Address, poller: &Poller) -> rustix::io::Result<bool> {
        loop {
            let socket = match &mut self.socket {
                Some(socket) => socket,
                empty => {
                    self.dials += 1;
                    empty.insert(poller.adopt(Socket::dial(address)?))
                }
            };
            socket.watch(Source::Probe, EventFlags::IN)?;
            match socket.read(Window::EMPTY, Window::of(&mut [0u8])) {
                Err(Errno::CONNRESET) if self.dials < MOST_DIALS => self.socket = None,
                count => return Ok(count? > 0),
            }
        }
    }
}
