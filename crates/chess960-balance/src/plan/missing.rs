//! The count of a run's unfinished work.

use serde::Serialize;

/// How much work a run has planned and not yet done. See [`Run::missing`](crate::Run::missing).
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Missing {
    /// The number of searches that are due now. In a staged search, their results may call for
    /// more.
    pub searches: usize,
    /// The number of the validation's games that are still to be played.
    pub games: usize,
    /// The number of pairs that a [hunt](crate::HuntPlan) has yet to find.
    pub finds: usize,
    /// The number of searches for first moves and for replies that are due now.
    pub analyses: usize,
}
