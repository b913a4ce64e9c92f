//! The *finds* of a run: the pairs that meet a hunt's goal, or the verified even pairs of a search
//! in stages.
//!
//! A *hunt* searches pairs until a given number of them meet its goal. A pair is *verified* once it
//! has had the last stage, and *even* if its value is at most 10 centipawns from zero.

use std::collections::BTreeSet;

use mbi_dataset::{Key, Record};
use mbi_positions::Pair;
use mbi_records::{DrawRate, Reading};
use mbi_schedule::{Band, Stage, Standing};
use serde::Serialize;

use crate::base::error::Result;
use crate::base::goal::Goal;
use crate::plan::hunt::StoredHunt;
use crate::plan::hunt::sequence::CountedSearches;
use crate::results::pairs::row::PairRow;
use crate::results::pairs::{Pairs, Scope};
use crate::run::Run;

/// The pairs that a hunt has found, or the verified even pairs of a search in stages.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Finds {
    /// The number of pairs that the hunt wants. For a search in stages, it is the number found.
    pub want: usize,
    /// The greatest distance of a find from `target`, in centipawns. A hunt by draw rate ignores
    /// it.
    pub within: u32,
    /// The number of pairs tried, including those whose search was stopped early.
    pub tried: usize,
    /// The nodes spent on all searches. This varies a little with timing and the number of workers.
    pub nodes_spent: u64,
    /// The number of different back ranks among the finds.
    pub distinct_ranks: usize,
    /// The finds, with those closest to the middle of the goal first.
    pub pairs: Vec<PairRow>,
    /// The goal as a phrase that follows "pairs", such as `within 10 cp of even`.
    pub goal: String,
    /// The value hunted for, in centipawns from White's side. It is `None` in a hunt by draw rate.
    pub target: Option<i32>,
    /// The range of draw rates hunted for, if any.
    pub draw_rate: Option<DrawRate>,
    /// The number of pairs that the run can choose from.
    pub space: usize,
    /// Whether every pair of the space has been searched in full, so that no more can be found.
    pub ran_out: bool,
}

impl StoredHunt {
    /// Returns the pairs that this hunt has searched in full, in the form of a staged search with
    /// one stage.
    pub(crate) fn explored(&self, run: &Run, counted: &CountedSearches) -> Pairs {
        let standings =
            counted.finished.iter().map(|(pair, metrics)| Standing::new(*pair, 0, metrics.cp));
        let ladder = Stage::new(self.nodes, self.within).into();
        let scope = Scope { space: self.sides.size(), planned: None };
        let mut pairs = Pairs::new(run, ladder, standings.collect(), scope);

        // The usual rating puts the pairs closest to zero first, which suits only a hunt for even
        // pairs. For any other goal, the finds replace it.
        if !self.goal().is_even() {
            pairs.hunt_rating = Some(self.finds_among(counted));
        }
        pairs
    }
}

impl Run {
    /// Returns the pairs that a hunt has found so far. For a search in stages, it returns the
    /// verified even pairs.
    ///
    /// # Errors
    ///
    /// Fails for an index, or if a record can no longer be read from the folder.
    pub fn finds(&self) -> Result<Finds> {
        if let Ok(hunt) = self.plan::<StoredHunt>() {
            return self.hunt_finds(hunt);
        }
        let explored = self.pairs()?;
        let mut even = explored.rated();
        even.retain(|standing| standing.value.map(Band::of) == Some(Band::Even));
        self.finds_from(&explored, even)
    }

    fn hunt_finds(&self, hunt: &StoredHunt) -> Result<Finds> {
        let counted = hunt.counted_searches(&self.journal)?;
        let finished =
            self.finds_from(&hunt.explored(self, &counted), hunt.finds_among(&counted))?;

        // Add the nodes that a hunt spends on learning the engine's draw rates, and on the searches
        // that it stops early.
        let mut tried = self.journal.values(Reading::default()).count();
        let mut nodes_spent = finished.nodes_spent.saturating_add(hunt.goal().calibration_nodes());
        for key in
            self.journal.non_search_keys().filter(|key| matches!(key, Key::StoppedSearch(..)))
        {
            if let Some(Record::StoppedSearch { pair, search }) = self.journal.get(key)? {
                if !self.journal.contains(Key::Search(pair, hunt.nodes)) {
                    tried += 1;
                }
                nodes_spent = nodes_spent.saturating_add(search.spent);
            }
        }

        Ok(Finds {
            want: hunt.want,
            within: hunt.within,
            tried,
            nodes_spent,
            goal: hunt.describe_goal(),
            target: if hunt.draw_rate.is_some() { None } else { Some(hunt.target) },
            draw_rate: hunt.draw_rate,
            ran_out: hunt.has_run_out(&counted),
            ..finished
        })
    }

    /// Builds the result for a run that seeks even pairs and finishes every search. A hunt
    /// overrides the fields for which that does not hold.
    fn finds_from(&self, explored: &Pairs, finds: Vec<Standing<Pair>>) -> Result<Finds> {
        let back_ranks: BTreeSet<_> =
            finds.iter().flat_map(|find| [find.item.white(), find.item.black()]).collect();
        let budgets = self.journal.values(self.reading()).map(|(_, nodes, _)| nodes.get());
        Ok(Finds {
            want: finds.len(),
            within: Goal::EVEN_CP,
            tried: explored.standings.len(),
            nodes_spent: budgets.fold(0, u64::saturating_add),
            distinct_ranks: back_ranks.len(),
            pairs: finds.into_iter().map(|find| explored.row(find)).collect::<Result<_>>()?,
            goal: Goal::EVEN.to_string(),
            target: Some(0),
            draw_rate: None,
            space: explored.status().space,
            ran_out: false,
        })
    }

    /// Returns the pairs that a hunt tried but never searched to the end.
    pub(crate) fn abandoned_pairs(&self) -> Result<BTreeSet<Pair>> {
        let plan: &StoredHunt = self.plan()?;
        let stopped = self.journal.non_search_keys().filter_map(|key| match key {
            Key::StoppedSearch(pair, ..) => Some(pair),
            _ => None,
        });
        Ok(stopped.filter(|pair| !self.journal.contains(Key::Search(*pair, plan.nodes))).collect())
    }
}
