//! The builder that describes a job array, and runs it.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
    time::Duration,
};

use super::{Outcome, SlurmError, Work, follow, submission::Submission};

/// The default for [`Array::file_system_delay`]. It is how long NFS clients trust their cached view
/// of a folder by default (`acdirmax`).
const FILE_SYSTEM_DELAY: Duration = Duration::from_secs(60);

/// A list of work, split into shards, that runs with one Slurm task for each shard.
#[derive(Debug, Clone)]
#[must_use]
pub struct Array {
    pub(super) name: String,
    pub(super) state_dir: PathBuf,
    pub(super) tasks: u32,
    pub(super) command: Vec<OsString>,
    pub(super) cpus: Option<u32>,
    pub(super) memory_mb: Option<u64>,
    pub(super) sbatch_args: Vec<String>,
    file_system_delay: Duration,
}

impl Array {
    /// Creates an array whose task `I` runs `command… --shard I/tasks` in the submitter's working
    /// directory.
    ///
    /// `state_dir` receives the script and the logs, and is created if necessary. It must be an
    /// absolute path on a file system that the nodes share. `name` is a word such as `index`, which
    /// distinguishes the kinds of work in one `state_dir`.
    pub fn new(name: &str, state_dir: &Path, tasks: u32, command: Vec<OsString>) -> Self {
        Self {
            name: name.to_owned(),
            state_dir: state_dir.to_owned(),
            tasks,
            command,
            cpus: None,
            memory_mb: None,
            sbatch_args: Vec::new(),
            file_system_delay: FILE_SYSTEM_DELAY,
        }
    }

    /// Requests this many CPUs for each task, unless the `sbatch` arguments set a number.
    pub fn cpus(self, cpus: u32) -> Self {
        Self { cpus: Some(cpus), ..self }
    }

    /// Requests this much memory for each task, unless the `sbatch` arguments set an amount.
    pub fn memory_mb(self, memory_mb: u64) -> Self {
        Self { memory_mb: Some(memory_mb), ..self }
    }

    /// Passes options on to `sbatch`, such as partition, account and time.
    ///
    /// [`run`](Self::run) refuses options that would hide the tasks or their logs from it.
    pub fn sbatch_args(self, sbatch_args: Vec<String>) -> Self {
        Self { sbatch_args, ..self }
    }

    /// Sets how long a node's writes may take to appear on this machine. The default is a minute.
    ///
    /// When a task has ended and its shard still shows work left, the run waits this long before it
    /// resubmits the shard or gives up. A task that failed is resubmitted after a tenth of the
    /// time.
    pub fn file_system_delay(self, file_system_delay: Duration) -> Self {
        Self { file_system_delay, ..self }
    }

    /// Returns the batch script for all shards, with the `sbatch` command in a comment.
    ///
    /// This is a dry run: it writes nothing, and works without Slurm.
    pub fn script(&self) -> Result<String, SlurmError> {
        let submission = Submission::new(self)?;
        let all_shards: Vec<u32> = (1..=self.tasks).collect();
        submission.script(&all_shards)
    }

    /// Keeps a task in the queue for each shard with work left, until none has any.
    ///
    /// Tasks that an earlier call left in the queue are followed, not submitted twice. The caller
    /// must ensure that only one call at a time runs for a `state_dir` and `name`. No task is ever
    /// cancelled: after a stop request or an error, the tasks in the queue keep running.
    ///
    /// The run fails when three tasks of one shard in a row end without progress. It also fails
    /// when the queue cannot be read at the start; later, it waits for `squeue` to recover.
    pub fn run(&self, work: &mut impl Work) -> Result<Outcome, SlurmError> {
        follow::run(&Submission::new(self)?, self.file_system_delay, work)
    }
}
