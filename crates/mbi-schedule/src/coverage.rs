use mbi_records::Budget;
use serde::{Serialize, Serializer};

use crate::{Ladder, Side, Standing};

/// The items whose deepest search is at one stage.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct StageCoverage {
    /// The stage from 0, which JSON writes `S0`, `S1`, ….
    #[serde(serialize_with = "stage_name")]
    pub stage: usize,
    /// Its budget, unless that is not known.
    pub nodes: Option<Budget>,
    /// How many items end here. Those without a value are in none of the three counts below.
    pub pairs: usize,
    /// Of those, how many are even.
    pub even: usize,
    /// How many favour White.
    pub white_better: usize,
    /// How many favour Black.
    pub black_better: usize,
}

fn stage_name<S: Serializer>(stage: &usize, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&format_args!("S{stage}"))
}

/// How far a search has come. Each explored item counts once, at its deepest stage.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Coverage {
    /// Items with a result.
    pub explored: usize,
    /// Items searched at the last stage or beyond.
    pub verified: usize,
    /// Items inside their window that wait for a further stage of the ladder.
    pub in_pipeline: usize,
    /// Every stage of the ladder, and the doublings up to the deepest reached.
    pub stages: Vec<StageCoverage>,
}

impl Coverage {
    /// Counts standings, of which there must be one an item.
    pub fn of<T>(ladder: &Ladder, standings: impl IntoIterator<Item = Standing<T>>) -> Self {
        let admits = |stage, value| ladder.admits(stage, value);
        Self::counting(ladder.budgets().map(Some), ladder.last_stage(), admits, standings)
    }

    /// The same for results whose ladder is known only by each stage's budget, and by the first stage
    /// that counts as verified. `admits` says whether a value waits for the next stage.
    pub fn counting<T>(
        budgets: impl Iterator<Item = Option<Budget>>,
        last_stage: usize,
        admits: impl Fn(usize, Option<i32>) -> bool,
        standings: impl IntoIterator<Item = Standing<T>>,
    ) -> Self {
        let empty = |(stage, nodes)| StageCoverage {
            stage,
            nodes,
            pairs: 0,
            even: 0,
            white_better: 0,
            black_better: 0,
        };
        let stages = budgets.enumerate().map(empty).collect();
        let mut coverage = Self { stages, ..Self::default() };
        let mut deepest = last_stage;
        for Standing { stage, value, .. } in standings {
            let Some(row) = coverage.stages.get_mut(stage) else { continue };
            row.pairs += 1;
            match value.map(Side::of) {
                Some(Side::Even) => row.even += 1,
                Some(Side::White) => row.white_better += 1,
                Some(Side::Black) => row.black_better += 1,
                None => {}
            }
            coverage.explored += 1;
            if stage >= last_stage {
                coverage.verified += 1;
            } else if admits(stage, value) {
                coverage.in_pipeline += 1;
            }
            deepest = deepest.max(stage);
        }
        coverage.stages.truncate(deepest + 1);
        coverage
    }
}
