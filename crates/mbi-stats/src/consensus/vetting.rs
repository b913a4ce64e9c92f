//! Finding the sources (each one search of all starts) that would mislead a consensus, or add
//! nothing to it.

use super::source::{Overlap, Scale, Source, all_except};

/// Two sources are judged against each other only if they share this many starts. On fewer, chance
/// could make a sound source look derived, unrelated or shifted.
const MIN_STARTS_TO_JUDGE: usize = 100;

/// A source is derived from the others if they explain more than this share of its variance. A real
/// search stays below it: others cannot explain its own error, which is taken to be at least 0.1 of
/// its variance.
const MAX_EXPLAINED_SHARE: f64 = 0.96;

/// A correlation is significant if it lies this many standard errors from zero.
const SIGNIFICANT: f64 = 3.0;

/// Enough rounds of coordinate descent for [`explained_share`] to converge.
const FITTING_ROUNDS: usize = 30;

/// Why a source is excluded from a consensus.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExclusionReason {
    /// The source lacks too many starts.
    Partial,
    /// The source is little more than a copy or a mean of other sources, which would count twice.
    Derived,
    /// The source correlates with no other source by more than chance explains.
    Unrelated,
    /// The source agrees far better with the others when its values are moved by one start, as when
    /// a table numbers the starts from 1 instead of 0.
    Shifted,
}

/// Returns the index of the source with the most negative correlation with the others, if that
/// correlation is significant. In a tie, as between the only two sources, the later one is named.
pub(super) fn reversed_source(sources: &[Source]) -> Option<usize> {
    let disagreement = |source: &Source, others: &[&Source]| -mean_significance(source, others);
    worst_source(sources, disagreement, SIGNIFICANT)
}

/// Returns the index of the source that most needs to be excluded, with the reason. In a tie, the
/// later source is named.
pub(super) fn next_exclusion(sources: &[Source]) -> Option<(usize, ExclusionReason)> {
    if let Some(index) = worst_source(sources, count_shifted_matches, 0.0) {
        return Some((index, ExclusionReason::Shifted));
    }
    if let Some(index) = worst_source(sources, explained_share, MAX_EXPLAINED_SHARE) {
        return Some((index, ExclusionReason::Derived));
    }
    let index = (0..sources.len())
        .rfind(|&index| is_unrelated(&sources[index], &all_except(sources, index)))?;
    Some((index, ExclusionReason::Unrelated))
}

/// Scores each source against all the others, and returns the index of the last source with the
/// highest score, if that score is above `limit`.
fn worst_source(
    sources: &[Source],
    score: impl Fn(&Source, &[&Source]) -> f64,
    limit: f64,
) -> Option<usize> {
    (0..sources.len())
        .map(|index| (index, score(&sources[index], &all_except(sources, index))))
        .filter(|(_, score)| *score > limit)
        .max_by(|(_, a), (_, b)| a.total_cmp(b))
        .map(|(index, _)| index)
}

/// Returns the mean significance of a source's correlations, or NaN if it overlaps no other source.
fn mean_significance(source: &Source, others: &[&Source]) -> f64 {
    let overlaps: Vec<Overlap> =
        others.iter().filter_map(|other| Overlap::of(source, other)).collect();
    overlaps.iter().map(Overlap::significance).sum::<f64>() / overlaps.len() as f64
}

/// Compares two sources, if they share enough starts to judge them by.
fn large_overlap(first: &[Option<f64>], second: &[Option<f64>]) -> Option<Overlap> {
    Overlap::of(first, second).filter(|overlap| overlap.count >= MIN_STARTS_TO_JUDGE)
}

/// Returns whether a source has a significant positive correlation with none of the others. It is
/// false if no other source shares enough starts to tell.
fn is_unrelated(source: &Source, others: &[&Source]) -> bool {
    others
        .iter()
        .filter_map(|other| large_overlap(source, other))
        .map(|overlap| overlap.significance())
        .reduce(f64::max)
        .is_some_and(|best| best < SIGNIFICANT)
}

/// Counts the other sources with which `source` agrees far better when it is moved by one start.
fn count_shifted_matches(source: &Source, others: &[&Source]) -> f64 {
    others.iter().filter(|other| agree_better_when_shifted(source, other)).count() as f64
}

fn agree_better_when_shifted(first: &Source, second: &Source) -> bool {
    if first.is_empty() || second.is_empty() {
        return false;
    }
    let unshifted = large_overlap(first, second).map_or(0.0, |overlap| overlap.significance());
    let shifted = [large_overlap(&first[1..], second), large_overlap(first, &second[1..])];
    shifted.iter().flatten().any(|overlap| overlap.significance() > unshifted + 2.0 * SIGNIFICANT)
}

/// Another source, as one term of the fit in [`explained_share`].
struct Regressor {
    z_scores: Vec<f64>,
    sum_of_squares: f64,
    weight: f64,
}

/// Returns the share of a source's variance that a weighted sum of the others explains.
///
/// This is non-negative least squares, by coordinate descent. Negative weights are ruled out
/// because, given `a`, `b` and their mean `m`, they would make `a = 2m - b` look derived too.
fn explained_share(source: &Source, others: &[&Source]) -> f64 {
    let starts: Vec<usize> = (0..source.len()).filter(|&start| source[start].is_some()).collect();

    let mut regressors = Vec::new();
    for other in others {
        if let Some(overlap) = large_overlap(source, other) {
            let z_scores = z_scores_at(&starts, other, overlap.second);
            let sum_of_squares = dot(&z_scores, &z_scores);
            regressors.push(Regressor { z_scores, sum_of_squares, weight: 0.0 });
        }
    }

    let mut residuals = z_scores_at(&starts, source, Scale::of_source(source));
    for _ in 0..FITTING_ROUNDS {
        for regressor in &mut regressors {
            let best_step = dot(&residuals, &regressor.z_scores) / regressor.sum_of_squares;
            let step = best_step.max(-regressor.weight);
            regressor.weight += step;
            for (residual, z_score) in residuals.iter_mut().zip(&regressor.z_scores) {
                *residual -= step * z_score;
            }
        }
    }

    let explained = 1.0 - dot(&residuals, &residuals) / starts.len() as f64;
    // Rounding makes two copies of one source tie, so that the later copy is excluded.
    (1e6 * explained).round() / 1e6
}

/// Returns the z-scores of a source at `starts`. A missing value counts as the mean.
fn z_scores_at(starts: &[usize], source: &Source, scale: Scale) -> Vec<f64> {
    let z_score_at = |&start: &usize| match source.get(start) {
        Some(&Some(value)) => scale.z_score(value),
        _ => 0.0,
    };
    starts.iter().map(z_score_at).collect()
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
