//! Transfers as active messages, for a job without RDMA.
//!
//! UCX would imitate RMA there. That checks no key, and aborts a PE that answers a peer which has just died (`rma_sw.c`).

use isomem_core::{Bytes, PeState, Window};
use isomem_net::{Event, Tag, Token};
use std::collections::HashMap;
use zerocopy::{FromBytes, Immutable, IntoBytes};

/// It fits the segment that `library.rs` asks for, which at this length stays in the CPU's cache.
pub const LONGEST_PIECE: usize = 256 << 10;

/// It names a piece by its place among those with its sender and tag, since active messages have no order.
#[derive(Clone, Copy, PartialEq, Eq, Hash, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct Header {
    secret: u128,
    number: u64,
    from: u32,
    tag: u32,
}

/// Whichever half of a piece has come first.
enum Half {
    Receive(Window<'static>, Token),
    Data(Box<[u8]>),
}

pub struct Matching {
    pe: usize,
    secret: u128,
    /// By peer and tag, how many sends and how many receives have started.
    counts: HashMap<(usize, u32), [u64; 2]>,
    unmatched: HashMap<Header, Half>,
}

impl Matching {
    pub fn new(pe: usize, secret: u128) -> Self {
        Self { pe, secret, counts: HashMap::new(), unmatched: HashMap::new() }
    }

    fn next(&mut self, peer: usize, tag: Tag, is_receive: bool) -> Header {
        let count =
            &mut self.counts.entry((peer, tag as u32)).or_default()[usize::from(is_receive)];
        *count += 1;
        let from = if is_receive { peer } else { self.pe };
        Header { secret: self.secret, number: *count, from: from as u32, tag: tag as u32 }
    }

    /// The header of the next send to `pe`.
    pub fn send(&mut self, pe: usize, tag: Tag) -> Header {
        self.next(pe, tag, false)
    }

    /// Starts the next receive from `pe`, and returns its event if it is done already.
    pub fn receive(
        &mut self,
        pe: usize,
        tag: Tag,
        window: Window<'static>,
        token: Token,
    ) -> Option<Event> {
        let header = self.next(pe, tag, true);
        if let Some(Half::Data(data)) = self.unmatched.remove(&header) {
            return Some(fill(pe, window, token, &data));
        }
        self.unmatched.insert(header, Half::Receive(window, token));
        None
    }

    /// Takes a message that has arrived, and returns the event of the receive that it ends.
    pub fn arrive(&mut self, header: &[u8], data: &[u8]) -> Option<Event> {
        let header = Header::read_from_bytes(header).ok().filter(|it| it.secret == self.secret)?;
        if let Some(Half::Receive(window, token)) = self.unmatched.remove(&header) {
            return Some(fill(header.from as usize, window, token, data));
        }
        self.unmatched.insert(header, Half::Data(data.into()));
        None
    }

    /// Fails the receives from `pe`, and forgets what it has sent.
    pub fn cancel(&mut self, pe: usize, events: &mut Vec<Event>) {
        for (_, half) in self.unmatched.extract_if(|header, _| header.from as usize == pe) {
            if let Half::Receive(_, token) = half {
                events.push(Event::Done(pe, token, Err(PeState::Dead.error(pe))));
            }
        }
    }
}

fn fill(pe: usize, window: Window<'_>, token: Token, data: &[u8]) -> Event {
    if data.len() != window.len() {
        return Event::Done(pe, token, Err(PeState::Dead.error(pe)));
    }
    window.write(Bytes::of(data));
    Event::Done(pe, token, Ok(0))
}
