use std::{collections::BTreeSet, fmt};

use mbi_positions::{Pair, Space};
use mbi_stats::Seeded;
use serde::{Deserialize, Serialize};

/// The pairs that a run screens.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Selection {
    Whole(Space),
    /// The start of the space's shuffled order, so that a larger sample holds a smaller one.
    Sample(Space, usize),
    Listed(BTreeSet<Pair>),
}

impl Selection {
    pub(super) fn of(space: Space, sample: Option<usize>) -> Self {
        match sample {
            Some(count) if count < space.size() => Self::Sample(space, count),
            _ => Self::Whole(space),
        }
    }

    pub(super) fn len(&self) -> usize {
        match self {
            Self::Sample(_, count) => *count,
            _ => self.space_size(),
        }
    }

    pub(super) fn space_size(&self) -> usize {
        match self {
            Self::Whole(space) | Self::Sample(space, _) => space.size(),
            Self::Listed(pairs) => pairs.len(),
        }
    }

    /// Shuffled, so that a partial run is a fair sample.
    pub(super) fn in_screening_order(&self, seed: u64) -> Vec<Pair> {
        let mut pairs: Vec<Pair> = match self {
            Self::Whole(space) | Self::Sample(space, _) => space.pairs().collect(),
            Self::Listed(pairs) => pairs.iter().copied().collect(),
        };
        Seeded::new("screening order", &[seed]).shuffle(&mut pairs);
        pairs.truncate(self.len());
        pairs
    }

    /// Whether it holds all of `other`, given one seed.
    pub(super) fn covers(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Whole(own), Self::Whole(space) | Self::Sample(space, _)) => {
                *own == Space::Full || own == space
            }
            (Self::Whole(own), Self::Listed(pairs)) => pairs.iter().all(|pair| own.contains(*pair)),
            (Self::Sample(own, most), Self::Sample(space, count)) => own == space && most >= count,
            (Self::Listed(own), Self::Listed(pairs)) => own.is_superset(pairs),
            _ => false,
        }
    }

    pub(super) fn cannot_become(&self, other: &Self) -> String {
        format!(
            "it searches {self}, and {other} would leave some out (a run can only grow: to a larger \
             sample, a longer list, or with --sample all to a whole space)"
        )
    }
}

impl fmt::Display for Selection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(space) => write!(f, "the {space} space"),
            Self::Sample(space, count) => write!(f, "a sample of {count} from the {space} space"),
            Self::Listed(pairs) => write!(f, "a list of {} pairs", pairs.len()),
        }
    }
}
