//! The results of games that test a report's values (the engine's evaluations of the starts): real
//! games, and the engine's self-play.

use std::collections::BTreeMap;

use mbi_positions::Pair;
use mbi_records::Budget;
use mbi_stats::{Correlation, Fifth, Slope, WhiteScore};

/// How well the values predicted White's score in games that people or engines played.
#[derive(Debug, Clone)]
pub struct RealGames {
    /// The number of games that were counted.
    pub games: u64,
    /// How many of these games began from a start that has no value.
    pub without_value: u64,
    /// The rise in White's score, in percentage points, for each 100 centipawns of value.
    pub slope: Slope,
    /// A sentence that says where the games come from.
    pub origin: String,
    /// Sentences that say what the verdict means.
    pub conclusion: String,
    /// White's score in each fifth of the ranking.
    pub fifths: Vec<Fifth>,
    /// White's wins, draws and losses from each start, to show beside its board.
    pub results: BTreeMap<Pair, [u32; 3]>,
}

/// How well the starting values predicted White's score in self-play.
#[derive(Debug, Clone)]
pub struct SelfPlay {
    /// The node budget of each move.
    pub move_nodes: Budget,
    /// A sentence that says where the starting values come from.
    pub setting: String,
    /// The sample of starts that were played.
    pub starts: Vec<ScoredStart>,
    /// Whether the sample was taken only from the two ends of the ranking.
    pub samples_only_extremes: bool,
    /// The correlation between a start's value and White's score from it.
    pub correlation: Correlation,
    /// The rise in White's score, in percentage points, for each 100 centipawns of value.
    pub slope: Slope,
    /// The number of games played, over all starts.
    pub games: u32,
    /// The number of different move sequences among these games.
    pub distinct_games: u32,
    /// The number of games that are planned but not yet played.
    pub missing_games: u32,
    /// The best-rated pairs, which were played in addition to the sample.
    pub top_rated: Vec<ScoredStart>,
    /// White's score over all games from the `top_rated` pairs.
    pub top_rated_score: Option<WhiteScore>,
}

/// The results of self-play from one start.
#[derive(Debug, Clone, Copy)]
pub struct ScoredStart {
    /// The start.
    pub start: Pair,
    /// The start's value in centipawns, from White's side.
    pub eval_cp: i32,
    /// White's results.
    pub score: WhiteScore,
    /// The number of different move sequences among the games.
    pub distinct_games: u32,
}
