//! The searches for moves that an index has planned.

use mbi_dataset::{AnalysisKey, Journal};
use mbi_positions::Sp;
use mbi_records::{Analysis, Budget};
use serde::{Deserialize, Serialize};

use crate::base::error::Result;
use crate::base::moves::Lines;
use crate::base::opening::Opening;
use crate::engine::job::Job;
use crate::engine::task::JobList;

/// One way in which every start of a run is analysed. A deeper one sorts later.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct MovesSetting {
    pub(crate) nodes: Budget,
    pub(crate) lines: Lines,
}

impl MovesSetting {
    pub(crate) fn task_name(self) -> String {
        format!("moves{}-{}", self.nodes.get(), self.lines)
    }

    pub(crate) fn job(self, opening: &Opening) -> Job {
        let (after, lines) = (opening.played().uci(), self.lines.count_in(opening));
        Job::Analysis { start: opening.start(), after, lines, budget: self.nodes }
    }

    pub(crate) fn jobs(self, starts: impl Iterator<Item = Sp>) -> JobList {
        JobList::new("starts analysed", starts.map(|sp| self.job(&sp.into())))
    }

    pub(crate) fn find(self, opening: &Opening, journal: &Journal) -> Result<Option<Analysis>> {
        let key =
            AnalysisKey::new(&opening.played().uci(), self.lines.count_in(opening), self.nodes);
        Ok(journal.analysis(opening.start(), key)?)
    }
}
