//! Which pairs a staged search screens, and in which order.

use std::{collections::BTreeSet, fmt};

use mbi_positions::{Pair, Sides, Space};
use mbi_stats::Seeded;
use serde::{Deserialize, Serialize};

use crate::base::differences::Differences;
use crate::base::hint::Setting;

/// The pairs that a run screens.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Selection {
    Whole(Space),
    /// The start of the space's shuffled order, so that a larger sample holds a smaller one.
    Sample(Space, usize),
    Listed(BTreeSet<Pair>),
    /// The pairs with these ranks, or a sample of them.
    Sides(Sides, Option<usize>),
}

impl Selection {
    pub(crate) fn of(space: Space, sample: Option<usize>) -> Self {
        match sample {
            Some(count) if count < space.size() => Self::Sample(space, count),
            _ => Self::Whole(space),
        }
    }

    pub(crate) fn of_sides(sides: Sides, sample: Option<usize>) -> Self {
        if sides.is_unlimited() {
            return Self::of(Space::Full, sample);
        }
        let sample = sample.filter(|count| *count < sides.size());
        Self::Sides(sides, sample)
    }

    pub(crate) fn len(&self) -> usize {
        match self {
            Self::Sample(_, count) | Self::Sides(_, Some(count)) => *count,
            _ => self.space_size(),
        }
    }

    pub(crate) fn space_size(&self) -> usize {
        match self {
            Self::Whole(space) | Self::Sample(space, _) => space.size(),
            Self::Listed(pairs) => pairs.len(),
            Self::Sides(sides, _) => sides.size(),
        }
    }

    /// Shuffled, so that a partial run is a fair sample.
    pub(crate) fn in_screening_order(&self, seed: u64) -> Vec<Pair> {
        let mut pairs: Vec<Pair> = match self {
            Self::Whole(space) | Self::Sample(space, _) => space.pairs().collect(),
            Self::Listed(pairs) => pairs.iter().copied().collect(),
            Self::Sides(sides, _) => sides.pairs().collect(),
        };
        Seeded::new("screening order", &[seed]).shuffle(&mut pairs);
        pairs.truncate(self.len());
        pairs
    }

    /// Whether it holds all of `other`, given one seed.
    pub(crate) fn covers(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Whole(own), Self::Whole(space) | Self::Sample(space, _)) => {
                *own == Space::Full || own == space
            }
            (Self::Sample(own, most), Self::Sample(space, count)) => own == space && most >= count,
            (Self::Sides(own, Some(most)), Self::Sides(sides, Some(count))) => {
                own == sides && most >= count
            }
            (_, Self::Listed(pairs)) => pairs.iter().all(|pair| self.surely_holds(*pair)),
            (_, Self::Sides(sides, _)) => sides.pairs().all(|pair| self.surely_holds(pair)),
            _ => false,
        }
    }

    /// A sample surely holds no pair, because that depends on its seed.
    fn surely_holds(&self, pair: Pair) -> bool {
        match self {
            Self::Whole(space) => space.contains(pair),
            Self::Listed(pairs) => pairs.contains(&pair),
            Self::Sides(sides, None) => sides.contains(pair),
            Self::Sample(..) | Self::Sides(_, Some(_)) => false,
        }
    }

    /// Records that a run of these pairs cannot go on with the `other` ones.
    pub(crate) fn note_cannot_become(&self, other: &Self, differences: &mut Differences) {
        differences.descriptions.push(format!(
            "it searches {self}, and {other} would leave some out (a run can only grow: to a larger \
             sample, a longer list, or a whole space)"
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
