//! What a long job reports while it runs.

use std::time::Duration;

use mbi_schedule::StageProgress;

/// Something that happens during a long job. See [`Compute::on_event`](crate::Compute::on_event).
///
/// A chess event is a [`Tournament`](crate::Tournament).
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias = "progress", alias = "notification")]
pub enum Event {
    /// How far the work has come, at most about ten times a second.
    Progress(Progress),
    /// A sentence for the user, such as that an engine was restarted.
    Note(String),
}

/// How far one piece of work has come, counting what earlier invocations did.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// What is counted, such as `games` or `searches of doubling 2`.
    pub label: String,
    /// How many are done.
    pub done: u64,
    /// How many are known so far.
    pub total: u64,
    /// Whether results may call for deeper searches, so that the total grows and tells little of
    /// the time left.
    pub may_deepen: bool,
    /// Each stage, when the work is a ladder.
    pub stages: Vec<StageProgress>,
    /// A guess at the time left, for as long as there is no pace to go by.
    pub guess: Option<Duration>,
    /// The latest result in words, where results are few.
    pub latest: Option<String>,
}

impl Progress {
    pub(crate) fn new(label: impl Into<String>, done: usize, total: usize) -> Self {
        Self { label: label.into(), done: done as u64, total: total as u64, ..Self::default() }
    }

    /// The progress of two shards of one task.
    pub(crate) fn plus(mut self, other: Self) -> Self {
        self.done += other.done;
        self.total += other.total;
        for (own, other) in self.stages.iter_mut().zip(other.stages) {
            own.done += other.done;
            own.left += other.left;
        }
        self
    }
}
