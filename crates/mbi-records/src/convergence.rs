//! How the index (the starts' values at one budget, and their ranking) settles as the budget grows.

use serde::Serialize;

use crate::Budget;

/// How the index at a smaller budget compares with the index at the final budget.
///
/// These figures are not error bars. How much a value moved in its last iterations barely predicts
/// how far a deeper search will move it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Convergence {
    /// The smaller budget.
    pub nodes: Budget,
    /// The number of starts that have a value at both budgets. The other fields describe these
    /// starts.
    pub positions: usize,
    /// The median value at the smaller budget, in centipawns.
    pub median_cp: Option<f64>,
    /// The median distance between a start's values at the two budgets, in centipawns.
    pub median_change_cp: Option<f64>,
    /// The median distance between a start's Morozov Balance Index at the two budgets, in points of
    /// its scale from 0 to 100.
    pub median_change_mbi: Option<f64>,
    /// Spearman's correlation between the rankings at the two budgets.
    pub spearman: Option<f64>,
}
