//! Comparing one *claim*, which is a result that a source states, with the new search that tests
//! it.

use mbi_dataset::Record;
use mbi_positions::Pair;
use mbi_records::{Analysis, Budget, Iteration, Reading, Search};
use mbi_uci::Variation;
use serde::Serialize;

use crate::engine::job::Job;

/// The comparison of one stored result with a new search of the same position.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Check {
    /// The start.
    pub pair: Pair,
    /// The budget of the new search.
    pub nodes: Budget,
    /// The budget of the stored search, if only its beginning was repeated. The values are then
    /// those of the last iteration within `nodes`, and the final value was not checked.
    pub stored_nodes: Option<Budget>,
    /// The value that was stored or published.
    pub expected_cp: Option<i32>,
    /// The new value. A search that was stopped at a difference has none.
    pub found_cp: Option<i32>,
    /// Whether the two searches agree. For a run's search, every iteration and the lines of both
    /// readings must agree, and not only the value.
    pub matches: bool,
    /// The depth of the first iteration that differs, at which the new search was stopped.
    pub differs_at_depth: Option<u32>,
    /// For a check of first moves or replies, how many moves were rated. The values are then those
    /// of the best move, and every line must agree.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lines: Option<u32>,
}

/// The check of the replies to one first move.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ReplyCheck {
    /// The first move.
    pub after: Variation,
    /// How the new search of the replies compares with the stored one.
    #[serde(flatten)]
    pub check: Check,
}

/// A result that a source states, and that a search can confirm.
pub(super) enum Claim {
    /// A stored search with its iterations. It is to be repeated as far as the budget `nodes`.
    Search { pair: Pair, stored: Search, nodes: Budget },
    /// The record of a search for first moves or replies.
    Analysis(Record),
    /// A value alone, as a user's table or the search behind an estimate has it.
    Value { pair: Pair, nodes: Budget, cp: i32 },
}

impl Claim {
    /// Returns the part of this claim that `limit` nodes can check, if any. Only a search with its
    /// iterations can be checked in part.
    pub(super) fn up_to(self, limit: Budget) -> Option<Self> {
        if let Self::Search { pair, stored, nodes } = self {
            Some(Self::Search { pair, stored, nodes: nodes.min(limit) })
        } else if self.job().budget() <= limit {
            Some(self)
        } else {
            None
        }
    }

    /// Returns the search that tests this claim.
    pub(super) fn job(&self) -> Job {
        match self {
            Self::Search { pair, stored, nodes } => {
                Job::Recheck(*pair, *nodes, stored.iterations_within(*nodes).into())
            }
            Self::Analysis(record) => Job::repeating(record).expect("an analysis has a job"),
            Self::Value { pair, nodes, .. } => Job::Search(*pair, *nodes),
        }
    }

    /// Compares this claim with `fresh`, the record that its job gave.
    pub(super) fn check(&self, fresh: &Record, reading: Reading) -> Check {
        match (self, fresh) {
            (Self::Search { pair, stored, nodes }, _) => {
                check_search(*pair, stored, *nodes, fresh, reading)
            }
            (Self::Value { pair, nodes, cp }, Record::Search { search, .. }) => {
                Check::of_values(*pair, *nodes, Some(*cp), search.value(reading))
            }
            (
                Self::Analysis(Record::Analysis { pair, analysis: stored }),
                Record::Analysis { analysis, .. },
            ) => {
                let expected_cp = best_value(stored);
                let found_cp = best_value(analysis);
                Check {
                    matches: stored == analysis,
                    lines: Some(analysis.lines),
                    ..Check::of_values(*pair, analysis.budget, expected_cp, found_cp)
                }
            }
            _ => unreachable!("a claim's job gives a record of the claim's kind"),
        }
    }
}

/// Compares a stored search, as far as the budget `nodes`, with `fresh`, which is a new search of
/// that budget.
fn check_search(
    pair: Pair,
    stored: &Search,
    nodes: Budget,
    fresh: &Record,
    reading: Reading,
) -> Check {
    let is_whole = nodes == stored.budget();
    let value_of = |search: &Search| {
        if is_whole { search.value(reading) } else { last_value(search.iterations_within(nodes)) }
    };
    let mismatch = Check {
        stored_nodes: if is_whole { None } else { Some(stored.budget()) },
        matches: false,
        ..Check::of_values(pair, nodes, value_of(stored), None)
    };

    match fresh {
        Record::Search { search, .. } => {
            let matches = if is_whole {
                search == stored
            } else {
                search.iterations() == stored.iterations_within(nodes)
            };
            Check { found_cp: value_of(search), matches, ..mismatch }
        }
        Record::StoppedSearch { search, .. } => {
            Check { differs_at_depth: search.iterations.last().map(|last| last.depth), ..mismatch }
        }
        _ => mismatch,
    }
}

fn last_value(iterations: &[Iteration]) -> Option<i32> {
    iterations.last()?.score.cp()
}

fn best_value(analysis: &Analysis) -> Option<i32> {
    analysis.best.first()?.score.cp()
}

impl Check {
    /// Returns a check that compares only two values.
    fn of_values(
        pair: Pair,
        nodes: Budget,
        expected_cp: Option<i32>,
        found_cp: Option<i32>,
    ) -> Self {
        Self {
            pair,
            nodes,
            stored_nodes: None,
            expected_cp,
            found_cp,
            matches: expected_cp == found_cp,
            differs_at_depth: None,
            lines: None,
        }
    }
}
