//! How White did in some games, as self-play and real games both report it.

use serde::Serialize;

use crate::Tally;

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
    /// The score of these games.
    pub fn of(tally: Tally) -> Self {
        let (score_low, score_high) = tally.interval().unzip();
        Self { games: tally.games(), tally, white_score: tally.score(), score_low, score_high }
    }
}

/// The games from one fifth of a run's starts.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Fifth {
    /// The lowest value of its starts.
    pub min_cp: i32,
    /// The highest.
    pub max_cp: i32,
    /// The mean value of its games' starts.
    pub mean_cp: Option<f64>,
    /// The results. They are not net of ratings.
    #[serde(flatten)]
    pub score: WhiteScore,
}
