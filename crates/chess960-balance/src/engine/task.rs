//! Where jobs come from.

use std::vec;

use mbi_dataset::{Journal, Record};
use mbi_records::Shard;

use crate::base::error::Result;
use crate::base::progress::Progress;
use crate::engine::job::Job;

/// A piece of a run's planned work that can be split in shards.
pub(crate) trait Task {
    /// The jobs of one shard that the journal lacks.
    fn feed(&self, shard: Shard, journal: &Journal) -> Box<dyn Feed>;

    /// How many jobs are due now. Their results may call for more.
    fn left(&self, journal: &Journal) -> usize {
        let Progress { done, total, .. } = self.feed(Shard::WHOLE, journal).progress();
        (total - done) as usize
    }
}

/// Hands out jobs, and is told of each result.
pub(crate) trait Feed {
    /// The next job, or none until a result comes.
    fn next_job(&mut self, journal: &mut Journal) -> Result<Option<Job>>;

    /// Takes note of a job's record, which has been stored.
    fn on_result(&mut self, record: &Record);

    fn progress(&self) -> Progress;

    /// The nodes of the searches that are known to be due. Hunts and games have their own forecasts.
    fn nodes_due(&self) -> f64 {
        0.0
    }
}

/// Jobs that don't depend on each other, in the order that shards are cut from.
pub(crate) struct JobList {
    /// What progress counts, such as `games`.
    label: String,
    jobs: Vec<Job>,
}

impl JobList {
    pub(crate) fn new(label: impl Into<String>, jobs: impl IntoIterator<Item = Job>) -> Self {
        Self { label: label.into(), jobs: jobs.into_iter().collect() }
    }

    pub(crate) fn len(&self) -> usize {
        self.jobs.len()
    }
}

impl Task for JobList {
    fn feed(&self, shard: Shard, journal: &Journal) -> Box<dyn Feed> {
        let own = || shard.select(&self.jobs);
        let left: Vec<Job> = own().filter(|job| !journal.contains(job.key())).cloned().collect();
        let total = own().count();
        let progress = Progress::new(&self.label, total - left.len(), total);
        Box::new(ListFeed { left: left.into_iter(), progress })
    }
}

struct ListFeed {
    left: vec::IntoIter<Job>,
    progress: Progress,
}

impl Feed for ListFeed {
    fn next_job(&mut self, _: &mut Journal) -> Result<Option<Job>> {
        Ok(self.left.next())
    }

    fn on_result(&mut self, _: &Record) {
        self.progress.done += 1;
    }

    fn progress(&self) -> Progress {
        self.progress.clone()
    }

    fn nodes_due(&self) -> f64 {
        let searches = self.left.as_slice().iter().filter(|job| !matches!(job, Job::Game(..)));
        searches.map(|job| job.budget().get() as f64).sum()
    }
}
