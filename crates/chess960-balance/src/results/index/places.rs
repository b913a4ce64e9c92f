//! The starts of an index in order, each with its place.

use mbi_stats::RankBy;
use strum::{Display, EnumString};

use crate::base::error::{Error, Result, refusal, refuse};
use crate::base::hint::Action;
use crate::results::index::Index;
use crate::results::index::row::IndexRow;
use crate::results::values::selection::no_consensus_error;

/// The number by which to put the starts in order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[strum(parse_err_ty = Error, parse_err_fn = unknown_measure)]
#[non_exhaustive]
pub enum Measure {
    /// The [consensus](crate::Consensus) of several searches, which predicts games better.
    Consensus,
    /// The Morozov Balance Index, from one search.
    Mbi,
}

fn unknown_measure(_text: &str) -> Error {
    refusal!(InvalidSetting, "give consensus or mbi")
}

/// A start with its place in a ranking.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct PlacedStart<'a> {
    /// The place, from 1. Starts that tie all have the first of their places, as in a tournament.
    pub place: usize,
    /// Whether another start has the same place.
    pub is_shared: bool,
    /// The start's row in the index.
    pub row: &'a IndexRow,
}

impl Index {
    /// Returns the better measure that the index has: the consensus if there is one, or else the
    /// MBI.
    pub fn leading_measure(&self) -> Measure {
        if self.consensus().is_some() { Measure::Consensus } else { Measure::Mbi }
    }

    /// Returns the rule of ranking behind a measure. A consensus that was read from a file may have
    /// a different rule from the index.
    pub fn rank_by_of(&self, measure: Measure) -> RankBy {
        let first_row = self.consensus().and_then(|consensus| consensus.positions.first());
        match (measure, first_row) {
            (Measure::Consensus, Some(row)) => row.rank_by,
            _ => self.rank_by,
        }
    }

    /// Returns the starts with their places by this measure, the fairest first. A start that lacks
    /// the measure is left out. Starts that tie are in order of SP number.
    ///
    /// ```
    /// use chess960_balance::{Run, index::Measure};
    ///
    /// let index = Run::builtin()?.index()?;
    /// for start in &index.places(Measure::Consensus)?[..10] {
    ///     println!("{}. SP {}", start.place, start.row.sp);
    /// }
    /// # Ok::<(), chess960_balance::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if no start has been searched, or if the measure is the consensus and the index has
    /// none.
    pub fn places(&self, measure: Measure) -> Result<Vec<PlacedStart<'_>>> {
        if self.rows().is_empty() {
            refuse!(
                MissingData,
                [Action::SearchIndex],
                "there is nothing to rank yet: search the starts first"
            );
        }
        let consensus = match measure {
            Measure::Consensus => Some(self.consensus().ok_or_else(no_consensus_error)?),
            Measure::Mbi => None,
        };
        let sort_key = |row: &IndexRow| match consensus {
            Some(consensus) => Some(consensus.get(row.sp)?.sort_key()),
            None => row.rank,
        };
        let mut keyed: Vec<(f64, &IndexRow)> =
            self.rows().iter().filter_map(|row| Some((sort_key(row)?, row))).collect();
        keyed.sort_by(|(left, _), (right, _)| left.total_cmp(right));

        let mut placed = Vec::new();
        for tied in keyed.chunk_by(|(left, _), (right, _)| left == right) {
            let place = placed.len() + 1;
            let is_shared = tied.len() > 1;
            placed.extend(tied.iter().map(|(_, row)| PlacedStart { place, is_shared, row }));
        }
        Ok(placed)
    }
}
