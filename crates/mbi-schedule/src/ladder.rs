use std::{fmt, iter, str::FromStr};

use mbi_records::{Budget, ParseError};
use serde::{Deserialize, Serialize};

const MAX_STAGES: usize = 32;

/// Why a ladder is malformed.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LadderError {
    /// No stage, or too many.
    #[error("a ladder needs from 1 to {MAX_STAGES} stages, such as 100k:50,500k:40")]
    Length,
    /// A stage without a window, or with one that is no distance.
    #[error("the stage {0:?} needs a window of 0 or more whole centipawns, as in 100k:50")]
    Window(String),
    /// A budget is not a valid node count.
    #[error(transparent)]
    Budget(#[from] ParseError),
    /// A budget that is not above the one before it.
    #[error("budgets must rise from stage to stage, but {1} follows {0}")]
    NotRising(Budget, Budget),
}

/// One step of a [`Ladder`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stage {
    /// The budget of each search.
    pub nodes: Budget,
    /// An item advances while its distance from zero is at most this.
    pub window: u32,
}

impl Stage {
    /// A stage with this budget and window.
    pub const fn new(nodes: Budget, window: u32) -> Self {
        Self { nodes, window }
    }
}

/// Stages with rising budgets, written `100k:50,500k:40`. Windows need not shrink.
///
/// Stages are numbered from 0. Each stage past the last has twice the budget of the one before, and
/// the last window.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Vec<Stage>", into = "Vec<Stage>")]
pub struct Ladder(Vec<Stage>);

impl Ladder {
    /// The ladder's own stages, without the doublings.
    pub fn stages(&self) -> &[Stage] {
        &self.0
    }

    /// The number of the last stage, from which on an item is verified.
    pub fn last_stage(&self) -> usize {
        self.0.len() - 1
    }

    /// The budget of the last stage.
    pub fn verified_nodes(&self) -> Budget {
        self.0[self.last_stage()].nodes
    }

    /// The budget of every stage, doublings included, up to the largest budget there is.
    pub fn budgets(&self) -> impl Iterator<Item = Budget> {
        let doublings = iter::successors(self.verified_nodes().doubled(), |last| last.doubled());
        self.0.iter().map(|stage| stage.nodes).chain(doublings)
    }

    /// The stage that has this budget.
    pub fn stage_of(&self, budget: Budget) -> Option<usize> {
        self.budgets().position(|nodes| nodes == budget)
    }

    /// Whether a result lies inside its stage's window. One without a value never does.
    pub fn admits(&self, stage: usize, value: Option<i32>) -> bool {
        let window = self.0[stage.min(self.last_stage())].window;
        value.is_some_and(|value| value.unsigned_abs() <= window)
    }
}

/// The method's ladder: `100k:50,500k:40,2M:41,8M:32,32M:30,128M:35`.
impl Default for Ladder {
    fn default() -> Self {
        let stages = [(100, 50), (500, 40), (2_000, 41), (8_000, 32), (32_000, 30), (128_000, 35)];
        Self(stages.map(|(kilo, window)| Stage::new(Budget::of(kilo * 1000), window)).into())
    }
}

impl From<Stage> for Ladder {
    fn from(only: Stage) -> Self {
        Self(vec![only])
    }
}

impl TryFrom<Vec<Stage>> for Ladder {
    type Error = LadderError;

    fn try_from(stages: Vec<Stage>) -> Result<Self, LadderError> {
        if !(1..=MAX_STAGES).contains(&stages.len()) {
            return Err(LadderError::Length);
        }
        match stages.windows(2).find(|step| step[0].nodes >= step[1].nodes) {
            Some(step) => Err(LadderError::NotRising(step[0].nodes, step[1].nodes)),
            None => Ok(Self(stages)),
        }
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
        // Commas also group digits, so a stage ends only at the comma after its window.
        let (mut stages, mut rest) = (Vec::new(), text.trim());
        while !rest.is_empty() {
            let bad_window = || LadderError::Window(rest.chars().take(40).collect());
            let (nodes, tail) = rest.split_once(':').ok_or_else(bad_window)?;
            let (window, tail) = tail.split_once(',').unwrap_or((tail, ""));
            stages
                .push(Stage::new(nodes.parse()?, window.trim().parse().map_err(|_| bad_window())?));
            rest = tail.trim();
        }
        stages.try_into()
    }
}

impl fmt::Display for Ladder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let stages: Vec<_> = self.0.iter().map(|s| format!("{}:{}", s.nodes, s.window)).collect();
        f.pad(&stages.join(","))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_the_method_s_ladder_in_any_notation() {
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
