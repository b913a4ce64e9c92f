//! The sources of jobs: the traits [`Task`] and [`Feed`], and [`JobList`], the simplest task.

use std::vec;

use mbi_dataset::{Journal, Record};
use mbi_records::Shard;

use crate::base::error::Result;
use crate::base::progress::Progress;
use crate::engine::job::Job;

/// A piece of a run's planned work that can be split into shards.
pub(crate) trait Task {
    /// Returns a feed of the jobs in `shard` whose records the journal lacks.
    fn feed(&self, shard: Shard, journal: &Journal) -> Box<dyn Feed>;

    /// Returns how many jobs are due now. Their results may call for more.
    fn left(&self, journal: &Journal) -> usize {
        let Progress { done, total, .. } = self.feed(Shard::WHOLE, journal).progress();
        (total - done) as usize
    }
}

/// A source of jobs that is told of each result, and so can base later jobs on earlier results.
pub(crate) trait Feed {
    /// Returns the next job, or `None` if there is none at present. A result may bring further
    /// jobs.
    fn next_job(&mut self, journal: &mut Journal) -> Result<Option<Job>>;

    /// Receives the record of a finished job, after the record has been stored.
    fn on_result(&mut self, record: &Record);

    /// Returns how far the work has come, including the work of earlier calls.
    fn progress(&self) -> Progress;

    /// Returns the total budget of the searches that are known to be due, for a forecast of the
    /// time. Games count as zero, and so does a hunt (the search for a given number of pairs),
    /// because both have forecasts of their own.
    fn nodes_due(&self) -> f64 {
        0.0
    }
}

/// A fixed list of independent jobs. Their order decides which shard each job belongs to.
pub(crate) struct JobList {
    /// The label of the progress, such as `games`.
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
        let total = shard.select(&self.jobs).count();
        let pending: Vec<Job> =
            shard.select(&self.jobs).filter(|job| !journal.contains(job.key())).cloned().collect();
        let progress = Progress::new(&self.label, total - pending.len(), total);
        Box::new(ListFeed { pending: pending.into_iter(), progress })
    }
}

/// The feed of a [`JobList`].
struct ListFeed {
    pending: vec::IntoIter<Job>,
    progress: Progress,
}

impl Feed for ListFeed {
    fn next_job(&mut self, _: &mut Journal) -> Result<Option<Job>> {
        Ok(self.pending.next())
    }

    fn on_result(&mut self, _: &Record) {
        self.progress.done += 1;
    }

    fn progress(&self) -> Progress {
        self.progress.clone()
    }

    fn nodes_due(&self) -> f64 {
        let searches = self.pending.as_slice().iter().filter(|job| !matches!(job, Job::Game(..)));
        searches.map(|job| job.budget().get() as f64).sum()
    }
}
