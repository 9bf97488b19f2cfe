//! Who is still there, and how the news spreads.
//!
//! A PE watches its neighbours (`neighbours`), and any peer that owes it an answer. What it learns it passes on to its
//! neighbours, once.

use super::{Contexts, Engine, PriorOps, TICK};
use crate::Member;
use crate::states::PeStates;
use crate::wire::StateChange;
use isomem_core::{Error, PeState};
use std::mem::take;
use std::sync::Arc;
use std::time::Duration;

/// A shortage of descriptors may pass, so a PE waits this long for one. It never waits for more than half the peer
/// timeout, since a peer that is dialling it would then take it for dead.
const TICKS_WITHOUT_DESCRIPTORS: u32 = 20;

/// A neighbour gets at least this long for its first answer, since PEs that start on a busy machine are slow.
const TICKS_TO_START: u32 = 200;

pub(super) struct Liveness {
    pub states: Arc<PeStates>,
    pub next_tick: Duration,
    /// Empty until they are watched.
    pub neighbours: Vec<usize>,
    pub substitutes: Vec<usize>,
    /// For how many ticks a peer may be silent.
    timeout_ticks: u32,
    /// Whether the endpoint has said so since the last tick.
    pub lacks_descriptors: bool,
    ticks_without_descriptors: u32,
    /// This PE's next state, which is told once the ops before it have arrived.
    announcement: Option<(PeState, PriorOps)>,
    /// Why this PE starts no more ops.
    pub closed: Option<Error>,
}

impl Liveness {
    pub fn new(states: Arc<PeStates>, member: &Member) -> Self {
        Self {
            states,
            next_tick: TICK,
            neighbours: Vec::new(),
            substitutes: Vec::new(),
            timeout_ticks: member.peer_timeout.div_duration_f64(TICK).ceil() as u32,
            lacks_descriptors: false,
            ticks_without_descriptors: 0,
            announcement: None,
            closed: None,
        }
    }
}

impl Engine {
    pub fn next_tick(&self) -> Duration {
        self.liveness.next_tick
    }

    /// Why `pe` takes no more ops.
    pub(super) fn refusal(&self, pe: usize) -> Option<Error> {
        let states = &self.liveness.states;
        states.get(pe).gone(pe, || states.alarm.get()).or(self.liveness.closed)
    }

    pub(super) fn tick(&mut self) {
        self.resources.with_endpoint(|endpoint| endpoint.tick(&mut self.events));
        self.handle_events();
        let (timeout, is_short) =
            (self.liveness.timeout_ticks, take(&mut self.liveness.lacks_descriptors));
        let ticks = &mut self.liveness.ticks_without_descriptors;
        *ticks = if is_short { ticks.saturating_add(1) } else { 0 };
        if *ticks > TICKS_WITHOUT_DESCRIPTORS.min(timeout / 2) && self.liveness.closed.is_none() {
            self.announce(PeState::OutOfDescriptors);
            self.refuse_all(PeState::OutOfDescriptors.error(self.resources.pe));
        }
        self.resources.grace = self.resources.grace.saturating_sub(1);

        let mut watched = [self.listeners(), self.active.clone()].concat();
        watched.sort_unstable();
        watched.dedup();
        for pe in watched {
            let is_neighbour = self.liveness.neighbours.contains(&pe);
            let may_be_stalled = self.resources.grace > 0 && !is_neighbour;
            let (peer, resources) = self.peer(pe);
            if is_short || may_be_stalled {
                peer.excuse_silence();
            }
            let is_starting = is_neighbour && !peer.ever_heard();
            peer.tick(resources, if is_starting { timeout.max(TICKS_TO_START) } else { timeout });
            if let Some(error) = peer.stuck_transfer() {
                self.announce(PeState::Dead);
                return self.close(error);
            }
        }
    }

    /// Takes note of another PE's state, and passes it on if it is news.
    pub fn learn(&mut self, pe: usize, state: PeState) {
        let is_news = pe != self.resources.pe && self.liveness.states.record(pe, state);
        if is_news {
            self.pass_on(pe, state.to_bits());
        }
        if is_news && !state.is_present() {
            self.close_ring();
        }
        if is_news && state.is_alarming() {
            self.unreported_failures.push((pe, state));
            self.resources.with_endpoint(|endpoint| endpoint.note_failure());
        }
        self.wakes_callers |= is_news;
        self.abandon_if_gone(pe);
    }

    pub(super) fn pass_on(&mut self, pe: usize, state: u64) {
        if self.liveness.states.get(self.resources.pe).is_present() {
            self.tell(&self.listeners(), pe, state);
        }
    }

    pub(super) fn declare_dead(&mut self, pe: usize) {
        // Nobody tells a PE that has left of their own leaving, so to it a closed connection means nothing.
        if self.liveness.states.get(self.resources.pe).is_present() {
            let is_silent = self.listeners().contains(&pe) && !self.peer(pe).0.has_closed();
            self.learn(pe, PeState::Dead);
            if is_silent {
                self.watch_beyond(pe);
            }
        }
        // A PE reaches its own NIC atomics through the endpoint, and that may fail too.
        let error = self.refusal(pe).unwrap_or(PeState::Dead.error(pe));
        let (peer, resources) = self.peer(pe);
        peer.abandon(resources, error);
    }

    fn abandon_if_gone(&mut self, pe: usize) {
        // It matters later when a PE was declared dead, even if nothing has ever been sent to it.
        let is_known = matches!(self.peers.get(pe), Some(Some(_)))
            || self.liveness.states.get(pe) == PeState::Dead;
        if let Some(error) = self.refusal(pe).filter(|_| is_known) {
            let (peer, resources) = self.peer(pe);
            peer.abandon(resources, error);
        }
    }

    /// `state` is as in a [`StateChange`].
    pub(super) fn tell(&mut self, listeners: &[usize], pe: usize, state: u64) {
        let change = StateChange { pe: (pe as u32).into(), state: state.into() };
        for &listener in listeners {
            if listener != self.resources.pe && self.liveness.states.get(listener).is_present() {
                self.peer(listener).0.queue_state_change(change);
            }
        }
        self.resources.needs_timer = true;
    }

    pub fn announce(&mut self, state: PeState) {
        // News travels by many paths. It must not overtake the messages of this PE's last collective.
        let ops = PriorOps { contexts: Contexts::All, epoch: self.end_epoch() };
        self.flush_ops(None, ops);
        self.liveness.announcement = Some((state, ops));
        self.advance_announcement();
    }

    pub(super) fn advance_announcement(&mut self) {
        let Some((state, ops)) = self.liveness.announcement else { return };
        let (alarm, own) = (self.liveness.states.alarm.get(), self.resources.pe);
        // The ops of a job that has failed may never arrive.
        let has_failed =
            state.is_dead() || matches!(state, PeState::EndedJob(_)) || alarm.is_some();
        if !has_failed && self.active_peers().any(|peer| peer.has_pending(ops)) {
            return;
        }
        self.liveness.announcement = None;
        if self.liveness.states.record(own, state) {
            // Any other state of its own is the caller's to announce there.
            self.unreported_failures.extend(state.is_dead().then_some((own, state)));
            let listeners = if state.is_present() {
                self.listeners()
            } else {
                // Whoever has a connection to this PE must know before it closes.
                (0..self.peers.len()).filter(|&pe| self.peers[pe].is_some()).collect()
            };
            // The cause goes first, so that nobody blames this PE for it.
            for (pe, state) in alarm.into_iter().chain([(own, state)]) {
                self.tell(&listeners, pe, state.to_bits());
            }
            self.advance_peers(Duration::MAX, false);
        }
    }

    pub fn is_announcing(&self) -> bool {
        self.liveness.announcement.is_some()
    }

    /// Whether all that this PE sent has arrived, or never will.
    pub fn is_settled(&self) -> bool {
        self.active.is_empty() || self.resources.endpoint.is_none()
    }

    /// Fails the ops that are outstanding, and all later ones.
    fn refuse_all(&mut self, error: Error) {
        self.liveness.closed.get_or_insert(error);
        self.liveness.neighbours.clear();
        self.liveness.substitutes.clear();
        (0..self.peers.len()).for_each(|pe| self.abandon_if_gone(pe));
        self.wakes_callers = true;
    }

    /// Closes the endpoint, which is the only sure way to get memory back from it, and fails every op with `error`.
    pub fn close(&mut self, error: Error) {
        self.resources.endpoint = None;
        self.peers.iter_mut().flatten().for_each(|peer| peer.note_endpoint_closed(error));
        self.refuse_all(error);
        self.advance_peers(Duration::MAX, false);
    }
}
