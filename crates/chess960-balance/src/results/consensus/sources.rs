//! What goes into a consensus.

use std::collections::BTreeMap;

use mbi_positions::Sp;

use crate::base::error::{Result, refusal};
use crate::results::series::Series;

/// The built-in sources whose errors are independent, which is one for each version of Stockfish.
/// The replies come last, and share the index's engine.
pub(super) fn witnesses(built_in: &[Series]) -> Result<Vec<Vec<Option<f64>>>> {
    built_in[..built_in.len() - 1].iter().map(by_start).collect()
}

/// The sources, with the one first whose centipawns are most like those of `model`. That one sets the
/// scale, so the order in which they were given changes nothing.
pub(super) fn in_order_of_scale<'a>(
    sources: &'a [Series],
    model: &[Option<f64>],
) -> Vec<&'a Series> {
    let mut ordered = Vec::from_iter(sources);
    ordered.sort_by_cached_key(|source| {
        let distance = centipawns_by_start(source).map_or(u64::MAX, |own| {
            let gaps =
                own.iter().zip(model).filter_map(|(own, model)| Some(((*own)? - (*model)?).abs()));
            (gaps.sum::<f64>() / source.numbers.len() as f64).to_bits()
        });
        (distance, Vec::from_iter(source.numbers.values().map(|value| value.to_bits())))
    });
    ordered
}

pub(super) fn without_repeats<'a>(
    sources: &[&'a Series],
    notes: &mut Vec<String>,
) -> Vec<&'a Series> {
    let repeats = |part: &Series, whole: &Series| {
        [1.0, 100.0, 0.01].into_iter().any(|unit| {
            part.numbers.iter().all(|(start, value)| {
                whole.numbers.get(start).is_some_and(|own| (own - unit * value).abs() < 1e-6)
            })
        })
    };
    let mut distinct: Vec<&Series> = Vec::new();
    for &source in sources {
        match distinct.iter_mut().find(|kept| repeats(source, kept) || repeats(kept, source)) {
            None => distinct.push(source),
            Some(kept) => {
                let is_fuller = source.numbers.len() > kept.numbers.len();
                let repeat = if is_fuller { std::mem::replace(kept, source) } else { source };
                notes.push(format!(
                    "The values of {} are given twice, and count once.",
                    repeat.name
                ));
            }
        }
    }
    distinct
}

/// A value or none for each of the 960, in the table's own unit.
pub(super) fn by_start(source: &Series) -> Result<Vec<Option<f64>>> {
    match source.numbers.keys().find(|start| start.symmetric().is_none()) {
        Some(pair) => Err(refusal!(
            UnfitSource,
            "only the 960 starts have a consensus, and {} has {pair}: leave such pairs out",
            source.name
        )),
        None => Ok(Sp::all().map(|sp| source.numbers.get(&sp.into()).copied()).collect()),
    }
}

/// The same in centipawns.
pub(super) fn centipawns_by_start(source: &Series) -> Result<Vec<Option<f64>>> {
    let Some(table) = &source.table else { return by_start(source) };
    let centipawns = BTreeMap::from_iter(table.centipawns()?);
    Ok(Sp::all().map(|sp| centipawns.get(&sp.into()).copied().map(f64::from)).collect())
}

#[cfg(test)]
mod tests {
    use crate::run::Run;

    #[test]
    fn the_built_in_source_that_is_no_witness_is_the_one_that_shares_an_engine() {
        let sources = Run::builtin().unwrap().values().unwrap().consensus_inputs().unwrap();
        let last = &sources.last().unwrap().name;
        assert!(last.contains("Stockfish 17.1, replies in stages"), "{last}");
    }
}
