//! How many games it takes to tell a slope from none.

use statrs::distribution::{ContinuousCDF, Normal};

use crate::tally::Z;

/// With this many standard errors between a slope and zero, four trials in five reach a verdict.
const ERRORS_FOR_FOUR_IN_FIVE: f64 = 2.8;

/// A trial of games from starts of different values, under an assumed slope.
///
/// It allows for the chance in single games alone. Starts that stray from the line lower its odds.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Power {
    /// The slope in standard errors, for one game. More games multiply it by their root.
    errors_a_game: f64,
}

impl Power {
    /// For a true `slope` in points for 100 centipawns, with this share of `draws`. `starts` are values
    /// in centipawns, each with its weight among the games.
    pub fn new(slope: f64, draws: f64, starts: &[(i32, u32)]) -> Self {
        let sum = |term: &dyn Fn(f64) -> f64| -> f64 {
            starts.iter().map(|(value, weight)| f64::from(*weight) * term(f64::from(*value))).sum()
        };
        let weight = sum(&|_| 1.0).max(1.0);
        let mean = sum(&|value| value) / weight;
        let spread_of_values = (sum(&|value| (value - mean) * (value - mean)) / weight).sqrt();
        let spread_of_scores = 50.0 * (1.0 - draws).max(0.01).sqrt();
        Self { errors_a_game: slope / 100.0 * spread_of_values / spread_of_scores }
    }

    /// The chance that this many games reach a verdict for the slope. It is only a forecast, and its
    /// last bit may differ between platforms.
    pub fn chance(self, games: usize) -> f64 {
        Normal::standard().cdf(self.errors_a_game * (games as f64).sqrt() - Z)
    }

    /// The games that reach a verdict four times in five, unless all values are the same.
    pub fn games_needed(self) -> Option<u64> {
        let root = ERRORS_FOR_FOUR_IN_FIVE / self.errors_a_game;
        root.is_finite().then(|| (root * root).ceil() as u64)
    }
}
