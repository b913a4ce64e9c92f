//! The games of one start, reduced to the sums from which the [`Slope`](crate::Slope) of White's
//! score is fitted.

use crate::Tally;

/// A rating difference `d` is flattened to `d / √(d² + ELO_SCALE²)`. With this scale, that curve
/// has the same gradient at zero as `2 * E - 1`, where `E` is Elo's expected score.
const ELO_SCALE: f64 = 347.0;

/// The lead that an infinite rating difference would give.
const MAX_LEAD: f64 = 1000.0;

/// A summary of the games from one start. It takes the same memory for any number of games.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct StartGames {
    tally: Tally,
    ratings: RatingSums,
}

impl StartGames {
    /// Adds a game in which White scored 0, 1 or 2 half points. `elo_difference` is White's rating
    /// minus Black's, if both players have one.
    pub fn add(&mut self, half_points: u8, elo_difference: Option<i32>) {
        let half_points = half_points.min(2);
        let count = match half_points {
            0 => &mut self.tally.losses,
            1 => &mut self.tally.draws,
            _ => &mut self.tally.wins,
        };
        *count = count.saturating_add(1);

        if let Some(difference) = elo_difference {
            self.ratings.add(half_points.into(), rating_lead(difference));
        }
    }

    /// Returns White's results.
    pub fn tally(&self) -> Tally {
        self.tally
    }

    /// Returns the number of games in which both players have a rating.
    pub fn rated(&self) -> u64 {
        self.ratings.games.unsigned_abs()
    }

    /// Returns the sums over the games in which both players have a rating.
    pub fn rating_sums(&self) -> RatingSums {
        self.ratings
    }
}

/// Treats a tally as games without ratings.
impl From<Tally> for StartGames {
    fn from(tally: Tally) -> Self {
        Self { tally, ratings: RatingSums::default() }
    }
}

/// Sums over the games of one start in which both players have a rating. They are whole numbers, so
/// the order of the games cannot change the slope.
///
/// A game's *lead* is White's advantage in rating, on a scale from -1,000 to 1,000 that flattens
/// large differences.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RatingSums {
    /// The number of games.
    pub games: i64,
    /// The sum of White's half points.
    pub half_points: i64,
    /// The sum of the leads.
    pub lead: i64,
    /// The sum of the squared leads.
    pub lead_squares: i64,
    /// The sum of each game's lead times White's half points.
    pub lead_half_points: i64,
}

impl RatingSums {
    fn add(&mut self, half_points: i64, lead: i64) {
        self.games += 1;
        self.half_points += half_points;
        self.lead += lead;
        self.lead_squares += lead * lead;
        self.lead_half_points += lead * half_points;
    }
}

/// Flattens a rating difference, because 800 points do not raise the score twice as much as 400.
fn rating_lead(elo_difference: i32) -> i64 {
    let difference = f64::from(elo_difference);
    (MAX_LEAD * difference / (difference * difference + ELO_SCALE * ELO_SCALE).sqrt()) as i64
}
