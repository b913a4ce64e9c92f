//! An index's stored plan, and the work that follows from it.

use std::collections::BTreeSet;

use mbi_dataset::{Journal, Key};
use mbi_positions::Sp;
use mbi_records::Budget;
use serde::{Deserialize, Serialize};

use crate::base::differences::Differences;
use crate::base::error::{Result, refuse};
use crate::base::hint::{Action, Setting};
use crate::base::method;
use crate::base::moves::Lines;
use crate::engine::job::Job;
use crate::engine::task::{JobList, Task};
use crate::plan::missing::Missing;
use crate::plan::moves::{MovesSetting, Turn};
use crate::plan::stages::{self, StoredStages};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredIndex {
    /// The smallest budget. A run that began with first moves has none, until `run` gives it one.
    pub(crate) nodes: Option<Budget>,
    /// The further budgets. Every start is searched at every budget.
    #[serde(default)]
    pub(crate) deeper: BTreeSet<Budget>,
    pub(crate) positions: BTreeSet<Sp>,
    /// The searches for first moves. Every start gets each.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub(crate) moves: BTreeSet<MovesSetting>,
    /// The searches for replies to each first move.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub(crate) replies: BTreeSet<MovesSetting>,
    /// The deeper searches for replies. Their first stage is among `replies`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) stages: Option<StoredStages>,
}

impl StoredIndex {
    /// The `stored` plan with further starts. A new one has those starts or else all 960, and no work.
    pub(crate) fn joined_by(stored: Option<&Self>, starts: Option<&[Sp]>) -> Result<Self> {
        if starts.is_some_and(<[Sp]>::is_empty) {
            refuse!(InvalidSetting, "there is no start to search: give at least one position");
        }
        let mut plan = stored.cloned().unwrap_or_default();
        match (stored, starts) {
            (None, None) => plan.positions.extend(Sp::all()),
            (_, starts) => plan.positions.extend(starts.unwrap_or_default()),
        }
        Ok(plan)
    }

    pub(crate) fn starts(&self) -> impl Iterator<Item = Sp> {
        self.positions.iter().copied()
    }

    pub(crate) fn settings(&self, turn: Turn) -> &BTreeSet<MovesSetting> {
        match turn {
            Turn::FirstMoves => &self.moves,
            Turn::Replies => &self.replies,
        }
    }

    pub(crate) fn settings_mut(&mut self, turn: Turn) -> &mut BTreeSet<MovesSetting> {
        match turn {
            Turn::FirstMoves => &mut self.moves,
            Turn::Replies => &mut self.replies,
        }
    }

    /// Every search for first moves or replies that is planned.
    pub(crate) fn analyses(&self) -> impl Iterator<Item = (Turn, MovesSetting)> {
        Turn::BOTH
            .into_iter()
            .flat_map(|turn| self.settings(turn).iter().map(move |own| (turn, *own)))
    }

    /// The most moves that the engine has to rate at once.
    pub(crate) fn most_lines(&self, turn: Turn, lines: Lines) -> u32 {
        let positions = self.starts().flat_map(|sp| turn.positions_of(sp));
        positions.map(|opening| lines.count_in(&opening)).max().unwrap_or(1)
    }

    /// How many positions such a search has still to analyse.
    pub(crate) fn unanalysed(&self, turn: Turn, setting: MovesSetting, journal: &Journal) -> usize {
        setting.jobs(turn, self.starts()).left(journal)
    }

    pub(crate) fn task_name(&self, nodes: Budget) -> String {
        if Some(nodes) == self.nodes { "index".into() } else { format!("deepen{}", nodes.get()) }
    }

    pub(crate) fn jobs(&self, nodes: Budget) -> JobList {
        let label = match self.deeper.len() {
            0 => "searches".into(),
            _ => format!("searches at {nodes} nodes"),
        };
        JobList::new(
            label,
            self.positions.iter().map(|sp| Job::SearchKeepingRaw((*sp).into(), nodes)),
        )
    }

    pub(crate) fn searched_at(&self, nodes: Budget, journal: &Journal) -> usize {
        let is_stored = |sp: &&Sp| journal.contains(Key::Search((**sp).into(), nodes));
        self.positions.iter().filter(is_stored).count()
    }

    /// Two indexes belong together if they have a budget in common, if one has no budget yet, or if
    /// they have the same starts. In the last case the join plans no search that neither had planned.
    pub(crate) fn join(&mut self, other: &Self, differences: &mut Differences) {
        let own = self.budgets();
        let others = other.budgets();
        let budgets_fit =
            own.is_empty() || others.is_empty() || own.iter().any(|nodes| others.contains(nodes));
        if !budgets_fit && self.positions != other.positions {
            differences.descriptions.push(format!(
                "its budget is {}, not {} (an index gets a further budget by deepening it)",
                list_budgets(&own),
                list_budgets(&others)
            ));
            differences.hints.extend([Setting::Nodes.into(), Action::DeepenIndex.into()]);
        }
        self.deeper = own.into_iter().chain(others).collect();
        self.nodes = self.deeper.pop_first();
        self.moves.extend(&other.moves);
        self.replies.extend(&other.replies);
        self.positions.extend(&other.positions);
        match (&mut self.stages, &other.stages) {
            (Some(own), Some(other)) => own.join(other, differences),
            (own, other) => *own = own.take().or_else(|| other.clone()),
        }
    }

    pub(crate) fn task(&self, name: &str) -> Option<Box<dyn Task>> {
        if name == stages::TASK {
            return Some(Box::new(self.stages.clone()?));
        }
        let nodes = self.budgets().into_iter().find(|nodes| self.task_name(*nodes) == name);
        let analysis = self.analyses().find(|(turn, setting)| setting.task_name(*turn) == name);
        let of_analysis = analysis.map(|(turn, setting)| setting.jobs(turn, self.starts()));
        let jobs = nodes.map(|nodes| self.jobs(nodes)).or(of_analysis);
        jobs.map(|jobs| Box::new(jobs) as _)
    }

    pub(crate) fn missing(&self, journal: &Journal) -> Result<Missing> {
        let searches = self.budgets().into_iter().map(|nodes| self.jobs(nodes).left(journal)).sum();
        let analyses =
            self.analyses().map(|(turn, setting)| self.unanalysed(turn, setting, journal));
        let analyses = analyses.sum::<usize>() + self.stages_left(journal)?;
        Ok(Missing { searches, analyses, ..Missing::default() })
    }

    /// How many starts wait for a deeper stage of replies. One that joined the run later waits too.
    pub(crate) fn stages_left(&self, journal: &Journal) -> Result<usize> {
        let Some(stages) = &self.stages else { return Ok(0) };
        let joined_later = self.starts().filter(|sp| stages.own_search(*sp).is_none());
        Ok(stages.deeper_left(journal)? + joined_later.count())
    }

    pub(crate) fn budgets(&self) -> Vec<Budget> {
        self.nodes.into_iter().chain(self.deeper.iter().copied()).collect()
    }

    /// The deepest budget that is complete, or while none is, the one with the most results.
    pub(crate) fn fullest_budget(&self, journal: &Journal) -> Budget {
        let searched =
            self.budgets().into_iter().map(|nodes| (self.searched_at(nodes, journal), nodes));
        let fullest = searched.filter(|(count, _)| *count > 0).max();
        fullest.map(|(_, nodes)| nodes).or(self.nodes).unwrap_or(method::INDEX_NODES)
    }
}

/// `1M, 8M`.
pub(crate) fn list_budgets(budgets: &[Budget]) -> String {
    Vec::from_iter(budgets.iter().map(Budget::to_string)).join(", ")
}
