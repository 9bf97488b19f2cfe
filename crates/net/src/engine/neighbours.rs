//! Whom a PE watches, and tells what it learns.
//!
//! Its *neighbours* are the PEs a power of two away round the ring. So it keeps O(log N) connections for this, and news
//! reaches everyone in O(log N) hops, even round a hole. Once PEs have gone, *substitutes* keep the rest in a ring.

use super::Engine;
use crate::wire::StateChange;
use isomem_core::PeState;

pub fn neighbours(pe: usize, pes: usize) -> Vec<usize> {
    let distances = (0..usize::BITS).map(|power| 1 << power).take_while(|&distance| distance < pes);
    let mut all = Vec::new();
    for other in distances.flat_map(|far| [(pe + far) % pes, (pe + pes - far) % pes]) {
        all.extend((!all.contains(&other)).then_some(other));
    }
    all
}

impl Engine {
    pub fn watch_neighbours(&mut self) {
        self.liveness.neighbours = neighbours(self.resources.pe, self.peers.len());
        for pe in self.liveness.neighbours.clone() {
            let (peer, resources) = self.peer(pe);
            peer.ping(resources);
        }
    }

    pub fn has_heard_all_neighbours(&self) -> bool {
        let has_heard =
            |&pe: &usize| self.peers[pe].as_deref().is_some_and(super::Peer::ever_heard);
        self.liveness.neighbours.iter().all(has_heard)
    }

    /// The neighbours and their substitutes.
    pub(super) fn listeners(&self) -> Vec<usize> {
        [&self.liveness.neighbours[..], &self.liveness.substitutes].concat()
    }

    /// Makes sure that this PE watches the next PE that is present, each way round.
    pub(super) fn close_ring(&mut self) {
        let (states, own, pes) = (&self.liveness.states, self.resources.pe, self.peers.len());
        // At the orderly end of a job, all news has spread before the first PE goes.
        if states.get(own) == PeState::Leaving && states.alarm.departures().failed == 0 {
            return;
        }
        let mut present =
            (1..pes).map(|far| (own + far) % pes).filter(|&pe| states.get(pe).is_present());
        let nearest = [present.next(), present.next_back()];
        nearest.into_iter().flatten().for_each(|pe| self.add_substitute(pe));
    }

    /// Watches two more PEs for one that has fallen silent. A PE that is cut off from all thus finds that out in O(log N) timeouts.
    pub(super) fn watch_beyond(&mut self, silent: usize) {
        let (states, listeners, pes) = (&self.liveness.states, self.listeners(), self.peers.len());
        let is_new = |&pe: &usize| {
            pe != self.resources.pe && states.get(pe).is_present() && !listeners.contains(&pe)
        };
        let next = Vec::from_iter((1..pes).map(|far| (silent + far) % pes).filter(is_new).take(2));
        next.into_iter().for_each(|pe| self.add_substitute(pe));
    }

    /// A substitute first hears all that this PE knows, since the PE that should have told it may have gone.
    fn add_substitute(&mut self, substitute: usize) {
        let states = self.liveness.states.clone();
        let is_watching =
            !self.liveness.neighbours.is_empty() && states.get(self.resources.pe).is_present();
        if !is_watching || self.listeners().contains(&substitute) {
            return;
        }
        self.liveness.substitutes.retain(|&pe| states.get(pe).is_present());
        self.liveness.substitutes.push(substitute);
        // The cause goes first, so that nobody blames another PE for it.
        for pe in states.alarm.get().map(|(pe, _)| pe).into_iter().chain(0..self.peers.len()) {
            match states.get(pe) {
                PeState::Running => {}
                _ if self.proofs.ended.contains(&pe) => {
                    self.tell(&[substitute], pe, StateChange::ENDED)
                }
                state => self.tell(&[substitute], pe, state.to_bits()),
            }
        }
    }
}
