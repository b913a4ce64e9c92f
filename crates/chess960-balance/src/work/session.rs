//! A run folder that is open for work, with an engine that has been found to belong in it.

use log::debug;
use mbi_dataset::WorkLock;
use mbi_runner::Pool;

use crate::base::error::{Error, Result, refusal};
use crate::base::hint::Setting;
use crate::engine::compute::Compute;
use crate::engine::driver::{Ended, Limits, drive};
use crate::engine::pace;
use crate::engine::task::Feed;
use crate::plan::kind::StoredPlan;
use crate::run::damage_note;
use crate::work::folder::OpenFolder;

pub(crate) struct Session<'a> {
    pub(crate) folder: OpenFolder<'a>,
    pub(crate) compute: &'a Compute,
    pub(crate) limits: Limits,
    /// There is no pool when Slurm does the work: the local engine was started only to identify it.
    pool: Option<Pool>,
}

impl<'a> Session<'a> {
    pub(crate) fn new(
        folder: OpenFolder<'a>,
        compute: &'a Compute,
        pool: Pool,
        limits: Limits,
    ) -> Self {
        if let Some(note) = damage_note(folder.journal.damaged()) {
            compute.note(note);
        }
        Self { folder, compute, limits, pool: Some(pool).filter(|_| compute.slurm.is_none()) }
    }

    /// The plan that the session's request has stored.
    pub(crate) fn plan<W: StoredPlan + Clone>(&self) -> W {
        let plan = W::within(&self.folder.manifest.run.plan);
        plan.expect("a folder of another kind is refused").clone()
    }

    /// Does what is left of the task of this name, or of this call's shard of it.
    pub(crate) fn work(&mut self, name: &str) -> Result<Ended> {
        self.folder.refreshed()?;
        let task = self.folder.manifest.run.task(name, &self.folder.journal)?;
        if let Some(slurm) = &self.compute.slurm {
            return slurm.follow(name, &*task, &mut self.folder, self.compute);
        }
        let shard = self.compute.shard.unwrap_or_default();
        debug!("working on {name}, shard {shard}, in {}", self.folder.path.display());
        // A task can outlive its submitter, so each shard has a lock of its own.
        let _lock = WorkLock::take(self.folder.path, &format!("{name}.work"), shard)?;
        let mut feed = task.feed(shard, self.folder.refreshed()?);
        drop(task);
        self.work_through(&mut *feed)
    }

    /// Roughly how many nodes all the engines of this machine search in a second.
    pub(crate) fn nodes_per_second(&self) -> Result<f64> {
        self.pool.as_ref().map(pace::nodes_per_second).ok_or_else(cannot_be_split)
    }

    /// Does and stores a feed's jobs on this machine.
    pub(crate) fn work_through(&mut self, feed: &mut dyn Feed) -> Result<Ended> {
        let pool = self.pool.as_mut().ok_or_else(cannot_be_split)?;
        let ended = drive(pool, feed, &mut self.folder, &mut self.limits, self.compute);
        // The journal is synced however the work ended, but the work's own error comes first.
        let synced = self.folder.sync();
        ended.and_then(|ended| synced.map(|()| ended))
    }
}

pub(crate) fn cannot_be_split() -> Error {
    refusal!(
        InvalidSetting,
        [Setting::Slurm.omitted()],
        "this work cannot be split, so Slurm cannot do it"
    )
}
