//! Who is still there, and how the news spreads.
//!
//! A PE watches its *neighbours*, which are those a power of two away round the ring, and any peer
//! that owes it an answer. What it learns it passes on to its neighbours, once. So it keeps
//! O(log N) connections for this, and news reaches everyone in O(log N) hops, even round a hole.

use super::Engine;
use crate::link::{Contexts, Earlier, Link, TICK};
use crate::ofi::Failure;
use crate::order::distinct;
use crate::roster::Roster;
use crate::wire::Notice;
use isomem_core::{Error, PeState};
use std::sync::Arc;
use std::time::{Duration, Instant};

pub(super) struct Liveness {
    pub roster: Arc<Roster>,
    pub next_tick: Instant,
    /// Sorted.
    neighbours: Vec<usize>,
    /// For how many ticks a peer may be silent.
    patience: u32,
    over_tcp: bool,
    /// This PE's next state, which is told once the ops before it have arrived.
    announcement: Option<(PeState, Earlier)>,
    /// Why the endpoint was closed.
    pub closed: Option<Error>,
}

impl Liveness {
    pub fn new(
        roster: Arc<Roster>,
        pe: usize,
        pes: usize,
        timeout: Duration,
        over_tcp: bool,
    ) -> Self {
        Self {
            roster,
            next_tick: Instant::now() + TICK,
            neighbours: neighbours(pe, pes),
            patience: timeout.div_duration_f64(TICK).ceil() as u32,
            over_tcp,
            announcement: None,
            closed: None,
        }
    }
}

fn neighbours(pe: usize, pes: usize) -> Vec<usize> {
    let distances = (0..usize::BITS).map(|power| 1 << power).take_while(|&distance| distance < pes);
    distinct(distances.flat_map(|far| [(pe + far) % pes, (pe + pes - far) % pes]))
}

impl Engine {
    pub(super) fn greet_neighbours(&mut self) {
        for pe in self.liveness.neighbours.clone() {
            let (link, port) = self.link(pe);
            link.ping(port);
        }
    }

    /// A neighbour that has not been heard from yet.
    pub fn silent_neighbour(&self) -> Option<usize> {
        let is_silent = |&pe: &usize| !self.links[pe].as_deref().is_some_and(Link::ever_heard);
        self.liveness.neighbours.iter().copied().find(is_silent)
    }

    pub fn time_to_tick(&self) -> Duration {
        self.liveness.next_tick.saturating_duration_since(Instant::now())
    }

    /// Why `pe` takes no more ops.
    pub(super) fn refusal(&self, pe: usize) -> Option<Error> {
        let roster = &self.liveness.roster;
        roster.state(pe).gone(pe, || roster.alarm.get()).or(self.liveness.closed)
    }

    pub(super) fn tick(&mut self) {
        let Liveness { patience, over_tcp, .. } = self.liveness;
        let mut watched = self.liveness.neighbours.clone();
        watched.extend(self.unsettled.iter().filter(|pe| !self.liveness.neighbours.contains(pe)));
        for pe in watched {
            let (link, port) = self.link(pe);
            link.tick(port, patience, over_tcp);
            if let (true, Some(error)) = (link.is_stuck(), link.gone()) {
                return self.close(error);
            }
        }
    }

    /// Takes note of how another PE stands, and passes it on if it is news.
    pub fn learn(&mut self, pe: usize, state: PeState) {
        let roster = &self.liveness.roster;
        let is_news = pe != self.port.pe && roster.record(pe, state);
        if is_news && roster.state(self.port.pe).is_present() {
            self.tell(&self.liveness.neighbours.clone(), pe, state);
        }
        self.stirred |= is_news;
        self.cut_off(pe);
    }

    pub(super) fn give_up_on(&mut self, pe: usize) {
        self.learn(pe, PeState::Dead);
        // A PE reaches its own NIC atomics through the provider, and that may fail too.
        let error = self.refusal(pe).unwrap_or(PeState::Dead.error(pe));
        let (link, port) = self.link(pe);
        link.abandon(port, error);
    }

    fn cut_off(&mut self, pe: usize) {
        if let (Some(Some(_)), Some(error)) = (self.links.get(pe), self.refusal(pe)) {
            let (link, port) = self.link(pe);
            link.abandon(port, error);
        }
    }

    fn tell(&mut self, listeners: &[usize], pe: usize, state: PeState) {
        let notice = Notice { pe: (pe as u32).into(), state: state.to_bits().into() };
        for &listener in listeners {
            if listener != self.port.pe && self.liveness.roster.state(listener).is_present() {
                self.link(listener).0.tell(notice);
            }
        }
        self.port.needs_timer = true;
    }

    pub fn announce(&mut self, state: PeState) {
        // News travels by many paths. It must not overtake the messages of this PE's last collective.
        let ops = Earlier { contexts: Contexts::All, epoch: self.end_epoch() };
        self.hurry(None, ops);
        self.liveness.announcement = Some((state, ops));
        self.advance_announcement();
    }

    pub(super) fn advance_announcement(&mut self) {
        let Some((state, ops)) = self.liveness.announcement else { return };
        let alarm = self.liveness.roster.alarm.get();
        let doomed = matches!(state, PeState::EndedJob(_)) || alarm.is_some();
        if !doomed && self.unsettled_links().any(|link| link.has(ops)) {
            return;
        }
        self.liveness.announcement = None;
        if self.liveness.roster.record(self.port.pe, state) {
            // Whoever has a connection to this PE must know before it closes.
            let everyone = (0..self.links.len()).filter(|&pe| self.links[pe].is_some());
            let listeners = if state.is_present() {
                self.liveness.neighbours.clone()
            } else {
                everyone.collect()
            };
            // The cause goes first, so that nobody blames this PE for it.
            for (pe, state) in alarm.into_iter().chain([(self.port.pe, state)]) {
                self.tell(&listeners, pe, state);
            }
            self.advance_links(Instant::now());
        }
    }

    pub fn is_announcing(&self) -> bool {
        self.liveness.announcement.is_some()
    }

    /// Whether all that this PE sent has arrived, or never will.
    pub fn is_settled(&self) -> bool {
        self.unsettled.is_empty() || self.liveness.closed.is_some()
    }

    /// Closes the endpoint, which is the only sure way to get memory back from a provider, and
    /// fails all that is outstanding with `error`.
    pub fn close(&mut self, error: Error) {
        self.port.endpoint = None;
        self.liveness.closed.get_or_insert(error);
        self.liveness.neighbours.clear();
        (0..self.links.len()).for_each(|pe| self.cut_off(pe));
        for purpose in self.port.slots.vacate_all() {
            self.handle(purpose, Err(Failure { call: "a transfer", code: libc::ECANCELED }));
        }
        self.advance_links(Instant::now());
        self.stirred = true;
    }
}

#[cfg(test)]
mod tests {
    use super::neighbours;

    #[test]
    fn neighbours_are_mutual_and_few() {
        for pes in [1, 2, 3, 8, 13, 10_000] {
            for pe in [0, pes / 2, pes - 1] {
                let near = neighbours(pe, pes);
                assert!(
                    near.iter().all(|&other| other != pe && neighbours(other, pes).contains(&pe))
                );
                assert!(near.len() <= 28 && (pes == 1 || near.contains(&((pe + 1) % pes))));
            }
        }
    }
}
