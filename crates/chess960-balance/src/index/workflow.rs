//! An index's stored plan, and the work that follows from it.

use std::collections::BTreeSet;

use mbi_dataset::{Journal, Key};
use mbi_positions::{Pair, Sp, format_sp_list};
use mbi_records::Budget;
use serde::{Deserialize, Serialize};

use super::output::IndexRows;
use crate::{
    Missing, Result, Run,
    differences::Differences,
    method,
    reproduce::Recipe,
    run::list_budgets,
    work::{Job, JobList, Task},
    workflow::{Rows, Workflow},
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredIndex {
    /// The smallest budget.
    pub(super) nodes: Budget,
    /// The others. Every start is searched at every budget.
    #[serde(default)]
    pub(super) deeper: BTreeSet<Budget>,
    pub(super) positions: BTreeSet<Sp>,
}

impl StoredIndex {
    pub(super) fn task_name(&self, nodes: Budget) -> String {
        if nodes == self.nodes { "index".into() } else { format!("deepen{}", nodes.get()) }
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

    fn searched_at(&self, nodes: Budget, journal: &Journal) -> usize {
        let is_stored = |sp: &&Sp| journal.contains(Key::Search((**sp).into(), nodes));
        self.positions.iter().filter(is_stored).count()
    }
}

impl Workflow for StoredIndex {
    /// Two indexes belong together if they have a budget in common.
    fn join(&mut self, other: &Self, differences: &mut Differences) {
        let (own, others) = (self.budgets(), other.budgets());
        if !own.iter().any(|nodes| others.contains(nodes)) {
            differences.0.push(format!(
                "its budget (--nodes) is {}, not {} (`deepen` adds a deeper one to an index)",
                list_budgets(&own),
                list_budgets(&others)
            ));
        }
        self.nodes = self.nodes.min(other.nodes);
        self.deeper = own.into_iter().chain(others).filter(|nodes| *nodes > self.nodes).collect();
        self.positions.extend(&other.positions);
    }

    fn task(&self, name: &str, _: &Journal) -> Result<Option<Box<dyn Task>>> {
        let nodes = self.budgets().into_iter().find(|nodes| self.task_name(*nodes) == name);
        Ok(nodes.map(|nodes| Box::new(self.jobs(nodes)) as _))
    }

    fn missing(&self, journal: &Journal) -> Result<Missing> {
        let searches = self.budgets().into_iter().map(|nodes| self.jobs(nodes).left(journal)).sum();
        Ok(Missing { searches, ..Missing::default() })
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
        Ok(self.budgets().into_iter().filter_map(sentence).collect())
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
        [self.nodes].into_iter().chain(self.deeper.iter().copied()).collect()
    }

    fn full_budget(&self, run: &Run) -> Budget {
        // Complete budgets tie for the most results, and of equals the last wins. A budget without
        // any result never takes the place of the first.
        let searched = |nodes: &Budget| self.searched_at(*nodes, &run.journal);
        let begun = self.budgets().into_iter().filter(|nodes| searched(nodes) > 0);
        run.at.or_else(|| begun.max_by_key(searched)).unwrap_or(self.nodes)
    }

    fn describe_budget(&self, run: &Run) -> String {
        format!("{} nodes", self.full_budget(run))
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
        needed.insert(self.full_budget(run));
        for (place, nodes) in needed.into_iter().enumerate() {
            if place > 0 {
                recipe.add("deepen").flag("nodes", nodes);
                continue;
            }
            let command = recipe.start_run().flag("nodes", nodes);
            if self.positions.len() < Sp::COUNT {
                command.flag("sp", format_sp_list(&Vec::from_iter(self.positions.iter().copied())));
            }
        }
        Ok(())
    }
}
