//! The stored plan of a staged search of pairs, and the work that follows from it.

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

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredPairs {
    pub(crate) stages: Ladder,
    pub(crate) reading: Reading,
    pub(crate) seed: u64,
    pub(crate) keep: usize,
    /// Without a bound, they never end.
    pub(crate) doublings: Option<u32>,
    pub(crate) pairs: Selection,
}

impl StoredPairs {
    /// The schedule of these pairs, with all of the ladder that the journal holds.
    pub(crate) fn schedule(
        &self,
        pairs: impl IntoIterator<Item = Pair>,
        journal: &Journal,
    ) -> Schedule<Pair> {
        Schedule::resume(self.stages.clone(), pairs, |pair, budget| {
            journal.value(pair, budget, self.reading)
        })
    }

    pub(crate) fn join(&mut self, other: &Self, differences: &mut Differences) {
        differences.check_setting(Setting::Stages, "ladder", &self.stages, &other.stages);
        differences.check("reading", self.reading, other.reading);
        differences.check("seed", self.seed, other.seed);
        self.keep = self.keep.max(other.keep);
        self.doublings = self.doublings.zip(other.doublings).map(|(a, b)| a.max(b));
        if other.pairs.covers(&self.pairs) {
            self.pairs.clone_from(&other.pairs);
        } else if !self.pairs.covers(&other.pairs) {
            self.pairs.note_cannot_become(&other.pairs, differences);
        }
    }

    pub(crate) fn task(&self, name: &str, journal: &Journal) -> Result<Option<Box<dyn Task>>> {
        if name == ladder::TASK {
            return Ok(Some(Box::new(ladder::LadderTask::new(self))));
        }
        let number = begun_doublings(journal).find(|number| doubling::task_name(*number) == name);
        number.map(|number| Ok(Box::new(doubling::jobs(number, journal)?) as _)).transpose()
    }

    pub(crate) fn missing(&self, journal: &Journal) -> Result<Missing> {
        let mut searches = ladder::LadderTask::new(self).left(journal);
        for number in begun_doublings(journal) {
            searches += doubling::jobs(number, journal)?.left(journal);
        }
        Ok(Missing { searches, ..Missing::default() })
    }
}
