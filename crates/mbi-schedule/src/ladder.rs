//! The stages of a staged search. Each has a node budget and a *window*, which is how far from zero
//! an item's value may be for the item to go on to the next stage.

use std::{fmt, iter, str::FromStr};

use mbi_records::{Budget, ParseError};
use serde::{Deserialize, Serialize};

const MAX_STAGES: usize = 32;
/// The most characters of a malformed stage that an error message repeats.
const MAX_EXCERPT_CHARS: usize = 40;

/// Why a ladder is malformed.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LadderError {
    /// The ladder has no stages, or too many.
    #[error("a ladder needs from 1 to {MAX_STAGES} stages, such as 100k:50,500k:40")]
    Length,
    /// A stage has no window, or its window is not a whole number of 0 or more.
    #[error("the stage {0:?} needs a window of 0 or more whole centipawns, as in 100k:50")]
    Window(String),
    /// A budget is not a valid node count.
    #[error(transparent)]
    Budget(#[from] ParseError),
    /// A stage's budget is not larger than the budget of the stage before.
    #[error("budgets must rise from stage to stage, but {1} follows {0}")]
    NotRising(Budget, Budget),
}

/// One step of a [`Ladder`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stage {
    /// The budget of each search.
    pub nodes: Budget,
    /// An item advances to the next stage if its value is at most this many centipawns from zero.
    pub window: u32,
}

impl Stage {
    /// Creates a stage with this budget and window.
    pub const fn new(nodes: Budget, window: u32) -> Self {
        Self { nodes, window }
    }
}

/// Stages with rising budgets, each written `BUDGET:WINDOW`, as in `100k:50,500k:40`. Windows need
/// not shrink.
///
/// Stages are numbered from 0. The *doublings*, which are further searches of the most even items
/// after the last stage, continue that numbering. Each doubling has twice the budget of the stage
/// before it, and the window of the ladder's last stage.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Vec<Stage>", into = "Vec<Stage>")]
pub struct Ladder(Vec<Stage>);

impl Ladder {
    /// Returns the stages of the ladder itself, without the doublings.
    pub fn stages(&self) -> &[Stage] {
        &self.0
    }

    /// Returns the number of the last stage. An item is verified once it has had this stage.
    pub fn last_stage(&self) -> usize {
        self.0.len() - 1
    }

    /// Returns the budget of the last stage.
    pub fn verified_nodes(&self) -> Budget {
        self.0[self.last_stage()].nodes
    }

    /// Returns the budget of every stage, followed by those of the doublings up to [`Budget::MAX`].
    pub fn budgets(&self) -> impl Iterator<Item = Budget> {
        let doublings = iter::successors(self.verified_nodes().doubled(), |last| last.doubled());
        self.0.iter().map(|stage| stage.nodes).chain(doublings)
    }

    /// Returns the number of the stage or doubling that has this budget.
    pub fn stage_of(&self, budget: Budget) -> Option<usize> {
        self.budgets().position(|nodes| nodes == budget)
    }

    /// Whether `value` lies inside the window of `stage`. A missing value never does.
    pub fn admits(&self, stage: usize, value: Option<i32>) -> bool {
        let window = self.0[stage.min(self.last_stage())].window;
        value.is_some_and(|value| value.unsigned_abs() <= window)
    }
}

/// The ladder of Morozov's published method: `100k:50,500k:40,2M:41,8M:32,32M:30,128M:35`.
impl Default for Ladder {
    fn default() -> Self {
        Self(vec![
            Stage::new(Budget::of(100_000), 50),
            Stage::new(Budget::of(500_000), 40),
            Stage::new(Budget::of(2_000_000), 41),
            Stage::new(Budget::of(8_000_000), 32),
            Stage::new(Budget::of(32_000_000), 30),
            Stage::new(Budget::of(128_000_000), 35),
        ])
    }
}

impl From<Stage> for Ladder {
    fn from(stage: Stage) -> Self {
        Self(vec![stage])
    }
}

impl TryFrom<Vec<Stage>> for Ladder {
    type Error = LadderError;

    fn try_from(stages: Vec<Stage>) -> Result<Self, LadderError> {
        if !(1..=MAX_STAGES).contains(&stages.len()) {
            return Err(LadderError::Length);
        }
        for [earlier, later] in stages.array_windows() {
            if earlier.nodes >= later.nodes {
                return Err(LadderError::NotRising(earlier.nodes, later.nodes));
            }
        }
        Ok(Self(stages))
    }
}

impl From<Ladder> for Vec<Stage> {
    fn from(ladder: Ladder) -> Self {
        ladder.0
    }
}

impl FromStr for Ladder {
    type Err = LadderError;

    fn from_str(text: &str) -> Result<Self, LadderError> {
        let mut stages = Vec::new();
        let mut rest = text.trim();
        while !rest.is_empty() {
            let bad_window = || LadderError::Window(rest.chars().take(MAX_EXCERPT_CHARS).collect());
            // Commas also group digits, so a stage ends only at the comma after its window.
            let (nodes, after_colon) = rest.split_once(':').ok_or_else(bad_window)?;
            let (window, later_stages) = after_colon.split_once(',').unwrap_or((after_colon, ""));

            let nodes = nodes.parse()?;
            let window = window.trim().parse().map_err(|_| bad_window())?;
            stages.push(Stage::new(nodes, window));
            rest = later_stages.trim();
        }
        stages.try_into()
    }
}

impl fmt::Display for Ladder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let stages: Vec<String> =
            self.0.iter().map(|stage| format!("{}:{}", stage.nodes, stage.window)).collect();
        f.pad(&stages.join(","))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_ladder_parses_from_any_notation() {
        let ladder = "100,000:50, 500k:40,2e6:41,8M:32,32M:30,128M:35".parse::<Ladder>().unwrap();
        assert_eq!(ladder, Ladder::default());
        assert_eq!(ladder.to_string().parse(), Ok(ladder));
    }

    #[test]
    fn malformed_ladders_are_refused() {
        for (text, cause) in [
            ("", "from 1 to"),
            ("100k:50,100k:40", "must rise"),
            ("100k:-5", "window"),
            ("100k:50,1M", "window"),
            ("10:50", "1,000"),
        ] {
            assert!(text.parse::<Ladder>().unwrap_err().to_string().contains(cause), "{text}");
        }
    }

    #[test]
    fn doublings_end_before_they_overflow() {
        let budgets: Vec<Budget> = Ladder::default().budgets().collect();
        assert_eq!(budgets[6].get(), 256_000_000);
        assert_eq!(budgets.last().unwrap().doubled(), None);
    }
}
