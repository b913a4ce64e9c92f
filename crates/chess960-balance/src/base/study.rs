//! What real games say of a run's values, as plain data that a run can carry to its report.

mod words;

use std::{collections::BTreeMap, fmt, path::PathBuf};

use mbi_dataset::Column;
use mbi_positions::{Pair, Sp};
use mbi_stats::{Fifth, RatingSums, Slope, Tally, Verdict};
use serde::{Serialize, Serializer};

pub(crate) use self::words::describe_skipped;
use crate::base::hint::{Action, Hint, Setting};
use crate::base::row::{Row, cell};

/// What some games say of a run's values. See [`StudyPlan`](crate::StudyPlan).
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Study {
    /// Where the values come from.
    pub source: String,
    /// The games that count.
    pub games: u64,
    /// How many of those have a start without a value. They are left out of the fit.
    pub without_value: u64,
    /// How many of the fitted games have both players' ratings.
    pub rated: u64,
    /// The games that do not count.
    pub skipped: u64,
    /// The same by cause.
    pub skipped_by_cause: BTreeMap<SkipCause, u64>,
    /// The rise in White's score.
    #[serde(flatten)]
    pub slope: Slope,
    /// On which side of zero the slope's interval lies. In JSON, none is `undefined`.
    #[serde(serialize_with = "verdict_name")]
    pub verdict: Option<Verdict>,
    /// If the result is inconclusive, about how many games it would take to decide. That many decide
    /// four times in five, if the slope is the usual one for such players. It takes ratings to tell
    /// engines from people, so games without them get no forecast.
    pub games_needed: Option<u64>,
    /// The fifths of an index's ranking from the most balanced, or of pairs from the lowest value.
    pub fifths: Vec<Fifth>,
    /// Each start that has games, in order of number.
    pub positions: Vec<StudiedStart>,
    /// What a reader should know of the files, in whole sentences: which had no game that counts,
    /// and which members of a zip file were not read. They hold paths, so JSON leaves them out.
    #[serde(skip)]
    pub notes: Vec<String>,
    /// The files of the games, which no output may replace.
    #[serde(skip)]
    pub(crate) files: Vec<PathBuf>,
    /// The first and the last year of the games that count and have a date.
    #[serde(skip)]
    pub(crate) years: Option<[u16; 2]>,
    #[serde(skip)]
    pub(crate) players: Option<Players>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Players {
    Engines,
    People,
}

impl Players {
    /// The points of White's score that 100 centipawns are worth, as `docs/figures.md` measures them.
    pub(crate) fn slope(self) -> f64 {
        if self == Self::Engines { 18.0 } else { 0.8 }
    }
}

pub(crate) struct Played {
    pub(crate) start: Pair,
    pub(crate) number: Option<Sp>,
    pub(crate) value: Option<i32>,
    pub(crate) tally: Tally,
    pub(crate) ratings: RatingSums,
}

/// The games of one start. Its fields are the columns of the table by start.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct StudiedStart {
    /// Its number, where only starts of equal ranks count.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sp: Option<Sp>,
    /// The start.
    pub pair: Pair,
    /// Its value, if the run has one. In a study by the consensus, that is rounded to a centipawn.
    pub eval_cp: Option<i32>,
    /// How many games.
    pub games: u32,
    /// White's wins.
    pub wins: u32,
    /// The draws.
    pub draws: u32,
    /// White's losses.
    pub losses: u32,
    /// White's share of the points, from 0 to 1.
    pub white_score: Option<f64>,
    /// How many of the games have both players' ratings. The slope follows from these sums too.
    pub rated: i64,
    /// White's half points in those games.
    pub rated_half_points: i64,
    /// The sum of White's lead in those games, on a scale that flattens large gaps in rating.
    pub lead_sum: i64,
    /// The sum of that lead's squares.
    pub lead_squares: i64,
    /// The sum of that lead times White's half points.
    pub lead_half_points: i64,
}

impl StudiedStart {
    pub(crate) fn new(figures: Played) -> Self {
        let Played { start, number, value, tally, ratings } = figures;
        Self {
            sp: number,
            pair: start,
            eval_cp: value,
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

/// Why a game does not count. It prints as words that follow a number of games.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SkipCause {
    /// A comment is never closed, or its start or result is unreadable or stated in two ways.
    Broken,
    /// It is classical chess.
    Classical,
    /// It is another game, such as Atomic.
    OtherVariant,
    /// Its FEN lacks a castling right.
    NoCastling,
    /// Its FEN is no start.
    OtherPosition,
    /// Its sides have different ranks, and only starts of equal ranks count.
    Pair,
    /// It has no result.
    Unfinished,
    /// A player lacks the least rating.
    Rating,
    /// Its result was awarded without play, as for a forfeit.
    Unplayed,
    /// Its first move came from an opening book, so the players did not begin at the start.
    BookMoves,
    /// An earlier file had the same game.
    Repeated,
}

impl SkipCause {
    /// What would make such games count, if anything would.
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

pub(crate) fn verdict_name<S: Serializer>(
    verdict: &Option<Verdict>,
    out: S,
) -> Result<S::Ok, S::Error> {
    match verdict {
        Some(verdict) => verdict.serialize(out),
        None => out.serialize_str("undefined"),
    }
}
