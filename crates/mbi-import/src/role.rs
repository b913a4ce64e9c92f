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
    /// A score, which is the value unless another column could be.
    Score,
    /// Numbers that can order starts, but are neither starts nor evaluations.
    Measure,
    /// Anything else that is known to be neither a start nor a value.
    Other,
    /// Numbers that are no values, but may be those of the starts or only of the rows.
    Number,
    Unknown,
}

impl Role {
    pub(crate) fn is_key(self) -> bool {
        matches!(self, Self::Start | Self::Side(_))
    }
}
