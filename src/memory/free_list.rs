//! The unused ranges of a segment. The list is private memory, out of any peer's reach.
//!
//! Allocation is first fit, since the members of a team then tend to propose the same offset. So that it does not walk
//! past every gap that is too small, the ranges form a treap in which each node knows the most that fits below it.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::Range;

/// Alignments are powers of two up to 2 MiB.
const ALIGNMENTS: usize = 22;

type Tree = Option<Box<Node>>;

struct Node {
    range: Range<u64>,
    /// By the logarithm of an alignment, the longest block that fits any range of this subtree.
    room: [u64; ALIGNMENTS],
    lower: Tree,
    higher: Tree,
}

/// No two of its ranges touch.
pub(super) struct FreeList(Tree);

impl FreeList {
    pub(super) fn new(len: u64) -> Self {
        Self(leaf(0..len))
    }

    /// Takes the lowest `len` bytes that start at or after `floor`, at a multiple of `align`. `len` is not zero.
    pub(super) fn take(&mut self, floor: u64, len: u64, align: u64) -> Option<Range<u64>> {
        let (free, start) = first_fit(&self.0, floor, len, align)?;
        let leftovers = merge(leaf(free.start..start), leaf(start + len..free.end));
        self.replace(free, leftovers);
        Some(start..start + len)
    }

    pub(super) fn give_back(&mut self, range: Range<u64>) {
        let before = range.start.checked_sub(1).and_then(|last| self.range_at(last));
        let start = before.map_or(range.start, |before| before.start);
        let end = self.range_at(range.end).map_or(range.end, |after| after.end);
        self.replace(start..end, leaf(start..end));
    }

    /// Whether all of `range` is free.
    pub(super) fn contains(&self, range: &Range<u64>) -> bool {
        self.range_at(range.start).is_some_and(|free| range.end <= free.end)
    }

    fn range_at(&self, offset: u64) -> Option<Range<u64>> {
        let mut node = self.0.as_ref()?;
        while !node.range.contains(&offset) {
            node = if offset < node.range.start { &node.lower } else { &node.higher }.as_ref()?;
        }
        Some(node.range.clone())
    }

    /// Puts `new` in the place of the ranges that start in `old`.
    fn replace(&mut self, old: Range<u64>, new: Tree) {
        let (lower, rest) = split(self.0.take(), old.start);
        let (_, higher) = split(rest, old.end);
        self.0 = merge(merge(lower, new), higher);
    }
}

/// The lowest range with room for the block, and where the block starts in it.
fn first_fit(tree: &Tree, floor: u64, len: u64, align: u64) -> Option<(Range<u64>, u64)> {
    let node = tree.as_ref().filter(|node| node.room[align.ilog2() as usize] >= len)?;
    let here = || {
        let start = node.range.start.max(floor).checked_next_multiple_of(align)?;
        (start.checked_add(len)? <= node.range.end).then(|| (node.range.clone(), start))
    };
    let lower =
        if floor < node.range.start { first_fit(&node.lower, floor, len, align) } else { None };
    lower.or_else(here).or_else(|| first_fit(&node.higher, floor, len, align))
}

fn leaf(range: Range<u64>) -> Tree {
    let node = |range| Box::new(Node { range, room: [0; ALIGNMENTS], lower: None, higher: None });
    if range.is_empty() { None } else { updated(node(range)) }
}

/// Recomputes the room of a node whose children have changed.
fn updated(mut node: Box<Node>) -> Tree {
    let Range { start, end } = node.range;
    let room = |tree: &Tree| tree.as_ref().map_or([0; ALIGNMENTS], |child| child.room);
    let (lower, higher) = (room(&node.lower), room(&node.higher));
    node.room = std::array::from_fn(|log| {
        let padding = start.wrapping_neg() & ((1 << log) - 1);
        (end - start).saturating_sub(padding).max(lower[log]).max(higher[log])
    });
    Some(node)
}

/// The ranges that start below `offset`, and the others.
fn split(tree: Tree, offset: u64) -> (Tree, Tree) {
    let Some(mut node) = tree else { return (None, None) };
    if node.range.start < offset {
        let (lower, higher) = split(node.higher.take(), offset);
        node.higher = lower;
        (updated(node), higher)
    } else {
        let (lower, higher) = split(node.lower.take(), offset);
        node.lower = higher;
        (lower, updated(node))
    }
}

/// All of `lower` lies below all of `higher`.
fn merge(lower: Tree, higher: Tree) -> Tree {
    let (mut lower, mut higher) = match (lower, higher) {
        (Some(lower), Some(higher)) => (lower, higher),
        (lower, higher) => return lower.or(higher),
    };
    if lower.priority() > higher.priority() {
        lower.higher = merge(lower.higher.take(), Some(higher));
        updated(lower)
    } else {
        higher.lower = merge(Some(lower), higher.lower.take());
        updated(higher)
    }
}

impl Node {
    /// A hash, so that the tree is balanced whatever the order of the frees.
    fn priority(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::new().hash_one(self.range.start)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    const LEN: u64 = 512;

    fn depth(tree: &Tree) -> usize {
        tree.as_ref().map_or(0, |node| 1 + depth(&node.lower).max(depth(&node.higher)))
    }

    /// Each of these blocks leaves a gap that is long enough for the next, but not aligned for it.
    #[test]
    fn many_gaps_are_passed_over_in_a_shallow_tree() {
        let mut list = FreeList::new(1 << 40);
        for index in 0..30_000 {
            assert_eq!(list.take(0, 64, 4096), Some(index * 4096..index * 4096 + 64));
        }
        assert!(depth(&list.0) < 60, "the tree is {} deep", depth(&list.0));
        assert_eq!(list.take(0, 64, 64), Some(64..128));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn agrees_with_a_map_of_bytes(steps in prop::collection::vec((any::<bool>(), 0..LEN, 1..96u64, 0..6u32), 0..80)) {
            let mut list = FreeList::new(LEN);
            let mut live: Vec<Range<u64>> = Vec::new();
            for (allocate, floor, len, align) in steps {
                if !allocate && !live.is_empty() {
                    list.give_back(live.swap_remove(floor as usize % live.len()));
                    continue;
                }
                let is_free = |start: &u64| live.iter().all(|used| used.end <= *start || start + len <= used.start);
                let lowest = (floor..=LEN - len).filter(|start| start % (1 << align) == 0).find(is_free);
                let taken = list.take(floor, len, 1 << align);
                prop_assert_eq!(&taken, &lowest.map(|start| start..start + len));
                live.extend(taken);
            }
            live.into_iter().for_each(|range| list.give_back(range));
            prop_assert_eq!(list.take(0, LEN, 1), Some(0..LEN));
        }
    }
}
