//! Sorting, for paths where its speed does not matter.

use std::collections::BinaryHeap;

/// A slice's `sort` is compiled anew for each type and key, and each copy adds to every dependent's build.
/// A heap sort is a fraction of its size.
pub(crate) fn sorted<T: Ord>(items: Vec<T>) -> Vec<T> {
    BinaryHeap::from(items).into_sorted_vec()
}

/// Items with equal keys keep their order.
pub(crate) fn sorted_by_key<T: Clone, K: Ord>(items: &[T], key: impl Fn(&T) -> K) -> Vec<T> {
    let keys = sorted(items.iter().map(key).zip(0usize..).collect());
    keys.iter().map(|&(_, index)| items[index].clone()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_keys_keep_their_order() {
        let items: Vec<u32> = (0..100).map(|index| index * 37 % 101).collect();
        let mut expected = items.clone();
        expected.sort_by_key(|item| item % 5);
        assert_eq!(sorted_by_key(&items, |item| item % 5), expected);
    }
}
