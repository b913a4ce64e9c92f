//! Handing a task to Slurm, and following it through the journal.

use std::{
    ffi::OsString,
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
use crate::engine::driver::Ended;
use crate::engine::slurm::Slurm;
use crate::engine::task::Task;
use crate::plan::manifest::Manifest;
use crate::work::folder::OpenFolder;

impl Slurm {
    pub(crate) fn array(
        &self,
        task: &str,
        folder: &Path,
        stored: Option<&Manifest>,
        compute: &Compute,
    ) -> Result<Array> {
        // One folder must give one job name, by whatever path it is reached.
        let folder = folder.canonicalize().or_else(|_| path::absolute(folder))?;
        let engine = compute.engine_config(stored.map(Into::into))?;
        let workers = compute.worker_count()?.map_or(1, |workers| workers.get());

        let flag = |name: &str, value: &dyn AsRef<std::ffi::OsStr>| {
            let mut flag = OsString::from(format!("--{name}="));
            flag.push(value);
            flag
        };
        let mut command = vec![self.program.clone().into(), "task".into(), task.into()];
        command.extend([flag("dir", &folder), flag("engine", &engine.program())]);
        command.extend(engine.args().iter().map(|arg| flag("engine-arg", arg)));
        command.push(flag("engine-timeout", &format!("{}ms", engine.timeout().as_millis())));
        command.push(flag("workers", &workers.to_string()));

        Ok(Array::new(task, &folder.join("slurm"), self.tasks, command)
            .cpus(u32::try_from(workers).unwrap_or(u32::MAX))
            .memory_mb(memory_needed_mb(workers, engine.options().hash_mb))
            .sbatch_args(self.sbatch_args.clone()))
    }

    pub(crate) fn follow(
        &self,
        name: &str,
        task: &dyn Task,
        folder: &mut OpenFolder<'_>,
        compute: &Compute,
    ) -> Result<Ended> {
        let array = self.array(name, folder.path, Some(&folder.manifest), compute)?;
        let mut follower = Follower { folder, compute, task, shards: self.tasks, failure: None };
        match (array.run(&mut follower)?, follower.failure) {
            (slurm::Outcome::Finished, _) => Ok(Ended::Finished),
            (slurm::Outcome::Detached { jobs }, None) => Err(Error::Detached(jobs.to_string())),
            (slurm::Outcome::Detached { jobs }, Some(failure)) => {
                compute.note(jobs.to_string());
                Err(failure)
            }
        }
    }
}

struct Follower<'a, 'b> {
    folder: &'a mut OpenFolder<'b>,
    compute: &'a Compute,
    task: &'a dyn Task,
    shards: u32,
    failure: Option<Error>,
}

impl Follower<'_, '_> {
    fn read_backlog(&mut self) -> Result<Vec<Backlog>> {
        let journal = self.folder.refreshed()?;
        let shards = (1..=self.shards).filter_map(|number| Shard::new(number, self.shards).ok());
        let parts: Vec<Progress> =
            shards.map(|shard| self.task.feed(shard, journal).progress()).collect();
        let backlog = |part: &Progress| Backlog { done: part.done, left: part.total - part.done };
        let backlogs = parts.iter().map(backlog).collect();
        if let Some(whole) = parts.into_iter().reduce(Progress::plus) {
            self.compute.tell(Event::Progress(whole));
        }
        Ok(backlogs)
    }
}

impl slurm::Work for Follower<'_, '_> {
    fn backlog(&mut self) -> Option<Vec<Backlog>> {
        self.read_backlog().map_err(|failure| self.failure = Some(failure)).ok()
    }

    fn stop_requested(&self) -> bool {
        self.compute.stop.is_requested()
    }

    fn event(&mut self, event: slurm::Event) {
        self.compute.note(event.to_string());
    }
}

/// Whether Slurm turned the work down with no job of it in the queue.
pub(crate) fn has_submitted_nothing(error: &SlurmError) -> bool {
    match error {
        SlurmError::Refused { jobs, .. } => jobs.ids().is_empty(),
        SlurmError::Unusable { .. }
        | SlurmError::NotInstalled { .. }
        | SlurmError::TooManyTasks { .. } => true,
        _ => false,
    }
}
