//! The *role* of a column, which says what the column means to the reader of a table.

use crate::names::Side;

/// What a column holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// The row's start.
    Start,
    /// One back rank of the row's pair.
    Side(Side),
    /// An evaluation.
    Value,
    /// A column called "score", "value" or the like, which may hold evaluations or points from
    /// games. It is read as the value only if no other column could be.
    Score,
    /// Numbers that can order starts, but are neither starts nor evaluations.
    Measure,
    /// Anything else that is known to be neither a start nor a value.
    Other,
    /// Whole numbers that are no values. They may be SP numbers, or may only count the rows.
    Number,
    Unknown,
}

impl Role {
    pub(crate) fn is_start_or_side(self) -> bool {
        matches!(self, Self::Start | Self::Side(_))
    }
}
