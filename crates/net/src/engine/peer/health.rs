//! Telling whether a peer is still there. Not every endpoint says so, and none does for a peer that is cut off.

use super::{Peer, Resources};
use crate::wire::{Ask, Kind};
use isomem_core::Error;
use std::time::Duration;

/// Time is counted in the ticks that this PE ran, so a job that is stopped and resumed survives.
pub const TICK: Duration = Duration::from_millis(100);

const TICKS_BEFORE_PING: u32 = 2;
const MOST_TICKS_BEFORE_PING: u32 = 25;
/// How long the endpoint gets to end the transfers to a peer that has gone.
const TICKS_TO_CANCEL: u32 = 10;

#[derive(Default)]
pub(super) struct Health {
    /// The connection has broken, or the peer has been silent for too long or has sent nonsense.
    pub is_broken: bool,
    /// Whether it was the endpoint that said so.
    has_closed: bool,
    last_heard: Option<Duration>,
    ticks_silent: u32,
    ticks_gone: u32,
}

impl Health {
    pub fn note_heard(&mut self, now: Duration) {
        (self.last_heard, self.ticks_silent) = (Some(now), 0);
    }
}

impl Peer {
    pub fn ever_heard(&self) -> bool {
        self.health.last_heard.is_some()
    }

    pub fn has_been_heard_since(&self, time: Duration) -> bool {
        self.health.last_heard >= Some(time)
    }

    /// Whether the peer seems dead, and is not yet known to have gone.
    pub fn is_broken(&self) -> bool {
        self.health.is_broken && self.gone.is_none()
    }

    /// The peer's error, if it went long ago and the endpoint still has a caller's memory for it.
    pub fn stuck_transfer(&self) -> Option<Error> {
        self.gone.filter(|_| self.health.ticks_gone > TICKS_TO_CANCEL && !self.transfers.is_empty())
    }

    pub fn note_closed(&mut self) {
        (self.health.is_broken, self.health.has_closed) = (true, true);
    }

    pub fn has_closed(&self) -> bool {
        self.health.has_closed
    }

    /// Notes a heartbeat or a finished transfer. Unlike a packet, neither shows that the peer still listens to this PE.
    pub fn note_alive(&mut self) {
        self.health.ticks_silent = 0;
    }

    /// Gives the peer its time again, since the fault may lie elsewhere. It is still pinged.
    pub fn excuse_silence(&mut self) {
        self.health.ticks_silent = self.health.ticks_silent.min(TICKS_BEFORE_PING);
    }

    /// Asks for a sign of life.
    pub fn ping(&mut self, resources: &mut Resources) {
        self.ask_for_acknowledgement(Ask::Now);
        self.send(resources, Kind::Empty, &[]);
    }

    /// Counts a tick of waiting for the peer, which may be silent for `timeout` of them.
    pub fn tick(&mut self, resources: &mut Resources, timeout: u32) {
        let health = &mut self.health;
        if self.gone.is_some() {
            health.ticks_gone = health.ticks_gone.saturating_add(1);
            resources.with_endpoint(|endpoint| endpoint.cancel(self.pe));
            return;
        }
        health.ticks_silent += 1;
        health.is_broken |= health.ticks_silent > timeout;
        // A stream tells of a death by itself, so there a ping only has to come well before the timeout, or pass on a grace.
        let is_urgent = !resources.is_stream() || resources.grace > 0;
        let patience = if is_urgent { 0 } else { (timeout / 8).min(MOST_TICKS_BEFORE_PING) };
        if health.ticks_silent >= patience.max(TICKS_BEFORE_PING) && self.sequence.is_settled() {
            self.ping(resources);
        }
    }
}
