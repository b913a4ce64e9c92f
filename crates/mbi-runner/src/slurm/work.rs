//! The interface between a run on Slurm and its caller.

use std::fmt;

/// The caller's side of [`Array::run`](super::Array::run).
pub trait Work {
    /// Reads the current progress of every shard. Index 0 of the list is shard 1.
    ///
    /// `None` means that the caller has failed: the run ends as [`Outcome::Detached`].
    fn backlog(&mut self) -> Option<Vec<Backlog>>;

    /// Whether to stop following the jobs. This is called many times a second.
    fn stop_requested(&self) -> bool;

    /// Receives an event that a user may want to know about.
    fn event(&mut self, event: Event);
}

/// How far one shard has come, in any unit of work.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Backlog {
    /// The work that is saved. A task has made progress when this grows.
    pub done: u64,
    /// The work known to remain. It may grow as work is done.
    pub left: u64,
}

/// How a run ended.
#[derive(Debug, Clone, PartialEq, Eq)]
#[must_use]
pub enum Outcome {
    /// No work is left, and no task is in the queue.
    Finished,
    /// The caller requested a stop, or could not read the backlog.
    Detached {
        /// The jobs that keep running.
        jobs: Jobs,
    },
}

/// The jobs that a run leaves in the queue. They print as advice on how to attach or cancel.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Jobs {
    pub(super) name: String,
    pub(super) ids: Vec<u64>,
}

impl Jobs {
    /// Returns the ids of the jobs last seen in the queue. A job whose `sbatch` was interrupted may
    /// be missing.
    pub fn ids(&self) -> &[u64] {
        &self.ids
    }

    /// Returns the shell command that cancels every job of this work, whether its id is known or
    /// not.
    pub fn cancel_command(&self) -> String {
        format!("scancel --name={}", self.name)
    }
}

impl fmt::Display for Jobs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.ids() {
            [] => write!(f, "Any tasks in Slurm's queue go on")?,
            ids => write!(f, "The tasks of Slurm {} go on", noun_with_list("job", ids))?,
        }
        write!(
            f,
            ". Run the same command to attach again, or end them with `{}`",
            self.cancel_command()
        )
    }
}

/// Something that happened during a run. It prints as a note for the user.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// Shards got their first task of this run.
    Submitted {
        /// The array's job id.
        job: u64,
        /// The number of tasks in the array.
        tasks: usize,
    },
    /// Tasks of an earlier submitter were found in the queue.
    Attached {
        /// The job ids of those tasks.
        jobs: Vec<u64>,
    },
    /// Shards whose tasks had ended with work left got new ones.
    Resubmitted {
        /// The new array's job id.
        job: u64,
        /// The shards' numbers, from 1.
        shards: Vec<u32>,
    },
    /// The number of tasks in the queue has changed.
    Queue {
        /// The number of tasks that are running.
        running: usize,
        /// The number of tasks that are waiting for a node.
        pending: usize,
    },
    /// `squeue` has begun to fail. Nothing is submitted until it answers again.
    QueueUnreadable {
        /// What went wrong.
        reason: String,
    },
    /// Tasks are pending for a reason other than waiting for their turn.
    Waiting {
        /// Slurm's reason code.
        reason: String,
    },
    /// `sbatch` has failed in a way that may be transient, and will be tried again.
    SubmissionFailed {
        /// What went wrong.
        reason: String,
    },
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Submitted { job, tasks: 1 } => write!(f, "submitted 1 task as Slurm job {job}"),
            Self::Submitted { job, tasks } => {
                write!(f, "submitted {tasks} tasks as Slurm job {job}")
            }
            Self::Attached { jobs } => {
                write!(f, "attached to Slurm {}", noun_with_list("job", jobs))
            }
            Self::Resubmitted { job, shards } => {
                let shards = noun_with_list("shard", shards);
                write!(f, "{shards} ended with work left: submitted again as Slurm job {job}")
            }
            Self::Queue { running, pending } => write!(f, "{running} running, {pending} pending"),
            Self::QueueUnreadable { reason } | Self::SubmissionFailed { reason } => {
                write!(f, "{reason}; trying again")
            }
            Self::Waiting { reason } => {
                write!(f, "the tasks cannot start yet, and Slurm's reason is {reason}")
            }
        }
    }
}

/// Formats `job 7`, or `jobs 7, 9`.
fn noun_with_list(noun: &str, items: &[impl ToString]) -> String {
    let plural = if items.len() == 1 { "" } else { "s" };
    let items: Vec<_> = items.iter().map(ToString::to_string).collect();
    format!("{noun}{plural} {}", items.join(", "))
}
