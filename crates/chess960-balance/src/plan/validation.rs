//! A validation as the manifest holds it, and the games that follow from it.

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

pub(crate) const GAMES_TASK: &str = "games";

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredValidation {
    pub(crate) games: u32,
    pub(crate) move_nodes: Budget,
    pub(crate) seed: u64,
    pub(crate) adjudicate: bool,
    pub(crate) reading: Reading,
    pub(crate) rank_by: RankBy,
    /// The budget of the index that it sampled. Pairs are sampled each at its deepest stage.
    pub(crate) nodes: Option<Budget>,
    pub(crate) sample: usize,
    #[serde(default)]
    pub(crate) spread: Spread,
    pub(crate) top: usize,
    /// The sample with its values. They are kept here because a pair search moves on.
    pub(crate) starts: Vec<(Pair, i32)>,
    pub(crate) top_rated: Vec<(Pair, i32)>,
}

impl StoredValidation {
    pub(crate) fn spec(&self, number: u32) -> GameSpec {
        let Self { move_nodes, seed, adjudicate, .. } = *self;
        GameSpec::Seeded { move_nodes, seed, number, adjudicate }
    }

    /// Grows to hold the games of `other`, which may differ only in their number.
    pub(crate) fn join(&mut self, other: &Self, differences: &mut Differences) {
        let count = differences.descriptions.len();
        differences.check("validation's move budget", self.move_nodes, other.move_nodes);
        differences.check("validation's seed", self.seed, other.seed);
        differences.check("validation's adjudication", self.adjudicate, other.adjudicate);
        differences.check("validation's reading", self.reading, other.reading);
        differences.check("validation's ranking", self.rank_by, other.rank_by);
        if let Some((own, other)) = self.nodes.zip(other.nodes) {
            differences.check_setting(Setting::At, "validation's sampled budget", own, other);
        }
        differences.check("validation's sample", self.sample, other.sample);
        differences.check("validation's spread", self.spread, other.spread);
        differences.check("validation's count of top pairs", self.top, other.top);
        let same_starts = self.starts == other.starts && self.top_rated == other.top_rated;
        if differences.descriptions.len() == count && !same_starts {
            differences.descriptions.push("its validation plays other starts".into());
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
        (name == GAMES_TASK).then(|| Box::new(self.jobs()) as _)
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
    /// Evenly through it, as the method has it.
    #[default]
    Ranks,
    /// From its two ends, which needs far fewer games for a verdict.
    Ends,
}

fn unknown_spread(_text: &str) -> Error {
    refusal!(InvalidText, "give ranks or ends")
}
