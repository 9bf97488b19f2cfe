//! The last that was heard of each PE. Callers read it without the engine's lock.

use isomem_core::{Alarm, AtomicState, PeState};

pub struct PeStates {
    states: Box<[AtomicState]>,
    pub alarm: Alarm,
}

impl PeStates {
    pub fn new(pes: usize) -> Self {
        Self { states: (0..pes).map(|_| AtomicState::default()).collect(), alarm: Alarm::default() }
    }

    pub fn get(&self, pe: usize) -> PeState {
        self.states.get(pe).map_or(PeState::Running, AtomicState::get)
    }

    /// Returns whether this is news. Only the engine calls it.
    pub fn record(&self, pe: usize, state: PeState) -> bool {
        let is_news =
            self.states.get(pe).is_some_and(|known| known.get() != state && known.enter(state));
        if is_news {
            self.alarm.raise(pe, state);
        }
        is_news
    }
}
