//! A start with its value, which is all that a filter or a draw knows of it.

use mbi_positions::Pair;
use mbi_records::Budget;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Entry {
    pub(crate) start: Pair,
    /// The budget of the search that the value comes from, unless a table leaves it unsaid.
    pub(crate) nodes: Option<Budget>,
    pub(crate) cp: Option<i32>,
    /// Whether `cp` only estimates what a deeper search would give.
    pub(crate) is_estimate: bool,
    pub(crate) mbi: Option<u8>,
    pub(crate) consensus: Option<u8>,
    /// In 1,000 games.
    pub(crate) draws: Option<u16>,
}

impl Entry {
    pub(crate) fn new(start: Pair, nodes: impl Into<Option<Budget>>, cp: Option<i32>) -> Self {
        let nodes = nodes.into();
        Self { start, nodes, cp, is_estimate: false, mbi: None, consensus: None, draws: None }
    }
}
