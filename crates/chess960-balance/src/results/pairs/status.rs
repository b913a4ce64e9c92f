//! How far a search of pairs has come.

use mbi_records::{Budget, Reading};
use mbi_schedule::StageCoverage;
use serde::Serialize;

/// How far a search of pairs has come.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PairStatus {
    /// Pairs with a result.
    pub explored: usize,
    /// The size of the space that the run draws from, or of its list.
    pub space: usize,
    /// How many of those the run is to screen. A hunt does not know.
    pub planned: Option<usize>,
    /// Pairs searched at the last stage or beyond.
    pub verified: usize,
    /// The last stage's budget.
    pub verified_nodes: Budget,
    /// Pairs inside their window that wait for a further stage.
    pub in_pipeline: usize,
    /// The engine's name.
    pub engine: String,
    /// The engine's search fingerprint.
    pub fingerprint: String,
    /// The rule that picked each value.
    pub reading: Option<Reading>,
    /// Each stage, counting every pair once, at its deepest.
    pub coverage: Vec<StageCoverage>,
}
