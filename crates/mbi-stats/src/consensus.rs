//! The consensus, which combines several searches. It gives each start a mean evaluation, a
//! *balance index* from 0 to 100 (the most balanced), and a *range* of balance indices in which a
//! deeper search should put the start four times in five.
//!
//! A *source* is one search of all the starts. The model is that of classical test theory: each
//! source measures the same unknown true value, plus an error of its own. A source's *reliability*
//! is the share of its variance that is not error. It follows from how well the source correlates
//! with the *witnesses*, which are searches whose errors are independent of each other.
//!
//! [`combine`] takes four steps:
//!
//! 1. Remove outliers (`outliers`), and exclude the sources that would mislead (`vetting`).
//! 2. Put the remaining sources on one scale (`source`).
//! 3. Weight each source by its reliability (`reliability`).
//! 4. Average the sources, and rank the means (`ranking`).

mod outliers;
mod ranking;
mod reliability;
mod source;
mod vetting;

use outliers::remove_outliers;
use ranking::{Measurement, StartEstimate, rank_starts};
use reliability::{Reliability, error_inflation};
use source::{Overlap, Scale, Source, value_count};
use vetting::{next_exclusion, reversed_source};
pub use {ranking::StartConsensus, vetting::ExclusionReason};

use crate::RankBy;

/// A source may lack this many starts, such as those with a mate score. A source that lacks more
/// may have been filtered by its values, and then neither its scale nor its error can be measured.
const MAX_MISSING_STARTS: usize = 10;

/// If there are witnesses, the consensus is refused when its ranges are wider than this on average.
/// Such ranges cover nearly all of the scale from 0 to 100, and so say nothing.
const MAX_MEAN_RANGE_WIDTH: usize = 90;

/// The result of [`combine`]. It names sources and starts by their indices in the input.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Combination {
    /// The weight of each source. The weights add up to 1.
    pub weights: Vec<f64>,
    /// The consensus of each start, or `None` where no source has a value.
    pub starts: Vec<Option<StartConsensus>>,
    /// The source that sets the scale. The other sources are rescaled to its mean and standard
    /// deviation.
    pub scale_source: usize,
    /// The values that were ignored for being far from all others, as `(source, start)`.
    pub outliers: Vec<(usize, usize)>,
    /// The sources that were excluded, each with the reason. Their weight is 0.
    pub left_out: Vec<(usize, ExclusionReason)>,
}

/// Why the sources give no consensus. A variant's number is the index of the source at fault.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CombineError {
    /// There are fewer than two sources.
    #[error("a consensus takes at least two sources")]
    TooFewSources,
    /// The source shares fewer than three starts with the source that sets the scale, or one of the
    /// two is constant on the shared starts.
    #[error("source {0} cannot be put on the scale of the others")]
    NoScale(usize),
    /// The source correlates negatively with the others, by more than chance explains.
    #[error("source {0} runs against the others")]
    Reversed(usize),
    /// The source has to be excluded, and then only one source remains.
    #[error("source {0} has to be left out, and only one other remains")]
    OneLeft(usize, ExclusionReason),
    /// The sources agree so little with the witnesses that the ranges would span nearly all of the
    /// scale from 0 to 100.
    #[error("the sources say too little")]
    TooWeak,
}

/// Combines several sources into a consensus. Each source lists an optional value for the same
/// starts in the same order.
///
/// The first source that is not excluded sets the scale, and the ranges predict what a deeper
/// search by that source's engine would give. That source must be in centipawns, while the others
/// may have any scale.
///
/// The `witnesses` are searches whose errors are independent of each other. If there are none, the
/// sources are assumed to be independent, and serve as each other's witnesses.
///
/// ```
/// use mbi_stats::{RankBy, combine};
///
/// let centipawns = [10.0, 20.0, 40.0, 30.0].map(Some).to_vec();
/// let pawns = [0.1, 0.2, 0.3, 0.4].map(Some).to_vec();
/// let combined = combine(&[centipawns, pawns], &[], RankBy::Distance)?;
/// assert_eq!(combined.weights, [0.5, 0.5]);
/// assert_eq!(combined.starts[3].map(|start| start.value), Some(35.0));
/// # Ok::<(), mbi_stats::CombineError>(())
/// ```
pub fn combine(
    sources: &[Source],
    witnesses: &[Source],
    rank_by: RankBy,
) -> Result<Combination, CombineError> {
    let start_count = sources.iter().map(Vec::len).max().unwrap_or(0);
    let selection = Selection::vet(sources, start_count)?;
    let scale = Scale::of_source(&selection.sources[0]);
    let rescaled = selection.on_common_scale()?;

    let has_witnesses = !witnesses.is_empty();
    let witnesses = if has_witnesses { witnesses } else { &rescaled };
    let reliabilities: Vec<Reliability> =
        rescaled.iter().map(|source| Reliability::measure(source, witnesses)).collect();

    let estimates = estimate_starts(&rescaled, &reliabilities, scale, start_count);
    let starts = rank_starts(&estimates, scale, rank_by);
    let total_width: usize =
        starts.iter().flatten().map(|start| usize::from(start.high - start.low)).sum();
    if has_witnesses && total_width > MAX_MEAN_RANGE_WIDTH * start_count {
        return Err(CombineError::TooWeak);
    }

    let total_weight: f64 = reliabilities.iter().map(|reliability| reliability.weight()).sum();
    let mut weights = vec![0.0; sources.len()];
    for (&index, reliability) in selection.input_indices.iter().zip(&reliabilities) {
        weights[index] = reliability.weight() / total_weight;
    }

    Ok(Combination {
        weights,
        starts,
        scale_source: selection.input_indices[0],
        outliers: selection.outliers,
        left_out: selection.excluded,
    })
}

/// The sources that enter a consensus, and a record of what was removed.
struct Selection {
    /// The sources that are kept, without their outliers. There are at least two.
    sources: Vec<Source>,
    /// The index that each of `sources` has in the input.
    input_indices: Vec<usize>,
    outliers: Vec<(usize, usize)>,
    excluded: Vec<(usize, ExclusionReason)>,
}

impl Selection {
    /// Removes the outliers from `input`, and excludes the sources that would mislead.
    fn vet(input: &[Source], start_count: usize) -> Result<Self, CombineError> {
        let mut sources = Vec::new();
        let mut input_indices = Vec::new();
        let mut excluded = Vec::new();
        for (index, source) in input.iter().enumerate() {
            if value_count(source) + MAX_MISSING_STARTS >= start_count {
                sources.push(source.clone());
                input_indices.push(index);
            } else {
                excluded.push((index, ExclusionReason::Partial));
            }
        }
        if sources.len() < 2 {
            return Err(match excluded.first() {
                Some(&(index, reason)) => CombineError::OneLeft(index, reason),
                None => CombineError::TooFewSources,
            });
        }

        let outliers = remove_outliers(&mut sources)
            .into_iter()
            .map(|(source, start)| (input_indices[source], start))
            .collect();

        if let Some(index) = reversed_source(&sources) {
            return Err(CombineError::Reversed(input_indices[index]));
        }
        while let Some((index, reason)) = next_exclusion(&sources) {
            if sources.len() == 2 {
                return Err(CombineError::OneLeft(input_indices[index], reason));
            }
            sources.remove(index);
            excluded.push((input_indices.remove(index), reason));
        }
        Ok(Self { sources, input_indices, outliers, excluded })
    }

    /// Shifts and stretches each source to match the first source on the starts that the two share.
    fn on_common_scale(&self) -> Result<Vec<Source>, CombineError> {
        let reference = &self.sources[0];
        let mut rescaled = Vec::new();
        // Going backwards makes the error name the last source that has no scale.
        for (source, &index) in self.sources.iter().zip(&self.input_indices).rev() {
            let overlap = Overlap::of(reference, source).ok_or(CombineError::NoScale(index))?;
            let rescale = |value| overlap.first.value_at(overlap.second.z_score(value));
            rescaled.push(source.iter().map(|value| value.map(rescale)).collect());
        }
        rescaled.reverse();
        Ok(rescaled)
    }
}

/// Estimates each start from the sources that have a value for it. All sources must be on `scale`.
fn estimate_starts(
    sources: &[Source],
    reliabilities: &[Reliability],
    scale: Scale,
    start_count: usize,
) -> Vec<Option<StartEstimate>> {
    // The ranges predict a deeper search like the first source, and not like the most reliable one.
    // The most reliable source may be a mean of many searches, which no single deeper search would
    // match.
    let baseline = reliabilities[0];
    let inflation = error_inflation(sources, reliabilities);

    let mut estimates = Vec::with_capacity(start_count);
    for start in 0..start_count {
        let mut measurements = Vec::new();
        for (source, &reliability) in sources.iter().zip(reliabilities) {
            if let Some(&Some(value)) = source.get(start) {
                measurements.push(Measurement { z_score: scale.z_score(value), reliability });
            }
        }
        estimates.push(StartEstimate::new(&measurements, baseline, inflation, scale));
    }
    estimates
}
