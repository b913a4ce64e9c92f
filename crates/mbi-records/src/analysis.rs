//! The result of a MultiPV search.

use serde::{Deserialize, Serialize};

use crate::{Budget, Line};

/// The best moves of one position, from a single MultiPV search.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
#[serde(deny_unknown_fields)]
pub struct Analysis {
    /// The UCI moves that lead from the start to the position, separated by spaces, such as
    /// `e2e4 c7c5`. It is empty for the start itself.
    pub after: String,
    /// The number of variations that the engine was asked for, at most the number of legal moves.
    pub lines: u32,
    /// The node budget of the search.
    #[serde(rename = "nodes")]
    pub budget: Budget,
    /// The last full set of variations that finished within the budget, with the best for the side
    /// to move first. It is empty if the budget was too small to finish any set.
    pub best: Vec<Line>,
}

impl Analysis {
    /// Creates an analysis from its fields.
    pub fn new(after: impl Into<String>, lines: u32, budget: Budget, best: Vec<Line>) -> Self {
        Self { after: after.into(), lines, budget, best }
    }
}
