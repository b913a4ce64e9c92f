//! The stored plan of a validation by self-play, and the games that follow from it.

use mbi_positions::Pair;
use mbi_records::{Budget, GameSpec, Reading};
use mbi_stats::RankBy;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

use crate::base::differences::Differences;
use crate::base::error::{Error, refusal};
use crate::base::hint::Setting;
use crate::engine::job::Job;
use crate::engine::task::{JobList, Task};

/// The name of the validation's task.
pub(crate) const GAMES_TASK: &str = "games";

/// The plan of a validation, as the manifest stores it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredValidation {
    /// How many games each start plays.
    pub(crate) games: u32,
    pub(crate) move_nodes: Budget,
    pub(crate) seed: u64,
    pub(crate) adjudicate: bool,
    pub(crate) reading: Reading,
    pub(crate) rank_by: RankBy,
    /// The budget of the index that was sampled. It is `None` for pairs, which are each sampled at
    /// their deepest search.
    pub(crate) nodes: Option<Budget>,
    /// The size of the sample that was asked for.
    pub(crate) sample: usize,
    #[serde(default)]
    pub(crate) spread: Spread,
    /// How many of the best-rated pairs were asked for, in addition to the sample.
    pub(crate) top: usize,
    /// The sampled starts, with their values in centipawns. The plan keeps the values because those
    /// of a staged search change as it goes on.
    pub(crate) starts: Vec<(Pair, i32)>,
    /// The best-rated pairs, which are the closest to zero, with their values in centipawns.
    pub(crate) top_rated: Vec<(Pair, i32)>,
}

impl StoredValidation {
    /// Returns the settings of each start's game `number`, which counts from 1.
    pub(crate) fn spec(&self, number: u32) -> GameSpec {
        let Self { move_nodes, seed, adjudicate, .. } = *self;
        GameSpec::Seeded { move_nodes, seed, number, adjudicate }
    }

    /// Merges `other` into this plan, and records conflicts. Only the number of games may differ.
    pub(crate) fn merge(&mut self, other: &Self, differences: &mut Differences) {
        let earlier_conflicts = differences.descriptions.len();
        differences.check("validation's move budget", self.move_nodes, other.move_nodes);
        differences.check("validation's seed", self.seed, other.seed);
        differences.check("validation's adjudication", self.adjudicate, other.adjudicate);
        differences.check("validation's reading", self.reading, other.reading);
        differences.check("validation's ranking", self.rank_by, other.rank_by);
        if let (Some(nodes), Some(other_nodes)) = (self.nodes, other.nodes) {
            let what = "validation's sampled budget";
            differences.check_setting(Setting::At, what, nodes, other_nodes);
        }
        differences.check("validation's sample", self.sample, other.sample);
        differences.check("validation's spread", self.spread, other.spread);
        differences.check("validation's count of top pairs", self.top, other.top);

        // Different starts are worth a mention only if no setting explains them.
        let has_same_settings = differences.descriptions.len() == earlier_conflicts;
        let has_same_starts = self.starts == other.starts && self.top_rated == other.top_rated;
        if has_same_settings && !has_same_starts {
            differences.descriptions.push("its validation plays other starts".into());
        }

        self.games = self.games.max(other.games);
    }

    /// Returns all the games of the validation.
    pub(crate) fn jobs(&self) -> JobList {
        let unsampled_top = self.top_rated.iter().filter(|top| !self.starts.contains(top));
        let starts: Vec<Pair> =
            self.starts.iter().chain(unsampled_top).map(|(pair, _)| *pair).collect();

        // The games go round by round, so that raising their number only appends to the list.
        let mut jobs = Vec::new();
        for number in 1..=self.games {
            jobs.extend(starts.iter().map(|start| Job::Game(*start, self.spec(number))));
        }
        JobList::new("games", jobs)
    }

    /// Returns the validation's task, if `name` is its name.
    pub(crate) fn task(&self, name: &str) -> Option<Box<dyn Task>> {
        if name == GAMES_TASK { Some(Box::new(self.jobs())) } else { None }
    }
}

/// How a validation's starts are chosen from the ranking.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize, Display, EnumString,
)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[strum(parse_err_ty = Error, parse_err_fn = unknown_spread)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Spread {
    /// The starts are spread evenly through the ranking, as in the published method.
    #[default]
    Ranks,
    /// The starts come from the two ends of the ranking, which needs far fewer games for a verdict.
    Ends,
}

fn unknown_spread(_text: &str) -> Error {
    refusal!(InvalidText, "give ranks or ends")
}
