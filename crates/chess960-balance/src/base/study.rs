//! The result of a study, which tests values against real games, as plain data.
//!
//! `results/study.rs` reads the games and computes the result.

mod conclusion;

use std::{collections::BTreeMap, fmt, path::PathBuf};

use mbi_dataset::Column;
use mbi_positions::{Pair, Sp};
use mbi_stats::{Fifth, Slope, StartGames, Verdict};
use serde::{Serialize, Serializer};

pub(crate) use self::conclusion::describe_skipped;
use crate::base::hint::{Action, Hint, Setting};
use crate::base::row::{Row, cell};

/// How well a set of values predicts the results of real games. See
/// [`StudyPlan`](crate::StudyPlan).
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Study {
    /// A description of where the values come from.
    pub source: String,
    /// The number of games that count.
    pub games: u64,
    /// The number of counted games whose start has no value. They are left out of the fit.
    pub without_value: u64,
    /// The number of fitted games that have both players' ratings.
    pub rated: u64,
    /// The number of games that do not count.
    pub skipped: u64,
    /// The number of skipped games for each cause.
    pub skipped_by_cause: BTreeMap<SkipCause, u64>,
    /// The rise in White's score, in percentage points, for 100 centipawns.
    #[serde(flatten)]
    pub slope: Slope,
    /// Whether the slope's confidence interval lies above zero, lies below zero, or contains zero.
    /// In JSON, `None` is `undefined`.
    #[serde(serialize_with = "serialize_verdict")]
    pub verdict: Option<Verdict>,
    /// If the result is inconclusive, roughly how many games a verdict would take.
    ///
    /// That many games give a verdict four times in five, if the slope is the usual one for such
    /// players. Only ratings tell engines from people, so games without ratings get no forecast.
    pub games_needed: Option<u64>,
    /// White's score in each fifth of the starts. For an index, the first fifth has the most
    /// balanced starts. For pairs, and for an index ranked by signed value, it has the lowest
    /// values.
    pub fifths: Vec<Fifth>,
    /// Each start that has games, in order of SP number.
    pub positions: Vec<StudiedStart>,
    /// Remarks on the files, in whole sentences: which files had no game that counts, and which
    /// members of a zip file were not read. They contain paths, so JSON leaves them out.
    #[serde(skip)]
    pub notes: Vec<String>,
    /// The files that the games were read from. No output may overwrite them.
    #[serde(skip)]
    pub(crate) files: Vec<PathBuf>,
    /// The first and the last year of the games that count and have a date.
    #[serde(skip)]
    pub(crate) years: Option<[u16; 2]>,
    /// Who played most of the games, if ratings tell.
    #[serde(skip)]
    pub(crate) players: Option<Players>,
}

/// The kind of players in a set of games.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Players {
    Engines,
    People,
}

impl Players {
    /// Returns how many percentage points White's score usually rises for 100 centipawns, in games
    /// between such players. `docs/figures.md` has the measurements.
    pub(crate) fn usual_slope(self) -> f64 {
        match self {
            Self::Engines => 18.0,
            Self::People => 0.8,
        }
    }
}

/// The results of the games from one start. The fields are the columns of the exported table.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct StudiedStart {
    /// The start's number, in a study that counts only starts with two equal back ranks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sp: Option<Sp>,
    /// The start.
    pub pair: Pair,
    /// The start's value, if it has one. In a study by the consensus, this is the consensus rounded
    /// to a whole centipawn.
    pub eval_cp: Option<i32>,
    /// The number of games.
    pub games: u32,
    /// White's wins.
    pub wins: u32,
    /// The draws.
    pub draws: u32,
    /// White's losses.
    pub losses: u32,
    /// White's share of the points, from 0 to 1.
    pub white_score: Option<f64>,
    /// The number of games that have both players' ratings. This field and the four sums below are
    /// enough to recompute the slope.
    pub rated: i64,
    /// White's half points in the rated games.
    pub rated_half_points: i64,
    /// The sum of White's lead in rating over the rated games, on a scale that flattens large gaps.
    pub lead_sum: i64,
    /// The sum of the squares of White's lead.
    pub lead_squares: i64,
    /// The sum of White's lead times White's half points.
    pub lead_half_points: i64,
}

impl StudiedStart {
    pub(crate) fn new(
        pair: Pair,
        sp: Option<Sp>,
        eval_cp: Option<i32>,
        games: &StartGames,
    ) -> Self {
        let tally = games.tally();
        let ratings = games.rating_sums();
        Self {
            sp,
            pair,
            eval_cp,
            games: tally.games(),
            wins: tally.wins,
            draws: tally.draws,
            losses: tally.losses,
            white_score: tally.score(),
            rated: ratings.games,
            rated_half_points: ratings.half_points,
            lead_sum: ratings.lead,
            lead_squares: ratings.lead_squares,
            lead_half_points: ratings.lead_half_points,
        }
    }
}

impl Row for StudiedStart {
    const COLUMNS: &[Column<Self>] = &[
        ("sp", |row| cell(row, |row| &row.sp)),
        ("pair", |row| cell(row, |row| &row.pair)),
        ("eval_cp", |row| cell(row, |row| &row.eval_cp)),
        ("games", |row| cell(row, |row| &row.games)),
        ("wins", |row| cell(row, |row| &row.wins)),
        ("draws", |row| cell(row, |row| &row.draws)),
        ("losses", |row| cell(row, |row| &row.losses)),
        ("white_score", |row| cell(row, |row| &row.white_score)),
        ("rated", |row| cell(row, |row| &row.rated)),
        ("rated_half_points", |row| cell(row, |row| &row.rated_half_points)),
        ("lead_sum", |row| cell(row, |row| &row.lead_sum)),
        ("lead_squares", |row| cell(row, |row| &row.lead_squares)),
        ("lead_half_points", |row| cell(row, |row| &row.lead_half_points)),
    ];
}

/// The reason why a game does not count. It prints as a phrase that follows "games".
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SkipCause {
    /// A comment is never closed, or the start or the result is unreadable or contradictory.
    Broken,
    /// The game is classical chess.
    Classical,
    /// The game is of another variant, such as Atomic.
    OtherVariant,
    /// The game's FEN lacks a castling right.
    NoCastling,
    /// The game's FEN is not a starting position.
    OtherPosition,
    /// The two sides have different back ranks, and the study counts only equal back ranks.
    Pair,
    /// The game has no result.
    Unfinished,
    /// A player is unrated, or rated below the minimum.
    Rating,
    /// The result was awarded without play, as for a forfeit.
    Unplayed,
    /// The first move came from an opening book, so the players did not begin at the start.
    BookMoves,
    /// An earlier file had the same game.
    Repeated,
}

impl SkipCause {
    /// Returns the change that would make such games count, if there is one.
    pub fn hint(self) -> Option<Hint> {
        match self {
            Self::Pair => Some(Action::UsePairs.into()),
            Self::Rating => Some(Setting::MinElo.into()),
            Self::BookMoves => Some(Setting::BookMoves.into()),
            _ => None,
        }
    }
}

impl fmt::Display for SkipCause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Broken => "with an unclosed comment, or a start or result that cannot be read",
            Self::Classical => "of classical chess",
            Self::OtherVariant => "of another variant",
            Self::NoCastling => "without all castling rights",
            Self::OtherPosition => "from a position that is no start",
            Self::Pair => "with two different back ranks",
            Self::Unfinished => "without a result",
            Self::Rating => "with a player who is unrated or rated too low",
            Self::Unplayed => "that were not played, such as forfeits",
            Self::BookMoves => "that began with book moves",
            Self::Repeated => "that an earlier file had too",
        })
    }
}

/// Serializes a missing verdict as `undefined`.
pub(crate) fn serialize_verdict<S: Serializer>(
    verdict: &Option<Verdict>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    match verdict {
        Some(verdict) => verdict.serialize(serializer),
        None => serializer.serialize_str("undefined"),
    }
}
