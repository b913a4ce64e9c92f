//! A start's first moves, as the page's script reads them.

use mbi_records::Score;
use serde::Serialize;

use crate::{ReportError, steps::Board};

/// The rated first moves of one start.
#[derive(Debug, Clone)]
pub struct FirstMoves {
    source: String,
    may_be_more: bool,
    moves: Vec<FirstMove>,
}

/// One rated move.
#[derive(Debug, Clone)]
pub struct FirstMove {
    pv: String,
    score: Score,
    loss_cp: Option<u32>,
    is_good: bool,
    is_rough: bool,
    replies: Vec<Self>,
}

impl FirstMove {
    /// The first move of the UCI variation `pv`, and what it loses against the best.
    pub fn new(pv: impl Into<String>, score: Score, loss_cp: Option<u32>, is_good: bool) -> Self {
        Self { pv: pv.into(), score, loss_cp, is_good, is_rough: false, replies: Vec::new() }
    }

    /// Sets whether it was rated only through its replies.
    pub fn with_rough(self, is_rough: bool) -> Self {
        Self { is_rough, ..self }
    }

    /// Adds Black's replies, best first, each with a variation that begins with the reply. The line
    /// of this move is then that of its best reply.
    pub fn with_replies(mut self, replies: impl IntoIterator<Item = Self>) -> Self {
        self.replies.extend(replies);
        self
    }
}

#[derive(Serialize)]
pub(crate) struct Listed<'a> {
    source: &'a str,
    count: String,
    moves: Vec<ListedMove<'a>>,
}

#[derive(Serialize)]
struct ListedMove<'a> {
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
    /// The `moves`, best first, from the search that `source` describes. `may_be_more` says that
    /// moves which were not rated may be good too.
    pub fn new(
        source: impl Into<String>,
        moves: impl IntoIterator<Item = FirstMove>,
        may_be_more: bool,
    ) -> Self {
        Self { source: source.into(), may_be_more, moves: moves.into_iter().collect() }
    }

    /// A rough move counts only where no other is rated, as in the programs' output.
    fn good(&self) -> usize {
        let are_all_rough = self.moves.iter().all(|one| one.is_rough);
        self.moves.iter().filter(|one| one.is_good && (are_all_rough || !one.is_rough)).count()
    }

    /// The number of good moves in a narrow cell: `2` or `5+`.
    pub(crate) fn cell(&self) -> String {
        format!("{}{}", self.good(), if self.may_be_more { "+" } else { "" })
    }

    /// What that cell sorts by.
    pub(crate) fn order(&self) -> usize {
        2 * self.good() + usize::from(self.may_be_more)
    }

    pub(crate) fn listed(&self, start: &Board) -> Result<Listed<'_>, ReportError> {
        let count = format!("{}{}", self.good(), if self.may_be_more { " or more" } else { "" });
        Ok(Listed { source: &self.source, count, moves: list(&self.moves, start)? })
    }
}

fn list<'a>(moves: &'a [FirstMove], before: &Board) -> Result<Vec<ListedMove<'a>>, ReportError> {
    let mut listed = Vec::new();
    for FirstMove { pv, score, loss_cp, is_good, is_rough, replies } in moves {
        let Some(uci) = pv.split_whitespace().next() else { continue };
        let mut board = before.clone();
        listed.push(ListedMove {
            uci,
            score: score.to_string(),
            loss: *loss_cp,
            good: *is_good,
            rough: *is_rough,
            steps: board.play_line(if replies.is_empty() { pv } else { uci })?,
            replies: list(replies, &board)?,
        });
    }
    Ok(listed)
}
