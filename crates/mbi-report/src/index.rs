//! What a report of starts is made from.

use std::ops::RangeInclusive;

use mbi_positions::Sp;
use mbi_records::{Budget, Convergence, Line};
use mbi_stats::RankBy;
use serde::Serialize;

use crate::{About, FirstMoves};

/// The report of the balance index: all 960 starts, some of them, or none.
#[derive(Debug, Clone)]
pub struct IndexReport<'a> {
    /// What every report holds.
    pub about: &'a About,
    /// The budget of each search, unless a table states no one budget.
    pub budget: Option<Budget>,
    /// What the ranks go by.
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
    /// The engine's line. One with a mate score is shown, but is no value.
    pub line: Option<Line>,
    /// Its rank, from 1. Ties share their mean rank.
    pub rank: Option<f64>,
    /// Its index, from 0 to 100.
    pub mbi: Option<u8>,
    /// Its value at the method's full budget, where it has one beside the index.
    pub full_budget_cp: Option<i32>,
    /// The sentence to quote.
    pub sentence: String,
    /// Its rated first moves.
    pub moves: Option<FirstMoves>,
    /// What several searches say of it together.
    pub consensus: Option<StartConsensus>,
}

/// A start's consensus, as the pages show it.
#[derive(Debug, Clone, Serialize)]
pub struct StartConsensus {
    /// From 0 to 100.
    pub index: u8,
    /// Its range, such as `23–77`.
    pub range: String,
    /// The same range as numbers.
    #[serde(skip)]
    pub bounds: RangeInclusive<u8>,
    /// The unrounded figure that the starts are ranked by, with the lowest first.
    #[serde(skip)]
    pub order: f64,
}
