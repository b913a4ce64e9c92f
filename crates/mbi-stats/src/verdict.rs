//! The verdict that a confidence interval gives.

use std::fmt;

use serde::{Deserialize, Serialize};

/// What a confidence interval says of the claim that two quantities rise together.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// The interval lies above zero.
    Validated,
    /// The interval lies below zero.
    Contradicted,
    /// The interval holds zero.
    Inconclusive,
}

impl Verdict {
    /// Judges the interval from `low` to `high`. An end within `tolerance` of zero counts as zero.
    pub(crate) fn of_interval(low: f64, high: f64, tolerance: f64) -> Self {
        if low > tolerance {
            Self::Validated
        } else if high < -tolerance {
            Self::Contradicted
        } else {
            Self::Inconclusive
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Validated => "validated",
            Self::Contradicted => "contradicted",
            Self::Inconclusive => "inconclusive",
        })
    }
}
