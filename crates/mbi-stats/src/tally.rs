//! Counts of wins, draws and losses, with the score and its confidence interval.

use std::iter::Sum;

use serde::Serialize;

use crate::distributions::Z_95;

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
    /// Returns the number of games, up to `u32::MAX`.
    pub fn games(self) -> u32 {
        self.wins.saturating_add(self.draws).saturating_add(self.losses)
    }

    /// Returns the mean score from 0 to 1, with a draw as a half, or `None` if there are no games.
    pub fn score(self) -> Option<f64> {
        if self.games() == 0 {
            return None;
        }
        let wins = f64::from(self.wins);
        let draws = f64::from(self.draws);
        let losses = f64::from(self.losses);
        Some((wins + draws / 2.0) / (wins + draws + losses))
    }

    /// Returns a 95% interval for the score, within 0 to 1, or `None` if there are no games.
    ///
    /// This is Agresti and Coull's interval, extended to draws: the normal interval after adding
    /// 1.92 wins and as many losses. Draws narrow it, as they should, and the added games keep its
    /// width above zero when all results are the same.
    pub fn interval(self) -> Option<(f64, f64)> {
        if self.games() == 0 {
            return None;
        }
        let added_games = Z_95 * Z_95 / 2.0;
        let wins = f64::from(self.wins) + added_games;
        let draws = f64::from(self.draws);
        let losses = f64::from(self.losses) + added_games;
        let games = wins + draws + losses;
        let mean = (wins + draws / 2.0) / games;
        let squares = |count: f64, points: f64| count * (points - mean) * (points - mean);
        let variance = (squares(wins, 1.0) + squares(draws, 0.5) + squares(losses, 0.0)) / games;
        let margin = Z_95 * (variance / games).sqrt();
        Some(((mean - margin).max(0.0), (mean + margin).min(1.0)))
    }
}

/// Adds up the games of several tallies. Each count saturates at `u32::MAX`.
impl Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), |sum, tally| Self {
            wins: sum.wins.saturating_add(tally.wins),
            draws: sum.draws.saturating_add(tally.draws),
            losses: sum.losses.saturating_add(tally.losses),
        })
    }
}
