//! What a hunt has found.

use std::collections::BTreeSet;

use mbi_dataset::{Key, Record};
use mbi_positions::Pair;
use mbi_records::{DrawRate, Reading};
use mbi_schedule::{Stage, Standing};
use serde::Serialize;

use crate::base::error::Result;
use crate::plan::hunt::StoredHunt;
use crate::plan::hunt::sequence::Counted;
use crate::results::pairs::row::PairRow;
use crate::results::pairs::{Pairs, Scope};
use crate::run::Run;

/// What a hunt has found.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Finds {
    /// How many pairs are wanted.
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
    /// What a hunt has found so far.
    ///
    /// # Errors
    ///
    /// Fails if the run is no hunt, or if a record can no longer be read from the folder.
    pub fn finds(&self) -> Result<Finds> {
        let plan: &StoredHunt = self.plan()?;
        let counted = plan.counted(&self.journal)?;
        let (explored, finds) = (plan.explored(self, &counted), plan.finds_among(&counted));
        let ranks: BTreeSet<_> =
            finds.iter().flat_map(|s| [s.item.white(), s.item.black()]).collect();

        let mut tried = self.journal.values(Reading::default()).count();
        let mut nodes_spent = plan
            .nodes
            .get()
            .saturating_mul(tried as u64)
            .saturating_add(plan.goal().gauging_nodes());
        for key in self.journal.other_keys().filter(|key| matches!(key, Key::StoppedSearch(..))) {
            if let Some(Record::StoppedSearch { pair, search }) = self.journal.get(key)? {
                tried += usize::from(!self.journal.contains(Key::Search(pair, plan.nodes)));
                nodes_spent = nodes_spent.saturating_add(search.spent);
            }
        }
        let pairs = finds.into_iter().map(|find| explored.row(find)).collect::<Result<_>>()?;
        let StoredHunt { want, within, target, draw_rate, .. } = *plan;
        Ok(Finds {
            want,
            within,
            tried,
            nodes_spent,
            distinct_ranks: ranks.len(),
            pairs,
            goal: plan.describe_goal(),
            target: draw_rate.is_none().then_some(target),
            draw_rate,
            space: plan.sides.size(),
            ran_out: plan.has_run_out(&counted),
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
