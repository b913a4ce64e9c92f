//! Choosing the starts that a validation plays.

use mbi_positions::Pair;
use mbi_schedule::Standing;
use mbi_stats::{spread_evenly, spread_to_ends};

use crate::base::error::{Result, refuse};
use crate::base::hint::Action;
use crate::engine::task::Task;
use crate::plan::index::StoredIndex;
use crate::plan::validation::{Spread, StoredValidation};
use crate::results::index::row::IndexRow;
use crate::results::values::Choices;
use crate::run::Run;

impl StoredValidation {
    /// This plan, with its starts chosen from the run's values as they are now.
    pub(crate) fn choosing_from(&self, run: &Run) -> Result<Self> {
        let run = run.clone().with_reading(self.reading)?;
        let nodes = run.budget_to_read(self.nodes)?;
        let (in_order, rating, nodes): (Vec<_>, Vec<_>, _) = match run.has_pairs() {
            false => {
                let choices = Choices { at: self.nodes, rank_by: self.rank_by, consensus: None };
                let index = run.load(choices)?.index()?;
                let missing = run.plan::<StoredIndex>()?.jobs(nodes).left(&run.journal);
                if missing > 0 {
                    refuse!(
                        MissingData,
                        [Action::SearchIndex],
                        "the index still lacks {missing} searches at {nodes} nodes, and its ranking \
                         picks the sample: finish it first"
                    );
                }
                let valued = |row: &IndexRow| Some((row.sp.into(), row.eval_cp?));
                let ranking = index.ranking().into_iter().filter_map(valued);
                (ranking.collect(), Vec::new(), Some(nodes))
            }
            true => {
                let pairs = run.pairs()?;
                let valued = |standing: &Standing<Pair>| Some((standing.item, standing.value?));
                let mut by_value = Vec::from_iter(pairs.standings.iter().filter_map(valued));
                by_value.sort_by_key(|(_, value)| *value);
                (by_value, pairs.rated().iter().filter_map(valued).collect(), None)
            }
        };
        let spread = if self.spread == Spread::Ends { spread_to_ends } else { spread_evenly };
        let sample = spread(in_order.len(), self.sample);
        let starts = sample.into_iter().map(|at| in_order[at]).collect();
        let top_rated = rating.into_iter().take(self.top).collect();
        Ok(Self { starts, top_rated, nodes, ..self.clone() })
    }
}
