//! Handing a task to Slurm, and following it through the journal.

use std::{
    ffi::OsString,
    path::{self, Path, PathBuf},
};

use mbi_records::Shard;
use mbi_runner::{
    memory_needed_mb,
    slurm::{self, Array, Backlog},
};

use super::{Ended, Task, folder::OpenFolder};
use crate::{Compute, Error, Event, Progress, Result, stored::Manifest};

/// Work as Slurm job arrays, whose tasks write into the run folder. The folder, the program and the
/// engine must have the same paths on all nodes.
#[derive(Debug, Clone)]
pub struct Slurm {
    tasks: u32,
    program: PathBuf,
    sbatch_args: Vec<String>,
    pub(super) is_dry_run: bool,
}

impl Slurm {
    /// Splits the work among this many tasks. Each runs `program task NAME …`, so `program` is the
    /// path of `mbi-eval` or `mbi-asym`.
    pub fn new(tasks: u32, program: impl Into<PathBuf>) -> Self {
        Self { tasks, program: program.into(), sbatch_args: Vec::new(), is_dry_run: false }
    }

    /// Adds an argument for `sbatch`, such as `--partition=long`.
    #[must_use]
    pub fn sbatch_arg(mut self, arg: impl Into<String>) -> Self {
        self.sbatch_args.push(arg.into());
        self
    }

    /// Only returns the script, as [`Outcome::DryRun`](crate::Outcome::DryRun), and touches nothing.
    #[must_use]
    pub fn dry_run(mut self, is_dry_run: bool) -> Self {
        self.is_dry_run = is_dry_run;
        self
    }

    pub(super) fn array(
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

    pub(super) fn follow(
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
