//! Spearman's correlation with a bootstrap confidence interval.

use std::ops::RangeInclusive;

use serde::Serialize;

use crate::{
    SeededRng, Verdict,
    quantile::quantile,
    spearman::{RankedPoints, spearman},
};

/// Spearman's correlation with its 95% interval. A figure that is undefined is `None`, never NaN.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Correlation {
    /// The correlation of the points themselves: see [`spearman()`].
    pub spearman: Option<f64>,
    /// The lower end of the interval.
    pub ci_low: Option<f64>,
    /// The upper end of the interval.
    pub ci_high: Option<f64>,
}

impl Correlation {
    /// The fewest points that get an interval. If a few points line up by chance, all their
    /// resamples line up too, which would pass for certainty.
    pub const MIN_POINTS: usize = 10;

    /// The numbers of resamples that give an interval. Fewer cannot locate a tail of 2.5%, and more
    /// only cost time and memory.
    pub const RESAMPLES: RangeInclusive<u32> = 100..=10_000_000;

    /// Computes the correlation of `points`, with a percentile interval from seeded resamples.
    ///
    /// Each resample draws as many points as there are, with replacement. The interval runs from
    /// the 2.5% to the 97.5% quantile of their correlations (type 7, as in NumPy and R). The
    /// interval depends on the seed, and also on the order of the points.
    ///
    /// A resample in which all `x` or all `y` are equal shows no association, and counts as zero.
    /// If such resamples were dropped, a single point that differs from all the rest could make the
    /// interval exclude zero.
    ///
    /// There is no interval when the correlation is undefined, with fewer than
    /// [`MIN_POINTS`](Self::MIN_POINTS) points, or outside [`RESAMPLES`](Self::RESAMPLES).
    pub fn bootstrap(points: &[(f64, f64)], resamples: u32, seed: u64) -> Self {
        let spearman = spearman(points);
        let has_interval = spearman.is_some()
            && points.len() >= Self::MIN_POINTS
            && Self::RESAMPLES.contains(&resamples);
        if has_interval && let Some((low, high)) = percentile_interval(points, resamples, seed) {
            return Self { spearman, ci_low: Some(low), ci_high: Some(high) };
        }
        Self { spearman, ci_low: None, ci_high: None }
    }

    /// Returns on which side of zero the interval lies, or `None` if there is no interval.
    pub fn verdict(&self) -> Option<Verdict> {
        Some(Verdict::of_interval(self.ci_low?, self.ci_high?, 0.0))
    }
}

/// Returns the 2.5% and the 97.5% quantile of the resamples' correlations.
fn percentile_interval(points: &[(f64, f64)], resamples: u32, seed: u64) -> Option<(f64, f64)> {
    let mut ranked = RankedPoints::new(points)?;
    let mut random_indices = SeededRng::new("bootstrap", &[seed]).many_below(points.len() as u64);

    // A resample is described by how many copies of each point it holds.
    let mut copies = vec![0; points.len()];
    let correlate_resample = |_| {
        copies.fill(0);
        // `for_each` is measurably faster than a `for` loop over this flattened iterator.
        random_indices.by_ref().take(points.len()).for_each(|index| copies[index as usize] += 1);
        ranked.correlation(&copies).unwrap_or(0.0)
    };
    let mut correlations: Vec<f64> = (0..resamples).map(correlate_resample).collect();

    let low = quantile(&mut correlations, 0.025)?;
    let high = quantile(&mut correlations, 0.975)?;
    Some((low, high))
}
