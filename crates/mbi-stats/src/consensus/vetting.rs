//! Keeping out of a consensus what would spoil it: wild cells, and sources that add nothing.

use super::agreement::{Scale, Shared};

/// A value or none for each start.
pub(super) type Source = Vec<Option<f64>>;

/// A cell is wild if it lies this many standard deviations from what all other sources say of its
/// start. Real searches come close: in the built-in data, one cell lies 4.4 away.
const WILD_DEVIATIONS: f64 = 5.0;
/// The spread of fewer values says too little to call one of them wild.
const FEWEST_FOR_WILD: usize = 10;
/// How far apart the first and the last tenth of a normal distribution are, in standard deviations.
const BETWEEN_TENTHS: f64 = 2.563;
/// On fewer shared starts, chance could make a sound source look derived, unrelated or shifted.
const FEWEST_FOR_DOUBT: usize = 100;
/// Two searches that are each nine parts truth explain at most 0.9 of each other's variance.
const MOST_EXPLAINED: f64 = 0.96;
/// A correlation counts as real from this many standard errors.
const STANDARD_ERRORS: f64 = 3.0;
/// Enough rounds of fitting one source at a time for the fit to settle.
const FITTING_ROUNDS: usize = 30;

/// Why a source is left out of a consensus.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Doubt {
    /// It lacks too many starts.
    Partial,
    /// It is little more than a copy or a mean of other sources, so it would count them twice.
    Derived,
    /// It agrees with no other source by more than chance explains.
    Unrelated,
    /// It agrees far better with the others when it is moved by one start.
    Shifted,
}

/// Takes the wild cells out, and returns the place of each one's source and start.
pub(super) fn remove_wild_cells(sources: &mut [Source]) -> Vec<(usize, usize)> {
    let scores = Vec::from_iter(sources.iter().map(robust_scores));
    let mut wild = Vec::new();
    for (place, own) in scores.iter().enumerate() {
        let count = own.iter().flatten().count();
        // A small source's spread is itself uncertain.
        let limit = WILD_DEVIATIONS * (1.0 + FEWEST_FOR_WILD as f64 / count as f64);
        for (start, score) in own.iter().enumerate() {
            let others = scores.iter().enumerate().filter(|(other, _)| *other != place);
            let Some(score) = *score else { continue };
            let others = others.filter_map(|(_, other)| *other.get(start)?);
            let gap =
                others.clone().map(|other| (score - other).abs()).fold(f64::INFINITY, f64::min);
            // One other source cannot outvote a cell, unless the cell is also far out in its own.
            let is_outvoted = others.count() >= 2 && gap > limit;
            if is_outvoted || score.abs() > limit && gap > limit / 2.0 {
                sources[place][start] = None;
                wild.push((place, start));
            }
        }
    }
    wild
}

/// Each value in standard deviations from the median, measured so that wild cells have no say.
fn robust_scores(source: &Source) -> Source {
    let mut sorted = Vec::from_iter(source.iter().flatten().copied());
    if sorted.len() < FEWEST_FOR_WILD {
        return Vec::new();
    }
    sorted.sort_unstable_by(f64::total_cmp);
    let (tenth, middle) = (sorted.len() / 10, sorted[sorted.len() / 2]);
    let deviation = (sorted[sorted.len() - 1 - tenth] - sorted[tenth]) / BETWEEN_TENTHS;
    let score =
        |value: &Option<f64>| Some((value.filter(|_| deviation > 0.0)? - middle) / deviation);
    source.iter().map(score).collect()
}

/// The source that most needs to be left out, if any does. Of equals, the later one is named.
pub(super) fn most_doubtful(sources: &[Source]) -> Option<(usize, Doubt)> {
    let worst = |doubt: Doubt, measure: fn(&Source, &[&Source]) -> f64, limit: f64| {
        let measured = sources.iter().enumerate().map(|(place, own)| {
            let others = sources.iter().enumerate().filter(|(other, _)| *other != place);
            (place, measure(own, &Vec::from_iter(others.map(|(_, other)| other))))
        });
        let doubtful = measured.filter(|(_, measure)| *measure > limit);
        doubtful.max_by(|one, other| one.1.total_cmp(&other.1)).map(|(place, _)| (place, doubt))
    };
    worst(Doubt::Shifted, shifted_partners, 0.0)
        .or_else(|| worst(Doubt::Derived, explained_share, MOST_EXPLAINED))
        .or_else(|| worst(Doubt::Unrelated, |own, others| is_unrelated(own, others).into(), 0.0))
}

fn compare(own: &[Option<f64>], other: &[Option<f64>]) -> Option<Shared> {
    Shared::of(own, other).filter(|shared| shared.count >= FEWEST_FOR_DOUBT)
}

/// How many standard errors a correlation is above none.
fn evidence(shared: &Shared) -> f64 {
    shared.correlation * (shared.count as f64).sqrt()
}

fn is_unrelated(own: &Source, others: &[&Source]) -> bool {
    let comparisons = others.iter().filter_map(|other| compare(own, other));
    comparisons
        .map(|shared| evidence(&shared))
        .reduce(f64::max)
        .is_some_and(|best| best < STANDARD_ERRORS)
}

/// With how many of the others a source agrees far better when it is moved by one start.
fn shifted_partners(own: &Source, others: &[&Source]) -> f64 {
    let is_shifted = |other: &Source| {
        let moved = [compare(own.get(1..)?, other), compare(own, other.get(1..)?)];
        let best = moved.iter().flatten().map(evidence).reduce(f64::max)?;
        Some(
            best > compare(own, other).map_or(0.0, |as_is| evidence(&as_is))
                + 2.0 * STANDARD_ERRORS,
        )
    };
    others.iter().filter(|other| is_shifted(other) == Some(true)).count() as f64
}

/// The share of a source's variance that a weighted sum of the others explains. No weight may be
/// negative, or each part of a mean would pass for being derived from that mean.
fn explained_share(own: &Source, others: &[&Source]) -> f64 {
    let starts = Vec::from_iter((0..own.len()).filter(|start| own[*start].is_some()));
    let standardised = |source: &Source, scale: Scale| {
        let at = |start: &usize| source.get(*start).copied().flatten();
        Vec::from_iter(
            starts.iter().map(|start| at(start).map_or(0.0, |value| scale.deviations(value))),
        )
    };
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let mut rest = standardised(own, Scale::of(own.iter().flatten().copied()));
    let mut parts = Vec::from_iter(others.iter().filter_map(|other| {
        let values = standardised(other, compare(own, other)?.right);
        Some((dot(&values, &values), values, 0.0))
    }));
    for _ in 0..FITTING_ROUNDS {
        for (size, values, weight) in &mut parts {
            let step = (dot(&rest, values) / *size).max(-*weight);
            *weight += step;
            rest.iter_mut().zip(values).for_each(|(rest, value)| *rest -= step * *value);
        }
    }
    // Rounded, so that two copies of each other are equals.
    (1e6 * (1.0 - dot(&rest, &rest) / starts.len() as f64)).round() / 1e6
}
