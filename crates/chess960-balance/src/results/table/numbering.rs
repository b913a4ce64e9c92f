//! Whether a table that names its starts only by numbers has the standard numbering.
//!
//! Some authors number the starts in an order of their own, and nothing in such a file shows that.
//! But all sound evaluations are related to ours, and those of other starts are not.

use mbi_positions::{Pair, Sp, Space};
use mbi_stats::spearman;

use super::imported::Imported;
use crate::base::error::{Refusal, refusal};
use crate::base::hint::Setting;
use crate::results::estimates::Estimates;
use crate::results::start::Start;

/// Fewer values may be unrelated to ours by chance.
const FEWEST_STARTS: usize = 100;
/// Most tables of pairs are shortlists from a narrow window, whose order says less.
const FEWEST_PAIRS: usize = 200;
/// More rows would tell nothing more.
const SAMPLED_ROWS: usize = 1000;
/// How many standard errors it takes to show a relation. Chance gives that to one table in 400.
const STANDARD_ERRORS: f64 = 3.0;

/// Why the table's numbers cannot be taken for the standard ones, if they cannot.
pub(super) fn doubt_about(table: &Imported, has_pairs: bool) -> Option<Refusal> {
    let values = table.values.values();
    let fewest = if has_pairs { FEWEST_PAIRS } else { FEWEST_STARTS };
    if !table.values.has_only_numbers() || values.len() < fewest {
        return None;
    }
    let ours = |start: Pair| {
        if has_pairs {
            f64::from(Estimates::fitted().centipawns(start))
        } else {
            Start::of(start.white()).consensus_cp()
        }
    };
    let sample = Vec::from_iter(sampled(values).copied());
    let file = table.file.path.display();
    let relation = correlation_z(&sample, ours);

    // Neighbouring numbers differ in one bishop, so a table that is off by one still correlates a little.
    let if_numbered_from_one = shifted_down(&sample);
    if correlation_z(&if_numbered_from_one, ours) > relation + STANDARD_ERRORS {
        let doubt = refusal!(
            UnfitSource,
            [Setting::Numbering.to(1)],
            "the values of {file} fit the built-in ones only if its starts are numbered from 1: say \
             so, or add a column of back ranks, which settles it"
        );
        return Some(doubt.into());
    }
    if relation > STANDARD_ERRORS || is_shortlist(table, has_pairs, ours) {
        return None;
    }
    let doubt = refusal!(
        UnfitSource,
        "the values of {file} are unrelated to the built-in ones, so it probably numbers the starts \
         in an order of its own, where the standard has the classical start as 518. A column of \
         back ranks settles it"
    );
    Some(doubt.into())
}

fn sampled<T>(rows: &[T]) -> impl Iterator<Item = &T> {
    rows.iter().step_by(rows.len().div_ceil(SAMPLED_ROWS).max(1))
}

/// The rows with each number lowered by one.
fn shifted_down(rows: &[(Pair, f64)]) -> Vec<(Pair, f64)> {
    let lower = |sp: Sp| Sp::new(sp.number().checked_sub(1)?).ok();
    let shifted = |&(start, value): &(Pair, f64)| {
        Some((Pair::new(lower(start.white())?, lower(start.black())?), value))
    };
    rows.iter().filter_map(shifted).collect()
}

/// The rank correlation with our values in standard errors. Its sign does not count, since a column of
/// places or of Black's values is related to ours as well.
fn correlation_z(rows: &[(Pair, f64)], ours: impl Fn(Pair) -> f64) -> f64 {
    let points = Vec::from_iter(rows.iter().map(|&(start, value)| (value, ours(start))));
    spearman(&points).unwrap_or(0.0).abs() * (points.len() as f64).sqrt()
}

/// Whether our values of the table's starts lie nearer to its values than those of any starts do. That
/// holds for a list from one end of the ranking, whose own order says little.
fn is_shortlist(table: &Imported, has_pairs: bool, ours: impl Fn(Pair) -> f64) -> bool {
    // A step that shares no factor with 960 reaches all back ranks for both colours.
    let any_starts: Vec<f64> = if has_pairs {
        Space::Full.pairs().step_by(967).map(&ours).collect()
    } else {
        Sp::all().map(|sp| ours(sp.into())).collect()
    };
    let gains = Vec::from_iter(sampled(&table.rows).map(|row| {
        let distance = |cp: f64| (cp - f64::from(row.cp)).abs();
        mean(any_starts.iter().copied().map(distance)) - distance(ours(row.start))
    }));
    let gain = mean(gains.iter().copied());
    let variance = mean(gains.iter().map(|own| (own - gain).powi(2)));
    gain > STANDARD_ERRORS * (variance / gains.len() as f64).sqrt()
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.sum::<f64>() / count
}
