//! The stored plan of a hunt, which finds a number of pairs for far fewer nodes than the stages take.

pub(crate) mod sequence;

use mbi_dataset::Journal;
use mbi_positions::{Pair, Sides};
use mbi_records::{Budget, DrawRate, Reading};
use mbi_schedule::Standing;
use serde::{Deserialize, Serialize};

use crate::base::differences::Differences;
use crate::base::error::Result;
use crate::base::goal::{Goal, Measures};
use crate::base::hint::Setting;
use crate::plan::hunt::sequence::Counted;
use crate::plan::missing::Missing;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredHunt {
    pub(crate) want: usize,
    pub(crate) nodes: Budget,
    pub(crate) within: u32,
    pub(crate) seed: u64,
    pub(crate) reading: Reading,
    #[serde(default)]
    pub(crate) target: i32,
    /// If there is one, it takes the place of `target` and `within`.
    #[serde(default)]
    pub(crate) draw_rate: Option<DrawRate>,
    #[serde(default)]
    pub(crate) sides: Sides,
}

impl StoredHunt {
    pub(crate) fn goal(&self) -> Goal {
        self.draw_rate.map_or(Goal::Value { target: self.target, within: self.within }, Goal::Draws)
    }

    pub(crate) fn describe_goal(&self) -> String {
        let sides =
            if self.sides.is_unlimited() { String::new() } else { format!(" ({})", self.sides) };
        format!("{}{sides}", self.goal())
    }

    /// The finds, best first.
    pub(crate) fn finds_among(&self, counted: &Counted) -> Vec<Standing<Pair>> {
        let find = |(pair, measures): (&Pair, &Measures)| {
            Some((self.goal().miss(*measures)?, *pair, measures.cp))
        };
        let mut finds = Vec::from_iter(counted.finished.iter().filter_map(find));
        finds.sort_unstable();
        finds.into_iter().map(|(_, pair, cp)| Standing::new(pair, 0, cp)).collect()
    }

    pub(crate) fn join(&mut self, other: &Self, differences: &mut Differences) {
        differences.check_setting(Setting::Nodes, "budget", self.nodes, other.nodes);
        if self.goal().is_even() && other.goal().is_even() {
            differences.check_setting(Setting::Within, "bound", self.within, other.within);
        } else {
            let [own, other] = [self.goal(), other.goal()].map(|goal| format!("pairs {goal}"));
            differences.check("goal", own, other);
        }
        differences.check("choice of ranks", &self.sides, &other.sides);
        differences.check("seed", self.seed, other.seed);
        differences.check("reading", self.reading, other.reading);
        self.want = self.want.max(other.want);
    }

    pub(crate) fn missing(&self, journal: &Journal) -> Result<Missing> {
        let counted = self.counted(journal)?;
        let finds = if self.has_run_out(&counted) { 0 } else { self.want - counted.found };
        Ok(Missing { finds, ..Missing::default() })
    }
}
