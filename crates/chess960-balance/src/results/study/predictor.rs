//! The values that a study tests against real games.

use mbi_positions::Pair;
use mbi_stats::RankBy;

use crate::base::error::Result;
use crate::results::values::Values;
use crate::results::values::selection::no_consensus_error;

/// One value for each start, which should predict White's score.
pub(super) struct Predictor {
    /// A description of where the values come from.
    pub(super) source: String,
    /// The values in centipawns, in order of start.
    pub(super) by_start: Vec<(Pair, i32)>,
    /// Whether the starts are ranked by their distance from zero, and not by signed value.
    ranks_by_distance: bool,
}

impl Predictor {
    /// Takes the values themselves, or with `by_consensus` their consensus.
    pub(super) fn of(values: &Values, by_consensus: bool) -> Result<Self> {
        values.check_in_centipawns()?;
        if values.is_plain_list() {
            return Err(values.missing_data_error("values"));
        }
        let ranks_by_distance =
            values.as_index().is_some_and(|index| index.rank_by == RankBy::Distance);

        if by_consensus {
            let consensus = values.consensus().ok_or_else(no_consensus_error)?;
            let rows = consensus.positions.iter();
            return Ok(Self {
                source: format!("the consensus from {}", consensus.provenance().setting),
                by_start: rows
                    .map(|row| (row.sp.into(), row.consensus_cp.round() as i32))
                    .collect(),
                ranks_by_distance,
            });
        }
        Ok(Self {
            source: values.provenance().setting.clone(),
            by_start: values.entries().filter_map(|entry| Some((entry.start, entry.cp?))).collect(),
            ranks_by_distance,
        })
    }

    pub(super) fn value_of(&self, start: Pair) -> Option<i32> {
        let index = self.by_start.binary_search_by_key(&start, |(pair, _)| *pair).ok()?;
        let (_, value) = self.by_start[index];
        Some(value)
    }

    /// Returns the starts with their values, with the most balanced first if they are ranked by
    /// distance, and otherwise with the lowest value first.
    pub(super) fn ranking(&self) -> Vec<(Pair, i32)> {
        let mut ranking = self.by_start.clone();
        ranking.sort_by_key(|(_, value)| if self.ranks_by_distance { value.abs() } else { *value });
        ranking
    }
}
