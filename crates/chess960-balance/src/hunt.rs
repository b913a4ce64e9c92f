//! A wanted number of verified even pairs, for far fewer nodes than the ladder spends.

mod attempts;
mod output;
mod plan;

use std::collections::BTreeSet;

use mbi_dataset::{Journal, Key, Record};
use mbi_positions::{Pair, Space};
use mbi_records::{Budget, Reading};
use mbi_schedule::{Stage, Standing, rating};
pub use plan::HuntPlan;
use serde::{Deserialize, Serialize};

use crate::{
    Filter, Missing, PairRow, Pairs, Result, Run,
    differences::Differences,
    encyclopedia::Scope,
    filter::Entry,
    reproduce::Recipe,
    scheme::Scheme,
    workflow::{Rows, Workflow},
};

/// What a hunt has found.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Finds {
    /// How many pairs are wanted.
    pub want: usize,
    /// Their greatest distance from zero, in centipawns.
    pub within: u32,
    /// How many pairs have been tried, stopped searches included.
    pub tried: usize,
    /// The nodes of all those searches. It varies a little with timing and the number of workers.
    pub nodes_spent: u64,
    /// How many different back ranks the pairs use.
    pub distinct_ranks: usize,
    /// The pairs, closest to zero first.
    pub pairs: Vec<PairRow>,
    /// What a find must be, in words that follow "pairs", such as `within 10 cp of even`.
    pub goal: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredHunt {
    want: usize,
    nodes: Budget,
    within: u32,
    seed: u64,
    reading: Reading,
}

/// The searches that count: those of the hunt's sequence of pairs, up to its last wanted find or the
/// first pair not yet tried. Which of the later ones got done depends on timing.
struct CountedSearches {
    /// Those that were not given up.
    finished: Vec<Standing<Pair>>,
    found: usize,
}

impl StoredHunt {
    fn is_find(&self, value: Option<i32>) -> bool {
        value.is_some_and(|value| value.unsigned_abs() <= self.within)
    }

    /// Whether a pair is a find, once it has been tried.
    fn verdict_on(&self, pair: Pair, journal: &Journal) -> Option<bool> {
        match journal.value(pair, self.nodes, self.reading) {
            Some(value) => Some(self.is_find(value)),
            None => journal.contains(Key::StoppedSearch(pair, self.nodes)).then_some(false),
        }
    }

    fn counted(&self, journal: &Journal) -> Result<CountedSearches> {
        let mut counted = CountedSearches { finished: Vec::new(), found: 0 };
        for number in 0.. {
            let Some(Record::Batch { pairs, .. }) = journal.get(Key::Batch(number))? else { break };
            for pair in pairs {
                match self.verdict_on(pair, journal) {
                    Some(is_find) if counted.found < self.want => {
                        counted.found += usize::from(is_find)
                    }
                    _ => return Ok(counted),
                }
                let value = journal.value(pair, self.nodes, self.reading);
                counted.finished.extend(value.map(|value| Standing::new(pair, 0, value)));
            }
        }
        Ok(counted)
    }

    /// The finds, best first.
    fn finds_among(&self, explored: &Pairs<'_>) -> Vec<Standing<Pair>> {
        let finds = explored.standings.iter().copied().filter(|found| self.is_find(found.value));
        rating(explored.ladder(), finds)
    }

    fn explored<'a>(&self, run: &'a Run) -> Result<Pairs<'a>> {
        let mut standings = self.counted(&run.journal)?.finished;
        standings.sort_unstable_by_key(|standing| standing.item);
        let scope = Scope { space: Space::Full.size(), planned: None };
        Ok(Pairs::new(run, Stage::new(self.nodes, self.within).into(), standings, scope))
    }
}

impl Workflow for StoredHunt {
    fn join(&mut self, other: &Self, differences: &mut Differences) {
        differences.check("budget (--nodes)", self.nodes, other.nodes);
        differences.check("bound (--within)", self.within, other.within);
        differences.check("seed", self.seed, other.seed);
        differences.check("reading", self.reading, other.reading);
        self.want = self.want.max(other.want);
    }

    fn scheme(&self) -> Option<Scheme> {
        Some(Scheme::Hunt)
    }

    fn steering_reading(&self) -> Option<Reading> {
        Some(self.reading)
    }

    fn missing(&self, journal: &Journal) -> Result<Missing> {
        Ok(Missing { finds: self.want - self.counted(journal)?.found, ..Missing::default() })
    }

    fn unfinished(&self, run: &Run) -> Result<Vec<String>> {
        let (found, want) = (self.counted(&run.journal)?.found, self.want);
        Ok(Vec::from_iter((found < want).then(|| format!("It has found {found} of {want} pairs."))))
    }

    fn is_sought(&self, entry: Entry, filter: &Filter) -> bool {
        filter.bounds_the_value() || self.is_find(entry.eval_cp)
    }

    fn full_budget(&self, _: &Run) -> Budget {
        self.nodes
    }

    fn describe_budget(&self, _: &Run) -> String {
        format!("{} nodes", self.nodes)
    }

    fn rows<'a>(&self, run: &'a Run) -> Result<Box<dyn Rows + 'a>> {
        Ok(Box::new(output::HuntRows { plan: self.clone(), run, explored: self.explored(run)? }))
    }

    fn pairs<'a>(&self, run: &'a Run) -> Result<Option<Pairs<'a>>> {
        self.explored(run).map(Some)
    }

    fn reproduce(&self, _: &Run, recipe: &mut Recipe) -> Result<()> {
        let command = recipe.start_run();
        command.flag("want", self.want).flag("nodes", self.nodes).flag("within", self.within);
        command.flag("seed", self.seed).unless_default("reading", self.reading);
        Ok(())
    }
}

impl Run {
    /// What a hunt has found so far.
    pub fn finds(&self) -> Result<Finds> {
        let plan: &StoredHunt = self.plan()?;
        let explored = plan.explored(self)?;
        let finds = plan.finds_among(&explored);
        let ranks: BTreeSet<_> =
            finds.iter().flat_map(|s| [s.item.white(), s.item.black()]).collect();

        let mut tried = self.journal.values(Reading::default()).count();
        let mut nodes_spent = plan.nodes.get().saturating_mul(tried as u64);
        for key in self.journal.other_keys().filter(|key| matches!(key, Key::StoppedSearch(..))) {
            if let Some(Record::StoppedSearch { search, .. }) = self.journal.get(key)? {
                tried += 1;
                nodes_spent = nodes_spent.saturating_add(search.spent);
            }
        }
        let pairs = finds.into_iter().map(|find| explored.row(find)).collect::<Result<_>>()?;
        let StoredHunt { want, within, .. } = *plan;
        Ok(Finds {
            want,
            within,
            tried,
            nodes_spent,
            distinct_ranks: ranks.len(),
            pairs,
            goal: format!("within {within} cp of even"),
        })
    }
}
