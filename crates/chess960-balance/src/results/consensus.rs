//! What several searches say of each start together, with a range.

mod notes;
mod sources;

use std::{
    mem,
    sync::{Arc, PoisonError},
};

use mbi_positions::Sp;
use mbi_stats::{Agreed, CombineError, RankBy, combine};

use crate::base::consensus::{Consensus, ConsensusFigures, ConsensusRow, WeightedSource};
use crate::base::error::{Error, ErrorKind, Result, refusal};
use crate::results::consensus::sources::{by_start, centipawns_by_start, without_repeats};
use crate::results::table::Table;
use crate::run::Run;
use crate::run::builtin::Companions;

/// More sources would take long, because every three of them are compared.
const MOST_SOURCES: usize = 50;

impl Consensus {
    /// Combines tables of values from White's side. The first that has enough starts sets the scale,
    /// so it must be in centipawns or pawns.
    ///
    /// A wild cell is left out, and so is a table that repeats the others, is derived from them or
    /// agrees with none. The [notes](Consensus::notes) name each.
    ///
    /// # Errors
    ///
    /// Fails for fewer than two usable sources or more than 50, and for a source that holds
    /// pairs, shares too few starts with the others or runs against the others.
    pub fn of(tables: &[Table], rank_by: RankBy) -> Result<Self> {
        if tables.len() > MOST_SOURCES {
            return Err(refusal::too_many_sources(MOST_SOURCES));
        }
        let mut notes = Vec::new();
        let tables = without_repeats(tables, &mut notes);
        let mut values = tables.iter().map(|table| by_start(table)).collect::<Result<Vec<_>>>()?;
        let mut is_in_centipawns = Vec::from_iter(tables.iter().map(|table| table.file.is_none()));
        // Only the source of the scale needs a unit, and which one that is shows on combining.
        let combined = loop {
            let combined = combine(&values, rank_by).map_err(|error| explain(error, &tables))?;
            let place = combined.scale_source;
            if mem::replace(&mut is_in_centipawns[place], true) {
                break combined;
            }
            values[place] = centipawns_by_start(tables[place], place)?;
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
        CombineError::NoScale(place) => refusal::no_shared_scale(tables[place].source()),
        CombineError::Reversed(place) => refusal::reversed_source(tables[place].source()),
        CombineError::OneLeft(place, doubt) => Error::Rejected(
            ErrorKind::SourceCount,
            format!(
                "a consensus needs two sources that agree and are independent, and {} {}. Check \
                 both tables, or add another source",
                tables[place].source(),
                notes::describe(doubt)
            ),
        ),
        _ => refusal::too_few_sources(),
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
            return Err(refusal::consensus_beside_pairs());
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
        match (&self.consensus, self.companions) {
            (None, Some(companions)) => companions.consensus(self.rank_by).map(Some),
            (given, _) => Ok(given.clone()),
        }
    }
}

impl Companions {
    fn consensus(&self, rank_by: RankBy) -> Result<Arc<Consensus>> {
        let mut latest = self.latest_consensus.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, known)) = latest.as_ref().filter(|(rule, _)| *rule == rank_by) {
            return Ok(Arc::clone(known));
        }
        let consensus = Arc::new(Consensus::of(&Run::builtin()?.sources()?, rank_by)?);
        *latest = Some((rank_by, Arc::clone(&consensus)));
        Ok(consensus)
    }
}
