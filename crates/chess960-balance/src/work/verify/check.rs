//! One stored result beside its new search.

use mbi_dataset::Record;
use mbi_positions::Pair;
use mbi_records::{Budget, Iteration, Reading, Search};
use mbi_uci::Variation;
use serde::Serialize;

use crate::engine::job::Job;

/// One start, recomputed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Check {
    /// The start.
    pub pair: Pair,
    /// The budget of the new search.
    pub nodes: Budget,
    /// The budget of the stored search, if only its beginning was repeated. The values are then those
    /// of the last iteration within `nodes`, and the final value was not checked.
    pub stored_nodes: Option<Budget>,
    /// The value that was stored or published.
    pub expected_cp: Option<i32>,
    /// The new value. A search that was stopped at a difference has none.
    pub found_cp: Option<i32>,
    /// Whether they agree. Against a run, so must every iteration and both readings' lines.
    pub matches: bool,
    /// The depth of the first iteration that differs, at which the new search was stopped.
    pub differs_at_depth: Option<u32>,
    /// For a check of first moves or replies, how many were rated. The values are then the best move's, and
    /// every line must agree.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lines: Option<u32>,
}

/// The replies to one first move, recomputed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ReplyCheck {
    /// The first move.
    pub after: Variation,
    /// How the new search compares.
    #[serde(flatten)]
    pub check: Check,
}

/// A result that a source states, and that a search can confirm.
pub(super) enum Claim {
    /// A search with its iterations, of which the first `nodes` are to be repeated.
    Search { pair: Pair, stored: Search, nodes: Budget },
    /// A search for first moves or replies.
    Analysis(Record),
    /// A value alone, as a table or the screen has it.
    Value { pair: Pair, nodes: Budget, cp: i32 },
}

impl Claim {
    /// The part of this claim that `limit` nodes can check. Only a stored search has such a part.
    pub(super) fn up_to(self, limit: Budget) -> Option<Self> {
        match self {
            Self::Search { pair, stored, nodes } => {
                Some(Self::Search { pair, stored, nodes: nodes.min(limit) })
            }
            whole => (whole.job().budget() <= limit).then_some(whole),
        }
    }

    pub(super) fn job(&self) -> Job {
        match self {
            Self::Search { pair, stored, nodes } => {
                Job::Recheck(*pair, *nodes, stored.iterations_within(*nodes).into())
            }
            Self::Analysis(record) => Job::repeating(record).expect("an analysis has a job"),
            Self::Value { pair, nodes, .. } => Job::Search(*pair, *nodes),
        }
    }

    /// Compares the claim with the record that its job gave.
    pub(super) fn check(&self, new: &Record, reading: Reading) -> Check {
        match (self, new) {
            (Self::Search { pair, stored, nodes }, _) => {
                check_search(*pair, stored, *nodes, new, reading)
            }
            (Self::Value { pair, nodes, cp }, Record::Search { search, .. }) => {
                Check::of_values(*pair, *nodes, Some(*cp), search.value(reading))
            }
            (
                Self::Analysis(Record::Analysis { pair, analysis: stored }),
                Record::Analysis { analysis, .. },
            ) => {
                let [expected_cp, found_cp] =
                    [stored, analysis].map(|one| one.best.first()?.score.cp());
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

fn check_search(
    pair: Pair,
    stored: &Search,
    nodes: Budget,
    new: &Record,
    reading: Reading,
) -> Check {
    let is_whole = nodes == stored.budget();
    let value_of = |search: &Search| {
        if is_whole { search.value(reading) } else { last_value(search.iterations_within(nodes)) }
    };
    let unconfirmed = Check {
        stored_nodes: (!is_whole).then(|| stored.budget()),
        matches: false,
        ..Check::of_values(pair, nodes, value_of(stored), None)
    };
    match new {
        Record::Search { search, .. } => {
            let matches = if is_whole {
                search == stored
            } else {
                search.iterations() == stored.iterations_within(nodes)
            };
            Check { found_cp: value_of(search), matches, ..unconfirmed }
        }
        Record::StoppedSearch { search, .. } => Check {
            differs_at_depth: search.iterations.last().map(|last| last.depth),
            ..unconfirmed
        },
        _ => unconfirmed,
    }
}

fn last_value(iterations: &[Iteration]) -> Option<i32> {
    iterations.last()?.score.cp()
}

impl Check {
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
