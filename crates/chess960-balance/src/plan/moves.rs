//! The searches for moves that an index has planned.

use mbi_dataset::{AnalysisKey, Journal};
use mbi_positions::Sp;
use mbi_records::{Analysis, Budget};
use serde::{Deserialize, Serialize};

use crate::base::error::Result;
use crate::base::first_move::{FirstMove, OwnSearch, sort_by_value};
use crate::base::moves::Lines;
use crate::base::opening::Opening;
use crate::engine::job::Job;
use crate::engine::task::JobList;

/// Which positions of a start are analysed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Turn {
    /// The start itself, for White's first moves.
    #[default]
    FirstMoves,
    /// The position after each legal first move, for Black's replies.
    Replies,
}

impl Turn {
    pub(crate) const BOTH: [Self; 2] = [Self::FirstMoves, Self::Replies];

    pub(crate) fn positions_of(self, sp: Sp) -> Vec<Opening> {
        match self {
            Self::FirstMoves => vec![sp.into()],
            Self::Replies => Opening::from(sp).after_each_move(),
        }
    }
}

/// One way in which every start of a run is analysed. A deeper one sorts later.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct MovesSetting {
    pub(crate) nodes: Budget,
    pub(crate) lines: Lines,
}

impl MovesSetting {
    pub(crate) fn task_name(self, turn: Turn) -> String {
        let name = match turn {
            Turn::FirstMoves => "moves",
            Turn::Replies => "replies",
        };
        format!("{name}{}-{}", self.nodes.get(), self.lines)
    }

    pub(crate) fn job(self, opening: &Opening) -> Job {
        let (after, lines) = (opening.played().uci(), self.lines.count_in(opening));
        Job::Analysis { start: opening.start(), after, lines, budget: self.nodes }
    }

    pub(crate) fn jobs(self, turn: Turn, starts: impl Iterator<Item = Sp>) -> JobList {
        let label = match turn {
            Turn::FirstMoves => "starts analysed",
            Turn::Replies => "first moves answered",
        };
        let positions = starts.flat_map(|sp| turn.positions_of(sp));
        JobList::new(label, positions.map(|opening| self.job(&opening)))
    }

    /// Every legal first move of a start, the best first, if this search of replies has rated each.
    pub(crate) fn first_moves(
        self,
        sp: Sp,
        own: Option<&OwnSearch>,
        journal: &Journal,
    ) -> Result<Option<Vec<FirstMove>>> {
        let mut moves = Vec::new();
        for after in Turn::Replies.positions_of(sp) {
            match self.find(&after, journal)?.and_then(|found| FirstMove::new(after, own, found)) {
                Some(rated) => moves.push(rated),
                None => return Ok(None),
            }
        }
        sort_by_value(&mut moves);
        Ok(Some(moves))
    }

    pub(crate) fn find(self, opening: &Opening, journal: &Journal) -> Result<Option<Analysis>> {
        let key =
            AnalysisKey::new(&opening.played().uci(), self.lines.count_in(opening), self.nodes);
        Ok(journal.analysis(opening.start(), key)?)
    }
}
