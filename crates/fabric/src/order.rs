//! Putting short lists in order. Each use of a slice's `sort` would add to every dependent's build.

/// Each item once, ascending.
pub(crate) fn distinct<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut all = Vec::new();
    for item in items {
        if let Err(place) = all.binary_search(&item) {
            all.insert(place, item);
        }
    }
    all
}

/// Items with equal keys keep their order.
pub(crate) fn sorted_by_key<T, K: Ord>(items: Vec<T>, key: impl Fn(&T) -> K) -> Vec<T> {
    let (mut keys, mut sorted) = (Vec::new(), Vec::new());
    for item in items {
        let key = key(&item);
        let place = keys.partition_point(|earlier| *earlier <= key);
        keys.insert(place, key);
        sorted.insert(place, item);
    }
    sorted
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_come_out_in_order() {
        assert_eq!(distinct([3, 1, 3, 2, 1].into_iter()), [1, 2, 3]);
        assert_eq!(sorted_by_key(vec![13, 22, 3, 12], |item| item % 10), [22, 12, 13, 3]);
    }
}
