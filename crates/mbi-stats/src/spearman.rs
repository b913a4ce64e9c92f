//! Spearman's rank correlation, in a form that is fast to recompute for many resamples.

use crate::ranks::{counts_to_doubled_ranks, levels};

/// Returns Spearman's rank correlation of `(x, y)` points, with mean ranks for ties.
///
/// The correlation is undefined for fewer than two points, when all `x` or all `y` are equal, and
/// when any number is NaN.
///
/// ```
/// use mbi_stats::spearman;
///
/// assert_eq!(spearman(&[(1.0, 9.0), (2.0, 4.0), (3.0, 1.0)]), Some(-1.0));
/// assert_eq!(spearman(&[(1.0, 0.5), (2.0, 0.5)]), None);
/// ```
pub fn spearman(points: &[(f64, f64)]) -> Option<f64> {
    RankedPoints::new(points)?.correlation(&vec![1; points.len()])
}

/// Points that are sorted once, so that the correlation of any resample takes linear time.
pub(crate) struct RankedPoints {
    x: Axis,
    y: Axis,
}

impl RankedPoints {
    /// Sorts the points. Returns `None` if any number is NaN, which has no rank.
    pub(crate) fn new(points: &[(f64, f64)]) -> Option<Self> {
        let (xs, ys): (Vec<f64>, Vec<f64>) = points.iter().copied().unzip();
        Some(Self { x: Axis::new(&xs)?, y: Axis::new(&ys)? })
    }

    /// Returns the correlation of the resample that holds `copies[i]` copies of point `i`. The
    /// resample must be as large as the original sample.
    pub(crate) fn correlation(&mut self, copies: &[u64]) -> Option<f64> {
        let deviations = self.x.deviations(copies).zip(self.y.deviations(copies));
        // The sums grow as the cube of the size, and in 128 bits they stay exact.
        let product = |a: i64, b: i64| i128::from(a) * i128::from(b);
        let mut xy = 0;
        let mut xx = 0;
        let mut yy = 0;
        for ((x, y), &count) in deviations.zip(copies) {
            let count = count.cast_signed();
            xy += product(count * x, y);
            xx += product(count * x, x);
            yy += product(count * y, y);
        }

        if xx <= 0 || yy <= 0 {
            return None;
        }
        let correlation = xy as f64 / (xx as f64 * yy as f64).sqrt();
        Some(correlation.clamp(-1.0, 1.0))
    }
}

/// One coordinate of the points.
struct Axis {
    /// For each point, the number of distinct coordinates below its own.
    level_of_point: Vec<usize>,
    /// Scratch space with one slot for each level. Keeping it spares each resample an allocation.
    by_level: Vec<u64>,
}

impl Axis {
    fn new(values: &[f64]) -> Option<Self> {
        if values.iter().any(|value| value.is_nan()) {
            return None;
        }
        // Adding zero turns -0 into 0, which `total_cmp` would otherwise tell apart.
        let level_of_point = levels(values, |a, b| (a + 0.0).total_cmp(&(b + 0.0)));
        let level_count = level_of_point.iter().max().map_or(0, |highest| highest + 1);
        Some(Self { level_of_point, by_level: vec![0; level_count] })
    }

    /// Returns twice the distance of each point's rank from the mean rank, in the resample
    /// `copies`.
    fn deviations(&mut self, copies: &[u64]) -> impl Iterator<Item = i64> {
        let by_level = self.by_level.as_mut_slice();
        by_level.fill(0);
        for (&level, count) in self.level_of_point.iter().zip(copies) {
            by_level[level] += count;
        }
        counts_to_doubled_ranks(by_level);
        let doubled_mean = copies.len() as i64 + 1;
        self.level_of_point.iter().map(move |&level| by_level[level].cast_signed() - doubled_mean)
    }
}
