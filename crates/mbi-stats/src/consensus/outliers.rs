//! Removing outliers: single values, such as typing errors, that lie far from all other sources.

use super::source::{Source, all_except, value_count};

/// Roughly, a value is an outlier if it lies this many standard deviations from the value of every
/// other source. [`remove_outliers`] widens this limit a little, and [`is_outlier`] has the exact
/// rule. Real searches come close: in the built-in data, one value lies 4.4 away.
const OUTLIER_DISTANCE: f64 = 5.0;

/// The spread of fewer values than this is too uncertain to call any of them an outlier.
const MIN_VALUES: usize = 10;

/// The distance from the first to the last decile of a normal distribution, in standard deviations.
const INTERDECILE_RANGE: f64 = 2.563;

/// Replaces the outliers with `None`, and returns their indices as `(source, start)`.
pub(super) fn remove_outliers(sources: &mut [Source]) -> Vec<(usize, usize)> {
    let z_scores: Vec<Source> = sources.iter().map(robust_z_scores).collect();
    let mut outliers = Vec::new();
    for (index, scores) in z_scores.iter().enumerate() {
        let others = all_except(&z_scores, index);
        // The spread of a small source is itself uncertain, so its limit is wider.
        let limit = OUTLIER_DISTANCE * (1.0 + MIN_VALUES as f64 / value_count(scores) as f64);

        for (start, score) in scores.iter().enumerate() {
            let Some(score) = *score else { continue };
            let other_scores = others.iter().filter_map(|other| *other.get(start)?);
            if is_outlier(score, other_scores, limit) {
                sources[index][start] = None;
                outliers.push((index, start));
            }
        }
    }
    outliers
}

/// Returns whether a z-score lies too far from those that the other sources give the same start.
fn is_outlier(score: f64, other_scores: impl Iterator<Item = f64> + Clone, limit: f64) -> bool {
    let distances = other_scores.map(|other| (score - other).abs());
    let nearest = distances.clone().fold(f64::INFINITY, f64::min);

    // One other source cannot outvote a value, unless the value is extreme in its own source too.
    let is_outvoted = distances.count() >= 2 && nearest > limit;
    let is_extreme = score.abs() > limit && nearest > limit / 2.0;
    is_outvoted || is_extreme
}

/// Returns the z-score of each value. The centre is the median and the spread comes from the
/// deciles, so that outliers affect neither. A source that is too small or constant has no scores.
fn robust_z_scores(source: &Source) -> Source {
    let mut sorted: Vec<f64> = source.iter().flatten().copied().collect();
    if sorted.len() < MIN_VALUES {
        return Vec::new();
    }
    sorted.sort_unstable_by(f64::total_cmp);

    let median = sorted[sorted.len() / 2];
    let tenth = sorted.len() / 10;
    let std_dev = (sorted[sorted.len() - 1 - tenth] - sorted[tenth]) / INTERDECILE_RANGE;
    if std_dev > 0.0 {
        source.iter().map(|value| value.map(|value| (value - median) / std_dev)).collect()
    } else {
        Vec::new()
    }
}
