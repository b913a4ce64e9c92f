//! Counts of how far the items of a staged search have come.
//!
//! A *stage* is one step of the [`Ladder`], and its *window* is the range around zero within which
//! an item's value lets it go on. A *doubling* is a further search after the last stage.

use mbi_records::Budget;
use serde::{Serialize, Serializer};

use crate::{Ladder, Side, Standing};

/// Counts of the items whose deepest search is at one stage.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct StageCoverage {
    /// The number of the stage, from 0. JSON writes it as `S0`, `S1` and so on.
    #[serde(serialize_with = "serialize_stage")]
    pub stage: usize,
    /// The budget of the stage, if it is known.
    pub nodes: Option<Budget>,
    /// The number of items. Those without a value are in none of the three counts below.
    pub pairs: usize,
    /// The number of items that are even, which is within 10 centipawns of zero.
    pub even: usize,
    /// The number of items that favour White.
    pub white_better: usize,
    /// The number of items that favour Black.
    pub black_better: usize,
}

impl StageCoverage {
    fn empty(stage: usize, nodes: Option<Budget>) -> Self {
        Self { stage, nodes, pairs: 0, even: 0, white_better: 0, black_better: 0 }
    }

    fn add_item(&mut self, value: Option<i32>) {
        self.pairs += 1;
        match value.map(Side::of) {
            Some(Side::Even) => self.even += 1,
            Some(Side::White) => self.white_better += 1,
            Some(Side::Black) => self.black_better += 1,
            None => {}
        }
    }
}

fn serialize_stage<S: Serializer>(stage: &usize, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&format_args!("S{stage}"))
}

/// How far a staged search has come. Each item that has been searched counts once, at its deepest
/// stage.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Coverage {
    /// The number of items that have been searched.
    pub explored: usize,
    /// The number of items that have been searched at the last stage or beyond.
    pub verified: usize,
    /// The number of items that are inside their window and wait for the next stage of the ladder.
    pub in_pipeline: usize,
    /// The counts for every stage of the ladder, and for the doublings up to the deepest one
    /// reached.
    pub stages: Vec<StageCoverage>,
}

impl Coverage {
    /// Computes the coverage from `standings`, which must hold each item once.
    pub fn of<T>(ladder: &Ladder, standings: impl IntoIterator<Item = Standing<T>>) -> Self {
        let admits = |stage, value| ladder.admits(stage, value);
        Self::from_budgets(ladder.budgets().map(Some), ladder.last_stage(), admits, standings)
    }

    /// Like [`Coverage::of`], for results that come without a [`Ladder`], such as a user's table.
    ///
    /// `budgets` has an entry for each stage, and a standing at a later stage is ignored. Items
    /// count as verified from `last_stage` on. `admits` says whether an item with this stage and
    /// value advances to the next stage.
    pub fn from_budgets<T>(
        budgets: impl Iterator<Item = Option<Budget>>,
        last_stage: usize,
        admits: impl Fn(usize, Option<i32>) -> bool,
        standings: impl IntoIterator<Item = Standing<T>>,
    ) -> Self {
        let stages =
            budgets.enumerate().map(|(stage, nodes)| StageCoverage::empty(stage, nodes)).collect();
        let mut coverage = Self { stages, ..Self::default() };

        let mut deepest_stage = last_stage;
        for Standing { stage, value, .. } in standings {
            let Some(stage_coverage) = coverage.stages.get_mut(stage) else { continue };
            stage_coverage.add_item(value);
            coverage.explored += 1;
            if stage >= last_stage {
                coverage.verified += 1;
            } else if admits(stage, value) {
                coverage.in_pipeline += 1;
            }
            deepest_stage = deepest_stage.max(stage);
        }

        coverage.stages.truncate(deepest_stage + 1);
        coverage
    }
}
