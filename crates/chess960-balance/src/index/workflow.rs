//! An index's stored plan, and the work that follows from it.

use std::collections::BTreeSet;

use mbi_dataset::{Journal, Key};
use mbi_positions::{Pair, Sp, format_sp_list};
use mbi_records::Budget;
use serde::{Deserialize, Serialize};

use super::output::IndexRows;
use crate::{
    ErrorKind, Missing, Result, Run,
    differences::Differences,
    method,
    moves::MovesSetting,
    reproduce::{Command, Recipe},
    run::list_budgets,
    work::{Job, JobList, Task},
    workflow::{Rows, Workflow},
};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredIndex {
    /// The smallest budget. A run that began with first moves has none, until `run` gives it one.
    pub(super) nodes: Option<Budget>,
    /// The others. Every start is searched at every budget.
    #[serde(default)]
    pub(super) deeper: BTreeSet<Budget>,
    pub(super) positions: BTreeSet<Sp>,
    /// The searches for first moves. Every start gets each.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub(crate) moves: BTreeSet<MovesSetting>,
}

impl StoredIndex {
    /// The `stored` plan with further starts. A new one has those starts or else all 960, and no work.
    pub(crate) fn joined_by(stored: Option<&Self>, starts: Option<&[Sp]>) -> Result<Self> {
        if starts.is_some_and(<[Sp]>::is_empty) {
            return Err(ErrorKind::NoPositions.refusal(": give at least one position"));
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

    pub(crate) fn analysed(&self, setting: MovesSetting, journal: &Journal) -> usize {
        self.positions.len() - setting.jobs(self.starts()).left(journal)
    }

    pub(super) fn task_name(&self, nodes: Budget) -> String {
        if Some(nodes) == self.nodes { "index".into() } else { format!("deepen{}", nodes.get()) }
    }

    pub(super) fn jobs(&self, nodes: Budget) -> JobList {
        let label = match self.deeper.len() {
            0 => "searches".into(),
            _ => format!("searches at {nodes} nodes"),
        };
        JobList::new(
            label,
            self.positions.iter().map(|sp| Job::SearchKeepingRaw((*sp).into(), nodes)),
        )
    }

    fn name_starts(&self, command: &mut Command) {
        if self.positions.len() < Sp::COUNT {
            command.flag("sp", format_sp_list(&Vec::from_iter(self.starts())));
        }
    }

    fn searched_at(&self, nodes: Budget, journal: &Journal) -> usize {
        let is_stored = |sp: &&Sp| journal.contains(Key::Search((**sp).into(), nodes));
        self.positions.iter().filter(is_stored).count()
    }
}

impl Workflow for StoredIndex {
    /// Two indexes belong together if they have a budget in common, or if one has none yet.
    fn join(&mut self, other: &Self, differences: &mut Differences) {
        let (own, others) = (self.budgets(), other.budgets());
        if !(own.is_empty() || others.is_empty() || own.iter().any(|nodes| others.contains(nodes)))
        {
            differences.0.push(format!(
                "its budget (--nodes) is {}, not {} (`deepen` adds a deeper one to an index)",
                list_budgets(&own),
                list_budgets(&others)
            ));
        }
        self.deeper = own.into_iter().chain(others).collect();
        self.nodes = self.deeper.pop_first();
        self.moves.extend(&other.moves);
        self.positions.extend(&other.positions);
    }

    fn task(&self, name: &str, _: &Journal) -> Result<Option<Box<dyn Task>>> {
        let nodes = self.budgets().into_iter().find(|nodes| self.task_name(*nodes) == name);
        let moves = self.moves.iter().find(|setting| setting.task_name() == name);
        let jobs =
            nodes.map(|nodes| self.jobs(nodes)).or(moves.map(|moves| moves.jobs(self.starts())));
        Ok(jobs.map(|jobs| Box::new(jobs) as _))
    }

    fn missing(&self, journal: &Journal) -> Result<Missing> {
        let searches = self.budgets().into_iter().map(|nodes| self.jobs(nodes).left(journal)).sum();
        let analyses = self.moves.iter().map(|moves| moves.jobs(self.starts()).left(journal)).sum();
        Ok(Missing { searches, analyses, ..Missing::default() })
    }

    fn unfinished(&self, run: &Run) -> Result<Vec<String>> {
        let (shown, planned) = (self.full_budget(run), self.positions.len());
        let sentence = |nodes: Budget| {
            let searched = self.searched_at(nodes, &run.journal);
            let effect = match nodes == shown {
                true => "so places will still move".into(),
                false => format!("and these numbers are at {shown}"),
            };
            let progress = format!("It has {searched} of {planned} searches at {nodes} nodes");
            (searched < planned).then(|| format!("{progress}, {effect}."))
        };
        let of_moves = self.moves.iter().filter_map(|setting| {
            let (analysed, nodes) = (self.analysed(*setting, &run.journal), setting.nodes);
            (analysed < planned).then(|| {
                format!(
                    "It has the first moves of {analysed} of {planned} starts at {nodes} nodes."
                )
            })
        });
        Ok(self.budgets().into_iter().filter_map(sentence).chain(of_moves).collect())
    }

    fn subset_note(&self, run: &Run) -> Option<String> {
        match self.searched_at(self.full_budget(run), &run.journal) {
            Sp::COUNT => None,
            0 => Some("None of the 960 starts is searched yet.".into()),
            1 => Some(
                "Only 1 of 960 starts is searched. An index needs others to compare with.".into(),
            ),
            few => {
                Some(format!("Only {few} of 960 starts are searched, so each index is of {few}."))
            }
        }
    }

    fn budgets(&self) -> Vec<Budget> {
        self.nodes.into_iter().chain(self.deeper.iter().copied()).collect()
    }

    fn full_budget(&self, run: &Run) -> Budget {
        // Complete budgets tie for the most results, and of equals the last wins. A budget without
        // any result never takes the place of the first.
        let searched = |nodes: &Budget| self.searched_at(*nodes, &run.journal);
        let begun = self.budgets().into_iter().filter(|nodes| searched(nodes) > 0);
        run.at.or_else(|| begun.max_by_key(searched)).or(self.nodes).unwrap_or(method::INDEX_NODES)
    }

    fn describe_budget(&self, run: &Run) -> String {
        self.nodes.map_or("first moves only".into(), |_| format!("{} nodes", self.full_budget(run)))
    }

    fn preview_note(&self, run: &Run) -> Option<String> {
        method::preview_note(self.full_budget(run), run.engine(), run.options())
    }

    fn number_of(&self, start: Pair) -> Option<Sp> {
        start.symmetric()
    }

    fn rows<'a>(&self, run: &'a Run) -> Result<Box<dyn Rows + 'a>> {
        Ok(Box::new(IndexRows { run, index: run.index()? }))
    }

    fn reproduce(&self, run: &Run, recipe: &mut Recipe) -> Result<()> {
        let sampled = run.manifest.run.validation.as_ref().and_then(|plan| plan.nodes);
        let mut needed = BTreeSet::from_iter(sampled);
        needed.extend(self.nodes.map(|_| self.full_budget(run)));
        let mut budgets = needed.into_iter();
        let first = budgets.next().map(|nodes| recipe.start_run().flag("nodes", nodes));
        first.into_iter().for_each(|command| self.name_starts(command));
        budgets.for_each(|nodes| _ = recipe.add("deepen").flag("nodes", nodes));
        if let Some(MovesSetting { nodes, lines }) = run.moves_setting() {
            let command = match self.nodes {
                Some(_) => recipe.add("moves"),
                None => recipe.start_run_with("moves"),
            };
            command.flag("nodes", nodes).flag("lines", lines);
            if self.nodes.is_none() {
                self.name_starts(command);
            }
        }
        Ok(())
    }
}
