//! What several searches say of each start together, with a range.

mod notes;
mod sources;

use std::{mem, sync::Arc};

use mbi_positions::Sp;
use mbi_stats::{Agreed, CombineError, RankBy, combine};

use crate::base::consensus::{Consensus, ConsensusFigures, ConsensusRow, WeightedSource};
use crate::base::error::{Error, Result, refusal, refuse};
use crate::base::hint::{Action, Setting};
use crate::base::method;
use crate::base::provenance::{Origin, Provenance};
use crate::results::consensus::sources::{
    by_start, centipawns_by_start, in_order_of_scale, without_repeats, witnesses,
};
use crate::results::series::Series;
use crate::results::summary::{StartSummary, Summary};
use crate::results::values::Values;
use crate::run::Run;

/// More sources would take long, because every three of them are compared.
const MOST_SOURCES: usize = 50;

impl Consensus {
    /// Combines values from White's side, in any order. An index also brings the values of its best
    /// first moves and of its replies in stages, where it has them. Each source must have nearly all
    /// 960 starts, and one must be in centipawns or pawns. The built-in searches tell how far each errs.
    ///
    /// A wild cell is left out, and so is a table that is partial, repeats the others, is derived
    /// from them or agrees with none. The [notes](Consensus::notes) name each.
    ///
    /// # Errors
    ///
    /// Fails for fewer than two usable sources or more than 50, and for a source that holds
    /// pairs or runs against the others.
    pub fn of(values: &[Values], rank_by: RankBy) -> Result<Self> {
        let mut sources = Vec::new();
        for one in values {
            let inputs = one.consensus_inputs()?;
            if inputs.is_empty() {
                let origin = &one.provenance().origin;
                refuse!(
                    MissingData,
                    [Action::SearchIndex],
                    "{origin} has no values yet: run it first"
                );
            }
            sources.extend(inputs);
        }
        if sources.len() > MOST_SOURCES {
            refuse!(UnfitSource, "a consensus takes at most {MOST_SOURCES} sources");
        }
        let witnesses = witnesses(&Run::builtin()?.values()?.consensus_inputs()?)?;
        let sources = in_order_of_scale(&sources, &witnesses[0]);
        Self::witnessed(&sources, &witnesses, rank_by, Origin::Unstored)
    }

    /// Combines the sources of the built-in index, which are their own witnesses.
    pub(crate) fn of_builtin(index: &Values, rank_by: RankBy) -> Result<Self> {
        let sources = index.consensus_inputs()?;
        Self::witnessed(&Vec::from_iter(&sources), &witnesses(&sources)?, rank_by, Origin::BuiltIn)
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

    fn witnessed(
        sources: &[&Series],
        witnesses: &[Vec<Option<f64>>],
        rank_by: RankBy,
        origin: Origin,
    ) -> Result<Self> {
        let mut notes = Vec::new();
        let sources = without_repeats(sources, &mut notes);
        let mut values =
            sources.iter().map(|source| by_start(source)).collect::<Result<Vec<_>>>()?;
        let mut is_in_centipawns =
            Vec::from_iter(sources.iter().map(|source| source.table.is_none()));
        // Only the source of the scale needs a unit, and which one that is shows on combining.
        let combined = loop {
            let combined =
                combine(&values, witnesses, rank_by).map_err(|error| explain(error, &sources))?;
            let place = combined.scale_source;
            if mem::replace(&mut is_in_centipawns[place], true) {
                break combined;
            }
            values[place] = centipawns_by_start(sources[place])?;
        };

        let row = |(sp, agreed): (Sp, &Option<Agreed>)| {
            let Agreed { value: cp, low, index, high, .. } = (*agreed)?;
            Some(ConsensusRow::new(ConsensusFigures {
                sp,
                cp,
                indexes: [low, index, high],
                rank_by,
            }))
        };
        let positions = Vec::from_iter(Sp::all().zip(&combined.starts).filter_map(row));
        notes.extend(notes::on(&combined, &sources));
        let sources = sources.iter().zip(combined.weights).map(|(source, weight)| WeightedSource {
            name: source.name.clone(),
            weight,
            starts: source.numbers.len(),
        });
        Ok(Self::new(sources.collect(), positions, notes, origin))
    }
}

fn explain(error: CombineError, sources: &[&Series]) -> Error {
    match error {
        CombineError::NoScale(place) => refusal!(
            UnfitSource,
            "cannot put {} on the scale of the others, since all its values are the same",
            sources[place].name
        ),
        CombineError::Reversed(place) => refusal!(
            UnfitSource,
            [Setting::Column],
            "one source runs against the others: {}. Give values from White's side, and no MBI \
             or place",
            sources[place].name
        ),
        CombineError::OneLeft(place, doubt) => refusal!(
            UnfitSource,
            "a consensus needs two whole sources that agree and are independent, and {} {}. Check \
                 both, or add another source",
            sources[place].name,
            notes::describe(doubt)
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

/// The consensus of the built-in data.
pub(crate) fn builtin_consensus(rank_by: RankBy) -> Result<Arc<Consensus>> {
    if rank_by != RankBy::Distance {
        return Ok(Consensus::of_builtin(&Run::builtin()?.values()?, rank_by)?.into());
    }
    let summary = Summary::packed();
    let sources = summary.consensus_sources.clone();
    let positions = summary.starts.iter().map(StartSummary::consensus_row).collect();
    Ok(Consensus::new(sources, positions, Vec::new(), Origin::BuiltIn).into())
}
