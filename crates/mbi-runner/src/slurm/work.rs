//! What a run asks of its caller, and what it tells it.

use std::fmt;

/// The caller's side of [`Array::run`](super::Array::run).
pub trait Work {
    /// Reads afresh how far each shard has come, the first shard first.
    ///
    /// `None` means that the caller has failed: the run ends as [`Outcome::Detached`].
    fn backlog(&mut self) -> Option<Vec<Backlog>>;

    /// Whether to stop following the jobs. It is asked many times a second.
    fn stop_requested(&self) -> bool;

    /// Hears what has happened.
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
    /// The caller asked to leave.
    Detached {
        /// The jobs that go on.
        jobs: Jobs,
    },
}

/// The jobs that a run leaves in the queue. Its text tells a user how to attach or cancel.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Jobs {
    pub(super) name: String,
    pub(super) ids: Vec<u64>,
}

impl Jobs {
    /// The ids of the arrays last seen in the queue. One whose `sbatch` was interrupted is missing.
    pub fn ids(&self) -> &[u64] {
        &self.ids
    }

    /// The shell command that cancels every job of this work, whether its id is known or not.
    pub fn cancel_command(&self) -> String {
        format!("scancel --name={}", self.name)
    }
}

impl fmt::Display for Jobs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.ids() {
            [] => write!(f, "Any tasks in Slurm's queue go on")?,
            ids => write!(f, "The tasks of Slurm {} go on", listed("job", ids))?,
        }
        write!(
            f,
            ". Run the same command to attach again, or end them with `{}`",
            self.cancel_command()
        )
    }
}

/// Something that a user may want to hear while a run lasts.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// Shards got their first task of this run.
    Submitted {
        /// The array's job id.
        job: u64,
        /// How many tasks it has.
        tasks: usize,
    },
    /// Tasks of an earlier submitter were found in the queue.
    Attached {
        /// Their arrays' job ids.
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
        /// Tasks that hold a node.
        running: usize,
        /// Tasks that wait for one.
        pending: usize,
    },
    /// `squeue` has begun to fail. Nothing is submitted until it answers again.
    QueueUnreadable {
        /// What went wrong.
        reason: String,
    },
    /// Tasks wait for more than their turn.
    Waiting {
        /// Why, in Slurm's words.
        reason: String,
    },
    /// `sbatch` has failed in a way that may pass, and is tried again.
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
            Self::Attached { jobs } => write!(f, "attached to Slurm {}", listed("job", jobs)),
            Self::Resubmitted { job, shards } => {
                let shards = listed("shard", shards);
                write!(f, "{shards} ended with work left: submitted again as Slurm job {job}")
            }
            Self::Queue { running, pending } => write!(f, "{running} running, {pending} pending"),
            Self::QueueUnreadable { reason } | Self::SubmissionFailed { reason } => {
                write!(f, "{reason}; trying again")
            }
            Self::Waiting { reason } => write!(f, "tasks wait, and Slurm's reason is {reason}"),
        }
    }
}

/// "job 7", or "jobs 7, 9".
fn listed(noun: &str, items: &[impl ToString]) -> String {
    let plural = if items.len() == 1 { "" } else { "s" };
    let items: Vec<_> = items.iter().map(ToString::to_string).collect();
    format!("{noun}{plural} {}", items.join(", "))
}
