//! What several searches say of each start together, with a range.

mod sources;

use std::sync::{Arc, PoisonError};

use mbi_positions::Sp;
use mbi_stats::{CombineError, RankBy, combine};

use crate::base::consensus::{Consensus, ConsensusFigures, ConsensusRow, WeightedSource};
use crate::base::error::{Error, Result, refusal};
use crate::results::consensus::sources::{by_start, without_repeats};
use crate::results::table::Table;
use crate::run::Run;
use crate::run::builtin::Companions;

/// More sources would take long, because every three of them are compared.
const MOST_SOURCES: usize = 50;

impl Consensus {
    /// Combines tables of values from White's side. The first sets the scale, so it must be in
    /// centipawns or pawns. A table that only repeats another's values counts once.
    ///
    /// # Errors
    ///
    /// Fails for fewer than two different sources or more than 50, and for a source that holds
    /// pairs, shares too few starts with the first or runs against the others.
    pub fn of(tables: &[Table], rank_by: RankBy) -> Result<Self> {
        if tables.len() > MOST_SOURCES {
            return Err(refusal::too_many_sources(MOST_SOURCES));
        }
        let mut notes = Vec::new();
        let tables = without_repeats(tables, &mut notes);
        let values = tables.iter().enumerate().map(|(place, table)| by_start(table, place == 0));
        let values: Vec<_> = values.collect::<Result<_>>()?;
        let combined = combine(&values, rank_by).map_err(|error| explain(error, &tables))?;

        let positions =
            Vec::from_iter(Sp::all().zip(combined.starts).filter_map(|(sp, agreed)| {
                let agreed = agreed?;
                let indexes = [agreed.low, agreed.index, agreed.high];
                Some(ConsensusRow::new(ConsensusFigures { sp, cp: agreed.value, indexes }))
            }));
        notes.extend(gaps_note(&values, positions.len()));
        notes.extend(shared_engine_note(&tables));
        let sources = tables.iter().zip(combined.weights).map(|(table, weight)| WeightedSource {
            name: table.source().into(),
            weight,
            starts: table.values.len(),
        });
        Ok(Self { sources: sources.collect(), positions, notes })
    }
}

fn explain(error: CombineError, tables: &[&Table]) -> Error {
    match error {
        CombineError::NoScale(place) => {
            refusal::no_shared_scale(tables[place].source(), tables[0].source())
        }
        CombineError::Reversed(place) => refusal::reversed_source(tables[place].source()),
        _ => refusal::too_few_sources(),
    }
}

fn gaps_note(values: &[Vec<Option<f64>>], ranked: usize) -> Vec<String> {
    let counts = (0..Sp::COUNT).map(|at| values.iter().filter(|of| of[at].is_some()).count());
    let lacking = counts.filter(|count| (2..values.len()).contains(count)).count();
    let notes = [
        (lacking > 0).then(|| {
            format!("Some source lacks {lacking} of the starts. Those are averaged over the others, and get a wider range.")
        }),
        (ranked < Sp::COUNT).then(|| {
            format!("Only {ranked} of 960 starts are in two sources or more. The rest get no consensus, so each is of {ranked}.")
        }),
    ];
    notes.into_iter().flatten().collect()
}

fn shared_engine_note(tables: &[&Table]) -> Option<String> {
    let engines = Vec::from_iter(tables.iter().filter_map(|table| table.fingerprint.as_ref()));
    let is_shared = (0..engines.len()).any(|at| engines[..at].contains(&engines[at]));
    is_shared.then(|| {
        "Two sources are from one engine, and so share errors: they weigh too much, and the ranges \
         are too narrow."
            .into()
    })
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
