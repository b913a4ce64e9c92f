//! The work of one call on a run folder, once its request has passed every check.

use log::debug;
use mbi_dataset::WorkLock;
use mbi_runner::Pool;

use crate::base::error::{Error, Result, refusal};
use crate::base::hint::Setting;
use crate::engine::compute::Compute;
use crate::engine::driver::{Completion, Limits, drive};
use crate::engine::pace;
use crate::engine::task::Feed;
use crate::plan::kind::StoredPlan;
use crate::run::damage_note;
use crate::run::outcome::Outcome;
use crate::work::folder::OpenFolder;

/// An open run folder, with engines that are known to match its run.
pub(crate) struct Session<'a> {
    pub(crate) folder: OpenFolder<'a>,
    pub(crate) compute: &'a Compute,
    limits: Limits,
    /// There is no pool when Slurm does the work: the local engine was started only to identify it.
    pool: Option<Pool>,
}

impl<'a> Session<'a> {
    /// Begins a session, and tells the user of any damaged records in the folder.
    pub(crate) fn new(
        folder: OpenFolder<'a>,
        compute: &'a Compute,
        pool: Pool,
        limits: Limits,
    ) -> Self {
        if let Some(note) = damage_note(folder.journal.damaged()) {
            compute.note(note);
        }
        let pool = if compute.slurm.is_some() { None } else { Some(pool) };
        Self { folder, compute, limits, pool }
    }

    /// Returns the plan that the session's request has stored.
    pub(crate) fn plan<P: StoredPlan + Clone>(&self) -> P {
        let plan = P::from_plan(&self.folder.manifest.run.plan);
        plan.expect("a folder of another kind is refused").clone()
    }

    /// Does what is left of the task `name`, or of this call's shard of it, here or on Slurm.
    pub(crate) fn run_task(&mut self, name: &str) -> Result<Completion> {
        self.folder.refresh()?;
        let task = self.folder.manifest.run.task(name, &self.folder.journal)?;
        if let Some(slurm) = &self.compute.slurm {
            return slurm.run_task(name, &*task, &mut self.folder, self.compute);
        }

        let shard = self.compute.shard.unwrap_or_default();
        debug!("working on {name}, shard {shard}, in {}", self.folder.path.display());
        let _lock = WorkLock::acquire(self.folder.path, &shard_lock_name(name), shard)?;
        let mut feed = task.feed(shard, self.folder.refresh()?);
        // Free the task's memory, since it can list all 921,600 pairs. The feed has its own copy of
        // what it needs.
        drop(task);
        self.run_feed(&mut *feed)
    }

    /// Runs the jobs of `feed` on this machine, and stores their records.
    pub(crate) fn run_feed(&mut self, feed: &mut dyn Feed) -> Result<Completion> {
        let pool = self.pool.as_mut().ok_or_else(slurm_unsupported_error)?;
        let work_result = drive(pool, feed, &mut self.folder, &mut self.limits, self.compute);

        // The journal is synced however the work ended, but the work's own error takes precedence.
        let sync_result = self.folder.sync();
        let completion = work_result?;
        sync_result?;
        Ok(completion)
    }

    /// Returns roughly how many nodes a second all the engines of this machine search.
    pub(crate) fn nodes_per_second(&self) -> Result<f64> {
        self.pool.as_ref().map(pace::nodes_per_second).ok_or_else(slurm_unsupported_error)
    }

    /// Ends the session, and returns its run. It is an error if the node limit was too low for even
    /// the first search.
    pub(crate) fn finish(self, completion: Completion) -> Result<Outcome> {
        if let Some(budget) = self.limits.first_refused_budget {
            self.compute.check_limit_allows(budget)?;
        }
        let run = self.folder.into_run()?;
        Ok(match completion {
            Completion::Finished => Outcome::Finished(run),
            Completion::LimitReached => Outcome::LimitReached(run),
        })
    }
}

/// Returns the name of the lock that is held while a shard of a task is running.
///
/// This is not the request's lock, because a task on Slurm can outlive the process that submitted
/// it.
pub(crate) fn shard_lock_name(task_name: &str) -> String {
    format!("{task_name}.work")
}

/// Returns the error for work that can run only on this machine.
pub(crate) fn slurm_unsupported_error() -> Error {
    refusal!(
        InvalidSetting,
        [Setting::Slurm.omitted()],
        "this work cannot be split, so Slurm cannot do it"
    )
}
