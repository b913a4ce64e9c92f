//! The packed summary of the built-in index, its consensus and the built-in searches of pairs.
//!
//! A look-up reads only this summary, because computing it would unpack and combine several runs.
//! `make data` writes it to `data/summary`, and the tests in `start/tests.rs` fail if it is stale.
//! The field names of the row types are the columns of those files.

use std::sync::LazyLock;

use mbi_positions::{Pair, Sp};
use mbi_records::{Budget, Line, Score, Wdl};
use mbi_stats::RankBy;
use serde::{Deserialize, Serialize};

use crate::base::consensus::{ConsensusFigures, ConsensusRow, WeightedSource};
use crate::results::index::SearchedStart;
use crate::run::builtin::parse_builtin_csv;

/// The summary of the built-in index and its consensus.
pub(crate) struct Summary {
    /// All 960 starts, in order of SP number.
    pub(crate) starts: Vec<StartSummary>,
    pub(crate) consensus_sources: Vec<WeightedSource>,
}

/// One start at the index's deepest budget, by the published reading and ranked by distance from
/// zero.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct StartSummary {
    pub(crate) sp: Sp,
    pub(crate) eval_cp: i32,
    pub(crate) mbi: u8,
    pub(crate) depth: u32,
    pub(crate) line_nodes: u64,
    pub(crate) cut_short: bool,
    pub(crate) win: u16,
    pub(crate) draw: u16,
    pub(crate) loss: u16,
    pub(crate) consensus_cp: f64,
    pub(crate) consensus_low: u8,
    pub(crate) consensus: u8,
    pub(crate) consensus_high: u8,
    /// The start's value at the published method's full budget by the published reading, if it has
    /// that search.
    pub(crate) full_budget_cp: Option<i32>,
    /// The value of that search by the completed reading.
    pub(crate) full_budget_completed_cp: Option<i32>,
    pub(crate) pv: String,
}

impl Summary {
    /// Returns the summary, parsing it on the first call.
    pub(crate) fn builtin() -> &'static Self {
        static SUMMARY: LazyLock<Summary> = LazyLock::new(|| Summary {
            starts: parse_builtin_csv(include_str!("../../data/summary/starts.csv")),
            consensus_sources: parse_builtin_csv(include_str!("../../data/summary/sources.csv")),
        });
        &SUMMARY
    }

    pub(crate) fn get(&self, sp: Sp) -> &StartSummary {
        &self.starts[usize::from(sp.number())]
    }

    /// Returns the searches of the index. The summary does not store their budget, which is
    /// `nodes`.
    pub(crate) fn searches(&self, nodes: Budget) -> Vec<SearchedStart> {
        self.starts.iter().map(|start| start.search(nodes)).collect()
    }
}

impl StartSummary {
    fn search(&self, nodes: Budget) -> SearchedStart {
        let mut line = Line::new(self.depth, Score::Cp(self.eval_cp), self.line_nodes);
        line.wdl = Some(Wdl { win: self.win, draw: self.draw, loss: self.loss });
        line.pv.clone_from(&self.pv);
        let cut_short = Some(self.cut_short);
        SearchedStart { sp: self.sp, nodes: Some(nodes), line: Some(line), cut_short }
    }

    pub(crate) fn consensus_row(&self) -> ConsensusRow {
        ConsensusRow::new(ConsensusFigures {
            sp: self.sp,
            cp: self.consensus_cp,
            consensus: self.consensus,
            low: self.consensus_low,
            high: self.consensus_high,
            rank_by: RankBy::Distance,
        })
    }
}

/// The deepest search of one pair in the built-in shortlist of likely even pairs, or in the
/// built-in sample to which the estimates are fitted.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct PairSummary {
    pub(crate) pair: Pair,
    pub(crate) is_of_the_sample: bool,
    pub(crate) nodes: Budget,
    pub(crate) eval_cp: Option<i32>,
}

/// Returns the shortlist's pairs in order, followed by the sample's.
pub(crate) fn builtin_pair_summaries() -> &'static [PairSummary] {
    static SUMMARIES: LazyLock<Vec<PairSummary>> =
        LazyLock::new(|| parse_builtin_csv(include_str!("../../data/summary/pairs.csv")));
    &SUMMARIES
}
