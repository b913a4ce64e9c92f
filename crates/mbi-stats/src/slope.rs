//! How White's score rises with a start's value, fitted over single games.

use std::ops::{Add, Sub};

use serde::Serialize;

use crate::{Tally, Verdict, tally::Z};

/// With fewer starts, the spread between them says too little.
const FEWEST_STARTS: usize = 10;
/// A slope this small is the arithmetic's own error.
const ROUNDING: f64 = 1e-9;
/// With this, `d / √(d² + ELO_SCALE²)` rises at zero as twice the expected score of Elo's formula does.
const ELO_SCALE: f64 = 347.0;

/// The games of one start, as far as a fit needs them. It takes the same room for any number.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct StartGames {
    tally: Tally,
    rated: i64,
    rated_half_points: i64,
    /// Sums over the rated games of White's lead in rating, its square, and its product with the
    /// half points. They are whole numbers, so the order of the games changes no bit.
    lead: [i64; 3],
}

impl StartGames {
    /// Adds a game in which White made 0, 1 or 2 half points, with White's rating less Black's if
    /// both have one.
    pub fn add(&mut self, half_points: u8, elo_difference: Option<i32>) {
        let Tally { wins, draws, losses } = &mut self.tally;
        let count = [losses, draws, wins]
            .into_iter()
            .nth(half_points.min(2).into())
            .expect("there are three");
        *count = count.saturating_add(1);
        if let Some(difference) = elo_difference.map(f64::from) {
            // A lead of 800 points is not twice one of 400.
            let lead = (1000.0 * difference
                / (difference * difference + ELO_SCALE * ELO_SCALE).sqrt())
                as i64;
            let points = i64::from(half_points.min(2));
            (self.rated, self.rated_half_points) =
                (self.rated + 1, self.rated_half_points + points);
            self.lead =
                [self.lead[0] + lead, self.lead[1] + lead * lead, self.lead[2] + lead * points];
        }
    }

    /// White's results.
    pub fn tally(&self) -> Tally {
        self.tally
    }

    /// How many of the games have both ratings.
    pub fn rated(&self) -> u64 {
        self.rated.unsigned_abs()
    }

    /// All that the slope takes from the ratings.
    pub fn rating_sums(&self) -> RatingSums {
        let [lead, lead_squares, lead_half_points] = self.lead;
        let (games, half_points) = (self.rated, self.rated_half_points);
        RatingSums { games, half_points, lead, lead_squares, lead_half_points }
    }
}

/// Sums over the games of one start that have both players' ratings.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct RatingSums {
    /// How many there are.
    pub games: i64,
    /// White's half points.
    pub half_points: i64,
    /// White's lead in rating, on a scale from -1,000 to 1,000 that flattens large gaps.
    pub lead: i64,
    /// The square of that lead.
    pub lead_squares: i64,
    /// That lead times White's half points.
    pub lead_half_points: i64,
}

/// Games without ratings.
impl From<Tally> for StartGames {
    fn from(tally: Tally) -> Self {
        Self { tally, ..Self::default() }
    }
}

/// The rise in White's score, in points of a hundred, for 100 centipawns.
///
/// It is a least-squares fit over single games, net of the players' ratings where they have them.
/// The 95% interval is a jackknife over starts, so it allows for all that a start's games share.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Slope {
    /// The slope, unless all games have one value.
    pub slope: Option<f64>,
    /// The lower end of its interval, which needs games from 10 starts, and two different results.
    pub slope_low: Option<f64>,
    /// The upper end.
    pub slope_high: Option<f64>,
}

impl Slope {
    /// Fits the games of each start to its value in centipawns.
    pub fn fit(starts: &[(i32, StartGames)]) -> Self {
        let played = || starts.iter().filter(|(_, games)| games.tally.games() > 0).map(Sums::of);
        let (all, count) = (played().fold(Sums::default(), Sums::add), played().count());
        let Some(slope) = all.slope() else { return Self::default() };
        let shift_without =
            |start: Sums| (all - start).slope().map(|other| (other - slope) * (other - slope));
        let shifts: Option<f64> = played().map(shift_without).sum();
        // Equal results would give an interval of no width, which claims a certainty that they lack.
        let tally: Tally = starts.iter().map(|(_, games)| games.tally).sum();
        let results_differ = tally.wins.max(tally.draws).max(tally.losses) < tally.games();
        let margin = shifts.filter(|_| count >= FEWEST_STARTS && results_differ).map(|shifts| {
            let freedom = (count - 1) as f64;
            t_quantile(freedom) * (shifts * freedom / count as f64).sqrt()
        });
        let (slope_low, slope_high) = margin.map(|margin| (slope - margin, slope + margin)).unzip();
        Self { slope: Some(slope), slope_low, slope_high }
    }

    /// On which side of zero the interval lies, if there is one.
    pub fn verdict(&self) -> Option<Verdict> {
        Some(match self.slope_low.zip(self.slope_high)? {
            (low, _) if low > ROUNDING => Verdict::Validated,
            (_, high) if high < -ROUNDING => Verdict::Contradicted,
            _ => Verdict::Inconclusive,
        })
    }
}

/// The 97.5% quantile of Student's t, by its series around the normal one. Exports hold intervals
/// that rest on it, and statrs would make their last bit depend on the platform.
fn t_quantile(freedom: f64) -> f64 {
    let square = Z * Z;
    let terms = [
        (square + 1.0) / 4.0,
        ((5.0 * square + 16.0) * square + 3.0) / 96.0,
        (((3.0 * square + 19.0) * square + 17.0) * square - 15.0) / 384.0,
    ];
    Z * (1.0 + terms.iter().rev().fold(0.0, |rest, term| (term + rest) / freedom))
}

/// Sums over games, of the value `x`, White's half points `y` and the lead in rating `g`.
///
/// Rated games and others are kept apart, because each kind has a mean score of its own.
#[derive(Clone, Copy, Default)]
struct Sums {
    /// n, x, y, xx, xy.
    unrated: [i128; 5],
    rated: [i128; 5],
    /// g, gg, gy, gx.
    lead: [i128; 4],
}

impl Sums {
    fn of((value, games): &(i32, StartGames)) -> Self {
        let x = i128::from(*value);
        let sums = |n: i128, y: i128| [n, n * x, y, n * x * x, x * y];
        let half_points = 2 * i128::from(games.tally.wins) + i128::from(games.tally.draws);
        let (n, y) = (i128::from(games.rated), i128::from(games.rated_half_points));
        let [g, gg, gy] = games.lead.map(i128::from);
        Self {
            unrated: sums(i128::from(games.tally.games()) - n, half_points - y),
            rated: sums(n, y),
            lead: [g, gg, gy, g * x],
        }
    }

    fn slope(&self) -> Option<f64> {
        // A sum of products, with both factors measured from their means.
        let centred = |n: i128, a: i128, b: i128, ab: i128| {
            if n == 0 { 0.0 } else { (n * ab - a * b) as f64 / n as f64 }
        };
        let [mut xx, mut xy] = [0.0; 2];
        for [n, x, y, sum_xx, sum_xy] in [self.unrated, self.rated] {
            (xx, xy) = (xx + centred(n, x, x, sum_xx), xy + centred(n, x, y, sum_xy));
        }
        let ([n, x, y, ..], [g, gg, gy, gx]) = (self.rated, self.lead);
        let (gg, gy, gx) = (centred(n, g, g, gg), centred(n, g, y, gy), centred(n, g, x, gx));
        let (net_xx, net_xy) =
            if gg > 0.0 { (xx - gx * gx / gg, xy - gx * gy / gg) } else { (xx, xy) };
        // Half points to points of a hundred, and one centipawn to a hundred.
        (net_xx > xx * 1e-9).then(|| 50.0 * 100.0 * net_xy / net_xx)
    }

    fn combine(self, other: Self, sign: i128) -> Self {
        fn each<const N: usize>(own: [i128; N], other: [i128; N], sign: i128) -> [i128; N] {
            std::array::from_fn(|at| own[at] + sign * other[at])
        }
        Self {
            unrated: each(self.unrated, other.unrated, sign),
            rated: each(self.rated, other.rated, sign),
            lead: each(self.lead, other.lead, sign),
        }
    }
}

impl Add for Sums {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.combine(other, 1)
    }
}

impl Sub for Sums {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combine(other, -1)
    }
}

#[cfg(test)]
mod tests {
    use statrs::distribution::{ContinuousCDF, StudentsT};

    #[test]
    fn the_series_gives_the_quantile_of_t() {
        for freedom in [9.0, 19.0, 959.0] {
            let exact = StudentsT::new(0.0, 1.0, freedom).unwrap().inverse_cdf(0.975);
            assert!((super::t_quantile(freedom) - exact).abs() < 5e-4, "{freedom}");
        }
    }
}
