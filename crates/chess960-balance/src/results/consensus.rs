//! Computes a [`Consensus`] from several sources of values. The statistics are in `mbi-stats`.
//!
//! A *witness* is a built-in search whose errors are independent of the other witnesses'. Each
//! source's error, and so its weight, is measured against the witnesses. The *scale source* is the
//! source to whose centipawns all others are converted.

mod notes;
mod sources;

use std::sync::Arc;

use mbi_positions::Sp;
use mbi_stats::{Combination, CombineError, RankBy, StartConsensus, combine};

use crate::base::consensus::{Consensus, ConsensusFigures, ConsensusRow, WeightedSource};
use crate::base::error::{Error, Result, refusal, refuse};
use crate::base::hint::{Action, Setting};
use crate::base::method;
use crate::base::provenance::{Origin, Provenance};
use crate::results::consensus::sources::{
    centipawns_by_start, numbers_by_start, sort_by_similarity, without_repeats, witnesses,
};
use crate::results::series::Series;
use crate::results::summary::{StartSummary, Summary};
use crate::results::values::Values;
use crate::run::Run;

/// The most sources that a consensus takes. More would take too long, because every triple of them
/// is compared.
const MAX_SOURCES: usize = 50;

impl Consensus {
    /// Combines several sets of values, all from White's side. Their order makes no difference.
    ///
    /// An index also contributes the values of its best first moves and of its replies in stages,
    /// if it has them. Each source must have nearly all 960 starts, and at least one must be in
    /// centipawns or pawns. The weights come from comparing each source with the built-in searches.
    ///
    /// An outlying value is left out. So is a table that is partial, repeats the other sources, is
    /// derived from them or agrees with none of them. The [notes](Consensus::notes) name each case.
    ///
    /// # Errors
    ///
    /// Fails if there are fewer than two usable sources or more than 50, or if a source holds pairs
    /// or correlates negatively with the others.
    pub fn of(values: &[Values], rank_by: RankBy) -> Result<Self> {
        let mut sources = Vec::new();
        for source in values {
            let inputs = source.consensus_inputs()?;
            if inputs.is_empty() {
                let origin = &source.provenance().origin;
                refuse!(
                    MissingData,
                    [Action::SearchIndex],
                    "{origin} has no values yet: run it first"
                );
            }
            sources.extend(inputs);
        }
        if sources.len() > MAX_SOURCES {
            refuse!(UnfitSource, "a consensus takes at most {MAX_SOURCES} sources");
        }

        let witnesses = witnesses(&Run::builtin()?.values()?.consensus_inputs()?)?;
        let sources = sort_by_similarity(&sources, &witnesses[0]);
        Self::from_series(&sources, &witnesses, rank_by, Origin::Unstored)
    }

    /// Combines the sources of the built-in index, which also supply the witnesses.
    pub(crate) fn of_builtin(index: &Values, rank_by: RankBy) -> Result<Self> {
        let sources = index.consensus_inputs()?;
        let witnesses = witnesses(&sources)?;
        let sources: Vec<&Series> = sources.iter().collect();
        Self::from_series(&sources, &witnesses, rank_by, Origin::BuiltIn)
    }

    fn new(
        sources: Vec<WeightedSource>,
        positions: Vec<ConsensusRow>,
        notes: Vec<String>,
        origin: Origin,
    ) -> Self {
        let used = sources.iter().filter(|source| source.weight > 0.0).count();
        let setting = format!("a consensus of {used} sources");
        let provenance = Provenance::new(origin, setting, method::CONSENSUS_LIMITS);
        Self { sources, positions, notes, provenance }
    }

    fn from_series(
        sources: &[&Series],
        witnesses: &[Vec<Option<f64>>],
        rank_by: RankBy,
        origin: Origin,
    ) -> Result<Self> {
        let mut notes = Vec::new();
        let sources = without_repeats(sources, &mut notes);
        let combination = combine_in_centipawns(&sources, witnesses, rank_by)?;
        notes.extend(notes::exclusion_notes(&combination, &sources));

        let mut positions = Vec::new();
        for (sp, start) in Sp::all().zip(&combination.starts) {
            let Some(StartConsensus { value: cp, low, index, high, .. }) = *start else { continue };
            let figures = ConsensusFigures { sp, cp, consensus: index, low, high, rank_by };
            positions.push(ConsensusRow::new(figures));
        }

        let sources = sources.iter().zip(combination.weights).map(|(source, weight)| {
            WeightedSource { name: source.name.clone(), weight, starts: source.numbers.len() }
        });
        Ok(Self::new(sources.collect(), positions, notes, origin))
    }
}

/// Combines the sources, with a result in centipawns.
///
/// Only the scale source needs a known unit, but only combining reveals which source that is: the
/// first one that is not left out. So if it turns out to be a table, the table is converted to
/// centipawns and the sources are combined again.
fn combine_in_centipawns(
    sources: &[&Series],
    witnesses: &[Vec<Option<f64>>],
    rank_by: RankBy,
) -> Result<Combination> {
    let mut values: Vec<_> =
        sources.iter().map(|source| numbers_by_start(source)).collect::<Result<_>>()?;
    let mut is_in_centipawns: Vec<bool> =
        sources.iter().map(|source| source.table.is_none()).collect();
    loop {
        let combination =
            combine(&values, witnesses, rank_by).map_err(|error| explain(error, sources))?;
        let scale_source = combination.scale_source;
        if is_in_centipawns[scale_source] {
            return Ok(combination);
        }
        values[scale_source] = centipawns_by_start(sources[scale_source])?;
        is_in_centipawns[scale_source] = true;
    }
}

/// Turns an error of the statistics into a message that names the source at fault.
fn explain(error: CombineError, sources: &[&Series]) -> Error {
    match error {
        CombineError::NoScale(index) => refusal!(
            UnfitSource,
            "cannot put {} on the scale of the others, since all its values are the same",
            sources[index].name
        ),
        CombineError::Reversed(index) => refusal!(
            UnfitSource,
            [Setting::Column],
            "one source runs against the others: {}. Give values from White's side, and not an \
                     MBI or a place in a ranking",
            sources[index].name
        ),
        CombineError::OneLeft(index, reason) => refusal!(
            UnfitSource,
            "a consensus needs two whole sources that agree and are independent, and {} {}. Check \
                     both, or add another source",
            sources[index].name,
            notes::describe_exclusion(reason)
        ),
        CombineError::TooWeak => refusal!(
            UnfitSource,
            [Action::CombineWithBuiltIn],
            "these sources say so little that a start's place could be nearly anywhere: add a \
                     deeper search, or the built-in data"
        ),
        _ => refusal!(
            UnfitSource,
            [Action::CombineWithBuiltIn],
            "a consensus takes at least two different sources: add another run or table, or \
                     the built-in data"
        ),
    }
}

/// Returns the consensus of the built-in data. The summary holds it ranked by distance from zero,
/// and any other ranking is computed from the records.
pub(crate) fn builtin_consensus(rank_by: RankBy) -> Result<Arc<Consensus>> {
    if rank_by != RankBy::Distance {
        return Ok(Consensus::of_builtin(&Run::builtin()?.values()?, rank_by)?.into());
    }
    let summary = Summary::builtin();
    let sources = summary.consensus_sources.clone();
    let positions = summary.starts.iter().map(StartSummary::consensus_row).collect();
    Ok(Consensus::new(sources, positions, Vec::new(), Origin::BuiltIn).into())
}
