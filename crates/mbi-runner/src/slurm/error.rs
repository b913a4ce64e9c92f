use std::{
    io,
    path::{Path, PathBuf},
};

use super::Jobs;

/// Why an [`Array`](super::Array) could not be run to its end. Saved work is never lost by it.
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
    /// A Slurm command could not be run, gave no answer in time, or gave one that makes no sense.
    #[error("{program} failed: {reason}")]
    Client {
        /// The command.
        program: &'static str,
        /// What went wrong, in Slurm's words where it had any.
        reason: String,
    },
    /// `sbatch` did not take the array.
    #[error("Slurm refused the submission:\n{said}{}", sequel(jobs))]
    Refused {
        /// Slurm's words.
        said: String,
        /// The jobs submitted before, which go on.
        jobs: Jobs,
    },
    /// The site allows no array of this size.
    #[error(
        "this cluster allows no job array of {tasks} tasks: ask for fewer than MaxArraySize and \
         at most max_array_tasks, which `scontrol show config` lists. Slurm said:\n{said}"
    )]
    TooManyTasks {
        /// The number asked for.
        tasks: u32,
        /// Slurm's words.
        said: String,
    },
    /// The queue holds this work in another number of shards.
    #[error(
        "this work is already in Slurm's queue as {queued} tasks, not {asked}: ask for {queued} \
         to attach, or first end them with `{}`",
        jobs.cancel_command()
    )]
    OtherTaskCount {
        /// The number asked for.
        asked: u32,
        /// The number that attaches.
        queued: u32,
        /// The jobs in the queue.
        jobs: Jobs,
    },
    /// One shard's tasks end without saving any work. The other shards' tasks are left running.
    #[error(
        "the task of shard {shard} ended {attempts} times in a row without progress, and is not \
         submitted again. The end of {}:\n{tail}{}",
        log.display(),
        sequel(jobs)
    )]
    KeepsFailing {
        /// The shard's number, from 1.
        shard: u32,
        /// How many of its tasks ended so.
        attempts: u32,
        /// The last one's log.
        log: PathBuf,
        /// The last lines of that log.
        tail: String,
        /// The jobs of the other shards, which go on.
        jobs: Jobs,
    },
    /// [`Work::backlog`](super::Work::backlog) did not give one entry a shard.
    #[error("the backlog has {shards} shards, but the array has {tasks} tasks")]
    BacklogLength {
        /// The backlog's length.
        shards: usize,
        /// The array's.
        tasks: u32,
    },
    /// A file or folder could not be used.
    #[error("cannot use {}: {cause}", path.display())]
    File {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The tasks ask for more than the site allows one job, and Slurm would keep them queued for ever.
    #[error(
        "the tasks can never start, and Slurm's reason is {reason}: end them with `{}`, and ask for \
         less or for another partition",
        jobs.cancel_command()
    )]
    #[non_exhaustive]
    NeverStarts {
        /// Slurm's word for it.
        reason: String,
        /// The jobs, which stay in the queue.
        jobs: Jobs,
    },
}

impl SlurmError {
    pub(super) fn unusable(text: &str, fix: &'static str) -> Self {
        Self::Unusable { text: text.chars().take(200).collect(), fix }
    }

    pub(super) fn file(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::File { path: path.to_owned(), cause }
    }
}

fn sequel(jobs: &Jobs) -> String {
    if jobs.ids.is_empty() { String::new() } else { format!("\n{jobs}") }
}
