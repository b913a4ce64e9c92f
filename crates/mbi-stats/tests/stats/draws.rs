//! Seeded random numbers and shuffles, and even spreads of indices.

use std::collections::BTreeMap;

use mbi_stats::{SeededRng, spread_evenly};
use proptest::prelude::*;

/// The pinned values come from a separate implementation of the documented generator. If they
/// change, so does every stored game and every published draw.
#[test]
fn known_seeds_give_known_draws() {
    let mut random = SeededRng::new("test", &[1, 2]);
    assert_eq!([960; 6].map(|bound| random.below(bound)), [409, 430, 491, 430, 371, 314]);
    // This bound skips half of all words.
    assert_eq!(
        [(1 << 63) + 1; 3].map(|bound| random.below(bound)),
        [4390846963800636803, 7861991116386367984, 6784940882806826986]
    );

    let mut items = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
    SeededRng::new("test", &[]).shuffle(&mut items);
    assert_eq!(items, [6, 0, 7, 3, 8, 1, 5, 9, 2, 4]);
}

#[test]
fn moving_bytes_from_the_numbers_to_the_purpose_changes_the_stream() {
    let first = |purpose, numbers| SeededRng::new(purpose, numbers).below(u64::MAX);
    assert_ne!(first("a\0\0\0\0\0\0\0\0", &[]), first("a", &[0]));
}

#[test]
fn each_order_is_as_likely_as_any_other() {
    let mut random = SeededRng::new("test", &[]);
    let mut seen = BTreeMap::new();
    for _ in 0..6_000 {
        let mut items = [1, 2, 3];
        random.shuffle(&mut items);
        *seen.entry(items).or_insert(0) += 1;
    }
    assert_eq!(seen.len(), 6);
    assert!(seen.values().all(|count| (910..1_090).contains(count)), "{seen:?}");
    random.shuffle::<u8>(&mut []);
}

proptest! {
    #![proptest_config(crate::seeded_cases())]

    #[test]
    fn a_spread_reaches_both_ends_in_even_steps(len in 2..1_000_usize, count in 2..200_usize) {
        let indices = spread_evenly(len, count);
        prop_assert_eq!(indices.len(), count.min(len));
        prop_assert_eq!((indices[0], indices[indices.len() - 1]), (0, len - 1));
        let step = (len - 1) / (indices.len() - 1);
        prop_assert!(indices.windows(2).all(|pair| (step..=step + 1).contains(&(pair[1] - pair[0]))));
    }
}

#[test]
fn a_spread_handles_empty_and_huge_arguments() {
    assert_eq!(spread_evenly(0, 5), []);
    assert_eq!(spread_evenly(5, 0), []);
    assert_eq!(spread_evenly(5, 1), [0]);
    assert_eq!(spread_evenly(3, usize::MAX), [0, 1, 2]);
    assert_eq!(spread_evenly(usize::MAX, 3), [0, usize::MAX / 2, usize::MAX - 1]);
}
