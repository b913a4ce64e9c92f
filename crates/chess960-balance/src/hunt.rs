//! A wanted number of verified pairs of some kind, for far fewer nodes than the ladder spends.

mod attempts;
mod forecast;
mod goal;
mod output;
mod plan;
mod sequence;

use std::collections::BTreeSet;

use goal::{Goal, Measures};
use mbi_dataset::{Journal, Key, Record};
use mbi_positions::{Pair, Sides};
use mbi_records::{Budget, DrawRate, Reading};
use mbi_schedule::{Stage, Standing};
pub use plan::HuntPlan;
use sequence::Counted;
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

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredHunt {
    want: usize,
    nodes: Budget,
    within: u32,
    seed: u64,
    reading: Reading,
    #[serde(default)]
    target: i32,
    /// It takes the place of `target` and `within`.
    #[serde(default)]
    draw_rate: Option<DrawRate>,
    #[serde(default)]
    sides: Sides,
}

impl StoredHunt {
    fn goal(&self) -> Goal {
        self.draw_rate.map_or(Goal::Value { target: self.target, within: self.within }, Goal::Draws)
    }

    fn describe_goal(&self) -> String {
        let sides =
            if self.sides.is_unlimited() { String::new() } else { format!(" ({})", self.sides) };
        format!("{}{sides}", self.goal())
    }

    /// The finds, best first.
    fn finds_among(&self, counted: &Counted) -> Vec<Standing<Pair>> {
        let find = |(pair, measures): (&Pair, &Measures)| {
            Some((self.goal().miss(*measures)?, *pair, measures.cp))
        };
        let mut finds = Vec::from_iter(counted.finished.iter().filter_map(find));
        finds.sort_unstable();
        finds.into_iter().map(|(_, pair, cp)| Standing::new(pair, 0, cp)).collect()
    }

    fn explored<'a>(&self, run: &'a Run, counted: &Counted) -> Pairs<'a> {
        let standings =
            counted.finished.iter().map(|(pair, measures)| Standing::new(*pair, 0, measures.cp));
        let scope = Scope { space: self.sides.size(), planned: None };
        let pairs =
            Pairs::new(run, Stage::new(self.nodes, self.within).into(), standings.collect(), scope);
        // The method's rating is by distance from zero, which says nothing of another goal.
        if self.goal().is_even() { pairs } else { pairs.with_rating(self.finds_among(counted)) }
    }
}

impl Workflow for StoredHunt {
    fn join(&mut self, other: &Self, differences: &mut Differences) {
        differences.check("budget (--nodes)", self.nodes, other.nodes);
        if self.goal().is_even() && other.goal().is_even() {
            differences.check("bound (--within)", self.within, other.within);
        } else {
            let [own, other] = [self.goal(), other.goal()].map(|goal| format!("pairs {goal}"));
            differences.check("goal", own, other);
        }
        differences.check("choice of ranks", &self.sides, &other.sides);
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
        let counted = self.counted(journal)?;
        let finds = if self.has_run_out(&counted) { 0 } else { self.want - counted.found };
        Ok(Missing { finds, ..Missing::default() })
    }

    fn unfinished(&self, run: &Run) -> Result<Vec<String>> {
        let (missing, want) = (self.missing(&run.journal)?.finds, self.want);
        Ok(Vec::from_iter(
            (missing > 0).then(|| format!("It has found {} of {want} pairs.", want - missing)),
        ))
    }

    fn is_sought(&self, entry: Entry, filter: &Filter) -> bool {
        let is_replaced = if self.draw_rate.is_some() {
            filter.bounds_the_draws()
        } else {
            filter.bounds_the_value()
        };
        is_replaced
            || self.goal().miss(Measures { cp: entry.eval_cp, draws: entry.draws }).is_some()
    }

    fn full_budget(&self, _: &Run) -> Budget {
        self.nodes
    }

    fn describe_budget(&self, _: &Run) -> String {
        format!("{} nodes, pairs {}", self.nodes, self.describe_goal())
    }

    fn rows<'a>(&self, run: &'a Run) -> Result<Box<dyn Rows + 'a>> {
        let counted = self.counted(&run.journal)?;
        let (explored, finds) = (self.explored(run, &counted), self.finds_among(&counted));
        Ok(Box::new(output::HuntRows { run, explored, finds }))
    }

    fn pairs<'a>(&self, run: &'a Run) -> Result<Option<Pairs<'a>>> {
        Ok(Some(self.explored(run, &self.counted(&run.journal)?)))
    }

    fn reproduce(&self, _: &Run, recipe: &mut Recipe) -> Result<()> {
        let command = recipe.start_run();
        command.flag("want", self.want).flag("nodes", self.nodes);
        match self.draw_rate {
            Some(rate) => command.flag("draw-rate", rate),
            None => command.unless_default("target", self.target).flag("within", self.within),
        };
        command.sides(&self.sides);
        command.flag("seed", self.seed).unless_default("reading", self.reading);
        Ok(())
    }
}

impl Run {
    /// What a hunt has found so far.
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
}
