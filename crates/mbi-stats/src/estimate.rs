//! Estimating what a deep search would say, from a shallow one of every pair of players.

use crate::quantile::quantile;

/// The share of deeper values that a range leaves out on each side, so that it holds four in five.
const SHARE_OUTSIDE: f64 = 0.1;
/// A constant and three predictors.
const TERMS: usize = 4;
/// A term that keeps less than this share of its spread adds nothing to the terms before it.
const ROUNDING: f64 = 1e-9;
/// A surprise is cut off here, so that one blunder of a shallow search moves no estimate far.
const MOST_SURPRISE_CP: f64 = 100.0;
/// Enough rounds for [`shares_of_features`] to settle, each of which leaves about 0.8 of the error.
const ROUNDS: usize = 60;

/// A shallow value of every pair of players, and what follows from those.
///
/// ```
/// let table = [30, 70, -10, 30].map(i16::to_le_bytes);
/// let screen = mbi_stats::Screened::new(&table, vec![vec![1], vec![0]]);
/// assert_eq!(screen.strengths(), [20.0, -20.0]);
/// assert_eq!(screen.predictors([0, 1]), [70.0, 0.0, 0.0]);
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Screened<'a> {
    table: &'a [[u8; 2]],
    neighbours: Vec<Vec<usize>>,
    /// The first player's edge between equals.
    mean: f64,
    strengths: Vec<f64>,
}

impl<'a> Screened<'a> {
    /// `table` is square, with a row for each first player, and has centipawns for that player. Each
    /// is an `i16` as little-endian bytes, so that a file can be read in place.
    /// `neighbours` lists for each player those that are most like it.
    pub fn new(table: &'a [[u8; 2]], neighbours: Vec<Vec<usize>>) -> Self {
        let players = neighbours.len();
        let mut leads = vec![0_i64; players];
        let mut total = 0;
        for (first, row) in table.chunks_exact(players.max(1)).take(players).enumerate() {
            let mut sum = 0;
            for (lead, bytes) in leads.iter_mut().zip(row) {
                let value = i64::from(i16::from_le_bytes(*bytes));
                *lead -= value;
                sum += value;
            }
            leads[first] += sum;
            total += sum;
        }
        let strengths = leads.into_iter().map(|lead| lead as f64 / (2 * players) as f64).collect();
        Self { mean: total as f64 / table.len().max(1) as f64, table, neighbours, strengths }
    }

    /// Half the difference between each player's mean value as the first player and as the second.
    pub fn strengths(&self) -> &[f64] {
        &self.strengths
    }

    /// The shallow value of two players, who must be in the table.
    pub fn value(&self, [first, second]: [usize; 2]) -> i32 {
        i16::from_le_bytes(self.table[first * self.strengths.len() + second]).into()
    }

    /// What an [`Estimator`] goes by: the value that the strengths lead one to expect, by how much
    /// the shallow value surprises, and the mean surprise where one player gives way to a neighbour.
    pub fn predictors(&self, pair @ [first, second]: [usize; 2]) -> [f64; 3] {
        let [of_first, of_second] = pair.map(|player| &self.neighbours[player]);
        let around = of_first.iter().map(|other| self.surprise([*other, second])).sum::<f64>()
            + of_second.iter().map(|other| self.surprise([first, *other])).sum::<f64>();
        let count = (of_first.len() + of_second.len()).max(1) as f64;
        [self.expected(pair), self.surprise(pair), around / count]
    }

    fn expected(&self, [first, second]: [usize; 2]) -> f64 {
        self.mean + self.strengths[first] - self.strengths[second]
    }

    fn surprise(&self, pair: [usize; 2]) -> f64 {
        (f64::from(self.value(pair)) - self.expected(pair))
            .clamp(-MOST_SURPRISE_CP, MOST_SURPRISE_CP)
    }
}

/// Fits each value by least squares as a sum of one share for each of its `N` features, which are
/// numbered below `count`. Of fits that are equally good, it gives the one with the smallest shares.
pub fn shares_of_features<const N: usize>(items: &[([usize; N], f64)], count: usize) -> Vec<f64> {
    let mut shares = vec![0.0; count];
    for _ in 0..ROUNDS {
        let mut left = vec![(0.0, 0.0); count];
        for (features, value) in items {
            let rest = value - features.iter().map(|at| shares[*at]).sum::<f64>();
            features.iter().for_each(|at| left[*at] = (left[*at].0 + rest, left[*at].1 + 1.0));
        }
        // All N features of an item move at once, so a step of 2 / N would swing for ever.
        let step = |(rest, items): (f64, f64)| 1.6 / N as f64 * rest / items.max(1.0);
        shares.iter_mut().zip(left).for_each(|(share, left)| *share += step(left));
    }
    shares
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

    /// The estimates of one first player against each second player.
    pub fn estimate_row(&self, screened: &Screened<'_>, first: usize) -> Vec<i32> {
        let seconds = 0..screened.strengths.len();
        seconds.map(|second| self.estimate(screened.predictors([first, second]))).collect()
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
