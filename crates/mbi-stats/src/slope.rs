//! The slope: how White's score rises with a start's value, fitted over single games.
//!
//! In the formulas here, `x` is the start's value in centipawns, `y` is White's half points (0, 1
//! or 2), and `g` is White's lead in Elo rating, flattened as [`RatingSums`](crate::RatingSums)
//! describes. A name such as `xy` is the sum of that product over the games.

use serde::Serialize;

use crate::{StartGames, Tally, Verdict, distributions::t_95};

/// With fewer starts than this, the spread between them is too uncertain to give an interval.
const MIN_STARTS: usize = 10;

/// A slope or a share of a variance that is this small is only rounding error.
const TOLERANCE: f64 = 1e-9;

/// Converts half points per centipawn to percentage points per 100 centipawns.
const TO_PERCENT_PER_PAWN: f64 = 50.0 * 100.0;

/// The rise in White's score, in percentage points, for 100 centipawns.
///
/// The slope is a least-squares fit over single games, net of the players' ratings where they have
/// them. The 95% interval is a jackknife over starts, so it allows for correlation between the
/// games of one start.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Slope {
    /// The slope, or `None` if the starts of all games have the same value, or if the values vary
    /// only with the players' ratings.
    pub slope: Option<f64>,
    /// The lower end of the interval. An interval needs games from 10 starts, and two different
    /// results.
    pub slope_low: Option<f64>,
    /// The upper end of the interval.
    pub slope_high: Option<f64>,
}

impl Slope {
    /// Fits the slope to starts that each have a value in centipawns and their games.
    pub fn fit(starts: &[(i32, StartGames)]) -> Self {
        let by_start: Vec<Sums> = starts
            .iter()
            .filter(|(_, games)| games.tally().games() > 0)
            .map(|(value, games)| Sums::of_start(*value, games))
            .collect();
        let total = by_start.iter().fold(Sums::default(), |total, start| total.plus(start, 1));
        let Some(slope) = total.slope() else { return Self::default() };

        // Give no interval if all games have the same result. It would have no width, and so claim
        // a certainty that the games lack.
        let tally: Tally = starts.iter().map(|(_, games)| games.tally()).sum();
        let results_differ = tally.wins.max(tally.draws).max(tally.losses) < tally.games();
        let margin = if results_differ { jackknife_margin(&by_start, &total, slope) } else { None };
        Self {
            slope: Some(slope),
            slope_low: margin.map(|margin| slope - margin),
            slope_high: margin.map(|margin| slope + margin),
        }
    }

    /// Returns on which side of zero the interval lies, or `None` if there is no interval.
    pub fn verdict(&self) -> Option<Verdict> {
        Some(Verdict::of_interval(self.slope_low?, self.slope_high?, TOLERANCE))
    }
}

/// Returns the half-width of the 95% interval, from how far the slope moves when each start in turn
/// is left out. Returns `None` for too few starts, or if leaving out one of the starts makes the
/// slope undefined.
fn jackknife_margin(by_start: &[Sums], total: &Sums, slope: f64) -> Option<f64> {
    if by_start.len() < MIN_STARTS {
        return None;
    }
    let mut sum_of_squares = 0.0;
    for start in by_start {
        let shift = total.plus(start, -1).slope()? - slope;
        sum_of_squares += shift * shift;
    }
    let degrees_of_freedom = (by_start.len() - 1) as f64;
    let variance = sum_of_squares * degrees_of_freedom / by_start.len() as f64;
    Some(t_95(degrees_of_freedom) * variance.sqrt())
}

/// All sums that the fit needs. Rated and unrated games are kept apart, because each kind has a
/// mean score of its own.
#[derive(Default)]
struct Sums {
    unrated: GroupSums,
    rated: GroupSums,
}

impl Sums {
    fn of_start(value: i32, games: &StartGames) -> Self {
        let tally = games.tally();
        let half_points = 2 * i128::from(tally.wins) + i128::from(tally.draws);
        let ratings = games.rating_sums();

        let rated = GroupSums {
            g: ratings.lead.into(),
            gg: ratings.lead_squares.into(),
            gx: i128::from(ratings.lead) * i128::from(value),
            gy: ratings.lead_half_points.into(),
            ..GroupSums::without_ratings(value, ratings.games.into(), ratings.half_points.into())
        };
        let unrated_games = i128::from(tally.games()) - rated.games;
        let unrated = GroupSums::without_ratings(value, unrated_games, half_points - rated.y);
        Self { unrated, rated }
    }

    /// Returns these sums plus `factor` times `other`.
    fn plus(&self, other: &Self, factor: i128) -> Self {
        Self {
            unrated: self.unrated.plus(&other.unrated, factor),
            rated: self.rated.plus(&other.rated, factor),
        }
    }

    /// Returns the slope, unless the values do not vary, or vary only with the ratings.
    fn slope(&self) -> Option<f64> {
        let mut xx = 0.0;
        let mut xy = 0.0;
        for group in [&self.unrated, &self.rated] {
            xx += group.centre(group.xx, group.x, group.x);
            xy += group.centre(group.xy, group.x, group.y);
        }

        // Take out of both sums what the lead in rating explains.
        let rated = &self.rated;
        let gg = rated.centre(rated.gg, rated.g, rated.g);
        let gx = rated.centre(rated.gx, rated.g, rated.x);
        let gy = rated.centre(rated.gy, rated.g, rated.y);
        let mut net_xx = xx;
        let mut net_xy = xy;
        if gg > 0.0 {
            net_xx -= gx * gx / gg;
            net_xy -= gx * gy / gg;
        }

        (net_xx > xx * TOLERANCE).then(|| TO_PERCENT_PER_PAWN * net_xy / net_xx)
    }
}

/// The exact sums over one group of games. For unrated games, all sums with `g` are zero.
#[derive(Default)]
struct GroupSums {
    games: i128,
    x: i128,
    y: i128,
    xx: i128,
    xy: i128,
    g: i128,
    gg: i128,
    gx: i128,
    gy: i128,
}

impl GroupSums {
    /// Returns the sums over some games from one start, in which White scored `half_points` in all.
    fn without_ratings(value: i32, games: i128, half_points: i128) -> Self {
        let value = i128::from(value);
        Self {
            games,
            x: games * value,
            y: half_points,
            xx: games * value * value,
            xy: value * half_points,
            ..Self::default()
        }
    }

    /// Returns these sums plus `factor` times `other`.
    fn plus(&self, other: &Self, factor: i128) -> Self {
        Self {
            games: self.games + factor * other.games,
            x: self.x + factor * other.x,
            y: self.y + factor * other.y,
            xx: self.xx + factor * other.xx,
            xy: self.xy + factor * other.xy,
            g: self.g + factor * other.g,
            gg: self.gg + factor * other.gg,
            gx: self.gx + factor * other.gx,
            gy: self.gy + factor * other.gy,
        }
    }

    /// Returns the sum of `(a - mean(a)) * (b - mean(b))`, given the sums of `a * b`, `a` and `b`.
    fn centre(&self, sum_ab: i128, sum_a: i128, sum_b: i128) -> f64 {
        if self.games == 0 {
            return 0.0;
        }
        (self.games * sum_ab - sum_a * sum_b) as f64 / self.games as f64
    }
}
