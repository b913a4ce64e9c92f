//! Taking pairs up the ladder: the schedule, joined to the journal.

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

pub(crate) const TASK: &str = "ladder";

pub(crate) struct LadderTask {
    stages: Ladder,
    reading: Reading,
    /// In the order that shards are cut from.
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
        let stored = |pair, budget| journal.value(pair, budget, self.reading);
        let pairs = shard.select(&self.pairs).copied();
        let schedule = Schedule::resume(self.stages.clone(), pairs, stored);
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
    /// A pair has at most one search in flight.
    in_flight: BTreeMap<Pair, mbi_schedule::Job<Pair>>,
    reading: Reading,
}

impl Feed for LadderFeed {
    fn next_job(&mut self, journal: &mut Journal) -> Result<Option<Job>> {
        while let Some(job) = self.schedule.next_job() {
            // The stages above a damaged record are still there once it has been searched again.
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
        let stages = self.schedule.progress().into_iter().zip(self.stages.budgets());
        stages.map(|(stage, nodes)| stage.left as f64 * nodes.get() as f64).sum()
    }
}
