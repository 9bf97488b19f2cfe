//! How algorithms are chosen. Every member of a team must use the same values, `spins` and `polls` aside.

use super::pad::{INLINE_LEN, SCRATCH_LEN};

/// The pattern of a team's agreements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Topology {
    /// Every member writes to every other: one round. Teams of over 16 use `Doubling` instead.
    Flat,
    /// Recursive doubling.
    Doubling,
    /// Up and down a binomial tree.
    Tree,
    /// A tree within each machine, and recursive doubling between machines.
    TwoLevel,
}

/// Thresholds and switches. Lengths are in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Tuning {
    /// `None` is flat on one machine or for two members, and otherwise two levels.
    pub topology: Option<Topology>,
    /// Data up to this length is carried by the agreement.
    pub inline_limit: usize,
    /// Whether peers may reach symmetric buffers, or everything goes through scratch space.
    pub zero_copy: bool,
    /// Whether the members may take the [shortcut](super::Shortcut).
    pub shortcut: bool,
    /// A reduction moves whole vectors while a member takes in no more than this in one step. A longer
    /// one is split among the members.
    pub one_shot_limit: usize,
    /// Larger teams reduce by recursive doubling or halving, unless they work directly on each other's buffers.
    pub shots_team_limit: usize,
    /// The least team size for the clustered all-to-all and all-gather, and for a gather or scatter along a tree.
    pub clustered_team_min: usize,
    /// The longest block for those forms. It is halved where members address each other's memory.
    pub clustered_limit: usize,
    /// How much scratch space a pass uses.
    pub scratch: usize,
    /// How often a wait looks at its word before it first returns to the driver.
    pub spins: u32,
    /// How often it also drives the transport, for a word that comes over a network.
    pub polls: u32,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            topology: None,
            inline_limit: INLINE_LEN,
            zero_copy: true,
            shortcut: true,
            one_shot_limit: 8 << 10,
            shots_team_limit: 16,
            clustered_team_min: 24,
            clustered_limit: 512,
            scratch: SCRATCH_LEN,
            spins: 0,
            polls: 0,
        }
    }
}

const LEAST_SCRATCH: usize = 4 << 10;

type Switch = (&'static str, fn(&mut Tuning));

const SWITCHES: [Switch; 12] = [
    ("flat", |tuning| tuning.topology = Some(Topology::Flat)),
    ("doubling", |tuning| tuning.topology = Some(Topology::Doubling)),
    ("tree", |tuning| tuning.topology = Some(Topology::Tree)),
    ("two-level", |tuning| tuning.topology = Some(Topology::TwoLevel)),
    ("no-inline", |tuning| tuning.inline_limit = 0),
    ("staged", |tuning| tuning.zero_copy = false),
    ("one-shot", |tuning| tuning.one_shot_limit = usize::MAX),
    ("two-shot", |tuning| tuning.one_shot_limit = 0),
    ("recursive", |tuning| (tuning.shots_team_limit, tuning.zero_copy) = (0, false)),
    ("pairwise", |tuning| tuning.clustered_team_min = usize::MAX),
    ("clustered", |tuning| (tuning.clustered_team_min, tuning.clustered_limit) = (0, usize::MAX)),
    ("short-passes", |tuning| tuning.scratch = LEAST_SCRATCH),
];

impl Tuning {
    /// The names that [`force`](Self::force) knows.
    pub fn algorithms() -> impl Iterator<Item = &'static str> {
        SWITCHES.iter().map(|(name, _)| *name)
    }

    /// Makes `algorithm` the choice wherever it applies. Returns false for an unknown name.
    #[must_use]
    pub fn force(&mut self, algorithm: &str) -> bool {
        let switch = SWITCHES.iter().find(|(name, _)| name.eq_ignore_ascii_case(algorithm));
        switch.map(|(_, apply)| apply(self)).is_some()
    }

    /// Whether the agreement carries a collective's `len` bytes, so that nothing else is sent.
    #[inline(always)]
    pub(super) fn is_inline(&self, len: usize) -> bool {
        len <= self.inline_limit
    }

    /// The nearest values that fit a team's pad.
    pub(super) fn clamped(self) -> Self {
        Self {
            inline_limit: self.inline_limit.min(INLINE_LEN),
            shots_team_limit: self.shots_team_limit.min(super::plan::FLAT_LIMIT),
            scratch: self.scratch.clamp(LEAST_SCRATCH, SCRATCH_LEN),
            ..self
        }
    }
}
