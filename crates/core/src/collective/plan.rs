//! Who talks to whom in an agreement or a recursive reduction.
//!
//! The team is cut into *runs* of consecutive ranks. Each run folds up a binomial tree to its first rank,
//! those leaders exchange by recursive doubling, and the result goes back down. Every step joins
//! neighbouring ranges of ranks, so values are always combined in rank order.

use super::Topology;
use arrayvec::ArrayVec;
use core::ops::Range;

/// The largest team in which everyone writes to everyone.
pub(super) const FLAT_LIMIT: usize = 16;

/// A team has at most `1 << LEVELS` members.
pub(super) const LEVELS: usize = 24;

/// A way to cut a team into runs.
#[derive(Clone, Copy)]
pub(super) struct Runs<'a> {
    /// The first rank of each run, or `None` if each rank is a run.
    starts: Option<&'a [u32]>,
    size: usize,
}

impl<'a> Runs<'a> {
    pub(super) fn new(topology: Topology, machines: &'a [u32], size: usize) -> Self {
        let starts = match topology {
            Topology::Flat | Topology::Doubling => None,
            Topology::Tree => Some(&[0][..]),
            Topology::TwoLevel => Some(machines),
        };
        Self { starts, size }
    }

    pub(super) fn count(self) -> usize {
        self.starts.map_or(self.size, <[u32]>::len)
    }

    pub(super) fn ranks(self, run: usize) -> Range<usize> {
        let Some(starts) = self.starts else { return run..run + 1 };
        starts[run] as usize..starts.get(run + 1).map_or(self.size, |&end| end as usize)
    }

    pub(super) fn of(self, rank: usize) -> usize {
        self.starts
            .map_or(rank, |starts| starts.partition_point(|&start| start as usize <= rank) - 1)
    }

    fn longest(self) -> usize {
        self.starts
            .map_or(1, |_| (0..self.count()).map(|run| self.ranks(run).len()).max().unwrap_or(1))
    }
}

/// A neighbour in the tree. `level` tells the parent's children apart.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub(super) rank: usize,
    pub(super) level: usize,
}

/// One member's part.
#[derive(Debug, Default)]
pub(super) struct Plan {
    /// In rank order.
    pub(super) children: ArrayVec<Edge, { LEVELS + 1 }>,
    pub(super) parent: Option<Edge>,
    /// For a member with no parent, its partner in each step of the doubling.
    pub(super) partners: ArrayVec<usize, LEVELS>,
    /// How many levels of children any member has.
    pub(super) levels: usize,
    /// How many steps the doubling has.
    pub(super) steps: usize,
}

impl Plan {
    pub(super) fn new(runs: Runs<'_>, rank: usize) -> Self {
        let depth = runs.longest().next_power_of_two().ilog2() as usize;
        let steps = runs.count().ilog2() as usize;
        // Doubling needs a power of two, so this many leaders first fold into their left neighbours.
        let surplus = runs.count() - (1 << steps);
        let mut plan = Self { levels: depth + usize::from(surplus > 0), steps, ..Self::default() };

        let run = runs.of(rank);
        let ranks = runs.ranks(run);
        for level in 0..depth {
            let distance = 1 << level;
            if (rank - ranks.start) & distance != 0 {
                plan.parent = Some(Edge { rank: rank - distance, level });
                return plan;
            }
            plan.children.extend(
                (rank + distance < ranks.end).then_some(Edge { rank: rank + distance, level }),
            );
        }

        let leader = |run: usize| runs.ranks(run).start;
        if run < 2 * surplus && run % 2 == 1 {
            plan.parent = Some(Edge { rank: leader(run - 1), level: depth });
            return plan;
        }
        plan.children
            .extend((run < 2 * surplus).then(|| Edge { rank: leader(run + 1), level: depth }));
        let position = if run < 2 * surplus { run / 2 } else { run - surplus };
        let run_at = |position: usize| position + position.min(surplus);
        plan.partners.extend((0..steps).map(|step| leader(run_at(position ^ (1 << step)))));
        plan
    }

    pub(super) fn is_neighbour(&self, rank: usize) -> bool {
        self.partners.contains(&rank)
            || self.children.iter().chain(&self.parent).any(|edge| edge.rank == rank)
    }
}
