//! The record of one search.
//!
//! An *exact line* is an `info` line whose score is neither a lower nor an upper bound. Stockfish
//! prints one for each iteration that it finishes, and sometimes also for the iteration that the
//! node limit cuts short. A [`Reading`] says whether that last kind of line counts.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{Budget, ParseError, Score, Wdl};

/// Which of the engine's lines counts as a search's result.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reading {
    /// The last line whose score is not a bound, even if the node limit cut its iteration off.
    /// Morozov's published values follow this rule.
    #[default]
    Published,
    /// The last line whose score is not a bound and whose node count is below the budget.
    Completed,
}

impl FromStr for Reading {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match text.to_ascii_lowercase().as_str() {
            "published" => Ok(Self::Published),
            "completed" => Ok(Self::Completed),
            _ => Err(ParseError::new(text, "reading", "give published or completed")),
        }
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Published => "published",
            Self::Completed => "completed",
        })
    }
}

/// One finished iteration of a search. In JSON it is `[depth, score, nodes]`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "(u32, Score, u64)", into = "(u32, Score, u64)")]
#[non_exhaustive]
pub struct Iteration {
    /// The depth in plies.
    pub depth: u32,
    /// The score at that depth.
    pub score: Score,
    /// The number of nodes searched when the iteration finished.
    pub nodes: u64,
}

impl From<(u32, Score, u64)> for Iteration {
    fn from((depth, score, nodes): (u32, Score, u64)) -> Self {
        Self { depth, score, nodes }
    }
}

impl From<Iteration> for (u32, Score, u64) {
    fn from(iteration: Iteration) -> Self {
        (iteration.depth, iteration.score, iteration.nodes)
    }
}

/// One `info` line with an exact score, without its timings. A value that is imported from a user's
/// table, such as a CSV file, is also held as a line.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
#[serde(deny_unknown_fields)]
pub struct Line {
    /// The depth in plies, or 0 for a table row that gives no depth.
    pub depth: u32,
    /// The score.
    pub score: Score,
    /// The number of nodes searched when the engine printed the line, or 0 for a table row.
    pub nodes: u64,
    /// The expected wins, draws and losses, if the engine reports them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wdl: Option<Wdl>,
    /// The principal variation as UCI moves separated by spaces, with castling as king takes rook.
    /// It is empty if the engine gave none.
    pub pv: String,
}

impl Line {
    /// Creates a line without a principal variation or WDL.
    pub fn new(depth: u32, score: Score, nodes: u64) -> Self {
        Self { depth, score, nodes, wdl: None, pv: String::new() }
    }

    /// Returns the depth, score and nodes of this line.
    pub fn iteration(&self) -> Iteration {
        Iteration { depth: self.depth, score: self.score, nodes: self.nodes }
    }
}

/// A search that used its whole budget, with its finished iterations and the line of each
/// [`Reading`].
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Search {
    nodes: Budget,
    iterations: Vec<Iteration>,
    /// The line of the last finished iteration.
    completed: Option<Line>,
    /// The line of an iteration that the node limit cut short. If there is one, it is the published
    /// reading.
    cut_short: Option<Line>,
}

impl Search {
    /// Builds a search from its exact lines, in the order in which the engine printed them.
    pub fn from_lines(budget: Budget, lines: impl IntoIterator<Item = Line>) -> Self {
        let mut search =
            Self { nodes: budget, iterations: Vec::new(), completed: None, cut_short: None };
        for line in lines {
            if line.nodes < budget.get() {
                search.iterations.push(line.iteration());
                search.completed = Some(line);
                search.cut_short = None;
            } else {
                search.cut_short = Some(line);
            }
        }
        search
    }

    /// Returns the node budget of the search.
    pub fn budget(&self) -> Budget {
        self.nodes
    }

    /// Returns the iterations that finished within the budget.
    pub fn iterations(&self) -> &[Iteration] {
        &self.iterations
    }

    /// Returns the line that `reading` selects, if the engine printed one.
    pub fn line(&self, reading: Reading) -> Option<&Line> {
        match reading {
            Reading::Published => self.cut_short.as_ref().or(self.completed.as_ref()),
            Reading::Completed => self.completed.as_ref(),
        }
    }

    /// Returns the value in centipawns, or `None` if the line is missing or has a mate score.
    pub fn value(&self, reading: Reading) -> Option<i32> {
        self.line(reading)?.score.cp()
    }

    /// Whether the line of [`Reading::Published`] is from an iteration that the node limit cut off.
    pub fn is_cut_short(&self) -> bool {
        self.cut_short.is_some()
    }

    /// Returns the iterations that the same search would finish within a smaller budget. A node
    /// limit only truncates a search, so they are a prefix of [`Search::iterations`].
    pub fn iterations_within(&self, budget: Budget) -> &[Iteration] {
        let finished =
            self.iterations.iter().take_while(|iteration| iteration.nodes < budget.get()).count();
        &self.iterations[..finished]
    }

    /// Returns the [`Reading::Completed`] result that the same search would give at a smaller
    /// budget, or `None` for a larger budget. It is exact, because a node limit only truncates.
    pub fn completed_at(&self, budget: Budget) -> Option<Iteration> {
        if budget > self.nodes {
            return None;
        }
        self.iterations.iter().rfind(|iteration| iteration.nodes < budget.get()).copied()
    }
}

/// A search that was stopped early on purpose. It does not count as a result at its budget.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[non_exhaustive]
#[serde(deny_unknown_fields)]
pub struct StoppedSearch {
    /// The node budget of the search.
    #[serde(rename = "nodes")]
    pub budget: Budget,
    /// The finished iterations. The last is the one that triggered the stop.
    pub iterations: Vec<Iteration>,
    /// The nodes that the engine used, including those between the trigger and the actual stop.
    /// This depends on timing, so equality ignores it.
    pub spent: u64,
}

impl StoppedSearch {
    /// Creates the record of a search that was stopped after `iterations`.
    pub fn new(budget: Budget, iterations: Vec<Iteration>, spent: u64) -> Self {
        Self { budget, iterations, spent }
    }
}

impl PartialEq for StoppedSearch {
    fn eq(&self, other: &Self) -> bool {
        self.budget == other.budget && self.iterations == other.iterations
    }
}

impl Eq for StoppedSearch {}
