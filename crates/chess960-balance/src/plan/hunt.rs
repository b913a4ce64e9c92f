//! The stored plan of a hunt.
//!
//! A hunt looks for a given number of pairs that meet a goal, such as being even. Each such pair is
//! a *find*. A hunt needs far fewer nodes than a staged search, because it gives up on a pair
//! early.

pub(crate) mod sequence;

use mbi_dataset::Journal;
use mbi_positions::{Pair, Sides};
use mbi_records::{Budget, DrawRate, Reading};
use mbi_schedule::Standing;
use serde::{Deserialize, Serialize};

use crate::base::differences::Differences;
use crate::base::error::Result;
use crate::base::goal::Goal;
use crate::base::hint::Setting;
use crate::plan::hunt::sequence::CountedSearches;
use crate::plan::missing::Missing;

/// The plan of a hunt, as the manifest stores it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredHunt {
    /// How many pairs to find.
    pub(crate) want: usize,
    /// The budget at which a pair must meet the goal.
    pub(crate) nodes: Budget,
    /// The greatest distance of a find from `target`, in centipawns.
    pub(crate) within: u32,
    pub(crate) seed: u64,
    pub(crate) reading: Reading,
    /// The value to hunt for, in centipawns for White.
    #[serde(default)]
    pub(crate) target: i32,
    /// The range of draw rates to hunt for. If it is set, `target` and `within` are ignored.
    #[serde(default)]
    pub(crate) draw_rate: Option<DrawRate>,
    /// The back ranks that each side may have.
    #[serde(default)]
    pub(crate) sides: Sides,
}

impl StoredHunt {
    pub(crate) fn goal(&self) -> Goal {
        match self.draw_rate {
            Some(rate) => Goal::Draws(rate),
            None => Goal::Value { target: self.target, within: self.within },
        }
    }

    /// Describes the goal and any limit on the back ranks, in words that follow "pairs".
    pub(crate) fn describe_goal(&self) -> String {
        if self.sides.is_unlimited() {
            self.goal().to_string()
        } else {
            format!("{} ({})", self.goal(), self.sides)
        }
    }

    /// Returns the finds among the searches that count towards the result, the nearest to the
    /// middle of the goal first.
    pub(crate) fn finds_among(&self, counted: &CountedSearches) -> Vec<Standing<Pair>> {
        let goal = self.goal();
        let mut finds = Vec::new();
        for (&pair, &metrics) in &counted.finished {
            if let Some(distance) = goal.distance_if_met(metrics) {
                finds.push((distance, pair, metrics.cp));
            }
        }
        finds.sort_unstable();
        finds.into_iter().map(|(_, pair, cp)| Standing::new(pair, 0, cp)).collect()
    }

    /// Merges `other` into this plan, and records conflicts. Only the number of finds may differ.
    pub(crate) fn merge(&mut self, other: &Self, differences: &mut Differences) {
        differences.check_setting(Setting::Nodes, "budget", self.nodes, other.nodes);
        if self.goal().is_even() && other.goal().is_even() {
            differences.check_setting(Setting::Within, "bound", self.within, other.within);
        } else {
            let describe = |plan: &Self| format!("pairs {}", plan.goal());
            differences.check("goal", describe(self), describe(other));
        }
        differences.check("choice of back ranks", &self.sides, &other.sides);
        differences.check("seed", self.seed, other.seed);
        differences.check("reading", self.reading, other.reading);

        self.want = self.want.max(other.want);
    }

    /// Returns how many finds are still to be made, which is none once the pairs have run out.
    pub(crate) fn missing(&self, journal: &Journal) -> Result<Missing> {
        let counted = self.counted_searches(journal)?;
        let finds = if self.has_run_out(&counted) { 0 } else { self.want - counted.find_count };
        Ok(Missing { finds, ..Missing::default() })
    }
}
