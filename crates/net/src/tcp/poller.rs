//! The endpoint's epoll set, and the sockets in it.

use super::socket::Socket;
use arrayvec::ArrayVec;
use isomem_core::process::GuardedFd;
use rustix::event::Timespec;
use rustix::event::epoll::{self, CreateFlags, Event, EventData, EventFlags};
use rustix::io::Result;
use std::mem::MaybeUninit;
use std::ops::Deref;
use std::os::fd::{AsFd, BorrowedFd};
use std::sync::Arc;

/// How many ready sockets one poll serves.
pub const MOST_READY: usize = 32;

/// What a socket in the set is.
#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    Listener,
    /// The accepted connection with this serial number, which has not proved the secret yet.
    Unproven(u32),
    /// The connection of the link with this index.
    Link(u32),
    /// A connection that only tests whether a peer still listens.
    Probe,
}

impl Source {
    fn to_data(self) -> EventData {
        EventData::new_u64(match self {
            Self::Link(index) => index.into(),
            Self::Unproven(serial) => 1 << 32 | u64::from(serial),
            Self::Listener => 2 << 32,
            Self::Probe => 3 << 32,
        })
    }

    fn from_data(data: EventData) -> Self {
        match data.u64() >> 32 {
            0 => Self::Link(data.u64() as u32),
            1 => Self::Unproven(data.u64() as u32),
            2 => Self::Listener,
            _ => Self::Probe,
        }
    }
}

#[derive(Clone)]
pub struct Poller(Arc<GuardedFd>);

impl Poller {
    pub fn new() -> Result<Self> {
        GuardedFd::open(|| epoll::create(CreateFlags::CLOEXEC)).map(|set| Self(Arc::new(set)))
    }

    /// The sockets that are ready now.
    #[inline]
    pub fn ready(&self) -> ArrayVec<Source, MOST_READY> {
        let mut room = [MaybeUninit::<Event>::uninit(); MOST_READY];
        let found = epoll::wait(self, &mut room, Some(&Timespec::default()));
        found
            .iter()
            .flat_map(|(ready, _)| ready.iter())
            .map(|it| Source::from_data(it.data))
            .collect()
    }

    /// Takes a socket, which is in the set only while it [is watched](Watched::watch).
    pub fn adopt(&self, socket: Socket) -> Watched {
        Watched {
            socket,
            poller: self.clone(),
            source: Source::Listener,
            events: EventFlags::empty(),
        }
    }
}

impl AsFd for Poller {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

/// A socket, with its entry in the set.
pub struct Watched {
    socket: Socket,
    poller: Poller,
    source: Source,
    events: EventFlags,
}

impl Watched {
    /// Makes `events` report `source`. With no events the socket leaves the set, or it would still report its errors.
    #[inline]
    pub fn watch(&mut self, source: Source, events: EventFlags) -> Result<()> {
        if (source, events) == (self.source, self.events) {
            Ok(())
        } else {
            self.change(source, events)
        }
    }

    pub fn is_watched(&self) -> bool {
        !self.events.is_empty()
    }

    fn change(&mut self, source: Source, events: EventFlags) -> Result<()> {
        let Self { socket, poller, .. } = &*self;
        match (self.events.is_empty(), events.is_empty()) {
            (true, true) => Ok(()),
            (true, false) => epoll::add(poller, socket, source.to_data(), events),
            (false, false) => epoll::modify(poller, socket, source.to_data(), events),
            (false, true) => epoll::delete(poller, socket),
        }?;
        (self.source, self.events) = (source, events);
        Ok(())
    }
}

impl Deref for Watched {
    type Target = Socket;

    fn deref(&self) -> &Socket {
        &self.socket
    }
}

impl Drop for Watched {
    /// Closing would leave the socket in the set while a child that is about to exec has a copy: `epoll(7)`.
    fn drop(&mut self) {
        let _ = self.change(self.source, EventFlags::empty());
    }
}
