//! Work whose results are only handed back.

use std::collections::BTreeMap;

use mbi_dataset::{Journal, Key, Record};
use mbi_records::Shard;
use mbi_runner::Pool;

use crate::base::error::{Error, Result, refusal};
use crate::engine::compute::Compute;
use crate::engine::driver::{Ended, Limits, Store, drive};
use crate::engine::job::Job;
use crate::engine::task::{Feed, JobList, Task};

#[derive(Default)]
struct Memory {
    records: BTreeMap<Key, Record>,
    /// It stays empty, so that every job is done from scratch.
    journal: Journal,
}

impl Store for Memory {
    fn journal(&mut self) -> &mut Journal {
        &mut self.journal
    }

    fn keep(&mut self, record: &Record) -> Result<()> {
        // A search that was stopped answers its job too.
        let key = match record.key() {
            Key::StoppedSearch(pair, budget) => Key::Search(pair, budget),
            key => key,
        };
        self.records.insert(key, record.clone());
        Ok(())
    }
}

/// Does jobs from scratch. The records come in the order of the jobs.
pub(crate) fn perform_all(
    pool: &mut Pool,
    label: &str,
    jobs: &[Job],
    compute: &Compute,
) -> Result<Vec<Record>> {
    let mut memory = Memory::default();
    let mut feed = JobList::new(label, jobs.to_vec()).feed(Shard::WHOLE, &memory.journal);
    drive(pool, &mut *feed, &mut memory, &mut Limits::of(compute), compute)?;
    let in_order = jobs.iter().map(|job| memory.records.get(&job.key()).cloned());
    in_order.collect::<Option<_>>().ok_or_else(limit_came_first)
}

/// Does the jobs of a feed that takes note of their results itself.
pub(crate) fn work_through(
    pool: &mut Pool,
    feed: &mut dyn Feed,
    compute: &Compute,
) -> Result<Ended> {
    drive(pool, feed, &mut Memory::default(), &mut Limits::of(compute), compute)
}

pub(crate) fn limit_came_first() -> Error {
    refusal!(LimitReached, "the limit of time or nodes came first")
}
