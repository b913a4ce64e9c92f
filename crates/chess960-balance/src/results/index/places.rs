//! The starts of an index in order, each with its place.

use strum::{Display, EnumString};

use crate::base::error::{Error, Result, refusal};
use crate::results::index::Index;
use crate::results::index::row::IndexRow;
use crate::results::values::selection::no_consensus;
use mbi_stats::RankBy;

/// One of a start's two numbers, by which the starts can be put in order.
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
    /// The start.
    pub row: &'a IndexRow,
}

impl Index {
    /// The measure to go by: the consensus where there is one, and otherwise the MBI.
    pub fn leading_measure(&self) -> Measure {
        if self.consensus().is_some() { Measure::Consensus } else { Measure::Mbi }
    }

    /// What a measure ranks by. A consensus from a file has a rule of its own.
    pub fn rank_by_of(&self, measure: Measure) -> RankBy {
        let first_agreed = self.consensus().and_then(|all| all.positions.first());
        match (measure, first_agreed) {
            (Measure::Consensus, Some(agreed)) => agreed.rank_by,
            _ => self.rank_by,
        }
    }

    /// The starts that have this measure, the fairest first. Those that tie are in order of number.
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
    /// Fails for the consensus of an index that has none.
    pub fn places(&self, measure: Measure) -> Result<Vec<PlacedStart<'_>>> {
        let consensus = match measure {
            Measure::Consensus => Some(self.consensus().ok_or_else(no_consensus)?),
            Measure::Mbi => None,
        };
        let sort_key = |row: &IndexRow| match consensus {
            Some(all) => all.get(row.sp).map(|agreed| agreed.sort_key()),
            None => row.rank,
        };
        let mut keyed =
            Vec::from_iter(self.rows().iter().filter_map(|row| Some((sort_key(row)?, row))));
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
