//! A validation as the manifest holds it, and the games that follow from it.

use mbi_positions::Pair;
use mbi_records::{Budget, GameSpec, Reading};
use mbi_stats::{RankBy, spread_evenly, spread_to_ends};
use serde::{Deserialize, Serialize};

use super::{Candidates, Spread};
use crate::{
    Result, Run,
    differences::Differences,
    reproduce::Recipe,
    work::{Job, JobList, Task},
};

pub(super) const TASK: &str = "games";

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredValidation {
    pub(super) games: u32,
    pub(super) move_nodes: Budget,
    pub(super) seed: u64,
    pub(super) adjudicate: bool,
    pub(super) reading: Reading,
    pub(super) rank_by: RankBy,
    /// The budget of the index that it sampled. Pairs are sampled each at its deepest stage.
    pub(crate) nodes: Option<Budget>,
    pub(super) sample: usize,
    #[serde(default)]
    pub(super) spread: Spread,
    pub(super) top: usize,
    /// The sample with its values. They are kept here because a pair search moves on.
    pub(super) starts: Vec<(Pair, i32)>,
    pub(super) top_rated: Vec<(Pair, i32)>,
}

impl StoredValidation {
    pub(super) fn spec(&self, number: u32) -> GameSpec {
        let Self { move_nodes, seed, adjudicate, .. } = *self;
        GameSpec::Seeded { move_nodes, seed, number, adjudicate }
    }

    /// Grows to hold the games of `other`, which may differ only in their number.
    pub(crate) fn join(&mut self, other: &Self, differences: &mut Differences) {
        let count = differences.0.len();
        differences.check("validation's move budget", self.move_nodes, other.move_nodes);
        differences.check("validation's seed", self.seed, other.seed);
        differences.check("validation's adjudication", self.adjudicate, other.adjudicate);
        differences.check("validation's reading", self.reading, other.reading);
        differences.check("validation's ranking", self.rank_by, other.rank_by);
        if let Some((own, other)) = self.nodes.zip(other.nodes) {
            differences.check("validation's sampled budget (--at)", own, other);
        }
        differences.check("validation's sample", self.sample, other.sample);
        differences.check("validation's spread", self.spread, other.spread);
        differences.check("validation's count of top pairs", self.top, other.top);
        let same_starts = self.starts == other.starts && self.top_rated == other.top_rated;
        if differences.0.len() == count && !same_starts {
            differences.0.push("its validation plays other starts".into());
        }
        self.games = self.games.max(other.games);
    }

    pub(crate) fn jobs(&self) -> JobList {
        let only_top = self.top_rated.iter().filter(|top| !self.starts.contains(top));
        let starts = self.starts.iter().chain(only_top);
        // Round by round, so that more games only add to the list's end.
        let round = |n| starts.clone().map(move |(pair, _)| Job::Game(*pair, self.spec(n)));
        JobList::new("games", (1..=self.games).flat_map(round))
    }

    pub(crate) fn task(&self, name: &str) -> Option<Box<dyn Task>> {
        (name == TASK).then(|| Box::new(self.jobs()) as _)
    }

    /// This plan, with its starts chosen from the run's values as they are now.
    pub(super) fn choosing_from(&self, run: &Run) -> Result<Self> {
        let run = run.view().with_reading(self.reading)?.with_rank_by(self.rank_by);
        let run = self.nodes.into_iter().try_fold(run, Run::at)?;
        let Candidates { in_order, rating, nodes } = run.rows()?.to_validate()?;
        let spread = if self.spread == Spread::Ends { spread_to_ends } else { spread_evenly };
        let sample = spread(in_order.len(), self.sample);
        let starts = sample.into_iter().map(|at| in_order[at]).collect();
        let top_rated = rating.into_iter().take(self.top).collect();
        Ok(Self { starts, top_rated, nodes, ..self.clone() })
    }

    pub(crate) fn reproduce(&self, run: &Run, recipe: &mut Recipe) {
        if !self.choosing_from(run).is_ok_and(|now| now == *self) {
            return recipe
                .cannot_repeat("its self-play, whose starts were chosen before the run grew");
        }
        let command = recipe.add_reading("validate", self.nodes);
        command.flag("sample", self.sample).flag("games", self.games);
        command.unless_default("top", self.top).unless_default("spread", self.spread);
        command.flag("move-nodes", self.move_nodes).flag("seed", self.seed);
        command.unless_default("reading", self.reading).unless_default("rank-by", self.rank_by);
        if !self.adjudicate {
            command.word("--no-adjudication");
        }
    }
}
