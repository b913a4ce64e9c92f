//! The stored plan of an index, and the tasks that follow from it.
//!
//! An index searches a set of starts at one or more budgets. It may also plan *analyses*, which are
//! MultiPV searches for White's first moves or for Black's replies.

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
use crate::plan::moves::{AnalysisKind, MovesSetting};
use crate::plan::stages::{self, StoredStages};

/// The name of the task that searches the starts at the smallest budget.
pub(crate) const FIRST_BUDGET_TASK: &str = "index";

/// The plan of an index, as the manifest stores it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredIndex {
    /// The smallest budget. A run that began with analyses has none until it gets a ranking.
    pub(crate) nodes: Option<Budget>,
    /// The further budgets. Every start is searched at every budget.
    #[serde(default)]
    pub(crate) deeper: BTreeSet<Budget>,
    /// The starts to search.
    pub(crate) positions: BTreeSet<Sp>,
    /// The analyses of first moves. Every start is analysed with every setting.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub(crate) moves: BTreeSet<MovesSetting>,
    /// The analyses of the replies to each first move.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub(crate) replies: BTreeSet<MovesSetting>,
    /// The plan for searching the promising first moves' replies again, in stages of rising
    /// budgets. The setting of the first stage is also in `replies`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) stages: Option<StoredStages>,
}

impl StoredIndex {
    /// Returns the `stored` plan with `starts` added. Without a stored plan, it returns a new plan
    /// that has no budget and no analyses. That plan has `starts`, or all 960 if `starts` is
    /// `None`.
    pub(crate) fn with_starts(stored: Option<&Self>, starts: Option<&[Sp]>) -> Result<Self> {
        let mut plan = stored.cloned().unwrap_or_default();
        match starts {
            Some([]) => {
                refuse!(InvalidSetting, "there is no start to search: give at least one position")
            }
            Some(starts) => plan.positions.extend(starts),
            None if stored.is_none() => plan.positions.extend(Sp::all()),
            None => {}
        }
        Ok(plan)
    }

    pub(crate) fn starts(&self) -> impl Iterator<Item = Sp> {
        self.positions.iter().copied()
    }

    /// Returns the settings of the planned analyses of first moves or of replies.
    pub(crate) fn settings(&self, kind: AnalysisKind) -> &BTreeSet<MovesSetting> {
        match kind {
            AnalysisKind::FirstMoves => &self.moves,
            AnalysisKind::Replies => &self.replies,
        }
    }

    pub(crate) fn settings_mut(&mut self, kind: AnalysisKind) -> &mut BTreeSet<MovesSetting> {
        match kind {
            AnalysisKind::FirstMoves => &mut self.moves,
            AnalysisKind::Replies => &mut self.replies,
        }
    }

    /// Returns every planned analysis, those of first moves first.
    pub(crate) fn analyses(&self) -> impl Iterator<Item = (AnalysisKind, MovesSetting)> {
        AnalysisKind::BOTH
            .into_iter()
            .flat_map(|kind| self.settings(kind).iter().map(move |setting| (kind, *setting)))
    }

    /// Returns the highest MultiPV that an analysis of these starts with `lines` needs.
    pub(crate) fn max_multipv(&self, kind: AnalysisKind, lines: Lines) -> u32 {
        let positions = self.starts().flat_map(|sp| kind.positions_of(sp));
        positions.map(|opening| lines.count_in(&opening)).max().unwrap_or(1)
    }

    /// Returns how many positions are still to be analysed with `setting`.
    pub(crate) fn analyses_left(
        &self,
        kind: AnalysisKind,
        setting: MovesSetting,
        journal: &Journal,
    ) -> usize {
        setting.jobs(kind, self.starts()).left(journal)
    }

    /// Returns the name of the task that searches the starts at `nodes`: `index` for the smallest
    /// budget, and otherwise a name such as `deepen8000000`.
    pub(crate) fn task_name(&self, nodes: Budget) -> String {
        if Some(nodes) == self.nodes {
            FIRST_BUDGET_TASK.into()
        } else {
            format!("deepen{}", nodes.get())
        }
    }

    /// Returns the searches of all the starts at `nodes`.
    pub(crate) fn jobs(&self, nodes: Budget) -> JobList {
        let label = if self.deeper.is_empty() {
            "searches".into()
        } else {
            format!("searches at {nodes} nodes")
        };
        JobList::new(label, self.starts().map(|sp| Job::SearchKeepingRaw(sp.into(), nodes)))
    }

    /// Returns how many of the starts have a stored search at `nodes`.
    pub(crate) fn count_searched_at(&self, nodes: Budget, journal: &Journal) -> usize {
        self.starts().filter(|&sp| journal.contains(Key::Search(sp.into(), nodes))).count()
    }

    /// Merges `other` into this plan, and records conflicts.
    ///
    /// Two indexes are compatible if they share a budget, if either has no budget yet, or if they
    /// have the same starts. The last case is safe because every search of the merged plan is then
    /// in one of the two plans.
    pub(crate) fn merge(&mut self, other: &Self, differences: &mut Differences) {
        let budgets = self.budgets();
        let other_budgets = other.budgets();
        let are_compatible = budgets.is_empty()
            || other_budgets.is_empty()
            || budgets.iter().any(|nodes| other_budgets.contains(nodes))
            || self.positions == other.positions;
        if !are_compatible {
            differences.descriptions.push(format!(
                "its budget is {}, not {} (an index gets a further budget by deepening it)",
                list_budgets(&budgets),
                list_budgets(&other_budgets)
            ));
            differences.hints.extend([Setting::Nodes.into(), Action::DeepenIndex.into()]);
        }

        self.set_budgets(budgets.into_iter().chain(other_budgets));
        self.moves.extend(&other.moves);
        self.replies.extend(&other.replies);
        self.positions.extend(&other.positions);
        if let Some(other_stages) = &other.stages {
            match &mut self.stages {
                Some(stages) => stages.merge(other_stages, differences),
                None => self.stages = Some(other_stages.clone()),
            }
        }
    }

    /// Returns the task with this name, if the plan has one.
    pub(crate) fn task(&self, name: &str) -> Option<Box<dyn Task>> {
        if name == stages::TASK {
            return Some(Box::new(self.stages.clone()?));
        }
        for nodes in self.budgets() {
            if self.task_name(nodes) == name {
                return Some(Box::new(self.jobs(nodes)));
            }
        }
        for (kind, setting) in self.analyses() {
            if setting.task_name(kind) == name {
                return Some(Box::new(setting.jobs(kind, self.starts())));
            }
        }
        None
    }

    /// Returns how many searches and analyses are planned and not yet done.
    pub(crate) fn missing(&self, journal: &Journal) -> Result<Missing> {
        let searches = self.budgets().into_iter().map(|nodes| self.jobs(nodes).left(journal)).sum();
        let mut analyses = self.stages_left(journal)?;
        for (kind, setting) in self.analyses() {
            analyses += self.analyses_left(kind, setting, journal);
        }
        Ok(Missing { searches, analyses, ..Missing::default() })
    }

    /// Returns how many starts are waiting for a deeper stage of replies. That includes the starts
    /// which were added to the run after its stages were planned.
    pub(crate) fn stages_left(&self, journal: &Journal) -> Result<usize> {
        let Some(stages) = &self.stages else { return Ok(0) };
        let added_later =
            self.starts().filter(|sp| stages.first_moves_search(*sp).is_none()).count();
        Ok(stages.deeper_searches_left(journal)? + added_later)
    }

    /// Returns all the budgets, the smallest first.
    pub(crate) fn budgets(&self) -> Vec<Budget> {
        self.nodes.into_iter().chain(self.deeper.iter().copied()).collect()
    }

    /// Replaces all the budgets. They may come in any order, and with repeats.
    pub(crate) fn set_budgets(&mut self, budgets: impl IntoIterator<Item = Budget>) {
        self.deeper = budgets.into_iter().collect();
        self.nodes = self.deeper.pop_first();
    }

    /// Returns the budget with the most results, and the deepest of them if several tie. Without
    /// any result, it returns the first budget.
    pub(crate) fn fullest_budget(&self, journal: &Journal) -> Budget {
        let fullest = self
            .budgets()
            .into_iter()
            .map(|nodes| (self.count_searched_at(nodes, journal), nodes))
            .filter(|(count, _)| *count > 0)
            .max();
        match fullest {
            Some((_, nodes)) => nodes,
            None => self.nodes.unwrap_or(method::INDEX_NODES),
        }
    }
}

/// Lists budgets for a message, such as `1M, 8M`.
pub(crate) fn list_budgets(budgets: &[Budget]) -> String {
    budgets.iter().map(Budget::to_string).collect::<Vec<_>>().join(", ")
}
