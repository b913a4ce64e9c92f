//! How well sources agree, and how far that says each is to be believed.

use super::vetting::Source;

/// Correlations are divided by, so one near zero must not count as it is.
const LEAST_CORRELATION: f64 = 0.1;
/// Sources that agree more closely than this share their errors, and are not that right.
const MOST_RELIABILITY: f64 = 0.9;
/// On few starts, chance decides which source looks best. On this many, a source's reliability is
/// half as measured, and half as if the others were just as good.
const STARTS_FOR_HALF_TRUST: f64 = 100.0;
/// A witness that correlates more with a source is that source.
const SAME_VALUES: f64 = 0.999;
const FEWEST_SHARED: usize = 3;

/// A mean and a standard deviation.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    mean: f64,
    pub(super) deviation: f64,
}

impl Scale {
    pub(super) fn of(values: impl Iterator<Item = f64> + Clone) -> Self {
        let count = values.clone().count() as f64;
        let mean = values.clone().sum::<f64>() / count;
        let squares: f64 = values.map(|value| (value - mean) * (value - mean)).sum();
        Self { mean, deviation: (squares / count).sqrt() }
    }

    pub(super) fn deviations(self, value: f64) -> f64 {
        (value - self.mean) / self.deviation
    }

    pub(super) fn value_at(self, deviations: f64) -> f64 {
        self.mean + deviations * self.deviation
    }
}

/// Two sources on the starts that both have.
pub(super) struct Shared {
    pub(super) left: Scale,
    pub(super) right: Scale,
    pub(super) correlation: f64,
    pub(super) count: usize,
}

impl Shared {
    pub(super) fn of(left: &[Option<f64>], right: &[Option<f64>]) -> Option<Self> {
        let both = Vec::from_iter(left.iter().zip(right).filter_map(|(l, r)| l.zip(*r)));
        let (first, count) = (*both.first()?, both.len());
        let varies = both.iter().any(|p| p.0 != first.0) && both.iter().any(|p| p.1 != first.1);
        let left = Scale::of(both.iter().map(|point| point.0));
        let right = Scale::of(both.iter().map(|point| point.1));
        let products =
            both.iter().map(|point| left.deviations(point.0) * right.deviations(point.1));
        let correlation = products.sum::<f64>() / count as f64;
        let is_sound = [left, right].iter().all(|scale| scale.deviation.is_normal());
        (count >= FEWEST_SHARED && varies && is_sound).then_some(Self {
            left,
            right,
            correlation,
            count,
        })
    }
}

/// The source that most clearly runs against the others, if any does by three standard errors.
pub(super) fn reversed(sources: &[Vec<Option<f64>>]) -> Option<usize> {
    let agreement = |own: usize| {
        let others = (0..sources.len()).filter(|other| *other != own);
        let shared = others.filter_map(|other| Shared::of(&sources[own], &sources[other]));
        Scale::of(
            Vec::from_iter(shared.map(|s| s.correlation * (s.count as f64).sqrt())).into_iter(),
        )
        .mean
    };
    // Of two, the second is named.
    let all = (0..sources.len()).rev().map(|place| (place, agreement(place)));
    let all = all.filter(|(_, agreement)| agreement.is_finite());
    let (place, least) = all.min_by(|one, other| one.1.total_cmp(&other.1))?;
    (least < -3.0).then_some(place)
}

/// How far a source is to be believed.
#[derive(Clone, Copy)]
pub(super) struct Trust {
    /// The share of its variance that is not error.
    pub(super) reliability: f64,
}

impl Trust {
    /// Two sources correlate by the root of their reliabilities' product, so any two witnesses tell
    /// this one's: `r(own, a) * r(own, b) / r(a, b)`.
    pub(super) fn of(own: &Source, witnesses: &[Source]) -> Self {
        let shared = |a: &Source, b: &Source| {
            let both = Shared::of(a, b)?;
            Some((both.correlation.max(LEAST_CORRELATION), both.count))
        };
        let others = witnesses.iter().filter_map(|other| Some((other, shared(own, other)?)));
        let others =
            Vec::from_iter(others.filter(|(_, (correlation, _))| *correlation < SAME_VALUES));
        let (mut products, mut between, mut evidence) = (0.0, 0.0, 0);
        for (place, (a, with_a)) in others.iter().enumerate() {
            for (b, with_b) in &others[..place] {
                if let Some(of_those) = shared(a, b) {
                    let count = with_a.1.min(with_b.1).min(of_those.1);
                    products += count as f64 * with_a.0 * with_b.0;
                    between += count as f64 * of_those.0;
                    evidence = evidence.max(count);
                }
            }
        }
        let sum: f64 =
            others.iter().map(|(_, (correlation, count))| correlation * *count as f64).sum();
        let as_the_others = sum / others.iter().map(|(_, (_, count))| *count as f64).sum::<f64>();
        let measured = if evidence > 0 { (products / between).min(1.0) } else { 0.0 };
        let share = evidence as f64 / (evidence as f64 + STARTS_FOR_HALF_TRUST);
        let reliability = share * measured + (1.0 - share) * as_the_others;
        Self { reliability: reliability.min(MOST_RELIABILITY) }
    }

    pub(super) fn weight(self) -> f64 {
        self.reliability.sqrt() / (1.0 - self.reliability)
    }

    pub(super) fn precision(self) -> f64 {
        self.reliability / (1.0 - self.reliability)
    }
}

/// How many times larger the error of the sources' weighted sum is than independent errors would
/// make it. Two searches by one engine agree more than their reliabilities explain, which shows here.
pub(super) fn error_inflation(sources: &[Source], trust: &[Trust]) -> f64 {
    let own_errors = trust.iter().map(|one| one.weight() * one.weight() * (1.0 - one.reliability));
    let mut shared_errors = 0.0;
    for (a, b) in (0..sources.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
        let explained = (trust[a].reliability * trust[b].reliability).sqrt();
        let found = Shared::of(&sources[a], &sources[b]).map_or(explained, |both| both.correlation);
        shared_errors += 2.0 * trust[a].weight() * trust[b].weight() * (found - explained);
    }
    1.0 + shared_errors / own_errors.sum::<f64>()
}
