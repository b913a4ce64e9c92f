//! How White did in some games, as self-play and real games both report it.

use mbi_stats::{Tally, Verdict};
use serde::{Serialize, Serializer};

use crate::base::error::Result;

/// How White did in some games.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct WhiteScore {
    /// How many games.
    pub games: u32,
    /// White's wins, draws and losses.
    #[serde(flatten)]
    pub tally: Tally,
    /// White's share of the points, from 0 to 1.
    pub white_score: Option<f64>,
    /// The lower end of its 95% interval.
    pub score_low: Option<f64>,
    /// The upper end.
    pub score_high: Option<f64>,
}

impl WhiteScore {
    pub(crate) fn of(tally: Tally) -> Self {
        let (score_low, score_high) = tally.interval().unzip();
        Self { games: tally.games(), tally, white_score: tally.score(), score_low, score_high }
    }
}

pub(crate) fn verdict_name<S: Serializer>(
    verdict: &Option<Verdict>,
    out: S,
) -> Result<S::Ok, S::Error> {
    match verdict {
        Some(verdict) => verdict.serialize(out),
        None => out.serialize_str("undefined"),
    }
}
