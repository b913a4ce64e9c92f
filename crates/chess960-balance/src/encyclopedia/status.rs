use mbi_records::{Budget, Reading};
use mbi_schedule::{Coverage, StageCoverage};
use serde::Serialize;

use crate::Run;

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
    pub reading: Reading,
    /// Each stage, counting every pair once, at its deepest.
    pub coverage: Vec<StageCoverage>,
}

impl PairStatus {
    pub(super) fn new(
        coverage: Coverage,
        space: usize,
        planned: Option<usize>,
        verified_nodes: Budget,
        run: &Run,
    ) -> Self {
        Self {
            explored: coverage.explored,
            space,
            planned,
            verified: coverage.verified,
            verified_nodes,
            in_pipeline: coverage.in_pipeline,
            engine: run.engine().name.clone(),
            fingerprint: run.engine().fingerprint.clone(),
            reading: run.reading(),
            coverage: coverage.stages,
        }
    }
}
