//! Ranks, where tied values share the mean of their places.
//!
//! A mean rank may end in a half, so the functions here work with *doubled ranks*, which are whole
//! numbers. A value's *level* is the number of distinct values below it, so ties share a level.

use std::cmp::Ordering;

/// Returns the rank of each value, from 1 for the smallest. Ties share the mean of their places.
///
/// ```
/// assert_eq!(mbi_stats::mean_ranks(&[30, 10, 30, 20]), [3.5, 1.0, 3.5, 2.0]);
/// ```
pub fn mean_ranks(values: &[i64]) -> Vec<f64> {
    doubled_ranks(values).into_iter().map(|doubled| doubled as f64 / 2.0).collect()
}

/// Returns twice the mean rank of each value.
pub(crate) fn doubled_ranks(values: &[i64]) -> Vec<u64> {
    let levels = levels(values, i64::cmp);
    let mut by_level = vec![0; values.len()];
    for &level in &levels {
        by_level[level] += 1;
    }
    counts_to_doubled_ranks(&mut by_level);
    levels.into_iter().map(|level| by_level[level]).collect()
}

/// Returns the level of each item, which is the number of distinct items that are smaller.
pub(crate) fn levels<T>(items: &[T], compare: impl Fn(&T, &T) -> Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..items.len()).collect();
    order.sort_unstable_by(|&a, &b| compare(&items[a], &items[b]));
    let mut levels = vec![0; items.len()];
    let groups_of_ties = order.chunk_by(|&a, &b| compare(&items[a], &items[b]).is_eq());
    for (level, ties) in groups_of_ties.enumerate() {
        for &item in ties {
            levels[item] = level;
        }
    }
    levels
}

/// Replaces the count of items at each level by twice the mean rank that they share.
pub(crate) fn counts_to_doubled_ranks(by_level: &mut [u64]) {
    let mut items_below = 0;
    for slot in by_level {
        let first_place = items_below + 1;
        let last_place = items_below + *slot;
        *slot = first_place + last_place;
        items_below = last_place;
    }
}
