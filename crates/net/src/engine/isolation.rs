//! What a PE that has gone can still do: whether it is dead for certain, and whether its writes could still arrive.

use super::Engine;
use crate::wire::StateChange;
use isomem_core::{Isolation, PeState};
use std::collections::BTreeSet;
use std::time::Duration;

/// A proof counts only this soon after the death. The end of a PE that was cut off earlier may be that of a job which
/// has gone on without this PE.
const FRESH: Duration = Duration::from_secs(2);

pub(super) struct Proofs {
    pub ended: BTreeSet<usize>,
    /// What the endpoint has proved since the time was last noted.
    unweighed: Vec<usize>,
    peer_timeout: Duration,
    /// Is set once this PE has been stopped for so long that the job may have gone on without it. A proof then counts only
    /// for a peer that has spoken since this time, by which the packets from before the stop have all been read.
    doubts_until: Option<Duration>,
}

impl Proofs {
    pub fn new(peer_timeout: Duration) -> Self {
        Self { ended: BTreeSet::new(), unweighed: Vec::new(), peer_timeout, doubts_until: None }
    }
}

impl Engine {
    pub(super) fn note_broken(&mut self, pe: usize) {
        let (states, own) = (&self.liveness.states, self.resources.pe);
        let may_have_died = states.get(pe).is_present() || states.get(pe) == PeState::Dead;
        if may_have_died && states.get(own).is_present() && !self.peer(pe).0.has_closed() {
            self.resources.with_endpoint(|endpoint| endpoint.probe(pe));
        }
        self.peer(pe).0.note_closed();
    }

    pub fn note_ended(&mut self, pe: usize) {
        self.proofs.unweighed.push(pe);
        self.resources.needs_timer = true;
    }

    /// Is called before the time moves on to `now`, which was read after the proofs came. An older time could hide a stop.
    #[inline]
    pub(super) fn weigh_proofs(&mut self, now: Duration) {
        let timeout = self.proofs.peer_timeout;
        if now > self.resources.now.saturating_add(timeout / 2) {
            self.proofs.doubts_until = Some(now.saturating_add(timeout));
        }
        while let Some(pe) = self.proofs.unweighed.pop() {
            let (doubts_until, (peer, _)) = (self.proofs.doubts_until, self.peer(pe));
            let is_fresh = peer.gone_since.is_none_or(|since| now < since + FRESH);
            if is_fresh && doubts_until.is_none_or(|time| peer.has_been_heard_since(time)) {
                self.learn_ended(pe);
            }
        }
    }

    /// Takes note that the process or the endpoint of `pe` is no more, and passes that on if it is news.
    pub fn learn_ended(&mut self, pe: usize) {
        self.learn(pe, PeState::Dead);
        if self.liveness.states.get(pe) == PeState::Dead && self.proofs.ended.insert(pe) {
            self.pass_on(pe, StateChange::ENDED);
            self.wakes_callers = true;
        }
    }

    /// See [`Membership::isolate`](isomem_core::Membership::isolate).
    pub fn isolate(&mut self, pe: usize) -> Isolation {
        if self.liveness.states.get(pe).is_present() {
            return Isolation::Impossible;
        }
        let has_ended = self.proofs.ended.contains(&pe);
        let (peer, resources) = self.peer(pe);
        peer.is_excluded = true;
        if peer.is_serving() {
            resources.with_endpoint(|endpoint| endpoint.cancel(pe));
        }
        match (peer.is_serving(), has_ended, peer.writes_unchecked) {
            (true, ..) => Isolation::Pending,
            (_, true, _) => Isolation::Ended,
            (_, _, true) => Isolation::Impossible,
            _ => Isolation::Excluded,
        }
    }
}
