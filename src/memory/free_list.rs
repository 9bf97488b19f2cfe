//! The unused ranges of a segment. The list is private memory, out of any peer's reach.

use std::collections::BTreeMap;
use std::ops::Range;

#[derive(Debug)]
pub(super) struct FreeList {
    /// The end of each free range by its start. No two touch.
    ranges: BTreeMap<u64, u64>,
}

impl FreeList {
    pub(super) fn new(len: u64) -> Self {
        let mut list = Self { ranges: BTreeMap::new() };
        list.give_back(0..len);
        list
    }

    /// Takes the lowest `len` bytes that start at or after `floor`, at a multiple of `align`.
    pub(super) fn take(&mut self, floor: u64, len: u64, align: u64) -> Option<Range<u64>> {
        let (free, taken) = self.ranges.iter().find_map(|(&start, &end)| {
            let first = start.max(floor).checked_next_multiple_of(align)?;
            let last = first.checked_add(len).filter(|&last| last <= end)?;
            Some((start..end, first..last))
        })?;
        self.ranges.remove(&free.start);
        let leftovers = [free.start..taken.start, taken.end..free.end];
        self.ranges.extend(
            leftovers
                .into_iter()
                .filter(|part| !part.is_empty())
                .map(|part| (part.start, part.end)),
        );
        Some(taken)
    }

    pub(super) fn give_back(&mut self, range: Range<u64>) {
        let end = self.ranges.remove(&range.end).unwrap_or(range.end);
        let before =
            self.ranges.range(..range.start).next_back().filter(|&(_, &end)| end == range.start);
        self.ranges.insert(before.map_or(range.start, |(&start, _)| start), end);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    const LEN: u64 = 512;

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
