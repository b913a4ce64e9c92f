//! A start's first moves, as the page's script reads them.

use mbi_positions::Pair;
use mbi_records::Score;
use serde::Serialize;

use crate::{
    ReportError,
    steps::{self, Step},
};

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
}

impl FirstMove {
    /// The first move of the UCI variation `pv`, and what it loses against the best.
    pub fn new(pv: impl Into<String>, score: Score, loss_cp: Option<u32>, is_good: bool) -> Self {
        Self { pv: pv.into(), score, loss_cp, is_good }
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
    steps: Vec<Step>,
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

    fn good(&self) -> usize {
        self.moves.iter().filter(|one| one.is_good).count()
    }

    /// The number of good moves in a narrow cell: `2` or `5+`.
    pub(crate) fn cell(&self) -> String {
        format!("{}{}", self.good(), if self.may_be_more { "+" } else { "" })
    }

    /// What that cell sorts by.
    pub(crate) fn order(&self) -> usize {
        2 * self.good() + usize::from(self.may_be_more)
    }

    pub(crate) fn listed(&self, start: Pair) -> Result<Listed<'_>, ReportError> {
        let mut moves = Vec::new();
        for FirstMove { pv, score, loss_cp, is_good } in &self.moves {
            let Some(uci) = pv.split_whitespace().next() else { continue };
            let steps = steps::play(start, pv.split_whitespace().map(|uci| (uci, None)))?;
            moves.push(ListedMove {
                uci,
                score: score.to_string(),
                loss: *loss_cp,
                good: *is_good,
                steps,
            });
        }
        let count = format!("{}{}", self.good(), if self.may_be_more { " or more" } else { "" });
        Ok(Listed { source: &self.source, count, moves })
    }
}
