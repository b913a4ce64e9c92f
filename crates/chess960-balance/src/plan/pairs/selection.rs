//! Which pairs a staged search *screens*, or searches at its first stage, and in which order.
//!
//! A *space* is all 921,600 pairs, or the half that has one of every two mirror twins.

use std::{collections::BTreeSet, fmt};

use mbi_positions::{Pair, Sides, Space};
use mbi_stats::SeededRng;
use serde::{Deserialize, Serialize};

use crate::base::differences::Differences;
use crate::base::hint::Setting;

/// The pairs that a run screens.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Selection {
    /// Every pair of a space.
    Whole(Space),
    /// The first pairs of a space's shuffled order, so that a larger sample contains a smaller one.
    Sample(Space, usize),
    /// The pairs that the user listed.
    Listed(BTreeSet<Pair>),
    /// The pairs with given back ranks for White or Black, or a sample of those pairs.
    Sides(Sides, Option<usize>),
}

impl Selection {
    /// Selects a sample of `space`, or all of it if `sample` is `None` or at least its size.
    pub(crate) fn of_space(space: Space, sample: Option<usize>) -> Self {
        match sample {
            Some(count) if count < space.size() => Self::Sample(space, count),
            _ => Self::Whole(space),
        }
    }

    /// Selects the pairs that `sides` allows, or a sample of them.
    pub(crate) fn of_sides(sides: Sides, sample: Option<usize>) -> Self {
        if sides.is_unlimited() {
            return Self::of_space(Space::Full, sample);
        }
        let sample = sample.filter(|count| *count < sides.size());
        Self::Sides(sides, sample)
    }

    /// Returns how many pairs are selected.
    pub(crate) fn len(&self) -> usize {
        match self {
            Self::Sample(_, count) | Self::Sides(_, Some(count)) => *count,
            _ => self.space_size(),
        }
    }

    /// Returns how many pairs there are before any sample is taken.
    pub(crate) fn space_size(&self) -> usize {
        match self {
            Self::Whole(space) | Self::Sample(space, _) => space.size(),
            Self::Listed(pairs) => pairs.len(),
            Self::Sides(sides, _) => sides.size(),
        }
    }

    /// Returns the selected pairs in a shuffled order, so that a partial run is a fair sample.
    pub(crate) fn in_screening_order(&self, seed: u64) -> Vec<Pair> {
        let mut pairs: Vec<Pair> = match self {
            Self::Whole(space) | Self::Sample(space, _) => space.pairs().collect(),
            Self::Listed(pairs) => pairs.iter().copied().collect(),
            Self::Sides(sides, _) => sides.pairs().collect(),
        };
        SeededRng::new("screening order", &[seed]).shuffle(&mut pairs);
        pairs.truncate(self.len());
        pairs
    }

    /// Returns whether this selection contains every pair of `other`, if both have the same seed.
    pub(crate) fn covers(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Whole(space), Self::Whole(other_space) | Self::Sample(other_space, _)) => {
                *space == Space::Full || space == other_space
            }
            (Self::Sample(space, count), Self::Sample(other_space, other_count)) => {
                space == other_space && count >= other_count
            }
            (Self::Sides(sides, Some(count)), Self::Sides(other_sides, Some(other_count))) => {
                sides == other_sides && count >= other_count
            }
            (_, Self::Listed(pairs)) => pairs.iter().all(|pair| self.always_contains(*pair)),
            (_, Self::Sides(sides, _)) => sides.pairs().all(|pair| self.always_contains(pair)),
            _ => false,
        }
    }

    /// Returns whether this selection contains `pair` whatever the seed. For a sample this is
    /// always false.
    fn always_contains(&self, pair: Pair) -> bool {
        match self {
            Self::Whole(space) => space.contains(pair),
            Self::Listed(pairs) => pairs.contains(&pair),
            Self::Sides(sides, None) => sides.contains(pair),
            Self::Sample(..) | Self::Sides(_, Some(_)) => false,
        }
    }

    /// Records that a run of this selection cannot continue with `other`, which lacks some of its
    /// pairs.
    pub(crate) fn record_conflict(&self, other: &Self, differences: &mut Differences) {
        differences.descriptions.push(format!(
            "it searches {self}, and {other} would leave some out (a run can only grow: to a \
             larger sample, a longer list, or a whole space)"
        ));
        differences.hints.push(Setting::Sample.to("all"));
    }
}

impl fmt::Display for Selection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(space) => write!(f, "the {space} space"),
            Self::Sample(space, count) => write!(f, "a sample of {count} from the {space} space"),
            Self::Listed(pairs) => write!(f, "a list of {} pairs", pairs.len()),
            Self::Sides(sides, None) => write!(f, "the pairs of {sides}"),
            Self::Sides(sides, Some(count)) => write!(f, "a sample of {count} pairs of {sides}"),
        }
    }
}
