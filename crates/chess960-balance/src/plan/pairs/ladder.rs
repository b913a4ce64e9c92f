//! The task that takes pairs through a *ladder*: a list of stages with rising budgets, which a pair
//! climbs while its value stays close to zero.
//!
//! `mbi-schedule` decides which search comes next. This module answers each search from the journal
//! if it can, and otherwise turns it into a job.

use std::collections::BTreeMap;

use mbi_dataset::{Journal, Record};
use mbi_positions::Pair;
use mbi_records::{Reading, Shard};
use mbi_schedule::{Ladder, Schedule};

use crate::base::error::Result;
use crate::base::progress::Progress;
use crate::engine::job::Job;
use crate::engine::task::{Feed, Task};
use crate::plan::pairs::StoredPairs;

/// The name of the ladder's task.
pub(crate) const TASK: &str = "ladder";

/// All the stages of a staged search, without its doublings.
pub(crate) struct LadderTask {
    stages: Ladder,
    reading: Reading,
    /// The pairs in screening order, which also decides the shard of each.
    pairs: Vec<Pair>,
}

impl LadderTask {
    pub(crate) fn new(plan: &StoredPairs) -> Self {
        let pairs = plan.pairs.in_screening_order(plan.seed);
        Self { stages: plan.stages.clone(), reading: plan.reading, pairs }
    }
}

impl Task for LadderTask {
    fn feed(&self, shard: Shard, journal: &Journal) -> Box<dyn Feed> {
        let stored_value = |pair, budget| journal.value(pair, budget, self.reading);
        let pairs = shard.select(&self.pairs).copied();
        let schedule = Schedule::resume(self.stages.clone(), pairs, stored_value);
        Box::new(LadderFeed {
            stages: self.stages.clone(),
            schedule,
            in_flight: BTreeMap::new(),
            reading: self.reading,
        })
    }
}

struct LadderFeed {
    stages: Ladder,
    schedule: Schedule<Pair>,
    /// The schedule's jobs that an engine is working on. A pair has at most one.
    in_flight: BTreeMap<Pair, mbi_schedule::Job<Pair>>,
    reading: Reading,
}

impl Feed for LadderFeed {
    fn next_job(&mut self, journal: &mut Journal) -> Result<Option<Job>> {
        while let Some(job) = self.schedule.next_job() {
            // Use a stored result if there is one. That happens after a damaged record has been
            // searched again, since the pair's later stages are still stored.
            if let Some(value) = journal.value(job.item, job.nodes, self.reading) {
                self.schedule.record(job, value);
            } else {
                self.in_flight.insert(job.item, job);
                return Ok(Some(Job::Search(job.item, job.nodes)));
            }
        }
        Ok(None)
    }

    fn on_result(&mut self, record: &Record) {
        if let Record::Search { pair, search, .. } = record
            && let Some(job) = self.in_flight.remove(pair)
        {
            self.schedule.record(job, search.value(self.reading));
        }
    }

    fn progress(&self) -> Progress {
        let stages = self.schedule.progress();
        let done = stages.iter().map(|stage| stage.done).sum();
        let total = stages.iter().map(|stage| stage.done + stage.left).sum();
        Progress { may_deepen: stages.len() > 1, stages, ..Progress::new("searches", done, total) }
    }

    fn nodes_due(&self) -> f64 {
        self.schedule
            .progress()
            .into_iter()
            .zip(self.stages.budgets())
            .map(|(stage, nodes)| stage.left as f64 * nodes.get() as f64)
            .sum()
    }
}
