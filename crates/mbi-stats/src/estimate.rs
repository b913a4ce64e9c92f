//! Estimating what a deep search would say, from a shallow one of every pair of players.

use crate::quantile::quantile;

/// The share of deeper values that a range leaves out on each side, so that it holds four in five.
const SHARE_OUTSIDE: f64 = 0.1;
/// A constant and three predictors.
const TERMS: usize = 4;
/// A term that keeps less than this share of its spread adds nothing to the terms before it.
const ROUNDING: f64 = 1e-9;
/// A shallow value that is further than this from what the strengths predict is taken for a blunder
/// of its search. That is five standard deviations, and deeper searches seldom bear such a value out.
const WILD_CP: f64 = 200.0;

/// Each player's strength: half the difference between its mean value as the first player and as
/// the second.
///
/// ```
/// let strengths = mbi_stats::Strengths::of(&[30, 70, -10, 30]);
/// assert_eq!(strengths.all(), [20.0, -20.0]);
/// assert_eq!(strengths.predictors([0, 1], 90), [90.0, 20.0, -20.0]);
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Strengths {
    /// The first player's edge between equals.
    mean: f64,
    by_player: Vec<f64>,
}

impl Strengths {
    /// `table` is square, with a row for each first player, and has centipawns for that player.
    pub fn of(table: &[i16]) -> Self {
        let players = table.len().isqrt();
        let (mut leads, mut total) = (vec![0_i64; players], 0);
        for (first, row) in table.chunks_exact(players.max(1)).take(players).enumerate() {
            let sum = row.iter().copied().map(i64::from).sum::<i64>();
            leads[first] += sum;
            total += sum;
            leads.iter_mut().zip(row).for_each(|(lead, value)| *lead -= i64::from(*value));
        }
        Self {
            mean: total as f64 / table.len().max(1) as f64,
            by_player: leads.into_iter().map(|lead| lead as f64 / (2 * players) as f64).collect(),
        }
    }

    /// The strengths, in order of the table's rows.
    pub fn all(&self) -> &[f64] {
        &self.by_player
    }

    /// What an [`Estimator`] goes by for two players: their shallow value and their strengths.
    /// A wild value gives way to what the strengths predict.
    ///
    /// # Panics
    ///
    /// Panics if a player is not in the table.
    pub fn predictors(&self, players: [usize; 2], value: i32) -> [f64; 3] {
        let [first, second] = players.map(|player| self.by_player[player]);
        let (value, predicted) = (f64::from(value), self.mean + first - second);
        [if (value - predicted).abs() > WILD_CP { predicted } else { value }, first, second]
    }
}

/// A least-squares fit of a deeper value to three predictors, with the range of its errors.
///
/// ```
/// use mbi_stats::Estimator;
///
/// let sample = (0..50).map(|n| ([n, n % 7, n % 3].map(f64::from), 10 + 2 * n - n % 7));
/// let estimator = Estimator::fit(&Vec::from_iter(sample)).expect("the predictors differ");
/// assert_eq!(estimator.estimate([100.0, 5.0, 0.0]), 205);
/// assert_eq!(estimator.margins(), [0, 0]);
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Estimator {
    weights: [f64; TERMS],
    margins: [i32; 2],
}

impl Estimator {
    /// Fits each deeper value to its predictors. There is no fit if the sample is no larger than
    /// the number of weights, or if one predictor follows from the others.
    pub fn fit(sample: &[([f64; 3], i32)]) -> Option<Self> {
        // The normal equations, each with its right-hand side at the end.
        let mut equations = [[0.0; TERMS + 1]; TERMS];
        for &([a, b, c], deeper) in sample {
            let row = [1.0, a, b, c, deeper.into()];
            for (equation, term) in equations.iter_mut().zip(row) {
                equation.iter_mut().zip(row).for_each(|(sum, other)| *sum += term * other);
            }
        }
        let weights = solve(equations).filter(|_| sample.len() > TERMS)?;
        let fitted = Self { weights, margins: [0; 2] };
        let error =
            |&(predictors, deeper)| f64::from(deeper) - f64::from(fitted.estimate(predictors));
        let mut errors = Vec::from_iter(sample.iter().map(error));
        let [low, high] = [SHARE_OUTSIDE, 1.0 - SHARE_OUTSIDE]
            .map(|share| Some(quantile(&mut errors, share)?.round() as i32));
        Some(Self { margins: [low?, high?], ..fitted })
    }

    /// The deeper value to expect.
    pub fn estimate(&self, [a, b, c]: [f64; 3]) -> i32 {
        let [constant, for_a, for_b, for_c] = self.weights;
        (constant + for_a * a + for_b * b + for_c * c).round() as i32
    }

    /// What to add to an estimate for the low end of its range, and for the high end. The ranges
    /// hold four in five of the sample's deeper values.
    pub fn margins(&self) -> [i32; 2] {
        self.margins
    }
}

/// Gauss-Jordan elimination. Normal equations are positive definite, so they need no pivoting.
fn solve(mut equations: [[f64; TERMS + 1]; TERMS]) -> Option<[f64; TERMS]> {
    let spreads: [f64; TERMS] = std::array::from_fn(|term| equations[term][term]);
    for (term, spread) in spreads.into_iter().enumerate() {
        let pivot = Some(equations[term][term]).filter(|pivot| *pivot > spread * ROUNDING)?;
        let own = equations[term].map(|sum| sum / pivot);
        for equation in &mut equations {
            let factor = equation[term];
            equation.iter_mut().zip(own).for_each(|(sum, part)| *sum -= factor * part);
        }
        equations[term] = own;
    }
    Some(equations.map(|equation| equation[TERMS]))
}
