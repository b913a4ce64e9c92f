//! Repairing a run folder that does not open because its journal has foreign or conflicting
//! records.

use std::path::{Path, PathBuf};

use mbi_dataset::{DatasetError, Journal, Record, RecordPlace, read_record, set_aside};
use mbi_runner::Pool;
use serde::Serialize;

use crate::base::differences::Differences;
use crate::base::error::{Result, refuse};
use crate::engine::compute::Compute;
use crate::engine::job::Job;
use crate::engine::unstored::perform_all;
use crate::plan::manifest::{Manifest, read_manifest};

/// A journal file that [`repair`] has taken out of a run.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SetAside {
    /// The file's new path.
    pub file: PathBuf,
    /// What is wrong with the file, in words.
    pub reason: String,
}

/// Moves each journal file that keeps the run in `folder` from opening into the subfolder
/// `set-aside`. Resuming the run then repeats the work that is missing.
///
/// Such a file is from another engine, or holds a record that disagrees with another record. To
/// find out which of the two is wrong, the run's engine repeats the search or game. The whole file
/// with the wrong record is then set aside, since its other records cannot be trusted either.
///
/// # Errors
///
/// Fails if the manifest is missing, if work is going on in the folder, or if the run's engine is
/// needed and is missing or confirms neither record.
pub fn repair(folder: impl AsRef<Path>, compute: &Compute) -> Result<Vec<SetAside>> {
    let folder = folder.as_ref();
    let manifest = read_manifest(folder)?;
    let mut resolver = ConflictResolver { folder, manifest, compute, pool: None };

    // Opening the journal reports one fault at a time.
    let mut moved = Vec::new();
    loop {
        let (file, reason) = match Journal::open(folder) {
            Ok(_) => return Ok(moved),
            Err(DatasetError::ForeignRecord(location, reason)) => (location.path, reason),
            Err(DatasetError::Conflict(_, locations)) => resolver.file_to_set_aside(*locations)?,
            Err(error) => return Err(error.into()),
        };
        moved.push(SetAside { file: set_aside(folder, &file)?, reason });
    }
}

/// Decides between two different records with the same key, by computing the record again.
struct ConflictResolver<'a> {
    folder: &'a Path,
    manifest: Manifest,
    compute: &'a Compute,
    /// The engines, which are started only when they are first needed.
    pool: Option<Pool>,
}

impl ConflictResolver<'_> {
    /// Returns the file of the record that must go, and the reason.
    fn file_to_set_aside(
        &mut self,
        [first, second]: [RecordPlace; 2],
    ) -> Result<(PathBuf, String)> {
        let first_record = read_record(&first)?;
        let second_record = read_record(&second)?;
        let key = first_record.key();

        let (first_is_valid, second_is_valid) = match Job::repeating(&first_record) {
            Some(job) => {
                let fresh = self.recompute(job)?;
                (is_confirmed(&first_record, &fresh), is_confirmed(&second_record, &fresh))
            }
            // Both records count as valid. They hold a run's own choices, such as which pairs to
            // search next, and no engine can check those.
            None => (true, true),
        };

        let wrong_record = format!("its record of {key} is not what the engine gives");
        match (first_is_valid, second_is_valid) {
            (false, true) => Ok((first.path, wrong_record)),
            (true, false) => Ok((second.path, wrong_record)),
            // The run can keep only one of two valid choices, so the one that was read first stays.
            (true, true) => Ok((second.path, format!("another file has already settled {key}"))),
            (false, false) => refuse!(
                Dataset,
                "cannot tell which record is right: this machine gives a third result for {key}, \
                 so repair it on another"
            ),
        }
    }

    /// Runs `job` on an engine that must match the run's.
    fn recompute(&mut self, job: Job) -> Result<Record> {
        let manifest = &self.manifest;
        let pool = match &mut self.pool {
            Some(pool) => pool,
            None => self.pool.insert(self.compute.start_pool(Some(manifest.into()))?),
        };

        let mut differences = Differences::default();
        differences.check_engine(
            (manifest.engine(), &manifest.options),
            (pool.identity(), pool.options()),
        );
        differences.into_result(self.folder)?;
        Ok(perform_all(pool, "checks", &[job], self.compute)?.remove(0))
    }
}

/// Returns whether `fresh` confirms `stored`. A search that was stopped early is confirmed by a
/// full search that begins with the same iterations.
fn is_confirmed(stored: &Record, fresh: &Record) -> bool {
    match (stored, fresh) {
        (Record::StoppedSearch { search: stopped, .. }, Record::Search { search, .. }) => {
            search.iterations().starts_with(&stopped.iterations)
        }
        _ => stored.agrees_with(fresh),
    }
}
