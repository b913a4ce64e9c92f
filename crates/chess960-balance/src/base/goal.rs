//! What makes a pair a find of a hunt, or fit for a draw.

use std::fmt;

use mbi_records::{Budget, DrawRate, Line, Score};
use mbi_schedule::Band;

/// How many of the smallest searches show an engine's draw rate at each value.
pub(crate) const GAUGING_SEARCHES: usize = 128;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    Value { target: i32, within: u32 },
    Draws(DrawRate),
}

/// The figures of a finished search that a goal looks at.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Measures {
    pub(crate) cp: Option<i32>,
    /// In 1,000 games.
    pub(crate) draws: Option<u16>,
}

impl Measures {
    pub(crate) fn of(line: Option<&Line>) -> Self {
        Self {
            cp: line.and_then(|line| line.score.cp()),
            draws: line.and_then(|line| Some(line.wdl?.draw)),
        }
    }
}

impl Goal {
    pub(crate) const EVEN: Self = Self::Value { target: 0, within: Band::LIMITS[0].1 };

    /// For a find, how far it is from the middle of the goal. Any other search has no such number.
    pub(crate) fn miss(self, Measures { cp, draws }: Measures) -> Option<u32> {
        match self {
            Self::Value { target, within } => {
                Some(cp?.abs_diff(target)).filter(|miss| *miss <= within)
            }
            Self::Draws(rate) => {
                let draws = draws.filter(|draws| cp.is_some() && rate.contains(*draws))?;
                Some((2 * draws).abs_diff(rate.low() + rate.high()).into())
            }
        }
    }

    pub(crate) fn is_even(self) -> bool {
        matches!(self, Self::Value { target: 0, .. })
    }

    /// The nodes that it takes to learn the engine's draw rates before the hunt.
    pub(crate) fn gauging_nodes(self) -> u64 {
        if matches!(self, Self::Draws(_)) { GAUGING_SEARCHES as u64 * Budget::MIN.get() } else { 0 }
    }
}

/// Words that follow "pairs".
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
