//! Core's collectives in the simulator.

mod costs;
mod failures;
mod results;
mod shortcut;
mod simulator;

/// The large teams: a square, a round number, a prime and a power of two.
const LARGE: [usize; 4] = [64, 1000, 1021, 4096];
