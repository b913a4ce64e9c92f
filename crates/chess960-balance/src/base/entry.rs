//! The common view of a row that filters and draws work on.

use mbi_positions::Pair;
use mbi_records::Budget;

/// A start or a pair, with the figures that a filter can test.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Entry {
    /// The position. One of the 960 starts is a pair of two equal back ranks.
    pub(crate) start: Pair,
    /// The budget of the search behind `cp`. A user's table may not state it.
    pub(crate) nodes: Option<Budget>,
    /// The value in centipawns from White's side.
    pub(crate) cp: Option<i32>,
    /// Whether `cp` only estimates what a deeper search would give.
    pub(crate) is_estimate: bool,
    /// The Morozov Balance Index, from 100 for the most balanced start to 0.
    pub(crate) mbi: Option<u8>,
    /// The consensus of several searches, on the same scale as the MBI.
    pub(crate) consensus: Option<u8>,
    /// The expected number of draws in 1,000 games.
    pub(crate) draws: Option<u16>,
}

impl Entry {
    /// Creates the entry of a searched value, without an MBI, a consensus or a draw rate.
    pub(crate) fn new(start: Pair, nodes: impl Into<Option<Budget>>, cp: Option<i32>) -> Self {
        let nodes = nodes.into();
        Self { start, nodes, cp, is_estimate: false, mbi: None, consensus: None, draws: None }
    }
}
