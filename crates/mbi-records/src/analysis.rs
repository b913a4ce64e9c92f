use serde::{Deserialize, Serialize};

use crate::{Budget, Line};

/// The best moves of one position, from one search with several variations.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
#[serde(deny_unknown_fields)]
pub struct Analysis {
    /// The UCI moves, between spaces, that lead from the start to the position.
    pub after: String,
    /// How many variations the engine was asked for. It is never more than there are legal moves.
    pub lines: u32,
    /// The nodes that it was given.
    #[serde(rename = "nodes")]
    pub budget: Budget,
    /// The last full set of variations that finished within the budget, best first. It is empty if
    /// the budget was too small for one.
    pub best: Vec<Line>,
}

impl Analysis {
    /// The analysis that found `best`.
    pub fn new(after: impl Into<String>, lines: u32, budget: Budget, best: Vec<Line>) -> Self {
        Self { after: after.into(), lines, budget, best }
    }
}
