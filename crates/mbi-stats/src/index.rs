//! The Morozov Balance Index, or MBI, which turns the ranks of the starts' evaluations into a scale
//! from 0 (the least balanced) to 100 (the most).

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::ranks::doubled_ranks;

/// An error quotes at most this many characters of its input.
const MAX_QUOTED_CHARS: usize = 100;

/// Which values count as the most balanced.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RankBy {
    /// The values nearest to zero, as the text of Morozov's publication describes.
    #[default]
    Distance,
    /// The lowest signed values, so that -7 beats 0, as in Morozov's published formula.
    Signed,
}

/// The error for a text that names no [`RankBy`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is no way to rank: give distance or signed")]
pub struct ParseRankByError(String);

impl FromStr for RankBy {
    type Err = ParseRankByError;

    fn from_str(text: &str) -> Result<Self, ParseRankByError> {
        match text.to_ascii_lowercase().as_str() {
            "distance" => Ok(Self::Distance),
            "signed" => Ok(Self::Signed),
            _ => Err(ParseRankByError(text.chars().take(MAX_QUOTED_CHARS).collect())),
        }
    }
}

impl fmt::Display for RankBy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Distance => "distance",
            Self::Signed => "signed",
        })
    }
}

/// Where one value stands in its set.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Placing {
    /// The value's place, from 1 for the most balanced. Ties share the mean of their places.
    pub rank: f64,
    /// The value's Morozov Balance Index, from 0 to 100 (the most balanced). A set of one value
    /// gives no index.
    pub mbi: Option<u8>,
}

/// Returns the rank and the Morozov Balance Index of each of `values`, in their order.
///
/// Among `n` values the index is `100 * (n - rank) / (n - 1)`, rounded with halves up.
pub fn balance_index(values: &[i32], rank_by: RankBy) -> Vec<Placing> {
    let edge = |&value: &i32| match rank_by {
        RankBy::Distance => i64::from(value).abs(),
        RankBy::Signed => i64::from(value),
    };
    let edges: Vec<i64> = values.iter().map(edge).collect();
    let count = values.len() as u64;
    doubled_ranks(&edges).into_iter().map(|doubled_rank| placing(doubled_rank, count)).collect()
}

/// Computes the placing of one of `count` values from twice its rank, in whole numbers.
fn placing(doubled_rank: u64, count: u64) -> Placing {
    let numerator = 100 * (2 * count - doubled_rank);
    let denominator = 2 * (count - 1);
    // Adding half of the denominator rounds halves up.
    let mbi = (numerator + denominator / 2).checked_div(denominator);
    Placing { rank: doubled_rank as f64 / 2.0, mbi: mbi.map(|mbi| mbi as u8) }
}
