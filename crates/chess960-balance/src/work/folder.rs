//! A run folder that is being written to, and the watch that it stays the same run's.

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

const WATCH_INTERVAL: Duration = Duration::from_secs(1);

pub(crate) struct OpenFolder<'a> {
    pub(crate) path: &'a Path,
    pub(crate) manifest: Manifest,
    pub(crate) journal: Journal,
    last_watch: Instant,
    /// The time and size of the manifest when it was last read. It can take megabytes.
    manifest_stamp: Option<(SystemTime, u64)>,
}

impl<'a> OpenFolder<'a> {
    pub(crate) fn new(path: &'a Path, manifest: Manifest) -> Result<Self> {
        // The folder is made at once, so that lost results can be recovered by copying them into it.
        fs::create_dir_all(path.join("journal"))?;
        let journal = Journal::open(path)?;
        Ok(Self { path, manifest, journal, last_watch: Instant::now(), manifest_stamp: None })
    }

    /// The journal, with all that other writers have added.
    pub(crate) fn refreshed(&mut self) -> Result<&Journal> {
        self.confirm_run()?;
        self.journal.refresh()?;
        Ok(&self.journal)
    }

    /// Stores a record, and waits until it is on the disk.
    pub(crate) fn store_now(&mut self, record: &Record) -> Result<()> {
        self.confirm_run()?;
        self.journal.append(record)?;
        self.sync()
    }

    pub(crate) fn sync(&mut self) -> Result<()> {
        self.confirm_run()?;
        Ok(self.journal.sync()?)
    }

    pub(crate) fn into_run(mut self) -> Result<Run> {
        self.refreshed()?;
        Ok(Run::new(Origin::Folder(self.path.into()), self.manifest, self.journal))
    }

    /// Checks that the folder's manifest is still that of this run. Other writers may grow its plan.
    fn confirm_run(&mut self) -> Result<()> {
        let metadata = fs::metadata(self.path.join("manifest.json"));
        let stamp = metadata.and_then(|file| Ok((file.modified()?, file.len()))).ok();
        if stamp.is_some() && stamp == self.manifest_stamp {
            return Ok(());
        }
        let removed = || DatasetError::Removed(self.path.into());
        let mut now = Manifest::read(self.path)?.ok_or_else(removed)?;
        let (own, mut differences) = (&self.manifest, Differences::default());
        differences.check_engine((now.engine(), &now.options), (own.engine(), &own.options));
        now.run.plan.join(&own.run.plan, &mut differences);
        differences.refuse_any(self.path).map_err(|_| removed())?;
        self.manifest_stamp = stamp;
        Ok(())
    }
}

impl Store for OpenFolder<'_> {
    fn journal(&mut self) -> &mut Journal {
        &mut self.journal
    }

    fn keep(&mut self, record: &Record) -> Result<()> {
        Ok(self.journal.append(record)?)
    }

    fn watch(&mut self) -> Result<()> {
        if self.last_watch.elapsed() >= WATCH_INTERVAL {
            self.last_watch = Instant::now();
            self.confirm_run()?;
            self.journal.keep_in_place()?;
        }
        Ok(())
    }
}
