//! What a run has planned and not done.

use serde::Serialize;

/// The work that a run has planned and not done.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Missing {
    /// Searches that are due now. On a ladder, their results may call for more.
    pub searches: usize,
    /// Games of the validation.
    pub games: usize,
    /// Pairs that a hunt has yet to find.
    pub finds: usize,
    /// Searches for first moves and for replies.
    pub analyses: usize,
}
