use std::iter::Sum;

use serde::Serialize;

/// The 97.5% quantile of the normal distribution. Computing it takes logarithms, whose last bit
/// differs between platforms.
pub(crate) const Z: f64 = 1.959_963_984_540_054;

/// The results of some games, from one side's view.
///
/// ```
/// use mbi_stats::Tally;
///
/// let tally = Tally { wins: 15, draws: 30, losses: 5 };
/// assert_eq!(tally.score(), Some(0.6));
/// assert!(tally.interval().is_some_and(|(low, high)| 0.5 < low && high < 0.7));
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Tally {
    /// Games won.
    pub wins: u32,
    /// Games drawn.
    pub draws: u32,
    /// Games lost.
    pub losses: u32,
}

impl Tally {
    /// The count of games, up to `u32::MAX`.
    pub fn games(self) -> u32 {
        self.wins.saturating_add(self.draws).saturating_add(self.losses)
    }

    /// The points a game, from 0 to 1, with a draw as a half. Without games there is none.
    pub fn score(self) -> Option<f64> {
        let [wins, draws, losses] = self.counts()?;
        Some((wins + draws / 2.0) / (wins + draws + losses))
    }

    /// A 95% interval for the score, inside 0 to 1. Without games there is none.
    ///
    /// This is Agresti and Coull's interval, extended to draws: the normal interval after adding
    /// 1.92 wins and as many losses. Draws narrow it, as they should, and the added games keep it
    /// from closing when all results are the same.
    pub fn interval(self) -> Option<(f64, f64)> {
        let [wins, draws, losses] = self.counts()?;
        let (wins, losses) = (wins + Z * Z / 2.0, losses + Z * Z / 2.0);
        let games = wins + draws + losses;
        let mean = (wins + draws / 2.0) / games;
        let spread = |count: f64, points: f64| count * (points - mean) * (points - mean);
        let variance = (spread(wins, 1.0) + spread(draws, 0.5) + spread(losses, 0.0)) / games;
        let margin = Z * (variance / games).sqrt();
        Some(((mean - margin).max(0.0), (mean + margin).min(1.0)))
    }

    fn counts(self) -> Option<[f64; 3]> {
        (self.games() > 0).then(|| [self.wins, self.draws, self.losses].map(f64::from))
    }
}

/// The games of several tallies together. Each count stops at `u32::MAX`.
impl Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), |sum, one| Self {
            wins: sum.wins.saturating_add(one.wins),
            draws: sum.draws.saturating_add(one.draws),
            losses: sum.losses.saturating_add(one.losses),
        })
    }
}

#[cfg(test)]
mod tests {
    use statrs::distribution::{ContinuousCDF, Normal};

    #[test]
    fn the_constant_is_the_normal_quantile() {
        assert!((Normal::standard().inverse_cdf(0.975) - super::Z).abs() < 1e-12);
    }
}
