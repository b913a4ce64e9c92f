//! White's score in a set of games, in the form that reports of self-play and of real games share.

use serde::Serialize;

use crate::Tally;

/// White's results in a set of games, with the score and its 95% interval.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct WhiteScore {
    /// The number of games.
    pub games: u32,
    /// White's wins, draws and losses.
    #[serde(flatten)]
    pub tally: Tally,
    /// White's share of the points, from 0 to 1.
    pub white_score: Option<f64>,
    /// The lower end of the score's 95% interval.
    pub score_low: Option<f64>,
    /// The upper end of the score's 95% interval.
    pub score_high: Option<f64>,
}

impl WhiteScore {
    /// Computes the score of the games in `tally`.
    pub fn of(tally: Tally) -> Self {
        let (score_low, score_high) = tally.interval().unzip();
        Self { games: tally.games(), tally, white_score: tally.score(), score_low, score_high }
    }
}

/// The games from one fifth of the starts, when the starts are sorted by value.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Fifth {
    /// The lowest value among these starts, in centipawns.
    pub min_cp: i32,
    /// The highest value among these starts, in centipawns.
    pub max_cp: i32,
    /// The mean of the starts' values, with each start counted once for each of its games.
    pub mean_cp: Option<f64>,
    /// White's results, which are not adjusted for the players' ratings.
    #[serde(flatten)]
    pub score: WhiteScore,
}
