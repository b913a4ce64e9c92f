//! The two sets of pairs that a search can cover: all of them, or one of every two mirror twins. A
//! pair's *mirror twin* has both back ranks reversed, as `534/518` is to `518/534`.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{Pair, PositionError, Sp, error::excerpt};

/// The set of pairs that a search covers.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Space {
    /// One of every two mirror twins: 460,800 pairs, in which each back rank appears for both
    /// colours.
    #[default]
    Half,
    /// All 921,600 ordered pairs.
    Full,
}

impl Space {
    /// Returns the number of pairs in this space.
    pub fn size(self) -> usize {
        match self {
            Self::Half => Sp::COUNT * Sp::COUNT / 2,
            Self::Full => Sp::COUNT * Sp::COUNT,
        }
    }

    /// Whether `pair` belongs to this space.
    pub fn contains(self, pair: Pair) -> bool {
        match self {
            Self::Half => is_in_half(pair),
            Self::Full => true,
        }
    }

    /// Returns the pairs of this space, ordered by White's number and then by Black's.
    pub fn pairs(self) -> impl Iterator<Item = Pair> {
        Sp::all()
            .flat_map(|white| Sp::all().map(move |black| Pair::new(white, black)))
            .filter(move |pair| self.contains(*pair))
    }
}

/// Whether `pair` is the one of two mirror twins that the half space contains.
///
/// Mirroring a pair flips `white_is_below_mirror` and keeps `lower_black_is_even`, so the two are
/// equal for exactly one twin. Simply taking the lower twin would leave out 480 of White's back
/// ranks.
fn is_in_half(pair: Pair) -> bool {
    let white_is_below_mirror = pair.white() < pair.white().mirror();
    let lower_black_is_even = pair.black().min(pair.black().mirror()).number().is_multiple_of(2);
    white_is_below_mirror == lower_black_is_even
}

impl FromStr for Space {
    type Err = PositionError;

    fn from_str(text: &str) -> Result<Self, PositionError> {
        match text.to_ascii_lowercase().as_str() {
            "half" => Ok(Self::Half),
            "full" => Ok(Self::Full),
            _ => Err(PositionError::NotASpace(excerpt(text))),
        }
    }
}

impl fmt::Display for Space {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Half => "half",
            Self::Full => "full",
        })
    }
}
