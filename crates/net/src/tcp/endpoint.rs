//! The [`Endpoint`] itself: a listener, a link for each peer in use, and one epoll set for them all.

use super::frames::{Broken, Inbox, READ_AHEAD};
use super::link::{Connection, Link, link_index};
use super::listener::{Listener, Proven};
use super::poller::{Poller, Source};
use super::probe::Probes;
use super::socket::{Address, Socket};
use crate::{
    Buffer, BufferPool, Capabilities, Endpoint, Event, Member, Opener, Properties, SendFlags,
    Token, Transfer,
};
use isomem_core::{Bytes, Window};
use std::fmt;
use std::os::fd::{AsFd, BorrowedFd};
use std::sync::Arc;
use zerocopy::IntoBytes;

/// A link that has had this many reads in a row, while a caller polls and no other link has any, is polled directly.
/// That saves the receiver a system call for each packet, and the sender's kernel the work of telling epoll.
const READS_BEFORE_DIRECT: u32 = 8;
/// The other links are then looked at less often the longer the run of reads is, down to one in this many polls.
const MOST_DIRECT_POLLS: u32 = 32;
/// Such a poll tries this often, since going back to its caller takes half as long as a try.
const DIRECT_TRIES: u32 = 3;

/// Data of up to this length is copied into a packet, which takes less time than announcing a transfer.
const TRANSFER_THRESHOLD: usize = 64 << 10;

pub struct TcpEndpoint {
    name: String,
    member: Member,
    /// Whether it comes from an [`Opener`].
    is_second: bool,
    /// By PE.
    addresses: Arc<[Address]>,
    poller: Poller,
    listener: Option<Listener>,
    probes: Probes,
    /// By [`link_index`]. A link is made when it is first needed.
    links: Vec<Option<Box<Link>>>,
    /// The links that have had frames and no connection. Each tick dials those that need it.
    unconnected: Vec<u32>,
    /// The links that have work of which epoll will not tell.
    due: Vec<u32>,
    /// The link that was last read, and how often in a row.
    streak: (u32, u32),
    direct: Option<u32>,
    /// How many polls have looked at nothing but that link.
    polls: u32,
    /// What has happened outside a poll, and the buffers that have come free there.
    unreported: Vec<Event>,
    unreturned: Vec<Buffer>,
    read_ahead: Box<[u8; READ_AHEAD]>,
}

// SAFETY: its windows and bytes allow access from any thread.
unsafe impl Send for TcpEndpoint {}

impl TcpEndpoint {
    /// It dials `addresses`, and takes connections on `listening` if there is such a socket.
    pub fn new(
        name: String,
        member: Member,
        addresses: Arc<[Address]>,
        listening: Option<Socket>,
    ) -> rustix::io::Result<Self> {
        let poller = Poller::new()?;
        Ok(Self {
            name,
            member,
            is_second: false,
            addresses,
            listener: listening
                .map(|socket| Listener::new(socket, &poller, member.size))
                .transpose()?,
            poller,
            links: (0..link_index(member.size, false)).map(|_| None).collect(),
            probes: Probes::default(),
            unconnected: Vec::new(),
            due: Vec::new(),
            streak: (0, 0),
            direct: None,
            polls: 0,
            unreported: Vec::new(),
            unreturned: Vec::new(),
            read_ahead: Box::new([0; _]),
        })
    }

    /// Closes the listener, and has the kernel watch the open connections. This is for a caller with no timeout of its own.
    pub fn keep_only_open_connections(&mut self, timeout_seconds: i32) {
        self.listener = None;
        for link in self.links.iter().flatten() {
            if let Connection::Open(socket) = &link.connection {
                socket.keep_alive(timeout_seconds);
            }
        }
    }

    #[inline]
    fn link(&mut self, index: u32) -> &mut Link {
        link_at(&mut self.links, index)
    }

    /// Sees to a link that has just been given a frame or a window.
    fn advance(&mut self, index: u32) {
        let link = link_at(&mut self.links, index);
        let outcome = match link.connection {
            Connection::Open(_) => {
                link.write(&mut self.unreported);
                link.watch()
            }
            Connection::Closed => return self.close(index),
            _ if link.needs_dial() && !self.unconnected.contains(&index) => {
                self.unconnected.push(index);
                link.dial(&self.addresses[link.pe()], &self.poller)
            }
            _ => Ok(()),
        };
        self.break_if_failed(index, outcome);
    }

    #[inline]
    fn break_if_failed(&mut self, index: u32, outcome: Result<(), Broken>) {
        if outcome.is_err() {
            self.close(index);
            let link = link_at(&mut self.links, index);
            // The second endpoint of a PE may close before the PE's last packets have been read from its first.
            self.unreported.extend((!link.is_second()).then_some(Event::Broken(link.pe())));
        }
    }

    fn close(&mut self, index: u32) {
        self.unreturned.extend(link_at(&mut self.links, index).close(&mut self.unreported));
        self.direct.take_if(|direct| *direct == index);
    }

    #[inline(always)]
    fn serve(&mut self, index: u32, tries: u32, pool: &mut BufferPool, events: &mut Vec<Event>) {
        let Member { secret, pe, .. } = self.member;
        let link = link_at(&mut self.links, index);
        let mut inbox = Inbox { secret, pool, events, read_ahead: &mut self.read_ahead };
        match link.serve(&mut inbox, link_index(pe, self.is_second), tries) {
            Ok(true) if self.direct == Some(index) => {
                self.streak.1 = self.streak.1.saturating_add(1)
            }
            Ok(true) => self.count_read(index),
            outcome => self.break_if_failed(index, outcome.map(drop)),
        }
    }

    #[inline(never)]
    fn poll_all(&mut self, pool: &mut BufferPool, events: &mut Vec<Event>) {
        self.polls = 0;
        self.due.extend(self.direct);
        while let Some(index) = self.due.pop() {
            self.serve(index, 1, pool, events);
        }
        for source in self.poller.ready() {
            match (source, &mut self.listener) {
                (Source::Link(index), _) => self.serve(index, 1, pool, events),
                (Source::Probe, _) => self.probes.advance(&self.addresses, &self.poller, events),
                (Source::Listener, Some(listener)) => listener.accept(&self.poller),
                (Source::Unproven(serial), Some(listener)) => {
                    listener
                        .read_hello(serial, &self.member)
                        .into_iter()
                        .for_each(|it| self.adopt(it));
                }
                (_, None) => {}
            }
        }
    }

    fn count_read(&mut self, index: u32) {
        self.streak = (index, if self.streak.0 == index { self.streak.1 + 1 } else { 1 });
        self.poll_directly((self.streak.1 >= READS_BEFORE_DIRECT).then_some(index));
    }

    fn poll_directly(&mut self, index: Option<u32>) {
        let previous = std::mem::replace(&mut self.direct, index);
        for changed in previous.into_iter().chain(index) {
            let link = self.link(changed);
            link.is_polled_directly = Some(changed) == index;
            let outcome = link.watch();
            self.break_if_failed(changed, outcome);
        }
    }

    /// Makes a connection that a peer has dialled the one of its link, or closes it.
    fn adopt(&mut self, Proven { socket, link: index, answer }: Proven) {
        if index as usize >= self.links.len() {
            return;
        }
        let (own, link) = (self.member.pe, self.link(index));
        // Each pair has one connection, so that the acknowledgements of TCP travel with the answers. If both dial at
        // once, that of the lower PE stays.
        let is_wanted = match link.connection {
            Connection::Absent => true,
            Connection::Dialling(_) => link.pe() < own,
            Connection::Open(_) | Connection::Closed => false,
        };
        if is_wanted && socket.write_whole(Bytes::of(answer.as_bytes())).is_some() {
            (link.connection, link.lacks_descriptors) = (Connection::Open(socket), false);
            self.advance(index);
        }
    }

    #[inline]
    fn report(&mut self, pool: &mut BufferPool, events: &mut Vec<Event>) {
        if !self.unreported.is_empty() {
            events.append(&mut self.unreported);
        }
        while let Some(buffer) = self.unreturned.pop() {
            pool.give_back(buffer);
        }
    }
}

#[inline]
fn link_at(links: &mut [Option<Box<Link>>], index: u32) -> &mut Link {
    #[cold]
    fn new(index: u32) -> Box<Link> {
        Box::new(Link::new(index))
    }
    links[index as usize].get_or_insert_with(|| new(index))
}

impl fmt::Display for TcpEndpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

// SAFETY: a transfer's memory is touched only within this endpoint's calls, and only while a link holds the transfer.
// A link lets go of a transfer before it reports that as done.
unsafe impl Endpoint for TcpEndpoint {
    fn properties(&self) -> Properties {
        Properties {
            capabilities: Capabilities::ORDERED
                | Capabilities::STREAM
                | Capabilities::WAKES_ON_ARRIVAL,
            max_packet: usize::MAX,
            max_transfer: usize::MAX,
            transfer_threshold: TRANSFER_THRESHOLD,
        }
    }

    /// The kernel delivers what it has taken even after a close, so a packet needs no confirming.
    fn send(&mut self, pe: usize, packet: Buffer, flags: SendFlags) -> Option<Buffer> {
        let index = link_index(pe, false);
        let waits = flags.contains(SendFlags::MORE);
        let sent = self.link(index).send(packet, waits);
        if sent.is_none() && !waits {
            self.advance(index);
        }
        sent
    }

    unsafe fn start(&mut self, pe: usize, transfer: Transfer<'_>, token: Token) -> bool {
        let index = link_index(pe, false);
        let link = link_at(&mut self.links, index);
        match transfer {
            Transfer::Send(data, tag) => {
                // SAFETY: the caller keeps the memory valid until the transfer is done.
                let data = unsafe { Bytes::from_raw(data.as_ptr(), data.len()) };
                link.outgoing.push_transfer(tag as u8, data, token);
            }
            Transfer::Receive(window, tag) => {
                // SAFETY: as above.
                let window = unsafe { Window::from_raw(window.as_ptr(), window.len()) };
                link.incoming.push_receive(tag as u8, window, token);
                self.due.extend(link.incoming.is_blocked().then_some(index));
            }
            _ => unreachable!("an endpoint without RMA only sends and receives"),
        }
        self.advance(index);
        true
    }

    fn poll(&mut self, pool: &mut BufferPool, events: &mut Vec<Event>) {
        match self.direct {
            Some(index)
                if self.due.is_empty() && self.polls < self.streak.1.min(MOST_DIRECT_POLLS) =>
            {
                self.polls += 1;
                self.serve(index, DIRECT_TRIES, pool, events);
            }
            _ => self.poll_all(pool, events),
        }
        self.report(pool, events);
    }

    fn tick(&mut self, events: &mut Vec<Event>) {
        self.probes.tick();
        let mut lacks_descriptors = false;
        if let Some(listener) = &mut self.listener {
            listener.tick(&self.poller);
            lacks_descriptors = listener.lacks_descriptors;
        }
        for index in std::mem::take(&mut self.unconnected) {
            self.link(index).tick();
            if let Connection::Dialling(_) = self.link(index).connection {
                self.unconnected.push(index);
            } else if self.link(index).needs_dial() {
                self.advance(index);
            }
            lacks_descriptors |= self.link(index).lacks_descriptors;
        }
        events.extend(lacks_descriptors.then_some(Event::OutOfDescriptors));
    }

    /// An idle link stays open, since a peer that is leaving may still wait for an acknowledgement on it.
    fn cancel(&mut self, pe: usize) {
        let index = link_index(pe, false);
        let link = self.link(index);
        if !link.outgoing.is_empty() || link.incoming.awaits_transfer() {
            self.close(index);
        }
    }

    fn probe(&mut self, pe: usize) {
        self.probes.add(pe);
        self.probes.advance(&self.addresses, &self.poller, &mut self.unreported);
    }

    fn has_backlog(&self) -> bool {
        self.direct.is_some() || !self.due.is_empty() || !self.unreported.is_empty()
    }

    fn descriptor(&self) -> Option<BorrowedFd<'_>> {
        Some(self.poller.as_fd())
    }

    fn may_sleep(&mut self) -> bool {
        self.streak.1 = 0;
        self.poll_directly(None);
        !self.has_backlog()
    }

    fn opener(&self) -> Opener {
        let (name, member, addresses) = (self.name.clone(), self.member, self.addresses.clone());
        Box::new(move || {
            let endpoint = Self::new(name.clone(), member, addresses.clone(), None).ok()?;
            Some(Box::new(Self { is_second: true, ..endpoint }))
        })
    }
}
