//! Running jobs without a run folder. Their records are returned to the caller, and not stored.

use std::collections::BTreeMap;

use mbi_dataset::{Journal, Key, Record};
use mbi_records::Shard;
use mbi_runner::Pool;

use crate::base::error::{Error, Result, refusal};
use crate::engine::compute::Compute;
use crate::engine::driver::{Completion, Limits, Store, drive};
use crate::engine::job::Job;
use crate::engine::task::{Feed, JobList, Task};

/// A store that keeps its records in memory.
#[derive(Default)]
struct MemoryStore {
    /// The records, each under the key of its job.
    records: BTreeMap<Key, Record>,
    /// This journal stays empty, so that every job is done from scratch.
    journal: Journal,
}

impl Store for MemoryStore {
    fn journal(&mut self) -> &mut Journal {
        &mut self.journal
    }

    fn save(&mut self, record: &Record) -> Result<()> {
        // File a search that was stopped early under the key of the full search, since that is the
        // key of its job.
        let key = match record.key() {
            Key::StoppedSearch(pair, budget) => Key::Search(pair, budget),
            key => key,
        };
        self.records.insert(key, record.clone());
        Ok(())
    }
}

/// Runs `jobs` from scratch, and returns their records in the same order. `label` names the jobs in
/// the progress. It is an error if a limit leaves any job undone.
pub(crate) fn perform_all(
    pool: &mut Pool,
    label: &str,
    jobs: &[Job],
    compute: &Compute,
) -> Result<Vec<Record>> {
    let mut store = MemoryStore::default();
    let mut feed = JobList::new(label, jobs.to_vec()).feed(Shard::WHOLE, &store.journal);
    drive(pool, &mut *feed, &mut store, &mut Limits::starting_now(compute), compute)?;

    jobs.iter()
        .map(|job| store.records.get(&job.key()).cloned().ok_or_else(limit_reached_error))
        .collect()
}

/// Runs the jobs of a feed that collects its own results.
pub(crate) fn run_feed(
    pool: &mut Pool,
    feed: &mut dyn Feed,
    compute: &Compute,
) -> Result<Completion> {
    drive(pool, feed, &mut MemoryStore::default(), &mut Limits::starting_now(compute), compute)
}

/// Returns the error for work that reached a limit before it had a result.
pub(crate) fn limit_reached_error() -> Error {
    refusal!(
        LimitReached,
        "the limit of time or nodes was reached before there was a result: raise the limit"
    )
}
