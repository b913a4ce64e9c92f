use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{Budget, ParseError, Score, Wdl};

/// Which of the engine's lines counts as a search's result.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reading {
    /// The last line without a bound, even if the node limit cut its iteration off. The published
    /// numbers follow this rule.
    #[default]
    Published,
    /// The last line without a bound whose node count is below the budget.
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
    /// The nodes searched when it finished.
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

/// One `info` line with an exact score, without its timings.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
#[serde(deny_unknown_fields)]
pub struct Line {
    /// The depth in plies, or 0 for a row of a table that states none.
    pub depth: u32,
    /// The score.
    pub score: Score,
    /// The nodes searched when the engine printed it, or 0 for a row of a table.
    pub nodes: u64,
    /// Win, draw and loss, if the engine gives them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wdl: Option<Wdl>,
    /// The variation as UCI moves between spaces, castling as king takes rook. Empty if the engine
    /// gave none.
    pub pv: String,
}

impl Line {
    /// A line without a variation or win, draw and loss.
    pub fn new(depth: u32, score: Score, nodes: u64) -> Self {
        Self { depth, score, nodes, wdl: None, pv: String::new() }
    }

    /// Its depth, score and nodes.
    pub fn iteration(&self) -> Iteration {
        Iteration { depth: self.depth, score: self.score, nodes: self.nodes }
    }
}

/// A search that used its whole budget: its finished iterations and both readings.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Search {
    nodes: Budget,
    iterations: Vec<Iteration>,
    completed: Option<Line>,
    /// The published line where it is not the completed one, so that no line is stored twice.
    cut_short: Option<Line>,
}

impl Search {
    /// Takes both readings from a search's exact lines, in the order that the engine printed them.
    pub fn from_lines(budget: Budget, lines: impl IntoIterator<Item = Line>) -> Self {
        let mut search =
            Self { nodes: budget, iterations: Vec::new(), completed: None, cut_short: None };
        for line in lines {
            if line.nodes < budget.get() {
                search.iterations.push(line.iteration());
                (search.completed, search.cut_short) = (Some(line), None);
            } else {
                search.cut_short = Some(line);
            }
        }
        search
    }

    /// The nodes that it was given.
    pub fn budget(&self) -> Budget {
        self.nodes
    }

    /// The iterations that finished within the budget.
    pub fn iterations(&self) -> &[Iteration] {
        &self.iterations
    }

    /// The line that `reading` picks, if the engine printed one.
    pub fn line(&self, reading: Reading) -> Option<&Line> {
        match reading {
            Reading::Published => self.cut_short.as_ref().or(self.completed.as_ref()),
            Reading::Completed => self.completed.as_ref(),
        }
    }

    /// The value in centipawns. A mate score, or a search without a reading, has none.
    pub fn value(&self, reading: Reading) -> Option<i32> {
        self.line(reading)?.score.cp()
    }

    /// Whether the node limit cut off the iteration of the published line.
    pub fn is_cut_short(&self) -> bool {
        self.cut_short.is_some()
    }

    /// The iterations that the same search finishes within a smaller budget. A node limit only
    /// truncates a search, so they are the first of its own.
    pub fn iterations_within(&self, budget: Budget) -> &[Iteration] {
        let finished = self.iterations.iter().take_while(|one| one.nodes < budget.get()).count();
        &self.iterations[..finished]
    }

    /// The `completed` result of the same search at a smaller budget. It is exact, because a node
    /// limit only truncates. A larger budget has none.
    pub fn completed_at(&self, budget: Budget) -> Option<Iteration> {
        let last = self.iterations.iter().rfind(|iteration| iteration.nodes < budget.get());
        last.copied().filter(|_| budget <= self.nodes)
    }
}

/// A search that was stopped on purpose. It is no result at its budget.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[non_exhaustive]
#[serde(deny_unknown_fields)]
pub struct StoppedSearch {
    /// The nodes that it was given.
    #[serde(rename = "nodes")]
    pub budget: Budget,
    /// The finished iterations, ending with the one that decided to stop.
    pub iterations: Vec<Iteration>,
    /// The nodes that the engine used, with those after the decision. This depends on timing, so
    /// it takes no part in equality.
    pub spent: u64,
}

impl StoppedSearch {
    /// A search stopped after `iterations`.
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
