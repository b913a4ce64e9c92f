//! What a report of pairs knows beside its own run.

use mbi_positions::{Pair, Sp, Space};
use mbi_records::Budget;
use serde::Serialize;

/// An estimate for every pair, with the strengths of the ranks.
#[derive(Debug, Clone, Serialize)]
pub struct Estimates {
    /// In the order of White's number, then Black's.
    #[serde(skip)]
    pub(crate) values: Vec<i32>,
    margins: [i32; 2],
    ranks: Vec<(i32, usize)>,
    limits: String,
}

impl Estimates {
    /// `estimate_of` gives centipawns for White, and adding the two `margins` gives the ends of the
    /// range. `strength_of` gives a rank's centipawns for its own side, and its place from 1 for the
    /// strongest. `limits` is a paragraph on what an estimate is.
    pub fn new(
        estimate_of: impl Fn(Pair) -> i32,
        margins: [i32; 2],
        strength_of: impl Fn(Sp) -> (i32, usize),
        limits: impl Into<String>,
    ) -> Self {
        let values = Space::Full.pairs().map(estimate_of).collect();
        Self { values, margins, ranks: Sp::all().map(strength_of).collect(), limits: limits.into() }
    }
}

/// A built-in search of a pair, which the page gives before the run's own and before the estimate.
#[derive(Debug, Clone, Serialize)]
pub struct OtherSearch {
    engine: String,
    nodes: String,
    cp: Option<i32>,
}

impl OtherSearch {
    /// A search by the engine of this name. A mate score has no value.
    pub fn new(engine: impl Into<String>, nodes: Budget, eval_cp: Option<i32>) -> Self {
        Self { engine: engine.into(), nodes: nodes.to_string(), cp: eval_cp }
    }
}
