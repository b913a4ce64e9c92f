//! The *goal*: a condition on a pair's value or draw rate.
//!
//! A *hunt* searches pairs until a given number of them meet its goal, and each such pair is a
//! *find*. Books and draws of pairs also apply a goal by default.

use std::fmt;

use mbi_records::{Budget, DrawRate, Line, Score};
use mbi_schedule::Band;

/// The number of searches, each at the smallest budget, that a hunt makes to learn the engine's
/// draw rate at each value.
pub(crate) const CALIBRATION_SEARCHES: usize = 128;

/// What a hunt looks for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    /// A value at most `within` centipawns from `target`.
    Value { target: i32, within: u32 },
    /// A draw rate in this range.
    Draws(DrawRate),
}

/// The figures of a finished search that a goal tests.
#[derive(Debug, Clone, Copy)]
pub(crate) struct SearchMetrics {
    /// The value in centipawns from White's side.
    pub(crate) cp: Option<i32>,
    /// The expected number of draws in 1,000 games.
    pub(crate) draws: Option<u16>,
}

impl SearchMetrics {
    pub(crate) fn of(line: Option<&Line>) -> Self {
        Self {
            cp: line.and_then(|line| line.score.cp()),
            draws: line.and_then(|line| Some(line.wdl?.draw)),
        }
    }
}

impl Goal {
    /// The greatest edge of an even pair, in centipawns.
    pub(crate) const EVEN_CP: u32 = Band::LIMITS[0].1;

    /// The published method's definition of an even pair.
    pub(crate) const EVEN: Self = Self::Value { target: 0, within: Self::EVEN_CP };

    /// Returns how far a search is from the middle of the goal, or `None` if it misses the goal.
    ///
    /// The distance serves only to order finds. For a value it is in centipawns. For a draw rate it
    /// is in draws per 2,000 games, so that the middle of the range is an integer.
    pub(crate) fn distance_if_met(self, metrics: SearchMetrics) -> Option<u32> {
        let cp = metrics.cp?;
        match self {
            Self::Value { target, within } => {
                let distance = cp.abs_diff(target);
                (distance <= within).then_some(distance)
            }
            Self::Draws(rate) => {
                let draws = metrics.draws.filter(|draws| rate.contains(*draws))?;
                Some((2 * draws).abs_diff(rate.low() + rate.high()).into())
            }
        }
    }

    /// Returns whether the goal is a value near zero.
    pub(crate) fn is_even(self) -> bool {
        matches!(self, Self::Value { target: 0, .. })
    }

    /// Returns the nodes that a hunt for this goal spends on learning the engine's draw rates.
    pub(crate) fn calibration_nodes(self) -> u64 {
        match self {
            Self::Value { .. } => 0,
            Self::Draws(_) => CALIBRATION_SEARCHES as u64 * Budget::MIN.get(),
        }
    }
}

/// Formats the goal as a phrase that follows "pairs", such as `within 10 cp of even`.
impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Value { target: 0, within } => write!(f, "within {within} cp of even"),
            Self::Value { target, within } => {
                write!(f, "within {within} cp of {}", Score::Cp(target))
            }
            Self::Draws(rate) => write!(f, "with {rate} draws"),
        }
    }
}
