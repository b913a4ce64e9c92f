//! The pairs that a run has found.

use std::collections::BTreeSet;

use mbi_dataset::{Key, Record};
use mbi_positions::Pair;
use mbi_records::{DrawRate, Reading};
use mbi_schedule::{Band, Stage, Standing};
use serde::Serialize;

use crate::base::error::Result;
use crate::base::goal::Goal;
use crate::plan::hunt::StoredHunt;
use crate::plan::hunt::sequence::Counted;
use crate::results::pairs::row::PairRow;
use crate::results::pairs::{Pairs, Scope};
use crate::run::Run;

/// What a hunt has found, or the verified even pairs of a search in stages.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Finds {
    /// How many pairs are wanted. A search in stages has no such aim, and gives how many it found.
    pub want: usize,
    /// Their greatest distance from `target`, in centipawns. A hunt by draw rate has no use for it.
    pub within: u32,
    /// How many pairs have been tried, stopped searches included.
    pub tried: usize,
    /// The nodes of all those searches. It varies a little with timing and the number of workers.
    pub nodes_spent: u64,
    /// How many different back ranks the pairs use.
    pub distinct_ranks: usize,
    /// The pairs, closest to the middle of the goal first.
    pub pairs: Vec<PairRow>,
    /// What a find must be, in words that follow "pairs", such as `within 10 cp of even`.
    pub goal: String,
    /// The value hunted for, in centipawns for White, unless a draw rate is.
    pub target: Option<i32>,
    /// The draw rate hunted for.
    pub draw_rate: Option<DrawRate>,
    /// How many pairs there are to choose from.
    pub space: usize,
    /// Whether all of those have been searched in full, and there are no more finds among them.
    pub ran_out: bool,
}

impl StoredHunt {
    pub(crate) fn explored(&self, run: &Run, counted: &Counted) -> Pairs {
        let standings =
            counted.finished.iter().map(|(pair, measures)| Standing::new(*pair, 0, measures.cp));
        let scope = Scope { space: self.sides.size(), planned: None };
        let mut pairs =
            Pairs::new(run, Stage::new(self.nodes, self.within).into(), standings.collect(), scope);
        // The method's rating is by distance from zero, which says nothing of another goal.
        pairs.own_rating = (!self.goal().is_even()).then(|| self.finds_among(counted));
        pairs
    }
}

impl Run {
    /// What a hunt has found so far. From a search in stages, it gives the verified even pairs.
    ///
    /// # Errors
    ///
    /// Fails for an index, or if a record can no longer be read from the folder.
    pub fn finds(&self) -> Result<Finds> {
        let Ok(plan) = self.plan::<StoredHunt>() else {
            let explored = self.pairs()?;
            let mut even = explored.rated();
            even.retain(|one| one.value.map(Band::of) == Some(Band::Even));
            return self.listing(&explored, even);
        };
        let counted = plan.counted(&self.journal)?;
        let full = self.listing(&plan.explored(self, &counted), plan.finds_among(&counted))?;
        let mut tried = self.journal.values(Reading::default()).count();
        let mut nodes_spent = full.nodes_spent.saturating_add(plan.goal().gauging_nodes());
        for key in self.journal.other_keys().filter(|key| matches!(key, Key::StoppedSearch(..))) {
            if let Some(Record::StoppedSearch { pair, search }) = self.journal.get(key)? {
                tried += usize::from(!self.journal.contains(Key::Search(pair, plan.nodes)));
                nodes_spent = nodes_spent.saturating_add(search.spent);
            }
        }
        let StoredHunt { want, within, target, draw_rate, .. } = *plan;
        let (goal, ran_out) = (plan.describe_goal(), plan.has_run_out(&counted));
        let target = draw_rate.is_none().then_some(target);
        Ok(Finds { want, within, tried, nodes_spent, goal, target, draw_rate, ran_out, ..full })
    }

    /// These finds, counted as those of a run that seeks even pairs and finishes each search.
    fn listing(&self, explored: &Pairs, finds: Vec<Standing<Pair>>) -> Result<Finds> {
        let ranks = finds.iter().flat_map(|one| [one.item.white(), one.item.black()]);
        let budgets = self.journal.values(self.reading()).map(|(_, nodes, _)| nodes.get());
        Ok(Finds {
            want: finds.len(),
            within: Band::LIMITS[0].1,
            tried: explored.standings.len(),
            nodes_spent: budgets.fold(0, u64::saturating_add),
            distinct_ranks: BTreeSet::from_iter(ranks).len(),
            pairs: finds.into_iter().map(|find| explored.row(find)).collect::<Result<_>>()?,
            goal: Goal::EVEN.to_string(),
            target: Some(0),
            draw_rate: None,
            space: explored.status().space,
            ran_out: false,
        })
    }

    /// The pairs that a hunt tried, and never searched to the end.
    pub(crate) fn given_up(&self) -> Result<BTreeSet<Pair>> {
        let plan: &StoredHunt = self.plan()?;
        let stopped = self.journal.other_keys().filter_map(|key| match key {
            Key::StoppedSearch(pair, ..) => Some(pair),
            _ => None,
        });
        Ok(stopped.filter(|pair| !self.journal.contains(Key::Search(*pair, plan.nodes))).collect())
    }
}
