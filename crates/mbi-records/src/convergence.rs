use serde::Serialize;

use crate::Budget;

/// How the index at a smaller budget compares with the final one.
///
/// These are no error bars. How much a value moved in its last iterations barely predicts how far a
/// deeper search will move it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Convergence {
    /// The smaller budget.
    pub nodes: Budget,
    /// How many starts have a value at both budgets. The rest is about those.
    pub positions: usize,
    /// The median value at this budget, in centipawns.
    pub median_cp: Option<f64>,
    /// The median distance from a value to the final one, in centipawns.
    pub median_change_cp: Option<f64>,
    /// The median distance from an index to the final one, in points.
    pub median_change_mbi: Option<f64>,
    /// Spearman's correlation of this order with the final one.
    pub spearman: Option<f64>,
}
