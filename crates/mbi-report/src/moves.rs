//! A start's rated first moves, and their conversion to the JSON that the look-up reads.

use mbi_records::Score;
use serde::Serialize;

use crate::steps::{Board, IllegalMove};

/// The rated first moves of one start.
#[derive(Debug, Clone)]
pub struct FirstMoves {
    /// Words that say which searches the moves come from.
    pub source: String,
    /// How many moves are good, which means that they lose little against the best move.
    pub good_moves: usize,
    /// Whether moves that were not rated may be good too.
    pub may_be_more: bool,
    /// The moves, best first.
    pub moves: Vec<ListedMove>,
    /// The good moves and their replies as PGN, for the reader to save.
    pub pgn: String,
}

/// One rated move.
#[derive(Debug, Clone)]
pub struct ListedMove {
    /// The UCI variation that begins with the move.
    pub pv: String,
    /// The move's score, from White's side.
    pub score: Score,
    /// The centipawns that the move loses against the best move.
    pub loss_cp: Option<u32>,
    /// Whether the move loses so little that it counts as good.
    pub good: bool,
    /// Whether the score is rough, because it rests on a single search of the replies.
    pub rough: bool,
    /// Black's replies, best first. If there are any, the page continues with the best reply's
    /// variation and ignores the rest of `pv`.
    pub replies: Vec<Self>,
}

/// The `moves` field of an `Entry` in `parts.js`.
#[derive(Serialize)]
pub(crate) struct FirstMovesJson<'a> {
    source: &'a str,
    /// The number of good moves in words: `2` or `5 or more`.
    count: String,
    moves: Vec<MoveJson<'a>>,
}

/// A `RatedMove` in `parts.js`.
#[derive(Serialize)]
struct MoveJson<'a> {
    uci: &'a str,
    score: String,
    loss: Option<u32>,
    good: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    rough: bool,
    /// The move's variation in the format of [`crate::steps`], or the move alone if it has replies.
    steps: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    replies: Vec<Self>,
}

impl FirstMoves {
    /// Returns the number of good moves for the ranking's narrow column: `2` or `5+`.
    pub(crate) fn count_cell(&self) -> String {
        format!("{}{}", self.good_moves, if self.may_be_more { "+" } else { "" })
    }

    /// Returns what that column sorts by, so that `5+` comes between `5` and `6`.
    pub(crate) fn sort_key(&self) -> usize {
        2 * self.good_moves + usize::from(self.may_be_more)
    }

    /// Converts the moves for the page, by playing each of their variations from `start`.
    pub(crate) fn to_json(&self, start: &Board) -> Result<FirstMovesJson<'_>, IllegalMove> {
        let or_more = if self.may_be_more { " or more" } else { "" };
        Ok(FirstMovesJson {
            source: &self.source,
            count: format!("{}{or_more}", self.good_moves),
            moves: moves_to_json(&self.moves, start)?,
        })
    }
}

fn moves_to_json<'a>(
    moves: &'a [ListedMove],
    position: &Board,
) -> Result<Vec<MoveJson<'a>>, IllegalMove> {
    let mut converted = Vec::new();
    for rated in moves {
        let Some(uci) = rated.pv.split_whitespace().next() else { continue };
        // If the move has replies, play only the move itself, since their variations continue from
        // the position after it.
        let line = if rated.replies.is_empty() { &rated.pv } else { uci };
        let mut board = position.clone();
        let steps = board.play_line(line)?;
        converted.push(MoveJson {
            uci,
            score: rated.score.to_string(),
            loss: rated.loss_cp,
            good: rated.good,
            rough: rated.rough,
            steps,
            replies: moves_to_json(&rated.replies, &board)?,
        });
    }
    Ok(converted)
}
