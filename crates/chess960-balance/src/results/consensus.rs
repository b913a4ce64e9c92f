//! What several searches say of each start together, with a range.

mod notes;
mod sources;

use std::{
    mem,
    sync::{Arc, OnceLock},
};

use mbi_positions::Sp;
use mbi_stats::{Agreed, CombineError, RankBy, combine};

use crate::base::consensus::{Consensus, ConsensusFigures, ConsensusRow, WeightedSource};
use crate::base::error::{Error, Result, refusal, refuse};
use crate::results::consensus::sources::{
    by_start, centipawns_by_start, in_order_of_scale, without_repeats, witnesses,
};
use crate::results::table::Table;
use crate::run::Run;
use crate::run::builtin::get_or_try;

/// More sources would take long, because every three of them are compared.
const MOST_SOURCES: usize = 50;

impl Consensus {
    /// Combines tables of values from White's side, in any order. Each must have nearly all 960
    /// starts, and one must be in centipawns or pawns. The built-in searches tell how far each errs.
    ///
    /// A wild cell is left out, and so is a table that is partial, repeats the others, is derived
    /// from them or agrees with none. The [notes](Consensus::notes) name each.
    ///
    /// # Errors
    ///
    /// Fails for fewer than two usable sources or more than 50, and for a source that holds
    /// pairs or runs against the others.
    pub fn of(tables: &[Table], rank_by: RankBy) -> Result<Self> {
        if tables.len() > MOST_SOURCES {
            refuse!(UnfitSource, "a consensus takes at most {MOST_SOURCES} sources");
        }
        let witnesses = witnesses(&Run::builtin()?.sources()?)?;
        Self::witnessed(&in_order_of_scale(tables, &witnesses[0]), &witnesses, rank_by)
    }

    fn witnessed(
        tables: &[&Table],
        witnesses: &[Vec<Option<f64>>],
        rank_by: RankBy,
    ) -> Result<Self> {
        let mut notes = Vec::new();
        let tables = without_repeats(tables, &mut notes);
        let mut values = tables.iter().map(|table| by_start(table)).collect::<Result<Vec<_>>>()?;
        let mut is_in_centipawns = Vec::from_iter(tables.iter().map(|table| table.file.is_none()));
        // Only the source of the scale needs a unit, and which one that is shows on combining.
        let combined = loop {
            let combined =
                combine(&values, witnesses, rank_by).map_err(|error| explain(error, &tables))?;
            let place = combined.scale_source;
            if mem::replace(&mut is_in_centipawns[place], true) {
                break combined;
            }
            values[place] = centipawns_by_start(tables[place])?;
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
        notes.extend(notes::on(&combined, &tables));
        let sources = tables.iter().zip(combined.weights).map(|(table, weight)| WeightedSource {
            name: table.source().into(),
            weight,
            starts: table.values.len(),
        });
        Ok(Self { sources: sources.collect(), positions, notes, file: None })
    }
}

fn explain(error: CombineError, tables: &[&Table]) -> Error {
    match error {
        CombineError::NoScale(place) => refusal!(
            UnfitSource,
            "cannot put {} on the scale of the others, since all its values are the same",
            tables[place].source()
        ),
        CombineError::Reversed(place) => refusal!(
            UnfitSource,
            "one source runs against the others: {}. Give values from White's side, and no MBI \
             or place; --column picks a table's column",
            tables[place].source()
        ),
        CombineError::OneLeft(place, doubt) => refusal!(
            UnfitSource,
            "a consensus needs two whole sources that agree and are independent, and {} {}. Check \
                 both tables, or add another source",
            tables[place].source(),
            notes::describe(doubt)
        ),
        CombineError::TooWeak => refusal!(
            UnfitSource,
            "these sources say so little that a start's place could be nearly anywhere: add a \
             deeper search, or `builtin`"
        ),
        _ => refusal!(
            UnfitSource,
            "a consensus takes at least two different sources: add another run or table, or \
             `builtin`"
        ),
    }
}

impl Run {
    /// Gives an index this consensus, for its rows, pages and filters.
    ///
    /// # Errors
    ///
    /// Fails for a run of pairs.
    pub fn with_consensus(mut self, consensus: Consensus) -> Result<Self> {
        if self.has_pairs() {
            refuse!(MissingData, "only the 960 starts have a consensus: leave out --consensus");
        }
        self.consensus = Some(consensus.into());
        Ok(self)
    }

    /// The consensus that it was given, or for the built-in index that of its sources. Neither
    /// depends on the budget or the rule by which the index is read.
    ///
    /// # Errors
    ///
    /// Fails only if this crate was built with damaged data files.
    pub fn consensus(&self) -> Result<Option<Arc<Consensus>>> {
        static BUILT_IN: [OnceLock<Arc<Consensus>>; 2] = [const { OnceLock::new() }; _];
        if self.consensus.is_some() || !self.is_builtin_index() {
            return Ok(self.consensus.clone());
        }
        let combine = || {
            let sources = Self::builtin()?.sources()?;
            let witnesses = witnesses(&sources)?;
            Ok(Consensus::witnessed(&Vec::from_iter(&sources), &witnesses, self.rank_by)?.into())
        };
        let known = get_or_try(&BUILT_IN[usize::from(self.rank_by == RankBy::Signed)], combine)?;
        Ok(Some(Arc::clone(known)))
    }
}
