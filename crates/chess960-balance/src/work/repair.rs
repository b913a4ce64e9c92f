//! Mending a run folder that does not open.

use std::path::{Path, PathBuf};

use mbi_dataset::{DatasetError, Journal, Record, RecordPlace, read_record, set_aside};
use mbi_runner::Pool;
use serde::Serialize;

use crate::base::differences::Differences;
use crate::base::error::{Result, refusal};
use crate::engine::compute::Compute;
use crate::engine::job::Job;
use crate::engine::unstored::perform_all;
use crate::plan::manifest::{Manifest, read_manifest};

/// A journal file that [`repair`] has taken out of a run.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SetAside {
    /// Where it is now.
    pub file: PathBuf,
    /// What is wrong with it, in words.
    pub reason: String,
}

/// Moves each journal file that keeps a run from opening into its folder `set-aside`. Resuming the
/// run then does again what is missing.
///
/// Such a file is from another engine, or holds a record that disagrees with another. The run's
/// engine repeats the search or game to find the wrong one, and nothing else of a file that holds a
/// wrong record is trusted.
///
/// # Errors
///
/// Fails if the manifest is lost, if work goes on in the folder, or if the run's engine is needed
/// and is missing or confirms neither record.
pub fn repair(folder: impl AsRef<Path>, compute: &Compute) -> Result<Vec<SetAside>> {
    let folder = folder.as_ref();
    let mut judge = Judge { folder, manifest: read_manifest(folder)?, compute, pool: None };
    let mut moved = Vec::new();
    loop {
        let (file, reason) = match Journal::open(folder) {
            Ok(_) => return Ok(moved),
            Err(DatasetError::ForeignRecord(place, reason)) => (place.path, reason),
            Err(DatasetError::Conflict(_, places)) => judge.wrong_file(*places)?,
            Err(other) => return Err(other.into()),
        };
        moved.push(SetAside { file: set_aside(folder, &file)?, reason });
    }
}

/// Decides between two records of one key.
struct Judge<'a> {
    folder: &'a Path,
    manifest: Manifest,
    compute: &'a Compute,
    /// Started when it is first needed.
    pool: Option<Pool>,
}

impl Judge<'_> {
    fn wrong_file(&mut self, [first, second]: [RecordPlace; 2]) -> Result<(PathBuf, String)> {
        let records = [read_record(&first)?, read_record(&second)?];
        let key = records[0].key();
        let are_right = match Job::repeating(&records[0]) {
            Some(job) => {
                let fresh = self.perform(job)?;
                records.map(|stored| is_confirmed(&stored, &fresh))
            }
            None => [true; 2],
        };
        let wrong = format!("its record of {key} is not what the engine gives");
        match are_right {
            [false, true] => Ok((first.path, wrong)),
            [true, false] => Ok((second.path, wrong)),
            // Two choices were made where the run can have one, and the one read first stands.
            [true, true] => Ok((second.path, format!("another file has already settled {key}"))),
            [false, false] => Err(refusal!(
                Dataset,
                "cannot tell which record is right: this machine gives a third result for {key}, \
                 so repair it on another"
            )),
        }
    }

    fn perform(&mut self, job: Job) -> Result<Record> {
        let pool = match &mut self.pool {
            Some(pool) => pool,
            unstarted => unstarted.insert(self.compute.start_pool(Some((&self.manifest).into()))?),
        };
        let (own, mut differences) = (&self.manifest, Differences::default());
        differences.check_engine((own.engine(), &own.options), (pool.identity(), pool.options()));
        differences.refuse_any(self.folder)?;
        Ok(perform_all(pool, "checks", &[job], self.compute)?.remove(0))
    }
}

fn is_confirmed(stored: &Record, fresh: &Record) -> bool {
    match (stored, fresh) {
        (Record::StoppedSearch { search: stopped, .. }, Record::Search { search, .. }) => {
            search.iterations().starts_with(&stopped.iterations)
        }
        _ => stored.agrees_with(fresh),
    }
}
