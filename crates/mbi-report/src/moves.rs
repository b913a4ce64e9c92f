//! A start's first moves, as the page's script reads them.

use mbi_records::Score;
use serde::Serialize;

use crate::{IllegalMove, steps::Board};

/// The rated first moves of one start.
#[derive(Debug, Clone)]
pub struct FirstMoves {
    /// The searches that they come from, in words.
    pub source: String,
    /// How many moves are good.
    pub good_moves: usize,
    /// Whether moves that were not rated may be good too.
    pub may_be_more: bool,
    /// The moves, best first.
    pub moves: Vec<ListedMove>,
    /// The good moves and their replies, as a reader may save them.
    pub pgn: String,
}

/// One rated move.
#[derive(Debug, Clone)]
pub struct ListedMove {
    /// The UCI variation that begins with it.
    pub pv: String,
    /// Its score.
    pub score: Score,
    /// What it loses against the best.
    pub loss_cp: Option<u32>,
    /// Whether it is good.
    pub good: bool,
    /// Whether only one search of its replies has rated it.
    pub rough: bool,
    /// Black's replies, best first. If there are any, the line of this move is that of the best.
    pub replies: Vec<Self>,
}

#[derive(Serialize)]
pub(crate) struct Listed<'a> {
    source: &'a str,
    count: String,
    moves: Vec<MoveData<'a>>,
}

#[derive(Serialize)]
struct MoveData<'a> {
    uci: &'a str,
    score: String,
    loss: Option<u32>,
    good: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    rough: bool,
    steps: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    replies: Vec<Self>,
}

impl FirstMoves {
    /// The number of good moves in a narrow cell: `2` or `5+`.
    pub(crate) fn cell(&self) -> String {
        format!("{}{}", self.good_moves, if self.may_be_more { "+" } else { "" })
    }

    /// What that cell sorts by.
    pub(crate) fn order(&self) -> usize {
        2 * self.good_moves + usize::from(self.may_be_more)
    }

    pub(crate) fn listed(&self, start: &Board) -> Result<Listed<'_>, IllegalMove> {
        let count =
            format!("{}{}", self.good_moves, if self.may_be_more { " or more" } else { "" });
        Ok(Listed { source: &self.source, count, moves: list(&self.moves, start)? })
    }
}

fn list<'a>(moves: &'a [ListedMove], before: &Board) -> Result<Vec<MoveData<'a>>, IllegalMove> {
    let mut listed = Vec::new();
    for ListedMove { pv, score, loss_cp, good, rough, replies } in moves {
        let Some(uci) = pv.split_whitespace().next() else { continue };
        let mut board = before.clone();
        listed.push(MoveData {
            uci,
            score: score.to_string(),
            loss: *loss_cp,
            good: *good,
            rough: *rough,
            steps: board.play_line(if replies.is_empty() { pv } else { uci })?,
            replies: list(replies, &board)?,
        });
    }
    Ok(listed)
}
