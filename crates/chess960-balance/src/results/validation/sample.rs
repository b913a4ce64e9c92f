//! Chooses the starts that a validation plays.

use mbi_positions::Pair;
use mbi_records::Budget;
use mbi_schedule::Standing;
use mbi_stats::{spread_evenly, spread_to_ends};

use crate::base::error::{Result, refuse};
use crate::base::hint::Action;
use crate::engine::task::Task;
use crate::plan::index::StoredIndex;
use crate::plan::validation::{Spread, StoredValidation};
use crate::results::values::Choices;
use crate::run::Run;

/// The starts that a sample is taken from, each with its value.
struct Population {
    /// The starts of an index in the order of its ranking, or pairs from the lowest value to the
    /// highest.
    ordered: Vec<(Pair, i32)>,
    /// The pairs in the order of their rating, the best first. It is empty for an index.
    rating: Vec<(Pair, i32)>,
    /// The budget of an index.
    nodes: Option<Budget>,
}

impl StoredValidation {
    /// Returns this plan with its starts chosen from the run's current values.
    pub(crate) fn with_sample_from(&self, run: &Run) -> Result<Self> {
        let run = run.clone().with_reading(self.reading)?;
        let nodes = run.budget_to_read(self.nodes)?;
        let population = if run.has_pairs() {
            pair_population(&run)?
        } else {
            self.index_population(&run, nodes)?
        };

        let spread = if self.spread == Spread::Ends { spread_to_ends } else { spread_evenly };
        let indexes = spread(population.ordered.len(), self.sample);
        Ok(Self {
            starts: indexes.into_iter().map(|index| population.ordered[index]).collect(),
            top_rated: population.rating.into_iter().take(self.top).collect(),
            nodes: population.nodes,
            ..self.clone()
        })
    }

    fn index_population(&self, run: &Run, nodes: Budget) -> Result<Population> {
        let choices = Choices { at: self.nodes, rank_by: self.rank_by, consensus: None };
        let index = run.load(choices)?.index()?;
        let missing = run.plan::<StoredIndex>()?.jobs(nodes).left(&run.journal);
        if missing > 0 {
            refuse!(
                MissingData,
                [Action::SearchIndex],
                "the index still lacks {missing} searches at {nodes} nodes, and its ranking picks \
                 the sample: finish it first"
            );
        }

        let ranking = index.ranking().into_iter();
        let ordered = ranking.filter_map(|row| Some((row.sp.into(), row.eval_cp?))).collect();
        Ok(Population { ordered, rating: Vec::new(), nodes: Some(nodes) })
    }
}

fn pair_population(run: &Run) -> Result<Population> {
    let pairs = run.pairs()?;
    let mut ordered = pairs_with_values(&pairs.standings);
    ordered.sort_by_key(|(_, value)| *value);
    Ok(Population { ordered, rating: pairs_with_values(&pairs.rated()), nodes: None })
}

fn pairs_with_values(standings: &[Standing<Pair>]) -> Vec<(Pair, i32)> {
    standings.iter().filter_map(|standing| Some((standing.item, standing.value?))).collect()
}
