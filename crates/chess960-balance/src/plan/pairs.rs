//! The stored plan of a staged search of pairs, and the tasks that follow from it.
//!
//! The [`selection`] of pairs first climbs the [`ladder`], a list of stages with rising budgets. A
//! pair goes on to the next stage only while its value stays close to zero. Then each [`doubling`]
//! searches the most even pairs again at twice their budget.

pub(crate) mod doubling;
pub(crate) mod ladder;
pub(crate) mod selection;

use mbi_dataset::Journal;
use mbi_positions::Pair;
use mbi_records::Reading;
use mbi_schedule::{Ladder, Schedule};
use serde::{Deserialize, Serialize};

use crate::base::differences::Differences;
use crate::base::error::Result;
use crate::base::hint::Setting;
use crate::engine::task::Task;
use crate::plan::missing::Missing;
use crate::plan::pairs::doubling::begun_doublings;
use crate::plan::pairs::selection::Selection;

/// The plan of a staged search, as the manifest stores it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredPairs {
    pub(crate) stages: Ladder,
    pub(crate) reading: Reading,
    /// The seed of the order in which the pairs get their first stage.
    pub(crate) seed: u64,
    /// How many pairs each further doubling takes.
    pub(crate) keep: usize,
    /// The total number of doublings, or `None` if they never end.
    pub(crate) doublings: Option<u32>,
    pub(crate) pairs: Selection,
}

impl StoredPairs {
    /// Returns the schedule of `pairs`, advanced through every stage that the journal holds.
    pub(crate) fn schedule(
        &self,
        pairs: impl IntoIterator<Item = Pair>,
        journal: &Journal,
    ) -> Schedule<Pair> {
        Schedule::resume(self.stages.clone(), pairs, |pair, budget| {
            journal.value(pair, budget, self.reading)
        })
    }

    /// Merges `other` into this plan, and records conflicts.
    pub(crate) fn merge(&mut self, other: &Self, differences: &mut Differences) {
        differences.check_setting(Setting::Stages, "ladder", &self.stages, &other.stages);
        differences.check("reading", self.reading, other.reading);
        differences.check("seed", self.seed, other.seed);

        self.keep = self.keep.max(other.keep);
        self.doublings = match (self.doublings, other.doublings) {
            (Some(total), Some(other_total)) => Some(total.max(other_total)),
            _ => None,
        };
        if other.pairs.covers(&self.pairs) {
            self.pairs.clone_from(&other.pairs);
        } else if !self.pairs.covers(&other.pairs) {
            self.pairs.record_conflict(&other.pairs, differences);
        }
    }

    /// Returns the task with this name: the ladder, or a doubling whose members are chosen.
    pub(crate) fn task(&self, name: &str, journal: &Journal) -> Result<Option<Box<dyn Task>>> {
        if name == ladder::TASK {
            return Ok(Some(Box::new(ladder::LadderTask::new(self))));
        }
        for number in begun_doublings(journal) {
            if doubling::task_name(number) == name {
                return Ok(Some(Box::new(doubling::jobs(number, journal)?)));
            }
        }
        Ok(None)
    }

    /// Returns how many searches are due now, on the ladder and in the doublings that have begun.
    pub(crate) fn missing(&self, journal: &Journal) -> Result<Missing> {
        let mut searches = ladder::LadderTask::new(self).left(journal);
        for number in begun_doublings(journal) {
            searches += doubling::jobs(number, journal)?.left(journal);
        }
        Ok(Missing { searches, ..Missing::default() })
    }
}
