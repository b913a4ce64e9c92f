//! What several searches say of each start together, with a range.

mod file;
mod row;
mod sources;

use std::sync::Arc;

use mbi_positions::Sp;
use mbi_stats::{CombineError, RankBy, combine};
pub use row::ConsensusRow;
use row::Figures;
use serde::Serialize;
use sources::{by_start, without_repeats};

use crate::{Error, ErrorKind, Result, Run, Table};

/// More would take long, as every three of them are compared.
const MOST_SOURCES: usize = 50;

/// The weighted mean of several sources for each start, ranked from 0 to 100, with a range. Much of
/// one search's error is its own, so this says more than any of them. It is ours, and not the MBI.
///
/// ```
/// use chess960_balance::{Consensus, RankBy, Run, Sp};
///
/// let consensus = Consensus::of(&Run::builtin()?.sources()?, RankBy::default())?;
/// let classical = consensus.get(Sp::CLASSICAL).expect("the built-in data has all 960");
/// assert!(classical.consensus_low <= classical.consensus);
/// println!("{}", classical.sentence());
/// # Ok::<(), chess960_balance::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Consensus {
    /// Each source once. A consensus that was read from a file has that file alone.
    pub sources: Vec<WeightedSource>,
    /// The starts that at least two sources have, in order of number.
    pub positions: Vec<ConsensusRow>,
    /// What a reader should know of these sources, in whole sentences.
    pub notes: Vec<String>,
}

/// One source of a consensus.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct WeightedSource {
    /// Where its values come from.
    pub name: String,
    /// Its share, from how well it agrees with the others. The shares add up to 1.
    pub weight: f64,
    /// How many starts it has.
    pub starts: usize,
}

impl Consensus {
    /// Combines tables of values from White's side. The first sets the scale, so it must be in
    /// centipawns or pawns. A table that only repeats another's values counts once.
    pub fn of(tables: &[Table], rank_by: RankBy) -> Result<Self> {
        if tables.len() > MOST_SOURCES {
            return Err(
                ErrorKind::SourceCount.refusal(format_args!(", and at most {MOST_SOURCES}"))
            );
        }
        let mut notes = Vec::new();
        let tables = without_repeats(tables, &mut notes);
        let values = tables.iter().enumerate().map(|(place, table)| by_start(table, place == 0));
        let values: Vec<_> = values.collect::<Result<_>>()?;
        let combined = combine(&values, rank_by).map_err(|error| refusal(error, &tables))?;

        let positions =
            Vec::from_iter(Sp::all().zip(combined.starts).filter_map(|(sp, agreed)| {
                let agreed = agreed?;
                let indexes = [agreed.low, agreed.index, agreed.high];
                Some(ConsensusRow::new(Figures { sp, cp: agreed.value, indexes }))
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

    /// One start, if it has a consensus.
    pub fn get(&self, sp: Sp) -> Option<&ConsensusRow> {
        self.positions.binary_search_by_key(&sp, |row| row.sp).ok().map(|at| &self.positions[at])
    }
}

fn refusal(error: CombineError, tables: &[&Table]) -> Error {
    match error {
        CombineError::NoScale(place) => ErrorKind::NoSharedScale.refusal(format_args!(
            " {} on the scale of {}: they must share at least 3 starts, with different values",
            tables[place].source(),
            tables[0].source()
        )),
        CombineError::Reversed(place) => ErrorKind::ReversedSource.refusal(format_args!(
            ": {}. Give values from White's side, and no index or place; --column picks a table's",
            tables[place].source()
        )),
        _ => ErrorKind::SourceCount.refusal(": add another run or table, or `builtin`"),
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
    pub fn with_consensus(mut self, consensus: Consensus) -> Result<Self> {
        if self.has_pairs() {
            return Err(ErrorKind::PairsHaveNoConsensus.refusal(": leave out --consensus"));
        }
        self.consensus = Some(consensus.into());
        Ok(self)
    }

    /// The consensus that it was given, or for the built-in index that of its sources. Neither
    /// depends on the budget or the rule by which the index is read.
    pub fn consensus(&self) -> Result<Option<Arc<Consensus>>> {
        match (&self.consensus, self.companions) {
            (None, Some(companions)) => companions.consensus(self.rank_by).map(Some),
            (given, _) => Ok(given.clone()),
        }
    }
}
