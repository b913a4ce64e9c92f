//! The ways in which a run on Slurm can fail.

use std::{
    io,
    path::{Path, PathBuf},
};

use super::Jobs;

/// The most characters of an unusable setting that an error message repeats.
const MAX_EXCERPT_CHARS: usize = 200;

/// Why an [`Array`](super::Array) could not be run to its end. None of these loses saved work.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SlurmError {
    /// A setting cannot be used.
    #[error("cannot use {text:?} with Slurm: {fix}")]
    Unusable {
        /// The setting, or the part of it that is at fault.
        text: String,
        /// What to give instead.
        fix: &'static str,
    },
    /// Slurm's commands are not installed.
    #[error(
        "{program} was not found: Slurm's sbatch and squeue must be on PATH, as they are on a \
         cluster's login node"
    )]
    NotInstalled {
        /// The command that is missing.
        program: &'static str,
    },
    /// A Slurm command could not be run, did not answer in time, or gave an unreadable answer.
    #[error("{program} failed: {reason}")]
    Client {
        /// The command.
        program: &'static str,
        /// What went wrong, with Slurm's own message if there is one.
        reason: String,
    },
    /// `sbatch` rejected the array.
    #[error("Slurm refused the submission:\n{said}{}", running_jobs_note(jobs))]
    Refused {
        /// Slurm's error message.
        said: String,
        /// The jobs that were submitted earlier, which keep running.
        jobs: Jobs,
    },
    /// The site does not allow an array of this size.
    #[error(
        "this cluster allows no job array of {tasks} tasks: ask for fewer than MaxArraySize and \
         at most max_array_tasks, which `scontrol show config` lists. Slurm said:\n{said}"
    )]
    TooManyTasks {
        /// The number of tasks requested.
        tasks: u32,
        /// Slurm's error message.
        said: String,
    },
    /// This work is already in the queue, split into a different number of shards.
    #[error(
        "this work is already in Slurm's queue as {queued} tasks, not {asked}: ask for {queued} \
         to attach, or first end them with `{}`",
        jobs.cancel_command()
    )]
    OtherTaskCount {
        /// The number of tasks requested.
        asked: u32,
        /// The number of tasks to request in order to attach.
        queued: u32,
        /// The jobs in the queue.
        jobs: Jobs,
    },
    /// One shard's tasks end without saving any work. The other shards' tasks are left running.
    #[error(
        "the task of shard {shard} ended {attempts} times in a row without progress, and is not \
         submitted again. The end of {}:\n{tail}{}",
        log.display(),
        running_jobs_note(jobs)
    )]
    KeepsFailing {
        /// The shard's number, from 1.
        shard: u32,
        /// How many of the shard's tasks in a row ended without progress.
        attempts: u32,
        /// The log of the last such task.
        log: PathBuf,
        /// The last lines of that log.
        tail: String,
        /// The jobs of the other shards, which keep running.
        jobs: Jobs,
    },
    /// [`Work::backlog`](super::Work::backlog) did not return one entry for each shard.
    #[error("the backlog has {shards} shards, but the array has {tasks} tasks")]
    BacklogLength {
        /// The number of entries in the backlog.
        shards: usize,
        /// The number of tasks in the array.
        tasks: u32,
    },
    /// A file or folder could not be used.
    #[error("cannot use {}: {cause}", path.display())]
    File {
        /// The file or folder.
        path: PathBuf,
        /// The operating system's error.
        cause: io::Error,
    },
    /// The tasks ask for more than the site allows one job, and Slurm would keep them queued for
    /// ever.
    #[error(
        "the tasks can never start, and Slurm's reason is {reason}: end them with `{}`, and ask for \
         less or for another partition",
        jobs.cancel_command()
    )]
    #[non_exhaustive]
    NeverStarts {
        /// Slurm's reason code, such as `PartitionTimeLimit`.
        reason: String,
        /// The jobs, which stay in the queue.
        jobs: Jobs,
    },
}

impl SlurmError {
    pub(super) fn unusable(text: &str, fix: &'static str) -> Self {
        Self::Unusable { text: text.chars().take(MAX_EXCERPT_CHARS).collect(), fix }
    }

    pub(super) fn file(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::File { path: path.to_owned(), cause }
    }
}

/// Returns a further line for a message, which says how to attach to or cancel `jobs`, if there are
/// any.
fn running_jobs_note(jobs: &Jobs) -> String {
    if jobs.ids.is_empty() { String::new() } else { format!("\n{jobs}") }
}
