//! One sort for all types.
//!
//! The standard sort is compiled anew for each element type and closure, which adds about 2 KB to the
//! site and a third of a second to a build each time. This one sorts indices, so it is compiled once.
//! It is slower, so the inner loops of the rules and the bots keep the standard one.

use std::cmp::Ordering;

/// Stable sorts of a slice.
pub(crate) trait Orderable<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    /// Works out each key once.
    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);

    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

impl<T> Orderable<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let sources = sorted_indices(self.len(), &|a, b| compare(&self[a], &self[b]));
        rearrange(sources, &mut |a, b| self.swap(a, b));
    }

    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        let keys: Vec<K> = self.iter().map(key).collect();
        let sources = sorted_indices(self.len(), &|a, b| keys[a].cmp(&keys[b]));
        rearrange(sources, &mut |a, b| self.swap(a, b));
    }
}

fn sorted_indices(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indices: Vec<usize> = (0..len).collect();
    indices.sort_by(|&a, &b| compare(a, b));
    indices
}

/// Brings what is at `sources[place]` to each `place`, one cycle of the permutation at a time.
fn rearrange(mut sources: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..sources.len() {
        let mut place = start;
        loop {
            let source = std::mem::replace(&mut sources[place], place);
            if source == start {
                break;
            }
            swap(place, source);
            place = source;
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::Orderable;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn it_agrees_with_the_standard_stable_sort(items: Vec<(bool, u8)>) {
            let (mut expected, mut by_key, mut compared) = (items.clone(), items.clone(), items);
            expected.sort_by_key(|item| item.1 % 8);
            by_key.order_by_key(|item| item.1 % 8);
            compared.order_by(|a, b| (a.1 % 8).cmp(&(b.1 % 8)));
            prop_assert_eq!(&by_key, &expected);
            prop_assert_eq!(&compared, &expected);
        }
    }
}
