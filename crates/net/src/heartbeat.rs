//! Signs of life from a PE whose engine is stalled, as when a signal handler has interrupted the holder of its lock.
//!
//! The progress thread sends them to the PE's neighbours. It cannot touch the endpoint meanwhile, so it opens a second
//! one, the first time that it needs it.

use crate::engine::{TICK, neighbours};
use crate::wire::{HEADER, Header, Kind};
use crate::{BufferPool, Endpoint, Event, MIN_PACKET, Member, Opener, SendFlags};
use std::time::Duration;
use zerocopy::{FromZeros, IntoBytes};

/// See [`Header::grace`]. It outlasts the way round the largest job.
const GRACE: u8 = 100;

/// A new endpoint needs several polls to connect.
const POLL_INTERVAL: Duration = Duration::from_millis(10);

pub struct Heartbeat {
    /// Before the pool, whose buffers it may hold.
    endpoint: Option<Box<dyn Endpoint>>,
    pool: BufferPool,
    open: Opener,
    packet: Header,
    /// Each neighbour, and when it is due its next beat. That is never while the endpoint still has the last one.
    neighbours: Vec<(usize, Duration)>,
    /// How long a stall lasts before the first beat.
    delay: Duration,
    /// `None` while the engine runs.
    next_poll: Option<Duration>,
    next_tick: Duration,
}

impl Heartbeat {
    pub fn new(open: Opener, member: &Member) -> Self {
        let (secret, from) = (member.secret.into(), (member.pe as u32).into());
        let kind = Kind::Heartbeat as u8;
        let neighbours = neighbours(member.pe, member.size).into_iter();
        Self {
            endpoint: None,
            pool: BufferPool::new(MIN_PACKET),
            open,
            packet: Header { secret, from, kind, grace: GRACE, ..Header::new_zeroed() },
            neighbours: neighbours.map(|pe| (pe, Duration::ZERO)).collect(),
            delay: member.peer_timeout / 4,
            next_poll: None,
            next_tick: Duration::ZERO,
        }
    }

    pub fn engine_runs(&mut self) {
        self.next_poll = None;
    }

    pub fn engine_is_held(&mut self, now: Duration) {
        if now < *self.next_poll.get_or_insert(now.saturating_add(self.delay)) {
            return;
        }
        self.endpoint = self.endpoint.take().or_else(&mut self.open);
        self.next_poll = Some(now + if self.endpoint.is_some() { POLL_INTERVAL } else { TICK });
        let Some(endpoint) = &mut self.endpoint else { return };
        let mut events = Vec::new();
        if now >= self.next_tick {
            self.next_tick = now + TICK;
            endpoint.tick(&mut events);
        }
        for (pe, due) in self.neighbours.iter_mut().filter(|(_, due)| *due <= now) {
            let mut packet = self.pool.take();
            packet.room()[..HEADER].copy_from_slice(self.packet.as_bytes());
            packet.set_len(HEADER);
            events.extend(
                endpoint.send(*pe, packet, SendFlags::empty()).map(|sent| Event::Sent(*pe, sent)),
            );
            *due = Duration::MAX;
        }
        endpoint.poll(&mut self.pool, &mut events);
        for event in events {
            if let Event::Sent(to, _) = event {
                self.neighbours.iter_mut().filter(|it| it.0 == to).for_each(|it| it.1 = now + TICK);
            }
            if let Event::Sent(_, buffer) | Event::Received(buffer) = event {
                self.pool.give_back(buffer);
            }
        }
    }
}
