//! The progress of a search of pairs, as plain data.

use mbi_records::{Budget, Reading};
use mbi_schedule::StageCoverage;
use serde::Serialize;

/// The progress of a search of pairs. See [`Pairs::status`](crate::pairs::Pairs::status).
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PairStatus {
    /// The number of pairs that have a result.
    pub explored: usize,
    /// The number of pairs in the space or the list that the run chooses from.
    pub space: usize,
    /// The number of pairs that the run plans to search at the first stage. A
    /// [hunt](crate::HuntPlan) does not know this in advance.
    pub planned: Option<usize>,
    /// The number of pairs that were searched at the last stage or beyond.
    pub verified: usize,
    /// The last stage's budget.
    pub verified_nodes: Budget,
    /// The number of pairs whose value is close enough to zero to advance, and that wait for the
    /// next stage.
    pub in_pipeline: usize,
    /// The engine's name.
    pub engine: String,
    /// The engine's search fingerprint.
    pub fingerprint: String,
    /// The rule that picked each value.
    pub reading: Option<Reading>,
    /// The coverage of each stage. Every pair counts once, at its deepest stage.
    pub coverage: Vec<StageCoverage>,
}
