//! How much of each source (one search of all starts) is signal. This follows from the source's
//! correlations with the *witnesses*, which are searches whose errors are independent of each
//! other.

use super::source::{Overlap, Source};

/// Lower correlations are raised to this one, because correlations serve as divisors.
const MIN_CORRELATION: f64 = 0.1;

/// Reliabilities are capped at this value. Sources that seem more reliable agree so well only
/// because they share their errors.
const MAX_RELIABILITY: f64 = 0.9;

/// On few starts, chance decides which source looks best. So a measured reliability is shrunk
/// toward a prior, which is the source's mean correlation with the witnesses. With this many
/// starts, the measurement and the prior have equal weight.
const SHRINKAGE_STARTS: f64 = 100.0;

/// From this correlation on, a witness and a source are treated as the same search, and that
/// witness is ignored for that source.
const SAME_SEARCH_CORRELATION: f64 = 0.999;

/// Even independent sources can show an error inflation of up to this factor, by chance.
const CHANCE_INFLATION: f64 = 1.15;

/// The share of a source's variance that is not error.
#[derive(Clone, Copy)]
pub(super) struct Reliability(f64);

impl Reliability {
    /// Measures the reliability of `source`.
    ///
    /// The correlation `r` of two independent searches is the square root of the product of their
    /// reliabilities. So any two witnesses `a` and `b` give the source's reliability as
    /// `r(source, a) * r(source, b) / r(a, b)`. This formula is pooled over all pairs of witnesses.
    pub(super) fn measure(source: &Source, witnesses: &[Source]) -> Self {
        let mut independent = Vec::new();
        for witness in witnesses {
            if let Some(overlap) = floored_overlap(source, witness)
                && overlap.correlation < SAME_SEARCH_CORRELATION
            {
                independent.push((witness, overlap));
            }
        }

        let mut numerator = 0.0;
        let mut denominator = 0.0;
        let mut sample_size = 0;
        for (index, (a, with_a)) in independent.iter().enumerate() {
            for (b, with_b) in &independent[..index] {
                let Some(between) = floored_overlap(a, b) else { continue };
                let count = with_a.count.min(with_b.count).min(between.count);
                numerator += count as f64 * with_a.correlation * with_b.correlation;
                denominator += count as f64 * between.correlation;
                sample_size = sample_size.max(count);
            }
        }
        let measured = if sample_size > 0 { (numerator / denominator).min(1.0) } else { 0.0 };

        // If the witnesses were as reliable as the source, its reliability would equal its
        // correlation with them.
        let prior = mean_correlation(independent.iter().map(|(_, overlap)| overlap));
        let confidence = sample_size as f64 / (sample_size as f64 + SHRINKAGE_STARTS);
        let reliability = confidence * measured + (1.0 - confidence) * prior;
        Self(reliability.min(MAX_RELIABILITY))
    }

    /// Returns the share of the source's variance that is error.
    pub(super) fn error_variance(self) -> f64 {
        1.0 - self.0
    }

    /// Returns the weight of the source's z-scores in the best estimate of the true value.
    pub(super) fn weight(self) -> f64 {
        self.0.sqrt() / self.error_variance()
    }

    /// Returns the precision, or inverse variance, that the source adds to that estimate.
    pub(super) fn precision(self) -> f64 {
        self.0 / self.error_variance()
    }
}

/// Compares two sources, and raises their correlation to at least [`MIN_CORRELATION`].
fn floored_overlap(first: &Source, second: &Source) -> Option<Overlap> {
    let mut overlap = Overlap::of(first, second)?;
    overlap.correlation = overlap.correlation.max(MIN_CORRELATION);
    Some(overlap)
}

/// Returns the mean of the correlations, each weighted by its number of starts.
fn mean_correlation<'a>(overlaps: impl Iterator<Item = &'a Overlap>) -> f64 {
    let mut weighted_sum = 0.0;
    let mut total_count = 0.0;
    for overlap in overlaps {
        weighted_sum += overlap.correlation * overlap.count as f64;
        total_count += overlap.count as f64;
    }
    weighted_sum / total_count
}

/// Returns how many times larger the error variance of the sources' weighted sum is than it would
/// be with independent errors. A factor that chance explains counts as 1.
///
/// Two searches by one engine, for example, correlate more than their reliabilities explain.
pub(super) fn error_inflation(sources: &[Source], reliabilities: &[Reliability]) -> f64 {
    let mut independent_variance = 0.0;
    let mut covariance = 0.0;
    for (a, of_a) in reliabilities.iter().enumerate() {
        independent_variance += of_a.weight() * of_a.weight() * of_a.error_variance();
        for (b, of_b) in reliabilities[..a].iter().enumerate() {
            let expected = (of_a.0 * of_b.0).sqrt();
            let observed = Overlap::of(&sources[a], &sources[b])
                .map_or(expected, |overlap| overlap.correlation);
            covariance += 2.0 * of_a.weight() * of_b.weight() * (observed - expected);
        }
    }

    let inflation = 1.0 + covariance / independent_variance;
    if inflation > CHANCE_INFLATION { inflation } else { 1.0 }
}
