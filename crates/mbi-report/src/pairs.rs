//! What a report of pairs is made from.

use std::collections::BTreeSet;

use mbi_positions::Pair;
use mbi_records::{Budget, Line};
use mbi_schedule::{Coverage, Standing};
use serde::Serialize;

use crate::About;

/// The report of a search through the pairs, at any point of its progress.
#[derive(Debug, Clone)]
pub struct PairsReport<'a> {
    /// What every report holds.
    pub about: &'a About,
    /// Each stage with its counts, in order of number.
    pub coverage: Coverage,
    /// The first stage that counts as verified.
    pub last_stage: usize,
    /// The budget that makes it so.
    pub verified_nodes: Budget,
    /// Each explored pair once, at its deepest stage.
    pub explored: &'a [Standing<Pair>],
    /// How many pairs the search chooses from.
    pub space: usize,
    /// How many of those are to be searched.
    pub planned: usize,
    /// The hunt, if it is one. Its rating is then its finds.
    pub hunt: Option<Hunt>,
    /// The first rows of the rating, the best first. A row takes about 1 kB.
    pub rating: Vec<RatedPair>,
    /// How many rows the whole rating has.
    pub rating_total: usize,
    /// The engine's lines for explored pairs that are not in `rating`.
    pub other_lines: Vec<(Pair, Line)>,
    /// An estimate for every pair.
    pub estimates: PairEstimates,
    /// The built-in searches that answer for their pairs, in the place of any search of this report.
    pub other_searches: Vec<(Pair, OtherSearch)>,
}

/// A search for a wanted number of pairs, which gives up those that stray from its goal.
#[derive(Debug, Clone)]
pub struct Hunt {
    /// Words that follow "pairs", such as `within 10 cp of even`.
    pub goal: String,
    /// Whether that goal is a draw rate.
    pub is_by_draw_rate: bool,
    /// How many pairs are wanted.
    pub want: usize,
    /// How many were tried.
    pub tried: usize,
    /// Those whose searches were given up early.
    pub given_up: BTreeSet<Pair>,
    /// Whether it has searched every pair that it may choose from, and found too few.
    pub ran_out: bool,
}

/// One row of the rating.
#[derive(Debug, Clone)]
pub struct RatedPair {
    /// The pair.
    pub pair: Pair,
    /// The budget of its deepest stage.
    pub nodes: Budget,
    /// The engine's line at that stage.
    pub line: Line,
}

/// An estimate for every pair, with the strengths of the ranks.
#[derive(Debug, Clone, Serialize)]
pub struct PairEstimates {
    /// Centipawns for White, in the order of White's number, then Black's.
    #[serde(skip)]
    pub values: Vec<i32>,
    /// What to add to an estimate for each end of its range.
    pub margins: [i32; 2],
    /// Each rank's centipawns for its own side, its place from 1 for the strongest, and words on its
    /// good and poor places that follow "White's".
    pub ranks: Vec<(i32, usize, Vec<String>)>,
    /// A paragraph on what an estimate is.
    pub limits: &'static str,
}

/// A built-in search of a pair.
#[derive(Debug, Clone, Serialize)]
pub struct OtherSearch {
    /// The engine's name.
    pub engine: String,
    /// The budget, as it is printed.
    pub nodes: Option<String>,
    /// The value. A mate score has none.
    pub cp: Option<i32>,
    /// For two equal ranks, the sentence of that start, so that it has one verdict on all pages.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sentence: Option<String>,
}
