//! Where each item stands in a staged search, and the *rating*, which is no Elo rating but the list
//! of the verified items with the most even first. An item is *verified* once it has had the last
//! stage.

use std::cmp::Reverse;

use crate::Ladder;

/// An item's result at the deepest stage that it has reached.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Standing<T> {
    /// The item that was searched.
    pub item: T,
    /// The number of the stage, from 0.
    pub stage: usize,
    /// The value at that stage, if the search gave one.
    pub value: Option<i32>,
}

impl<T> Standing<T> {
    /// Creates the standing of `item`.
    pub fn new(item: T, stage: usize, value: Option<i32>) -> Self {
        Self { item, stage, value }
    }
}

/// Returns the verified items that have a value, best first.
///
/// The item closer to zero is better. Ties go to the deeper search, and then to the item that sorts
/// first.
pub fn rating<T: Copy + Ord>(
    ladder: &Ladder,
    standings: impl IntoIterator<Item = Standing<T>>,
) -> Vec<Standing<T>> {
    rating_from(ladder.last_stage(), standings)
}

/// Like [`rating`], for results that come without a [`Ladder`]. Items are verified from
/// `last_stage` on.
pub fn rating_from<T: Copy + Ord>(
    last_stage: usize,
    standings: impl IntoIterator<Item = Standing<T>>,
) -> Vec<Standing<T>> {
    let mut rated: Vec<_> = standings
        .into_iter()
        .filter(|standing| standing.stage >= last_stage && standing.value.is_some())
        .collect();
    rated.sort_unstable_by_key(|standing| {
        (standing.value.map(i32::unsigned_abs), Reverse(standing.stage), standing.item)
    });
    rated
}
