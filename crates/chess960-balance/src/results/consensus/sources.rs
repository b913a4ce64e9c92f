//! Prepares the sources of a consensus: orders them, drops repeats, and lays out their values.

use std::{collections::BTreeMap, mem};

use mbi_positions::Sp;

use crate::base::error::{Result, refuse};
use crate::results::series::Series;

/// The factors between two series that hold the same values, each in centipawns or in pawns.
const UNIT_FACTORS: [f64; 3] = [1.0, 100.0, 0.01];

/// Two values that differ by less than this are the same.
const TOLERANCE: f64 = 1e-6;

/// Returns the values of the *witnesses*, which are the built-in sources whose errors are
/// independent: one for each version of Stockfish. The last source, the replies, is left out
/// because it shares the index's engine.
pub(super) fn witnesses(builtin: &[Series]) -> Result<Vec<Vec<Option<f64>>>> {
    builtin[..builtin.len() - 1].iter().map(numbers_by_start).collect()
}

/// Sorts the sources by how close their centipawns are to `reference`, the closest first.
///
/// The first source that is not left out sets the scale, and ties are broken by the values. So the
/// order in which the user gave the sources changes nothing.
pub(super) fn sort_by_similarity<'a>(
    sources: &'a [Series],
    reference: &[Option<f64>],
) -> Vec<&'a Series> {
    let mut sorted: Vec<&Series> = sources.iter().collect();
    sorted.sort_by_cached_key(|source| {
        // Floats that are not negative sort in the order of their bits.
        let distance = mean_distance(source, reference).map_or(u64::MAX, f64::to_bits);
        let values: Vec<u64> = source.numbers.values().map(|value| value.to_bits()).collect();
        (distance, values)
    });
    sorted
}

/// Returns a source's mean distance from `reference` in centipawns, or `None` if the source cannot
/// be read as centipawns of the 960 starts.
fn mean_distance(source: &Series, reference: &[Option<f64>]) -> Option<f64> {
    let centipawns = centipawns_by_start(source).ok()?;
    let distances = centipawns
        .into_iter()
        .zip(reference)
        .filter_map(|(cp, &reference_cp)| Some((cp? - reference_cp?).abs()));
    Some(distances.sum::<f64>() / source.numbers.len() as f64)
}

/// Drops each source that only repeats the values of another source, and adds a note on it. Of two
/// such sources, the one with more starts is kept.
pub(super) fn without_repeats<'a>(
    sources: &[&'a Series],
    notes: &mut Vec<String>,
) -> Vec<&'a Series> {
    let mut distinct: Vec<&Series> = Vec::new();
    for &source in sources {
        let same =
            distinct.iter_mut().find(|kept| is_subset(source, kept) || is_subset(kept, source));
        let Some(kept) = same else {
            distinct.push(source);
            continue;
        };
        let has_more_starts = source.numbers.len() > kept.numbers.len();
        let dropped = if has_more_starts { mem::replace(kept, source) } else { source };
        notes.push(format!("The values of {} are given twice, and count once.", dropped.name));
    }
    distinct
}

/// Returns whether `whole` has every value of `part`, possibly in another unit.
fn is_subset(part: &Series, whole: &Series) -> bool {
    UNIT_FACTORS.into_iter().any(|factor| {
        part.numbers.iter().all(|(start, value)| {
            whole.numbers.get(start).is_some_and(|other| (other - factor * value).abs() < TOLERANCE)
        })
    })
}

/// Returns a source's number for each of the 960 starts, in the source's own unit.
pub(super) fn numbers_by_start(source: &Series) -> Result<Vec<Option<f64>>> {
    if let Some(pair) = source.numbers.keys().find(|start| start.symmetric().is_none()) {
        refuse!(
            UnfitSource,
            "only the 960 starts have a consensus, and {} has {pair}: leave such pairs out",
            source.name
        );
    }
    Ok(Sp::all().map(|sp| source.numbers.get(&sp.into()).copied()).collect())
}

/// Returns a source's value for each of the 960 starts, in centipawns.
pub(super) fn centipawns_by_start(source: &Series) -> Result<Vec<Option<f64>>> {
    let Some(table) = &source.table else { return numbers_by_start(source) };
    let centipawns: BTreeMap<_, _> = table.centipawns()?.into_iter().collect();
    Ok(Sp::all().map(|sp| centipawns.get(&sp.into()).copied().map(f64::from)).collect())
}

#[cfg(test)]
mod tests {
    use crate::run::Run;

    #[test]
    fn the_last_built_in_source_is_the_replies_which_share_the_engine_of_the_index() {
        let sources = Run::builtin().unwrap().values().unwrap().consensus_inputs().unwrap();
        let last = &sources.last().unwrap().name;
        assert!(last.contains("Stockfish 17.1, replies in stages"), "{last}");
    }
}
