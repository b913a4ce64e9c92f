//! Checks that a table which names its starts only by number uses the standard numbering.
//!
//! Some authors number the starts in an order of their own, and nothing in such a file says so. But
//! any sound evaluations correlate with the built-in values, and evaluations of the wrong starts do
//! not.

use mbi_positions::{Pair, Sp, Space};
use mbi_stats::spearman;

use super::imported::{ImportedTable, sample_evenly};
use crate::base::error::{Result, refuse};
use crate::base::hint::Setting;
use crate::results::estimates::Estimates;
use crate::results::start::Start;

/// A table with fewer starts is not checked, since it may fail to correlate by chance.
const MIN_STARTS: usize = 100;

/// Pairs need more rows, since most tables of pairs are shortlists with a narrow range of values.
const MIN_PAIRS: usize = 200;

/// A correlation counts only if it is this many standard errors from zero. About one unrelated
/// table in 400 gets there by chance.
const MIN_STANDARD_ERRORS: f64 = 3.0;

/// The step by which all pairs are sampled. It shares no factor with 960, so the sample has nearly
/// all back ranks for both colours.
const PAIR_SAMPLE_STEP: usize = 967;

/// Fails if the table seems not to use the standard numbering.
pub(super) fn check(table: &ImportedTable, has_pairs: bool) -> Result<()> {
    let values = table.values.values();
    let min_rows = if has_pairs { MIN_PAIRS } else { MIN_STARTS };
    if !table.values.has_only_numbers() || values.len() < min_rows {
        return Ok(());
    }

    let file = table.file.path.display();
    let sample: Vec<(Pair, f64)> = sample_evenly(values).copied().collect();
    let z_score = correlation_z_score(&sample, has_pairs);

    // Test for a table that is numbered from 1 first. Neighbouring numbers differ in one bishop, so
    // such a table still correlates a little, and could pass the main test.
    let z_score_if_from_one = correlation_z_score(&shifted_down(&sample), has_pairs);
    if z_score_if_from_one > z_score + MIN_STANDARD_ERRORS {
        refuse!(
            UnfitSource,
            [Setting::Numbering.to(1)],
            "the values of {file} fit the built-in ones only if its starts are numbered from 1: \
             say so, or add a column of back ranks, which settles it"
        );
    }
    if z_score > MIN_STANDARD_ERRORS || is_shortlist(table, has_pairs) {
        return Ok(());
    }
    refuse!(
        UnfitSource,
        "the values of {file} are unrelated to the built-in ones, so it probably numbers the \
         starts in an order of its own, where the standard has the classical start as 518. A \
         column of back ranks settles it"
    );
}

/// Returns the built-in value to compare with: a pair's estimate, or a start's consensus.
fn builtin_cp(start: Pair, has_pairs: bool) -> f64 {
    if has_pairs {
        f64::from(Estimates::fitted().centipawns(start))
    } else {
        Start::of(start.white()).consensus_cp()
    }
}

/// Returns the rows with each number lowered by one. Rows with the number 0 are dropped.
fn shifted_down(rows: &[(Pair, f64)]) -> Vec<(Pair, f64)> {
    let lower = |sp: Sp| Sp::new(sp.number().checked_sub(1)?).ok();
    let shifted = |&(start, value): &(Pair, f64)| {
        Some((Pair::new(lower(start.white())?, lower(start.black())?), value))
    };
    rows.iter().filter_map(shifted).collect()
}

/// Returns the rank correlation with the built-in values, in standard errors. The sign is dropped,
/// since a column of MBIs or of Black's values also shows that the numbering is right.
fn correlation_z_score(rows: &[(Pair, f64)], has_pairs: bool) -> f64 {
    let points: Vec<(f64, f64)> =
        rows.iter().map(|&(start, value)| (value, builtin_cp(start, has_pairs))).collect();
    spearman(&points).unwrap_or(0.0).abs() * (points.len() as f64).sqrt()
}

/// Returns whether the table looks like a shortlist from one end of the ranking.
///
/// The order within such a list says little, so it correlates weakly. But its values are closer to
/// the built-in values of the same starts than to the built-in values of starts in general.
fn is_shortlist(table: &ImportedTable, has_pairs: bool) -> bool {
    let baseline: Vec<f64> = if has_pairs {
        Space::Full
            .pairs()
            .step_by(PAIR_SAMPLE_STEP)
            .map(|pair| builtin_cp(pair, has_pairs))
            .collect()
    } else {
        Sp::all().map(|sp| builtin_cp(sp.into(), has_pairs)).collect()
    };

    // How much closer each row is to its own start's built-in value than to the baseline.
    let mut gains = Vec::new();
    for row in sample_evenly(&table.rows) {
        let distance = |cp: f64| (cp - f64::from(row.cp)).abs();
        let baseline_distance = mean(baseline.iter().copied().map(distance));
        gains.push(baseline_distance - distance(builtin_cp(row.start, has_pairs)));
    }

    let mean_gain = mean(gains.iter().copied());
    let variance = mean(gains.iter().map(|gain| (gain - mean_gain).powi(2)));
    let standard_error = (variance / gains.len() as f64).sqrt();
    mean_gain > MIN_STANDARD_ERRORS * standard_error
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.sum::<f64>() / count
}
