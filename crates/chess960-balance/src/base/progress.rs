//! What a long job reports while it runs.

use std::time::Duration;

use mbi_schedule::StageProgress;

/// A notification from a long job. See [`Compute::on_event`](crate::Compute::on_event).
///
/// For a chess event, see [`Tournament`](crate::Tournament).
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias = "progress", alias = "notification")]
pub enum Event {
    /// The progress so far. It is sent at most about ten times a second.
    Progress(Progress),
    /// A sentence for the user, such as that an engine was restarted.
    Note(String),
}

/// The progress of one piece of work, including what earlier invocations did.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// What is counted, such as `games` or `searches of doubling 2`.
    pub label: String,
    /// The number of items that are done.
    pub done: u64,
    /// The number of items that are known so far, done or not.
    pub total: u64,
    /// Whether results may call for deeper searches. If so, `total` will grow, and says little
    /// about the time left.
    pub may_deepen: bool,
    /// The progress of each stage, if the work runs in stages.
    pub stages: Vec<StageProgress>,
    /// A guess at the time left, to show until the real speed has been measured.
    pub guess: Option<Duration>,
    /// A description of the latest result, for work that has few results.
    pub latest: Option<String>,
}

impl Progress {
    pub(crate) fn new(label: impl Into<String>, done: usize, total: usize) -> Self {
        Self { label: label.into(), done: done as u64, total: total as u64, ..Self::default() }
    }

    /// Adds the progress of another shard of the same task.
    pub(crate) fn merged_with(mut self, other: Self) -> Self {
        self.done += other.done;
        self.total += other.total;
        for (stage, other_stage) in self.stages.iter_mut().zip(other.stages) {
            stage.done += other_stage.done;
            stage.left += other_stage.left;
        }
        self
    }
}
