//! The input of a report of starts.
//!
//! The *index* is the table of the starts' values at one budget, with the ranking that follows from
//! them. A *value* is the engine's evaluation in centipawns, from White's side. The MBI (Morozov
//! Balance Index) turns a start's place in that ranking into a score from 0 to 100.

use std::ops::RangeInclusive;

use mbi_positions::Sp;
use mbi_records::{Budget, Convergence, Line};
use mbi_stats::RankBy;
use serde::Serialize;

use crate::{about::About, moves::FirstMoves};

/// The data from which [`render`](Self::render) makes a report of starts. It may hold all 960
/// starts, some of them, or none.
#[derive(Debug, Clone)]
pub struct IndexReport<'a> {
    /// The engine, the credits, the downloads and the games.
    pub about: &'a About,
    /// The node budget that all the searches share. It is `None` if the values come from a user's
    /// table that states no budget, or several different ones.
    pub budget: Option<Budget>,
    /// Whether the ranking begins with the values nearest to zero, or with the lowest values.
    pub rank_by: RankBy,
    /// Each start once, in any order.
    pub starts: Vec<Start>,
    /// The searches that the consensus averages, each as its label and its weight from 0 to 1.
    pub consensus_sources: Vec<(String, f64)>,
    /// How the index at each smaller budget compares with this one, the smallest budget first.
    pub convergence: Vec<Convergence>,
}

/// One start with its results, which is one row of the index.
#[derive(Debug, Clone)]
pub struct Start {
    /// The start's number.
    pub sp: Sp,
    /// The search's score and principal variation. A mate score is shown, but does not count as a
    /// value.
    pub line: Option<Line>,
    /// The statistical rank of the start's value, where 1 is the most balanced start (or the lowest
    /// value, under [`RankBy::Signed`]). Ties share their mean rank, such as 2.5.
    pub rank: Option<f64>,
    /// The start's MBI, from 100 for rank 1 down to 0 for the last rank.
    pub mbi: Option<u8>,
    /// The start's value at 400M nodes, the budget of the published method. It is set if the report
    /// shows such a search beside a shallower index.
    pub full_budget_cp: Option<i32>,
    /// The one-line verdict on the start.
    pub sentence: String,
    /// The start's rated first moves.
    pub moves: Option<FirstMoves>,
    /// The start's consensus, which is a score like the MBI, but from a weighted average of several
    /// searches.
    pub consensus: Option<StartConsensus>,
}

/// A start's consensus, as the pages show it.
#[derive(Debug, Clone, Serialize)]
pub struct StartConsensus {
    /// The consensus score. As with the MBI, 100 is the top of the ranking and 0 is its bottom.
    pub index: u8,
    /// The range in which a deeper search is likely to put the start, on the same scale. It is
    /// formatted for print, such as `23–77`.
    pub range: String,
    /// The same range as numbers.
    #[serde(skip)]
    pub bounds: RangeInclusive<u8>,
    /// The sort key of the ranking, which puts the lowest key first. Unlike `index` it is not
    /// rounded, so it separates starts that have the same score.
    #[serde(skip)]
    pub order: f64,
}
