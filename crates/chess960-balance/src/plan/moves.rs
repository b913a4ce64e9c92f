//! The analyses that an index can plan: MultiPV searches for first moves, and for the replies to
//! them.

use mbi_dataset::{AnalysisKey, Journal};
use mbi_positions::Sp;
use mbi_records::{Analysis, Budget};
use serde::{Deserialize, Serialize};

use crate::base::error::Result;
use crate::base::first_move::{FirstMove, FirstMovesSearch, sort_by_value};
use crate::base::moves::Lines;
use crate::base::opening::Opening;
use crate::engine::job::Job;
use crate::engine::task::JobList;

/// Whose moves an analysis rates, which decides the positions that it searches.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum AnalysisKind {
    /// The start itself, for White's first moves.
    #[default]
    FirstMoves,
    /// The position after each legal first move, for Black's replies.
    Replies,
}

impl AnalysisKind {
    pub(crate) const BOTH: [Self; 2] = [Self::FirstMoves, Self::Replies];

    /// Returns the positions to analyse for the start `sp`.
    pub(crate) fn positions_of(self, sp: Sp) -> Vec<Opening> {
        match self {
            Self::FirstMoves => vec![sp.into()],
            Self::Replies => Opening::from(sp).after_each_move(),
        }
    }
}

/// The budget and the number of lines of an analysis. Settings are ordered by their budgets first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct MovesSetting {
    pub(crate) nodes: Budget,
    pub(crate) lines: Lines,
}

impl MovesSetting {
    /// Returns the name of the task that analyses a run's starts with this setting, such as
    /// `replies400000-3`.
    pub(crate) fn task_name(self, kind: AnalysisKind) -> String {
        let name = match kind {
            AnalysisKind::FirstMoves => "moves",
            AnalysisKind::Replies => "replies",
        };
        format!("{name}{}-{}", self.nodes.get(), self.lines)
    }

    /// Returns the job that analyses one position.
    pub(crate) fn job(self, opening: &Opening) -> Job {
        Job::Analysis {
            start: opening.start(),
            after: opening.played().uci(),
            lines: self.lines.count_in(opening),
            budget: self.nodes,
        }
    }

    /// Returns the jobs that analyse the first moves or the replies of all `starts`.
    pub(crate) fn jobs(self, kind: AnalysisKind, starts: impl Iterator<Item = Sp>) -> JobList {
        let label = match kind {
            AnalysisKind::FirstMoves => "starts analysed",
            AnalysisKind::Replies => "first moves answered",
        };
        let positions = starts.flat_map(|sp| kind.positions_of(sp));
        JobList::new(label, positions.map(|opening| self.job(&opening)))
    }

    /// Returns every legal first move of `sp`, the best first, as rated by the replies that were
    /// searched with this setting. Returns `None` if any first move lacks its replies.
    ///
    /// `first_moves_search` is the search of the start itself, which adds to the values of the
    /// moves it rated.
    pub(crate) fn first_moves(
        self,
        sp: Sp,
        first_moves_search: Option<&FirstMovesSearch>,
        journal: &Journal,
    ) -> Result<Option<Vec<FirstMove>>> {
        let mut moves = Vec::new();
        for position in AnalysisKind::Replies.positions_of(sp) {
            let Some(reply_search) = self.stored_analysis(&position, journal)? else {
                return Ok(None);
            };
            let Some(first_move) = FirstMove::new(position, first_moves_search, reply_search)
            else {
                return Ok(None);
            };
            moves.push(first_move);
        }
        sort_by_value(&mut moves);
        Ok(Some(moves))
    }

    /// Returns the analysis of `opening` with this setting, if the journal holds it.
    pub(crate) fn stored_analysis(
        self,
        opening: &Opening,
        journal: &Journal,
    ) -> Result<Option<Analysis>> {
        let lines = self.lines.count_in(opening);
        let key = AnalysisKey::new(&opening.played().uci(), lines, self.nodes);
        Ok(journal.analysis(opening.start(), key)?)
    }
}
