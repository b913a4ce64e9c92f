//! Statistical power: how many games it takes to tell a slope from zero.
//!
//! The *slope* is the rise in White's score with a start's value. A trial *reaches a verdict* if
//! the 95% interval of its slope lies above zero.

use statrs::distribution::{ContinuousCDF, Normal};

use crate::distributions::Z_95;

/// If a slope lies this many standard errors from zero, four trials in five reach a verdict.
const Z_FOR_80_PERCENT_POWER: f64 = 2.8;

/// The least share of decisive games that is assumed, so that scores always have some spread.
const MIN_DECISIVE_SHARE: f64 = 0.01;

/// The power of a trial, which plays games from starts of different values to test an assumed
/// slope.
///
/// The forecast allows only for the luck in single games. Starts whose true scores lie off the
/// regression line lower the real chance of a verdict.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Power {
    /// The slope in standard errors after one game. It grows with the square root of the games.
    effect_size: f64,
}

impl Power {
    /// Describes a trial whose true `slope` is in percentage points for 100 centipawns.
    ///
    /// `draw_rate` is the share of drawn games. Each of `starts` is a value in centipawns, with
    /// that start's weight among the games.
    pub fn new(slope: f64, draw_rate: f64, starts: &[(i32, u32)]) -> Self {
        // A decisive game lies 50 percentage points from an even score, and a draw lies on it.
        let score_std_dev = 50.0 * (1.0 - draw_rate).max(MIN_DECISIVE_SHARE).sqrt();
        Self { effect_size: slope / 100.0 * weighted_std_dev(starts) / score_std_dev }
    }

    /// Returns the chance that this many games reach a verdict for the slope. The chance is only a
    /// forecast, and its last bit may differ between platforms.
    pub fn chance(self, games: usize) -> f64 {
        Normal::standard().cdf(self.effect_size * (games as f64).sqrt() - Z_95)
    }

    /// Returns the number of games that reach a verdict four times in five, or `None` if all starts
    /// have the same value.
    pub fn games_needed(self) -> Option<u64> {
        let root = Z_FOR_80_PERCENT_POWER / self.effect_size;
        root.is_finite().then(|| (root * root).ceil() as u64)
    }
}

/// Returns the standard deviation of values that each come with a weight.
fn weighted_std_dev(values: &[(i32, u32)]) -> f64 {
    let values = values.iter().map(|&(value, weight)| (f64::from(value), f64::from(weight)));
    let total_weight = values.clone().map(|(_, weight)| weight).sum::<f64>().max(1.0);
    let mean = values.clone().map(|(value, weight)| weight * value).sum::<f64>() / total_weight;
    let squares = values.map(|(value, weight)| weight * ((value - mean) * (value - mean)));
    (squares.sum::<f64>() / total_weight).sqrt()
}
