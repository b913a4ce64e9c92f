//! Running a task on Slurm: submitting it as a job array, and following its progress in the
//! journal.

use std::{
    ffi::{OsStr, OsString},
    path::{self, Path},
};

use mbi_records::Shard;
use mbi_runner::{
    memory_needed_mb,
    slurm::{self, Array, Backlog, SlurmError},
};

use crate::base::error::{Error, Result};
use crate::base::progress::{Event, Progress};
use crate::engine::compute::Compute;
use crate::engine::driver::Completion;
use crate::engine::slurm::Slurm;
use crate::engine::task::Task;
use crate::plan::manifest::Manifest;
use crate::work::folder::OpenFolder;

impl Slurm {
    /// Returns the job array that runs the task `task_name` in `folder`, in which each element of
    /// the array does one shard.
    pub(crate) fn job_array(
        &self,
        task_name: &str,
        folder: &Path,
        stored: Option<&Manifest>,
        compute: &Compute,
    ) -> Result<Array> {
        // Resolve the path, so that a folder gives the same job name by whatever path it is
        // reached.
        let folder = folder.canonicalize().or_else(|_| path::absolute(folder))?;
        let engine = compute.engine_config(stored.map(Into::into))?;
        let workers = compute.worker_count()?.map_or(1, |workers| workers.get());

        let mut command = vec![
            self.program.clone().into(),
            "task".into(),
            task_name.into(),
            flag("dir", &folder),
            flag("engine", engine.program()),
        ];
        command.extend(engine.args().iter().map(|arg| flag("engine-arg", arg)));
        command.push(flag("engine-timeout", format!("{}ms", engine.timeout().as_millis())));
        command.push(flag("workers", workers.to_string()));

        Ok(Array::new(task_name, &folder.join("slurm"), self.tasks, command)
            .cpus(u32::try_from(workers).unwrap_or(u32::MAX))
            .memory_mb(memory_needed_mb(workers, engine.options().hash_mb))
            .sbatch_args(self.sbatch_args.clone()))
    }

    /// Submits `task`, or attaches to its jobs if they are already queued, and waits until it is
    /// done.
    pub(crate) fn run_task(
        &self,
        task_name: &str,
        task: &dyn Task,
        folder: &mut OpenFolder<'_>,
        compute: &Compute,
    ) -> Result<Completion> {
        let array = self.job_array(task_name, folder.path, Some(&folder.manifest), compute)?;
        let mut monitor = Monitor { folder, compute, task, shard_count: self.tasks, error: None };
        let jobs = match array.run(&mut monitor)? {
            slurm::Outcome::Finished => return Ok(Completion::Finished),
            slurm::Outcome::Detached { jobs } => jobs.to_string(),
        };

        // The jobs are still in the queue, so the user must hear of them whatever ended the wait.
        match monitor.error {
            Some(error) => {
                compute.note(jobs);
                Err(error)
            }
            None => Err(Error::Detached(jobs)),
        }
    }
}

/// Returns a long option and its value as one argument.
fn flag(name: &str, value: impl AsRef<OsStr>) -> OsString {
    let mut flag = OsString::from(format!("--{name}="));
    flag.push(value);
    flag
}

/// Tells the Slurm client how far each shard has come, by reading the journal that the jobs write.
struct Monitor<'a, 'b> {
    folder: &'a mut OpenFolder<'b>,
    compute: &'a Compute,
    task: &'a dyn Task,
    shard_count: u32,
    /// Why the journal could not be read. It waits here because `backlog` cannot return an error.
    error: Option<Error>,
}

impl Monitor<'_, '_> {
    /// Returns how many jobs each shard has done and has left, with shard 1 first, and reports the
    /// progress of all shards together.
    fn read_backlogs(&mut self) -> Result<Vec<Backlog>> {
        let journal = self.folder.refresh()?;
        let shard_progress: Vec<Progress> = (1..=self.shard_count)
            .filter_map(|number| Shard::new(number, self.shard_count).ok())
            .map(|shard| self.task.feed(shard, journal).progress())
            .collect();
        let backlogs = shard_progress
            .iter()
            .map(|shard| Backlog { done: shard.done, left: shard.total - shard.done })
            .collect();

        if let Some(total) = shard_progress.into_iter().reduce(Progress::merged_with) {
            self.compute.emit(Event::Progress(total));
        }
        Ok(backlogs)
    }
}

impl slurm::Work for Monitor<'_, '_> {
    fn backlog(&mut self) -> Option<Vec<Backlog>> {
        match self.read_backlogs() {
            Ok(backlogs) => Some(backlogs),
            Err(error) => {
                self.error = Some(error);
                None
            }
        }
    }

    fn stop_requested(&self) -> bool {
        self.compute.stop.is_requested()
    }

    fn event(&mut self, event: slurm::Event) {
        self.compute.note(event.to_string());
    }
}

/// Returns whether `error` means that the work was turned down before any job reached the queue.
pub(crate) fn has_submitted_nothing(error: &SlurmError) -> bool {
    match error {
        SlurmError::Refused { jobs, .. } => jobs.ids().is_empty(),
        SlurmError::Unusable { .. }
        | SlurmError::NotInstalled { .. }
        | SlurmError::TooManyTasks { .. } => true,
        _ => false,
    }
}
