//! The input of a report of pairs, in which White and Black each have a back rank of their own.
//!
//! Pairs are searched in *stages* of ever larger node budgets, and only those whose value stays
//! near zero go on to the next stage. A pair is *explored* once it has had any stage, and
//! *verified* once it has had the last. The *rating* lists the verified pairs, the most even first.

use std::collections::BTreeSet;

use mbi_positions::Pair;
use mbi_records::{Budget, Line};
use mbi_schedule::{Coverage, Standing};
use serde::Serialize;

use crate::about::About;

/// The data from which [`render`](Self::render) makes a report of pairs. The search through the
/// pairs need not be finished.
#[derive(Debug, Clone)]
pub struct PairsReport<'a> {
    /// The engine, the credits, the downloads and the games.
    pub about: &'a About,
    /// How many pairs have got to each stage and no further, the first stage first.
    pub coverage: Coverage,
    /// The number of the last regular stage, counted from 0. A pair is verified from this stage on.
    /// Any later stages search the best pairs again with doubled budgets.
    pub last_stage: usize,
    /// The budget from which a pair counts as verified.
    pub verified_nodes: Budget,
    /// Each explored pair once, at its deepest stage.
    pub explored: &'a [Standing<Pair>],
    /// How many pairs the search chooses from.
    pub space: usize,
    /// How many of these pairs are to be searched.
    pub planned: usize,
    /// The hunt's goal and progress, if the search is a [`Hunt`]. `rating` then holds the pairs
    /// that meet the goal.
    pub hunt: Option<Hunt>,
    /// The first rows of the rating, the best first. Each row adds about 1 kB to the report.
    pub rating: Vec<RatedPair>,
    /// How many rows the whole rating has.
    pub rating_total: usize,
    /// The engine's scores and variations for explored pairs that are not in `rating`.
    pub other_lines: Vec<(Pair, Line)>,
    /// A prediction of every pair's value, which the pages show for pairs without a search.
    pub estimates: PairEstimates,
    /// The built-in searches that the pages show in place of this report's own search or estimate
    /// of a pair.
    pub other_searches: Vec<(Pair, OtherSearch)>,
}

/// A search for a given number of pairs that meet a goal. It abandons a pair as soon as the pair's
/// value strays from the goal.
#[derive(Debug, Clone)]
pub struct Hunt {
    /// The goal, in words that follow "pairs", such as `within 10 cp of even`.
    pub goal: String,
    /// Whether the goal is a draw rate.
    pub is_by_draw_rate: bool,
    /// How many pairs are wanted.
    pub want: usize,
    /// How many pairs were tried.
    pub tried: usize,
    /// The pairs whose searches were abandoned early.
    pub given_up: BTreeSet<Pair>,
    /// Whether the hunt has searched every pair that it may choose from, and found too few.
    pub ran_out: bool,
}

/// One row of the rating.
#[derive(Debug, Clone)]
pub struct RatedPair {
    /// The pair.
    pub pair: Pair,
    /// The budget of the pair's deepest stage.
    pub nodes: Budget,
    /// The engine's score and variation at that stage.
    pub line: Line,
}

/// An estimate for every pair, with the strengths of the back ranks.
#[derive(Debug, Clone, Serialize)]
pub struct PairEstimates {
    /// Centipawns for White, in the order of White's number, then Black's.
    #[serde(skip)]
    pub values: Vec<i32>,
    /// The centipawns to add to an estimate for the low end and the high end of its range.
    pub margins: [i32; 2],
    /// For each back rank, in order of number: its strength in centipawns for its own side, its
    /// place from 1 for the strongest, and the reasons for that strength. A reason is in words that
    /// follow "White's", such as `king stands badly on the d-file`.
    pub ranks: Vec<(i32, usize, Vec<String>)>,
    /// A paragraph on what an estimate is.
    pub limits: &'static str,
}

/// A built-in search of a pair.
#[derive(Debug, Clone, Serialize)]
pub struct OtherSearch {
    /// The engine's name.
    pub engine: String,
    /// The node budget, formatted for print, such as `8M`.
    pub nodes: Option<String>,
    /// The value in centipawns, from White's side. A mate score has none.
    pub cp: Option<i32>,
    /// If both sides have the same back rank, the one-line verdict on that start. It replaces the
    /// verdict on this search, so that all pages say the same of the start.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sentence: Option<String>,
}
