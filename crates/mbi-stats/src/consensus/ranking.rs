//! From the sources' values of each start to its weighted mean, its balance index (from 0 to 100,
//! the most balanced) and the range of that index.

use super::{reliability::Reliability, source::Scale};
use crate::{RankBy, balance_index};

/// The 90% quantile of the normal distribution. Four values in five lie within this many standard
/// deviations of the mean.
const Z_80: f64 = 1.281_551_565_544_600_4;

/// The share of a search's error variance that a search of four times the nodes is assumed to keep.
/// It is interpolated from our own searches, where eight times the nodes kept 0.46.
const DEEPER_ERROR_SHARE: f64 = 0.6;

/// The consensus of one start.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct StartConsensus {
    /// The weighted mean of the sources on their common scale, rounded to a tenth.
    pub value: f64,
    /// The balance index of `value` among all starts, from 0 to 100 (the most balanced), as
    /// [`balance_index`] computes it.
    pub index: u8,
    /// The low end of the range that should hold a deeper search's balance index four times in
    /// five.
    pub low: u8,
    /// The high end of that range. The range always holds `index`.
    pub high: u8,
}

/// One source's value of one start.
pub(super) struct Measurement {
    pub(super) z_score: f64,
    pub(super) reliability: Reliability,
}

/// What the sources together say of one start's value, on their common scale.
#[derive(Clone, Copy)]
pub(super) struct StartEstimate {
    /// The weighted mean, in tenths of a centipawn.
    mean_tenths: i32,
    /// The low end of the interval that should hold a deeper search's value four times in five.
    deeper_low: f64,
    /// The high end of that interval.
    deeper_high: f64,
}

impl StartEstimate {
    /// Combines the measurements of a start. Returns `None` if there are none.
    ///
    /// `baseline` is the reliability of the search that the deeper search improves on. The sum of
    /// the sources' precisions is divided by `inflation`, which is above 1 if their errors are
    /// correlated.
    pub(super) fn new(
        measurements: &[Measurement],
        baseline: Reliability,
        inflation: f64,
        scale: Scale,
    ) -> Option<Self> {
        if measurements.is_empty() {
            return None;
        }
        let mut weighted_sum = 0.0;
        let mut total_weight = 0.0;
        let mut total_precision = 0.0;
        for Measurement { z_score, reliability } in measurements {
            weighted_sum += z_score * reliability.weight();
            total_weight += reliability.weight();
            total_precision += reliability.precision();
        }
        let mean = scale.value_at(weighted_sum / total_weight);

        // A start that looks extreme is partly so by error, so a deeper search regresses toward the
        // mean. The 1 is the precision of the prior, which is the spread of all starts.
        let precision = 1.0 + total_precision / inflation;
        let deeper_error = DEEPER_ERROR_SHARE * baseline.error_variance();
        let expected = (1.0 - deeper_error).sqrt() * weighted_sum / inflation / precision;
        let margin = Z_80 * ((1.0 - deeper_error) / precision + deeper_error).sqrt();

        Some(Self {
            mean_tenths: (10.0 * mean).round() as i32,
            deeper_low: scale.value_at(expected - margin),
            deeper_high: scale.value_at(expected + margin),
        })
    }

    fn mean(self) -> f64 {
        f64::from(self.mean_tenths) / 10.0
    }
}

/// Gives each start its balance index, and turns the interval of its value into a range of balance
/// indices.
pub(super) fn rank_starts(
    estimates: &[Option<StartEstimate>],
    scale: Scale,
    rank_by: RankBy,
) -> Vec<Option<StartConsensus>> {
    let tenths: Vec<i32> = estimates.iter().flatten().map(|start| start.mean_tenths).collect();
    let mut placings = balance_index(&tenths, rank_by).into_iter();

    // Means lie closer together than the values of one search do. Stretched to that search's scale,
    // they stand for the values among which a deeper search would be ranked.
    let means = estimates.iter().flatten().map(|start| start.mean());
    let scale_of_means = Scale::of(means.clone());
    let all_edges: Vec<f64> =
        means.map(|mean| edge(scale.value_at(scale_of_means.z_score(mean)), rank_by)).collect();
    let means_differ = scale_of_means.std_dev > 0.0;

    let rank_start = |estimate: &Option<StartEstimate>| {
        let estimate = (*estimate)?;
        let index = placings.next()?.mbi?;

        let StartEstimate { deeper_low, deeper_high, .. } = estimate;
        let largest_edge = edge(deeper_low, rank_by).max(edge(deeper_high, rank_by));
        let smallest_edge = match rank_by {
            RankBy::Signed => deeper_low,
            // An interval that holds zero allows an edge of zero.
            RankBy::Distance => deeper_low.max(-deeper_high).max(0.0),
        };
        let low = balance_index_among(&all_edges, largest_edge).min(index);
        let high = if means_differ {
            balance_index_among(&all_edges, smallest_edge).max(index)
        } else {
            100
        };
        Some(StartConsensus { value: estimate.mean(), index, low, high })
    };
    estimates.iter().map(rank_start).collect()
}

/// Returns the number by which a value is ranked. Smaller is more balanced.
fn edge(value: f64, rank_by: RankBy) -> f64 {
    match rank_by {
        RankBy::Distance => value.abs(),
        RankBy::Signed => value,
    }
}

/// Returns the balance index that `edge` would have among `all_edges`, which is the percentage of
/// them that are larger.
fn balance_index_among(all_edges: &[f64], edge: f64) -> u8 {
    let less_balanced = all_edges.iter().filter(|other| **other > edge).count();
    (100.0 * less_balanced as f64 / all_edges.len() as f64).round() as u8
}
