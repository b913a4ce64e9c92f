use std::cmp::Reverse;

use crate::Ladder;

/// An item's result at the deepest stage that it has reached.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Standing<T> {
    /// The item.
    pub item: T,
    /// The stage, from 0.
    pub stage: usize,
    /// The value there, if the search gave one.
    pub value: Option<i32>,
}

impl<T> Standing<T> {
    /// The standing of `item`.
    pub fn new(item: T, stage: usize, value: Option<i32>) -> Self {
        Self { item, stage, value }
    }
}

/// The verified items that have a value, best first: closer to zero, then searched deeper, then the
/// lower item.
pub fn rating<T: Copy + Ord>(
    ladder: &Ladder,
    standings: impl IntoIterator<Item = Standing<T>>,
) -> Vec<Standing<T>> {
    rating_from(ladder.last_stage(), standings)
}

/// As [`rating`], for stages that are no ladder, where items are verified from `last_stage` on.
pub fn rating_from<T: Copy + Ord>(
    last_stage: usize,
    standings: impl IntoIterator<Item = Standing<T>>,
) -> Vec<Standing<T>> {
    let is_rated = |s: &Standing<T>| s.stage >= last_stage && s.value.is_some();
    let mut rated: Vec<_> = standings.into_iter().filter(is_rated).collect();
    rated.sort_unstable_by_key(|s| (s.value.map(i32::unsigned_abs), Reverse(s.stage), s.item));
    rated
}
