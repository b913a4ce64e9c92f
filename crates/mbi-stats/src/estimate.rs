//! Estimating a pair's value in a deep search by linear regression. The predictors come from the
//! *screen*, which is one shallow search of every pair.

use crate::{ScreenTable, quantile::quantile};

/// The share of deeper values that a range leaves out on each side, so that it holds four in five.
const TAIL_SHARE: f64 = 0.1;

/// The number of terms of the fit: an intercept and three predictors.
const TERMS: usize = 4;

/// A term is collinear with the terms before it if elimination leaves less than this share of its
/// sum of squares.
const COLLINEARITY_TOLERANCE: f64 = 1e-9;

/// The normal equations of the fit. Each row has its right-hand side at the end.
type NormalEquations = [[f64; TERMS + 1]; TERMS];

/// A least-squares fit of a deeper search's value to three predictors, with the range of its
/// errors.
///
/// ```
/// use mbi_stats::Estimator;
///
/// let point = |n: i32| ([n, n % 7, n % 3].map(f64::from), 10 + 2 * n - n % 7);
/// let sample: Vec<_> = (0..50).map(point).collect();
/// let estimator = Estimator::fit(&sample).expect("the predictors differ");
/// assert_eq!(estimator.estimate([100.0, 5.0, 0.0]), 205);
/// assert_eq!(estimator.margins(), [0, 0]);
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Estimator {
    coefficients: [f64; TERMS],
    margins: [i32; 2],
}

impl Estimator {
    /// Fits a sample of predictors, each with its deeper value.
    ///
    /// Returns `None` if the sample has no more points than the fit has terms, or if one predictor
    /// follows from the others.
    pub fn fit(sample: &[([f64; 3], i32)]) -> Option<Self> {
        if sample.len() <= TERMS {
            return None;
        }
        let coefficients = solve(normal_equations(sample))?;
        let mut estimator = Self { coefficients, margins: [0; 2] };

        let mut errors = Vec::with_capacity(sample.len());
        for &(predictors, deeper) in sample {
            errors.push(f64::from(deeper) - f64::from(estimator.estimate(predictors)));
        }
        let low = quantile(&mut errors, TAIL_SHARE)?;
        let high = quantile(&mut errors, 1.0 - TAIL_SHARE)?;
        estimator.margins = [low.round() as i32, high.round() as i32];
        Some(estimator)
    }

    /// Returns the deeper value to expect from these predictors.
    pub fn estimate(&self, [x1, x2, x3]: [f64; 3]) -> i32 {
        let [intercept, b1, b2, b3] = self.coefficients;
        (intercept + b1 * x1 + b2 * x2 + b3 * x3).round() as i32
    }

    /// Returns the estimates for row `first` of the screen, which is one back rank of White against
    /// each back rank of Black.
    pub fn estimate_row(&self, screen: &ScreenTable<'_>, first: usize) -> Vec<i32> {
        let players = screen.strengths().len();
        (0..players).map(|second| self.estimate(screen.predictors([first, second]))).collect()
    }

    /// Returns what to add to an estimate for the low end of its range, and for the high end, such
    /// as `[-31, 29]`. The ranges hold four in five of the sample's deeper values.
    pub fn margins(&self) -> [i32; 2] {
        self.margins
    }
}

fn normal_equations(sample: &[([f64; 3], i32)]) -> NormalEquations {
    let mut equations = [[0.0; TERMS + 1]; TERMS];
    for &([x1, x2, x3], deeper) in sample {
        let point = [1.0, x1, x2, x3, deeper.into()];
        for (equation, term) in equations.iter_mut().zip(point) {
            for (sum, other_term) in equation.iter_mut().zip(point) {
                *sum += term * other_term;
            }
        }
    }
    equations
}

/// Solves the equations by Gauss-Jordan elimination, or returns `None` if they are singular. Normal
/// equations are positive definite, so their rows never need to be exchanged.
fn solve(mut equations: NormalEquations) -> Option<[f64; TERMS]> {
    let sums_of_squares: [f64; TERMS] = std::array::from_fn(|term| equations[term][term]);
    for (term, sum_of_squares) in sums_of_squares.into_iter().enumerate() {
        let pivot = equations[term][term];
        let is_independent = pivot > sum_of_squares * COLLINEARITY_TOLERANCE;
        if !is_independent {
            return None;
        }

        let pivot_row = equations[term].map(|entry| entry / pivot);
        for equation in &mut equations {
            let factor = equation[term];
            for (entry, pivot_entry) in equation.iter_mut().zip(pivot_row) {
                *entry -= factor * pivot_entry;
            }
        }
        equations[term] = pivot_row;
    }
    Some(equations.map(|equation| equation[TERMS]))
}
