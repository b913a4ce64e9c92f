//! The input of a report of starts.

use std::ops::RangeInclusive;

use mbi_positions::Sp;
use mbi_records::{Budget, Convergence, Line};
use mbi_stats::RankBy;
use serde::Serialize;

use crate::{about::About, moves::FirstMoves};

/// A report of the balance index. It may hold all 960 starts, some of them, or none.
#[derive(Debug, Clone)]
pub struct IndexReport<'a> {
    /// The engine, the credits, the downloads and the games.
    pub about: &'a About,
    /// The budget of each search, or `None` for a table that does not state a single budget.
    pub budget: Option<Budget>,
    /// The measure by which the values are ranked.
    pub rank_by: RankBy,
    /// Each start once, in any order.
    pub starts: Vec<Start>,
    /// The sources of the starts' consensus, each with its weight from 0 to 1.
    pub consensus_sources: Vec<(String, f64)>,
    /// How smaller budgets compare with the final one, the smallest first.
    pub convergence: Vec<Convergence>,
}

/// One row of the index.
#[derive(Debug, Clone)]
pub struct Start {
    /// The start.
    pub sp: Sp,
    /// The engine's line. A line with a mate score is shown, but does not count as a value.
    pub line: Option<Line>,
    /// The statistical rank of the start's value, from 1. Ties share their mean rank.
    pub rank: Option<f64>,
    /// The start's MBI, from 0 to 100.
    pub mbi: Option<u8>,
    /// The start's value at the method's full budget, if that was searched besides the index.
    pub full_budget_cp: Option<i32>,
    /// The one-line verdict on the start.
    pub sentence: String,
    /// The start's rated first moves.
    pub moves: Option<FirstMoves>,
    /// The start's consensus, which combines several searches.
    pub consensus: Option<StartConsensus>,
}

/// A start's consensus, as the pages show it.
#[derive(Debug, Clone, Serialize)]
pub struct StartConsensus {
    /// The consensus, from 0 to 100.
    pub index: u8,
    /// The consensus's range as it is printed, such as `23–77`.
    pub range: String,
    /// The same range as numbers.
    #[serde(skip)]
    pub bounds: RangeInclusive<u8>,
    /// The unrounded figure that the starts are ranked by, with the lowest first.
    #[serde(skip)]
    pub order: f64,
}
