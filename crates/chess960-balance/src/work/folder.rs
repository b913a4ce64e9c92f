//! A run folder that is open for writing.
//!
//! Work can go on for days, during which a user may delete the folder or start another run in it.
//! So the folder's manifest is checked again and again, and work ends as soon as the manifest is
//! gone or belongs to another run.

use std::{
    fs,
    path::Path,
    time::{Duration, Instant, SystemTime},
};

use mbi_dataset::{DatasetError, Journal, Record};

use crate::base::differences::Differences;
use crate::base::error::Result;
use crate::base::provenance::Origin;
use crate::engine::driver::Store;
use crate::plan::manifest::Manifest;
use crate::run::Run;

/// The least time between two health checks while jobs are running.
const HEALTH_CHECK_INTERVAL: Duration = Duration::from_secs(1);

/// A run folder with its manifest, and its journal open for appending.
pub(crate) struct OpenFolder<'a> {
    pub(crate) path: &'a Path,
    pub(crate) manifest: Manifest,
    pub(crate) journal: Journal,
    last_health_check: Instant,
    /// The manifest's stamp at its last check. A manifest can take megabytes, so it is read again
    /// only when its stamp has changed.
    manifest_stamp: Option<FileStamp>,
}

/// The metadata that shows whether a file has changed.
#[derive(PartialEq, Eq)]
struct FileStamp {
    modified: SystemTime,
    size: u64,
}

impl FileStamp {
    fn read(path: &Path) -> Option<Self> {
        let metadata = fs::metadata(path).ok()?;
        Some(Self { modified: metadata.modified().ok()?, size: metadata.len() })
    }
}

impl<'a> OpenFolder<'a> {
    /// Opens the journal of the folder at `path`, whose stored manifest is `manifest`.
    pub(crate) fn new(path: &'a Path, manifest: Manifest) -> Result<Self> {
        // The journal's folder is created at once, so that a user can copy lost results into it.
        fs::create_dir_all(path.join("journal"))?;
        let journal = Journal::open(path)?;
        Ok(Self {
            path,
            manifest,
            journal,
            last_health_check: Instant::now(),
            manifest_stamp: None,
        })
    }

    /// Reads the records that other writers have added, and returns the journal.
    pub(crate) fn refresh(&mut self) -> Result<&Journal> {
        self.check_same_run()?;
        self.journal.refresh()?;
        Ok(&self.journal)
    }

    /// Appends a record, and waits until it is on the disk.
    pub(crate) fn append_and_sync(&mut self, record: &Record) -> Result<()> {
        self.check_same_run()?;
        self.journal.append(record)?;
        self.sync()
    }

    /// Waits until every appended record is on the disk.
    pub(crate) fn sync(&mut self) -> Result<()> {
        self.check_same_run()?;
        Ok(self.journal.sync()?)
    }

    /// Ends the writing, and returns the run with the records of all its writers.
    pub(crate) fn into_run(mut self) -> Result<Run> {
        self.refresh()?;
        Ok(Run::new(Origin::Folder(self.path.into()), self.manifest, self.journal))
    }

    /// Checks that the folder still holds this run. Other writers may have extended the run's plan.
    fn check_same_run(&mut self) -> Result<()> {
        let stamp = FileStamp::read(&self.path.join("manifest.json"));
        if stamp.is_some() && stamp == self.manifest_stamp {
            return Ok(());
        }

        let removed = || DatasetError::Removed(self.path.into());
        let mut on_disk = Manifest::read(self.path)?.ok_or_else(removed)?;
        let mut differences = Differences::default();
        differences.check_engine(
            (on_disk.engine(), &on_disk.options),
            (self.manifest.engine(), &self.manifest.options),
        );
        // The merged plan is discarded. Merging only finds out whether the two plans conflict.
        on_disk.run.plan.merge(&self.manifest.run.plan, &mut differences);
        differences.into_result(self.path).map_err(|_| removed())?;

        self.manifest_stamp = stamp;
        Ok(())
    }
}

impl Store for OpenFolder<'_> {
    fn journal(&mut self) -> &mut Journal {
        &mut self.journal
    }

    fn save(&mut self, record: &Record) -> Result<()> {
        Ok(self.journal.append(record)?)
    }

    fn check_health(&mut self) -> Result<()> {
        if self.last_health_check.elapsed() >= HEALTH_CHECK_INTERVAL {
            self.last_health_check = Instant::now();
            self.check_same_run()?;
            self.journal.ensure_attached()?;
        }
        Ok(())
    }
}
